"""A flock that drove holds and moves."""

from __future__ import annotations

import ctypes
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, Batch, Column, address, as_ids, as_numbers, as_values, as_vectors
from ._errors import BadInput, Unsupported
from ._resource import take_steps
from .kernel import AGENT_FIELDS, Kernel
from .snapshot import Snapshot, put_back, take

# A flock gets each of these arrays when the field is first given, and behaves differently after.
OPTIONAL_ARRAYS = {
    "forces": "force_x",
    "wanted": "wanted_x",
    "has_wanted": "has_wanted",
    "profile_indices": "profile",
    "groups": "group",
    "max_speeds": "max_speed",
    "radii": "radius",
    "masses": "mass",
    "ids": "id",
    "ghosts": "ghost",
}
LANES = 16  # the library's arrays are padded to a multiple of this


class Storage:
    """The flock's own arrays, in grid order. No view of them may outlive the flock's lock."""

    def __init__(self, flock: Any) -> None:
        self.arrays = _structs.Arrays()
        c.flock_arrays(flock, ctypes.byref(self.arrays), ctypes.sizeof(self.arrays))
        self.index = self.view("index", np.uint32)

    def view(self, name: str, dtype: Any = np.float32) -> Array:
        if self.arrays.count == 0:
            return np.empty(0, dtype)
        memory = (ctypes.c_uint32 * self.arrays.count).from_address(getattr(self.arrays, name))
        return np.frombuffer(memory, dtype)

    def in_host_order(self, in_grid_order: Array) -> Array:
        result = np.empty_like(in_grid_order)
        result[self.index] = in_grid_order
        return result

    def gather(self, names: list[str]) -> Array:
        return self.in_host_order(np.stack([self.view(name) for name in names], axis=1))


class Flock(Kernel):
    """Agents on a plane or in a volume, as `positions` has the shape (N, 2) or (N, 3).

        flock = drove.Flock(positions, velocities, radii=0.3, profiles=drove.Profile(sight=3))
        flock.step(1 / 30, steps=100)

    A further keyword is a field, named as the attributes below are, or an option of Kernel. One
    value stands for every agent. Agents stay in the order given. Each attribute is a read-only
    copy: assign to it, or call `write`, to change the flock.
    """

    positions = Column("m. To set it is to teleport them.")
    velocities = Column("m/s.")
    headings = Column("Unit vectors, kept at rest; 0 for one that has never moved.")
    forces = Column("m/s^2, added in every step until they are changed.")
    wanted = Column("m/s: each steers to go at this velocity, and avoids others on the way.")
    has_wanted = Column("1 for one that has been given `wanted`. Write 0 to take that away.")
    profile_indices = Column("Into `profiles`.")
    groups = Column("Each sees only its own group, and parts from all.")
    max_speeds = Column("m/s; the lower of this and the profile's holds.")
    radii = Column("m. Agents with a radius are bodies, which do not overlap.")
    masses = Column("Of two bodies that touch, the heavier gives way less.")
    ids = Column("All different. With them, the agents' order changes no result.")
    ghosts = Column("1 for a copy of an agent that is stepped elsewhere.")
    seen = Column("How many each saw in the last step.")
    handles = Column("Each names one agent for as long as it lives, in this flock alone.")

    def __init__(
        self, positions: ArrayLike | None = None, velocities: ArrayLike | None = None, **more: Any
    ) -> None:
        fields = {name: more.pop(name) for name in AGENT_FIELDS if name in more}
        if positions is None:
            positions = np.empty((0, more.get("dimensions", 2)))
        positions = as_numbers("positions", positions)
        if positions.shape != (0,) and positions.shape[1:] not in ((2,), (3,)):
            raise BadInput(f"positions has shape {positions.shape}; it must be (N, 2) or (N, 3)")
        super().__init__(**{"dimensions": max(positions.shape[-1], 2), **more})
        batch = self._newcomers(positions, velocities=velocities, **fields)
        c.flock_add(self._flock.pointer, batch.pointer)

    def __len__(self) -> int:
        with self._flock as flock:
            return int(c.flock_count(flock))

    def __repr__(self) -> str:
        return f"<drove.Flock of {len(self)} agents in {self.dimensions} dimensions>"

    def _batch(self, count: int) -> Batch:
        return Batch(_structs.Agents(), AGENT_FIELDS, count, self.dimensions)

    def _newcomers(self, positions: ArrayLike, **fields: ArrayLike | None) -> Batch:
        positions = as_vectors("positions", positions, self.dimensions)
        return self._batch(len(positions)).give(positions=positions, **fields)

    def _chosen(self, handles: ArrayLike | None) -> tuple[Batch, int | None]:
        if handles is None:
            return self._batch(len(self)), None
        array = as_ids("handles", handles, np.uint64)
        batch = self._batch(len(array))
        batch.arrays["chosen"] = array
        return batch, address(array)

    def add(
        self, positions: ArrayLike, velocities: ArrayLike | None = None, **fields: ArrayLike
    ) -> Array:
        """Adds agents after the others, and returns their handles."""
        batch = self._newcomers(positions, velocities=velocities, **fields)
        handles = batch.receive("handles")
        with self._flock as flock:
            c.flock_add(flock, batch.pointer)
        return handles

    def remove(self, handles: ArrayLike) -> None:
        """The others keep their order and their handles."""
        array = as_ids("handles", handles, np.uint64)
        with self._flock as flock:
            c.flock_remove(flock, address(array), len(array))

    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """A copy for `roll_back`. To reuse an old one is quicker."""
        with self._flock:
            return take(c.flock_snapshot, self._flock, into, self._profiles)

    def roll_back(self, snapshot: Snapshot) -> None:
        """Makes it as it was then, with the same handles."""
        with self._flock:
            self._profiles = put_back(c.flock_roll_back, self._flock, snapshot)

    def read(
        self, field: str, handles: ArrayLike | None = None, *, out: Array | None = None
    ) -> Array:
        """One field of these agents, or of all, in a new array or in `out`."""
        with self._flock as flock:
            batch, chosen = self._chosen(handles)
            result = batch.receive(field, out)
            c.flock_read(flock, chosen, batch.pointer)
        return result

    def write(self, handles: ArrayLike | None = None, **fields: ArrayLike) -> None:
        """Changes fields of these agents, or of all."""
        with self._flock as flock:
            batch, chosen = self._chosen(handles)
            c.flock_write(flock, chosen, batch.give(**fields).pointer)

    def step(self, dt: float = 1 / 30, steps: int = 1) -> None:
        """Other threads run meanwhile, and Ctrl-C stops it after a whole step."""
        seconds = float(dt)
        take_steps(self._flock, steps, lambda flock, left: c.py_step_flock(flock, seconds, left))

    def wait(self) -> None:
        """On a device, steps are only queued. This waits for them, as reading does."""
        with self._flock as flock:
            c.flock_wait(flock, None)

    def accelerations(self) -> Array:
        """What the next step would apply, in m/s^2. It updates `seen`."""
        with self._flock as flock:
            if c.flock_steer(flock):
                raise Unsupported("accelerations() cannot run on a device; use Steering there")
            return Storage(flock).gather([f"acceleration_{axis}" for axis in self._axes])

    def listen(self, signal: ArrayLike) -> Array:
        """For each agent, the greatest signal among the others within its sight, or else 0."""
        with self._flock as flock:
            count = len(self)
            given = as_values("signal", signal, np.float32, count)
            if np.isnan(given).any():
                raise BadInput("signal holds a NaN")
            c.flock_bin(flock)
            storage = Storage(flock)
            sent, heard = np.zeros((2, count + LANES), np.float32)
            sent[:count] = given[storage.index]
            c.flock_listen(flock, address(sent), address(heard))
            return storage.in_host_order(heard[:count])

    @property
    def hash(self) -> str:
        """A digest of every agent's state. It may change between releases."""
        with self._flock as flock:
            digest = c.flock_hash(flock)
            self.wait()  # to raise if a device has failed
            return f"{digest:016x}"

    @property
    def _axes(self) -> list[str]:
        return ["x", "y", "z"][: self.dimensions]

    @property
    def _motion(self) -> list[str]:
        return self._axes + [f"v{axis}" for axis in self._axes]

    def __getstate__(self) -> dict[str, Any]:
        """The origin and the raw floats let a copy go on with the same bits."""
        with self._flock as flock:
            given = Storage(flock).arrays
            names = [name for name, array in OPTIONAL_ARRAYS.items() if getattr(given, array)]
            return super().__getstate__() | {
                "fields": {name: self.read(name) for name in ["positions", *names]},
                "motion": Storage(flock).gather(self._motion),
                "origin": c.flock_origin(flock).as_dict(),
            }

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        flock = self._flock.pointer
        batch = self._newcomers(**state["fields"])
        c.flock_add(flock, batch.pointer)
        c.flock_set_origin(flock, _structs.Origin(**state["origin"]))
        storage = Storage(flock)
        for name, column in zip(self._motion, state["motion"].T):
            storage.view(name)[:] = column[storage.index]
