"""A valid Caffe net of residual and inception blocks, in several layouts."""

from collections.abc import Generator, Iterator
from itertools import count
from random import Random

from bench.inputs.words import ENGLISH, sentence

# A message is a list of fields; a scalar is its spelling.
Message = list[tuple[str, "str | Message"]]
# Yields layers, and returns the channels of its last top.
Block = Generator[Message, None, int]


def _layer(name: str, kind: str, bottoms: list[str], top: str = "") -> Message:
    return [
        ("name", f'"{name}"'),
        ("type", f'"{kind}"'),
        *(("bottom", f'"{bottom}"') for bottom in bottoms),
        ("top", f'"{top or name}"'),
    ]


def _pick_width(rng: Random) -> int:
    return 16 * rng.randint(1, 64)


def _convolution(rng: Random, name: str, bottom: str, kernel: int, width: int) -> Message:
    weights: Message = [("type", '"xavier"')]
    if rng.random() < 0.5:
        std = rng.choice(["0.01", "0.03", "0.001", "0.09"])
        weights = [("type", '"gaussian"'), ("std", std)]
    bias: Message = [("type", '"constant"'), ("value", rng.choice(["0", "0.2"]))]
    settings: Message = [("num_output", str(width))]
    if kernel > 1:
        settings.append(("pad", str(kernel // 2)))
    settings += [
        ("kernel_size", str(kernel)),
        ("weight_filler", weights),
        ("bias_filler", bias),
    ]
    return [
        *_layer(name, "Convolution", [bottom]),
        ("param", [("lr_mult", "1"), ("decay_mult", "1")]),
        ("param", [("lr_mult", "2"), ("decay_mult", "0")]),
        ("convolution_param", settings),
    ]


def _residual_block(rng: Random, name: str, bottom: str, channels: int) -> Block:
    blob = bottom
    for branch, kernel in (("2a", 1), ("2b", 3), ("2c", 1)):
        top = f"{name}_branch{branch}"
        yield _convolution(rng, top, blob, kernel, channels if branch == "2c" else _pick_width(rng))
        yield [
            *_layer(f"bn_{top}", "BatchNorm", [top], top),
            ("batch_norm_param", [("use_global_stats", "true")]),
        ]
        yield [
            *_layer(f"scale_{top}", "Scale", [top], top),
            ("scale_param", [("bias_term", "true")]),
        ]
        yield _layer(f"{top}_relu", "ReLU", [top], top)
        blob = top
    yield _layer(name, "Eltwise", [bottom, blob])
    return channels


def _inception_block(rng: Random, name: str, bottom: str, _channels: int) -> Block:
    tops = []
    widths = {kernel: _pick_width(rng) for kernel in (1, 3, 5)}
    for kernel, width in widths.items():
        top = f"{name}/{kernel}x{kernel}"
        yield _convolution(rng, top, bottom, kernel, width)
        yield _layer(f"{name}/relu_{kernel}x{kernel}", "ReLU", [top], top)
        tops.append(top)
    yield [
        *_layer(f"{name}/pool", "Pooling", tops[:1]),
        ("pooling_param", [("pool", "MAX"), ("kernel_size", "3"), ("pad", "1")]),
    ]
    yield _layer(name, "Concat", [*tops, f"{name}/pool"])
    if rng.random() < 0.2:
        yield [
            *_layer(f"{name}/drop", "Dropout", [name], name),
            ("dropout_param", [("dropout_ratio", "0.4")]),
        ]
    return sum(widths.values()) + widths[1]


def _layers(rng: Random) -> Iterator[Message]:
    for phase, batch in (("TRAIN", "32"), ("TEST", "50")):
        source = f'"data/imagenet_{phase.lower()}_lmdb"'
        yield [
            *_layer("data", "Data", []),
            ("include", [("phase", phase)]),
            ("transform_param", [("crop_size", "56"), ("mean_value", "[104, 117, 123]")]),
            ("data_param", [("source", source), ("batch_size", batch)]),
        ]
    blob, channels = "data", 3
    for index in count(1):
        prefix, block = rng.choice([("res", _residual_block), ("inception_", _inception_block)])
        channels = yield from block(rng, f"{prefix}{index}", blob, channels)
        blob = f"{prefix}{index}"


def _indented(message: Message, indent: str = "") -> str:
    return "".join(
        f"{indent}{name}: {value}\n"
        if isinstance(value, str)
        else f"{indent}{name} {{\n{_indented(value, indent + '  ')}{indent}}}\n"
        for name, value in message
    )


def _minified(message: Message) -> str:
    return "".join(
        f"{name}:{value} " if isinstance(value, str) else f"{name}{{{_minified(value)}}}"
        for name, value in message
    ).rstrip()


def _shuffled(rng: Random, message: Message) -> Message:
    return [
        (name, value if isinstance(value, str) else _shuffled(rng, value))
        for name, value in rng.sample(message, len(message))
    ]


def nested(rng: Random) -> Iterator[str]:
    """One piece a layer, laid out as Caffe's own examples are."""
    return (_indented([("layer", layer)]) for layer in _layers(rng))


def minified(rng: Random) -> Iterator[str]:
    return (_minified([("layer", layer)]) for layer in _layers(rng))


def out_of_order(rng: Random) -> Iterator[str]:
    return (_indented([("layer", _shuffled(rng, layer))]) for layer in _layers(rng))


def comment_heavy(rng: Random) -> Iterator[str]:
    for layer in nested(rng):
        above = [f"# {sentence(rng, ENGLISH)}\n" for _ in range(rng.randint(1, 4))]
        yield "".join(above) + "".join(
            f"{line}  # {sentence(rng, ENGLISH)}\n" if rng.random() < 0.2 else f"{line}\n"
            for line in layer.splitlines()
        )


def template(rng: Random) -> Iterator[str]:
    """The nested net with the placeholder ${LR} in each convolution."""
    return (layer.replace("lr_mult: 1\n", "lr_mult: ${LR}\n") for layer in nested(rng))


def misspelt(rng: Random) -> Iterator[str]:
    """The nested net with an unknown field in each convolution."""
    return (layer.replace("kernel_size", "kernel_sise") for layer in nested(rng))
