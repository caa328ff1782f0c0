"""Many runs of one scene, which one native call steps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Union

import numpy as np
from gymnasium.spaces import Box
from numpy.typing import ArrayLike

from .. import _functions as c
from .._arrays import Array, address, as_numbers, check_finite
from .._checks import check_unsigned
from .._errors import BadInput
from .._resource import Resource, saved_bytes
from .._structs import PyOutcome
from ..scene import Scene, SceneSource
from ..simulation import Simulation
from ._render import Painter

SceneArgument = Union[Scene, SceneSource, None]
KEEP, STEP, RESET = range(3)  # drove_py_command
OUTCOME = np.dtype(PyOutcome)
DEFAULT_SCENE = {
    "duration": 60,
    "field": [0, 0, 60, 60],
    "flocks": [{"count": 12, "area": [15, 15, 25, 25]}],
    "dogs": [{"position": [8, 30]}],
    "pen": [38, 38, 58, 58],
}
FAR, FAST, RAY = 1e7, 1000, 10  # above any distance in m, any speed in m/s, and a ray's length
FLOCK_BOUNDS = (
    [(-1, 1)] * 2
    + [(0, FAR)]
    + [(-FAST, FAST)] * 2
    + [(0, FAR)]
    + [(-FAR, FAR)] * 2
    + [(-1, 1)] * 2
    + [(0, 1)]
)
DOG_BOUNDS = [(-FAR, FAR)] * 2 + [(-FAST, FAST)] * 2 + [(0, RAY)] * 8


def steered_scene(
    source: SceneArgument, changes: Mapping[str, Any] | None
) -> tuple[Scene, Simulation]:
    """The dogs lose their own policies, which would make a goal field at every reset."""
    sample = Simulation.from_scene(
        DEFAULT_SCENE if source is None else source, changes=changes, threads=1
    )
    for what, count in (
        ("sheep", len(sample.sheep)),
        ("dog", len(sample.dogs)),
        ("pen", len(sample.pen)),
    ):
        if count == 0:
            raise BadInput(
                f"herding needs sheep, a dog and a pen, but {sample.scene} has no {what}"
            )
    places = zip(sample.dogs.positions, sample.dogs.heights)
    dogs = {f"dogs.{dog}": {"position": {"at": at, "z": z}} for dog, (at, z) in enumerate(places)}
    assert sample.scene
    return sample.scene.with_changes(dogs), sample


class Runs:
    def __init__(
        self,
        count: int,
        scene: SceneArgument,
        changes: Mapping[str, Any] | None,
        steps_per_action: int,
        threads: int,
        render_mode: str | None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise BadInput(f"render_mode is {render_mode!r}; it must be 'rgb_array' or None")
        if (
            check_unsigned("num_envs", count) == 0
            or check_unsigned("steps_per_action", steps_per_action) == 0
        ):
            raise BadInput("num_envs and steps_per_action must be 1 or more")
        self.count = count
        self.scene, sample = steered_scene(scene, changes)
        dogs = len(sample.dogs)
        low, high = np.array(FLOCK_BOUNDS + DOG_BOUNDS * dogs, np.float32).T
        self.observation_space = Box(low, high)
        self.action_space = Box(-1, 1, (2 * dogs,), np.float32)
        self.actions_per_second = 1 / (steps_per_action * sample.stats["step_seconds"])
        self.seeds = np.zeros(count, np.uint64)
        self._painter = Painter(sample) if render_mode else None
        self._herding = Resource(
            lambda to: c.py_herding_create(
                self.scene._scene.pointer, count, threads, steps_per_action, to
            ),
            c.py_herding_destroy,
            self.scene,
        )

    def checked(self, actions: ArrayLike, *rows: int) -> Array:
        array = as_numbers("the action", actions)
        shape = (*rows, *self.action_space.shape)
        if array.shape != shape:
            raise BadInput(f"the action has shape {array.shape}; it must be {shape}")
        pairs = check_finite("the action", array).reshape(-1, 2)
        # Into the square that a float holds, without turning it.
        pairs = pairs / np.maximum(np.abs(pairs).max(axis=1, keepdims=True), 1)
        return np.ascontiguousarray(pairs.reshape(shape), np.float32)

    def seed(self, run: int, seed: int | None, generator: np.random.Generator) -> None:
        """For the run's next reset. A seed that is given is the simulation's own."""
        self.seeds[run] = generator.integers(2**53) if seed is None else seed % 2**64

    def advance(self, commands: ArrayLike, actions: Array | None = None) -> tuple[Array, Array]:
        """Returns every run's observation and outcome. Only STEP needs actions."""
        orders = np.ascontiguousarray(np.broadcast_to(commands, self.count), np.uint8)
        observations = np.empty((self.count, *self.observation_space.shape), np.float32)
        outcomes = np.empty(self.count, OUTCOME)
        inputs = address(orders), address(self.seeds), None if actions is None else address(actions)
        with self._herding as herding:
            c.py_herding_advance(herding, *inputs, address(observations), address(outcomes))
        return (
            np.clip(
                observations,
                self.observation_space.low,
                self.observation_space.high,
                out=observations,
            ),
            outcomes,
        )

    def simulation(self, run: int) -> Simulation:
        with self._herding as herding:
            sim = c.py_herding_sim(herding, range(self.count)[run])
            if not sim:
                raise BadInput("an environment must be reset first")
            return Simulation.load(saved_bytes(c.sim_save, sim), self.scene)

    def render(self, run: int) -> Array | None:
        return self._painter.frame(self.simulation(run)) if self._painter else None
