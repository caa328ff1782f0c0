"""The plots that are rows of bars. A drawer returns False if no run has its sweep."""

from __future__ import annotations

from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from . import causes, losses, sweeps
from .axes import COST, Value, cost, error_bars, label_series, rows, scaled
from .results import Point, Run
from .sweeps import Series
from .wording import rounded

MAX_PACED_FLOCKS = 4


def mark_spreads(axes: Axes, places: list[float], values: list[Value]) -> None:
    axes.errorbar(
        [value[0] for value in values],
        places,
        xerr=error_bars(values),
        fmt="none",
        ecolor="#333333",
        elinewidth=1,
    )


def spoiled_mark(point: Point) -> str:
    return " (disturbed)" if point.is_spoiled else ""


def stacked_shares(
    axes: Axes, points: list[Point], shares: list[dict[str, float]], names: Iterable[str]
) -> None:
    """A share below 0 is drawn to the left of the axis."""
    labels = label_series(axes, [[point] for point in points], "sheep", "threads")
    done = [0.0] * len(points)
    for colour, name in enumerate(names):
        widths = [share[name] for share in shares]
        starts = [before if width >= 0 else 0 for before, width in zip(done, widths)]
        if any(widths):
            axes.barh(range(len(points)), widths, left=starts, label=name, color=f"C{colour}")
        done = [before + max(width, 0) for before, width in zip(done, widths)]
    spreads = [scaled(cost(point), end / point.ns) for point, end in zip(points, done)]
    mark_spreads(axes, list(range(len(points))), spreads)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    sizes = [f"{p.setup.sheep:,} on {p.workers}{spoiled_mark(p)}" for p in points]
    rows(axes, [f"{label} {size}" for label, size in zip(labels, sizes)], "share of a step")
    axes.set_ylabel("sheep on threads")


def points_with_phases(run: Run) -> list[Point]:
    top = sweeps.headline(run)
    points = sweeps.size_series(run, top) if top else []
    for series in sweeps.strong_scaling(run)[:1]:
        points += [point for point in series if point not in points]
    return [point for point in points if losses.phase_shares(point)]


def phases(axes: Axes, runs: list[Run]) -> bool:
    points = [point for run in runs for point in points_with_phases(run)]
    points.sort(key=lambda point: (point.setup.sheep, point.workers))
    if points:
        stacked_shares(axes, points, [*map(losses.phase_shares, points)], losses.PHASES.values())
    return bool(points)


def lost_time(axes: Axes, runs: list[Run]) -> bool:
    pairs = [pair for run in runs for pair in causes.explained_scalings(run)]
    pairs.sort(key=lambda pair: (pair[1].setup.sheep, pair[1].workers))
    if pairs:
        splits = [losses.split(one, many) for one, many in pairs]
        stacked_shares(axes, [many for _, many in pairs], splits, losses.PARTS)
    return bool(pairs)


def grouped_bars(axes: Axes, groups: dict[str, dict[str, Value]], unit: str) -> None:
    """One colour for each group, and one row for each name that any group has a value for."""
    names = list({name: None for values in groups.values() for name in values})
    height = 0.8 / len(groups)
    for number, (label, values) in enumerate(groups.items()):
        places = [names.index(name) - 0.4 + (number + 0.5) * height for name in values]
        lengths = [value[0] for value in values.values()]
        axes.barh(places, lengths, height=height, label=label, color=f"C{number}")
        mark_spreads(axes, places, list(values.values()))
        for place, (value, _, high) in zip(places, values.values()):
            axes.annotate(
                rounded(value),
                (max(value, high), place),
                xytext=(6, 0),
                textcoords="offset points",
                va="center",
                fontsize="small",
            )
    axes.margins(x=0.12)
    rows(axes, names, unit)


def row_name(point: Point, field: str, alone: bool) -> str:
    """Scenarios differ in how much work there is to do."""
    seen = point.figures.get("mean_seen")
    name = str(getattr(point.setup, field))
    sees = f", sees {seen:.0f}" if field == "scenario" and seen else ""
    return name + sees + spoiled_mark(point) if alone else name


def cost_bars(axes: Axes, found: list[Series], field: str, *ignored: str) -> bool:
    if found:
        groups = {
            label: {row_name(p, field, len(found) == 1): cost(p) for p in sorted(series, key=cost)}
            for series, label in zip(found, label_series(axes, found, field, *ignored))
        }
        grouped_bars(axes, groups, COST)
    return bool(found)


def instruction_sets(axes: Axes, runs: list[Run]) -> bool:
    return cost_bars(axes, [one for run in runs for one in sweeps.varying(run, "isa")[:1]], "isa")


def one_density(series: Series) -> Series:
    """Keeps the density that most of the scenarios were timed at."""
    commonest = max(sweeps.grouped(series, lambda p: p.setup.neighbours), key=len)[
        0
    ].setup.neighbours
    return [point for point in series if point.setup.neighbours in (0, commonest)]


def scenarios(axes: Axes, runs: list[Run]) -> bool:
    found = [one for run in runs for one in sweeps.varying(run, "scenario", "neighbours")[:1]]
    return cost_bars(axes, [*map(one_density, found)], "scenario", "neighbours")


def median_step(point: Point) -> Value:
    return scaled(cost(point), point.figures.get("step_median_ns", 0) / 1e6 / point.ns)


def slow_step(point: Point) -> Value:
    ns = point.figures["step_p99_ns"]
    ends = point.figures.get("step_p98_ns", ns), point.figures.get("step_max_ns", ns)
    return scaled((ns, *ends), 1e-6)


def latencies(axes: Axes, runs: list[Run]) -> bool:
    points = [
        point
        for run in runs
        for pair in sweeps.paced_pairs(run)[:MAX_PACED_FLOCKS]
        for point in pair
        if point and "step_p99_ns" in point.figures
    ]
    if not points:
        return False
    names = [
        f"{rest} {p.setup.sheep:,} {'paced' if p.setup.paced else 'back to back'}{spoiled_mark(p)}"
        for p, rest in zip(points, label_series(axes, [[p] for p in points], "sheep", "paced"))
    ]
    medians = dict(zip(names, map(median_step, points)))
    slow = dict(zip(names, map(slow_step, points)))
    grouped_bars(axes, {"median": medians, "99th percentile": slow}, "ms per step")
    return True
