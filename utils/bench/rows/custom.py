"""A project's own rules, beside `check` without them and beside jq."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from bench.inputs import caffe, triton
from bench.row import Case, Command, Goal, Row
from bench.rows.shapes import CAFFE
from bench.workspace import Workspace


@dataclass(frozen=True)
class Rule:
    type: str
    # The rest of the `rule` entry.
    fields: str
    # The same in jq: it takes the net, and gives true or false for each message.
    jq: str = ""


_UNIQUE = Rule(
    "LayerParameter",
    'when: "size(include) == 0" unique: "name"',
    "[.layer[] | select(.include == null) | .name] | length == (unique | length)",
)
_MEMBER = Rule(
    "LayerParameter",
    'let { name: "tops" value: "root.layer.map(l, l.top).flatten()" } '
    'each: "bottom" require: "it in tops"',
    "(reduce .layer[].top[] as $top ({}; .[$top] = true)) as $tops"
    " | .layer[].bottom[]? | $tops[.] == true",
)
_TEN = [
    _UNIQUE,
    _MEMBER,
    Rule("LayerParameter", 'require: "has(name) && has(type)"', ".layer[] | .name and .type"),
    Rule(
        "LayerParameter",
        "require: \"name.matches('^[a-z][a-z0-9_/]*$')\"",
        '.layer[].name | test("^[a-z][a-z0-9_/]*$")',
    ),
    Rule(
        "LayerParameter",
        "require: \"!(type in ['Python', 'LRN', 'HDF5Data'])\"",
        '.layer[].type | IN("Python", "LRN", "HDF5Data") | not',
    ),
    Rule(
        "LayerParameter",
        'when: "type == \'ReLU\'" require: "bottom[0] == top[0]"',
        '.layer[] | select(.type == "ReLU") | .bottom[0] == .top[0]',
    ),
    Rule(
        "ConvolutionParameter",
        'require: "num_output < 16 || num_output % 16u == 0u"',
        ".layer[].convolution_param // empty | .num_output < 16 or .num_output % 16 == 0",
    ),
    Rule(
        "ConvolutionParameter",
        'require: "kernel_size.all(k, k <= 7)"',
        ".layer[].convolution_param // empty | all(.kernel_size[]; . <= 7)",
    ),
    Rule("ParamSpec", 'require: "lr_mult <= 10"', ".layer[].param[]? | .lr_mult <= 10"),
    Rule(
        "DropoutParameter",
        'require: "dropout_ratio <= 0.5"',
        ".layer[].dropout_param // empty | .dropout_ratio <= 0.5",
    ),
]


def _project(space: Workspace, name: str, rules: list[Rule]) -> str:
    """The option that names a project file with these rules."""
    path = space.scratch / f"{name}-rules.txtpb"
    path.write_text(
        "".join(
            f'rule {{ id: "rule-{index}" type: "{rule.type}" {rule.fields} }}\n'
            for index, rule in enumerate(rules)
        )
    )
    return f"--project={path}"


def _check_net(space: Workspace, net: Path, *options: str) -> Command:
    return space.cfgc("check", "--schema=caffe", *options, net)


def _beside_check(space: Workspace, size: int) -> Case:
    net = space.sized(caffe.nested, size, ".prototxt")
    return Case(_check_net(space, net, _project(space, "ten", _TEN)), [net], _check_net(space, net))


def _beside_plain_check(space: Workspace, size: int) -> Case:
    """In another package, the net has no rules of a dialect to weigh on both sides."""
    net = space.sized(caffe.nested, size, ".prototxt")
    proto = space.scratch / "plain.proto"
    proto.write_text(space.proto(CAFFE).read_text().replace("package caffe;", "package plain;"))
    check = partial(space.cfgc, "check", f"--proto={proto}", "--message=NetParameter", net)
    return Case(check(_project(space, "ten", _TEN)), [net], check())


def _beside_jq(space: Workspace, size: int) -> Case:
    """Each side fails unless all rules hold."""
    case = _beside_check(space, size)
    rules = ", ".join(f"({rule.jq})" for rule in _TEN)
    convert = [space.cfgc_path, "--schema=caffe", "--compact", *case.inputs]
    judge = [space.programs.peer_env / "bin" / "jq", "--exit-status", f"all({rules}; .)"]
    pipeline = " | ".join(shlex.join(map(str, argv)) for argv in (convert, judge))
    return Case(case.cfgc, case.inputs, Command(["/bin/sh", "-c", pipeline]))


def _chain(_: Random) -> Iterator[str]:
    """Layers that have little else than what `unique` and `in` look at."""
    return (
        f'layer {{ name: "n{index}" type: "ReLU" bottom: "b{index // 2}" top: "b{index}" }}\n'
        for index in count()
    )


def _long_list(space: Workspace, rule: Rule, layers: int) -> Case:
    net = space.counted(_chain, layers, ".txtpb")
    proto = space.scratch / "chain.proto"
    proto.write_text(
        'syntax = "proto3"; message Net { repeated LayerParameter layer = 1; }\n'
        "message LayerParameter { string name = 1; string type = 2; repeated string bottom = 3;\n"
        "  repeated string top = 4; repeated string include = 5; }\n"
    )
    project = _project(space, "one", [rule])
    return Case(space.cfgc("check", f"--proto={proto}", "--message=Net", project, net), [net])


def _triton_rules(number: int) -> list[Rule]:
    return [
        Rule(
            "ModelConfig",
            'when: "instance_group.exists(g, g.kind != KIND_CPU)" '
            f'require: "max_batch_size <= 1000{number}" message: "not {{{{max_batch_size}}}}"',
        ),
        Rule("ModelInput", f"require: \"!name.matches('^tmp{number}_[a-z]+$')\""),
        Rule("ModelInput", f'each: "dims" require: "it < 100000{number}"'),
        Rule("ModelOutput", f'unique: "[name, {number}]"'),
        Rule("ModelInstanceGroup", f'require: "count <= 100{number}"'),
    ]


def _many_rules(space: Workspace, size: int) -> Case:
    config = space.sized(triton.one_model, size, ".pbtxt")
    rules = [rule for number in range(20) for rule in _triton_rules(number)]
    check = partial(space.cfgc, "check", "--schema=triton", config)
    return Case(check(_project(space, "hundred", rules)), [config], check())


def rows(space: Workspace) -> Iterator[Row]:
    large = {"3MB": 3_000_000, "30MB": 30_000_000}
    yield Row("custom/ten-rules", partial(_beside_check, space), "check alone", Goal(0.5), large)
    yield Row(
        "custom/ten-rules-no-dialect",
        partial(_beside_plain_check, space),
        "check alone",
        Goal(0.5),
        large,
    )
    yield Row("custom/ten-rules-jq", partial(_beside_jq, space), "cfgc and jq", Goal(10), large)
    for name, rule in (("unique", _UNIQUE), ("in", _MEMBER)):
        yield Row(
            f"custom/{name}",
            partial(_long_list, space, rule),
            amounts={"3MB": 100_000, "30MB": 1_000_000},
            unit="elements",
        )
    yield Row(
        "custom/hundred-rules",
        partial(_many_rules, space),
        "check alone",
        Goal(0, size="1KB", most_extra_seconds=0.002),
        {"1KB": 1_000},
    )
