"""Bakes a level's raw triangles into a navmesh."""

from __future__ import annotations

import ctypes
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import as_vectors, converted
from ._checks import unknown
from ._errors import DroveWarning
from ._names import listed
from ._progress import Progress, watched
from ._resource import Resource
from ._text import text_of
from .agent_files import copy_of
from .ground import Ground, set_mesh

AXES = ["y", "z"]


def bake(
    vertices: ArrayLike,
    triangles: ArrayLike | None = None,
    *,
    up: str = "z",
    baked: bool = False,
    max_slope: float = 35,
    max_step: float = 0.3,
    water: float = -np.inf,
    headroom: float = 1.8,
    progress: Progress | None = None,
    **shapes: Any,
) -> Ground:
    """The walkable ground of a level, whose `vertices` are (N, 3) and right-handed.

    The options are those of a level's file. With y up, the ground's y is the level's z. `progress`
    is called with the tiles done and their total. Other keywords, such as `gates`, go to Ground.
    """
    if up not in AXES:
        raise unknown("axis", up, AXES)
    corners = as_vectors("vertices", vertices, 3)[:, [0, 2, 1] if up == "y" else [0, 1, 2]]
    indices = None
    if triangles is not None:
        indices = converted("triangles", as_vectors("triangles", triangles, 3), np.uint32).copy()
    level = _structs.Level()
    c.level_init(ctypes.byref(level), ctypes.sizeof(level))
    level.update({"clockwise": up == "y", "baked": baked, "water": water})
    level.update({"max_slope": max_slope, "max_step": max_step, "headroom": headroom})

    def run(report: Any) -> Resource:
        heights = set_mesh(level, corners, indices)
        level.progress = ctypes.cast(report, ctypes.c_void_p)
        navmesh = Resource(lambda to: c.navmesh_bake(ctypes.byref(level), to), c.navmesh_destroy)
        del heights
        return navmesh

    baking = watched(run, progress)
    plan = _structs.GroundPlan()
    c.ground_plan_init(ctypes.byref(plan), ctypes.sizeof(plan))
    with baking as navmesh:
        for warning in listed(lambda index: c.navmesh_warning(navmesh, index)):
            warnings.warn(text_of(warning), DroveWarning, stacklevel=2)
        c.navmesh_plan(navmesh, ctypes.byref(plan))
        places = copy_of(plan.vertices, plan.vertex_count)
        floats = _structs.Vectors(plan.heights.data, None, plan.heights.stride)
        floor = copy_of(floats, plan.vertex_count)[:, 0]
    return Ground(
        vertices=np.column_stack([places, floor]),
        max_step=plan.max_step,
        cut_off_triangles=plan.cut_off_triangles,
        source_digest=plan.source_digest,
        **shapes,
    )
