"""Reads the declarations of the C API's headers, in the project's own formatting."""

import re
from dataclasses import dataclass, field

from header import comment_text
from schema import DescriptionError

C_HEADERS = "bindings/c/include/surefoot/c"
COMMENT = r"((?:^ *///.*\n)*)"
TRAILING_COMMENT = r"((?: *///<.*\n)*)"


@dataclass(frozen=True)
class Variable:
    """A struct's member, or a function's parameter."""

    name: str
    type: str  # Without `const` and `*`.
    pointers: int = 0
    const: bool = False
    length: int = 0  # Of an array.
    comment: str = ""


@dataclass(frozen=True)
class Function:
    name: str
    result: Variable
    parameters: list[Variable]
    comment: str


@dataclass(frozen=True)
class Constant:
    name: str
    value: int
    comment: str


@dataclass
class Headers:
    """Each by its name in C."""

    structs: dict[str, list[Variable]] = field(default_factory=dict)
    opaque: list[str] = field(default_factory=list)
    enums: dict[str, list[Constant]] = field(default_factory=dict)
    constants: dict[str, Constant] = field(default_factory=dict)
    functions: dict[str, Function] = field(default_factory=dict)
    type_comments: dict[str, str] = field(default_factory=dict)


def variables(code: str, comment: str, constants: dict[str, Constant]) -> list[Variable]:
    if pointer := re.fullmatch(r"\w+ \(\*(\w+)\)\(.*\)", code):
        return [Variable(pointer[1], "void", pointers=1)]
    found = re.fullmatch(r"(?:const )?(\w+)((?:\*| const)*) ([\w, ]+)(?:\[(\w+)\])?", code)
    if not found:
        raise DescriptionError(f"{C_HEADERS}: expected `type name`: {code}")
    length = constants[found[4]].value if found[4] in constants else int(found[4] or 0)
    return [Variable(name, found[1], found[2].count("*"), "const" in code.split(" ")
                     or "const*" in code, length, comment) for name in found[3].split(", ")]


def joined(before: str, after: str) -> str:
    return comment_text(before + after.replace("///<", "///"))


def read_types(text: str, headers: Headers) -> None:
    for comment, name in re.findall(COMMENT + r"^typedef struct (\w+) \w+;", text, re.M):
        headers.opaque.append(name)
        headers.type_comments[name] = comment_text(comment)
    for comment, name, body in re.findall(
            COMMENT + r"^typedef struct (\w+) {\n((?s:.*?))^}", text, re.M):
        headers.type_comments[name] = comment_text(comment)
        headers.structs[name] = [
            member for before, code, after in re.findall(
                COMMENT + r"^ *([^/\s].*?);" + TRAILING_COMMENT, body, re.M)
            for member in variables(code, joined(before, after), headers.constants)]
    for comment, name, body in re.findall(
            COMMENT + r"^(?:typedef )?enum (\w+) {((?s:.*?))}", text, re.M):
        headers.type_comments[name] = comment_text(comment)
        headers.enums[name] = [
            Constant(constant, int(value), joined(before, after))
            for before, constant, value, after in re.findall(
                COMMENT + r" *(SFT_\w+) = (\d+),?" + TRAILING_COMMENT, body, re.M)]


def read_headers(texts: list[str]) -> Headers:
    headers = Headers()
    text = "\n".join(texts)
    for comment, name, value in re.findall(COMMENT + r"^#define (\w+) (\d\w*)$", text, re.M):
        headers.constants[name] = Constant(name, int(value.rstrip("U"), 0), comment_text(comment))
    read_types(text, headers)
    for comment, start, rest in re.findall(COMMENT + r"^SFT_API ([^(]+)\(([^;]*)\);", text, re.M):
        [result] = variables(start, "", {})
        parameters = [variables(" ".join(code.split()), "", {})[0]
                      for code in rest.split(",") if code != "void"]
        headers.functions[result.name] = Function(result.name, result, parameters,
                                                  comment_text(comment))
    return headers
