"""Acceleration lists, op-tester configs and Arm NN profiles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bench.checks import same_matches, same_op_tester_totals
from bench.inputs import acceleration, optester, profile
from bench.row import Case, Command, Goal, Row
from bench.workspace import Workspace


def _match(space: Workspace, lookups: int) -> Case:
    rules = space.counted(acceleration.rules, 300, ".accel")
    ids = space.counted(acceleration.test_ids, lookups, ".txt")
    return Case(
        replace(space.cfgc("match", "--emit=csv", rules, "-"), stdin=ids),
        [ids],
        Command([space.programs.get("re2-scan"), rules], stdin=ids),
        same_matches,
    )


def _check_rules(space: Workspace, count: int) -> Case:
    rules = space.counted(acceleration.rules, count, ".accel")
    return Case(space.cfgc("check", rules), [rules])


def _rules_to_json(space: Workspace, size: int) -> Case:
    rules = space.sized(acceleration.rules, size, ".accel")
    return Case(space.cfgc("--no-lint", rules), [rules])


def _op_tester(space: Workspace, size: int) -> Case:
    configs = space.sized(optester.configs, size, ".optest")
    return Case(
        space.cfgc("--compact", configs),
        [configs],
        Command([space.programs.get("optest-reader"), configs]),
        same_op_tester_totals,
    )


def _profile(space: Workspace, argument: str, size: int) -> Case:
    log = space.sized(profile.log, size, ".log", profile.END)
    return Case(space.cfgc(argument, "--lang=armnn-profile", log), [log])


def rows(space: Workspace) -> Iterator[Row]:
    yield Row(
        "acceleration/match",
        partial(_match, space),
        "RE2 scan",
        Goal(20),
        amounts={"1KB": 1, "3MB": 10_000, "30MB": 100_000},
        unit="ids",
    )
    yield Row(
        "acceleration/check",
        partial(_check_rules, space),
        amounts={"1KB": 30, "3MB": 300, "30MB": 3_000},
        unit="rules",
    )
    yield Row("acceleration/to-json", partial(_rules_to_json, space))
    yield Row("op-tester/to-json", partial(_op_tester, space), "istream reader", Goal(2))
    yield Row("profile/to-json", partial(_profile, space, "--emit=json"))
    yield Row("profile/to-armnn", partial(_profile, space, "--json-style=armnn"))
    yield Row("profile/summary", partial(_profile, space, "summary"))
