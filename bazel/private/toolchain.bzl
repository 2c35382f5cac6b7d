"""The toolchain, which is one static executable."""

TOOLCHAIN = Label("//toolchain:type")

def _cfgc_toolchain(ctx):
    return [platform_common.ToolchainInfo(cfgc = ctx.file.cfgc)]

cfgc_toolchain = rule(
    doc = "Makes a cfgc executable the `toolchain` of a `toolchain` rule.",
    implementation = _cfgc_toolchain,
    attrs = {"cfgc": attr.label(mandatory = True, allow_single_file = True, cfg = "exec")},
)
