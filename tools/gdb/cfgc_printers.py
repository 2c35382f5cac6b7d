"""GDB pretty-printers for the containers of cfgc's C++ headers. Load them with `source FILE`."""

from __future__ import annotations

from collections.abc import Iterator

import gdb
import gdb.printing


def _elements(container: gdb.Value) -> Iterator[gdb.Value]:
    return (container["data_"][index] for index in range(int(container["size_"])))


class ListPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self._value = value

    def to_string(self) -> str:
        return f"List of {int(self._value['size_'])}"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        for index, element in enumerate(_elements(self._value)):
            yield f"[{index}]", element

    def display_hint(self) -> str:
        return "array"


class MapPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self._value = value

    def to_string(self) -> str:
        return f"Map of {int(self._value['size_'])}"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        for index, entry in enumerate(_elements(self._value)):
            yield f"key {index}", entry["first"]
            yield f"value {index}", entry["second"]

    def display_hint(self) -> str:
        return "map"


class RefPrinter:
    """Gives the message's members as children, so that an IDE can fold them."""

    def __init__(self, value: gdb.Value) -> None:
        self._message = value["message_"].dereference() if value["is_set_"] else None

    def to_string(self) -> str:
        return "not set" if self._message is None else "Ref"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        if self._message is None:
            return
        for member in self._message.type.strip_typedefs().fields():
            # A static member has no position.
            if hasattr(member, "bitpos"):
                yield member.name, self._message[member]


def _register() -> None:
    printers = gdb.printing.RegexpCollectionPrettyPrinter("cfgc")
    for name, printer in (("List", ListPrinter), ("Map", MapPrinter), ("Ref", RefPrinter)):
        printers.add_printer(name, rf"^cfgc::(v\d+::)?{name}<.*>$", printer)
    gdb.printing.register_pretty_printer(None, printers, replace=True)


_register()
