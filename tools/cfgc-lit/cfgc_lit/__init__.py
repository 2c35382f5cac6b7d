"""Runs a directory's config tests with lit and FileCheck."""


class UsageError(Exception):
    """The tests cannot be run at all."""
