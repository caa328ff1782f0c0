"""What people are to do later: entries, journeys and announcements. See docs/planning.md."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping, Sequence
from typing import Any, Union

from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._checks import check_unsigned, unknown
from ._distributions import Spread, as_range, as_seconds, as_speed, described
from ._counting import count_of
from ._errors import BadInput
from ._places import Place, area_on_floor, view_on_floors
from .units import Units

NO_JOURNEY = 2**32 - 1
Stage = Union[int, Mapping[str, Any]]


def as_stage(given: Stage) -> _structs.Stage:
    keys = ["to", "wait", "until"]
    stage = given if isinstance(given, Mapping) else {"to": given}
    for key in set(stage) - set(keys):
        raise unknown("key of a stage", key, keys)
    if "to" not in stage:
        raise BadInput("a stage needs 'to', the index of a goal")
    wait = as_seconds("wait", stage.get("wait", 0))
    return _structs.Stage(goal=stage["to"], wait=wait, until_seconds=float(stage.get("until", 0)))


class Timetable(Units):
    """The part of People that plans ahead.

    A speed, a delay or a wait is a number, [low, high], {"normal": [mean, deviation]} or
    {"lognormal": [mu, sigma]}. The last two may have a "min" and a "max".
    """

    def add_journey(self, stages: Sequence[Stage] = (), delay: Spread = 0) -> int:
        """What comes before a goal. Returns its index.

        A stage is the index of a goal, or {"to": that, "wait": seconds, "until": seconds}.
        """
        with self._sim as sim:
            journey = int(c.sim_count_journeys(sim))
            self.set_journey(journey, stages, delay)
        return journey

    def set_journey(self, journey: int, stages: Sequence[Stage] = (), delay: Spread = 0) -> None:
        """Replaces one. Those who are on it finish the stage that they have begun."""
        table = (_structs.Stage * len(stages))(*map(as_stage, stages))
        given = _structs.Journey(stages=ctypes.addressof(table), stage_count=len(table))
        given.delay = as_seconds("delay", delay)
        with self._sim as sim:
            c.sim_set_journey(sim, journey, ctypes.byref(given))

    def announce(
        self,
        seconds: float,
        *,
        goal: int,
        group: int | None = None,
        leaves: bool = False,
        journey: int = NO_JOURNEY,
    ) -> None:
        """At that simulated time, sends all who are present, or those of one group."""
        it = _structs.Announcement()
        c.announcement_init(ctypes.byref(it), ctypes.sizeof(it))
        it.update({"at_seconds": float(seconds), "goal": goal, "journey": journey})
        it.update({"leaves": int(bool(leaves)), "group": it.group if group is None else group})
        with self._sim as sim:
            c.sim_announce(sim, ctypes.byref(it))

    def enter(
        self,
        count: int,
        area: Place | None = None,
        *,
        goal: int,
        seconds: ArrayLike = 0,
        every: float = 0,
        times: int = 1,
        per_second: float = 0,
        speed: Spread | None = None,
        stair_speed_up: Spread = 0,
        stair_speed_down: Spread = 0,
        journey: int = NO_JOURNEY,
        radius: float | None = None,
        leaves: bool = False,
        or_nearest: bool = False,
        mass: float = 1,
        priority: int = 0,
        turn_degrees: float = 0,
        group: int = 0,
    ) -> None:
        """Times people to appear over an area, at `seconds` or evenly over [from, to].

        As many come again `every` so many seconds, `times` in all. With `per_second` they come at
        random instead, from `seconds` on.
        """
        corners, z = area_on_floor("area", area)
        view = view_on_floors(corners, z)
        entry = _structs.Entry()
        c.entry_init(ctypes.byref(entry), ctypes.sizeof(entry))
        total = check_unsigned("count", count) * check_unsigned("times", times)
        entry.update({"count": total, "wave": count if times > 1 or every else 0})
        entry.update({"every_seconds": float(every), "per_second": float(per_second)})
        entry.update({"goal": goal, "journey": journey, "leaves": int(bool(leaves))})
        entry.or_nearest = int(bool(or_nearest))
        entry.update({"mass": mass, "turn_degrees": turn_degrees})
        entry.update({"priority": priority, "group": group})
        entry.corners, entry.corner_count = view, len(corners)
        entry.first_seconds, entry.last_seconds = as_range("seconds", seconds)
        entry.stair_speed_up = as_speed("stair_speed_up", stair_speed_up)
        entry.stair_speed_down = as_speed("stair_speed_down", stair_speed_down)
        if speed is not None:
            entry.speed = as_speed("speed", speed)
        if radius is not None:
            entry.radius = float(radius)
        with self._sim as sim:
            c.sim_set_entry(sim, count_of(c.sim_entry, sim, _structs.Entry), ctypes.byref(entry))

    @property
    def entries(self) -> list[dict[str, Any]]:
        """The timetable: each entry's `count`, how many have `entered`, its times and so on."""
        found: list[dict[str, Any]] = []
        entry = _structs.Entry()
        with self._sim as sim:
            while c.sim_entry(sim, len(found), ctypes.byref(entry), ctypes.sizeof(entry)):
                fields = {key: it for key, it in entry.as_dict().items() if "corner" not in key}
                speeds = {key: described(it) for key, it in fields.items() if "speed" in key}
                found.append(fields | speeds)
        return found
