"""Differential testing of the text format against libprotobuf."""
