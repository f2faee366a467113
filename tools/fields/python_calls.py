"""Generates the Python module's methods. bindings/python/src/ has the helpers that they call."""

from api import Api
from api_calls import Method, Parameter, Role
from api_table import Default
from api_types import stem, type_name
from python_types import (cpp_type, docstring, keywords, quoted, returned_type, source,
                          taken_type)

ARRAY = "numpy.typing.NDArray[numpy.{}]"
FILTER_KEYWORDS = ["mask: int = ...", "ignore: typing.SupportsIndex = ...", "triggers: bool = ...",
                   "accept: collections.abc.Callable[[int, int], bool] | None = ..."]
C_DEFAULTS = {Default.ZERO: "{}", Default.TRUE: "true", Default.ALL_LAYERS: "{~0U}",
              Default.UNLIMITED: "SFT_UNLIMITED"}
PYTHON_DEFAULTS = {Default.ZERO: "...", Default.TRUE: "True", Default.ALL_LAYERS: "0xFFFFFFFF",
                   Default.UNLIMITED: "math.inf"}


def takes_keywords(method: Method, parameter: Parameter) -> bool:
    """Whether the struct may be left out, and its fields given as keywords."""
    return (parameter.role is Role.STRUCT and stem(parameter.type) != "state"
            and parameter.name != method.call.whole)


def name_of(method: Method, parameter: Parameter) -> str:
    if parameter is method.this:
        return "self"
    return "out" if parameter.role is Role.BATCH_RESULTS else parameter.name


def is_optional(method: Method, parameter: Parameter) -> bool:
    return (parameter.default is not None or parameter.role is Role.BATCH_RESULTS
            or takes_keywords(method, parameter))


def arguments_of(method: Method) -> list[Parameter]:
    return sorted((parameter for parameter in method.inputs if parameter.role is not Role.FILTER),
                  key=lambda parameter: (is_optional(method, parameter),
                                         parameter.role in (Role.LIST, Role.POOL)
                                         and is_optional(method, parameter)))


def array_type(parameter: Parameter) -> str:
    return ARRAY.format("float64" if stem(parameter.type) == "vec" else "void")


def hint(api: Api, parameter: Parameter) -> str:
    if parameter.role is Role.BATCH_RESULTS:
        return array_type(parameter)
    if parameter.role is not Role.LIST:
        return taken_type(parameter.type)
    if parameter.type in api.headers.opaque:
        return f"collections.abc.Iterable[{type_name(parameter.type)}]"
    return {"void": "bytes | bytearray | memoryview", "sft_id": "surefoot.Ids",
            "double": "numpy.typing.ArrayLike"}.get(parameter.type, "surefoot.Vectors")


def declaration(api: Api, method: Method, parameter: Parameter) -> str:
    text = f"{name_of(method, parameter)}: {hint(api, parameter)}"
    if parameter.role is Role.VALUE and parameter.default:
        return f"{text} = {PYTHON_DEFAULTS[parameter.default]}"
    return f"{text} | None = None" if is_optional(method, parameter) else text


def result_of(api: Api, method: Method) -> tuple[str, str]:
    """Its type in Python, and the C++ that gives it."""
    for result in method.having(Role.RESULT, Role.NEW_OBJECT, Role.RESULTS, Role.BATCH_RESULTS):
        value, kind = f"c_{result.name}", returned_type(result.type)
        if result.role is Role.NEW_OBJECT:
            world = ", self" if stem(result.type) == "flow_field" else ""
            return kind, f"wrap({value}, {result.type}_destroy{world})"
        if result.role is Role.BATCH_RESULTS:
            return (("None", "nb::none()") if result.default
                    else (array_type(result), f"{value}.array()"))
        if result.role is Role.RESULTS:
            return (("bytes", f"{value}.bytes()") if result.type == "void"
                    else (array_type(result), f"{value}.array()") if method.call.as_array
                    else (f"list[{kind}]", f"{value}.list()"))
        if api.can_miss(result):
            found = "body != 0" if stem(result.type) == "touch" else "found"
            return f"{kind} | None", f"{value}.{found} ? to_python({value}) : nb::none()"
        return kind, f"to_python({result.type}({value}))"
    for made in method.having(Role.OBJECT):
        if made.name == method.call.scratch:
            return type_name(made.type), f"nb::borrow({made.name})"
    if method.call.may_not_fit:
        return "bool", "to_python(status == SFT_OK)"
    if method.function.result.type != "sft_status":
        return returned_type(method.function.result.type), "to_python(result)"
    return "None", "nb::none()"


def struct_lines(method: Method, parameter: Parameter, given: str) -> list[str]:
    value, kind = f"c_{parameter.name}", parameter.type
    if not takes_keywords(method, parameter):
        return [f"const auto {value} = from_python<{kind}>({given});"]
    lines = [f"auto {value} = default_of<{kind}>();"]
    if method.call.changes:
        getter = method.owner.removesuffix("world") + method.call.changes
        lines.append(f"call.finish({getter}(call.read<{method.owner}>"
                     f'(self, "self"), c_{method.parameters[1].name}, &{value}));')
    return [*lines, f"change({value}, {given}, keywords);"]


def list_line(api: Api, method: Method, parameter: Parameter, given: str) -> str:
    value, first = f"c_{parameter.name}", method.having(Role.LIST)[0]
    if parameter.type in api.headers.opaque:
        kind, rest = f"Shapes<{parameter.type}>", ""
    elif parameter.type in ("void", "sft_id"):
        kind, rest = "Bytes" if parameter.type == "void" else "Ids", ""
    else:
        kind = f"List<{parameter.type}>"
        rest = ", Access::" + ("copy" if method.copies(parameter) else "in_place")
        rest += "" if parameter is first else f", c_{first.name}.size()"
    if parameter.default:
        return (f"const auto {value} = {parameter.name}.is_none() ? {kind}() "
                f": {kind}({given}{rest});")
    return f"const {kind} {value}({given}{rest});"


def conversion(api: Api, method: Method, parameter: Parameter) -> list[str]:
    """Declares `c_NAME`."""
    name, value, kind = name_of(method, parameter), f"c_{parameter.name}", cpp_type(parameter.type)
    given = f"{name}, {quoted(name)}"
    match parameter.role:
        case Role.VALUE:
            default = f", {C_DEFAULTS[parameter.default]}" if parameter.default else ""
            return [f"const auto {value} = from_python<{kind}>({given}{default});"]
        case Role.SPREAD:
            return [*(line for part in parameter.parts for line in conversion(api, method, part)),
                    f"const {kind} {value} = "
                    f"{{{', '.join(f'c_{part.name}' for part in parameter.parts)}}};"]
        case Role.STRUCT:
            return struct_lines(method, parameter, given)
        case Role.OBJECT if parameter.default:
            return [f"const nb::object own_{name} = {name}.is_none() ? class_of<{kind}>()() "
                    f": nb::borrow({name});", f"{name} = own_{name};"]
        case Role.POOL:
            return [f"sft_pool* const {value} = pool_of({name});"]
        case Role.FILTER:
            return [f"Filter {value}(call, keywords);"]
        case Role.LIST:
            return [list_line(api, method, parameter, given)]
        case Role.RESULT:
            return [f"{'uint32_t' if kind in api.headers.enums else kind} {value} = {{}};"]
        case Role.NEW_OBJECT:
            return [f"{kind}* {value} = nullptr;"]
        case Role.BATCH_RESULTS:
            wanted = "!out.is_none()" if parameter.default else "true"
            return [f"const Output<{kind}> {value}(out, "
                    f"c_{method.having(Role.LIST)[0].name}.size(), {wanted});"]
        case Role.RESULTS:
            return [f"Results<{'char' if kind == 'void' else kind}> {value};"]
    return []


def c_argument(method: Method, parameter: Parameter) -> str:
    value = f"c_{parameter.name}"
    if parameter.role is Role.LENGTH:
        return f"c_{method.list_before(parameter).name}.size()"
    if parameter.role is Role.RESULTS:
        return f"{value}.data(), {value}.capacity(), &{value}.count"
    if parameter.role in (Role.STRUCT, Role.RESULT, Role.NEW_OBJECT):
        return f"&{value}"
    is_wrapped = parameter.role in (Role.LIST, Role.BATCH_RESULTS, Role.FILTER)
    return f"{value}.data()" if is_wrapped else value


def call_lines(method: Method) -> list[str]:
    lines = []
    for parameter in method.objects:
        name = name_of(method, parameter)
        given = f"world_of<{method.owner}>(self)" if parameter is method.own_world else name
        lines.append(f"auto* const c_{parameter.name} = call."
                     f"{'read' if parameter.variable.const else 'write'}<{parameter.type}>"
                     f"({given}, {quoted(name)});")
    if method.call.is_slow or method.having(Role.POOL, Role.LIST):
        lines.append("call.release_gil();")
    code = (f"{method.function.name}"
            f"({', '.join(c_argument(method, parameter) for parameter in method.parameters)})")
    if method.call.may_not_fit:
        return [*lines, f"const sft_status status = {code};",
                "call.finish(status == SFT_BLOCKED ? SFT_OK : status);"]
    if method.function.result.type != "sft_status":
        return [*lines, f"const auto result = {code};", "call.finish(SFT_OK);"]
    lines.append(f"call.finish({code});")
    for results in method.having(Role.RESULTS):
        return ["do {", *(f"  {line}" for line in lines), f"}} while (c_{results.name}.grow());"]
    return lines


def method_lines(api: Api, method: Method) -> list[str]:
    name, arguments = method.call.name.removeprefix("get_"), arguments_of(method)
    more = FILTER_KEYWORDS * len(method.having(Role.FILTER)) + [
        keyword for parameter in arguments if takes_keywords(method, parameter)
        for keyword in keywords(api.structs[parameter.type].shown)]
    this = ["self"] if method.this else []
    declared = [*this, *(declaration(api, method, parameter) for parameter in arguments),
                *(["*", *more] if more else [])]
    returned, result = result_of(api, method)
    handles = [f"nb::handle {name}" for name in this + [name_of(method, p) for p in arguments]]
    annotations = [f"{'optional' if is_optional(method, parameter) else 'required'}"
                   f"({quoted(name_of(method, parameter))})" for parameter in arguments]
    if more:
        handles.append("const nb::kwargs& keywords")
        annotations.append('nb::arg("keywords")')
    kind = "property" if method.call.is_property else "method" if method.this else "static"
    body = [*(line for parameter in method.parameters
              for line in conversion(api, method, parameter)), *call_lines(method)]
    owner = "record_class" if method.owner in api.structs else "class_of"
    return [f"  add_{kind}({owner}<{method.owner}>(), {quoted(name)},",
            f"    {quoted(f'''def {name}({', '.join(declared)}) -> {returned}''')},",
            f"    {docstring(api, method.call.comment)},",
            f"    +[]({', '.join(handles)}) -> nb::object {{", "      Call call;",
            *(f"      {line}" for line in body), f"      return {result};",
            f"    }}{''.join(f', {annotation}' for annotation in annotations)});", ""]


def calls(api: Api, dimensions: int) -> str:
    includes = ["arrays", "call", "filter", "methods", "module", "pool", "records"]
    return source([f'#include "{name}.hpp"' for name in includes], [
        f"void bind_calls{dimensions}() {{",
        *(line for method in api.methods if method.owner.startswith("sft2") == (dimensions == 2)
          for line in method_lines(api, method)), "}", ""])
