"""Seeded generators of the benchmark's inputs.

A generator yields pieces of a file, and most never end: the caller stops at
the size or the count that it wants. Any whole number of pieces is a valid file,
once it has the ending that the generator names.
"""

from collections.abc import Callable, Iterator
from random import Random

Generator = Callable[[Random], Iterator[str]]
