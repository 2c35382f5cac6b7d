"""The attributes that the rules share, and the command line that they stand for."""

load("@protobuf//bazel/common:proto_info.bzl", "ProtoInfo")
load(":toolchain.bzl", "TOOLCHAIN")

SCHEMA_ATTRS = {
    "data": attr.label_list(doc = "Other files that cfgc reads.", allow_files = True),
    "deps": attr.label_list(doc = "The schema, as `proto_library` targets.", providers = [ProtoInfo]),
    "message": attr.string(doc = "The root message."),
    "options": attr.string_list(doc = "More arguments for cfgc."),
    "project": attr.label(doc = "A project file; by default there is none.", allow_single_file = True),
    "schema": attr.string(doc = "A built-in schema, in place of `deps`."),
}

CONFIG_ATTRS = SCHEMA_ATTRS | {
    "define": attr.string_list(doc = "`NAME=VALUE` for each `${NAME}`."),
    "overlay": attr.label_list(doc = "Configs to merge on top, in order.", allow_files = True),
    "set": attr.string_list(doc = "`PATH=VALUE` assignments, in order."),
    "src": attr.label(doc = "The config.", allow_single_file = True),
}

# A command is a list of words: strings, and the Files that cfgc reads.

def _before_each(option, values):
    return [word for value in values if value for word in (option, value)]

def schema_of(ctx):
    """The schema that a target names.

    Args:
      ctx: The context of a rule with SCHEMA_ATTRS.

    Returns:
      The `words` that load it, and its `message`.
    """
    sets = depset(transitive = [dep[ProtoInfo].transitive_descriptor_sets for dep in ctx.attr.deps])
    return struct(
        words = _before_each("--descriptor-set", sets.to_list()) +
                _before_each("--schema", [ctx.attr.schema]),
        message = ctx.attr.message,
    )

def schema_words(ctx, schema):
    """The words for SCHEMA_ATTRS, with a `schema` from schema_of."""

    # Outside of a sandbox, cfgc could find a project file that Bazel does not track.
    project = ["--project", ctx.file.project] if ctx.file.project else ["--no-project"]
    return project + schema.words + _before_each("--message", [schema.message]) + ctx.attr.options

def config_words(ctx, schema):
    """The words for CONFIG_ATTRS, but for the inputs."""
    return (schema_words(ctx, schema) +
            _before_each("-D", ctx.attr.define) +
            _before_each("--overlay", ctx.files.overlay) +
            _before_each("--set", ctx.attr.set))

def inputs_of(ctx):
    """The configs of a target, which has either `src` or `srcs`.

    Args:
      ctx: The context of a rule with CONFIG_ATTRS.

    Returns:
      A list of Files.
    """
    several = getattr(ctx.files, "srcs", [])
    if ctx.file.src and several:
        fail("'src' does not go with 'srcs'")
    if not ctx.file.src and not several:
        fail("there is no config; give 'src'" + (" or 'srcs'" if hasattr(ctx.attr, "srcs") else ""))
    return several or [ctx.file.src]

def files_of(ctx, words):
    """All that a command reads."""
    return [word for word in words if type(word) == "File"] + ctx.files.data

def spell(words, path_of):
    """The arguments of a command, in which `path_of` gives the path of each File."""
    return [_as_operand(path_of(word)) if type(word) == "File" else word for word in words]

def _as_operand(path):
    # Otherwise it could be taken for an option or a command.
    return "./" + path if path.startswith("-") or "/" not in path else path

def generate(ctx, words, extension):
    """Runs cfgc to write the target's `out`.

    Args:
      ctx: The context of a rule with SCHEMA_ATTRS and `out`.
      words: The command, without `-o`.
      extension: That of the default output, which is named for the target.

    Returns:
      The output.
    """
    out = ctx.outputs.out or ctx.actions.declare_file(ctx.label.name + extension)
    ctx.actions.run(
        executable = ctx.toolchains[TOOLCHAIN].cfgc,
        arguments = spell(words + ["-o", out], lambda file: file.path),
        inputs = files_of(ctx, words),
        outputs = [out],
        mnemonic = "Cfgc",
        progress_message = "Generating %{output} with cfgc",
        toolchain = TOOLCHAIN,
    )
    return out
