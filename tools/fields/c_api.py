"""Generates the C structs, and their conversions to and from C++."""

import re
from functools import partial

from c_layout import Filler, c_layout
from comments import comment_of, default_text, without_cpp_calls
from model import MEMORY_WORDS, Kind, Member, Model, Record
from text import NOTICE, cpp_header, generic, statements, wrapped

C_TYPES = {Kind.NUMBER: "double", Kind.FLAG: "bool", Kind.UINT32: "uint32_t",
           Kind.UINT64: "uint64_t", Kind.BODY: "sft_id", Kind.CHOICE: "uint32_t"}


def enums(model: Model) -> list[str]:
    comments: dict[str, dict[str, dict[str, None]]] = {}  # Several enums may share a C one.
    for enumeration in model.enumerations.values():
        constants = comments.setdefault(enumeration.choice.c_name, {})
        for name, constant in enumeration.choice.constants.items():
            comment = enumeration.comments[name] or f"`{enumeration.choice.name}::{name}`"
            constants.setdefault(constant, {})[comment] = None
    lines = []
    for name, constants in comments.items():
        lines.append(f"enum {name} {{")
        for value, (constant, texts) in enumerate(constants.items()):
            lines += [*wrapped("  /// ", ", or ".join(texts)), f"  {constant} = {value},"]
        lines += ["};", ""]
    return lines


def declaration(model: Model, record: Record, member: Member) -> list[str]:
    comment = comment_of(member).replace("character_layer", "SFT_CHARACTER_LAYER")
    default = "" if record.struct.is_output else default_text(member, "SFT_UNLIMITED")
    if member.kind is Kind.CHOICE:
        choice = model.enumerations[member.type].choice
        comment += f" An `{choice.c_name}`."
        default = f"`{choice.constants[default]}`"
    if default:
        comment += f" By default {default}{', for which 0 stands too' * member.zero_means_default}."
    if member.kind is Kind.MEMORY:
        code = f"uint64_t {member.c_name}[{MEMORY_WORDS}]"
    elif member.kind is Kind.STRUCT:
        code = f"{model.record_of(member, record.dimensions).c_name} {member.c_name}"
    elif member.kind is Kind.VECTOR:
        code = f"sft{record.dimensions}_vec {member.c_name}"
    else:
        code = f"{C_TYPES[member.kind]} {member.c_name}"
    return [*wrapped("  /// ", comment.strip()), f"  {code};"]


def structs(model: Model) -> str:
    lines = enums(model)
    for record in model.records:
        lines += wrapped("/// ", without_cpp_calls(record.comment))
        lines.append(f"typedef struct {record.c_name} {{")
        for part in c_layout(model, record):
            lines += ([f"  uint8_t {part.name}[{part.size}];  ///< Zeros."]
                      if isinstance(part, Filler) else declaration(model, record, part))
        lines += [f"}} {record.c_name};", ""]
    return "\n".join([
        "/// \\file",
        "/// A character's settings, input and state. Start settings from `sft3_default_character`",
        "/// or `sft2_default_character`, and input from zeros.",
        f"// {NOTICE}", "// clang-format off", "#pragma once",
        "// NOLINTBEGIN(modernize-use-using): this is C.", "",
        "#include <surefoot/c/base.h>", "", *lines[:-1], "// NOLINTEND(modernize-use-using)", ""])


def values_name(member: Member) -> str:
    return re.sub(r"\B([A-Z])", r"_\1", member.type).lower() + "_values"


def from_c(model: Model, _: Record, member: Member) -> list[str]:
    source, target = f"from.{member.c_name}", f"to.{member.name}"
    if member.kind is Kind.STRUCT:
        return [f"  if (const Error error = from_c({source}, {target})) return error;"]
    if member.kind is Kind.MEMORY:
        return [f"  static_assert(sizeof {target} <= sizeof {source});",
                f"  std::memcpy(static_cast<void*>(&{target}), {source}, sizeof {target});"]
    if member.kind is Kind.CHOICE:
        values, name = values_name(member), model.enumerations[member.type].choice.c_name
        return [f"  if ({source} >= std::size({values})) {{",
                f'    return {{ErrorCode::invalid_argument, "{member.name} is not an {name}"}};',
                "  }", f"  {target} = {values}[{source}];"]
    if member.zero_means_default:
        return [f"  if ({source} != 0) {target} = {source};"]
    value = f"from_c_id({source})" if member.kind is Kind.BODY else source
    return [f"  {target} = {'!' if member.field.negated else ''}{value};"]


def to_c(_: Record, member: Member) -> list[str]:
    source, target = f"from.{member.name}", f"to.{member.c_name}"
    if member.kind is Kind.MEMORY:
        return [f"  std::memcpy({target}, &{source}, sizeof {source});"]
    if member.kind is Kind.CHOICE:
        return [f"  {target} = number_of({source}, {values_name(member)});"]
    value = {Kind.STRUCT: f"to_c({source})",
             Kind.BODY: f"to_c_id({source})"}.get(member.kind, source)
    return [f"  {target} = {'!' if member.field.negated else ''}{value};"]


def conversions(model: Model) -> str:
    body = ["// By their numbers in C."]
    choices = {member.type: member for record in model.records for member in record.members
               if member.kind is Kind.CHOICE}
    for name, member in choices.items():
        body += [f"inline constexpr {name} {values_name(member)}[] = {{",
                 *(f"    {name}::{value}," for value in model.enumerations[name].choice.constants),
                 "};"]
    body.append("")
    for records in model.by_struct():
        start, cpp = generic(records)
        c = ", ".join(record.c_name for record in records)
        c = f"std::conditional_t<D == 3, {c}>" if records[0].dimensions else c
        body += [f"{start}Error from_c(const {c}& from,", f"             {cpp}& to) {{",
                 "  if (const Error error = check_reserve(from)) return error;",
                 *statements(records, partial(from_c, model)), "  return {};", "}", "",
                 f"{start}auto to_c(const {cpp}& from) {{", f"  {c} to = {{}};",
                 *statements(records, to_c), "  return to;", "}", ""]
    return cpp_header(
        "A character's settings, input and state, to and from C. `from_c` fills in a struct that "
        "has its defaults.", ["<cstring>", "<iterator>", "", '"calls.hpp"'], "surefoot::capi", body)
