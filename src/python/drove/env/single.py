"""One herding environment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import gymnasium
from gymnasium.utils import EzPickle

from .._arrays import Array
from ..simulation import Simulation
from ._runs import RESET, STEP, Runs, SceneArgument


class HerdingEnv(gymnasium.Env[Array, Array], EzPickle):
    """Steer a scene's dogs so that its sheep go into its pen. docs/environment.md has the details.

    scene: a file, a mapping or a Scene; by default one dog and 12 sheep in an open field.
    changes: to the scene, as in {"flocks.0.count": 50}.
    steps_per_action: how many of the simulation's steps each action lasts.
    threads: the most to use; 0 for all that are allowed.
    """

    metadata: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 5}

    def __init__(
        self,
        scene: SceneArgument = None,
        *,
        changes: Mapping[str, Any] | None = None,
        steps_per_action: int = 6,
        threads: int = 0,
        render_mode: str | None = None,
    ) -> None:
        EzPickle.__init__(
            self,
            scene,
            changes=changes,
            steps_per_action=steps_per_action,
            threads=threads,
            render_mode=render_mode,
        )
        self._runs = Runs(1, scene, changes, steps_per_action, threads, render_mode)
        self.observation_space = self._runs.observation_space
        self.action_space = self._runs.action_space
        self.render_mode = render_mode
        self.metadata = self.metadata | {"render_fps": max(round(self._runs.actions_per_second), 1)}

    def _info(self, outcome: Any) -> dict[str, Any]:
        return {"penned": int(outcome["penned"]), "seconds": float(outcome["seconds"])}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        """Starts the scene again, from this seed or from the next that the last one leads to."""
        super().reset(seed=seed)
        self._runs.seed(0, seed, self.np_random)
        observations, outcomes = self._runs.advance(RESET)
        return observations[0], self._info(outcomes[0])

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        """It terminates when every sheep is penned, and is truncated at the scene's duration."""
        observations, (outcome,) = self._runs.advance(STEP, self._runs.checked(action))
        ends = bool(outcome["terminated"]), bool(outcome["truncated"])
        return observations[0], float(outcome["reward"]), *ends, self._info(outcome)

    def render(self) -> Any:
        """The field from above, as (height, width, 3) bytes."""
        return self._runs.render(0)

    def simulation(self) -> Simulation:
        """A copy of the simulation as it stands, to read or to plot."""
        return self._runs.simulation(0)
