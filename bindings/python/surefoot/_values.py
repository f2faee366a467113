"""Vectors, rotations and boxes. Calls return these, and take any sequence of the same length."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, SupportsFloat, SupportsIndex, TypeAlias

from numpy.typing import ArrayLike

__all__ = ["Box2", "Box3", "BoxLike", "Ids", "Rotation2", "Rotation3", "Vec2", "Vec3", "VecLike",
           "Vectors"]


class VecLike(Protocol):
    """A tuple, a list, a NumPy array or pygame's vector."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[SupportsFloat]: ...


class BoxLike(Protocol):
    """The minimum and the maximum corner."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[VecLike]: ...


Ids: TypeAlias = Iterable[SupportsIndex] | SupportsIndex
Vectors: TypeAlias = ArrayLike | Sequence[VecLike]


def _sums(a: Iterable[float], b: VecLike, sign: int) -> list[float]:
    return [first + sign * float(second) for first, second in zip(a, b, strict=True)]


class Vec2(NamedTuple):
    """A point or a direction. Y runs down. Its `+` and `*` do arithmetic, unlike a tuple's."""

    x: float
    y: float

    def __add__(self, other: VecLike) -> Vec2:  # type: ignore[override]
        return Vec2(*_sums(self, other, 1))

    def __sub__(self, other: VecLike) -> Vec2:
        return Vec2(*_sums(self, other, -1))

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return Vec2(*(part * float(factor) for part in self))

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(*(part / float(divisor) for part in self))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self * factor

    def __radd__(self, other: VecLike) -> Vec2:
        return self + other

    def __rsub__(self, other: VecLike) -> Vec2:
        return -self + other

    def __neg__(self) -> Vec2:
        return self * -1

    def length(self) -> float:
        return math.hypot(*self)


class Vec3(NamedTuple):
    """A point or a direction. Y runs up. Its `+` and `*` do arithmetic, unlike a tuple's."""

    x: float
    y: float
    z: float

    def __add__(self, other: VecLike) -> Vec3:  # type: ignore[override]
        return Vec3(*_sums(self, other, 1))

    def __sub__(self, other: VecLike) -> Vec3:
        return Vec3(*_sums(self, other, -1))

    def __mul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return Vec3(*(part * float(factor) for part in self))

    def __truediv__(self, divisor: float) -> Vec3:
        return Vec3(*(part / float(divisor) for part in self))

    def __rmul__(self, factor: float) -> Vec3:  # type: ignore[override]
        return self * factor

    def __radd__(self, other: VecLike) -> Vec3:
        return self + other

    def __rsub__(self, other: VecLike) -> Vec3:
        return -self + other

    def __neg__(self) -> Vec3:
        return self * -1

    def length(self) -> float:
        return math.hypot(*self)


class Rotation2(NamedTuple):
    """The cosine and sine of an angle; see `rotation2`. All zeros is no rotation."""

    cos: float
    sin: float


class Rotation3(NamedTuple):
    """A quaternion; see `rotation3`. All zeros is no rotation."""

    x: float
    y: float
    z: float
    w: float


class Box2(NamedTuple):
    """An axis-aligned box."""

    min: Vec2
    max: Vec2


class Box3(NamedTuple):
    """An axis-aligned box."""

    min: Vec3
    max: Vec3
