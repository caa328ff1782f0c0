"""NumPy arrays as the library's views. Memory is always NumPy's own, and never the library's."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._checks import unknown
from ._errors import BadInput
from ._struct import Struct
from ._structs import Values, Vectors

Array = NDArray[Any]


def as_numbers(name: str, value: ArrayLike) -> Array:
    if np.ma.is_masked(value):
        raise BadInput(f"{name} has masked values")
    try:
        array = np.asarray(value)
    except ValueError as error:
        raise BadInput(f"{name} is not an array: {error}") from None
    if array.dtype.kind not in "biuf":
        raise BadInput(f"{name} must hold real numbers, but its type is {array.dtype}")
    return array


def converted(name: str, array: Array, dtype: Any) -> Array:
    """Whole numbers must survive it."""
    if array.dtype == dtype:
        return array
    with np.errstate(all="ignore"):
        result = array.astype(dtype)
    wrong = result != array if result.dtype.kind in "iu" else False
    if np.any(wrong):
        limits = np.iinfo(dtype)
        raise BadInput(
            f"{name} holds {array[wrong].flat[0]}, "
            f"which is no whole number from {limits.min} to {limits.max}"
        )
    return result


def can_be_viewed(array: Array) -> bool:
    """A view's rows run forwards, and its columns must not run into one another."""
    row, *column = array.strides
    interleaved = row >= array.itemsize * (array.shape[1] if column else 1)
    in_columns = row >= array.itemsize and bool(column) and abs(column[0]) >= row * len(array)
    return bool(array.flags.aligned and (interleaved or in_columns))


def viewable(array: Array) -> Array:
    return array if can_be_viewed(array) else array.copy()


def as_vectors(name: str, value: ArrayLike, dimensions: int = 2, count: int | None = None) -> Array:
    """In float32 or float64, as it came. With a count, one vector stands for all."""
    array = as_numbers(name, value)
    if array.shape == (0,):
        array = array.reshape(0, dimensions)
    if count is not None and array.shape == (dimensions,):
        array = np.broadcast_to(array, (count, dimensions))
    if array.ndim != 2 or array.shape[1] != dimensions or count not in (None, len(array)):
        rows = "N" if count is None else count
        raise BadInput(f"{name} has shape {array.shape}; it must be ({rows}, {dimensions})")
    return viewable(array if array.dtype == np.float32 else converted(name, array, np.float64))


def as_positions(name: str, value: ArrayLike) -> Array:
    """With a third coordinate, if they have one."""
    array = as_numbers(name, value)
    return as_vectors(name, array, 3 if array.ndim == 2 and array.shape[1] == 3 else 2)


def as_values(name: str, value: ArrayLike, dtype: Any, count: int) -> Array:
    """One value stands for all."""
    array = as_numbers(name, value)
    if array.shape not in ((), (count,)):
        raise BadInput(f"{name} has shape {array.shape}; it must be ({count},)")
    return viewable(np.broadcast_to(converted(name, array, dtype), (count,)))


def as_ids(name: str, value: ArrayLike, dtype: Any = np.uint32) -> Array:
    """One or many, as a plain array."""
    # NumPy would take a list of large and small integers for floats.
    if isinstance(value, (list, tuple)) and all(
        isinstance(n, int) and 0 <= n < 2**64 for n in value
    ):
        value = np.array(value, np.uint64) if not any(isinstance(n, bool) for n in value) else value
    array = np.atleast_1d(as_numbers(name, value))
    if array.dtype.kind == "b":
        raise BadInput(f"{name} is a mask; index the {name} with it")
    return np.ascontiguousarray(as_values(name, array, dtype, len(array)))


def as_point(name: str, value: ArrayLike, dimensions: int = 2) -> list[float]:
    array = as_numbers(name, value)
    if array.shape != (dimensions,):
        raise BadInput(f"{name} has shape {array.shape}; it must be ({dimensions},)")
    return [float(part) for part in array]


def as_area(name: str, value: ArrayLike | None) -> Array:
    """As in a scene: [x0, y0, x1, y1], or corners. A point is one corner, and None has none."""
    array = as_numbers(name, () if value is None else value)
    if array.shape == (4,):
        array = array[[[0, 1], [2, 1], [2, 3], [0, 3]],]
    return as_vectors(name, array[None] if array.shape == (2,) else array)


def check_finite(name: str, array: Array) -> Array:
    if not np.isfinite(array).all():
        place = tuple(map(int, np.argwhere(~np.isfinite(array))[0]))
        raise BadInput(f"{name}{list(place)} is {array[place]}; it must be finite")
    return array


def address(array: Array) -> int:
    return int(array.__array_interface__["data"][0])


def view_of(array: Array) -> Vectors:
    """The caller keeps the array alive."""
    if len(array) == 0:
        return Vectors()
    x = address(array)
    row, column = array.strides
    z = Values(x + 2 * column, row) if array.shape[1] == 3 else Values()
    return Vectors(x, x + column, row, array.dtype == np.float64, z)


def at_points(
    call: Callable[..., None], owner: Any, points: ArrayLike, dtype: Any, *shape: int
) -> Array:
    """One result for each point, in an array of any shape whose last axis is x, y and maybe z."""
    array = check_finite("points", as_numbers("points", points))
    if array.shape[-1:] not in ((2,), (3,)):
        raise BadInput(f"points has shape {array.shape}; it must be (..., 2), or (..., 3) with z")
    rows = as_vectors("points", array.reshape(-1, array.shape[-1]), array.shape[-1])
    results = np.empty((*array.shape[:-1], *shape), dtype)
    call(owner, ctypes.byref(view_of(rows)), len(rows), address(results))
    return results


def listed_points(point_at: Callable[..., int]) -> Array:
    """For a function that gives 0 past its last."""
    x, y = ctypes.c_double(), ctypes.c_double()
    points: list[tuple[float, float]] = []
    while point_at(len(points), ctypes.byref(x), ctypes.byref(y), None):
        points.append((x.value, y.value))
    return np.array(points).reshape(-1, 2)


def height_of_point(point_at: Callable[..., int], index: int = 0) -> float:
    """For the same kind of function; NaN past its last."""
    x, y, z = ctypes.c_double(), ctypes.c_double(), ctypes.c_double(np.nan)
    point_at(index, ctypes.byref(x), ctypes.byref(y), ctypes.byref(z))
    return z.value


@dataclass(frozen=True)
class Field:
    """One of the views in a struct such as drove_agents."""

    c_name: str
    dtype: Any  # of a new array; a vector may be of either precision
    is_vector: bool = False
    can_be_given: bool = True
    width: tuple[int, ...] = ()
    has_floor: bool = False  # it may be given a third coordinate on a plane


class Batch:
    """Fills in a struct of views, and keeps their arrays alive."""

    def __init__(
        self, struct: Struct, fields: Mapping[str, Field], count: int, dimensions: int = 2
    ) -> None:
        self.struct, self.fields, self.count, self.dimensions = struct, fields, count, dimensions
        self.pointer = ctypes.byref(struct)
        self.arrays: dict[str, Array] = {}
        if hasattr(struct, "count"):
            struct.count = count

    def give(self, **values: ArrayLike | None) -> Batch:
        for name, value in values.items():
            if name not in self.fields or not self.fields[name].can_be_given:
                raise unknown("field", name, [n for n, f in self.fields.items() if f.can_be_given])
            field = self.fields[name]
            if value is not None and field.has_floor and as_numbers(name, value).shape[-1:] == (3,):
                self._attach(name, as_vectors(name, value, 3, self.count))
            elif value is not None and field.is_vector:
                self._attach(name, as_vectors(name, value, self.dimensions, self.count))
            elif value is not None:
                self._attach(name, as_values(name, value, field.dtype, self.count))
        return self

    def receive(self, name: str, out: Array | None = None) -> Array:
        if name not in self.fields:
            raise unknown("field", name, list(self.fields))
        field = self.fields[name]
        shape = (self.count, self.dimensions) if field.is_vector else (self.count, *field.width)
        if out is None:
            out = np.zeros(shape, field.dtype)
        else:
            self.check_out(field, shape, out)
        self._attach(name, out)
        return out

    def check_out(self, field: Field, shape: tuple[int, ...], out: Array) -> None:
        dtypes = (
            [np.dtype(np.float32), np.dtype(np.float64)]
            if field.is_vector
            else [np.dtype(field.dtype)]
        )
        if not isinstance(out, np.ndarray) or out.shape != shape or out.dtype not in dtypes:
            raise BadInput(
                f"out must be an array of shape {shape}, in {' or '.join(map(str, dtypes))}"
            )
        packed = not field.width or out.strides[1] == out.itemsize
        if not out.flags.writeable or (len(out) and not (can_be_viewed(out) and packed)):
            raise BadInput("out must be writable and aligned, with rows that run forwards")
        if any(np.shares_memory(out, other) for other in self.arrays.values()):
            raise BadInput("out overlaps another array of this call")

    def _attach(self, name: str, array: Array) -> None:
        self.arrays[name] = array
        if self.count == 0:
            return
        field = self.fields[name]
        view = view_of(array) if field.is_vector else Values(address(array), array.strides[0])
        setattr(self.struct, field.c_name, view)


class Column:
    """An attribute that is one field of every agent. It is a copy, and so is read-only."""

    def __init__(self, doc: str) -> None:
        self.__doc__ = doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, agents: Any, owner: type | None = None) -> Array:
        if agents is None:
            return self  # type: ignore[return-value]
        array: Array = agents.read(self.name)
        array.flags.writeable = False
        return array

    def __set__(self, agents: Any, value: ArrayLike) -> None:
        if not hasattr(agents, "write"):
            raise AttributeError(f"{self.name} cannot be set")
        agents.write(**{self.name: value})
