"""Steering only, for agents that stay in your own arrays."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, Batch, Field, as_vectors
from .kernel import AGENT_FIELDS, Kernel


class Rules(NamedTuple):
    """The weighted sum in m/s^2, the three rules unweighted, and how many each agent saw."""

    acceleration: Array
    cohesion: Array
    alignment: Array
    separation: Array
    seen: Array


RESULTS = {
    name: Field(name, np.float32, is_vector=True)
    for name in ("acceleration", "cohesion", "alignment", "separation", "displacement")
} | {"seen": Field("seen", np.uint32)}


class Steering(Kernel):
    """Says how agents should accelerate, and leaves it to you to move them.

        steering = drove.Steering(dimensions=2)
        velocities += dt * steering.steer(positions, velocities)

    The options are those of Kernel, and the fields those of Flock. A call comes sooner when the
    agents have kept their places in the arrays since the last one.
    """

    def _steer(
        self, outs: dict[str, Array | None], positions: ArrayLike, **fields: ArrayLike | None
    ) -> list[Array]:
        positions = as_vectors("positions", positions, self.dimensions)
        agents = Batch(_structs.Agents(), AGENT_FIELDS, len(positions), self.dimensions)
        agents.give(positions=positions, **fields)
        steering = Batch(_structs.Steering(), RESULTS, len(positions), self.dimensions)
        results = [steering.receive(name, out) for name, out in outs.items()]
        with self._flock as flock:
            c.steer(flock, agents.pointer, steering.pointer)
        return results

    def steer(
        self,
        positions: ArrayLike,
        velocities: ArrayLike | None = None,
        *,
        out: Array | None = None,
        **fields: ArrayLike,
    ) -> Array:
        """The accelerations, in m/s^2."""
        return self._steer({"acceleration": out}, positions, velocities=velocities, **fields)[0]

    def rules(
        self, positions: ArrayLike, velocities: ArrayLike | None = None, **fields: ArrayLike
    ) -> Rules:
        """The accelerations with their parts."""
        outs = dict.fromkeys(Rules._fields)
        return Rules(*self._steer(outs, positions, velocities=velocities, **fields))

    def displacements(
        self,
        positions: ArrayLike,
        radii: ArrayLike,
        *,
        out: Array | None = None,
        **fields: ArrayLike,
    ) -> Array:
        """What to add to the positions so that bodies no longer overlap, in m."""
        return self._steer({"displacement": out}, positions, radii=radii, **fields)[0]
