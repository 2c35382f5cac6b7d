"""What the config generator knows of a schema, and the well-known types."""

from __future__ import annotations

from dataclasses import dataclass, field

INTEGER_RANGES = {
    **dict.fromkeys(["int32", "sint32", "sfixed32"], (-(2**31), 2**31 - 1)),
    **dict.fromkeys(["int64", "sint64", "sfixed64"], (-(2**63), 2**63 - 1)),
    **dict.fromkeys(["uint32", "fixed32"], (0, 2**32 - 1)),
    **dict.fromkeys(["uint64", "fixed64"], (0, 2**64 - 1)),
}
KEY_TYPES = [*INTEGER_RANGES, "bool", "string"]
SCALAR_TYPES = [*KEY_TYPES, *["float", "double", "string"] * 2, "bytes", "bool"]

# Every reserved name of a generated schema.
RESERVED_NAME = "retired"


@dataclass(eq=False)
class Enum:
    name: str
    values: list[tuple[str, int]]
    closed: bool


@dataclass(eq=False)
class Field:
    name: str
    type: str | Enum | Message
    repeated: bool = False
    required: bool = False
    has_presence: bool = True
    oneof: str = ""
    # The type name of a group or a MessageSet's item, which a config may use too.
    other_name: str = ""
    is_extension: bool = False
    # Values that have a JSON form, where most of the type's have none.
    usual: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Message:
    name: str
    fields: list[Field] = field(default_factory=list)
    has_reserved_name: bool = False
    is_extendable: bool = False


@dataclass
class Schema:
    # Each file's text by its name; the last imports the others.
    files: dict[str, str]
    root: Message
    # The types that an Any may hold.
    messages: list[Message]
    # The names of the fields that have no presence in some message.
    without_presence: set[str]
    # Those of an open enum in a proto2 file, which implies `legacy_closed_enum`.
    legacy_closed: set[str]


def map_entry(key: str, value: str | Enum | Message) -> Message:
    # An absent message would lack its own required fields, so that is left to slips.
    required = isinstance(value, Message)
    return Message("", [Field("key", key), Field("value", value, required=required)])


def _well_known(name: str, *fields: Field) -> Message:
    return Message(f"google.protobuf.{name}", list(fields))


def _time(name: str, seconds: list[str]) -> Message:
    nanos = ["0", "1", "1000", "500000000", "123456789", "999999999"]
    return _well_known(
        name,
        Field("seconds", "int64", usual=seconds),
        Field("nanos", "int32", usual=nanos),
    )


def _struct_types() -> list[Message]:
    value = _well_known("Value")
    struct = _well_known("Struct", Field("fields", map_entry("string", value), repeated=True))
    values = _well_known("ListValue", Field("values", value, repeated=True))
    null = Enum("google.protobuf.NullValue", [("NULL_VALUE", 0)], closed=True)
    value.fields = [
        Field("null_value", null, oneof="kind"),
        Field("number_value", "double", oneof="kind", usual=["0", "-1.5", "1e21"]),
        Field("string_value", "string", oneof="kind"),
        Field("bool_value", "bool", oneof="kind"),
        Field("struct_value", struct, oneof="kind"),
        Field("list_value", values, oneof="kind"),
    ]
    return [value, struct, values]


ANY = _well_known("Any", Field("type_url", "string"), Field("value", "bytes"))
_PATHS = ['"a"', '"max_batch_size"', '"input.data_type"']
_WRAPPED = ["Double", "Float", "Int64", "UInt64", "Int32", "UInt32", "Bool", "String"]

# The types of each file under google/protobuf/.
WELL_KNOWN = {
    "any": [ANY],
    "duration": [_time("Duration", ["0", "5", "86400", "315576000000"])],
    "empty": [_well_known("Empty")],
    "field_mask": [_well_known("FieldMask", Field("paths", "string", repeated=True, usual=_PATHS))],
    "struct": _struct_types(),
    "timestamp": [_time("Timestamp", ["0", "-1", "1709164800", "-62135596800", "253402300799"])],
    "wrappers": [
        _well_known(f"{name}Value", Field("value", name.lower())) for name in [*_WRAPPED, "Bytes"]
    ],
}
WELL_KNOWN_WITHOUT_PRESENCE = {"seconds", "nanos", "type_url", "value"}
