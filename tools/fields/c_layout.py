"""Where each member lies in its C struct."""

from dataclasses import dataclass

from model import MEMORY_WORDS, TABLE, Kind, Member, Model, Record
from schema import DescriptionError

SIZES = {Kind.NUMBER: 8, Kind.FLAG: 1, Kind.UINT32: 4, Kind.UINT64: 8, Kind.BODY: 8,
         Kind.CHOICE: 4, Kind.MEMORY: 8 * MEMORY_WORDS}


@dataclass(frozen=True)
class Filler:
    """Bytes that hold no field."""

    name: str
    size: int


def size_of(model: Model, record: Record, member: Member) -> int:
    if member.kind is Kind.STRUCT:
        return model.record_of(member, record.dimensions).struct.c_size
    return 8 * record.dimensions if member.kind is Kind.VECTOR else SIZES[member.kind]


def c_layout(model: Model, record: Record) -> list[Member | Filler]:
    """The members, then the reserve that brings the struct to its fixed size."""
    parts: list[Member | Filler] = []
    offset = 0
    for member in record.members:
        size = size_of(model, record, member)
        padding = -offset % min(size, 8)
        # Spelled out, so that the size also stays where a double is aligned to 4 bytes. The first
        # fields have none, since C source may initialize them by position.
        if padding and member.field.since > 1:
            parts.append(Filler(f"padding_{offset}", padding))
        parts.append(member)
        offset += padding + size
    if offset >= record.struct.c_size:
        raise DescriptionError(
            f"{TABLE}: {record.c_name} has no reserve left; raise its c_size and the soname")
    return [*parts, Filler("reserved", record.struct.c_size - offset)]
