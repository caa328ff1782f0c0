"""Gathers frames into the columns of drove run --trace."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import Array

if TYPE_CHECKING:
    from .simulation import Simulation

NAMES = ["time", "kind", "id", "x", "y", "z", "vx", "vy", "state"]


def repeated(text: str, count: int) -> Array:
    """Every row refers to the one string."""
    return np.array([text], object).repeat(count)


class Trace:
    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation
        self.pieces: list[list[Array]] = []

    def _add(self, kind: str, agents: Any, states: Array) -> None:
        count = len(states)
        time = np.full(count, self.simulation.seconds)
        place = [*agents.positions.T, agents.heights, *agents.velocities.T.astype(np.float32)]
        self.pieces.append([time, repeated(kind, count), agents.ids, *place, states])

    def add_frame(self) -> None:
        sheep, dogs, people = self.simulation.sheep, self.simulation.dogs, self.simulation.people
        with self.simulation._sim:
            self._add("sheep", sheep, np.array(sheep.state_names, object)[sheep.states])
            self._add("dog", dogs, np.array(dogs.policies, object))
            self._add("person", people, np.array(people.state_names, object)[people.states])

    def _named(self, ids: Array, kinds: Array) -> Array:
        """Ids stay numbers, unless an agent file gave some that are not."""
        namers = {
            "sheep": self.simulation.sheep._names_of,
            "person": self.simulation.people._names_of,
        }
        names = np.empty(len(ids), object)
        any_differ = False
        for kind in "sheep", "dog", "person":
            rows = kinds == kind
            distinct, places = np.unique(ids[rows], return_inverse=True)
            numbers = list(map(str, distinct))
            texts = namers[kind](distinct) if kind in namers else numbers
            any_differ |= texts != numbers
            names[rows] = np.array(texts, object)[places]
        return names if any_differ else ids.astype(np.int64)

    def columns(self) -> dict[str, Array]:
        columns = dict(zip(NAMES, map(np.concatenate, zip(*self.pieces))))
        return columns | {"id": self._named(columns["id"], columns["kind"])}
