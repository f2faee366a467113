"""The C API's types, as Python and C# name and show them."""

import re
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter

from api_table import COMMENTS, MASKS, NAMES, PRIVATE_STRUCTS, TYPE_NAMES, VALUES
from c_headers import Headers, Variable

MASK = "mask"  # Stands for the type of a `uint32_t` that has a bit for each layer.


def stem(c_name: str) -> str:
    return re.sub(r"^sft[23]?_", "", c_name)


def twin(c_name: str) -> str:
    """The same name in the other number of dimensions."""
    return re.sub(r"^sft[23]", lambda found: "sft3" if found[0] == "sft2" else "sft2", c_name)


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def type_name(c_name: str) -> str:
    """With its number of dimensions, unless only one has such a type, as in C++."""
    name = TYPE_NAMES.get(stem(c_name), stem(c_name))
    is_single = name.startswith(("nav_", "agent_", "unit_", "flow_"))
    return pascal(name) + ("" if is_single else c_name[3].strip("_"))


def constant_name(c_name: str) -> str:
    return re.sub(r"^SFT_(TILE_|LINK_)?", "", c_name)


def type_comment(headers: Headers, c_name: str) -> str:
    comment = COMMENTS.get(stem(c_name), headers.type_comments[c_name])
    is_reference = not comment or comment.startswith("As in")
    return headers.type_comments.get(twin(c_name), "") if is_reference else comment


def public(variable: Variable) -> Variable:
    """With the name that users see, and with a type that says more than `uint32_t`."""
    kind = variable.type
    if kind == "uint32_t" and variable.name in MASKS:
        kind = MASK
    elif enum := re.search(r"An `(sft_\w+)`", variable.comment):
        kind = enum[1]
    return replace(variable, name=NAMES.get(variable.name, variable.name), type=kind)


@dataclass(frozen=True)
class Field:
    variable: Variable
    path: str  # From the struct to it, in C.
    is_hidden: bool


@dataclass(frozen=True)
class Struct:
    c_name: str
    comment: str
    fields: list[Field]
    is_private: bool
    # The function that gives its defaults, and the member of its result. Without one, zeros.
    default: tuple[str, str] | None

    @property
    def shown(self) -> list[Variable]:
        return [field.variable for field in self.fields if not field.is_hidden]


def member_comment(headers: Headers, struct: str, member: Variable) -> str:
    """One of two twins often leaves all but the default to the other."""
    if member.comment and not member.comment.startswith("By default"):
        return member.comment
    shared = next((other.comment for other in headers.structs.get(twin(struct), [])
                   if other.name == member.name), "")
    if member.comment:
        shared = shared.partition("By default")[0]
    return f"{shared.strip()} {member.comment}".strip()


def fields_of(headers: Headers, struct: str) -> list[Field]:
    """A pose is shown as its position and its rotation."""
    fields = []
    for member in headers.structs[struct]:
        if stem(member.type) == "pose":
            fields += [replace(part, path=f"{member.name}.{part.path}")
                       for part in fields_of(headers, member.type)]
            continue
        is_hidden = bool(member.pointers or member.type == "size_t"
                         or member.length and member.type not in headers.structs)
        member = replace(member, comment=member_comment(headers, struct, member))
        fields.append(Field(public(member), member.name, is_hidden))
    return fields


def default_of(headers: Headers, struct: str) -> tuple[str, str] | None:
    defaults = {function.result.type: function.name for function in headers.functions.values()
                if stem(function.name).startswith("default_")}
    if struct in defaults:
        return defaults[struct], ""
    return next(((function, member.name) for outer, function in defaults.items()
                 for member in headers.structs[outer]
                 if member.type == struct and stem(struct) != "pose"), None)


def structs_of(headers: Headers) -> dict[str, Struct]:
    """Each comes after those that it holds."""
    holds = {name: [member.type for member in members] for name, members in headers.structs.items()}
    return {name: Struct(name, type_comment(headers, name), fields_of(headers, name),
                         stem(name) in PRIVATE_STRUCTS, default_of(headers, name))
            for name in TopologicalSorter(holds).static_order()
            if name in headers.structs and stem(name) not in VALUES}
