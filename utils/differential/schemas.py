"""Random schemas: two files, each proto2, proto3 or an edition."""

from dataclasses import dataclass, field
from itertools import count
from random import Random

from differential.schema import (
    KEY_TYPES,
    RESERVED_NAME,
    SCALAR_TYPES,
    WELL_KNOWN,
    WELL_KNOWN_WITHOUT_PRESENCE,
    Enum,
    Field,
    Message,
    Schema,
    map_entry,
)

ROOT_FILE = "root.proto"

_WORDS = ["rate", "batch_size", "Mode", "x", "dataType", "_hidden", "top_k_"]
# Legal as names, though a parser might take them for something else.
_KEYWORDS = ["message", "option", "true", "inf", "nan", "f", "e1", "map", "group"]
_DEFAULTS = {"int32": "-7", "double": "-inf", "string": '"a\\n"', "bool": "true"}


def _indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


def _block(heading: str, lines: list[str]) -> list[str]:
    return [f"{heading} {{", *_indented(lines), "}"]


@dataclass
class _Pool:
    """What the files of one schema share."""

    rng: Random
    messages: list[Message]
    enums: list[Enum] = field(default_factory=list)
    keywords: list[str] = field(default_factory=lambda: list(_KEYWORDS))
    without_presence: set[str] = field(default_factory=set)
    legacy_closed: set[str] = field(default_factory=set)
    # One number a name makes every name and field number unique.
    serial: "count[int]" = field(default_factory=lambda: count(1))


class _File:
    """Writes one .proto file and adds its types to the pool."""

    def __init__(self, pool: _Pool, package: str) -> None:
        self.pool, self.rng, self.package = pool, pool.rng, package
        self.syntax = self.rng.choice(["proto2", "proto2", "proto3", "2023", "2024"])
        self.is_edition = self.syntax.isdigit()
        self.implicit = self.syntax == "proto3" or self._feature()
        self.closed = self.syntax == "proto2" or self._feature()
        self.delimited = self._feature()
        self.own: list[Message] = []

    def _chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def _feature(self, probability: float = 0.3) -> bool:
        return self.is_edition and self._chance(probability)

    def _reference(self, kind: str | Enum | Message) -> str:
        if isinstance(kind, str):
            return kind
        relative = kind.name.removeprefix(f"{self.package}.")
        return self.rng.choice([kind.name, f".{kind.name}", relative])

    def _enum(self, scope: str) -> list[str]:
        name = f"Kind{next(self.pool.serial)}"
        flipped = self._feature()
        closed = self.closed != flipped
        numbers = self.rng.sample([1, 2, 3, 10, -1, 2**31 - 1, -(2**31)], 3)
        if not closed or self._chance(0.6):
            numbers[0] = 0
        values = [(f"{name.upper()}_{'ZBC'[i]}", n) for i, n in enumerate(numbers)]
        lines = []
        if self._chance(0.2):
            lines.append("option allow_alias = true;")
            values.append((f"{name}_alias", numbers[1]))
        if flipped:
            lines.append(f"option features.enum_type = {'CLOSED' if closed else 'OPEN'};")
        self.pool.enums.append(Enum(f"{scope}.{name}", values, closed))
        return _block(f"enum {name}", lines + [f"{v} = {n};" for v, n in values])

    def _type(self, in_map: bool = False) -> str | Enum | Message:
        roll = self.rng.random()
        enums = [
            enum
            for enum in self.pool.enums
            if not (enum.closed and self.implicit) and not (in_map and enum.values[0][1])
        ]
        if roll < 0.15 and enums:
            return self.rng.choice(enums)
        if roll < 0.3:
            return self.rng.choice(self.own)
        if roll < 0.45:
            return self.rng.choice(self.pool.messages)
        return self.rng.choice(SCALAR_TYPES)

    def _name(self, number: int) -> str:
        if self.pool.keywords and self._chance(0.05):
            return self.pool.keywords.pop(self.rng.randrange(len(self.pool.keywords)))
        return f"{self.rng.choice(_WORDS)}{number}"

    def _label(self, member: Field, options: list[str]) -> str:
        """Picks a field's cardinality and presence, and says so in this syntax."""
        is_scalar = not isinstance(member.type, Message)
        if member.oneof:
            return ""
        if self._chance(0.3):
            member.repeated = True
            return "repeated "
        if self.syntax == "proto2":
            # A required message could make a cycle that no config can end.
            member.required = is_scalar and not member.is_extension and self._chance(0.1)
            return "required " if member.required else "optional "
        if not is_scalar or member.is_extension:
            return ""
        member.has_presence = not self.implicit
        if self.syntax == "proto3":
            member.has_presence = self._chance(0.3)
            return "optional " if member.has_presence else ""
        if self._chance(0.3):
            choices = ["EXPLICIT", "LEGACY_REQUIRED"]
            if not (isinstance(member.type, Enum) and member.type.closed):
                choices.append("IMPLICIT")
            presence = self.rng.choice(choices)
            options.append(f"features.field_presence = {presence}")
            member.has_presence = presence != "IMPLICIT"
            member.required = presence == "LEGACY_REQUIRED"
        return ""

    def _options(self, member: Field, number: int) -> list[str]:
        options = []
        if not member.is_extension and self._chance(0.1):
            options.append(f'json_name = "JSON {number}"')
        if self._chance(0.05):
            options.append("deprecated = true")
        may_default = self.syntax != "proto3" and member.has_presence
        if may_default and not member.repeated and member.type in _DEFAULTS:
            options += [f"default = {_DEFAULTS[str(member.type)]}"] * self._chance(0.5)
        is_number = not isinstance(member.type, Message) and member.type not in ("string", "bytes")
        if member.repeated and is_number and self._chance(0.4):
            encodings = [f"features.repeated_field_encoding = {e}" for e in ("PACKED", "EXPANDED")]
            packings = ["packed = true", "packed = false"]
            options.append(self.rng.choice(encodings if self.is_edition else packings))
        if isinstance(member.type, Message) and self._feature():
            options.append("features.message_encoding = DELIMITED")
        return options

    def _note_enum(self, name: str, kind: str | Enum | Message) -> None:
        if self.syntax == "proto2" and isinstance(kind, Enum) and not kind.closed:
            self.pool.legacy_closed.add(name)

    def _field(self, member: Field, number: int) -> list[str]:
        options: list[str] = []
        label = self._label(member, options)
        options += self._options(member, number)
        if not member.has_presence:
            self.pool.without_presence.add(member.name)
        self._note_enum(member.name, member.type)
        suffix = f" [{', '.join(options)}]" if options else ""
        return [f"{label}{self._reference(member.type)} {member.name} = {number}{suffix};"]

    def _map(self, owner: Message, number: int) -> list[str]:
        key, value = self.rng.choice(KEY_TYPES + ["string"] * 6), self._type(in_map=True)
        owner.fields.append(Field(f"map{number}", map_entry(key, value), repeated=True))
        if self.implicit:
            self.pool.without_presence.add("key")
        self._note_enum("value", value)
        return [f"map<{key}, {self._reference(value)}> map{number} = {number};"]

    def _group(self, owner: Message, number: int, depth: int) -> list[str]:
        name = f"MyGroup{number}"
        group = Message(f"{owner.name}.{name}")
        member = Field(name.lower(), group, other_name=name)
        owner.fields.append(member)
        label, body = self._label(member, []), self._body(group, depth + 1)
        if not self.is_edition:
            return _block(f"{label}group {name} = {number}", body)
        encoding = "" if self.delimited else " [features.message_encoding = DELIMITED]"
        declaration = f"{label}{name} {member.name} = {number}{encoding};"
        return [*_block(f"message {name}", body), declaration]

    def _plain(self, owner: Message, number: int, oneof: str = "") -> list[str]:
        member = Field(self._name(number), self._type(), oneof=oneof)
        owner.fields.append(member)
        return self._field(member, number)

    def _oneof(self, owner: Message, number: int) -> list[str]:
        name, lines = f"choice{number}", []
        for _ in range(self.rng.randint(1, 3)):
            lines += self._plain(owner, next(self.pool.serial), name)
        return _block(f"oneof {name}", lines)

    def _extension(self, scope: str) -> list[str]:
        targets = [m for m in self.pool.messages if m.is_extendable]
        if not targets or self.syntax == "proto3":
            return []
        target, number = self.rng.choice(targets), 100_000 + next(self.pool.serial)
        member = Field(f"ext_{number}", self._type(), is_extension=True)
        lines = self._field(member, number)
        member.name = f"{scope}.{member.name}"
        target.fields.append(member)
        return _block(f"extend {self._reference(target)}", lines)

    def _message_set(self) -> list[str]:
        """A MessageSet with one item, which goes by its type's name too."""
        number = next(self.pool.serial)
        item = Message(f"{self.package}.Item{number}")
        member = Field(f"{item.name}.item", item, other_name=item.name, is_extension=True)
        self.pool.messages += [Message(f"{self.package}.Set{number}", [member])] * 2
        options = ["option message_set_wire_format = true;", "extensions 4 to max;"]
        extension = _block(f"extend Set{number}", [f"optional Item{number} item = {number + 3};"])
        return [
            *_block(f"message Set{number}", options),
            *_block(f"message Item{number}", extension + self._body(item, 1)),
        ]

    def _body(self, message: Message, depth: int) -> list[str]:
        members: list[list[str]] = []
        for _ in range(self.rng.randint(1, 4 if depth else 12)):
            roll, number = self.rng.random(), next(self.pool.serial)
            if roll < 0.12:
                members.append(self._map(message, number))
            elif roll < 0.2:
                members.append(self._oneof(message, number))
            elif roll < 0.27 and depth < 2 and self.syntax != "proto3":
                members.append(self._group(message, number, depth))
            elif roll < 0.31:
                members.append(self._extension(message.name))
            elif roll < 0.34 and self.syntax != "2024":  # There, it would be local.
                members.append(self._enum(message.name))
            else:
                members.append(self._plain(message, number))
        if message.has_reserved_name:
            quote = "" if self.is_edition else '"'
            members.append([f"reserved {quote}{RESERVED_NAME}{quote};"])
        if message.is_extendable:
            members.append(["extensions 100000 to max;"])
        self.rng.shuffle(members)
        return [line for lines in members for line in lines]

    def _heading(self, imports: list[str]) -> list[str]:
        keyword = "edition" if self.is_edition else "syntax"
        lines = [f'{keyword} = "{self.syntax}";', f"package {self.package};"]
        lines += [f'import "{path}";' for path in imports]
        features = {
            "field_presence = IMPLICIT": self.implicit,
            "enum_type = CLOSED": self.closed,
            "message_encoding = DELIMITED": self.delimited,
            "repeated_field_encoding = EXPANDED": self._feature(),
            "enforce_naming_style = STYLE_LEGACY": self.syntax == "2024",
        }
        if self.is_edition:
            lines += [f"option features.{text};" for text, on in features.items() if on]
        return lines

    def write(self, imports: list[str]) -> str:
        lines = self._heading(imports) + self._enum(self.package)
        self.own = [
            Message(
                f"{self.package}.Type{next(self.pool.serial)}",
                has_reserved_name=self._chance(0.3),
                is_extendable=self.syntax != "proto3" and self._chance(0.5),
            )
            for _ in range(self.rng.randint(1, 3))
        ]
        self.pool.messages += self.own
        if self.syntax == "proto2" and self._chance(0.2):
            lines += self._message_set()
        for message in self.own:
            name = message.name.rpartition(".")[2]
            lines += _block(f"message {name}", self._body(message, 0))
        for _ in range(3):
            lines += self._extension(self.package)
        return "\n".join(lines) + "\n"


def random_schema(rng: Random) -> Schema:
    names = [name for name in WELL_KNOWN if rng.random() < (0.7 if name == "any" else 0.3)]
    imports = [f"google/protobuf/{name}.proto" for name in names]
    # Each file weighs the same, however many types it has; Any weighs double.
    well_known = [
        message
        for name in names
        for message in rng.choices(WELL_KNOWN[name], k=4 if name == "any" else 2)
    ]
    pool = _Pool(rng, well_known)
    files = {"common.proto": _File(pool, "ml.common").write(imports)}
    root = _File(pool, rng.choice(["ml", "ml.serving", "app"]))
    files[ROOT_FILE] = root.write([*imports, "common.proto"])
    return Schema(
        files,
        max(root.own, key=lambda message: len(message.fields)),
        pool.messages,
        pool.without_presence | WELL_KNOWN_WITHOUT_PRESENCE,
        pool.legacy_closed,
    )
