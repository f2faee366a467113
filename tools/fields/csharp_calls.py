"""Generates the C# methods. bindings/csharp/src/ has the helpers that they call."""

from api import Api
from api_calls import Method, Parameter, Role
from api_table import Default
from api_types import pascal, stem, type_name
from csharp_types import camel, cs_type, source, summary

DEFAULT_VALUES = {Default.ZERO: "default", Default.TRUE: "true",
                  Default.ALL_LAYERS: "uint.MaxValue", Default.UNLIMITED: "Library.Unlimited"}
SPANS = (Role.LIST, Role.BATCH_RESULTS, Role.RESULTS)


def name_of(method: Method) -> str:
    prefix = ("Try" if method.call.may_not_fit
              else "Get" if method.call.is_property and method.having(Role.RESULTS) else "")
    return prefix + pascal(method.call.name)


def arguments_of(method: Method) -> list[Parameter]:
    return sorted([*method.inputs, *method.having(Role.RESULTS)],
                  key=lambda parameter: parameter.default is not None)


def declaration(parameter: Parameter, vectors: str = "Vec") -> str:
    kind = "Filter" if parameter.role is Role.FILTER else cs_type(parameter.type)
    if parameter.role in SPANS:
        kind = f"{'ReadOnly' * (parameter.role is Role.LIST)}Span<{kind.replace('Vec', vectors)}>"
    if not parameter.default:
        return f"{kind} {camel(parameter.name)}"
    if parameter.role in (Role.OBJECT, Role.POOL, Role.STRUCT):
        return f"{kind}? {camel(parameter.name)} = null"
    return f"{kind} {camel(parameter.name)} = {DEFAULT_VALUES[parameter.default]}"


def result_of(api: Api, method: Method) -> tuple[str, str]:
    """Its type, and the expression that gives it."""
    for result in method.having(Role.RESULT, Role.NEW_OBJECT, Role.RESULTS):
        kind = cs_type(result.type)
        if result.role is Role.NEW_OBJECT:
            return kind, f"new {kind}(result){' { World = this }' * (kind == 'FlowField')}"
        if result.role is Role.RESULTS:
            return "int", "checked((int)total)"
        if api.can_miss(result):
            found = "Body != default" if stem(result.type) == "touch" else "Found"
            return f"{kind}?", f"result.{found} ? result : null"
        return kind, f"({kind})result" if result.type in api.headers.enums else "result"
    for made in method.having(Role.OBJECT):
        if made.name == method.call.scratch:
            return type_name(made.type), made.name
    if method.call.may_not_fit:
        return "bool", "status == ErrorCode.Ok"
    return {"sft_status": ("void", ""), "bool": ("bool", "status != 0"),
            "size_t": ("int", "checked((int)status)"),
            "double": ("double", "status")}[method.function.result.type]


def list_lines(api: Api, method: Method, parameter: Parameter) -> list[str]:
    name, first = camel(parameter.name), method.having(Role.LIST)[0]
    if parameter.type in api.headers.opaque:
        return [f"using var {name}Copy = ShapeList.Of({name}, nameof({name}));"]
    lines = []
    if parameter is not first:
        check = "Length" if parameter.role is Role.LIST else "Room"
        lines.append(f"{f'if (!{name}.IsEmpty) ' if parameter.default else ''}Check.{check}"
                     f"({name}.Length, {camel(first.name)}.Length, nameof({name}));")
    if parameter.role is Role.LIST and method.copies(parameter):
        lines.append(f"using var {name}Copy = Rented.Copy({name});")
    return lines


def preparation(api: Api, method: Method, parameter: Parameter) -> list[str]:
    name, kind = camel(parameter.name), cs_type(parameter.type)
    match parameter.role:
        case Role.SPREAD:
            parts = (f"{pascal(part.name)} = {camel(part.name)}" for part in parameter.parts)
            return [f"var {name} = new {kind} {{ {', '.join(parts)} }};"]
        case Role.STRUCT if parameter is method.this:
            return [f"{kind} {name} = this;"]
        case Role.STRUCT if parameter.default:
            return [f"{kind} {name}Value = {name} ?? new {kind}();"]
        case Role.OBJECT if parameter.default and method.having(Role.RESULT):
            return [f"using {kind}? own = {name} is null ? new {kind}() : null;",
                    f"{name} ??= own;"]
        case Role.OBJECT if parameter.default:
            return [f"{name} ??= new {kind}();"]
        case Role.POOL:
            return ["using var poolLease = Lease.Share(pool);"]
        case Role.FILTER:
            return ["using var filterCall = new FilterCall(filter);",
                    "RawFilter rawFilter = filterCall.Raw;"]
        case Role.LIST | Role.BATCH_RESULTS:
            return list_lines(api, method, parameter)
        case Role.RESULT:
            return [f"{'uint' if parameter.type in api.headers.enums else kind} result = default;"]
        case Role.NEW_OBJECT:
            return ["IntPtr result = default;"]
        case Role.RESULTS:
            return ["nuint total = 0;"]
    return []


def leases(method: Method) -> list[str]:
    lines: list[str] = []
    for parameter in method.objects:
        given = ("this" if parameter is method.this
                 else "World" if parameter is method.own_world else camel(parameter.name))
        held = f", {method.objects[0].name}Lease" if lines else ""
        lines.append(f"using var {parameter.name}Lease = Lease."
                     f"{'Read' if parameter.variable.const else 'Write'}"
                     f'({given}, "{camel(parameter.name)}"{held});')
    return lines


def pin(api: Api, method: Method, parameter: Parameter) -> str:
    name, is_shapes = camel(parameter.name), parameter.type in api.headers.opaque
    is_copy = parameter.role is Role.LIST and method.copies(parameter)
    return (f"fixed ({'IntPtr' if is_shapes else cs_type(parameter.type)}* {name}Pointer = "
            f"{name}{'Copy.Span' * is_copy})")


def c_argument(method: Method, parameter: Parameter) -> str:
    name = camel(parameter.name)
    match parameter.role:
        case Role.LENGTH:
            return f"(nuint){camel(method.list_before(parameter).name)}.Length"
        case Role.OBJECT | Role.POOL:
            return f"{parameter.name}Lease.Pointer"
        case Role.FILTER:
            return "&rawFilter"
        case Role.LIST | Role.BATCH_RESULTS:
            return f"{name}Pointer"
        case Role.RESULTS:
            return f"{name}Pointer, (nuint){name}.Length, &total"
        case Role.STRUCT | Role.RESULT | Role.NEW_OBJECT:
            return f"&{name}{'Value' * bool(parameter.default)}"
    return f"{name} ? (byte)1 : (byte)0" if parameter.type == "bool" else name


def body_of(api: Api, method: Method) -> list[str]:
    arguments = ", ".join(c_argument(method, parameter) for parameter in method.parameters)
    call = [f"var status = Native.{method.function.name}({arguments});"]
    if method.having(Role.FILTER):
        call.append("filterCall.Rethrow();")
    if method.function.result.type == "sft_status":
        call.append("if (status != ErrorCode.Blocked) " * method.call.may_not_fit
                    + "Check.Status(status);")
    if result := result_of(api, method)[1]:
        call.append(f"return {result};")
    pins = [pin(api, method, parameter) for parameter in method.having(*SPANS)]
    return [*(line for parameter in method.parameters
              for line in preparation(api, method, parameter)),
            *leases(method), *([*pins, *block(call)] if pins else call)]


def block(lines: list[str]) -> list[str]:
    return ["{", *(f"    {line}" if line else "" for line in lines), "}"]


def member(api: Api, method: Method, comment: str, head: str, body: list[str]) -> list[str]:
    modifier = "static " if not method.this else "readonly " * (method.owner in api.structs)
    names = [parameter.name for parameter in arguments_of(method)]
    return [*summary(api, comment, "", names), f"public {modifier}{head}", *block(body), ""]


def array_overload(api: Api, method: Method, results: Parameter) -> list[str]:
    arguments, kind = arguments_of(method), cs_type(results.type)
    passed = ("room.Span" if other is results else camel(other.name) for other in arguments)
    declared = (declaration(other) for other in arguments if other is not results)
    return member(api, method, method.call.comment,
                  f"{kind}[] {name_of(method)}({', '.join(declared)})",
                  ["for (int total = Rented.FirstGuess; ;)", *block([
                      f"using var room = new Rented<{kind}>(total);",
                      f"total = {name_of(method)}({', '.join(passed)});",
                      "if (total <= room.Span.Length) return room.Span[..total].ToArray();"])])


def float_overload(api: Api, method: Method, spans: list[Parameter]) -> list[str]:
    """Takes spans of System.Numerics' vectors."""
    arguments, before, after = arguments_of(method), [], []
    returned = result_of(api, method)[0]
    for span in spans:
        name = camel(span.name)
        if span.role is Role.LIST:
            before.append(f"using var {name}Wide = Rented.Widen({name});")
        else:
            kind = cs_type(span.type)
            before.append(f"using var {name}Wide = new Rented<{kind}>({name}.Length);")
            first = camel(method.having(Role.LIST)[0].name)
            after.append(f"Rented.Narrow({name}Wide.Span[..{first}.Length], {name});")
    passed = (camel(other.name) + "Wide.Span" * (other in spans) for other in arguments)
    declared = (declaration(other, "Vector") for other in arguments)
    call = f"{'return ' * (returned != 'void')}{name_of(method)}({', '.join(passed)});"
    return member(api, method, method.call.comment,
                  f"{returned} {name_of(method)}({', '.join(declared)})", [*before, call, *after])


def method_lines(api: Api, method: Method) -> list[str]:
    head, body = f"{result_of(api, method)[0]} {name_of(method)}", body_of(api, method)
    comment, overloads = method.call.comment, []
    for results in method.having(Role.RESULTS):
        name = f"`{results.name}`"
        comment += (f" Returns the size. If {name} is shorter, its bytes are of no use."
                    if results.type == "void"
                    else f" Returns the whole count, which may be more than {name} holds.")
        overloads = array_overload(api, method, results)
    if method.call.is_property and not overloads:
        return member(api, method, comment, head, ["get", *block(body)])
    if spans := [parameter for parameter in method.having(Role.LIST, Role.BATCH_RESULTS)
                 if stem(parameter.type) == "vec"]:
        overloads = float_overload(api, method, spans)
    head += f"({', '.join(map(declaration, arguments_of(method)))})"
    return [*member(api, method, comment, head, body), *overloads]


def calls(api: Api, dimensions: int) -> str:
    lines = []
    for owner in sorted({method.owner for method in api.methods
                         if method.owner.startswith(f"sft{dimensions}")}):
        members = [line for method in api.methods if method.owner == owner
                   for line in method_lines(api, method)]
        lines += [f"public unsafe partial {'struct' if owner in api.structs else 'class'} "
                  f"{type_name(owner)}", *block(members[:-1]), ""]
    return source(lines)
