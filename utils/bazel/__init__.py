"""Tries rules_cfgc and its example in a real Bazel."""
