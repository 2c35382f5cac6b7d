#!/usr/bin/env python3
"""Test rules_cfgc in a real Bazel, without a network.

The example is built in the sandbox, and then at another path from a remote cache on loopback.
This needs a C++ compiler in /usr/bin.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from devtool.environment import bazel_environment
from devtool.support import ROOT, Failure, say

from bazel.cache import remote_cache
from bazel.checkout import Action, Checkout
from bazel.offline import write_modules

CASES = Path(__file__).with_name("cases")
BUILD_FAILED, TESTS_FAILED = 1, 3


def expect(output: str, *texts: str) -> None:
    for text in texts:
        if text not in output:
            raise Failure(f"expected {text!r} in:\n{output}")


def count_runs_of_cfgc(actions: list[Action], runner: str) -> int:
    """All of them must have had this runner."""
    runs = [action for action in actions if action.mnemonic in ("Cfgc", "TestRunner")]
    if not runs or any(action.runner != runner for action in runs):
        raise Failure(f"expected the runner '{runner}' for all of {runs}")
    return len({action.target for action in runs})


def check_cache(first: Checkout, second: Checkout) -> None:
    with remote_cache() as url:
        built = count_runs_of_cfgc(first.test_all(f"--remote_cache={url}"), "linux-sandbox")
        say(f"{built} generated files and tests passed in the sandbox")
        cached = count_runs_of_cfgc(second.test_all(f"--remote_cache={url}"), "remote cache hit")
        if cached != built:
            raise Failure(f"the second checkout took {cached} of {built} from the cache")
        say(f"a second checkout took all {cached} from the remote cache")

        with second.cfgc.open("ab") as executable:
            executable.write(b"\0")
        actions = second.test_all(f"--remote_cache={url}")
        count_runs_of_cfgc([one for one in actions if one.mnemonic == "Cfgc"], "linux-sandbox")
        say("another cfgc took none")


def check_updating(checkout: Checkout) -> None:
    (checkout.workspace / "production.txtpb").write_text("replicas: 41\n")
    output = checkout.bazel("test", "//:search_test", "--test_output=errors", status=TESTS_FAILED)
    expect(output, "~ replicas: 40 -> 41")
    checkout.bazel("run", "//:search_test", "--", "--update")
    expect((checkout.workspace / "search.golden.json").read_text(), '"replicas": 41')
    say("a changed value failed its golden test, and --update accepted it")


def check_cases(checkout: Checkout) -> None:
    shutil.copytree(CASES, checkout.workspace / "cases")
    checkout.bazel("test", "//cases:all", "--test_output=errors")
    output = checkout.bazel(
        *("test", "//cases/refused:all", "--keep_going", "--test_output=errors"),
        status=BUILD_FAILED,
    )
    lines = (CASES / "refused/BUILD.bazel").read_text().splitlines()
    prefix = "# Expect: "
    expect(output, *(line.removeprefix(prefix) for line in lines if line.startswith(prefix)))
    say("every attribute reached cfgc, and every mistake was refused")


def check_toolchains(checkout: Checkout) -> None:
    missing = "--repo_env=CFGC=absent"
    output = checkout.bazel("build", "//:search", missing, status=BUILD_FAILED)
    expect(output, "cannot find 'absent'")
    shutil.copy(checkout.cfgc, checkout.workspace / "cases/toolchain")
    checkout.bazel("build", "//:search", missing, "--extra_toolchains=//cases/toolchain")
    say("a registered toolchain needed no installed cfgc")


def main() -> int:
    try:
        prefix = bazel_environment().prefix
        sources = [ROOT / "bazel", ROOT / "examples/bazel", CASES]
        checks = ["--mode=check", "--lint=warn", "-r"]
        subprocess.run([prefix / "bin/buildifier", *checks, *sources], check=True)
        with tempfile.TemporaryDirectory(prefix="cfgc-bazel-") as name:
            work = Path(name)
            options = write_modules(work / "modules", prefix)
            with Checkout(work / "first", prefix, options) as first:
                with Checkout(work / "somewhere/else", prefix, options) as second:
                    check_cache(first, second)
                check_updating(first)
                check_cases(first)
                check_toolchains(first)
    except (Failure, subprocess.CalledProcessError, OSError) as error:
        say(f"error: {error}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
