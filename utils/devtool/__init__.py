"""The implementation of utils/dev. It needs only Python's standard library."""
