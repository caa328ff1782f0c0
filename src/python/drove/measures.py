"""Figures that a simulation keeps of its people. See docs/planning.md."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, address, as_numbers
from ._attributes import FixedAttributes
from ._counting import count_of
from ._errors import BadInput
from ._places import Place, area_on_floor, points_on_floors, view_on_floors
from ._text import text_of
from .people import OWN_GOAL
from .scene import AREA, GROUP, LINE

if TYPE_CHECKING:
    from .simulation import Simulation


class Measures(FixedAttributes):
    """Simulation.measures. A save holds them, and they change no step."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._sim = simulation._sim

    def _listed(self, measure: Callable[..., int], struct: Any) -> list[dict[str, Any]]:
        found: list[dict[str, Any]] = []
        figures = struct()
        with self._sim as sim:
            while measure(sim, len(found), ctypes.byref(figures), ctypes.sizeof(figures)):
                found.append(figures.as_dict())
        return found

    def _name(self, part: int, number: int) -> str | int:
        scene = self._simulation._scene_pointer
        name = c.scene_name(scene, part, number) if scene else None
        return number if name is None else text_of(name)

    def add_line(self, ends: Place) -> int:
        """Counts those who cross between two points from now on. Returns its key in `lines`."""
        points, heights = points_on_floors("ends", ends)
        if len(points) != 2:
            raise BadInput(f"a counting line has two ends, and not {len(points)}")
        with self._sim as sim:
            c.sim_add_line(sim, view_on_floors(points, heights.mean()))
            return count_of(c.sim_measure_line, sim, _structs.LineFigures) - 1

    def add_area(self, area: Place) -> int:
        """Counts those who are in it from now on. Returns its key in `areas`."""
        corners, z = area_on_floor("area", area)
        with self._sim as sim:
            c.sim_add_area(sim, view_on_floors(corners, z), len(corners))
            return count_of(c.sim_measure_area, sim, _structs.AreaFigures) - 1

    @property
    def lines(self) -> dict[str | int, dict[str, Any]]:
        """By the scene's name, or else number: count, flow, first_seconds and last_seconds."""
        found = self._listed(c.sim_measure_line, _structs.LineFigures)
        return {self._name(LINE, number): it for number, it in enumerate(found)}

    @property
    def areas(self) -> dict[str | int, dict[str, Any]]:
        """Likewise: density, max_density and mean_density, in people a square metre."""
        found = self._listed(c.sim_measure_area, _structs.AreaFigures)
        return {self._name(AREA, number): it for number, it in enumerate(found)}

    @property
    def gates(self) -> list[dict[str, Any]]:
        """For each gate: service_seconds, max_flow, and how many have passed and are queueing."""
        return self._listed(c.sim_measure_gate, _structs.GateFigures)

    def keep_times(self, most: int = 2**32 - 1) -> None:
        """Keeps the `times` of those whose ids are below `most`. A scene does so for its own."""
        with self._sim as sim:
            c.sim_keep_times(sim, most)

    def _place_name(self, goal: int, place: int) -> str:
        scene = self._simulation._scene_pointer
        name = c.scene_goal_name(scene, goal, place) if scene else None
        if name is not None:
            return text_of(name)
        return "own" if goal == OWN_GOAL else "" if goal == OWN_GOAL - 1 else f"{goal}.{place}"

    @property
    def times(self) -> dict[str, Array]:
        """The columns of drove run --people for those who have entered, for pandas.DataFrame.

        A time is NaN if it never happened. A place that is not a scene's is named "goal.place".
        """
        count = ctypes.c_size_t()
        with self._sim as sim:
            first = c.sim_times(sim, ctypes.byref(count))
            raw = ctypes.string_at(first, count.value * ctypes.sizeof(_structs.Times))
        rows = np.frombuffer(raw, np.dtype(_structs.Times))
        groups, group_at = np.unique(rows["group"], return_inverse=True)
        keys = rows["goal"].astype(np.uint64) << np.uint64(32) | rows["place"]
        places, place_at = np.unique(keys, return_inverse=True)
        group_names = [str(self._name(GROUP, int(group))) for group in groups]
        place_names = [self._place_name(*divmod(int(key), 2**32)) for key in places]
        return {
            "id": np.arange(len(rows), dtype=np.uint32),
            "group": np.array(group_names, str)[group_at],
            **{name: rows[name].copy() for name in ("entered", "started", "arrived")},
            "goal": np.array(place_names, str)[place_at],
        }

    def map_density(self) -> None:
        """Begins the map that `density` reads, unless it has begun."""
        with self._sim as sim:
            c.sim_map_density(sim)

    @property
    def density_since(self) -> float:
        """The simulated time at which the map began, or NaN."""
        with self._sim as sim:
            return float(c.sim_density_since(sim))

    def density(self, points: ArrayLike) -> Array:
        """The highest that each point of shape (..., 2) or (..., 3) held for 10 s."""
        given = np.atleast_1d(as_numbers("points", points))
        flat, heights = points_on_floors("points", given.reshape(-1, given.shape[-1]))
        found = np.empty(len(flat), np.float32)
        into = _structs.Values(address(found), found.itemsize)
        with self._sim as sim:
            c.sim_read_density(sim, view_on_floors(flat, heights), len(flat), into)
        return found.reshape(given.shape[:-1])
