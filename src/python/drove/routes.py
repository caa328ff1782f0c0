"""Routes round walls: for a simulation's ground as it stands, or for agents of your own."""

from __future__ import annotations

import contextlib
import ctypes
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, Batch, Field, address, as_positions, as_vectors, at_points
from ._attributes import FixedAttributes
from ._places import Place, area_on_floor, view_on_floors
from ._resource import Resource, saved_bytes
from .ground import Ground
from .kernel import Kernel
from .site import Site, put_goal

if TYPE_CHECKING:
    from .simulation import Simulation

WALKER_FIELDS = {
    "positions": Field("position", np.float64, is_vector=True, has_floor=True),
    "previous": Field("previous", np.float64, is_vector=True),
    "velocities": Field("velocity", np.float32, is_vector=True),
    "wanted": Field("wanted", np.float32, is_vector=True),
    "goals": Field("goal", np.uint32),
    "speeds": Field("speed", np.float32),
    "radii": Field("radius", np.float32),
    "or_nearest": Field("or_nearest", np.uint32),
    "slots": Field("slot", np.uint32),
    "links": Field("link", np.uint32),
    "distances": Field("distance", np.float32),
}


class Goal(FixedAttributes):
    """A goal field to a point or an area, which follows a simulation's gates.

    With a `width`, routes keep half that far from walls where they can.
    """

    def __init__(self, simulation: Simulation, area: Place, width: float = 0) -> None:
        corners, z = area_on_floor("the goal", area)
        self._arguments = simulation, {"at": corners.copy(), "z": z}, width
        self._sim = simulation._sim
        with self._sim as sim:
            self._goal = Resource(
                lambda to: c.goal_create(
                    sim, view_on_floors(corners, z), len(corners), float(width), to
                ),
                self._sim.destroy_later(c.goal_destroy),
                self._sim,
            )

    def __getstate__(self) -> tuple[Any, ...]:
        return self._arguments

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        Goal.__init__(self, *state)

    def route(self, points: ArrayLike) -> tuple[Array, Array]:
        """The way to go from each, as a unit vector, and the distance: infinite with no way."""
        with self._sim:
            routes = at_points(c.py_goal_route, self._goal.pointer, points, np.float32, 3)
        return routes[..., :2], routes[..., 2]


class Router(Site):
    """Routes and walls for discs of this radius that you move yourself. Its gates start shut.

    docs/crowds.md shows a frame. Give `workers`, a Flock or a Steering, to use its threads. The
    other options are those of drove_router_options.
    """

    def __init__(
        self,
        ground: Ground,
        radius: float = 0.2,
        *,
        workers: Kernel | None = None,
        step_seconds: float = 1 / 30,
        ignores_crowd: bool = False,
        is_never_behind: bool = False,
    ) -> None:
        values = {
            "radius": radius,
            "step_seconds": step_seconds,
            "ignores_crowd": int(bool(ignores_crowd)),
            "is_never_behind": int(bool(is_never_behind)),
        }
        self._open(ground, workers, c.router_create, values)

    def _open(
        self,
        ground: Ground,
        workers: Kernel | None,
        create: Callable[[Any, Any], None],
        values: Mapping[str, Any],
    ) -> None:
        self._arguments = ground, workers
        self._workers = workers._flock if workers is not None else contextlib.nullcontext()
        options = _structs.RouterOptions()
        c.router_options_init(ctypes.byref(options), ctypes.sizeof(options))
        options.update({"ground": ground._pointer, **values})
        router = Resource(lambda to: create(ctypes.byref(options), to), c.router_destroy, ground)
        Site.__init__(self, router, router.pointer)

    def save(self) -> bytes:
        """All that later answers depend on, but for the ground."""
        with self._owner as router:
            return saved_bytes(c.router_save, router)

    @classmethod
    def load(cls, saved: bytes, ground: Ground, *, workers: Kernel | None = None) -> Router:
        """Goes on from what `save` gave, on the same ground."""
        router = cls.__new__(cls)
        router.__setstate__((saved, ground, workers))
        return router

    def __getstate__(self) -> tuple[Any, ...]:
        return self.save(), *self._arguments

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        saved, ground, workers = state
        content = memoryview(saved).tobytes()
        self._open(
            ground, workers, lambda own, to: c.router_load(own, content, len(content), to), {}
        )

    def add_goal(self, area: Place) -> int:
        """A point, an area, or {"any": [...]} of those. Returns its index."""
        with self._owner as router:
            goal = int(c.router_count_goals(router))
            self.set_goal(goal, area)
        return goal

    def set_goal(self, goal: int, area: Place) -> None:
        """Moves a goal."""
        with self._owner as router:
            put_goal(router, goal, area)

    def _run(self, call: Callable[..., None], batch: Batch) -> None:
        with self._owner as router, self._workers as flock:
            call(router, flock, batch.pointer)

    def route(
        self,
        positions: ArrayLike,
        goals: ArrayLike | None = None,
        speeds: ArrayLike | None = None,
        *,
        or_nearest: ArrayLike | None = None,
        slots: ArrayLike | None = None,
        links: Array | None = None,
    ) -> tuple[Array, Array]:
        """The wanted velocities, by default at 1 m/s to goal 0, and the distances left to go.

        Each one's route is kept under its slot, which by default is its row. `links`, in uint32,
        gets the link that each has reached, or NO_LINK.
        """
        positions = as_positions("positions", positions)
        batch = Batch(_structs.Walkers(), WALKER_FIELDS, len(positions))
        batch.give(
            positions=positions, goals=goals, speeds=speeds, or_nearest=or_nearest, slots=slots
        )
        if links is not None:
            batch.receive("links", links)
        results = batch.receive("wanted"), batch.receive("distances")
        self._run(c.router_route, batch)
        return results

    def sweep(
        self,
        previous: ArrayLike,
        positions: Array,
        velocities: Array | None = None,
        radii: ArrayLike | None = None,
        heights: Array | None = None,
    ) -> None:
        """Slides each disc from `previous` along any wall, and corrects the next two in place.

        `heights`, in float32, picks each one's floor, and gets the height where its move ends.
        """
        previous = as_vectors("previous", previous)
        batch = Batch(_structs.Walkers(), WALKER_FIELDS, len(previous))
        batch.give(previous=previous, radii=radii).receive("positions", positions)
        if velocities is not None:
            batch.receive("velocities", velocities)
        if heights is None:
            self._run(c.router_sweep, batch)
            return
        batch.check_out(Field("heights", np.float32), (len(previous),), heights)
        z = heights.astype(positions.dtype)  # a view has one precision
        batch.struct.position.z = _structs.Values(address(z) if len(z) else None)
        try:
            self._run(c.router_sweep, batch)
        finally:  # those who were not at fault have moved
            heights[:] = z
