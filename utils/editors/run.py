#!/usr/bin/env python3
"""Check the VS Code extension's source, and try the language server in a real Neovim."""

import argparse
import json
import os
import platform
import re
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from devtool.build import RELEASE
from devtool.environment import code_server_environment, editors_environment
from devtool.support import ROOT, Failure, say

from editors.extension import SOURCE, check_extension, write_vsix

CFGC = RELEASE.directory / "bin/cfgc"

VSCODE_SETTINGS = {
    "cfgc.jsonFiles": ["**/job.json"],
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "files.autoSave": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="utils/dev editors", description=__doc__)
    add = parser.add_argument
    add("--vscode", action="store_true", help="in place of that, try the .vsix; needs chromium")
    add("--screenshot", type=Path, metavar="FILE", help="with --vscode, where to save one")
    return parser.parse_args()


def private_directories(work: Path) -> dict[str, str]:
    """Keeps an editor away from the user's own settings."""
    return {f"XDG_{kind}_HOME": str(work / kind) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}


def try_neovim(project: Path, work: Path) -> None:
    variables = {**editors_environment().variables, **private_directories(work)}
    variables["PATH"] = f"{CFGC.parent}{os.pathsep}{variables['PATH']}"
    script, manual = Path(__file__).with_name("neovim.lua"), ROOT / "docs/editors.md"
    command = ["nvim", "--headless", "--clean", "-n", "-l", str(script), str(manual)]
    subprocess.run(command, cwd=project, env=variables, stdin=subprocess.DEVNULL, check=True)


def try_vscode(project: Path, work: Path, screenshot: Path | None) -> None:
    if not (browser := shutil.which("chromium")):
        raise Failure("there is no chromium on PATH")
    (project / "job.proto").write_text('syntax = "proto3";\n')
    (project / "job.txtpb").write_text("# proto-file: job.proto\n# proto-message: Job\nsize: 1\n")
    (project / "job.json").write_text('{"max_batch_size": true}\n')
    (project / "cfgc.txtpb").write_text('files { glob: "job.json" schema: "triton" }\n')
    (work / "user/User").mkdir(parents=True)
    (work / "user/User/settings.json").write_text(json.dumps(VSCODE_SETTINGS))

    password = {"PASSWORD": secrets.token_hex()}
    variables = {**code_server_environment().variables, **private_directories(work), **password}
    variables["EXTENSIONS_GALLERY"] = "{}"
    server = ["code-server", f"--user-data-dir={work}/user", f"--extensions-dir={work}/extensions"]
    vsix = write_vsix(CFGC, platform.machine(), work)
    subprocess.run([*server, "--install-extension", vsix], env=variables, check=True)

    server += ["--bind-addr=127.0.0.1:0", "--disable-telemetry", "--disable-update-check"]
    server += ["--disable-workspace-trust"]
    with subprocess.Popen(
        server, env=variables, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        try:
            matches = (re.search(r"listening on (http\S+)", line) for line in process.stdout or [])
            if not (address := next(filter(None, matches), None)):
                raise Failure("code-server did not start")
            script = SOURCE / "test/in-browser.mts"
            subprocess.run(
                ["node", script, browser, address[1], project, screenshot or ""],
                env={**editors_environment().variables, **password},
                check=True,
            )
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def main() -> int:
    options = parse_arguments()
    try:
        with tempfile.TemporaryDirectory(prefix="cfgc-", ignore_cleanup_errors=True) as name:
            work = Path(name)
            project = Path(shutil.copytree(ROOT / "examples/triton", work / "triton"))
            if options.vscode:
                try_vscode(project, work, options.screenshot)
            else:
                try_neovim(project, work)
                check_extension()
    except (subprocess.CalledProcessError, Failure, OSError) as error:
        say(f"error: {error}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
