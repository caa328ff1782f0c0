"""Times 100,000 people in a scene that uses every planning key, beside one that uses none.

Usage: python bench/python/planning_cost.py [THREADS]

Both cross the same town in the same four directions, and a row of 272 gates divides it. It prints
the time of a person's step from 20 to 50 simulated seconds, taking turns second by second.
"""

from __future__ import annotations

import sys
import time
from typing import Any

import drove

BLOCKS, PITCH, STREET = 16, 40, 16  # a side of the town; m; m
SIDE = BLOCKS * PITCH + STREET
PEOPLE, GROUPS = 100_000, 8


def street(number: int, is_across: bool) -> list[float]:
    low, high = number * PITCH, number * PITCH + STREET
    return [0, low, SIDE, high] if is_across else [low, 0, high, SIDE]


def half(number: int, is_across: bool) -> list[float]:
    low, high = number * SIDE / 2, (number + 1) * SIDE / 2
    return [0, low, SIDE, high] if is_across else [low, 0, high, SIDE]


def town(plans: bool) -> dict[str, Any]:
    corners = [STREET + n * PITCH for n in range(BLOCKS)]
    house = PITCH - STREET
    barriers = [(n * PITCH, corners[BLOCKS // 2] + 12) for n in range(BLOCKS + 1)]
    lanes = [(x + n, y) for x, y in barriers for n in range(STREET)]
    limit = {"service": 1} if plans else {"open": True}
    exits = [street(number, is_across) for is_across in (False, True) for number in (0, BLOCKS)]
    groups: list[dict[str, Any]] = [
        {"count": PEOPLE // GROUPS, "area": half(n // 4, n % 4 > 1), "goal": exits[n % 4]}
        | {"speed": [1.1, 1.6], "leave": True}
        for n in range(GROUPS)
    ]
    scene: dict[str, Any] = {
        "field": [0, 0, SIDE, SIDE],
        "obstacles": [[x, y, x + house, y + house] for x in corners for y in corners]
        + [[x + 0.8, y - 0.5, x + 1, y + 0.5] for x, y in lanes],
        "gates": [{"line": [[x, y], [x + 0.8, y]], **limit} for x, y in lanes],
        "people": groups,
    }
    if not plans:
        return scene
    for n, group in enumerate(groups):
        # It is on their way, so that the two crowds meet one another as often.
        stop = street(min(max((n // 4 + n % 2) * BLOCKS // 2, 1), BLOCKS - 1), n % 4 > 1)
        group["name"] = f"group {n}"
        group["speed"] = {"normal": [1.35, 0.14], "min": 1.1, "max": 1.6}
        group["stair_speed"] = {"up": 0.6, "down": 0.75}
        group["delay"] = [0, 10]
        group["journey"] = [{"to": stop, "wait": {"lognormal": [1, 0.5]}}]
    groups[0] |= {"count": PEOPLE // GROUPS // 5, "enter": {"every": 8, "over": 4, "times": 5}}
    groups[1] |= {"enter": {"per_second": 300}}
    lines = {f"line {x}": [[x, y + 2], [x + STREET, y + 2]] for x, y in barriers}
    areas = {f"area {x}": [x, y - 6, x + STREET, y - 1] for x, y in barriers}
    alarm = {"at": 30, "send": "group 2", "goal": {"any": exits}, "delay": [0, 20], "leave": True}
    return scene | {"events": [alarm], "measure": {"lines": lines, "areas": areas}}


def main() -> None:
    threads = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    sims = [drove.Simulation.from_scene(town(plans), threads=threads) for plans in (False, True)]
    sims[1].measures.map_density()
    for sim in sims:
        sim.run(20)
    seconds, person_steps = [0.0, 0.0], [0, 0]
    for _ in range(30):
        for n, sim in enumerate(sims):
            person_steps[n] += 30 * len(sim.people)
            began = time.perf_counter()
            sim.step(30)
            seconds[n] += time.perf_counter() - began
    plain, planned = (1e9 * took / steps for took, steps in zip(seconds, person_steps))
    queueing = sum(gate["queueing"] for gate in sims[1].measures.gates)
    print(f"{plain:.1f} ns without, and {planned:.1f} ns with: {planned / plain:.2f} times")
    print(f"At the end {queueing} were queueing, and {sims[1].stats['paused']} at a stage.")


if __name__ == "__main__":
    main()
