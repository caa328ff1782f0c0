"""Sheep, dogs and people on a ground."""

from __future__ import annotations

import ctypes
import math
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, address, as_numbers, at_points, check_finite
from ._arrays import height_of_point, listed_points
from ._attributes import FixedAttributes
from ._checks import check_unsigned
from ._errors import BadInput, DroveWarning
from ._places import Place, area_on_floor, points_on_floors, view_on_floors
from ._resource import Resource, saved_bytes, take_steps
from ._trace import Trace
from .dogs import Dogs, Policy, fill_order
from .ground import Ground, as_hexes
from .kernel import kernel_options
from .measures import Measures
from .people import People
from .scene import Scene, SceneSource
from .sheep import Sheep
from .site import Site
from .snapshot import Snapshot, put_back, take

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Simulation(FixedAttributes):
    """An empty simulation on a ground, or on an open plane. Most start from a scene instead:

        sim = drove.Simulation.from_scene("gate.yaml", seed=3)
        sim.step(300)
        sim.sheep.positions, sim.dogs.positions, sim.people.positions

    `threads` and `isa` are as for a Flock, and change no result. The other options are those of
    drove_sim_options. A pickle holds the ground or the scene, and any policies that are functions.
    """

    def __init__(
        self,
        ground: Ground | None = None,
        *,
        seed: int = 1,
        step_seconds: float = 1 / 30,
        threads: int = 0,
        isa: str = "best",
        max_substeps: int = 8,
        grass_span: float = 0,
        ignores_crowd: bool = False,
    ) -> None:
        values = {"seed": seed, "step_seconds": step_seconds, "grass_span": grass_span}
        values["ignores_crowd"] = int(bool(ignores_crowd))
        self._open(ground or Ground(), c.sim_create, values, threads, isa, max_substeps)

    def _open(
        self,
        place: Ground | Scene,
        create: Callable[[Any, Any], None],
        values: Mapping[str, Any],
        threads: int,
        isa: str,
        max_substeps: int,
    ) -> None:
        self._place = place
        self._settings = {"threads": threads, "max_substeps": max_substeps}
        self._policies: dict[int, Policy] = {}
        self._orders: dict[int, _structs.Order] = {}  # which the library points to
        kernel = kernel_options(isa, threads=threads)
        options = _structs.SimOptions()
        c.sim_options_init(ctypes.byref(options), ctypes.sizeof(options))
        if isinstance(place, Scene):
            options = place._options()
        options.update(
            {
                "ground": self.ground._pointer,
                "kernel": ctypes.addressof(kernel),
                "max_substeps": max_substeps,
                **values,
            }
        )
        self._sim = Resource(lambda to: create(ctypes.byref(options), to), c.sim_destroy, place)

    @classmethod
    def from_scene(
        cls,
        scene: Scene | SceneSource,
        *,
        seed: int | None = None,
        changes: Mapping[str, Any] | None = None,
        threads: int = 0,
        isa: str = "best",
        max_substeps: int = 8,
    ) -> Simulation:
        """Starts a Scene, a scene's file or a mapping. `changes` are as for a Scene."""
        own = (
            Scene(scene, changes)
            if not isinstance(scene, Scene)
            else scene.with_changes(changes)
            if changes
            else scene
        )
        simulation = cls.__new__(cls)
        simulation._open(
            own,
            lambda *rest: c.scene_start(own._scene.pointer, *rest),
            {} if seed is None else {"seed": seed},
            threads,
            isa,
            max_substeps,
        )
        own._check_routes(simulation._sim.pointer)
        return simulation

    @classmethod
    def load(
        cls,
        saved: bytes,
        place: Ground | Scene | SceneSource | None = None,
        *,
        threads: int = 0,
        isa: str = "best",
        max_substeps: int = 8,
    ) -> Simulation:
        """Goes on from what `save` or drove run --save gave, on the same ground or scene.

        A scene may have another duration, other times for its gates, and other people who are yet
        to enter. Any other change is refused.
        """
        own = (
            Ground()
            if place is None
            else place
            if isinstance(place, (Ground, Scene))
            else Scene(place)
        )
        simulation = cls.__new__(cls)
        simulation._load(saved, own, isa=isa, threads=threads, max_substeps=max_substeps)
        if isinstance(own, Scene) and not c.scene_is_recorded(simulation._sim.pointer):
            message = "the save does not record its scene, so edits to that cannot be told"
            warnings.warn(message, DroveWarning, stacklevel=2)
        return simulation

    def _load(self, saved: bytes, place: Ground | Scene, **settings: Any) -> None:
        content = memoryview(saved).tobytes()
        load = c.sim_load
        if isinstance(place, Scene):
            load = partial(c.scene_resume, place._scene.pointer)
        self._open(
            place, lambda options, to: load(options, content, len(content), to), {}, **settings
        )

    def save(self) -> bytes:
        """All that later steps depend on, but for the ground and policies that are functions."""
        with self._sim as sim:
            return saved_bytes(c.sim_save, sim)

    def snapshot(self, into: Snapshot | None = None) -> Snapshot:
        """A copy for `roll_back`, far quicker than `save`. To reuse an old one is quicker still."""
        with self._sim:
            return take(c.sim_snapshot, self._sim, into, dict(self._policies))

    def roll_back(self, snapshot: Snapshot) -> None:
        """Makes it as it was then. The same calls give the same bits again."""
        with self._sim:
            self._policies = dict(put_back(c.sim_roll_back, self._sim, snapshot))

    def __getstate__(self) -> dict[str, Any]:
        return {
            "saved": self.save(),
            "place": self._place,
            "settings": self._settings,
            "policies": dict(self._policies),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._load(state["saved"], state["place"], isa="best", **state["settings"])
        for dog, policy in state["policies"].items():
            self.dogs.set_policy(dog, policy)

    def __repr__(self) -> str:
        return (
            f"<drove.Simulation of {len(self.sheep)} sheep, {len(self.dogs)} dogs and "
            f"{len(self.people)} people, at {self.seconds:.1f} s>"
        )

    # ---- What is in it ----

    @property
    def sheep(self) -> Sheep:
        """Read them, add them, and change how they behave."""
        return Sheep(self)

    @property
    def dogs(self) -> Dogs:
        """Read them, add them, and give them policies."""
        return Dogs(self)

    @property
    def people(self) -> People:
        """Read them, add them, and give them goals."""
        return People(self)

    @property
    def measures(self) -> Measures:
        """Counting lines and areas, each person's times, and the map of density."""
        return Measures(self)

    @property
    def site(self) -> Site:
        """To add and remove obstacles, zones and links, and to ask the way."""
        return Site(self._sim, c.sim_router(self._sim.pointer))

    @property
    def scene(self) -> Scene | None:
        """The one that it started from, which works its gates and lets its people in."""
        return self._place if isinstance(self._place, Scene) else None

    @property
    def ground(self) -> Ground:
        """Its fields, fences and terrain."""
        return self._place.ground if isinstance(self._place, Scene) else self._place

    @property
    def _scene_pointer(self) -> Any:
        return self.scene._scene.pointer if self.scene else None

    @property
    def pen(self) -> Array:
        """The corners of the area in which sheep are counted. Assign an area, or None."""
        with self._sim as sim:
            return listed_points(partial(c.sim_pen_corner, sim))

    @pen.setter
    def pen(self, area: Place | None) -> None:
        corners, z = area_on_floor("the pen", area)
        with self._sim as sim:
            c.sim_set_pen(sim, view_on_floors(corners, z), len(corners))

    @property
    def pen_height(self) -> float:
        """Of the floor that the pen is on; NaN without a navmesh."""
        with self._sim as sim:
            return height_of_point(partial(c.sim_pen_corner, sim))

    @property
    def waypoints(self) -> Array:
        """The points that dogs drive the flock by. Assign to replace them."""
        with self._sim as sim:
            return listed_points(partial(c.sim_waypoint, sim))

    @waypoints.setter
    def waypoints(self, points: Place) -> None:
        array, heights = points_on_floors("waypoints", points)
        with self._sim as sim:
            c.sim_set_waypoints(sim, view_on_floors(array, heights), len(array))

    @property
    def waypoint_heights(self) -> Array:
        """Of the floor that each is on; NaN without a navmesh."""
        with self._sim as sim:
            waypoint = partial(c.sim_waypoint, sim)
            return np.array([height_of_point(waypoint, n) for n in range(len(self.waypoints))])

    @property
    def open_gates(self) -> list[bool]:
        """For each gate, whether it is open."""
        with self._sim as sim:
            return [
                bool(c.sim_gate_is_open(sim, gate)) for gate in range(self.ground.summary["gates"])
            ]

    @property
    def gates_to_open(self) -> list[bool]:
        """For each gate, whether it is open now, or is timed to open later."""
        gates = range(self.ground.summary["gates"])
        with self._sim as sim:
            return [bool(c.sim_gate_will_open(sim, gate)) for gate in gates]

    def set_gate(self, gate: int, open: bool) -> None:
        """A gate that is timed stays so until its next time."""
        with self._sim as sim:
            c.sim_set_gate(sim, gate, bool(open))

    def time_gate(self, gate: int, open: bool, toggle: ArrayLike = ()) -> None:
        """It is `open`, or not, until the first of the times in `toggle`, and changes at each."""
        times = np.ascontiguousarray(as_numbers("toggle", toggle), np.float64).ravel()
        with self._sim as sim:
            c.sim_time_gate(sim, gate, bool(open), address(times), len(times))

    def set_gate_capacity(self, gate: int, *, service: float = 0, max_flow: float = 0) -> None:
        """One at a time for `service` seconds each, or `max_flow` people a second, or no limit."""
        with self._sim as sim:
            c.sim_set_gate_capacity(sim, gate, float(service), float(max_flow))

    # ---- Stepping ----

    def _ask_policies(self) -> None:
        for dog, policy in sorted(self._policies.items()):
            fill_order(self._orders[dog], policy(self, dog))

    def _step(self, steps: int, stop_if_won: bool) -> None:
        scene = self._scene_pointer
        has_begun = False

        def take_slice(sim: Any, left: Any) -> None:
            nonlocal has_begun
            c.py_step_sim(sim, scene, stop_if_won, has_begun, left)
            has_begun = True

        steps = check_unsigned("steps", steps, ctypes.c_uint64)
        while steps and self._policies and not (stop_if_won and self.is_won):
            with self._sim:
                self._ask_policies()
                take_steps(self._sim, 1, take_slice)
            steps -= 1
        take_steps(self._sim, steps, take_slice)

    def step(self, steps: int = 1) -> None:
        """Other threads run meanwhile, and Ctrl-C stops it after a whole step."""
        self._step(steps, stop_if_won=False)

    def _steps_to_run(self, seconds: float | None) -> int:
        if seconds is None:
            if self.scene is None:
                raise BadInput("without a scene, say how many seconds to run for")
            seconds = max(self.scene.duration - self.seconds, 0)
        if not 0 <= seconds <= 1e9:
            raise BadInput(f"seconds is {seconds}; it must be from 0 to 1e9")
        return math.floor(seconds / float(self.stats["step_seconds"]) + 0.5)

    def run(self, seconds: float | None = None) -> bool:
        """Steps until it is won, or for that long, or to the scene's duration. Returns is_won."""
        self._step(self._steps_to_run(seconds), stop_if_won=True)
        return self.is_won

    def trace(self, seconds: float | None = None, every: int = 1) -> dict[str, Array]:
        """Runs as `run` does, and gives the columns of drove run --trace, for pandas.DataFrame."""
        if check_unsigned("every", every) == 0:
            raise BadInput("every must be 1 or more")
        trace = Trace(self)
        end = self.steps + self._steps_to_run(seconds)
        trace.add_frame()
        while self.steps < end and not self.is_won:
            self._step(min(every - self.steps % every, end - self.steps), stop_if_won=True)
            trace.add_frame()
        return trace.columns()

    def advance(self, seconds: float) -> None:
        """Takes the steps that a frame of this length has made due. Policies are asked once."""
        with self._sim as sim:
            self._ask_policies()
            c.sim_advance(sim, float(seconds))

    # ---- Figures ----

    @property
    def stats(self) -> dict[str, Any]:
        """The fields of drove_sim_stats: its seed and time, who has arrived, bytes and so on."""
        stats = _structs.SimStats()
        with self._sim as sim:
            c.sim_measure(sim, ctypes.byref(stats), ctypes.sizeof(stats))
        return stats.as_dict()

    def time_phases(self, on: bool = True) -> None:
        """Has `stats` split each step's time by phase."""
        with self._sim as sim:
            c.sim_time_phases(sim, bool(on))

    @property
    def steps(self) -> int:
        """How many it has taken."""
        return int(self.stats["steps"])

    @property
    def seconds(self) -> float:
        """The simulated time."""
        return float(self.stats["seconds"])

    @property
    def penned(self) -> int:
        """How many sheep are in the pen."""
        with self._sim as sim:
            return int(c.sim_penned(sim))

    @property
    def is_won(self) -> bool:
        """Whether every sheep is in the pen, and every person has arrived or waits for room."""
        with self._sim as sim:
            return bool(c.scene_is_won(self._scene_pointer, sim, 1))

    @property
    def hash(self) -> str:
        """A digest of its state, as drove run --json prints it. It may change between releases."""
        with self._sim as sim:
            return f"{c.sim_hash(sim):016x}"

    # ---- Asking about places; `points` may have any shape (..., 2), or (..., 3) with z ----

    def grass(self, points: ArrayLike) -> Array:
        """From 0, bare, to 1."""
        with self._sim as sim:
            return at_points(c.py_grass, sim, points, np.float32)

    def flight(self, points: ArrayLike) -> Array:
        """The way that a sheep there would flee from the dogs. Its length, up to 1, is how hard."""
        with self._sim as sim:
            return at_points(c.py_flight, sim, points, np.float32, 2)

    def free_run(self, starts: ArrayLike, ends: ArrayLike) -> Array:
        """How far each straight line goes before it meets a wall, in m. It follows the floor that
        it starts on, so the z of an end is not used."""
        parts = []
        for name, points in ("starts", starts), ("ends", ends):
            array = check_finite(name, as_numbers(name, points))
            if array.shape[-1:] not in ((2,), (3,)):
                raise BadInput(f"{name} has shape {array.shape}; it must be (..., 2) or (..., 3)")
            parts.append(array)
        first, last = parts
        lines = np.full((*np.broadcast_shapes(first.shape[:-1], last.shape[:-1]), 5), np.nan)
        lines[..., : first.shape[-1]] = first
        lines[..., 3:] = last[..., :2]
        runs = np.empty(lines.shape[:-1])
        with self._sim as sim:
            c.py_free_run(sim, address(lines), runs.size, address(runs))
        return runs

    def hex_links(self, hexes: ArrayLike) -> Array:
        """For each hex, bit n is set if a sheep can pass to its neighbour at 60 n degrees."""
        array = as_hexes(hexes)
        links = np.empty(array.shape[:-1], np.uint32)
        with self._sim as sim:
            c.py_hex_links(sim, address(array), links.size, address(links))
        return links

    def plot(self, axes: Axes | None = None, floor: float | None = None) -> Axes:
        """Draws it as it stands, as Ground.plot does."""
        from ._plot import plot_simulation

        return plot_simulation(self, axes, floor)
