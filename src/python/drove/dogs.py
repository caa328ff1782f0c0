"""A simulation's dogs. docs/dogs.md has the built-in policies."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Union

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, Column, as_point, check_finite, listed_points
from ._attributes import FixedAttributes
from ._checks import unknown
from ._errors import BadInput
from ._places import Place, point_on_floor, points_on_floors, view_on_floors
from .learning import Network
from .scene import c_text

if TYPE_CHECKING:
    from .simulation import Simulation


@dataclass(frozen=True)
class Order:
    """Run to `target` at up to `speed`, and if possible keep `berth` metres from `avoid`."""

    target: Place
    speed: float = math.inf
    berth: float = 0
    avoid: ArrayLike = (0, 0)


Policy = Callable[["Simulation", int], Union[Order, Place, None]]

COLUMNS = {
    "positions": ["x", "y"],
    "shown": ["shown_x", "shown_y"],
    "targets": ["target_x", "target_y"],
    "velocities": ["vx", "vy"],
    "headings": ["heading_x", "heading_y"],
}


def fill_order(order: _structs.Order, answer: Order | Place | None) -> None:
    wish = (
        answer
        if isinstance(answer, Order)
        else Order((0, 0), 0)
        if answer is None
        else Order(answer)
    )
    *target, z = point_on_floor("a policy's target", wish.target)
    points = target + as_point("avoid", wish.avoid)
    check_finite("a policy's order", np.array(points))
    if not (wish.speed >= 0 and wish.berth >= 0):
        raise BadInput(f"an order's speed and berth must be 0 or more, but it is {wish}")
    order.x, order.y, order.berth_x, order.berth_y = points
    order.speed, order.berth, order.z = wish.speed, wish.berth, z


class Dogs(FixedAttributes):
    """Simulation.dogs. They are in order of id, and each attribute is a read-only copy.

    A policy is the name of a built-in one, or a function policy(simulation, dog_id). That is called
    before each step, and returns a point to run to, an Order, or None to stay put.
    """

    ids = Column("From 0, as they were added. None is used again.")
    positions = Column("m, after the last step.")
    velocities = Column("m/s.")
    headings = Column("Unit vectors.")
    targets = Column("m: where each is making for.")
    shown = Column("m: between the last two steps, for a smooth frame after Simulation.advance.")
    heights = Column("m, of the ground.")

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._sim = simulation._sim

    def __len__(self) -> int:
        return int(self._simulation.stats["dogs"])

    def _all(self) -> Any:
        with self._sim as sim:
            dogs = (_structs.Dog * len(self))()
            c.py_dogs(sim, len(dogs), dogs)
        return dogs

    def _index_of(self, id: int) -> int:
        ids: list[int] = self.ids.tolist()
        if id not in ids:
            raise BadInput(f"there is no dog {id}")
        return ids.index(id)

    def read(self, field: str) -> Array:
        """One field of them all, in a new array."""
        dogs = self._all()
        if field == "ids":
            return np.array([dog.id for dog in dogs], np.uint32)
        if field == "heights":
            return np.array([dog.surface.height for dog in dogs], np.float32)
        if field not in COLUMNS:
            raise unknown("field", field, ["ids", "heights", *COLUMNS])
        return np.array([getattr(dog, part) for dog in dogs for part in COLUMNS[field]]).reshape(
            -1, 2
        )

    @property
    def policies(self) -> list[str]:
        """Their names. A function's is "host"."""
        return [dog.policy.decode() for dog in self._all()]

    def add(
        self,
        position: Place,
        policy: str | Policy = "still",
        *,
        speed: float = 0,
        path: Place = (),
        loop: bool = False,
    ) -> int:
        """Returns its id. A speed of 0 is dogs' top speed. `path` and `loop` are for "patrol"."""
        points, heights = points_on_floors("path", path)
        view = view_on_floors(points, heights)
        options = _structs.DogOptions()
        c.dog_options_init(ctypes.byref(options), ctypes.sizeof(options))
        options.update({"speed": speed, "loop": loop, "path": view, "path_count": len(points)})
        options.x, options.y, options.z = point_on_floor("position", position)
        if not callable(policy):
            options.policy = c_text(policy)
        id = ctypes.c_uint32()
        with self._sim as sim:
            c.sim_add_dog(sim, ctypes.byref(options), ctypes.byref(id))
            if callable(policy):
                self.set_policy(id.value, policy)
        return id.value

    def remove(self, id: int) -> None:
        """The others keep their ids."""
        with self._sim as sim:
            c.sim_remove_dog(sim, id)
            self._simulation._policies.pop(id, None)

    def set_policy(self, id: int, policy: str | Policy) -> None:
        """A built-in policy's name, or a function."""
        with self._sim as sim:
            if callable(policy):
                order = self._simulation._orders.setdefault(id, _structs.Order())
                c.py_guide_dog(sim, id, ctypes.byref(order))
                self._simulation._policies[id] = policy
            else:
                c.sim_set_policy(sim, id, c_text(policy))
                self._simulation._policies.pop(id, None)

    def send(self, id: int, point: Place) -> None:
        """Tells a "still" or "player" dog to run there."""
        with self._sim as sim:
            c.sim_send_dog(sim, id, *point_on_floor("point", point))

    def move(self, id: int, point: ArrayLike) -> None:
        """Slides it straight there at once, as far as the walls allow."""
        with self._sim as sim:
            c.sim_move_dog(sim, id, *as_point("point", point))

    def route(self, id: int) -> Array:
        """The points ahead on its way round walls; none while it runs straight."""
        with self._sim as sim:
            index = self._index_of(id)
            return listed_points(lambda *at: c.sim_dog_route(sim, index, *at))

    def teach(self, id: int, network: Network) -> None:
        """It steers with a copy of the network whenever its policy is "learned"."""
        with self._sim as sim:
            c.sim_teach_dog(sim, id, ctypes.byref(network._struct()))

    def lesson(self, id: int) -> tuple[Array, Array]:
        """What it sees now, as one record of drove_lesson, and the flock's centre."""
        lesson, centre = _structs.Lesson(), (ctypes.c_double * 2)()
        with self._sim as sim:
            if not c.sim_lesson(sim, self._index_of(id), ctypes.byref(lesson), centre):
                raise BadInput("a lesson needs sheep, and a pen or waypoints")
        return np.frombuffer(memoryview(lesson), _structs.Lesson), np.array(centre)
