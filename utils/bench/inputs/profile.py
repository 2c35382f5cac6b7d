"""An Arm NN profile of three inferences, inside a log."""

from collections.abc import Iterator
from itertools import count
from random import Random

END = "\n\t\t\t}\n\t\t}\n\t}\n}\nInfo: Shutdown time: 0.41 ms.\n"

_WORKLOADS = {
    "NeonConvolution2dWorkload": ["NEIm2ColKernel", "NEGEMMAssemblyWrapperKernel"],
    "NeonActivationWorkload": ["NEActivationLayerKernel"],
    "NeonPooling2dWorkload": ["NEPoolingLayerKernel"],
    "CopyMemGeneric": [],
}


def _open_event(rng: Random, label: str, number: int, depth: int, kernels: list[str]) -> str:
    """An event and its measurements, without the closing brace."""
    clock = 376_550_160_100 + 900 * number
    times = {
        "Wall clock time": 0,
        "Wall clock time (Start)": clock,
        "Wall clock time (Stop)": clock + 900,
    } | {f"NeonKernelTimer/{i}: {kernel}": 0 for i, kernel in enumerate(kernels)}
    members = ['\t"type": "Event"']
    for name, base in times.items():
        raw = ",\n".join(f"\t\t\t{base + rng.uniform(5, 900):.3f}000" for _ in range(3))
        members.append(
            f'\t"{name}_#{number}": {{\n\t\t"type": "Measurement",\n'
            f'\t\t"raw": [\n{raw}\n\t\t],\n\t\t"unit": "us"\n\t}}'
        )
    text = f'\n"{label}_#{number}": {{\n' + ",\n".join(members)
    return text.replace("\n", "\n" + "\t" * depth)


def log(rng: Random) -> Iterator[str]:
    """One piece a workload; it needs END."""
    yield (
        'Info: ArmNN v33.1.0\n{\n\t"ArmNN": {'
        f"{_open_event(rng, 'inference_measurements', 1, 2, [])},"
        f"{_open_event(rng, 'Execute', 2, 3, [])}"
    )
    for number in count(3):
        workload, kernels = rng.choice(list(_WORKLOADS.items()))
        yield f",{_open_event(rng, f'{workload}_Execute', number, 4, kernels)}\n\t\t\t\t}}"
