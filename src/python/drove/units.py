"""What a game does with people, besides sending them to goals. docs/games.md shows it in use."""

from __future__ import annotations

import ctypes
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._agents import Population
from ._arrays import Array, Batch, Field, address, as_ids, as_numbers, as_point, as_vectors, view_of
from ._checks import check_unsigned, unknown
from ._errors import BadInput
from ._places import Place, point_on_floor

NOBODY = 2**32 - 1
SHAPES = ["block", "line", "as-they-stand"]
EVENTS = ["entered", "arrived", "left", "lost_route", "took_link", "reached_stage"]
DISC, CONE, RAY, NEAREST = range(4)

QUERY_FIELDS = {
    "points": Field("position", np.float64, is_vector=True, has_floor=True),
    "directions": Field("direction", np.float32, is_vector=True),
    "range": Field("ranges", np.float32),
    "masks": Field("masks", np.uint32),
    "but": Field("except", np.uint32),
    "counts": Field("found", np.uint32),
    "reaches": Field("reach", np.float32),
}


class Found(NamedTuple):
    """A row for each point, nearest first. Short rows end in NOBODY, at an infinite distance."""

    ids: Array
    distances: Array  # m to the edge of each body; for a ray, along it
    counts: Array  # of all that there are, which may be more than a row holds
    reaches: Array  # m: the range, or for a ray how far it went before a wall


def mask_of(groups: ArrayLike) -> int:
    return sum({1 << min(group, 31) for group in as_ids("groups", groups).tolist()})


class Units(Population):
    """These are methods of People."""

    def place(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Teleports them. They go on to their goals; for one who has none, it is their new post."""
        array = as_ids("ids", ids)
        batch = self._batch(len(array)).give(positions=positions)
        with self._sim as sim:
            c.sim_place_people(sim, address(array), len(array), batch.struct.position)

    def push(self, ids: ArrayLike, impulses: ArrayLike) -> None:
        """Throws each at impulse / mass in m/s. That fades, and takes them 0.4 s times as far."""
        array = as_ids("ids", ids)
        vectors = as_vectors("impulses", impulses, count=len(array))
        with self._sim as sim:
            c.sim_push_people(sim, address(array), len(array), view_of(vectors))

    def drive(self, ids: ArrayLike, velocities: ArrayLike) -> None:
        """They go at these velocities, as a player does, until they are driven or sent again."""
        array = as_ids("ids", ids)
        vectors = as_vectors("velocities", velocities, count=len(array))
        with self._sim as sim:
            c.sim_drive_people(sim, address(array), len(array), view_of(vectors))

    def send_squad(
        self,
        ids: ArrayLike,
        to: Place,
        shape: str = "block",
        *,
        facing: ArrayLike = (0, 0),
        spacing: float = 0,
        columns: int = 0,
    ) -> Array:
        """In a "block", a "line" or "as-they-stand". Returns the x and y of each one's slot."""
        if shape not in SHAPES:
            raise unknown("shape", shape, SHAPES)
        array = as_ids("ids", ids)
        slots = np.empty((len(array), 2))
        formation = _structs.Formation(
            shape=SHAPES.index(shape), columns=columns, spacing=spacing, slots=view_of(slots)
        )
        formation.x, formation.y, formation.z = point_on_floor("to", to)
        formation.facing_x, formation.facing_y = as_point("facing", facing)
        with self._sim as sim:
            c.sim_send_squad(sim, address(array), len(array), ctypes.byref(formation))
        return slots

    def _find(
        self,
        query: _structs.Query,
        points: ArrayLike,
        most: int | None,
        groups: ArrayLike | None,
        **fields: ArrayLike | None,
    ) -> Found:
        rows = as_numbers("points", points)
        if groups is not None and fields["masks"] is not None:
            raise BadInput("give groups or masks, and not both")
        query.groups = NOBODY if groups is None else mask_of(groups)
        batch = Batch(query, QUERY_FIELDS, len(rows) if rows.ndim > 1 or not rows.size else 1)
        batch.give(points=rows, **fields)
        counts, reaches = batch.receive("counts"), batch.receive("reaches")
        with self._sim as sim:
            if most is None:
                c.sim_find_people(sim, batch.pointer)
            query.most = check_unsigned(
                "most", int(counts.max(initial=0)) if most is None else most)
            hits = np.empty((batch.count, query.most), np.dtype(_structs.Hit))
            query.hits = address(hits)
            c.sim_find_people(sim, batch.pointer)
        row = 0 if rows.ndim == 1 and rows.size else slice(None)
        return Found(hits["id"][row], hits["distance"][row], counts[row], reaches[row])

    def within(
        self,
        points: ArrayLike,
        range: ArrayLike,
        *,
        directions: ArrayLike | None = None,
        degrees: float | None = None,
        most: int | None = None,
        groups: ArrayLike | None = None,
        masks: ArrayLike | None = None,
        but: ArrayLike | None = None,
        in_sight: bool = False,
    ) -> Found:
        """The bodies that reach into a disc round each point, or with `directions` into a cone.

        Only those in `groups` count; `masks` has such a choice for each point, as bits. `but` is an
        id to pass over. With `in_sight`, walls hide people. Rows hold all, or the `most` nearest.
        """
        if directions is None and degrees is not None:
            raise BadInput("degrees are for a cone, which needs directions")
        query = _structs.Query(
            shape=DISC if directions is None else CONE,
            degrees=90 if degrees is None else degrees,
            in_sight=int(bool(in_sight)),
        )
        return self._find(
            query, points, most, groups, range=range, directions=directions, masks=masks, but=but
        )

    def nearest(
        self,
        points: ArrayLike,
        most: int = 1,
        *,
        range: ArrayLike = math.inf,
        groups: ArrayLike | None = None,
        masks: ArrayLike | None = None,
        but: ArrayLike | None = None,
        in_sight: bool = False,
    ) -> Found:
        """So many bodies that are nearest to each point. The rest is as for `within`."""
        query = _structs.Query(shape=NEAREST, degrees=90, in_sight=int(bool(in_sight)))
        return self._find(query, points, most, groups, range=range, masks=masks, but=but)

    def cast(
        self,
        points: ArrayLike,
        directions: ArrayLike,
        range: ArrayLike,
        *,
        most: int | None = 1,
        groups: ArrayLike | None = None,
        masks: ArrayLike | None = None,
        but: ArrayLike | None = None,
    ) -> Found:
        """The first bodies that each ray meets before a wall. The rest is as for `within`."""
        query = _structs.Query(shape=RAY, degrees=90)
        return self._find(
            query, points, most, groups, range=range, directions=directions, masks=masks, but=but
        )

    @property
    def events(self) -> dict[str, Array]:
        """For the last call that stepped: who entered, arrived, left, lost_route, took_link and
        reached_stage. Each is a record array with the fields id, group and goal.
        """
        count = ctypes.c_size_t()
        with self._sim as sim:
            first = c.sim_events(sim, ctypes.byref(count))
            listed = np.empty(count.value, np.dtype(_structs.Event))
            if count.value:
                ctypes.memmove(address(listed), first, listed.nbytes)
        kinds, rest = listed["kinds"], listed[["id", "group", "goal"]]
        return {name: rest[kinds & 1 << bit > 0] for bit, name in enumerate(EVENTS)}

    def draw(
        self, share: float | None = None, origin: ArrayLike = (0, 0), *, out: Array | None = None
    ) -> Array:
        """Everyone as a drove_instance, `share` of the way through the last step.

        By default that is as far as Simulation.advance has got. `out` is an earlier result, or a
        longer array of that type; the part of it that was filled is returned.
        """
        dtype = np.dtype(_structs.Instance)
        if share is not None and not 0 <= share <= 1:
            raise BadInput(f"share is {share}; it must be from 0 to 1")
        with self._sim as sim:
            count = len(self)
            if out is None:
                out = np.empty(count, dtype)
            if not (isinstance(out, np.ndarray) and out.dtype == dtype and out.ndim == 1):
                raise BadInput("out must be an array like those that draw returns")
            if not out.flags.carray:
                raise BadInput("out must be writable, aligned and without gaps")
            x, y = as_point("origin", origin)
            c.sim_draw_people(sim, -1 if share is None else share, x, y, address(out), len(out))
        return out[:count]
