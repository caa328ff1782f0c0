"""What a resident flock and steering only have in common."""

from __future__ import annotations

import ctypes
import dataclasses
import math
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, Field, address, as_numbers, as_point, as_values, as_vectors
from ._attributes import FixedAttributes
from ._checks import unknown
from ._errors import BadInput
from ._names import ISA_NAMES
from ._resource import Resource
from .device import open_device

AGENT_FIELDS = {
    "positions": Field("position", np.float64, is_vector=True),
    "velocities": Field("velocity", np.float32, is_vector=True),
    "headings": Field("heading", np.float32, is_vector=True),
    "forces": Field("force", np.float32, is_vector=True),
    "wanted": Field("wanted", np.float32, is_vector=True),
    "has_wanted": Field("has_wanted", np.uint32),
    "profile_indices": Field("profile", np.uint32),
    "groups": Field("group", np.uint32),
    "max_speeds": Field("max_speed", np.float32),
    "radii": Field("radius", np.float32),
    "masses": Field("mass", np.float32),
    "ids": Field("id", np.uint32),
    "ghosts": Field("ghost", np.uint32),
    "seen": Field("seen", np.uint32, can_be_given=False),
    "handles": Field("handle", np.uint64, can_be_given=False),
}
POINTS_PER_CALL = 4096  # so that Ctrl-C is soon noticed


@dataclass(frozen=True)
class Profile:
    """How one kind of agent behaves. The defaults are the standard profile of docs/rules.md."""

    sight: float = 5
    space: float = 1.5
    view_degrees: float = 270
    cohesion: float = 0.4
    alignment: float = 1
    separation: float = 3
    max_speed: float = 2
    max_acceleration: float = math.inf
    driven: bool = False
    min_speed: float = 0
    responsiveness: float = 4
    look_ahead: float = 4
    time_gap: float = 0.66
    crowding: float = 1
    keep_right: float = 1


def set_profiles(flock: Any, profiles: Sequence[Profile]) -> None:
    table = [_structs.Profile(**dataclasses.asdict(profile)) for profile in profiles]
    c.flock_set_profiles(flock, (_structs.Profile * len(table))(*table), len(table))


def kernel_options(isa: str = "best", **values: Any) -> _structs.Options:
    if isa not in ISA_NAMES:
        raise unknown("instruction set", isa, ISA_NAMES)
    options = _structs.Options()
    c.options_init(ctypes.byref(options), ctypes.sizeof(options))
    options.update({"isa": ISA_NAMES.index(isa), **values})
    return options


def stats_of(flock: Any) -> dict[str, Any]:
    stats = _structs.Stats()
    c.flock_stats(flock, ctypes.byref(stats), ctypes.sizeof(stats))
    return stats.as_dict() | {"isa": ISA_NAMES[stats.isa]}


def query_balls(flock: Any, points: Array, radius: ArrayLike) -> tuple[Array, Array]:
    """The offsets and the indices of Kernel.query_many."""
    balls = np.zeros((len(points), 4))
    balls[:, : points.shape[1]] = points
    balls[:, 3] = as_values("radius", radius, np.float64, len(points))
    counts = np.zeros(len(points) + 1, np.uintp)
    pieces = [np.empty(0, np.uint32)]
    room = np.empty(1024, np.uint32)
    first = 0
    while first < len(points):
        some = balls[first:][:POINTS_PER_CALL]
        found = counts[1:][first:][: len(some)]
        c.py_query(flock, address(some), len(some), address(found), address(room), len(room))
        total = int(found.sum())
        if total > len(room):
            room = np.empty(2 * total, np.uint32)
        else:
            pieces.append(room[:total].copy())
            first += len(some)
    return np.cumsum(counts, dtype=np.intp), np.concatenate(pieces)


class Kernel(FixedAttributes):
    """The options, profiles and queries of Flock and Steering.

    dimensions: 2 or 3.
    profiles: one Profile, or a table that agents' profile_indices choose from.
    threads: the most to use; 0 for all that are allowed. Results do not depend on it.
    isa: one of instruction_sets(), or "best". Nor do they depend on that.
    device: "cpu", "gpu", or a name from devices(). Nor on that.
    budget: the most candidates that count for one agent; 0 keeps neighbours exact.
    bounds: the lowest and the highest corner of walls to bounce off.
    wrap: the size of a world whose opposite sides are joined; 0 for an axis that does not wrap.
    capacity, contact_passes, fixed_origin, fixed_grid: as in drove_options.
    """

    def __init__(
        self,
        dimensions: int = 2,
        *,
        profiles: Profile | Sequence[Profile] = Profile(),
        threads: int = 0,
        isa: str = "best",
        device: str = "cpu",
        budget: int = 0,
        bounds: ArrayLike | None = None,
        wrap: ArrayLike | None = None,
        capacity: int = 0,
        contact_passes: int = 0,
        fixed_origin: bool = False,
        fixed_grid: bool = False,
    ) -> None:
        if dimensions not in (2, 3):
            raise BadInput(f"dimensions is {dimensions}; it must be 2 or 3")
        settings: dict[str, Any] = {
            "dimensions": dimensions,
            "threads": threads,
            "budget": budget,
            "capacity": capacity,
            "contact_passes": contact_passes,
            "fixed_origin": fixed_origin,
            "fixed_grid": fixed_grid,
        }
        if bounds is not None:
            low, high = as_vectors("bounds", as_numbers("bounds", bounds), dimensions, 2).tolist()
            settings.update(zip(["min_x", "min_y", "min_z"], low))
            settings.update(zip(["max_x", "max_y", "max_z"], high))
        if wrap is not None:
            settings.update(zip(["wrap_x", "wrap_y", "wrap_z"], as_point("wrap", wrap, dimensions)))
        self._open(settings, profiles, isa, device)

    def _open(
        self, settings: dict[str, Any], profiles: Profile | Sequence[Profile], isa: str, device: str
    ) -> None:
        self._settings = settings
        self._device = device
        options = kernel_options(isa, **settings)
        with nullcontext() if device == "cpu" else open_device(device) as options.device:
            self._flock = Resource(
                lambda to: c.flock_create(ctypes.byref(options), to), c.flock_destroy
            )
        self.profiles = [profiles] if isinstance(profiles, Profile) else profiles

    def __getstate__(self) -> dict[str, Any]:
        """The instruction set is left out, since another machine may lack it."""
        profiles = [dataclasses.asdict(profile) for profile in self.profiles]
        return {"settings": self._settings, "profiles": profiles, "device": self._device}

    def __setstate__(self, state: dict[str, Any]) -> None:
        profiles = [Profile(**values) for values in state["profiles"]]
        self._open(state["settings"], profiles, "best", state.get("device", "cpu"))

    @property
    def device(self) -> str:
        """The name that it was given."""
        return self._device

    @property
    def dimensions(self) -> int:
        """2 or 3."""
        return int(self._settings["dimensions"])

    @property
    def profiles(self) -> Sequence[Profile]:
        """The table of profiles. Assign to replace it."""
        return self._profiles

    @profiles.setter
    def profiles(self, profiles: Sequence[Profile]) -> None:
        table = tuple(profiles)
        with self._flock as flock:
            set_profiles(flock, table)
            self._profiles = table

    @property
    def stats(self) -> dict[str, Any]:
        """The fields of drove_stats: the instruction set, workers, bytes and the last step."""
        with self._flock as flock:
            return stats_of(flock)

    def time_phases(self, on: bool = True) -> None:
        """Has `stats` split each step's time by phase."""
        with self._flock as flock:
            c.flock_time_phases(flock, bool(on))

    def query(self, point: ArrayLike, radius: float) -> Array:
        """The indices of the agents that are nearer than `radius`, rising."""
        return np.sort(self.query_many([as_point("point", point, self.dimensions)], radius)[1])

    def query_many(self, points: ArrayLike, radius: ArrayLike) -> tuple[Array, Array]:
        """Offsets and indices: point n finds indices[offsets[n]:offsets[n + 1]], in no order."""
        with self._flock as flock:
            return query_balls(flock, as_vectors("points", points, self.dimensions), radius)
