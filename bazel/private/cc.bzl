"""Compiling configs and schemas to C++ headers."""

load("@rules_cc//cc/common:cc_common.bzl", "cc_common")
load("@rules_cc//cc/common:cc_info.bzl", "CcInfo")
load(":command.bzl", "CONFIG_ATTRS", "SCHEMA_ATTRS", "config_words", "generate", "inputs_of", "schema_of", "schema_words")
load(":toolchain.bzl", "TOOLCHAIN")

_TypesInfo = provider(
    doc = "A header of types.",
    fields = {"include": "The path by which it is included.", "schema": "See schema_of."},
)

_OUT = {"out": attr.output(doc = "The header; by default `NAME.h`.")}

def _include_root(ctx):
    return "/".join([part for part in (ctx.bin_dir.path, ctx.label.workspace_root) if part])

def _library(ctx, header, dependencies):
    own = CcInfo(compilation_context = cc_common.create_compilation_context(
        headers = depset([header]),
        quote_includes = depset([_include_root(ctx)]),
    ))
    return [
        DefaultInfo(files = depset([header])),
        cc_common.merge_cc_infos(direct_cc_infos = [own], cc_infos = dependencies),
    ]

def _cfgc_cc_types(ctx):
    schema = schema_of(ctx)
    header = generate(ctx, ["--emit=cpp-types"] + schema_words(ctx, schema), ".h")
    include = header.path.removeprefix(_include_root(ctx) + "/")
    return _library(ctx, header, []) + [_TypesInfo(include = include, schema = schema)]

cfgc_cc_types = rule(
    doc = "A C++ library with the types of a schema, for the `types` of `cfgc_cc_library`.",
    implementation = _cfgc_cc_types,
    attrs = SCHEMA_ATTRS | _OUT,
    provides = [CcInfo],
    toolchains = [TOOLCHAIN],
)

def _identifier(text):
    name = "".join([letter if letter.isalnum() else "_" for letter in text.elems()])
    return "_" + name if name[0].isdigit() else name

def _header_inputs(ctx):
    inputs = inputs_of(ctx)
    if any([file.root != inputs[0].root for file in inputs]):
        fail("'srcs' mixes source files with generated ones, whose keys would name Bazel's output tree")

    # cfgc makes a map of several inputs, and takes a repeated one once. So `srcs`
    # gives a map even where a glob matches one file.
    return inputs * 2 if len(ctx.files.srcs) == 1 else inputs

def _cfgc_cc_library(ctx):
    schema, types = schema_of(ctx), ctx.attr.types
    words = ["--emit=cpp", "--name", ctx.attr.value_name or _identifier(ctx.label.name)]
    if ctx.attr.namespace:
        words += ["--namespace", ctx.attr.namespace]
    if types:
        shared = types[_TypesInfo]
        words += ["--types-header", shared.include]
        if not schema.words:
            schema = struct(words = shared.schema.words, message = schema.message or shared.schema.message)
    header = generate(ctx, words + config_words(ctx, schema) + _header_inputs(ctx), ".h")
    return _library(ctx, header, [types[CcInfo]] if types else [])

cfgc_cc_library = rule(
    doc = "A C++ library with one header, which holds a config or a map of configs.",
    implementation = _cfgc_cc_library,
    attrs = CONFIG_ATTRS | _OUT | {
        "namespace": attr.string(doc = "That of the constant; by default `cfg`."),
        "srcs": attr.label_list(doc = "The configs of a map, in place of `src`.", allow_files = True),
        "types": attr.label(doc = "A `cfgc_cc_types` target.", providers = [_TypesInfo]),
        "value_name": attr.string(doc = "That of the constant; by default the target's."),
    },
    provides = [CcInfo],
    toolchains = [TOOLCHAIN],
)
