"""Generates the lists of fields that scenario files are read and written by."""

from functools import partial

from model import Kind, Member, Model, Record
from text import cpp_header, number, statements


def visit(model: Model, _: Record, member: Member) -> list[str]:
    if not member.field.in_scenarios:
        return []
    field, limits = f'.key = "{member.name}"', member.field.range
    values = f"values.{member.name}..."
    if member.kind is Kind.CHOICE:
        words = ", ".join(f'"{word}"' for word in model.enumerations[member.type].comments)
        field += f", .words = {{{words}}}"
    elif limits:
        # A file's numbers are within 1e12, like its coordinates.
        field += f", .low = {number(limits.low)}, .high = {number(min(limits.high, 1e12))}"
        field += ", .excludes_low = true" * limits.excludes_low
    return [f"  visit(Field{{{field}}},", f"        {values});"]


def field_lists(model: Model) -> str:
    body = []
    for records in model.by_struct():
        if not records[0].struct.is_output:
            names = [record.cpp_name for record in records]
            is_3d = f"(SameAs<Values, {names[0]}> && ...)"
            body += [f"template <class Visit, SameAs<{', '.join(names)}>... Values>",
                     "void for_each_field(const Visit& visit, Values&... values) {",
                     *statements(records, partial(visit, model), is_3d), "}", ""]
    return cpp_header(
        "`for_each_field` calls `visit(field, member...)` for each setting or input that a "
        "scenario can have, with that member of each of `values`.",
        ["<surefoot/character.hpp>", "", '"scenario/field.hpp"'], "surefoot::app", body)
