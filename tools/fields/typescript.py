"""Generates the TypeScript types, and the layouts that read and write them as C structs."""

import math
import re

from comments import comment_of, default_text, without_cpp_calls
from model import MEMORY_WORDS, Kind, Member, Model, Record
from text import NOTICE, WIDTH, wrapped

TYPES = {Kind.NUMBER: "number", Kind.FLAG: "boolean", Kind.UINT32: "number", Kind.UINT64: "number",
         Kind.BODY: "Id", Kind.MEMORY: "Uint8Array"}
LAYOUTS = {Kind.NUMBER: "double", Kind.FLAG: "flag", Kind.UINT32: "uint32", Kind.UINT64: "userData",
           Kind.BODY: "id", Kind.MEMORY: f"opaque({8 * MEMORY_WORDS})"}


def camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda match: match[1].upper(), name)


def doc(indent: str, text: str) -> list[str]:
    text = re.sub(r"`[^`]*`", lambda code: camel_case(code[0]), text.strip())
    if len(line := f"{indent}/** {text} */") <= WIDTH:
        return [line] if text else []
    return [f"{indent}/**", *wrapped(f"{indent} * ", text), f"{indent} */"]


def words(model: Model, member: Member) -> list[str]:
    return [f'"{camel_case(word)}"' for word in model.enumerations[member.type].choice.constants]


def type_of(model: Model, member: Member, vector: str) -> str:
    if member.kind is Kind.CHOICE:
        return " | ".join(words(model, member))
    if member.kind is Kind.STRUCT:
        return f"{member.type}<{vector}>" if model.record_of(member, 3).dimensions else member.type
    return vector if member.kind is Kind.VECTOR else TYPES[member.kind]


def property_of(model: Model, record: Record, versions: list[Member], vector: str) -> list[str]:
    """`versions` has the member in 3D and in 2D, or only one of them."""
    member, flat = versions[0], versions[-1]
    comment = comment_of(member)
    if flat.comment not in ("", member.comment):
        comment = f"In 3D: {comment} In 2D: {comment_of(flat)}"
    default, flat_default = default_text(member, "Infinity"), default_text(flat, "Infinity")
    if default != flat_default:
        default = f"{default} in 3D, and {flat_default} in 2D"
    if member.kind is Kind.CHOICE:
        default = f'"{camel_case(default)}"'
        comment += "".join(f" `{name}`: {text}" for name, text
                           in model.enumerations[member.type].comments.items() if text)
    if default and not record.struct.is_output:
        comment += f" By default {default}{', for which 0 stands too' * member.zero_means_default}."
    name = camel_case(member.c_name) + ("" if record.struct.is_output else "?")
    return [*doc("  ", comment), f"  {name}: {type_of(model, member, vector)};"]


def interface(comment: str, head: str, properties: list[list[str]]) -> list[str]:
    return [*doc("", without_cpp_calls(comment)), f"export interface {head} {{",
            *(line for lines in properties for line in lines), "}", ""]


def shared_members(records: list[Record]) -> list[list[Member]]:
    """The members that all of a struct's records have, with one type but for their vectors."""
    return [[member, other] for member in records[0].members for other in records[-1].members
            if other.field is member.field
            and (other.type == member.type or member.kind is Kind.VECTOR)]


def is_specialised(records: list[Record]) -> bool:
    return any(len(record.members) > len(shared_members(records)) for record in records)


def types(model: Model) -> str:
    lines = [f"// {NOTICE}", 'import type { Id, Vec2, Vec3 } from "./types.js";', ""]
    for records in model.by_struct():
        first, name, shared = records[0], records[0].struct.name, shared_members(records)
        lines += interface(
            "What 2D and 3D share." if is_specialised(records) else first.comment,
            f"{name}<V>" if first.dimensions else name,
            [property_of(model, first, versions, "V") for versions in shared])
        shared_names = {versions[0].name for versions in shared}
        for record in records if is_specialised(records) else []:
            vector = f"Vec{record.dimensions}"
            lines += interface(record.comment, f"{record.cpp_name} extends {name}<{vector}>", [
                property_of(model, record, [member], vector)
                for member in record.members if member.name not in shared_names])
    return "\n".join(lines)


def is_generic(model: Model, record: Record) -> bool:
    """Whether one function of a vector's layout serves 2D and 3D."""
    records = [other for other in model.records if other.struct is record.struct]
    return record.dimensions > 0 and not is_specialised(records)


def layout_of(model: Model, record: Record, member: Member) -> str:
    if member.kind is Kind.CHOICE:
        return f"oneOf({', '.join(words(model, member))})"
    if member.kind is Kind.STRUCT:
        inner = model.record_of(member, record.dimensions)
        return camel_case(inner.struct.c_name) + "(vec)" * is_generic(model, inner)
    if member.kind is Kind.VECTOR:
        return "vec" if is_generic(model, record) else f"vec{record.dimensions}"
    if member.kind is Kind.NUMBER and member.field.range and member.field.range.high == math.inf:
        return "limit"
    return LAYOUTS[member.kind]


def layouts(model: Model) -> str:
    lines = [f"// {NOTICE}", 'import type * as types from "./character_types.js";',
             'import { double, flag, id, limit, oneOf, opaque, uint32 } from "./layout.js";',
             'import { options, sized, struct, userData, vec2, vec3 } from "./layout.js";',
             'import type { Layout } from "./layout.js";', ""]
    for record in model.records:
        name = camel_case(record.struct.c_name)
        head, ts_type = f"{name}{record.dimensions or ''} =", record.cpp_name
        if is_generic(model, record):
            if record.dimensions == 2:
                continue
            head, ts_type = f"{name} = <V>(vec: Layout<V>) =>", f"{record.struct.name}<V>"
        make = "struct" if record.struct.is_output else "options"
        lines += [f"export const {head} sized({record.struct.c_size}, {make}<types.{ts_type}>({{",
                  *(f"  {camel_case(member.c_name)}: {layout_of(model, record, member)},"
                    for member in record.members), "}));", ""]
    return "\n".join(lines)
