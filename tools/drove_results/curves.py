"""The plots that are lines. A drawer returns False if no run has its sweep."""

from __future__ import annotations

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from . import causes, devices, losses, sweeps
from .axes import COST, GUIDE, Value, cost, curve, gather, label_series, logarithmic_x
from .axes import logarithmic_y, scaled
from .results import Point, Run
from .sweeps import Series

MIN_TICK_RATIO = 1.3  # between the last two ticks on an axis of threads
MAX_CACHE_MARK_RATIO = 10  # a cache is marked up to this many times the largest flock


def cost_curves(axes: Axes, all_series: list[Series], field: str) -> None:
    for series, label in zip(all_series, label_series(axes, all_series, field)):
        curve(axes, series, [getattr(p.setup, field) for p in series], [*map(cost, series)], label)
    logarithmic_y(axes, 10, [2, 3, 5])
    axes.set_ylabel(COST)


def mark_caches(axes: Axes, run: Run, series: Series) -> None:
    each = series[-1].figures.get("bytes_per_sheep", 0)
    for level in (1, 2, 3):
        sheep = run.number(f"cache_l{level}_bytes") / each if each > 0 else 0
        if series[0].setup.sheep <= sheep <= MAX_CACHE_MARK_RATIO * series[-1].setup.sheep:
            axes.axvline(sheep, color=GUIDE, linestyle=":", linewidth=1)
            axes.annotate(
                f"L{level}",
                (sheep, 0.93),
                xycoords=("data", "axes fraction"),
                xytext=(3, 0),
                textcoords="offset points",
                color=GUIDE,
            )


def longest_size_sweeps(run: Run) -> list[Series]:
    found = sweeps.varying(run, "sheep")
    found = [series for series in found if not series[0].setup.paced] or found
    return [series for series in found if 2 * len(series) > len(found[0])]


def sizes(axes: Axes, runs: list[Run]) -> bool:
    found = gather(runs, longest_size_sweeps)
    if found:
        cost_curves(axes, found, "sheep")
        mark_caches(axes, runs[0], found[0])
        logarithmic_x(axes, "sheep")
    return bool(found)


def cpu_and_devices(axes: Axes, runs: list[Run]) -> bool:
    found: list[Series] = []
    for run in runs:
        on_devices = devices.size_sweeps(run)
        found += filter(None, [devices.quickest_on_cpu(run, s[0]) for s in on_devices[:1]])
        found += on_devices
    if not found:
        return False
    for series, rest in zip(found, label_series(axes, found, "sheep", "threads", "isa", "device")):
        threads = sweeps.format_threads(max(point.workers for point in series))
        label = ", ".join(filter(None, [rest, series[0].setup.device or f"CPU, up to {threads}"]))
        curve(axes, series, [p.setup.sheep for p in series], [*map(cost, series)], label)
        read = [point for point in series if "read_ns" in point.figures]
        if read:
            axes.plot(
                [point.setup.sheep for point in read],
                [point.ns + point.figures["read_ns"] for point in read],
                ":",
                color=f"C{len(axes.containers) - 1}",
                label=f"{label}, read back in every step",
            )
    logarithmic_y(axes, 10, [2, 3, 5])
    axes.set_ylabel(COST)
    logarithmic_x(axes, "sheep")
    return True


def densities(axes: Axes, runs: list[Run]) -> bool:
    found = gather(runs, lambda run: sweeps.varying(run, "neighbours"))
    if found:
        cost_curves(axes, found, "neighbours")
        logarithmic_x(axes, "sheep within sight", [p.setup.neighbours for p in found[0]])
    return bool(found)


def workers_axis(axes: Axes, all_series: list[Series]) -> None:
    most = max(series[-1].workers for series in all_series)
    powers = [2.0**power for power in range(11) if 2**power < most / MIN_TICK_RATIO]
    logarithmic_x(axes, "threads", powers + [most])


def gain(series: Series, point: Point) -> Value:
    low, high = point.spread
    return sweeps.speed_up(series, point), series[0].ns / high, series[0].ns / low


def speed_ups(axes: Axes, runs: list[Run]) -> bool:
    found = gather(runs, sweeps.strong_scaling)
    if not found:
        return False
    for series, label in zip(found, label_series(axes, found, "threads")):
        gains = [gain(series, point) for point in series]
        curve(axes, series, [p.workers for p in series], gains, label or "measured")
    most = max(series[-1].workers for series in found)
    teams = [most ** (step / 30) for step in range(31)]
    axes.plot(teams, teams, "--", color=GUIDE, linewidth=1, label="ideal")
    for series in causes.sound_scalings(runs[0])[: len(runs) == 1]:
        share = losses.serial_share(series)
        if share is not None:
            limits = [1 / (share + (1 - share) / team) for team in teams]
            axes.plot(teams, limits, ":", color=GUIDE, label=f"a serial share of {share:.1%}")
    axes.set_ylabel("times as fast as one thread")
    workers_axis(axes, found)
    logarithmic_y(axes, 2, [1.25, 1.5, 1.75])
    return True


def efficiencies(axes: Axes, runs: list[Run]) -> bool:
    found = gather(runs, lambda run: sweeps.strong_scaling(run)[:3] + sweeps.weak_scaling(run)[:3])
    if not found:
        return False
    for series, rest in zip(found, label_series(axes, found, "threads", "sheep")):
        is_weak = series[0].setup.sheep != series[-1].setup.sheep
        label = f"{series[0].setup.sheep:,} sheep {'each (weak)' if is_weak else 'in all (strong)'}"
        shares = [scaled(gain(series, point), 1 / point.workers) for point in series]
        line = "--" if is_weak else "-"
        curve(axes, series, [p.workers for p in series], shares, f"{label} {rest}", line)
    axes.axhline(0, linewidth=0)  # keeps 0 in view
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylabel("efficiency")
    workers_axis(axes, found)
    return True


def drove_and_peers(run: Run) -> list[Series]:
    theirs = [point for point in run.points if point.setup.peer]
    if not theirs:
        return []
    top = sweeps.headline(run)
    kind = (top or theirs[0]).setup
    alike = [
        p
        for p in theirs
        if (p.setup.scenario, p.setup.neighbours) == (kind.scenario, kind.neighbours)
    ]
    found = [sweeps.size_series(run, top)] if top else []
    for same in sweeps.grouped(alike, lambda point: point.setup.peer):
        found.append(sweeps.size_series(run, max(same, key=lambda point: point.setup.threads)))
    return found


def peers(axes: Axes, runs: list[Run]) -> bool:
    found = [series for run in runs for series in drove_and_peers(run)]
    if not found:
        return False
    for series, rest in zip(found, label_series(axes, found, "sheep", "threads", "isa", "peer")):
        setup = series[-1].setup
        threads = f"{'up to ' if setup.threads > 1 else ''}{sweeps.format_threads(setup.threads)}"
        label = ", ".join(filter(None, [rest, setup.peer or "drove", threads]))
        line = "-" if series[-1] in runs[0].points else "--"
        curve(axes, series, [p.setup.sheep for p in series], [*map(cost, series)], label, line)
    logarithmic_y(axes, 10, [2, 3, 5])
    axes.set_ylabel(COST)
    logarithmic_x(axes, "sheep")
    return True
