"""Generates the lists of fields that scenario files are read and written by."""

from model import Kind, Member, Model
from text import cpp_header, number


def visit(model: Model, member: Member) -> list[str]:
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
    for record in model.records:
        if not record.struct.is_output:
            body += [f"template <class Visit, SameAs<{record.cpp_name}>... Values>",
                     "void for_each_field(const Visit& visit, Values&... values) {",
                     *(line for member in record.members if member.field.in_scenarios
                       for line in visit(model, member)), "}", ""]
    return cpp_header(
        "`for_each_field` calls `visit(field, member...)` for each setting or input that a "
        "scenario can have, with that member of each of `values`.",
        ["<surefoot/character.hpp>", "", '"scenario/field.hpp"'], "surefoot::app", body)
