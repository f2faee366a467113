"""Generates the core's checks, scaling, list of state fields and snapshot records."""

import math
from functools import partial

from model import Kind, Member, Model, Record
from schema import Range
from text import cpp_header, generic, number, statements


def within(value: str, limits: Range, is_unsigned: bool) -> str:
    """A condition that NaN fails."""
    tests = []
    if not (is_unsigned and limits.allows_zero()):
        tests.append(f"{value} {'>' if limits.excludes_low else '>='} {number(limits.low)}")
    if limits.high < math.inf:
        tests.append(f"{value} <= {number(limits.high)}")
    return " && ".join(tests)


def range_check(model: Model, record: Record, member: Member) -> list[str]:
    value, limits = f"value.{member.name}", member.field.range
    if member.kind is Kind.STRUCT:
        return [f"  if (const Error error = check_ranges({value})) return error;"]
    if member.kind is Kind.CHOICE:
        last = list(model.enumerations[member.type].comments)[-1]
        fault, message = f"{value} > {member.type}::{last}", f"is not a {member.type}"
    elif limits is None:
        return []
    elif member.kind is Kind.VECTOR:
        faults = [f"!in_range({value})"] if limits.low == -limits.high == -1e12 else [
            f"!({within(f'{value}.{axis}', limits, False)})" for axis in "xyz"[:record.dimensions]]
        if limits.excludes_zero:
            faults.append(f"{value} == Vec<D>{{}}")
        fault, message = " ||\n      ".join(faults), limits.message
    else:
        fault = f"!({within(value, limits, member.kind is not Kind.NUMBER)})"
        message = limits.message
    return [*f"  if ({fault}) {{".splitlines(),
            f'    return invalid("{member.name} {message}");', "  }"]


def scaling(_: Record, member: Member) -> list[str]:
    value = f"value.{member.name}"
    if member.kind is Kind.STRUCT:
        return [f"  {value} = scaled_fields({value}, units);"]
    if not member.field.scaled:
        return []
    if member.field.range and member.field.range.high == math.inf:
        return [f"  if ({value} < unlimited) {value} *= units;"]
    return [f"  {value} = {value} * units;"]


def ranges(model: Model) -> str:
    body = []
    for records in model.by_struct():
        if records[0].struct.is_output:
            continue
        start, name = generic(records)
        body += [f"{start}Error check_ranges(const {name}& value) {{"
                 "  // NOLINT(*-cognitive-complexity): a flat list.",
                 *statements(records, partial(range_check, model)), "  return {};", "}", ""]
        if any(field.scaled for field in records[0].struct.fields):
            body += [f"{start}{name} scaled_fields({name} value, double units) {{",
                     *statements(records, scaling), "  return value;", "}", ""]
    return cpp_header(
        "The range of each setting and input, and the settings that depend on the unit of length.",
        ["<surefoot/character.hpp>", "", '"base/errors.hpp"', '"math/vector.hpp"'],
        "surefoot::detail", body)


def public_fields(model: Model, record: Record) -> list[str]:
    """As paths from the struct, such as `ground.normal`."""
    paths = []
    for member in record.members:
        if member.kind is Kind.STRUCT:
            inner = public_fields(model, model.record_of(member, record.dimensions))
            paths += [f"{member.name}.{path}" for path in inner]
        elif member.kind is not Kind.MEMORY:
            paths.append(member.name)
    return paths


def public_state(model: Model) -> str:
    state = next(record for record in model.records if record.struct.name == "CharacterState")
    return cpp_header(
        "The fields of a character's state but for its memory, for checking, comparing and "
        "packing.",
        ["<surefoot/character.hpp>"], "surefoot::detail",
        ["// Calls `visit` with each field in turn, taken from all of the states.",
         "template <class Visit, class... State>",
         "void visit_public_state(const Visit& visit, State&... state) {",
         *(f"  visit(state.{path}...);" for path in public_fields(model, state)), "}", ""])


def transfer(_: Record, member: Member) -> list[str]:
    if not member.field.stored:
        return []
    value = f"value.{member.name}"
    call = f"transfer_fields(bytes, {value});" if member.kind is Kind.STRUCT else f"bytes({value});"
    # Version 1 had another order, and has its own reader.
    since = member.field.since
    return [f"  if (bytes.version() >= {since}) {call}" if since > 2 else f"  {call}"]


def stored_fields(model: Model) -> str:
    stored = [records for records in model.by_struct() if records[0].struct.stored]
    newest = max(field.since for records in stored for field in records[0].struct.fields)
    body = ["// The first version of the format that has all of these fields.",
            f"inline constexpr std::uint32_t newest_field_version = {newest};", ""]
    for records in stored:
        tests = [f"std::is_same_v<const Value, const {record.cpp_name}>" for record in records]
        body += ["template <class Bytes, class Value>",
                 "  requires " + " ||\n           ".join(tests),
                 "void transfer_fields(Bytes& bytes, Value& value) {",
                 *statements(records, transfer, tests[0]), "}", ""]
    return cpp_header(
        "A character's settings and public state in a stored snapshot of version 2 or later, for a "
        "`ByteWriter` or a `ByteReader`.",
        ["<cstdint>", "<type_traits>", "", "<surefoot/character.hpp>"], "surefoot::detail", body)
