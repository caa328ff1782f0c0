"""The causes of slowness that results give evidence for. A clean run has none."""

from __future__ import annotations

import math
import statistics
from dataclasses import dataclass

from . import losses, sweeps
from .results import Point, Run
from .sweeps import Series, format_threads
from .wording import megabytes, rounded

LARGE_LOSS = 0.15  # of a step: a smaller part is not worth naming
LARGE_SLOWING = 0.25  # the same for work in company, which is a difference of two noisy times
DEAR_BEYOND_CACHE = 1.1  # times the cost inside it
MAX_EXPLAINED_FLOCKS = 3
SMALL_FLOCK = 4000  # sheep for each worker: below it, fixed costs blur the others


@dataclass(frozen=True)
class Cause:
    name: str
    evidence: str

    def __str__(self) -> str:
        return f"{self.name}: {self.evidence}"


def room_for_threads(run: Run) -> float:
    return min(run.number("cpus_allowed") or math.inf, run.number("quota_cpus") or math.inf)


def how_much_stolen(points: list[Point], run: Run) -> str:
    return (
        f"in {len(points)} of {len(run.points) + len(run.capacities)} benchmarks, a worker had no "
        f"processor for up to {max(point.stolen for point in points):.0%} of the time. Those do "
        "not show drove's speed, so no verdict here rests on them."
    )


def disturbances(run: Run) -> list[Cause]:
    """What took processors away. Each spoiled point is put down to one cause."""
    points = run.points + run.capacities
    room = room_for_threads(run)
    crowded = [point for point in points if point.workers > room]
    spoiled = [point for point in points if point.is_spoiled and point.workers <= room]
    throttled = [point for point in spoiled if point.figures.get("throttled_share", 0) > 0]
    robbed = [point for point in spoiled if point not in throttled]
    found = []
    if robbed:
        found.append(Cause("Other work on the machine", how_much_stolen(robbed, run)))
    if throttled:
        found.append(Cause("Throttled by a CPU quota", how_much_stolen(throttled, run)))
    if crowded:
        most = max(point.workers for point in crowded)
        limit = "the CPU quota" if room == run.number("quota_cpus") else "this process's CPUs"
        evidence = f"up to {most} threads took turns where {limit} allowed {room:.0f}."
        found.append(Cause("More threads than CPUs", f"{evidence} No verdict here rests on them."))
    return found


def is_sound(run: Run, point: Point) -> bool:
    return not point.is_spoiled and point.workers <= room_for_threads(run)


def sound_scalings(run: Run) -> list[Series]:
    kept = (
        [point for point in series if is_sound(run, point)] for series in sweeps.strong_scaling(run)
    )
    return [series for series in kept if len(series) > 1 and series[0].workers == 1]


def explained_scalings(run: Run) -> list[tuple[Point, Point]]:
    """Each point on several threads whose lost time is known, after its twin on one thread."""
    return [
        (series[0], many)
        for series in sound_scalings(run)[:MAX_EXPLAINED_FLOCKS]
        for many in series[1:]
        if losses.waits(many)
    ]


def cache_bytes(run: Run, point: Point) -> float:
    """Of the last level, over all its workers; 0 if unknown."""
    one_core = max(run.number(f"cache_l{level}_bytes") for level in (1, 2, 3))
    return point.figures.get("cache_bytes", one_core)


def flock_bytes(point: Point) -> float:
    return point.figures.get("bytes_per_sheep", 0) * point.setup.sheep


def fits_in_cache(run: Run, point: Point) -> bool:
    return 0 < flock_bytes(point) <= cache_bytes(run, point)


def why_slower_in_company(run: Run, point: Point) -> str:
    if 0 < run.number("cores") < point.workers:
        return "Some of the threads share a core, as SMT siblings."
    if flock_bytes(point) > cache_bytes(run, point) > 0:
        return "The flock is beyond the cache, so the threads share the way to memory."
    if run.context.get("hypervisor", "none") not in ("none", "unknown"):
        return "They share caches and clock, and a hypervisor may put two on one core."
    return "They share caches and clock."


def scaling_causes(run: Run, series: Series) -> list[Cause]:
    one, many = series[0], series[-1]
    parts = losses.split(one, many)
    if not parts:
        return []
    # Only the slowing that is there even at the kind end of both spreads.
    doubt = parts[losses.IDEAL] * (one.spread[1] / one.ns - 1) + 1 - many.spread[0] / many.ns
    verdicts = [
        (losses.SERIAL, LARGE_LOSS, "Serial code", "One thread works while the others wait."),
        (losses.IMBALANCE, LARGE_LOSS, "An uneven flock", "One thread gets more of the work."),
        (losses.BARRIERS, LARGE_LOSS, "Waking and barriers", "The steps are too short to share."),
        (
            losses.COMPANY,
            LARGE_SLOWING + doubt,
            "Slower work in company",
            why_slower_in_company(run, many),
        ),
    ]
    where = f"{many.setup.sheep:,} sheep on {format_threads(many.workers)}"
    return [
        Cause(name, f"this takes {parts[part]:.0%} of a step of {where}. {meaning}")
        for part, least, name, meaning in sorted(verdicts, key=lambda verdict: -parts[verdict[0]])
        if parts[part] > least
    ]


def beyond_the_cache(run: Run, series: Series) -> list[Cause]:
    sound = [point for point in series if is_sound(run, point)]
    inside = [
        p for p in sound if fits_in_cache(run, p) and p.setup.sheep >= SMALL_FLOCK * p.workers
    ]
    if not inside or flock_bytes(sound[-1]) < 2 * cache_bytes(run, sound[-1]):
        return []
    largest = sound[-1]
    usual = statistics.median(point.ns for point in inside)
    if largest.spread[0] < DEAR_BEYOND_CACHE * usual:
        return []
    evidence = (
        f"{largest.setup.sheep:,} sheep take {megabytes(flock_bytes(largest))}, against "
        f"{megabytes(cache_bytes(run, largest))} of cache. On {format_threads(largest.workers)}, "
        f"each costs {rounded(largest.ns)} ns, against {rounded(usual)} in a flock that fits."
    )
    return [Cause("Beyond the cache", evidence)]


def causes(run: Run) -> list[Cause]:
    """Sizes are judged on all their series, and threads on the largest flock."""
    found = []
    for series in sound_scalings(run)[:1]:
        found += scaling_causes(run, series)
    dear = [
        cause for series in sweeps.varying(run, "sheep") for cause in beyond_the_cache(run, series)
    ]
    return found + dear[:1]
