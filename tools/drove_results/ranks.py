"""Finds the series over numbers of MPI ranks, and says what they show."""

from __future__ import annotations

from .results import Point, Run
from .wording import rounded


def ranks_of(point: Point) -> int:
    return int(point.figures["ranks"])


def is_weak(point: Point) -> bool:
    return point.name.endswith("/weak")


def size_of(point: Point) -> str:
    if is_weak(point):
        return f"{point.setup.sheep // ranks_of(point):,} sheep a rank"
    return f"{point.setup.sheep:,} sheep"


def settings_of(point: Point) -> list[str]:
    """The parts of its name that are the same along a series."""
    varied = ("sheep:", "ranks:", "weak")
    return [part for part in point.name.split("/") if not part.startswith(varied)]


def scalings(runs: list[Run]) -> list[list[Point]]:
    """Each number of ranks may be a job, and so a file, of its own. Those are joined."""
    found: dict[tuple[str, ...], dict[int, Point]] = {}
    for run in runs:
        is_sweep = len(set(map(ranks_of, run.across_ranks))) > 1
        for point in run.across_ranks:
            key = (size_of(point), *settings_of(point), run.title if is_sweep else "")
            series = found.setdefault(key, {})
            best = series.get(ranks_of(point), point)
            series[ranks_of(point)] = min(best, point, key=lambda each: each.ns)
    return [[series[ranks] for ranks in sorted(series)] for series in found.values()]


def exchange_share(point: Point) -> float:
    return point.figures.get("exchange_ns", 0) / point.ns


def headlines(run: Run) -> list[str]:
    found = []
    for series in scalings([run]):
        first, last = series[0], series[-1]
        ranks = ranks_of(last)
        text = (
            f"{size_of(last)} on {ranks} rank{'s' if ranks > 1 else ''}: {rounded(last.ns)} ns per "
            f"sheep-step, of which {exchange_share(last):.0%} is the exchange and waiting for it."
        )
        if any(point.is_spoiled for point in series):
            text += " Some ranks went without a processor, so trust only the counts of messages."
        elif last is not first:
            text += f" That is {first.ns / last.ns:.2f} times the rate on {ranks_of(first)}."
        found.append(text)
    return found
