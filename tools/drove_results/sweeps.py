"""Finds, among any set of points, the series in which one thing varies."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import astuple, fields, replace
from operator import attrgetter
from typing import Any

from .results import Point, Run, Setup

Series = list[Point]


def grouped(points: Iterable[Point], key: Callable[[Point], Hashable]) -> list[Series]:
    groups: dict[Hashable, Series] = {}
    for point in points:
        groups.setdefault(key(point), []).append(point)
    return list(groups.values())


def own_points(run: Run) -> list[Point]:
    return [point for point in run.points if not point.setup.peer]


def varying(run: Run, field: str, *also_free: str) -> list[Series]:
    """Series of at least two points that differ in `field`; longest and largest first."""
    blank: dict[str, Any] = dict.fromkeys((field, *also_free))
    found = [
        sorted(series, key=attrgetter(f"setup.{field}"))
        for series in grouped(own_points(run), lambda point: replace(point.setup, **blank))
        if len({getattr(point.setup, field) for point in series}) > 1
    ]
    return sorted(found, key=lambda s: (-len(s), -s[-1].setup.sheep, -s[-1].setup.threads))


def by_workers(series: Series) -> Series:
    """One point for each number of workers really used, or nothing without a lone worker."""
    kept = sorted(
        (same[0] for same in grouped(series, lambda p: p.workers)), key=lambda p: p.workers
    )
    return kept if len(kept) > 1 and kept[0].workers == 1 else []


def strong_scaling(run: Run) -> list[Series]:
    found = filter(None, map(by_workers, varying(run, "threads")))
    return sorted(found, key=lambda series: (-series[-1].workers, -series[0].setup.sheep))


def weak_scaling(run: Run) -> list[Series]:
    """Series with the same sheep for each worker."""
    groups = grouped(
        own_points(run),
        lambda point: (replace(point.setup, sheep=0, threads=0), point.setup.sheep / point.workers),
    )
    return sorted(filter(None, map(by_workers, groups)), key=len, reverse=True)


def speed_up(series: Series, point: Point) -> float:
    return series[0].ns / point.ns


def headline(run: Run) -> Point | None:
    """The largest flock of the first kind that was timed, on the most workers that it got."""
    points = own_points(run)
    if not points:
        return None
    first = points[0].setup
    alike = [
        p
        for p in points
        if replace(p.setup, sheep=first.sheep, threads=first.threads, isa=first.isa) == first
    ]
    return max(alike, key=lambda point: (point.setup.sheep, point.workers, -point.ns))


def size_series(run: Run, like: Point) -> Series:
    """The points that differ from this one in size alone, smallest first."""
    alike = [p for p in run.points if replace(p.setup, sheep=like.setup.sheep) == like.setup]
    return sorted(alike, key=lambda point: point.setup.sheep)


def find_point(run: Run, setup: Setup) -> Point | None:
    return next((point for point in run.points if point.setup == setup), None)


def paced_pairs(run: Run) -> list[tuple[Point | None, Point]]:
    """Each paced point with its back-to-back twin."""
    return [
        (find_point(run, replace(point.setup, paced=False)), point)
        for point in own_points(run)
        if point.setup.paced
    ]


def counterpart_of(run: Run, peer: Point) -> Point | None:
    """drove on the same flock, with the peer's threads if that was measured."""
    same = [
        point
        for point in own_points(run)
        if replace(point.setup, isa="", threads=peer.setup.threads, peer=peer.setup.peer)
        == peer.setup
    ]
    same.sort(key=lambda point: (abs(point.setup.threads - peer.setup.threads), point.ns))
    return same[0] if same else None


def format_threads(count: int) -> str:
    return f"{count} thread" + ("" if count == 1 else "s")


def describe(setup: Setup, names: Iterable[str]) -> str:
    words = {
        "source": setup.source[-40:],
        "scenario": setup.scenario,
        "sheep": f"{setup.sheep:,} sheep",
        "threads": format_threads(setup.threads),
        "isa": setup.isa,
        "neighbours": f"{setup.neighbours:g} within sight" if setup.neighbours else "",
        "peer": setup.peer,
        "device": setup.device,
        "paced": "paced" if setup.paced else "",
        "sight": f"a sight of {setup.sight:g} m" if setup.sight else "",
    }
    return ", ".join(words[name] for name in names if words[name])


def split_fields(setups: list[Setup], *ignored: str) -> tuple[list[str], list[str]]:
    """The names of the fields that these setups share, and of those in which they differ."""
    shared: list[str] = []
    differing: list[str] = []
    for field, values in zip(fields(Setup), zip(*map(astuple, setups))):
        if field.name not in ignored:
            (shared if len(set(values)) == 1 else differing).append(field.name)
    return shared, differing
