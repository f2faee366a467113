"""Generates the Python module's classes, enums and constants."""

import json

from api import API_NOTICE, Api, Spelling
from api_calls import Role
from api_table import COMMENTS, DEFAULTS, VALUES, Default
from api_types import MASK, Field, Struct, constant_name, stem, type_comment, type_name
from c_headers import Variable

SPELLING = Spelling("math.inf", str, lambda name: name.removeprefix("get_"))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def docstring(api: Api, comment: str) -> str:
    return quoted(api.comment(comment, SPELLING))


def cpp_type(c_type: str) -> str:
    return "Mask" if c_type == MASK else c_type


def returned_type(c_type: str) -> str:
    if stem(c_type) in VALUES:
        return f"surefoot.{type_name(c_type)}"
    if c_type.startswith("sft") and not c_type.endswith("_id"):
        return type_name(c_type)
    return {"double": "float", "bool": "bool"}.get(c_type, "int")


def taken_type(c_type: str) -> str:
    if stem(c_type) in VALUES:
        return "surefoot.BoxLike" if stem(c_type) == "box" else "surefoot.VecLike"
    return "typing.SupportsIndex" if c_type == "sft_id" else returned_type(c_type)


def keywords(fields: list[Variable]) -> list[str]:
    return [f"{field.name}: {taken_type(field.type)} = ..." for field in fields if not field.length]


def source(includes: list[str], body: list[str]) -> str:
    return "\n".join([f"// {API_NOTICE}", "// clang-format off", *includes, "",
                      "namespace surefoot::python {", "", *body,
                      "}  // namespace surefoot::python", ""])


def field_entry(api: Api, struct: Struct, field: Field) -> str:
    variable = field.variable
    place = f"{quoted(variable.name)}, offsetof({struct.c_name}, {field.path})"
    if field.is_hidden:
        return f"    hidden_field({place}, sizeof({struct.c_name}::{field.path})),"
    hint, codec = returned_type(variable.type), cpp_type(variable.type)
    if variable.length:
        hint, codec = f"tuple[{hint}, ...]", f"Touches<{codec}>"
    return (f"    field<{codec}>({place}, {quoted(hint)}, {docstring(api, variable.comment)}),")


def default_value(struct: Struct) -> str:
    if struct.default:
        function, member = struct.default
        return f"{function}(){'.' if member else ''}{member}"
    return "{" + ", ".join(f".{field.name} = SFT_UNLIMITED" for field in struct.shown
                           if DEFAULTS.get(field.name) is Default.UNLIMITED) + "}"


def struct_lines(api: Api, struct: Struct, in_batches: bool) -> list[str]:
    name = stem(struct.c_name) + struct.c_name[3].strip("_")
    return [f"  static const Field {name}_fields[] = {{",
            *(field_entry(api, struct, field) for field in struct.fields), "  };",
            f"  bind_record<{struct.c_name}>(module, {default_value(struct)}, {{",
            f"    .name = {quoted(type_name(struct.c_name))},",
            f"    .doc = {docstring(api, struct.comment)},",
            f"    .keywords = {quoted(', '.join(keywords(struct.shown)))},",
            f"    .fields = {name}_fields,",
            f"    .in_batches = {str(in_batches).lower()}}});", ""]


def enum_lines(api: Api, enum: str) -> list[str]:
    return [f"  nb::enum_<{enum}>(module, {quoted(type_name(enum))}, nb::is_arithmetic(),",
            f"    {docstring(api, type_comment(api.headers, enum))})",
            *(f"    .value({quoted(constant_name(constant.name))}, {constant.name}, "
              f"{docstring(api, COMMENTS.get(constant.name, constant.comment))})"
              for constant in api.headers.enums[enum]), "    ;"]


def class_line(api: Api, name: str) -> str:
    is_plain = f"{name}_create" in api.headers.functions and name != "sft_pool"
    return (f"  bind_class<{name}>(module, {quoted(type_name(name))}, "
            f"{docstring(api, type_comment(api.headers, name))}"
            f"{f', {name}_create, {name}_destroy' if is_plain else ''});")


def types(api: Api) -> str:
    batched = {parameter.type for method in api.methods for parameter in method.parameters
               if parameter.role in (Role.LIST, Role.BATCH_RESULTS)
               or parameter.role is Role.RESULTS and method.call.as_array}
    return source(['#include "module.hpp"', '#include "objects.hpp"', '#include "records.hpp"'], [
        "void bind_types(nb::module_& module) {",
        *(f"  module.attr({quoted(constant_name(name))}) = {name};"
          for name in api.headers.constants),
        *(line for enum in api.headers.enums if enum != "sft_status"
          for line in enum_lines(api, enum)), "",
        *(class_line(api, name) for name in api.headers.opaque), "",
        *(line for struct in api.structs.values() if not struct.is_private
          for line in struct_lines(api, struct, struct.c_name in batched)), "}", ""])
