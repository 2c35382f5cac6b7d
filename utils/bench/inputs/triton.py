"""Valid Triton model configs: single models, a repository and a long ensemble."""

from collections.abc import Iterator
from pathlib import Path
from random import Random


def _tensors(field: str, tensors: dict[str, str]) -> str:
    elements = ",\n".join(
        f'  {{\n    name: "{name}"\n    data_type: TYPE_FP32\n    dims: [ {dims} ]\n  }}'
        for name, dims in tensors.items()
    )
    return f"{field} [\n{elements}\n]\n"


def model(rng: Random, name: str) -> str:
    """About 1 KB. It takes FEATURES and gives EMBEDDING, so models can be chained."""
    batch = rng.choice([16, 32, 64, 128])
    outputs = {"EMBEDDING": "768", "LOGITS": str(rng.randint(2, 1000)), "MASK": "-1, 4"}
    parameters = "".join(
        f'parameters {{ key: "{key}" value: {{ string_value: "{rng.randint(0, 1)}" }} }}\n'
        for key in ("intra_op_thread_count", "inter_op_thread_count", "execution_mode")
    )
    return f"""name: "{name}"
backend: "onnxruntime"
max_batch_size: {batch}
{_tensors("input", {"FEATURES": "768"})}{_tensors("output", outputs)}dynamic_batching {{
  preferred_batch_size: [ {batch // 4}, {batch // 2} ]
  max_queue_delay_microseconds: {rng.randrange(100, 5000, 100)}
}}
instance_group [ {{ count: {rng.randint(1, 4)} kind: KIND_GPU gpus: [ 0, 1 ] }} ]
optimization {{
  execution_accelerators {{
    gpu_execution_accelerator: [ {{
      name: "tensorrt"
      parameters {{ key: "precision_mode" value: "{rng.choice(["FP16", "FP32"])}" }}
    }} ]
  }}
}}
{parameters}"""


def one_model(rng: Random) -> Iterator[str]:
    yield model(rng, "encoder")


def ensemble(rng: Random, name: str, members: list[str]) -> str:
    """A chain of steps, one for each member, written in no order."""
    stages = ["query", *(f"stage_{i}" for i in range(1, len(members))), "result"]
    steps = [
        f'  step {{\n    model_name: "{member}"\n    model_version: -1\n'
        f'    input_map {{ key: "FEATURES" value: "{stages[i]}" }}\n'
        f'    output_map {{ key: "EMBEDDING" value: "{stages[i + 1]}" }}\n  }}\n'
        for i, member in enumerate(members)
    ]
    rng.shuffle(steps)
    return (
        f'name: "{name}"\nplatform: "ensemble"\nmax_batch_size: 16\n'
        + _tensors("input", {"query": "768"})
        + _tensors("output", {"result": "768"})
        + f"ensemble_scheduling {{\n{''.join(steps)}}}\n"
    )


def write_long_ensemble(rng: Random, path: Path, size: int) -> None:
    bytes_per_step = 175
    members = [f"model_{rng.randrange(5000)}" for _ in range(size // bytes_per_step)]
    path.write_text(ensemble(rng, "pipeline", members))


def write_repository(rng: Random, directory: Path, models: int) -> None:
    """One model in ten is an ensemble of four others."""
    members: list[str] = []
    for index in range(models):
        name = f"model_{index}"
        if index % 10 == 9:
            text = ensemble(rng, name, rng.sample(members, 4))
        else:
            text = model(rng, name)
            members.append(name)
        (directory / name / "1").mkdir(parents=True)
        (directory / name / "config.pbtxt").write_text(text)
