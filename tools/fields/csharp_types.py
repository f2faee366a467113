"""Generates the C# structs, enums and constants, and the declarations of the C functions."""

import re
from collections.abc import Collection
from html import escape

from api import API_NOTICE, Api, Spelling
from api_table import COMMENTS, DEFAULTS, LEFT_OUT, PRIVATE_STRUCTS, Default
from api_types import MASK, Field, Struct, constant_name, pascal, stem, type_comment, type_name
from c_headers import Variable
from text import wrapped

# Only tiles have 16 bits.
NUMBERS = {"double": "double", "bool": "bool", "uint8_t": "byte", "uint16_t": "Tile",
           "int32_t": "int", "uint32_t": "uint", "int64_t": "long", "uint64_t": "ulong",
           "size_t": "nuint", "sft_nav_id": "uint", MASK: "uint", "void": "byte", "char": "byte",
           "sft_log_callback": "IntPtr"}


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def cs_type(c_type: str) -> str:
    return NUMBERS.get(c_type) or "Raw" * (stem(c_type) in PRIVATE_STRUCTS) + type_name(c_type)


def summary(api: Api, comment: str, indent: str, parameters: Collection[str] = ()) -> list[str]:
    spelling = Spelling("Library.Unlimited", pascal,
                        lambda name: camel(name) if name in parameters else pascal(name))
    text = re.sub(r"`([^`]*)`", r"<c>\1</c>", escape(api.comment(comment, spelling), quote=False))
    return wrapped(f"{indent}/// ", f"<summary>{text}</summary>")


def source(body: list[str]) -> str:
    return "\n".join([f"// {API_NOTICE}", "#nullable enable", "", "using System;",
                      "using System.Numerics;", "using System.Runtime.InteropServices;", "",
                      "namespace Surefoot;", "", *body])


def name_as_comment(name: str) -> str:
    return f"The {name.lower().replace('_', ' ')}."


def field_lines(api: Api, struct: Struct, field: Field) -> list[str]:
    """A `bool` would keep a struct from being passed to C as it is, so it is stored as a byte."""
    variable = field.variable
    name, private, kind = pascal(variable.name), f"_{camel(variable.name)}", cs_type(variable.type)
    if field.is_hidden and variable.length:
        return [f"    private fixed {kind} {private}[{variable.length}];"]
    if field.is_hidden:
        return [f"    internal {'void*' if variable.pointers else kind} {name};"]
    comment = [] if struct.is_private else summary(
        api, variable.comment or name_as_comment(variable.name), "    ")
    if variable.length:
        each = ", ".join(f"{private}{index}" for index in range(variable.length))
        return [f"    private {kind} {each};", *comment,
                f"    public readonly Touches<{kind}> {name} => new(TouchCount, {each});"]
    if kind == "bool":
        return [f"    private byte {private};", *comment,
                f"    public bool {name} {{ readonly get => {private} != 0; "
                f"set => {private} = value ? (byte)1 : (byte)0; }}"]
    return [*comment, f"    public {kind} {name};"]


def constructor(struct: Struct) -> list[str]:
    if struct.default:
        function, member = struct.default
        code = f"this = Native.{function}(){'.' + pascal(member) if member else ''};"
    else:
        code = " ".join(f"{pascal(field.name)} = Library.Unlimited;" for field in struct.shown
                        if DEFAULTS.get(field.name) is Default.UNLIMITED)
    if not code:
        return []
    return ["    /// <summary>Has the defaults, unlike <c>default</c> or a new array.</summary>",
            f"    public {cs_type(struct.c_name)}() {{ {code} }}", ""]


def value_members(struct: Struct) -> list[str]:
    """What a `record struct` would have, which cannot hold a fixed buffer."""
    kind = cs_type(struct.c_name)
    names = [pascal(field.name) for field in struct.shown]
    inherited = "    /// <inheritdoc/>"
    return ["", inherited, f"    public readonly bool Equals({kind} other) =>",
            *wrapped(8 * " ", " && ".join(f"{name}.Equals(other.{name})" for name in names)
                     + ";"),
            inherited, "    public readonly override bool Equals(object? obj) => "
            f"obj is {kind} other && Equals(other);",
            inherited, "    public readonly override int GetHashCode() => "
            f"HashCode.Combine({', '.join(names[:4])});",
            inherited, "    public readonly override string ToString() => "
            f"""$"{kind} {{{{ {', '.join(f'{name} = {{{name}}}' for name in names)} }}}}";""",
            "    /// <summary>Compares their public members.</summary>",
            f"    public static bool operator ==({kind} a, {kind} b) => a.Equals(b);",
            "    /// <summary>Compares their public members.</summary>",
            f"    public static bool operator !=({kind} a, {kind} b) => !a.Equals(b);"]


def struct_lines(api: Api, struct: Struct) -> list[str]:
    kind, layout = cs_type(struct.c_name), "[StructLayout(LayoutKind.Sequential)]"
    fields = [line for field in struct.fields for line in field_lines(api, struct, field)]
    if struct.is_private:
        return [layout, f"internal unsafe partial struct {kind}", "{", *fields, "}", ""]
    return [*summary(api, struct.comment, ""), layout,
            f"public unsafe partial struct {kind} : IEquatable<{kind}>", "{",
            *constructor(struct), *fields, *value_members(struct), "}", ""]


def enum_lines(api: Api, enum: str) -> list[str]:
    lines = [*summary(api, type_comment(api.headers, enum), ""),
             f"public enum {type_name(enum)}{' : ushort' * (enum == 'sft_tile')}", "{"]
    for constant in api.headers.enums[enum]:
        name = constant_name(constant.name)
        comment = COMMENTS.get(constant.name, constant.comment) or name_as_comment(name)
        lines += [*summary(api, comment, "    "), f"    {pascal(name)} = {constant.value},"]
    return [*lines, "}", ""]


def class_lines(api: Api, c_name: str) -> list[str]:
    name, create = type_name(c_name), api.headers.functions.get(f"{c_name}_create")
    made = ["", "    /// <summary>Creates an empty one.</summary>",
            f"    public {name}() : this(Native.{c_name}_create()) {{ }}"]
    return [*summary(api, type_comment(api.headers, c_name), ""),
            f"public sealed partial class {name} : NativeObject", "{",
            f"    internal {name}(IntPtr pointer) : base(pointer, Native.{c_name}_destroy) {{ }}",
            *(made if create and not create.parameters else []), "}", ""]


def constants(api: Api) -> list[str]:
    lines = ["public static partial class Library", "{"]
    for name, constant in api.headers.constants.items():
        kind, value = ("uint", hex(constant.value)) if "LAYER" in name else ("int", constant.value)
        lines += [*summary(api, COMMENTS.get(name, constant.comment), "    "),
                  f"    public const {kind} {pascal(constant_name(name))} = {value};"]
    return [*lines, "}", ""]


def types(api: Api) -> str:
    return source([
        "#pragma warning disable CS0169, CS0649 // Only the C library uses some fields.", "",
        *constants(api),
        *(line for enum in api.headers.enums for line in enum_lines(api, enum)),
        *(line for name in api.headers.opaque for line in class_lines(api, name)),
        *(line for struct in api.structs.values() for line in struct_lines(api, struct))])


def native_type(api: Api, variable: Variable) -> str:
    if variable.type in api.headers.opaque:
        return "IntPtr" + "*" * (variable.pointers - 1)
    if not variable.pointers and variable.type in ("void", "bool"):
        return "void" if variable.type == "void" else "byte"
    return cs_type(variable.type) + "*" * variable.pointers


def imports(api: Api) -> str:
    lines = ["internal static unsafe partial class Native", "{"]
    for name, function in api.headers.functions.items():
        if stem(name) not in LEFT_OUT:
            parameters = ", ".join(f"{native_type(api, parameter)} {parameter.name}"
                                   for parameter in function.parameters)
            lines += ["    [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl)]",
                      f"    internal static extern {native_type(api, function.result)} "
                      f"{name}({parameters});"]
    return source([*lines, "}", ""])
