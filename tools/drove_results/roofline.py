"""The roofline: how near each flock size comes to the measured ceilings."""

from __future__ import annotations

import math

from matplotlib.axes import Axes

from . import sweeps
from .axes import MARKERS, error_bars, label_series, logarithmic_x, logarithmic_y
from .results import Point, Run
from .sweeps import Series, format_threads

NEEDED = ("issue_share", "peak_lane_ops_per_ns", "bandwidth_share", "peak_bytes_per_ns")
LEAST_INTENSITY = 0.03  # the left end of the plot, unless a flock lies beyond it
LABEL_GAP = 0.055  # of the plot's height


def best_peak(run: Run, like: Point, figure: str) -> float:
    team = [p for p in run.points if (p.setup.isa, p.workers) == (like.setup.isa, like.workers)]
    return max(point.figures.get(figure, 0) for point in team)


def rate(run: Run, point: Point) -> float:
    """Lane operations per ns."""
    return point.figures["issue_share"] * best_peak(run, point, "peak_lane_ops_per_ns")


def intensity(run: Run, point: Point) -> float:
    """Lane operations for each byte."""
    return rate(run, point) / point.figures["bandwidth_share"] / point.figures["peak_bytes_per_ns"]


def flocks_of(run: Run) -> Series:
    top = sweeps.headline(run)
    series = sweeps.size_series(run, top) if top else []
    return [point for point in series if all(point.figures.get(key, 0) > 0 for key in NEEDED)]


def draw_roof(
    axes: Axes, run: Run, like: Point, span: tuple[float, float], colour: str, name: str
) -> None:
    peak = best_peak(run, like, "peak_lane_ops_per_ns")
    for figure, line in ("peak_bytes_per_ns", "-"), ("peak_cache_bytes_per_ns", ":"):
        bandwidth = best_peak(run, like, figure)
        if bandwidth > 0:
            along = sorted([*span, min(max(peak / bandwidth, span[0]), span[1])])
            heights = [min(peak, bandwidth * place) for place in along]
            axes.plot(
                along, heights, line, linewidth=1.2, color=colour, label=name if line == "-" else ""
            )


def label_sizes(axes: Axes, run: Run, series: Series) -> None:
    """In a column at the right, since flocks of many sizes fall close together."""
    low, high = map(math.log, axes.get_ylim())
    height = 1.0
    for point in sorted(series, key=lambda point: -rate(run, point)):
        height = min((math.log(rate(run, point)) - low) / (high - low), height - LABEL_GAP)
        axes.annotate(
            f"{point.setup.sheep:,}",
            (intensity(run, point), rate(run, point)),
            (0.84, height),
            textcoords="axes fraction",
            va="center",
            fontsize="small",
            arrowprops={
                "arrowstyle": "-",
                "color": "#bbbbbb",
                "linewidth": 0.6,
                "relpos": (0, 0.5),
            },
        )


def roofline(axes: Axes, runs: list[Run]) -> bool:
    found = [(run, flocks_of(run)) for run in runs if flocks_of(run)]
    if not found:
        return False
    places = [intensity(run, point) for run, series in found for point in series]
    span = min(LEAST_INTENSITY, min(places) / 2), max(places) * 12
    labels = label_series(axes, [series for _, series in found], "sheep", "threads")
    drawn = 0
    for (run, series), label in zip(found, labels):
        for team in sweeps.grouped(series, lambda point: point.workers):
            colour = f"C{drawn}"
            name = f"{label} {format_threads(team[0].workers)}".strip()
            draw_roof(axes, run, team[0], span, colour, name)
            rates = [
                (rate(run, p), rate(run, p) * p.ns / p.spread[1], rate(run, p) * p.ns / p.spread[0])
                for p in team
            ]
            axes.errorbar(
                [intensity(run, point) for point in team],
                [value[0] for value in rates],
                error_bars(rates),
                fmt=MARKERS[drawn % len(MARKERS)],
                color=colour,
                elinewidth=1,
            )
            drawn += 1
    logarithmic_x(axes, "lane operations for each byte")
    logarithmic_y(axes, 10, [2, 3, 5])
    axes.set_xlim(*span)
    axes.set_ylabel("billion lane operations a second")
    label_sizes(axes, *found[0])
    return True
