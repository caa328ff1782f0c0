"""Where sheep, dogs and people may walk."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, address, as_numbers, as_point, as_vectors, at_points
from ._arrays import converted, view_of
from ._attributes import FixedAttributes
from ._errors import BadInput
from ._places import Place, area_on_floor, points_on_floors, view_on_floors
from ._resource import Resource

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .scene import Scene

SHAPE_KINDS = ["fence", "gate", "field", "hole", "obstacle", "grass", "edge"]  # drove_shape_kind
NO_GATE = 2**32 - 1


class Walls(NamedTuple):
    """The two ends of each, as (N, 2, 2); its kind, such as "fence"; and its gate, or -1."""

    ends: Array
    kinds: Array
    gates: Array


def as_hexes(hexes: ArrayLike) -> Array:
    array = converted("hexes", as_numbers("hexes", hexes), np.int32)
    if array.shape[-1:] != (2,):
        raise BadInput(f"hexes has shape {array.shape}; it must be (..., 2)")
    return np.ascontiguousarray(array)


def as_shape(kind: str, name: str, place: Place) -> tuple[str, str, Array, float]:
    if kind in ("fence", "gate"):
        points_on_floors(name, place)  # so that four numbers are not taken for a box
    corners, z = area_on_floor(name, place)
    return kind, name, corners.copy(), z


def set_mesh(
    plan: _structs.GroundPlan | _structs.Level, vertices: Array, triangles: Array | None
) -> Array:
    """Returns the heights, which the plan points into."""
    heights = vertices[:, 2].astype(np.float32)
    plan.vertex_count = len(vertices)
    plan.vertices = view_of(vertices[:, :2])
    plan.heights = _structs.Values(address(heights))
    if triangles is None and len(vertices) % 3:
        raise BadInput("without triangles, the vertices must come in threes")
    plan.triangle_count = len(vertices) // 3 if triangles is None else len(triangles)
    plan.triangles = None if triangles is None else address(triangles)
    return heights


class HeightMap(NamedTuple):
    """Heights on a grid, as (rows, columns), with NaN where there is no ground.

    `x` and `y` place the columns and the rows, in m. By default they count from 0. For a turned or
    warped grid each has the shape of the heights. Ground that is steeper than `max_slope` degrees,
    or lower than `water`, is barred.
    """

    heights: ArrayLike
    x: ArrayLike | None = None
    y: ArrayLike | None = None
    max_slope: float = 35
    water: float = -np.inf


def as_samples(height_map: HeightMap) -> dict[str, Array]:
    """Copies of its arrays, by their names in drove_height_map."""
    heights = np.array(as_numbers("heights", height_map.heights), np.float32, order="C")
    if heights.ndim != 2:
        raise BadInput(f"heights has shape {heights.shape}; it must be (rows, columns)")
    rows, columns = heights.shape
    x, y = (
        np.array(as_numbers(name, np.arange(count) if given is None else given), np.float64)
        for name, given, count in [("x", height_map.x, columns), ("y", height_map.y, rows)]
    )
    if x.shape == y.shape == heights.shape:
        return {"heights": heights, "points": np.ascontiguousarray(np.stack([x, y], axis=-1))}
    if (x.shape, y.shape) != ((columns,), (rows,)):
        raise BadInput(
            f"x and y have shapes {x.shape} and {y.shape}; they must be ({columns},) and "
            f"({rows},), or both {heights.shape}"
        )
    return {"heights": heights, "x": x, "y": y}


def struct_of_height_map(state: dict[str, Any]) -> _structs.HeightMap:
    struct = _structs.HeightMap()
    struct.rows, struct.columns = state["samples"]["heights"].shape
    struct.update({name: address(array) for name, array in state["samples"].items()})
    struct.update({"max_slope": state["max_slope"], "water": state["water"]})
    return struct


class Ground(FixedAttributes):
    """Fences, fields and obstacles, on a plane or a navmesh. It never changes, so it may be shared.

        ground = drove.Ground(field=[0, 0, 60, 40], fences=[[(30, 0), (30, 25)]])

    An area is [x0, y0, x1, y1] or a list of corners. Fences and gates are lists of points. With
    any fields, the rest is out of bounds; holes are cut out of them. With any grass, none grows
    elsewhere. A navmesh has `vertices` as (N, 3), with the height last, and `triangles` of
    indices; a step higher than `max_step` between two is a cliff. Nobody is scattered on the last
    `cut_off_triangles`, such as roofs, unless the area holds nothing else. `source_digest` is as
    in drove_ground_plan. A `height_map` takes the place of a navmesh.

    Where floors lie over one another, a third coordinate picks the one nearest to it, here and
    wherever else a point is taken. An area may be {"at": [x0, y0, x1, y1], "z": 4}.
    """

    def __init__(
        self,
        field: Place | None = None,
        *,
        fences: Sequence[Place] = (),
        gates: Sequence[Place] = (),
        obstacles: Sequence[Place] = (),
        fields: Sequence[Place] = (),
        holes: Sequence[Place] = (),
        grass: Sequence[Place] = (),
        vertices: ArrayLike = (),
        triangles: ArrayLike | None = None,
        max_step: float = 0.3,
        cut_off_triangles: int = 0,
        origin: ArrayLike = (np.nan, np.nan),
        source_digest: int = 0,
        height_map: HeightMap | None = None,
    ) -> None:
        given = [
            fences,
            gates,
            fields if field is None else [*fields, field],
            holes,
            obstacles,
            grass,
        ]
        shapes = [
            as_shape(kind, f"{kind} {n}", shape)
            for kind, some in zip(SHAPE_KINDS, given)
            for n, shape in enumerate(some)
        ]
        if triangles is not None:
            triangles = converted(
                "triangles", as_vectors("triangles", triangles, 3), np.uint32
            ).copy()
        self.__setstate__(
            {
                "shapes": shapes,
                "vertices": as_vectors("vertices", vertices, 3).copy(),
                "triangles": triangles,
                "max_step": max_step,
                "cut_off_triangles": cut_off_triangles,
                "origin": as_point("origin", origin),
                "source_digest": source_digest,
                "height_map": height_map
                and {
                    "samples": as_samples(height_map),
                    "max_slope": height_map.max_slope,
                    "water": height_map.water,
                },
            }
        )

    @classmethod
    def from_file(cls, path: str | os.PathLike[str], **settings: Any) -> Ground:
        """A mesh, height map, grid map or outline. The settings are those of a scene's `ground`."""
        from .scene import Scene

        return Scene({"ground": {"file": os.fspath(path), **settings}, "flocks": []}).ground

    @classmethod
    def _of_scene(cls, scene: Scene) -> Ground:
        ground = cls.__new__(cls)
        ground.__setstate__({"scene": scene})
        return ground

    def __getstate__(self) -> dict[str, Any]:
        return self._state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._state = state
        if "scene" in state:
            self._pointer = state["scene"]._options().ground
            return
        views = [view_on_floors(corners, z) for *_, corners, z in state["shapes"]]
        shapes = [
            _structs.Shape(SHAPE_KINDS.index(kind), len(corners), view, name.encode())
            for (kind, name, corners, _), view in zip(state["shapes"], views)
        ]
        table = (_structs.Shape * len(shapes))(*shapes)
        plan = _structs.GroundPlan()
        c.ground_plan_init(ctypes.byref(plan), ctypes.sizeof(plan))
        plan.update(
            {
                "shapes": ctypes.addressof(table),
                "shape_count": len(shapes),
                "max_step": state["max_step"],
                "cut_off_triangles": state["cut_off_triangles"],
                "source_digest": state.get("source_digest", 0),
            }
        )
        plan.origin_x, plan.origin_y = state["origin"]
        heights = set_mesh(plan, state["vertices"], state["triangles"])
        if state.get("height_map"):
            height_map = struct_of_height_map(state["height_map"])
            plan.height_map = ctypes.addressof(height_map)
        self._resource = Resource(
            lambda to: c.ground_create(ctypes.byref(plan), to), c.ground_destroy
        )
        self._pointer = self._resource.pointer.value
        del heights

    @property
    def summary(self) -> dict[str, Any]:
        """The fields of drove_ground_summary: its origin, extent, and counts of gates and walls."""
        summary = _structs.GroundSummary()
        c.ground_summarise(self._pointer, ctypes.byref(summary), ctypes.sizeof(summary))
        return summary.as_dict()

    @property
    def y_runs_down(self) -> bool:
        """Whether to draw it so, to look as its file does in other programs."""
        return "scene" in self._state and bool(
            c.scene_y_runs_down(self._state["scene"]._scene.pointer)
        )

    @property
    def walls(self) -> Walls:
        """Every straight piece of a fence, gate or outline."""
        walls = np.empty(self.summary["walls"], _structs.Wall)
        c.py_walls(self._pointer, len(walls), address(walls))
        ends = np.stack([walls[name] for name in ("x0", "y0", "x1", "y1")], axis=1)
        gates = np.where(walls["gate"] == NO_GATE, -1, walls["gate"].astype(int))
        return Walls(ends.reshape(-1, 2, 2), np.array(SHAPE_KINDS)[walls["kind"]], gates)

    @property
    def wall_heights(self) -> Array:
        """Of the floor that each of `walls` stands on."""
        heights = np.empty(self.summary["walls"])
        c.py_wall_heights(self._pointer, len(heights), address(heights))
        return heights

    @property
    def triangles(self) -> Array:
        """The navmesh, as (N, 3, 3): the x, y and height of each corner."""
        triangles = np.empty((self.summary["triangles"], 3, 3))
        c.py_triangles(self._pointer, len(triangles), address(triangles))
        return triangles

    def walkable(self, points: ArrayLike) -> Array:
        """Whether each is in bounds, on the mesh and in no obstacle: with no z, on any floor."""
        return at_points(c.py_walkable, self._pointer, points, bool)

    def clearance(self, points: ArrayLike) -> Array:
        """m to the nearest wall that is not a gate, up to 8."""
        return at_points(c.py_clearance, self._pointer, points, np.float64)

    def heights(self, points: ArrayLike) -> Array:
        """In m; 0 off the mesh."""
        return at_points(c.py_surface, self._pointer, points, np.float32, 4)[..., 0]

    def normals(self, points: ArrayLike) -> Array:
        """Unit vectors: along x, along y, and up."""
        return at_points(c.py_surface, self._pointer, points, np.float32, 4)[..., 1:]

    def hexes_at(self, points: ArrayLike) -> Array:
        """The axial coordinates q and r of the hexes that the points are in."""
        return at_points(c.py_hex_at, self._pointer, points, np.int32, 2)

    def hex_centres(self, hexes: ArrayLike) -> Array:
        """The other way round."""
        array = as_hexes(hexes)
        centres = np.empty(array.shape)
        c.py_hex_centre(self._pointer, address(array), array.size // 2, address(centres))
        return centres

    def plot(self, axes: Axes | None = None, floor: float | None = None) -> Axes:
        """Draws it with matplotlib, on new axes unless some are given.

        With `floor`, only the one nearest to that height is drawn at each place.
        """
        from ._plot import plot_ground

        return plot_ground(self, axes, floor)
