"""Joins the header and the table into what the generators read."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby

from header import HEADER, Declaration, find_enum, find_struct
from schema import Choice, DescriptionError, Field, Struct
from table import CHOICES, STRUCTS

TABLE = "tools/fields/table.py"
MEMORY_WORDS = 48  # The 64-bit words that C has for a `CharacterMemory`.


class Kind(Enum):
    NUMBER = auto()
    FLAG = auto()
    UINT32 = auto()
    UINT64 = auto()
    BODY = auto()
    VECTOR = auto()
    CHOICE = auto()
    MEMORY = auto()
    STRUCT = auto()


KINDS = {
    "double": Kind.NUMBER, "bool": Kind.FLAG, "std::uint32_t": Kind.UINT32,
    "std::uint64_t": Kind.UINT64, "BodyId": Kind.BODY, "Vec2": Kind.VECTOR, "Vec3": Kind.VECTOR,
    "Vec": Kind.VECTOR, "detail::CharacterMemory": Kind.MEMORY,
    **{choice.name: Kind.CHOICE for choice in CHOICES},
    **{struct.name: Kind.STRUCT for struct in STRUCTS},
}


@dataclass(frozen=True)
class Enumeration:
    choice: Choice
    comments: dict[str, str]  # By enumerator, in the order of C++.


@dataclass(frozen=True)
class Member:
    field: Field
    kind: Kind
    type: str  # As in C++, without `<D>`.
    default: str
    comment: str

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def c_name(self) -> str:
        return self.field.negated[0] if self.field.negated else self.name

    @property
    def defaults_to_zero(self) -> bool:
        """As C sees it."""
        if self.kind is Kind.CHOICE:
            choice = next(choice for choice in CHOICES if choice.name == self.type)
            return self.default.endswith("::" + next(iter(choice.constants)))
        return self.default in (("true",) if self.field.negated else ("0", "false", "{}"))

    @property
    def zero_means_default(self) -> bool:
        """C source from before the field may leave it zero, and must still work."""
        return self.field.since > 1 and not self.defaults_to_zero


@dataclass(frozen=True)
class Record:
    """A struct in one number of dimensions, or with 0 one that serves both."""

    struct: Struct
    dimensions: int
    comment: str
    members: list[Member]

    @property
    def cpp_name(self) -> str:
        return f"{self.struct.name}{self.dimensions or ''}"

    @property
    def c_name(self) -> str:
        return f"sft{self.dimensions or ''}_{self.struct.c_name}"


@dataclass(frozen=True)
class Model:
    records: list[Record]
    enumerations: dict[str, Enumeration]

    def by_struct(self) -> list[list[Record]]:
        """Each struct's one record, or its records in 3D and in 2D."""
        return [list(same) for _, same in groupby(self.records, lambda record: record.struct.name)]

    def record_of(self, member: Member, dimensions: int) -> Record:
        return next(record for record in self.records
                    if record.struct.name == member.type and record.dimensions in (0, dimensions))


def member_of(struct: Struct, field: Field, declaration: Declaration) -> Member:
    place, cpp_type = f"{struct.name}::{field.name}", declaration.type.removesuffix("<D>")
    if cpp_type not in KINDS:
        raise DescriptionError(f"{HEADER}: {place}: its type must be one of {', '.join(KINDS)}")
    member = Member(field, KINDS[cpp_type], cpp_type, declaration.default, declaration.comment)
    if member.kind in (Kind.NUMBER, Kind.VECTOR) and not field.range and not struct.is_output:
        raise DescriptionError(f"{TABLE}: {place} needs a range")
    if member.zero_means_default and (not field.range or field.range.allows_zero()):
        raise DescriptionError(
            f"{TABLE}: {place}: older C source leaves it zero, so zero must be its default or out "
            "of its range; a flag can be `negated`")
    return member


def records_of(header: str, struct: Struct) -> list[Record]:
    if sorted(struct.fields, key=lambda field: field.since) != struct.fields:
        raise DescriptionError(f"{TABLE}: {struct.name}: a newer field must follow the older ones")
    records = []
    is_template = f"template <int D>\nstruct {struct.name}" in header
    for dimensions in (3, 2) if is_template else (0,):
        found = (find_struct(header, f"{struct.name}<{dimensions}>")
                 or find_struct(header, struct.name))
        if not found:
            raise DescriptionError(f"{HEADER}: there is no struct {struct.name}")
        comment, declarations = found
        for name in declarations.keys() - {field.name for field in struct.fields}:
            raise DescriptionError(f"{TABLE}: {struct.name}::{name} needs a line")
        records.append(Record(struct, dimensions, comment, [
            member_of(struct, field, declarations[field.name])
            for field in struct.fields if field.name in declarations]))
    for field in struct.fields:
        if not any(member.field is field for record in records for member in record.members):
            raise DescriptionError(f"{HEADER}: {struct.name} has no member {field.name}")
    return records


def enumeration_of(header: str, choice: Choice) -> Enumeration:
    comments = find_enum(header, choice.name)
    if comments.keys() != choice.constants.keys():
        raise DescriptionError(f"{TABLE}: {choice.name} must list {', '.join(comments)}")
    return Enumeration(choice, comments)


def read_model(header: str) -> Model:
    return Model([record for struct in STRUCTS for record in records_of(header, struct)],
                 {choice.name: enumeration_of(header, choice) for choice in CHOICES})
