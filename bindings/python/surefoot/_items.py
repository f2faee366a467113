"""What a level holds."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ._native import ItemKind, Shape2, Shape3

if TYPE_CHECKING:
    from ._values import Rotation2, Rotation3, Vec2, Vec3

__all__ = ["Item2", "Item3"]


@dataclass(frozen=True)
class Item3:
    """One item of a level. `shape` is relative to `position` and `rotation`."""

    kind: ItemKind
    name: str
    class_name: str
    position: Vec3
    rotation: Rotation3
    shape: Shape3 | None
    data: bytes = field(repr=False)
    properties: dict[str, str]


@dataclass(frozen=True)
class Item2:
    """One item of a map. `shape` is relative to `position` and `rotation`."""

    kind: ItemKind
    name: str
    class_name: str
    position: Vec2
    rotation: Rotation2
    shape: Shape2 | None
    data: bytes = field(repr=False)
    properties: dict[str, str]

    @property
    def first_cell(self) -> tuple[int, int]:
        """The column and row of a layer's `tiles[0, 0]`."""
        column, row = self._layer()[:2].view(np.int32)
        return int(column), int(row)

    @property
    def tiles(self) -> NDArray[np.uint32]:
        """A layer's tiles by row and column, as Tiled numbers them, flips in the top 4 bits."""
        numbers = self._layer()
        return numbers[4:].reshape(numbers[3], numbers[2])

    def _layer(self) -> NDArray[np.uint32]:
        if self.kind != ItemKind.LAYER:
            raise AttributeError(f"{self.name!r} is not a layer, so it has no tiles")
        return np.frombuffer(self.data, np.uint32)
