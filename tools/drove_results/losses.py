"""Where a step goes: by phase, and by the ways in which several threads lose time."""

from __future__ import annotations

from .results import Point
from .sweeps import Series

PHASES = {
    "forces_ns": "forces",
    "bin_ns": "binning",
    "integrate_ns": "integration",
    "copy_ns": "copying",
    "sim_ns": "the simulation",
    "waiting_ns": "waiting",
}
IDEAL = "ideal work"
SERIAL = "serial code"
IMBALANCE = "imbalance"
BARRIERS = "waking and barriers"
STOLEN = "stolen time"
COMPANY = "slower work in company"
COUNTERS = {
    SERIAL: "lost_serial_ns",
    IMBALANCE: "lost_imbalance_ns",
    BARRIERS: "lost_barrier_ns",
    STOLEN: "lost_stolen_ns",
}
PARTS = [IDEAL, *COUNTERS, COMPANY]


def phase_shares(point: Point) -> dict[str, float]:
    times = {words: max(point.figures.get(key, 0), 0) for key, words in PHASES.items()}
    total = sum(times.values())
    return {words: time / total for words, time in times.items()} if total else {}


def waits_from_phases(point: Point) -> dict[str, float]:
    """For results that have phases but no split of their own, and so nothing on stolen time."""
    total = sum(max(point.figures.get(key, 0), 0) for key in PHASES)
    waiting = phase_shares(point)["waiting"]
    serial = max(point.figures.get("serial_ns", 0), 0) / total
    for_serial = min(serial * (1 - 1 / point.workers), waiting)
    in_loops = max(1 - waiting - serial / point.workers, 0)
    uneven = min(max(point.figures.get("imbalance", 0), 0) * in_loops, waiting - for_serial)
    rest = waiting - for_serial - uneven
    return {SERIAL: for_serial, IMBALANCE: uneven, BARRIERS: rest, STOLEN: 0}


def waits(point: Point) -> dict[str, float]:
    """The shares of a step for which the mean worker did no work; empty if not measured."""
    if "working_ns" in point.figures:
        return {
            part: max(point.figures.get(key, 0), 0) / point.ns for part, key in COUNTERS.items()
        }
    return waits_from_phases(point) if phase_shares(point) else {}


def working_ns(point: Point) -> float:
    return point.ns * max(1 - sum(waits(point).values()), 1e-9)


def split(one: Point, many: Point) -> dict[str, float]:
    """Shares of a step on many threads, which add up to 1. The last is below 0 if company helps."""
    lost = waits(many)
    if not lost:
        return {}
    ideal = working_ns(one) / many.workers / many.ns
    return {IDEAL: ideal, **lost, COMPANY: 1 - ideal - sum(lost.values())}


def serial_share(series: Series) -> float | None:
    """Of all the work in a step, the share that was timed outside parallel loops."""
    many = series[-1]
    lost = waits(many)
    if not lost:
        return None
    return min(lost[SERIAL] * many.ns / (many.workers - 1) / working_ns(many), 1)
