"""Prints a `wire.All` with strings and messages whose lengths take one to three bytes."""

text = f"packed: {list(range(-90_000, 90_000))} loose: {list(range(9000))}"
for size in [*range(60, 70), *range(120, 132), *range(16_375, 16_390), 70_000]:
    sibling = f'first {{ text: "{"y" * size}" }} set {{ [wire.Item] {{ size: {size} }} }}'
    text = f'raw: "{"x" * size}" inner {{ {text} }} {sibling}'
print(text)
