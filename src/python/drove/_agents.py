"""What a simulation's sheep and people have in common."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, Batch, Column, Field, address, as_ids, as_point, as_vectors
from ._attributes import FixedAttributes
from ._errors import BadInput
from ._struct import Struct
from ._text import text_of
from .kernel import query_balls, stats_of

if TYPE_CHECKING:
    from .simulation import Simulation

SHARED_FIELDS = {
    "positions": Field("position", np.float64, is_vector=True, has_floor=True),
    "velocities": Field("velocity", np.float32, is_vector=True),
    "ids": Field("id", np.uint32, can_be_given=False),
    "shown": Field("shown", np.float64, is_vector=True, can_be_given=False),
    "heights": Field("height", np.float32, can_be_given=False),
}


class Population(FixedAttributes):
    """They are in order of id. Each attribute is a read-only copy."""

    positions = Column("m, after the last step.")
    velocities = Column("m/s.")
    headings = Column("Unit vectors, kept at rest.")
    ids = Column("From 0, as they were added. None is used again.")
    shown = Column("m: between the last two steps, for a smooth frame after Simulation.advance.")
    heights = Column("m, of the ground.")

    _struct: ClassVar[type[Struct]]
    _fields: ClassVar[Mapping[str, Field]]
    _c: ClassVar[Mapping[str, Callable[..., Any]]]  # count, read, remove, flock and name

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._sim = simulation._sim

    def __len__(self) -> int:
        with self._sim as sim:
            return int(self._c["count"](sim))

    def _batch(self, count: int) -> Batch:
        return Batch(self._struct(), self._fields, count)

    def read(self, field: str, *, out: Array | None = None) -> Array:
        """One field of them all, in a new array or in `out`."""
        with self._sim as sim:
            batch = self._batch(len(self))
            result = batch.receive(field, out)
            self._c["read"](sim, batch.pointer)
        return result

    def remove(self, ids: ArrayLike) -> None:
        """Each call makes a pass over them all, so remove in batches."""
        array = as_ids("ids", ids)
        with self._sim as sim:
            self._c["remove"](sim, address(array), len(array))

    @property
    def names(self) -> list[str]:
        """The ids that they have in a scene's agent files; for the others, their number."""
        return self._names_of(self.ids)

    def _names_of(self, ids: Array) -> list[str]:
        scene = self._simulation.scene
        if scene is None:
            return list(map(str, ids))
        names = (self._c["name"](scene._scene.pointer, id) for id in ids.tolist())
        return [text_of(name) if name else str(id) for name, id in zip(names, ids)]

    @property
    def stats(self) -> dict[str, Any]:
        """As Flock.stats; empty if there have never been any."""
        with self._sim as sim:
            flock = self._c["flock"](sim)
            return stats_of(flock) if flock else {}

    def query(self, point: ArrayLike, radius: float) -> Array:
        """The indices of those nearer than `radius`, rising."""
        return np.sort(self.query_many([as_point("point", point)], radius)[1])

    def query_many(self, points: ArrayLike, radius: ArrayLike) -> tuple[Array, Array]:
        """As Flock.query_many."""
        ground = self._simulation.ground.summary
        if ground["layers"]:
            raise BadInput("floors are stacked here, so search `positions` and `heights` instead")
        local = as_vectors("points", points) - np.array([ground["origin_x"], ground["origin_y"]])
        with self._sim as sim:
            flock = self._c["flock"](sim)
            if not flock:
                return np.zeros(len(local) + 1, np.intp), np.empty(0, np.uint32)
            return query_balls(flock, local, radius)
