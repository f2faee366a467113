"""The terms in which table.py is written."""

import math
from dataclasses import dataclass


class DescriptionError(Exception):
    """The header and the table disagree, or ask for what cannot be generated."""


@dataclass(frozen=True)
class Range:
    """The values that a number, or each coordinate of a vector, may have."""

    message: str  # Follows the field's name in the error.
    low: float
    high: float = math.inf
    excludes_low: bool = False
    excludes_zero: bool = False  # Of a vector as a whole.

    def allows_zero(self) -> bool:
        return not self.excludes_zero and (self.low < 0 or self.low == 0 and not self.excludes_low)


@dataclass(frozen=True)
class Field:
    name: str
    range: Range | None = None
    scaled: bool = False  # Whether `CharacterDef::scaled` multiplies it.
    since: int = 1  # The first version of the snapshot format that has it.
    stored: bool = True
    in_scenarios: bool = True
    # For a flag that is true by default: the name and comment of its opposite, which C and
    # TypeScript have instead, so that zero is the default there.
    negated: tuple[str, str] | None = None


@dataclass(frozen=True)
class Struct:
    name: str
    c_name: str
    c_size: int  # In bytes. Changing it breaks the C ABI.
    fields: list[Field]
    stored: bool = True
    is_output: bool = False  # The library fills it in, so it has no defaults or ranges.


@dataclass(frozen=True)
class Choice:
    """An enum, with the C name of each enumerator."""

    name: str
    c_name: str
    constants: dict[str, str]
