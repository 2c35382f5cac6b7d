"""Random configs for a schema: valid ones, and ones with slips of meaning."""

from dataclasses import dataclass
from random import Random

from differential import literals
from differential.schema import (
    ANY,
    RESERVED_NAME,
    SCALAR_TYPES,
    WELL_KNOWN,
    Field,
    Message,
    Schema,
)

_USUAL_DEPTH = 12
_URL_PREFIXES = [*["type.googleapis.com"] * 4, "type.googleprod.com", "a.b/c-1/%2F~"]
_ODD_URL_PREFIXES = [
    "",
    "a/",
    "1/*b",
    "1",
    "1.5e",
    "08",
    "a..b",
    ".",
    "-",
    "a%2",
    "a%zz",
    "a:80",
    "(a,b);=*",
]
# The plain `value` of an Any: most are a valid encoding of some type.
_PAYLOADS = ["", r"\x08\x01", r"\x08\x00", r"\x0a\x01a", r"\x0a\x00", r"\x10\x05\x08\x01", r"\x08"]
_DROPPED_VALUES = ["{ a : 1 b < > [ c.d ] : 'e' }", ": [ 1 , x , 'y' , { } ]", ": [ ]"]
# Under a reserved name, protoc and cfgc differ on these.
_ODD_DROPPED_VALUES = [": [ [ 1 ] ]", "[ { } ]", ": - word"]


@dataclass
class ConfigWriter:
    """Writes one config as a list of tokens."""

    rng: Random
    schema: Schema
    # The chance of a mistake at each place where one can be made.
    slip_rate: float
    # How many more fields may be written, besides the required ones.
    budget: int
    depth: int = 0

    def _room(self) -> int:
        """The budget here: without a cap on depth, a recursive type would spend it all on that."""
        return self.budget if self.depth < _USUAL_DEPTH else 0

    def _chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def _slip(self) -> bool:
        return self._chance(self.slip_rate)

    def _braces(self, body: list[str]) -> list[str]:
        opening, closing = self.rng.choice([("{", "}")] * 3 + [("<", ">")])
        return [opening, *body, closing]

    def _bracketed(self, name: str) -> list[str]:
        parts = name.replace(".", " . ").split() if self._chance(0.1) else [name]
        return ["[", *parts, "]"]

    def _name(self, member: Field) -> list[str]:
        name = self.rng.choice([member.name, member.other_name or member.name])
        if self._slip():
            elsewhere = self.rng.choice(self.schema.messages).fields or [member]
            name = self.rng.choice(
                [name.upper(), name.title(), name[:-1], self.rng.choice(elsewhere).name]
            )
        return self._bracketed(name) if member.is_extension else [name]

    def _value(self, member: Field) -> list[str]:
        if self._slip():
            return self.rng.choice(
                [
                    [self.rng.choice(literals.ODD_VALUES)],
                    literals.scalar(self.rng, self.rng.choice(SCALAR_TYPES)),
                    literals.string(self.rng, any_bytes=True),
                ]
            )
        if isinstance(member.type, Message):
            return self._braces(self.body(member.type))
        if member.usual and not self._chance(self.slip_rate * 5):
            return [self.rng.choice(member.usual)]
        return literals.scalar(self.rng, member.type)

    def _field(self, member: Field) -> list[str]:
        self.budget -= 1
        if (member.repeated and self._chance(0.4)) or self._slip():
            elements = [self._value(member) for _ in range(self.rng.randint(0, 3))]
            value = ["[", *[t for tokens in elements for t in (",", *tokens)][1:], "]"]
        else:
            value = self._value(member)
        no_colon = self._chance(0.6) if isinstance(member.type, Message) else self._slip()
        return [*self._name(member), *[":"] * (not no_colon), *value]

    def _reserved(self) -> list[str]:
        choices = _ODD_DROPPED_VALUES if self._slip() else _DROPPED_VALUES
        if self._chance(0.5):
            return [RESERVED_NAME, *self.rng.choice(choices).split()]
        kinds: list[str | Message] = [*SCALAR_TYPES, *self.schema.messages]
        return self._field(Field(RESERVED_NAME, self.rng.choice(kinds), repeated=True))

    def _any(self) -> list[list[str]]:
        """An Any's fields; without slips, a payload that has a JSON form."""
        payload = self.rng.choice(self.schema.messages)
        if self._slip():
            payload = self.rng.choice(self.rng.choice(list(WELL_KNOWN.values())))
        url = f"{self.rng.choice(_URL_PREFIXES)}/{payload.name}"
        if self._chance(self.slip_rate * 3):
            odd = f"{self.rng.choice(_ODD_URL_PREFIXES)}/{payload.name}"
            url = self.rng.choice([payload.name, f"{url}x", f"{url}.", odd, odd, odd])
        self.budget -= 1
        if self._chance(self.slip_rate * 5):
            value = self.rng.choice(_PAYLOADS)
            return [["type_url", ":", f'"{url}"'], ["value", ":", f'"{value}"']]
        fields = []
        if self._chance(0.9) and self.budget > -5:
            colon = [":"] * self._chance(0.3)
            fields.append([*self._bracketed(url), *colon, *self._braces(self.body(payload))])
        if self._chance(self.slip_rate * 3):
            fields.append(["type_url", ":", f'"{url}"'])
        if self._slip():
            fields.append(self._field(ANY.fields[1]))
        return fields

    def _members(self, message: Message) -> list[Field]:
        """The fields to write, each as often as it is to be written."""
        members: list[Field] = []
        chosen_oneofs = set()
        # Nearly always, so that a Value is set and a map entry has both parts.
        share = 0.9 if len(message.fields) < 3 else self.rng.choice([0.3, 0.6, 0.9])
        is_one_oneof = all(member.oneof for member in message.fields)
        for member in self.rng.sample(message.fields, len(message.fields)):
            if member.required:
                wanted = not self._slip()
            elif member.oneof in chosen_oneofs:
                wanted = self._slip()
            elif is_one_oneof and not isinstance(member.type, Message):
                wanted = True
            else:
                wanted = len(members) < self._room() and self._chance(share)
            if not wanted:
                continue
            if member.oneof:
                chosen_oneofs.add(member.oneof)
            times = self.rng.randint(1, 3) if member.repeated else 1 + self._slip()
            members += [member] * times
        return members

    def body(self, message: Message) -> list[str]:
        self.depth += 1
        if message is ANY:
            fields = self._any()
        else:
            fields = [self._field(member) for member in self._members(message)]
        if message.has_reserved_name and self._room() > 0 and self._chance(0.2):
            fields.append(self._reserved())
        self.depth -= 1
        self.rng.shuffle(fields)
        separators: list[list[str]] = [[], [], [], [], [","], [";"]]
        return [t for tokens in fields for t in tokens + self.rng.choice(separators)]

    def deeply_nested(self) -> list[str]:
        """The root inside itself, to about the limit of 100, if it can be."""
        root = self.schema.root
        links = [member for member in root.fields if member.type is root]
        tokens = self.body(root)
        for _ in range(self.rng.randint(95, 102) if links else 0):
            tokens = [*self._name(links[0]), *self._braces(tokens)]
            for member in root.fields:
                tokens += self._field(member) if member.required else []
        return tokens
