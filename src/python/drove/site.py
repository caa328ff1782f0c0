"""A ground as it stands: what is built on it, and the ways over it. See docs/routes.md."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, address, as_point
from ._attributes import FixedAttributes
from ._checks import check_unsigned
from ._checks import unknown
from ._errors import BadInput
from ._places import Place, area_on_floor, point_on_floor, view_on_floors
from ._resource import Resource

KINDS = ["obstacle", "zone", "link"]
NO_ROUTE, WHOLE, NEAREST, CUT_SHORT = range(4)
NO_LINK = 2**32 - 1
Point = ctypes.c_double * 3


class Path(NamedTuple):
    """A route as a list of points."""

    points: Array  # x, y and z of the start, of each turn and of the end
    links: Array  # by point: the id of the link that leads on from it, or NO_LINK
    length: float  # m of level ground that would take as long
    is_whole: bool  # or else it leads to the nearest place that can be reached


def corners_from(corner: Callable[[int, Any], int]) -> Array:
    """The x, y and z of each."""
    found: list[list[float]] = []
    point = Point()
    while corner(len(found), point):
        found.append(list(point))
    return np.array(found).reshape(-1, 3)


def put_goal(router: Any, goal: int, place: Place) -> None:
    """A point, an area, or {"any": [...]} of those."""
    if not (isinstance(place, Mapping) and set(place) - {"by"} == {"any"}):
        corners, z = area_on_floor("the goal", place)
        c.router_set_goal(router, goal, view_on_floors(corners, z), len(corners))
        return
    ways = ["quickest", "nearest"]
    if place.get("by", ways[0]) not in ways:
        raise unknown("way to choose", place["by"], ways)
    areas = [area_on_floor("the goal", each) for each in place["any"]]
    views = [view_on_floors(corners, z) for corners, z in areas]
    shapes = (_structs.Shape * len(areas))(
        *(_structs.Shape(0, len(corners), view) for (corners, _), view in zip(areas, views))
    )
    c.router_set_goal_to_any(router, goal, shapes, len(shapes))
    c.router_set_by_nearest(router, goal, place.get("by") == "nearest")


class Site(FixedAttributes):
    """Simulation.site, and the part of a Router that changes the ground and asks the way over it.

    Obstacles, zones and links have ids, which are never used again. Those with `during` are there
    only between its two times, in seconds.
    """

    def __init__(self, owner: Resource, router: Any) -> None:
        self._owner = owner
        self._pointer = router

    def set_gate(self, gate: int, open: bool) -> None:
        """Gates are numbered from 0, in the order that the ground was given them."""
        with self._owner:
            c.router_set_gate(self._pointer, gate, bool(open))

    def set_one_way(self, gate: int, direction: ArrayLike | None) -> None:
        """Bodies then cross it only towards the side that `direction` points to. None ends that."""
        x, y = as_point("direction", (0, 0) if direction is None else direction)
        with self._owner:
            c.router_set_one_way(self._pointer, gate, x, y)

    def expect_gate(self, gate: int, seconds: float) -> None:
        """Says that you will open it in so long, so that people may go and wait at it."""
        with self._owner:
            c.router_expect_gate(self._pointer, gate, float(seconds))

    def _add(self, kind: str, corners: Array, z: Any, during: ArrayLike, **values: float) -> int:
        feature = _structs.Feature()
        c.feature_init(ctypes.byref(feature), ctypes.sizeof(feature))
        view = view_on_floors(corners, z)
        feature.update({"kind": KINDS.index(kind), "corner_count": len(corners), **values})
        feature.corners = view
        feature.from_seconds, feature.until_seconds = as_point("during", during)
        number = ctypes.c_uint32()
        with self._owner:
            c.router_add(self._pointer, ctypes.byref(feature), ctypes.byref(number))
        return number.value

    def add_obstacle(self, area: Place, *, during: ArrayLike = (0, math.inf)) -> int:
        """It pushes out whoever is under it. Returns its id."""
        return self._add("obstacle", *area_on_floor("the obstacle", area), during)

    def add_zone(
        self, area: Place, *, speed: float = 1, cost: float = 1, during: ArrayLike = (0, math.inf)
    ) -> int:
        """`speed` is a factor on people's speed, and `cost` one on routes alone. Returns its id."""
        return self._add("zone", *area_on_floor("the zone", area), during, speed=speed, cost=cost)

    def add_link(
        self,
        start: Place,
        end: Place,
        *,
        seconds: float = 0,
        one_way: bool = False,
        during: ArrayLike = (0, math.inf),
    ) -> int:
        """Joins two points, as a ladder or a lift does. Returns its id."""
        ends = np.array([point_on_floor("start", start), point_on_floor("end", end)])
        values = {"seconds": seconds, "one_way": int(bool(one_way))}
        return self._add("link", ends[:, :2], ends[:, 2], during, **values)

    def remove(self, feature: int) -> None:
        """Takes away the obstacle, zone or link with this id."""
        with self._owner:
            c.router_remove(self._pointer, feature)

    @property
    def features(self) -> list[dict[str, Any]]:
        """Each obstacle, zone and link: its `id`, `kind`, `corners`, `is_present` and so on."""
        found: list[dict[str, Any]] = []
        feature = _structs.Feature()
        size = ctypes.sizeof(feature)
        with self._owner:
            router = self._pointer
            while c.router_feature(router, len(found), ctypes.byref(feature), size):
                corners = corners_from(
                    lambda n, to: c.router_feature_corner(router, feature.id, n, to)
                )
                found.append(feature.as_dict() | {"kind": KINDS[feature.kind], "corners": corners})
        return found

    def nearest(self, point: Place, radius: float = 0.2) -> Array | None:
        """The x, y and z of the nearest place where such a disc can stand, if there is one."""
        at = Point(*point_on_floor("point", point))
        if not 0 <= radius <= 5:
            raise BadInput(f"radius is {radius}; it must be from 0 to 5")
        with self._owner:
            return np.array(at) if c.router_nearest(self._pointer, float(radius), at) else None

    def find_path(
        self,
        start: Place,
        end: Place | None = None,
        *,
        goal: int | None = None,
        radius: float = 0.2,
        or_nearest: bool = False,
    ) -> Path | None:
        """The quickest route as things stand, to a point or to a goal; None if there is none."""
        if (end is None) == (goal is None):
            raise BadInput("give either an end or a goal")
        path = _structs.Path()
        c.path_init(ctypes.byref(path), ctypes.sizeof(path))
        path.update({"radius": radius, "or_nearest": int(bool(or_nearest)), "end": CUT_SHORT})
        setattr(path, "from", Point(*point_on_floor("start", start)))
        if end is not None:
            path.to = Point(*point_on_floor("end", end))
        if goal is not None:
            path.goal = check_unsigned("goal", goal)
        while path.end == CUT_SHORT:
            path.capacity = max(8 * path.capacity, 64)
            points = np.empty((path.capacity, 3))
            links = np.empty(path.capacity, np.uint32)
            view = view_on_floors(points[:, :2], math.nan)
            view.z = _structs.Values(address(points) + 2 * points.itemsize, points.strides[0])
            path.points, path.links = view, _structs.Values(address(links))
            with self._owner:
                c.router_find_path(self._pointer, ctypes.byref(path))
        if path.end == NO_ROUTE:
            return None
        return Path(points[: path.count], links[: path.count], path.length, path.end == WHOLE)
