"""The scales, labels and error bars that the plots share."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from . import sweeps
from .results import Point, Run
from .sweeps import Series

MAX_SERIES = 6
MIN_LOG_RANGE = 3  # top over bottom of a log axis, or there might be no tick in view
COST = "ns per sheep-step"
GUIDE = "#777777"
MARKERS = "osD^vP"
COUNT = FuncFormatter(lambda value, _: f"{value:,.0f}" if value >= 1 else f"{value:g}")

Value = tuple[float, float, float]  # and the two ends of its spread


def cost(point: Point) -> Value:
    return point.ns, *point.spread


def scaled(value: Value, factor: float) -> Value:
    return value[0] * factor, value[1] * factor, value[2] * factor


def error_bars(values: Sequence[Value]) -> list[list[float]]:
    return [
        [max(value - low, 0) for value, low, _ in values],
        [max(high - value, 0) for value, _, high in values],
    ]


def gather(runs: list[Run], find: Callable[[Run], list[Series]]) -> list[Series]:
    """As many series as a plot can tell apart: of each run's, evenly from its first to its last."""
    gathered = []
    for found in map(find, runs):
        count = min(len(found), max(MAX_SERIES // len(runs), 1))
        gathered += [found[n * (len(found) - 1) // max(count - 1, 1)] for n in range(count)]
    return gathered


def curve(
    axes: Axes,
    series: Series,
    along: Sequence[float],
    values: Sequence[Value],
    label: str,
    line: str = "-",
) -> None:
    """A point that stolen time spoiled is left hollow."""
    number = len(axes.containers)
    colour, marker = f"C{number}", MARKERS[(number + number // len(MARKERS)) % len(MARKERS)]
    axes.errorbar(
        along,
        [value[0] for value in values],
        error_bars(values),
        fmt=marker + line,
        color=colour,
        label=label,
        elinewidth=1,
    )
    for point, place, value in zip(series, along, values):
        if point.is_spoiled:
            axes.plot(place, value[0], marker, color=colour, markerfacecolor="white", zorder=3)


def logarithmic_y(axes: Axes, base: int, between: list[float]) -> None:
    """The ticks in between get labels only if there is room."""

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


def rows(axes: Axes, labels: list[str], unit: str) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(visible=False, axis="y")
    axes.set_xlabel(unit)
