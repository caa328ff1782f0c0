"""Times the Python package beside plain C loops, in turns, and prints the best of each.

Usage: python bench/python/against_c.py build/bin/c-loop
"""

from __future__ import annotations

import json
import multiprocessing
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np

import drove
import drove.env

ROUNDS = 15
SHEEP, STEPS = 100_000, 40
RUNS, ACTIONS, STEPS_PER_ACTION = 256, 50, 6
SCENE = {
    "field": [0, 0, 60, 40],
    "flocks": [{"count": 20, "area": [10, 10, 20, 20]}],
    "dogs": [{"position": [8, 8]}],
    "pen": [45, 25, 60, 40],
}


def c_loop(*arguments: object) -> list[str]:
    return subprocess.check_output([sys.argv[1], *map(str, arguments)], text=True).split()


def python_loop(path: Path, threads: int) -> tuple[list[int], str]:
    agents = drove.read_agents(path)
    flock = drove.Flock(agents.positions, agents.velocities, threads=threads)
    times = []
    for _ in range(STEPS):
        began = time.perf_counter_ns()
        flock.step(1 / 60)
        times.append(time.perf_counter_ns() - began)
    return times, flock.hash


def compare_flocks(folder: Path, threads: int) -> None:
    rng = np.random.default_rng(1)
    angles = rng.uniform(0, 2 * np.pi, SHEEP)
    positions = rng.uniform(0, 5 * np.sqrt(np.pi * SHEEP / 20), (SHEEP, 2))
    velocities = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    path = folder / "flock.csv"
    np.savetxt(
        path, np.hstack([positions, velocities]), delimiter=",", header="x,y,vx,vy", comments=""
    )
    times = np.empty((2, ROUNDS, STEPS))
    for in_c, in_python in zip(*times):
        *printed, digest = c_loop(path, threads, STEPS)
        in_c[:] = list(map(float, printed))
        # Speed varies a little from one process to the next, so each side gets a new one.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            in_python[:], ours = pool.apply(python_loop, (path, threads))
        if ours != digest:
            sys.exit(f"Python gave {ours}, and C gave {digest}")
    c_ms, python_ms = times.min(axis=1).mean(axis=1) / 1e6  # the best of each step
    print(
        f"{SHEEP:,} agents, {threads} thread(s): a step takes {c_ms:.2f} ms from C and "
        f"{python_ms:.2f} ms from Python, with the same bits"
    )


def compare_environments(folder: Path) -> None:
    """The dogs stand still on both sides, so that the sheep do the same."""
    path = folder / "scene.json"
    path.write_text(json.dumps(SCENE))
    envs = gymnasium.make_vec("drove/Herding-v0", num_envs=RUNS, scene=path, threads=2)
    actions = np.zeros((RUNS, 2), np.float32)
    in_c, in_python = [], []
    for _ in range(ROUNDS):
        in_c.append(float(c_loop(path, RUNS, ACTIONS * STEPS_PER_ACTION)[0]) / 1e3)
        envs.reset(seed=0)
        began = time.perf_counter()
        for _ in range(ACTIONS):
            envs.step(actions)
        in_python.append((time.perf_counter() - began) * 1e6 / (RUNS * ACTIONS * STEPS_PER_ACTION))
    print(
        f"{RUNS} scenes of 20 sheep: a step takes {min(in_c):.2f} us in a C loop on one thread, "
        f"and {min(in_python):.2f} us in the environment on two: "
        f"{min(in_c) / min(in_python):.2f} times as fast"
    )


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] == "--help":
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        compare_flocks(Path(scratch), 1)
        compare_flocks(Path(scratch), 2)
        compare_environments(Path(scratch))
