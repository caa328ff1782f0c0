"""Points and areas that may name their floor: by a third coordinate, or as {"at": ..., "z": 4}."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, Union

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, address, as_area, as_numbers, as_point, as_values, as_vectors
from ._arrays import converted, view_of
from ._errors import BadInput
from ._structs import Values, Vectors

Place = Union[ArrayLike, Mapping[str, Any]]


def without_floor(name: str, place: Place) -> tuple[Array, Array]:
    """The x and y, and the z, which is NaN if none is given."""
    if isinstance(place, Mapping):
        if "at" not in place or set(place) - {"at", "z"}:
            raise BadInput(f"{name} has the keys {list(place)}; they must be 'at' and 'z'")
        return as_numbers(name, place["at"]), as_numbers("z", place.get("z", math.nan))
    array = as_numbers(name, place)
    if array.shape[-1:] == (3,):
        return array[..., :2], array[..., 2]
    return array, np.array(math.nan)


def point_on_floor(name: str, place: Place) -> list[float]:
    at, z = without_floor(name, place)
    return [*as_point(name, at), float(z.mean())]


def points_on_floors(name: str, place: Place) -> tuple[Array, Array]:
    at, z = without_floor(name, place)
    points = as_vectors(name, at)
    return points, as_values("z", z, np.float32, len(points))


def area_on_floor(name: str, place: Place | None) -> tuple[Array, float]:
    at, z = without_floor(name, () if place is None else place)
    return as_area(name, at), float(z.mean()) if z.size else math.nan


def view_on_floors(points: Array, z: ArrayLike) -> Vectors:
    """An area has one z, and other points one each. The view keeps its arrays alive."""
    view = view_of(points)
    heights = np.array(converted("z", np.asarray(z), points.dtype), ndmin=1)
    view.arrays = points, heights
    if not np.isnan(heights).all():
        view.z = Values(address(heights), heights.strides[0])
    return view
