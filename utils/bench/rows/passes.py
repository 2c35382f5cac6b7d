"""Each pass, on its way to JSON."""

from collections.abc import Iterator
from functools import partial

from bench.inputs import caffe
from bench.row import Case, Row
from bench.rows.shapes import CAFFE, MAP_HEAVY, NESTED, STRING_HEAVY, Shape
from bench.workspace import Workspace


def _overlay(space: Workspace, shape: Shape, size: int) -> Case:
    """The overlay is the first tenth of the file, so all of it must be paired."""
    base, overlay = shape.text(space, size), shape.text(space, size // 10)
    return Case(shape.cfgc(space, "--overlay", overlay, base), [base, overlay])


def rows(space: Workspace) -> Iterator[Row]:
    yield Shape(caffe.template, CAFFE).row(space, "pass/define", "-DLR=0.5")
    yield Row("pass/overlay-named-list", partial(_overlay, space, NESTED))
    yield Row("pass/overlay-map", partial(_overlay, space, MAP_HEAVY))
    yield NESTED.row(space, "pass/set-one", "--set=layer[0].data_param.batch_size=8")
    yield NESTED.row(space, "pass/set-every", "--set=layer[*].phase=TEST")
    # A Caffe layer has too many absent messages to fill them all in.
    yield STRING_HEAVY.row(space, "pass/defaults-all", "--defaults=all")
    yield NESTED.row(space, "pass/select", "--select=layer[*].convolution_param")
    yield NESTED.row(space, "pass/flatten-attrs", "--flatten=attrs")
    each_layer = ("--select=layer[*]", "-Wno-flatten-collision")
    yield NESTED.row(space, "pass/flatten-leaf", "--flatten=leaf", *each_layer)
    yield NESTED.row(space, "pass/keep", "--flatten=leaf-attrs", "--keep=num_output", *each_layer)
