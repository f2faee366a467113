"""Checks and converts the NumPy arrays that the native module is given.

`element` is the dtype of one element. For a vector, it has the shape of one.
"""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import InvalidArgumentError


def _describe(element: np.dtype[Any]) -> str:
    return f"records of {', '.join(element.names)}" if element.names else f"{element.base}"


def _numbers(array: NDArray[Any], kind: np.dtype[Any], name: str) -> NDArray[Any]:
    is_whole = kind.kind == "u"
    if array.size and array.dtype.kind not in ("biu" if is_whole else "iuf"):
        raise TypeError(f"{name} must hold {'integers' if is_whole else 'numbers'}, "
                        f"not {_describe(array.dtype)}")
    if array.size and not np.can_cast(array.dtype, kind) and is_whole:
        if array.min() < 0 or array.max() > np.iinfo(kind).max:
            raise InvalidArgumentError(f"{name} must be from 0 to {np.iinfo(kind).max}")
    return array.astype(kind, copy=False)


def _records(array: NDArray[Any], element: np.dtype[Any], name: str) -> NDArray[Any]:
    """Plain vectors stand for the first field: an input's velocity, or a pose's position."""
    if array.dtype == element:
        return array
    first = (element.names or [""])[0]
    if array.dtype.kind in "VO" or first not in ("velocity", "position"):
        raise TypeError(f"{name} must hold {_describe(element)}, not {_describe(array.dtype)}; "
                        "their class's `array` makes such an array")
    vectors = readable(array, element[first], name, 1)
    records = np.zeros(len(vectors), element)
    records[first] = vectors
    return records


def readable(value: Any, element: np.dtype[Any], name: str, axes: int) -> NDArray[Any]:
    """`value` itself if its layout is right, or else a copy. With 0 `axes`, any shape will do."""
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise InvalidArgumentError(f"{name} must be an array: {error}") from None
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array or a list, not {type(value).__name__}")
    if array.shape == (0,):
        return np.zeros(0 if axes < 2 else (0, 0), element)
    array = _records(array, element, name) if element.names else _numbers(array, element.base, name)
    if axes and (array.ndim < axes or array.shape[axes:] != element.shape):
        wanted = ", ".join(["N" if axes == 1 else "rows, columns", *map(str, element.shape)])
        raise InvalidArgumentError(f"{name} must have the shape ({wanted}), not {array.shape}")
    return array if array.flags.c_contiguous and array.flags.aligned else array.copy()


def writable(out: Any, element: np.dtype[Any], count: int) -> NDArray[Any]:
    """`out`, or for None a new array."""
    if out is None:
        return np.zeros(count, element)
    if not isinstance(out, np.ndarray) or out.dtype != element.base:
        raise TypeError(f"out must be a NumPy array of {_describe(element)}")
    if out.shape != (count, *element.shape):
        raise InvalidArgumentError(
            f"out must have the shape {(count, *element.shape)}, not {out.shape}")
    if not out.flags.carray:
        raise InvalidArgumentError("out must be contiguous, aligned and writable")
    return out


def from_bytes(data: bytes, element: np.dtype[Any]) -> NDArray[Any]:
    return np.frombuffer(data, element).copy()


def filled(default: bytes, element: np.dtype[Any], count: int,
           fields: dict[str, Any]) -> NDArray[Any]:
    """`count` copies of a record, with `fields` assigned."""
    array = np.repeat(np.frombuffer(default, element), operator.index(count))
    for name, values in fields.items():
        if name not in (element.names or ()):
            raise TypeError(f"array() got an unexpected keyword argument {name!r}")
        array[name] = values
    return array
