"""Compiling a config to a data file."""

load(":command.bzl", "CONFIG_ATTRS", "config_words", "generate", "inputs_of", "schema_of")
load(":toolchain.bzl", "TOOLCHAIN")

def _cfgc_json(ctx):
    out = generate(ctx, config_words(ctx, schema_of(ctx)) + inputs_of(ctx), ".json")
    return [DefaultInfo(files = depset([out]), runfiles = ctx.runfiles([out]))]

cfgc_json = rule(
    doc = "Writes a config as canonical JSON, or in the format that the extension of `out` names.",
    implementation = _cfgc_json,
    attrs = CONFIG_ATTRS | {"out": attr.output(doc = "By default `NAME.json`.")},
    toolchains = [TOOLCHAIN],
)
