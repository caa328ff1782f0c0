"""A simulation's people. docs/people.md says how they behave."""

from __future__ import annotations

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._agents import SHARED_FIELDS
from ._arrays import Array, Batch, Column, Field, address, as_ids, as_positions
from ._arrays import height_of_point, listed_points
from ._checks import check_unsigned
from ._errors import BadInput
from ._places import Place, area_on_floor, view_on_floors
from .site import corners_from, put_goal
from .timetable import Timetable

OWN_GOAL = 2**32 - 1
NO_GOAL = 2**32 - 2


class People(Timetable):
    """Simulation.people. They are in order of id, and each attribute is a read-only copy.

    Each makes for one of `goal_areas`, or for a point of their own, or has no goal. The fields that
    may be given are velocities, goals, own_goals, speeds, radii, leaves, or_nearest, masses,
    priorities, turn_degrees, groups, facings, stair_speeds_up, stair_speeds_down and journeys.
    """

    state_names = ["walking", "arrived", "no-route", "on-a-link", "waiting", "idle", "driven"]
    state_names += ["paused"]

    states = Column("Indices into `state_names`.")
    goals = Column("Indices into `goal_areas`, or OWN_GOAL, or NO_GOAL.")
    own_goals = Column("m: the points of those whose goal is OWN_GOAL, and the posts of the idle.")
    speeds = Column("m/s, when nobody is in the way.")
    radii = Column("m.")
    leaves = Column("1 for one who is removed on arrival.")
    or_nearest = Column("1 for one who, with no route, goes as near as they can.")
    idle_seconds = Column("Since one who is walking last came nearer. At 60 they are stuck.")
    walked = Column("m that they have gone on their own feet.")
    masses = Column("The heavier is pushed aside less.")
    priorities = Column("From 0 to 15. Those with a lower one give way.")
    turn_degrees = Column("How fast they can turn, per second; 0 for no limit.")
    groups = Column("For queries, events and drawing. In a scene, the number of their group.")
    facings = Column("The way that they face while they stand or are driven, or 0.")
    stair_speeds_up = Column("m/s along the slope; 0 to be slowed as by any slope.")
    stair_speeds_down = Column("Likewise.")
    journeys = Column("Indices from `add_journey`, or NO_JOURNEY. Until it ends, goals are stages.")

    _struct = _structs.People
    _fields = SHARED_FIELDS | {
        "headings": Field("heading", np.float32, is_vector=True, can_be_given=False),
        "states": Field("state", np.uint32, can_be_given=False),
        "goals": Field("goal", np.uint32),
        "own_goals": Field("own_goal", np.float64, is_vector=True, has_floor=True),
        "speeds": Field("speed", np.float32),
        "radii": Field("radius", np.float32),
        "leaves": Field("leaves", np.uint32),
        "or_nearest": Field("or_nearest", np.uint32),
        "idle_seconds": Field("idle_seconds", np.float32, can_be_given=False),
        "walked": Field("walked", np.float32, can_be_given=False),
        "masses": Field("mass", np.float32),
        "priorities": Field("priority", np.uint32),
        "turn_degrees": Field("turn_degrees", np.float32),
        "groups": Field("group", np.uint32),
        "facings": Field("facing", np.float32, is_vector=True),
        "stair_speeds_up": Field("stair_speed_up", np.float32),
        "stair_speeds_down": Field("stair_speed_down", np.float32),
        "journeys": Field("journey", np.uint32),
    }
    _c = {
        "count": c.sim_count_people,
        "read": c.sim_read_people,
        "remove": c.sim_remove_people,
        "flock": c.sim_people_flock,
        "name": c.scene_person_name,
    }

    def _given(self, count: int, **fields: ArrayLike | None) -> Batch:
        batch = self._batch(count).give(**fields)
        if {"goals", "own_goals"} <= batch.arrays.keys() and count:
            if not np.any(batch.arrays["goals"] == OWN_GOAL):
                raise BadInput(
                    "own_goals are only for those whose goal is drove.OWN_GOAL, and nobody's is; "
                    "give goals or own_goals"
                )
        return batch

    def read(self, field: str, ids: ArrayLike | None = None, *, out: Array | None = None) -> Array:
        """One field of these people, or of all, in a new array or in `out`."""
        if ids is None:
            return super().read(field, out=out)
        array = as_ids("ids", ids)
        batch = self._batch(len(array))
        result = batch.receive(field, out)
        with self._sim as sim:
            c.sim_read_chosen_people(sim, address(array), batch.pointer)
        return result

    @property
    def goal_areas(self) -> list[Array]:
        """The corners of each goal; a point has one. Of several places, it gives the first."""
        with self._sim as sim:
            return [
                listed_points(partial(c.sim_goal_corner, sim, goal))
                for goal in range(c.sim_count_goals(sim))
            ]

    @property
    def goal_heights(self) -> Array:
        """Of the floor that each goal is on; NaN without a navmesh."""
        with self._sim as sim:
            goals = range(c.sim_count_goals(sim))
            return np.array([height_of_point(partial(c.sim_goal_corner, sim, n)) for n in goals])

    def places_of(self, goal: int) -> list[Array]:
        """The x, y and z of the corners of each of a goal's places."""
        found: list[Array] = []
        with self._sim as sim:
            while len(corners := corners_from(partial(c.sim_place_corner, sim, goal, len(found)))):
                found.append(corners)
        return found

    def add_goal(self, area: Place) -> int:
        """A point, an area, or {"any": [...], "by": "nearest"} of those. Returns its index."""
        with self._sim as sim:
            goal = int(c.sim_count_goals(sim))
            self.set_goal(goal, area)
        return goal

    def set_goal(self, goal: int, area: Place) -> None:
        """Moves a goal. Those who had arrived there set off again."""
        with self._sim as sim:
            put_goal(c.sim_router(sim), goal, area)

    def add(
        self, positions: ArrayLike, velocities: ArrayLike | None = None, **fields: ArrayLike
    ) -> Array:
        """Returns their ids."""
        positions = as_positions("positions", positions)
        batch = self._given(len(positions), positions=positions, velocities=velocities, **fields)
        ids = batch.receive("ids")
        with self._sim as sim:
            c.sim_add_people(sim, batch.pointer)
        return ids

    def scatter(self, count: int, area: Place | None = None, **fields: ArrayLike) -> Array:
        """Adds people at random over an area, or anywhere walkable. Returns their ids."""
        corners, z = area_on_floor("area", area)
        batch = self._given(check_unsigned("count", count), **fields)
        ids = batch.receive("ids")
        with self._sim as sim:
            c.sim_scatter_people(sim, batch.pointer, view_on_floors(corners, z), len(corners))
        return ids

    def check_area(self, area: Place, radius: float = 0.2) -> None:
        """Raises BadInput, as scatter would, if it has no place for a person."""
        corners, z = area_on_floor("area", area)
        with self._sim as sim:
            c.sim_check_area(sim, view_on_floors(corners, z), len(corners), float(radius))

    def send(self, ids: ArrayLike, **fields: ArrayLike | None) -> None:
        """Changes any fields but velocities and radii. One who is given a goal sets off again."""
        array = as_ids("ids", ids)
        batch = self._given(len(array), **fields)
        with self._sim as sim:
            c.sim_send_people(sim, address(array), batch.pointer)
