"""A GPU, or another device, against the CPU."""

from __future__ import annotations

from dataclasses import replace

from . import sweeps
from .results import Point, Run
from .sweeps import Series
from .wording import duration, rounded


def size_sweeps(run: Run) -> list[Series]:
    """For each device, the sizes of the first kind of flock that it was given."""
    return [
        sorted(
            (p for p in same if replace(p.setup, sheep=same[0].setup.sheep) == same[0].setup),
            key=lambda point: point.setup.sheep,
        )
        for same in sweeps.grouped(run.on_devices, lambda point: point.setup.device)
    ]


def quickest_on_cpu(run: Run, like: Point) -> Series:
    """That kind of flock at each size, with whichever threads and instruction set were best."""
    free = {"sheep": 0, "threads": 0, "isa": "", "device": ""}
    alike = [p for p in run.points if vars(p.setup) | free == vars(like.setup) | free]
    by_size = sweeps.grouped(alike, lambda point: point.setup.sheep)
    quickest = [min(same, key=lambda point: point.ns) for same in by_size]
    return sorted(quickest, key=lambda point: point.setup.sheep)


def name_of(run: Run, point: Point) -> str:
    device = point.setup.device
    model = run.context.get(f"device_{device}", "").split(" (")[0]
    return f"{model} ({device})" if model else device


def largest_step(run: Run, top: Point) -> str:
    sheep, figures = top.setup.sheep, top.figures
    kind = sweeps.describe(top.setup, ["scenario", "neighbours", "sight", "paced"])
    text = f"On {name_of(run, top)}, a step of {sheep:,} sheep takes {duration(top.ns * sheep)}"
    text += f" ({kind})"
    in_phases = figures.get("bin_ns", 0) + figures.get("forces_ns", 0)
    if in_phases > 0:
        text += f", with {figures.get('bin_ns', 0) / in_phases:.0%} of its work in the sort"
    if "read_ns" in figures:
        text += f". Reading the flock back takes {duration(figures['read_ns'] * sheep)} more"
    return f"{text}."


def crossover(run: Run, series: Series) -> str:
    """The size from which the device wins at every larger one that both were timed at."""
    on_cpu = {point.setup.sheep: point for point in quickest_on_cpu(run, series[0])}
    paired = [point for point in series if point.setup.sheep in on_cpu]
    gains = {point.setup.sheep: on_cpu[point.setup.sheep].ns / point.ns for point in paired}
    name = name_of(run, series[0])
    if not gains:
        return f"To see from what size {name} wins, add cpu to --device."
    largest = max(gains)
    ratio = f"At {largest:,} sheep it is {rounded(gains[largest], 2)} times as fast"
    ratio += f" as {sweeps.format_threads(on_cpu[largest].workers)}."
    if gains[largest] <= 1:
        return f"{name} is behind the CPU at the largest size that was timed. {ratio}"
    lost = max((sheep for sheep, gain in gains.items() if gain <= 1), default=0)
    won = min(sheep for sheep in gains if sheep > lost)
    below = f"the CPU wins at {lost:,}" if lost else "no smaller flock was timed"
    return f"{name} wins from {won:,} sheep on; {below}. {ratio}"


def headlines(run: Run) -> list[str]:
    return [
        text
        for series in size_sweeps(run)
        for text in (largest_step(run, series[-1]), crossover(run, series))
    ]
