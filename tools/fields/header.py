"""Reads the members of structs and enums from a header in the project's own formatting."""

import re
from dataclasses import dataclass

from schema import DescriptionError

HEADER = "include/surefoot/character.hpp"


@dataclass(frozen=True)
class Declaration:
    type: str
    default: str
    comment: str


def comment_text(lines: str) -> str:
    return " ".join(line.strip().removeprefix("///").strip() for line in lines.splitlines())


def find_struct(header: str, name: str) -> tuple[str, dict[str, Declaration]] | None:
    """Its comment and its data members. `name` has the template argument of a specialisation."""
    found = re.search(
        rf"((?:^///.*\n)*)(?:template <.*>\n)?struct {re.escape(name)} {{\n((?s:.*?))^}};",
        header, re.MULTILINE)
    if not found:
        return None
    members = {}
    for comment, line in re.findall(r"((?:^ *///.*\n)*)^ *(\S.*)\n", found[2], re.MULTILINE):
        if line.startswith("//") or re.fullmatch(r"[^=]*\(.*\).*[;}]", line):
            continue  # A plain comment, or a function.
        member = re.fullmatch(r"([\w:<>]+) (\w+ = .*);(?: *///< (.*))?", line)
        if not member:
            raise DescriptionError(f"{HEADER}: {name}: expected `type name = default;`: {line}")
        for declarator in re.split(r", (?=\w+ = )", member[2]):
            field, default = declarator.split(" = ")
            members[field] = Declaration(member[1], default, member[3] or comment_text(comment))
    return comment_text(found[1]), members


def find_enum(header: str, name: str) -> dict[str, str]:
    """Each enumerator in order, with its comment."""
    found = re.search(rf"enum class {name} : std::uint8_t {{(.*?)}};", header, re.DOTALL)
    if not found:
        raise DescriptionError(f"{HEADER}: there is no `enum class {name} : std::uint8_t`")
    return dict(re.findall(r"(\w+),? *(?:///< (.*))?", found[1]))
