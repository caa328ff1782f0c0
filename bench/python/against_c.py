"""Times the Python package beside plain C loops, in turns, and prints the best of each.

Usage: python bench/python/against_c.py build/bin/c-loop
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np

import drove
import drove.env

ROUNDS = 9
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


def compare_flocks(folder: Path, threads: int) -> None:
    rng = np.random.default_rng(1)
    angles = rng.uniform(0, 2 * np.pi, SHEEP)
    positions = rng.uniform(0, 5 * np.sqrt(np.pi * SHEEP / 20), (SHEEP, 2))
    velocities = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    path = folder / "flock.csv"
    np.savetxt(
        path, np.hstack([positions, velocities]), delimiter=",", header="x,y,vx,vy", comments=""
    )
    in_c, in_python = [], []
    for _ in range(ROUNDS):
        ns, digest = c_loop(path, threads, STEPS)
        in_c.append(float(ns) / 1e6)
        flock = drove.Flock(positions, velocities, threads=threads)
        began = time.perf_counter()
        for _ in range(STEPS):
            flock.step(1 / 60)
        in_python.append((time.perf_counter() - began) * 1e3 / STEPS)
        if flock.hash != digest:
            sys.exit(f"Python gave {flock.hash}, and C gave {digest}")
    print(
        f"{SHEEP:,} agents, {threads} thread(s): a step takes {min(in_c):.2f} ms from C and "
        f"{min(in_python):.2f} ms from Python, with the same bits"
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
