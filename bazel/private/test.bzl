"""Testing configs.

A test's executable is cfgc itself, with no script around it. A rule cannot set its
own `args`, so a second target hands them over as a Make variable.
"""

load(":command.bzl", "CONFIG_ATTRS", "config_words", "files_of", "inputs_of", "schema_of", "spell")
load(":toolchain.bzl", "TOOLCHAIN")

_ATTRS = CONFIG_ATTRS | {
    "golden": attr.label(doc = "The file that the result must equal.", allow_single_file = True),
    "srcs": attr.label_list(doc = "Configs to check, in place of `src`.", allow_files = True),
    "verify": attr.bool(doc = "Whether the config's comments name its diagnostics."),
}

def _mode(ctx):
    if ctx.file.golden and ctx.attr.verify:
        fail("'golden' does not go with 'verify'")
    if (ctx.file.golden or ctx.attr.verify) and ctx.attr.srcs:
        fail("'golden' and 'verify' need 'src', not 'srcs'")
    if ctx.file.golden:
        return ["--golden", ctx.file.golden]
    return ["--verify" if ctx.attr.verify else "check"]

def _quote(argument):
    # Bazel expands the variables in `args`, and then splits them as a shell would.
    return "'" + argument.replace("'", "'\\''").replace("$", "$$") + "'"

def _cfgc_arguments(ctx):
    words = _mode(ctx) + config_words(ctx, schema_of(ctx)) + inputs_of(ctx)
    arguments = spell(words, lambda file: file.short_path)
    return [
        DefaultInfo(runfiles = ctx.runfiles(files_of(ctx, words))),
        platform_common.TemplateVariableInfo({
            "CFGC_ARGUMENTS": " ".join([_quote(argument) for argument in arguments]),
        }),
    ]

_arguments = rule(implementation = _cfgc_arguments, attrs = _ATTRS)

def _run_cfgc(ctx):
    cfgc = ctx.toolchains[TOOLCHAIN].cfgc
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = cfgc, is_executable = True)
    runfiles = ctx.runfiles([cfgc]).merge(ctx.attr.arguments[DefaultInfo].default_runfiles)
    return [DefaultInfo(executable = executable, runfiles = runfiles)]

_cfgc_test = rule(
    implementation = _run_cfgc,
    attrs = {"arguments": attr.label()},
    test = True,
    toolchains = [TOOLCHAIN],
)

def cfgc_test(name, size = "small", **attributes):
    """Checks configs, or compares one with a golden file or its expected diagnostics.

    Args:
      name: The name of the test.
      size: As for any test.
      **attributes: Those of a config, `srcs`, `golden`, `verify`, and those of any test.
    """
    arguments = name + ".arguments"
    _arguments(
        name = arguments,
        tags = ["manual"],
        testonly = True,
        visibility = ["//visibility:private"],
        **{key: attributes.pop(key) for key in _ATTRS if key in attributes}
    )
    _cfgc_test(
        name = name,
        size = size,
        args = ["$(CFGC_ARGUMENTS)"] + attributes.pop("args", []),
        arguments = arguments,
        toolchains = [arguments] + attributes.pop("toolchains", []),
        **attributes
    )
