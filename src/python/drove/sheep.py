"""A simulation's sheep, and how they behave. docs/sheep.md has the settings."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._agents import SHARED_FIELDS, Population
from ._arrays import Array, Column, Field, address, as_positions
from ._checks import unknown
from ._errors import BadInput
from ._places import Place, area_on_floor, view_on_floors
from ._struct import Struct

ANY_STATE = 2**32 - 1
Row = TypeVar("Row", bound=Struct)


def table_of(kind: type[Row], row_at: Callable[..., int], sim: Any) -> list[Row]:
    rows = [kind()]
    while row_at(sim, len(rows) - 1, ctypes.byref(rows[-1]), ctypes.sizeof(kind)):
        rows.append(kind())
    return rows[:-1]


class Sheep(Population):
    """Simulation.sheep. They are in order of id, and each attribute is a read-only copy."""

    states = Column("Indices into `state_names`.")
    alarms = Column("From 0 to 1.")
    normals = Column("Of the ground: along x, along y, and up.")

    _struct = _structs.Sheep
    _fields = SHARED_FIELDS | {
        "headings": Field("heading", np.float32, is_vector=True),
        "states": Field("state", np.uint32),
        "alarms": Field("alarm", np.float32),
        "normals": Field("normal", np.float32, can_be_given=False, width=(3,)),
    }
    _c = {
        "count": c.sim_count,
        "read": c.sim_read,
        "remove": c.sim_remove,
        "flock": c.sim_flock,
        "name": c.scene_sheep_name,
    }

    def add(
        self, positions: ArrayLike, velocities: ArrayLike | None = None, **fields: ArrayLike
    ) -> Array:
        """Returns their ids. The fields are headings, states and alarms."""
        positions = as_positions("positions", positions)
        batch = self._batch(len(positions)).give(
            positions=positions, velocities=velocities, **fields
        )
        with self._sim as sim:
            before = len(self)
            c.sim_add(sim, batch.pointer)
            return self.read("ids")[before:]

    def scatter(self, count: int, area: Place | None = None) -> Array:
        """Adds sheep at random over an area, or anywhere walkable. Returns their ids."""
        corners, z = area_on_floor("area", area)
        with self._sim as sim:
            before = len(self)
            c.sim_scatter(sim, count, view_on_floors(corners, z), len(corners))
            return self.read("ids")[before:]

    def changes(self, since_step: int) -> Array:
        """Each sheep's latest change of state since then, as records of step, id, from and to."""
        with self._sim as sim:
            changes = np.empty(len(self), _structs.Change)
            return changes[: c.sim_changes(sim, since_step, address(changes), len(changes))]

    def explain(self, id: int) -> dict[str, Array]:
        """The forces on one sheep, and the ends of its rays: the fields of drove_explanation."""
        explanation = _structs.Explanation()
        with self._sim as sim:
            if not c.sim_explain(sim, id, ctypes.byref(explanation), ctypes.sizeof(explanation)):
                raise BadInput(f"there is no sheep {id}")
        return {name: np.array(value) for name, value in explanation.as_dict().items()}

    @property
    def traits(self) -> dict[str, float]:
        """What holds in every state. It is a copy: call set_traits to change any."""
        traits = _structs.Traits()
        with self._sim as sim:
            c.sim_traits(sim, ctypes.byref(traits), ctypes.sizeof(traits))
        return traits.as_dict()

    def set_traits(self, **changes: float) -> None:
        """As in set_traits(dog_range=10)."""
        with self._sim as sim:
            c.sim_set_traits(sim, ctypes.byref(_structs.Traits(**self.traits | changes)))

    @property
    def state_settings(self) -> dict[str, dict[str, float]]:
        """The weights of each state, by its name. It is a copy: call set_state to change any."""
        with self._sim as sim:
            states = [state.as_dict() for state in table_of(_structs.State, c.sim_state, sim)]
        return {state.pop("name").decode(): state for state in states}

    @property
    def state_names(self) -> list[str]:
        """At first: grazing, eating and stressed."""
        return list(self.state_settings)

    def _index_of(self, state: str) -> int:
        if state not in self.state_names:
            raise unknown("state", state, self.state_names)
        return self.state_names.index(state)

    def set_state(self, name: str, like: str | None = None, **changes: float) -> None:
        """Changes a state's weights. A new state must say which it is `like`."""
        with self._sim as sim:
            known = self.state_settings
            model = list(known.values())[self._index_of(like or name)]
            state = _structs.State(name=name.encode(), **model | changes)
            c.sim_set_state(sim, [*known, name].index(name), ctypes.byref(state))

    @property
    def transitions(self) -> list[dict[str, Any]]:
        """In order, with the keys that they have in a scene. Assign to replace them all."""
        with self._sim as sim:
            names = dict(enumerate(self.state_names)) | {ANY_STATE: "any"}
            rows = [row.as_dict() for row in table_of(_structs.Transition, c.sim_transition, sim)]
        return [row | {"from": names[row["from"]], "to": names[row["to"]]} for row in rows]

    @transitions.setter
    def transitions(self, transitions: Iterable[Mapping[str, Any]]) -> None:
        given = list(transitions)
        table = (_structs.Transition * len(given))()
        with self._sim as sim:
            for row, values in zip(table, given):
                source = values.get("from", "any")
                c.transition_init(ctypes.byref(row), ctypes.sizeof(row))
                row.update(
                    {
                        **values,
                        "from": ANY_STATE if source == "any" else self._index_of(source),
                        "to": self._index_of(values.get("to", "")),
                    }
                )
            c.sim_set_transitions(sim, table, len(table))
