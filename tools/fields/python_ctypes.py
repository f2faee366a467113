"""Generates the C structs for Python's ctypes."""

from c_layout import Filler, c_layout
from model import MEMORY_WORDS, Kind, Member, Model, Record
from text import NOTICE

TYPES = {Kind.NUMBER: "c.c_double", Kind.FLAG: "c.c_bool", Kind.UINT32: "c.c_uint32",
         Kind.UINT64: "c.c_uint64", Kind.BODY: "c.c_uint64", Kind.CHOICE: "c.c_uint32",
         Kind.MEMORY: f"c.c_uint64 * {MEMORY_WORDS}"}


def type_of(model: Model, record: Record, part: Member | Filler) -> str:
    if isinstance(part, Filler):
        return f"c.c_uint8 * {part.size}"
    if part.kind is Kind.STRUCT:
        return model.record_of(part, record.dimensions).cpp_name
    return f"Vec{record.dimensions}" if part.kind is Kind.VECTOR else TYPES[part.kind]


def structure(name: str, fields: list[tuple[str, str]]) -> list[str]:
    return ["", f"class {name}(c.Structure):", "    _fields_ = [",
            *(f'        ("{field}", {c_type}),' for field, c_type in fields), "    ]", ""]


def structs(model: Model) -> str:
    lines = ['"""The structs of <surefoot/c/character_types.h>, for ctypes."""', f"# {NOTICE}", "",
             "import ctypes as c", ""]
    for axes in "xy", "xyz":
        lines += structure(f"Vec{len(axes)}", [(axis, "c.c_double") for axis in axes])
    for record in model.records:
        lines += structure(record.cpp_name, [
            (part.name if isinstance(part, Filler) else part.c_name, type_of(model, record, part))
            for part in c_layout(model, record)])
    return "\n".join(lines)
