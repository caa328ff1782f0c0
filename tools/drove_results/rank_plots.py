"""Plots of scaling across MPI ranks."""

from __future__ import annotations

from matplotlib.axes import Axes

from .axes import GUIDE, MAX_SERIES, Value, curve, logarithmic_x, logarithmic_y, rows, scaled
from .ranks import exchange_share, is_weak, ranks_of, scalings, settings_of, size_of
from .results import Point, Run


def labels_of(firsts: list[Point]) -> list[str]:
    """The size, and whatever else tells the series apart."""
    shared = set.intersection(*(set(settings_of(point)) for point in firsts))
    labels = [
        ", ".join([size_of(point), *(part for part in settings_of(point) if part not in shared)])
        for point in firsts
    ]
    return [
        label if labels.count(label) == 1 else f"{label}, {point.setup.source}"
        for label, point in zip(labels, firsts)
    ]


def speed_up(first: Point, point: Point) -> Value:
    """In sheep-steps a second. A series that lacks one rank is taken to start ideally."""
    low, high = point.spread
    return scaled((1 / point.ns, 1 / high, 1 / low), first.ns * ranks_of(first))


def draw_scalings(axes: Axes, runs: list[Run], weak: bool) -> list[int]:
    """Returns the numbers of ranks that were drawn."""
    found = [s for s in scalings(runs) if len(s) > 1 and is_weak(s[0]) == weak][:MAX_SERIES]
    if not found:
        return []
    for series, label in zip(found, labels_of([series[0] for series in found])):
        values = [scaled(speed_up(series[0], p), 100 / ranks_of(p) if weak else 1) for p in series]
        curve(axes, series, list(map(ranks_of, series)), values, label)
    counts = sorted({ranks_of(point) for series in found for point in series})
    logarithmic_x(axes, "ranks", list(map(float, counts)))
    return counts


def strong_scaling(axes: Axes, runs: list[Run]) -> bool:
    counts = draw_scalings(axes, runs, weak=False)
    if counts:
        axes.plot(counts, counts, "--", color=GUIDE, linewidth=1, label="ideal")
        axes.set_ylabel("times as fast as one rank")
        logarithmic_y(axes, 2, [1.25, 1.5, 1.75])
    return bool(counts)


def weak_scaling(axes: Axes, runs: list[Run]) -> bool:
    counts = draw_scalings(axes, runs, weak=True)
    if counts:
        axes.axhline(100, linestyle="--", color=GUIDE, linewidth=1, label="ideal")
        axes.set_ylabel("% of the speed of a rank alone")
        axes.set_ylim(bottom=0)
    return bool(counts)


def exchange(axes: Axes, runs: list[Run]) -> bool:
    found = scalings(runs)[:MAX_SERIES]
    if not found:
        return False
    named = [
        (f"{label}, on {ranks_of(point)}{' (spoiled)' if point.is_spoiled else ''}", point)
        for series, label in zip(found, labels_of([series[0] for series in found]))
        for point in series
    ]
    whole = [100 * exchange_share(point) for _, point in named]
    waiting = [100 * point.figures.get("waiting_ns", 0) / point.ns for _, point in named]
    working = [max(both - waited, 0) for both, waited in zip(whole, waiting)]
    places = range(len(named))
    axes.barh(places, working, label="work on the borders")
    axes.barh(places, waiting, left=working, label="waiting in MPI")
    rows(axes, [name for name, _ in named], "% of a step")
    return True
