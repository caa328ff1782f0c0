"""Times one evacuation in drove and in JuPedSim, in turns on one thread, and prints the ratios.

Usage: pip install . jupedsim; python bench/python/against_jupedsim.py [PEOPLE]

Both get the same hall, pillars, starting points, speeds and exits, and keep their own defaults
otherwise. Only the steps are timed. It exits with 1 unless drove is over 30 times as fast.
"""

from __future__ import annotations

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import jupedsim  # type: ignore
import numpy as np
import shapely  # type: ignore

import drove

ROUNDS = 3
SECONDS = 20
SPEED, RADIUS = 1.34, 0.2
LEAST_RATIO = 30
Box = list[float]


class Hall(NamedTuple):
    field: Box
    obstacles: list[Box]
    exits: list[Box]
    positions: Any
    choices: Any  # each person's nearest exit


class Timing(NamedTuple):
    wall_seconds: float
    person_steps: int
    left: int


def make_hall(count: int) -> Hall:
    """One person to 1.4 square metres, a pillar every 10 m, and four doors of 2 m."""
    side = 10 * np.ceil(np.sqrt(1.6 * count) / 10)
    pillars = [[x, y, x + 1, y + 1] for x in np.arange(5, side, 10) for y in np.arange(5, side, 10)]
    doors = [side / 4, 3 * side / 4]
    spans = [(0, doors[0] - 1), (doors[0] + 1, doors[1] - 1), (doors[1] + 1, side)]
    walls = [[x0, y, x1, y + 3] for x0, x1 in spans for y in (-3, side)]
    exits = [[x - 1, y, x + 1, y + 1] for x in doors for y in (-3, side + 2)]
    rng = np.random.default_rng(1)
    along = np.arange(0.8, side - 0.5, 1.2)
    spots = np.stack(np.meshgrid(along, along, indexing="ij"), axis=2).reshape(-1, 2)
    spots = spots + rng.uniform(-0.25, 0.25, spots.shape)
    spots = spots[(abs(spots % 10 - 5.5) > 0.8).any(axis=1)]
    positions = rng.permutation(spots)[:count]
    gaps = np.linalg.norm(positions[:, None] - np.array(exits)[:, :2] - [1, 0], axis=2)
    return Hall([0, -3, side, side + 3], pillars + walls, exits, positions, gaps.argmin(axis=1))


def timed(step: Callable[[], Any], present: Callable[[], int], step_seconds: float) -> Timing:
    """The count is read once a simulated second, outside the timed part."""
    steps = round(1 / step_seconds)
    first = present()
    wall_seconds, person_steps = 0.0, 0
    for _ in range(SECONDS):
        person_steps += steps * present()
        began = time.perf_counter()
        for _ in range(steps):
            step()
        wall_seconds += time.perf_counter() - began
    return Timing(wall_seconds, person_steps, first - present())


def time_drove(hall: Hall) -> Timing:
    scene = {"field": hall.field, "obstacles": hall.obstacles, "people": [{"count": 0}]}
    sim = drove.Simulation.from_scene(scene, threads=1)
    for box in hall.exits:
        sim.people.add_goal(box)
    sim.people.add(hall.positions, goals=hall.choices, speeds=SPEED, radii=RADIUS, leaves=True)
    return timed(sim.step, lambda: len(sim.people), sim.stats["step_seconds"])


def time_jupedsim(hall: Hall) -> Timing:
    solid = shapely.union_all([shapely.box(*box) for box in hall.obstacles])
    geometry = shapely.box(*hall.field).difference(solid)
    sim = jupedsim.Simulation(model=jupedsim.CollisionFreeSpeedModel(), geometry=geometry)
    stages = [sim.add_exit_stage(shapely.box(*box)) for box in hall.exits]
    journeys = [sim.add_journey(jupedsim.JourneyDescription([stage])) for stage in stages]
    for position, choice in zip(hall.positions, hall.choices):
        sim.add_agent(
            jupedsim.CollisionFreeSpeedModelAgentParameters(
                position=tuple(position),
                journey_id=journeys[choice],
                stage_id=stages[choice],
                desired_speed=SPEED,
                radius=RADIUS,
            )
        )
    return timed(sim.iterate, sim.agent_count, sim.delta_time())


def compare(count: int) -> float:
    hall = make_hall(count)
    rounds = [(time_drove(hall), time_jupedsim(hall)) for _ in range(ROUNDS)]
    print(f"{len(hall.positions)} people for {SECONDS} s, median of {ROUNDS}:")
    medians = []
    for name, runs in zip(("drove", f"JuPedSim {jupedsim.__version__}"), zip(*rounds)):
        seconds = statistics.median(run.wall_seconds for run in runs)
        each = 1e9 * seconds / runs[0].person_steps
        print(f"  {name:<15} {seconds:7.3f} s, {each:6.0f} ns a person's step, {runs[0].left} left")
        medians.append(np.array([seconds, each]))
    run, step = medians[1] / medians[0]
    print(f"  drove is {run:.0f} times as fast over the run, and {step:.0f} times in one step")
    return float(run)


if __name__ == "__main__":
    sys.exit(compare(int(sys.argv[1]) if len(sys.argv) > 1 else 1000) <= LEAST_RATIO)
