"""The rules of rules_cfgc. cfgc's manual describes them in bazel.md."""

load("//private:cc.bzl", _cfgc_cc_library = "cfgc_cc_library", _cfgc_cc_types = "cfgc_cc_types")
load("//private:json.bzl", _cfgc_json = "cfgc_json")
load("//private:test.bzl", _cfgc_test = "cfgc_test")
load("//private:toolchain.bzl", _cfgc_toolchain = "cfgc_toolchain")

cfgc_cc_library = _cfgc_cc_library
cfgc_cc_types = _cfgc_cc_types
cfgc_json = _cfgc_json
cfgc_test = _cfgc_test
cfgc_toolchain = _cfgc_toolchain
