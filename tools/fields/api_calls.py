"""Turns each C function into a method, by the role that each of its parameters has."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from api_table import BY_HAND, CALLS, DEFAULTS, ENUM_PARAMETERS, LEFT_OUT, Call, Default
from api_types import public, stem, twin
from c_headers import Function, Headers, Variable
from schema import DescriptionError

TABLE = "tools/fields/api_table.py"
LENGTHS = ("count", "size", "shape_count")


class Role(Enum):
    VALUE = auto()  # A number, a flag, a vector or a box.
    SPREAD = auto()  # A struct whose members are parameters of their own.
    STRUCT = auto()
    OBJECT = auto()  # A world, a shape or the like.
    POOL = auto()
    FILTER = auto()
    LIST = auto()  # Of values, structs, shapes or bytes.
    LENGTH = auto()  # Of the list before it.
    RESULT = auto()
    NEW_OBJECT = auto()
    BATCH_RESULTS = auto()  # One for each element of the first list.
    RESULTS = auto()  # Of unknown number. It stands for the list, its capacity and the count.


@dataclass(frozen=True)
class Parameter:
    variable: Variable
    role: Role
    default: Default | None = None
    parts: tuple["Parameter", ...] = ()

    @property
    def name(self) -> str:
        return self.variable.name

    @property
    def type(self) -> str:
        return self.variable.type


@dataclass(frozen=True)
class Method:
    function: Function
    call: Call  # With its name and comment filled in.
    owner: str  # The C name of its class.
    this: Parameter | None  # Or it is static.
    parameters: list[Parameter]  # In C's order, with `this`.

    def having(self, *roles: Role) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.role in roles]

    @property
    def own_world(self) -> Parameter | None:
        """A flow field remembers its world, since any other would give wrong results."""
        return next((parameter for parameter in self.parameters if self.this
                     and stem(self.owner) == "flow_field" and parameter.name == "world"), None)

    @property
    def inputs(self) -> list[Parameter]:
        """What a caller passes: first what is required, and a pool last."""
        unseen = (Role.LENGTH, Role.RESULT, Role.NEW_OBJECT, Role.RESULTS)
        given = [part for parameter in self.parameters for part in parameter.parts or [parameter]
                 if part.role not in unseen and part not in (self.this, self.own_world)]
        return sorted(given, key=lambda part: (part.default is not None, part.role is Role.POOL,
                                               part.role is Role.FILTER, part.name == "rotation"))

    @property
    def objects(self) -> list[Parameter]:
        """Those that it changes come first."""
        return sorted(self.having(Role.OBJECT), key=lambda parameter: parameter.variable.const)

    def list_before(self, length: Parameter) -> Parameter:
        earlier = self.parameters[:self.parameters.index(length)]
        return [parameter for parameter in earlier if parameter.role is Role.LIST][-1]

    def copies(self, parameter: Parameter) -> bool:
        """Whether a list must be copied, lest another thread change it between the library's check
        and its use. The C API converts inputs and poses before it checks them."""
        return stem(parameter.type) not in ("input", "pose")


def role_of(headers: Headers, function: Function, index: int) -> Role:
    variable, *later = function.parameters[index:]
    kind = stem(variable.type)
    following = later[0].name if later else ""
    is_batch = any(other.name == "count" and not other.pointers
                   for other in function.parameters[:index])
    if not variable.pointers:
        is_spread = kind in ("pose", "ray") or variable.name == "box"
        return (Role.LENGTH if variable.name in LENGTHS else Role.SPREAD if is_spread
                else Role.VALUE)
    if kind in ("pool", "filter"):
        return Role.POOL if kind == "pool" else Role.FILTER
    if variable.type in headers.opaque:
        return (Role.OBJECT if variable.pointers == 1 else Role.LIST if variable.const
                else Role.NEW_OBJECT)
    if not variable.const:
        return (Role.RESULTS if following == "capacity" else Role.BATCH_RESULTS if is_batch
                else Role.RESULT)
    return Role.LIST if variable.name.endswith("s") else Role.STRUCT


def parameter_of(headers: Headers, call: Call, variable: Variable, role: Role) -> Parameter:
    variable = public(replace(variable, type=ENUM_PARAMETERS.get(variable.name, variable.type)))
    if role in (Role.RESULT, Role.NEW_OBJECT):
        variable = replace(variable, name="result")
    is_optional = (role in (Role.POOL, Role.FILTER)
                   or variable.name in (call.optional, call.scratch)
                   or role is Role.STRUCT and stem(variable.type) == "body_def")
    default = Default.ZERO if is_optional else DEFAULTS.get(variable.name)
    members = headers.structs[variable.type] if role is Role.SPREAD else []
    return Parameter(variable, role, default,
                     tuple(parameter_of(headers, call, member, Role.VALUE) for member in members))


def method_of(headers: Headers, function: Function) -> Method:
    call = CALLS.get(function.name, CALLS.get(stem(function.name), Call()))
    comment = (call.comment or function.comment
               or headers.functions.get(twin(function.name), function).comment)
    if not comment:
        raise DescriptionError(f"{TABLE}: {function.name} needs a comment")
    parameters = []
    for index, variable in enumerate(function.parameters):
        role = role_of(headers, function, index)
        parameters.append(parameter_of(headers, call, variable, role))
        if role is Role.RESULTS:
            break
    this = parameters[0] if parameters and parameters[0].role in (Role.OBJECT,
                                                                  Role.STRUCT) else None
    if not this and not (parameters and parameters[-1].role in (Role.NEW_OBJECT, Role.RESULT)):
        raise DescriptionError(f"{TABLE}: {function.name} belongs to no class; bind it by hand")
    call = replace(call, name=call.name or stem(function.name), comment=comment)
    return Method(function, call, (this or parameters[-1]).type, this, parameters)


def methods_of(headers: Headers) -> list[Method]:
    known = {*headers.functions, *map(stem, headers.functions)}
    for name in sorted({*CALLS, *BY_HAND, *LEFT_OUT} - known):
        raise DescriptionError(f"{TABLE}: the C API has no function {name}")
    return [method_of(headers, function) for name, function in headers.functions.items()
            if stem(name) not in BY_HAND | LEFT_OUT and not stem(name).startswith("default_")
            and not name.endswith(("_create", "_destroy"))]
