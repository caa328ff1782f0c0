"""Many herding environments, stepped by one native call."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium.utils import EzPickle, seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from .._arrays import Array
from .._checks import check_unsigned
from .._errors import BadInput
from ..simulation import Simulation
from ._runs import KEEP, RESET, STEP, Runs, SceneArgument


class HerdingVectorEnv(VectorEnv[Array, Array, Array], EzPickle):
    """It gives what Gymnasium's SyncVectorEnv of HerdingEnvs would, and takes the same arguments.

    autoreset_mode: one of Gymnasium's three; by default a run is reset in the step after it ends.
    max_episode_steps: truncates a run after this many actions, if the scene's duration has not.
    """

    metadata: dict[str, Any] = {
        "render_modes": ["rgb_array"],
        "render_fps": 5,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        scene: SceneArgument = None,
        *,
        changes: Mapping[str, Any] | None = None,
        steps_per_action: int = 6,
        threads: int = 0,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
    ) -> None:
        EzPickle.__init__(
            self,
            num_envs,
            scene,
            changes=changes,
            steps_per_action=steps_per_action,
            threads=threads,
            render_mode=render_mode,
            autoreset_mode=autoreset_mode,
            max_episode_steps=max_episode_steps,
        )
        self._runs = Runs(num_envs, scene, changes, steps_per_action, threads, render_mode)
        self.num_envs = num_envs
        self.single_observation_space = self._runs.observation_space
        self.single_action_space = self._runs.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.render_mode = render_mode
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = self.metadata | {
            "render_fps": max(round(self._runs.actions_per_second), 1),
            "autoreset_mode": self._mode,
        }
        self._most_actions = (
            np.inf
            if max_episode_steps is None
            else check_unsigned("max_episode_steps", max_episode_steps)
        )
        self._actions_taken = np.zeros(num_envs, int)
        self._ended = np.zeros(num_envs, bool)
        self._generators = [np.random.default_rng() for _ in range(num_envs)]

    def _prepare_resets(self, chosen: Array, seeds: Sequence[int | None] | None = None) -> None:
        for run in np.flatnonzero(chosen).tolist():
            seed = None if seeds is None else seeds[run]
            if seed is not None:
                self._generators[run] = seeding.np_random(seed)[0]
            self._runs.seed(run, seed, self._generators[run])
        self._actions_taken[chosen] = 0
        self._ended[chosen] = False

    @staticmethod
    def _info(outcomes: Array, present: Array) -> dict[str, Any]:
        """In Gymnasium's layout: each key has a twin that says which runs have it."""
        return {
            "penned": np.where(present, outcomes["penned"].astype(int), 0),
            "_penned": present.copy(),
            "seconds": np.where(present, outcomes["seconds"], 0),
            "_seconds": present.copy(),
        }

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, dict[str, Any]]:
        """A seed s gives the runs s, s + 1 and so on. options["reset_mask"] resets only some."""
        seeds: Sequence[int | None] | None
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
            seeds = range(seed, seed + self.num_envs)
        else:
            seeds = seed
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if chosen.shape != (self.num_envs,) or chosen.dtype != bool:
            raise BadInput(f"reset_mask must be {self.num_envs} bools")
        if seeds is not None and len(seeds) != self.num_envs:
            raise BadInput(f"there are {len(seeds)} seeds for {self.num_envs} environments")
        self._prepare_resets(chosen, seeds)
        observations, outcomes = self._runs.advance(np.where(chosen, RESET, KEEP))
        return observations, self._info(outcomes, chosen)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        """Steps them all, across threads."""
        actions = self._runs.checked(actions, self.num_envs)
        resets = self._ended.copy()
        if self._mode == AutoresetMode.DISABLED and resets.any():
            raise BadInput(f"environment {resets.argmax()} has ended; reset it, with a reset_mask")
        self._prepare_resets(resets)
        observations, outcomes = self._runs.advance(np.where(resets, RESET, STEP), actions)
        self._actions_taken += ~resets
        terminated = outcomes["terminated"] != 0
        truncated = (outcomes["truncated"] != 0) | (self._actions_taken >= self._most_actions)
        rewards = outcomes["reward"].copy()
        self._ended = terminated | truncated
        finals: dict[str, Any] = {}
        if self._mode == AutoresetMode.SAME_STEP and self._ended.any():
            ended = self._ended.copy()
            finals = self._finals(observations, outcomes, ended)
            self._prepare_resets(ended)
            observations, outcomes = self._runs.advance(np.where(ended, RESET, KEEP))
        return (
            observations,
            rewards,
            terminated,
            truncated,
            self._info(outcomes, np.ones(self.num_envs, bool)) | finals,
        )

    def _finals(self, observations: Array, outcomes: Array, ended: Array) -> dict[str, Any]:
        last = np.full(self.num_envs, None, object)
        for run in np.flatnonzero(ended):
            last[run] = observations[run]
        return {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": self._info(outcomes, ended),
            "_final_info": ended.copy(),
        }

    def render(self) -> Any:
        """A frame of each."""
        return tuple(map(self._runs.render, range(self.num_envs))) if self.render_mode else None

    def simulation(self, index: int) -> Simulation:
        """A copy of one run's simulation as it stands, to read or to plot."""
        return self._runs.simulation(index)
