"""What each plot draws for one run. A drawer returns False if the run lacks its sweep."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator, PercentFormatter

from . import sweeps
from .findings import PHASES, phase_shares, rounded
from .results import Point, Run
from .sweeps import Series

MAX_SERIES = 6
MIN_TICK_RATIO = 1.3  # between the last two ticks on an axis of threads
MIN_LOG_RANGE = 3  # top over bottom of a log axis, or there might be no tick in view
MAX_CACHE_MARK_RATIO = 10  # a cache is marked up to this many times the largest flock
COST = "ns per sheep-step"
GUIDE = "#777777"
COUNT = FuncFormatter(lambda value, _: f"{value:,.0f}" if value >= 1 else f"{value:g}")


def sample_series(all_series: list[Series]) -> list[Series]:
    """As many as a plot can tell apart, evenly from the first to the last."""
    count = min(len(all_series), MAX_SERIES)
    return [all_series[n * (len(all_series) - 1) // max(count - 1, 1)] for n in range(count)]


def logarithmic_y(axes: Axes, base: int, between: list[float]) -> None:
    """The ticks in between get labels only if there is room, which other panels have a say in."""

    def if_room(value: float, _: int) -> str:
        low, high = axes.get_ylim()
        return f"{value:,g}" if high / low < base**3 else ""

    axes.set_yscale("log", base=base)
    low, high = axes.get_ylim()
    if base == 10 and high < MIN_LOG_RANGE * low:
        axes.set_ylim(high / MIN_LOG_RANGE, high * 1.2)
    axes.yaxis.set_major_formatter(COUNT)
    axes.yaxis.set_minor_locator(LogLocator(base, between))
    axes.yaxis.set_minor_formatter(FuncFormatter(if_room))


def label_series(axes: Axes, all_series: list[Series], *ignored: str) -> list[str]:
    """Puts what the series share under the title, and returns a label for each."""
    setups = [series[0].setup for series in all_series]
    shared, differing = sweeps.split_fields(setups, *ignored)
    axes.set_title(sweeps.describe(setups[0], shared), loc="left", fontsize="small", color=GUIDE)
    return [sweeps.describe(setup, differing) for setup in setups]


def logarithmic_x(axes: Axes, label: str, ticks: list[float] | None = None) -> None:
    axes.set_xscale("log")
    if ticks:
        axes.set_xticks(ticks)
    axes.xaxis.set_major_formatter(COUNT)
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlabel(label)


def cost_curves(axes: Axes, all_series: list[Series], field: str) -> None:
    for series, label in zip(all_series, label_series(axes, all_series, field)):
        axes.plot(
            [getattr(p.setup, field) for p in series], [p.ns for p in series], "o-", label=label
        )
    logarithmic_y(axes, 10, [2, 3, 5])
    axes.set_ylabel(COST)


def mark_caches(axes: Axes, run: Run, series: Series) -> None:
    each = series[-1].figures.get("bytes_per_sheep", 0)
    for level in (1, 2, 3):
        size = run.context.get(f"cache_l{level}_bytes", "")
        sheep = int(size) / each if size.isdecimal() and each > 0 else 0
        if series[0].setup.sheep <= sheep <= MAX_CACHE_MARK_RATIO * series[-1].setup.sheep:
            axes.axvline(sheep, color=GUIDE, linestyle=":", linewidth=1)
            axes.annotate(
                f"L{level}",
                (sheep, 0.03),
                xycoords=("data", "axes fraction"),
                xytext=(3, 0),
                textcoords="offset points",
                color=GUIDE,
            )


def sizes(axes: Axes, run: Run) -> bool:
    found = sweeps.varying(run, "sheep")
    found = [series for series in found if not series[0].setup.paced] or found
    found = sample_series([series for series in found if 2 * len(series) > len(found[0])])
    if found:
        cost_curves(axes, found, "sheep")
        mark_caches(axes, run, found[0])
        logarithmic_x(axes, "sheep")
    return bool(found)


def workers_axis(axes: Axes, all_series: list[Series]) -> None:
    most = max(series[-1].workers for series in all_series)
    powers = [2.0**power for power in range(11) if 2**power < most / MIN_TICK_RATIO]
    logarithmic_x(axes, "threads", powers + [most])


def speed_ups(axes: Axes, run: Run) -> bool:
    found = sample_series(sweeps.strong_scaling(run))
    if not found:
        return False
    for series, label in zip(found, label_series(axes, found, "threads")):
        share, most = sweeps.serial_share(series), series[-1].workers
        (dots,) = axes.plot(
            [p.workers for p in series],
            [sweeps.speed_up(series, p) for p in series],
            "o",
            label=f"{label or 'measured'}: serial share {share:.1%}",
        )
        between = [most ** (step / 30) for step in range(31)]
        axes.plot(between, [1 / (share + (1 - share) / p) for p in between], color=dots.get_color())
    ideal = [found[0][-1].workers ** (step / 30) for step in range(31)]
    axes.plot(ideal, ideal, "--", color=GUIDE, linewidth=1, label="ideal")
    axes.set_ylabel("times as fast as one thread")
    workers_axis(axes, found)
    logarithmic_y(axes, 2, [1.25, 1.5, 1.75])
    return True


def efficiencies(axes: Axes, run: Run) -> bool:
    strong, weak = sweeps.strong_scaling(run)[:3], sweeps.weak_scaling(run)[:3]
    if not strong + weak:
        return False
    for series, rest in zip(strong + weak, label_series(axes, strong + weak, "threads", "sheep")):
        is_weak = series[0].setup.sheep != series[-1].setup.sheep
        kind = "per thread (weak)" if is_weak else "in all (strong)"
        label = f"{series[0].setup.sheep:,} sheep {kind}"
        axes.plot(
            [p.workers for p in series],
            [sweeps.speed_up(series, p) / p.workers for p in series],
            "s--" if is_weak else "o-",
            label=f"{label} {rest}",
        )
    axes.axhline(0, linewidth=0)  # keeps 0 in view
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set_ylabel("efficiency")
    workers_axis(axes, strong + weak)
    return True


def rows(axes: Axes, labels: list[str], unit: str) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(visible=False, axis="y")
    axes.set_xlabel(unit)


def phases(axes: Axes, run: Run) -> bool:
    top = sweeps.headline(run)
    points = [
        p
        for p in run.points
        if top and phase_shares(p) and replace(p.setup, sheep=top.setup.sheep) == top.setup
    ]
    for series in sweeps.strong_scaling(run)[:1]:
        points += [p for p in series if p not in points and phase_shares(p)]
    if not points:
        return False
    points.sort(key=lambda point: (point.setup.sheep, point.workers))
    label_series(axes, [[point] for point in points], "sheep", "threads")
    done = [0.0] * len(points)
    for colour, phase in enumerate(PHASES.values()):
        shares = [phase_shares(point)[phase] for point in points]
        if any(shares):
            axes.barh(range(len(points)), shares, left=done, label=phase, color=f"C{colour}")
        done = [before + share for before, share in zip(done, shares)]
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlim(0, 1)
    rows(axes, [f"{p.setup.sheep:,} on {p.workers}" for p in points], "share of a step")
    axes.set_ylabel("sheep on threads")
    return True


def format_seen(point: Point) -> str:
    """Scenarios differ in how much work there is to do."""
    seen = point.figures.get("mean_seen")
    return "" if seen is None else f", sees {seen:.0f}"


def cost_bars(axes: Axes, found: list[Series], field: str, *ignored: str) -> bool:
    for series in found[:1]:
        label_series(axes, [[point] for point in series], field, *ignored)
        points = sorted(series, key=lambda point: point.ns)
        bars = axes.barh(range(len(points)), [point.ns for point in points], height=0.6)
        axes.bar_label(bars, [rounded(point.ns) for point in points], padding=3)
        axes.margins(x=0.12)
        rows(axes, [getattr(point.setup, field) + format_seen(point) for point in points], COST)
    return bool(found)


def instruction_sets(axes: Axes, run: Run) -> bool:
    return cost_bars(axes, sweeps.varying(run, "isa"), "isa")


def scenarios(axes: Axes, run: Run) -> bool:
    found = sweeps.varying(run, "scenario", "neighbours")
    return cost_bars(axes, [one_density(series) for series in found], "scenario", "neighbours")


def one_density(series: Series) -> Series:
    """Keeps the density that most of the scenarios were timed at."""
    commonest = max(sweeps.grouped(series, lambda p: p.setup.neighbours), key=len)[
        0
    ].setup.neighbours
    return [point for point in series if point.setup.neighbours in (0, commonest)]


def densities(axes: Axes, run: Run) -> bool:
    found = sample_series(sweeps.varying(run, "neighbours"))
    if found:
        cost_curves(axes, found, "neighbours")
        logarithmic_x(axes, "sheep within sight", [p.setup.neighbours for p in found[0]])
    return bool(found)


def latencies(axes: Axes, run: Run) -> bool:
    points = [
        p for pair in sweeps.paced_pairs(run)[:4] for p in pair if p and "step_p99_ns" in p.figures
    ]
    if not points:
        return False
    label_series(axes, [[point] for point in points], "sheep", "paced")
    for shift, key, label in (
        (-0.2, "step_median_ns", "median"),
        (0.2, "step_p99_ns", "99th percentile"),
    ):
        times = [point.figures.get(key, 0) / 1e6 for point in points]
        bars = axes.barh(
            [row + shift for row in range(len(points))], times, height=0.4, label=label
        )
        axes.bar_label(bars, [rounded(time) for time in times], padding=3, fontsize="small")
    axes.margins(x=0.12)
    rows(
        axes,
        [f"{p.setup.sheep:,} {'paced' if p.setup.paced else 'back to back'}" for p in points],
        "ms per step",
    )
    return True


def peer_curve(axes: Axes, points: list[Point], name: str, colour: int) -> None:
    points = sorted(points, key=lambda point: point.setup.sheep)
    threads = sweeps.format_threads(points[-1].setup.threads)
    axes.plot(
        [p.setup.sheep for p in points],
        [p.ns for p in points],
        "o-",
        color=f"C{colour}",
        label=f"{name}, {'up to ' if points[-1].setup.threads > 1 else ''}{threads}",
    )


def peers(axes: Axes, run: Run) -> bool:
    theirs = [point for point in run.points if point.setup.peer]
    if not theirs:
        return False
    top = sweeps.headline(run)
    kind = (top or theirs[0]).setup
    if top:
        peer_curve(
            axes, [p for p in run.points if replace(p.setup, sheep=kind.sheep) == kind], "drove", 0
        )
    alike = [
        p
        for p in theirs
        if (p.setup.scenario, p.setup.neighbours) == (kind.scenario, kind.neighbours)
    ]
    for colour, same in enumerate(sweeps.grouped(alike, lambda p: p.setup.peer), start=1):
        most = max(point.setup.threads for point in same)
        peer_curve(axes, [p for p in same if p.setup.threads == most], same[0].setup.peer, colour)
    axes.set_title(
        sweeps.describe(kind, ["scenario", "neighbours"]), loc="left", fontsize="small", color=GUIDE
    )
    logarithmic_y(axes, 10, [2, 3, 5])
    axes.set_ylabel(COST)
    logarithmic_x(axes, "sheep")
    return True


@dataclass(frozen=True)
class Plot:
    name: str  # of its file
    title: str
    draw: Callable[[Axes, Run], bool]
    caption: str
    flags: str  # that measure it
    value_axis: str = "y"  # shared between runs


PLOTS = [
    Plot(
        "size",
        "Cost against flock size",
        sizes,
        "Lower is faster. Dotted lines mark where the flock outgrows one core's caches. "
        "At most six series are drawn.",
        "--sheep 1000,100000",
    ),
    Plot(
        "phases",
        "Where the time goes",
        phases,
        "Means over the threads. Reading the clock inflates the short phases of tiny flocks.",
        "--sheep 100000",
        "x",
    ),
    Plot(
        "speed-up",
        "Speed-up against threads",
        speed_ups,
        "Dots are measured. Lines are Amdahl's law, fitted to them.",
        "--threads 1,2",
    ),
    Plot(
        "efficiency",
        "Efficiency against threads",
        efficiencies,
        "At 100%, every thread does as much as one does alone.",
        "--threads 1,2",
    ),
    Plot(
        "density",
        "Cost against density",
        densities,
        "Every neighbour is counted, so cost follows density. A budget caps it.",
        "--neighbours 5,20,80",
    ),
    Plot(
        "isa",
        "Instruction sets",
        instruction_sets,
        "All give the same bits. Scalar is a fallback, and on x86 must emulate fused multiply-add.",
        "--survey",
        "x",
    ),
    Plot(
        "scenarios",
        "Scenarios",
        scenarios,
        "Settled is clumped, scattered spans 100 km, pile runs under a budget, and host steers "
        "someone else's arrays.",
        "--scenario uniform,settled",
        "x",
    ),
    Plot(
        "pacing",
        "Paced at 60 Hz",
        latencies,
        "Between frames, threads fall asleep and caches go cold.",
        "--paced",
        "x",
    ),
    Plot(
        "peers", "Peers", peers, "The same flock in the same process. Lower is faster.", "--peers"
    ),
]
