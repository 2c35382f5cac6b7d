"""The default toolchain: the cfgc that is installed on this machine."""

_BUILD = """\
load("{}", "cfgc_toolchain")

cfgc_toolchain(
    name = "toolchain",
    cfgc = "cfgc",
    visibility = ["//visibility:public"],
)
""".format(str(Label("//:defs.bzl")))

def _host_cfgc(ctx):
    name = ctx.os.environ.get("CFGC") or "cfgc"
    path = ctx.workspace_root.get_child(name) if "/" in name else ctx.which(name)
    if not path or not path.exists:
        fail(("cannot find '{}'; put cfgc on PATH, give --repo_env=CFGC=FILE, " +
              "or register a cfgc_toolchain").format(name))

    # Actions then depend on the executable's bytes, and not on where it lies.
    ctx.symlink(path, "cfgc")
    ctx.file("BUILD.bazel", _BUILD)

host_cfgc = repository_rule(
    implementation = _host_cfgc,
    environ = ["CFGC", "PATH"],
    local = True,
)
