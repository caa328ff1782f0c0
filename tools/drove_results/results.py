"""Reads a results file into points."""

from __future__ import annotations

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

NEWEST_FORMAT = 1
HIGH_STOLEN_SHARE = 0.1  # as in drove-bench
MAX_MAGNITUDE = 1e300  # keeps out NaN, infinities and integers too large for a float


class BadInput(Exception):
    """The message names the file and the cause."""


@dataclass(frozen=True)
class Setup:
    """What was timed."""

    source: str  # the title of its run
    scenario: str
    sheep: int
    threads: int
    isa: str
    neighbours: float  # 0 where the scenario has no density to set
    peer: str
    paced: bool
    sight: float = 0  # of an agent file; 0 for the standard one
    device: str = ""  # empty for the CPU


@dataclass(frozen=True)
class Point:
    name: str
    setup: Setup
    repeats: list[float]  # ns per sheep-step in each repetition
    figures: dict[str, float]  # of the best repetition, since a busy machine only ever slows one
    label: str

    @property
    def ns(self) -> float:
        return self.figures["ns_per_sheep_step"]

    @property
    def workers(self) -> int:
        return int(self.figures["workers"])

    @property
    def spread(self) -> tuple[float, float]:
        """In ns: from the 10th percentile of its windows to the 90th, and all its repetitions."""
        half_noise = 1 + max(self.figures.get("noise", 0), 0) / 2  # all that older results have
        low = self.figures.get("ns_low", self.ns / half_noise)
        high = self.figures.get("ns_high", self.ns * half_noise)
        return low if 0 < low < self.ns else self.ns, max(high, *self.repeats)

    @property
    def stolen(self) -> float:
        return self.figures.get("stolen_share", 0)

    @property
    def is_spoiled(self) -> bool:
        return self.stolen > HIGH_STOLEN_SHARE


@dataclass(frozen=True)
class Run:
    title: str
    context: dict[str, str]
    points: list[Point]
    failures: dict[str, str]  # name to message
    capacities: list[Point]  # from --largest-at
    across_ranks: list[Point] = field(default_factory=list)  # from drove-mpi bench
    on_devices: list[Point] = field(default_factory=list)  # from --device

    def number(self, key: str) -> int:
        """From the context; 0 if it is not there."""
        text = self.context.get(key, "")
        return int(text) if text.isdecimal() and len(text) < 20 else 0


def is_number(value: object) -> bool:
    if isinstance(value, bool):
        return False
    return isinstance(value, (int, float)) and abs(value) < MAX_MAGNITUDE


def setup_of(source: str, name: str, figures: dict[str, float]) -> Setup:
    scenario, *parts = name.split("/")
    named = dict(part.split(":", 1) for part in parts if ":" in part)
    neighbours, threads = float(named.get("neighbours", 0)), named.get(
        "threads", figures["workers"]
    )
    if not 0 <= neighbours < math.inf or int(threads) < 1:
        raise ValueError("its name has an impossible number of neighbours or threads")
    return Setup(
        source,
        scenario,
        int(figures["sheep"]),
        int(threads),
        named.get("isa", ""),
        neighbours,
        named.get("peer", ""),
        "paced" in parts,
        float(named.get("sight", 0)),
        named.get("device", ""),
    )


def figures_of(entry: dict[str, Any]) -> dict[str, float]:
    figures = {key: float(value) for key, value in entry.items() if is_number(value)}
    for counter, least in (("sheep", 1), ("workers", 1), ("ns_per_sheep_step", 1e-9)):
        if figures.get(counter, 0) < least:
            raise ValueError(f"{counter} is missing, or is not a positive number")
    return figures


def point_of(source: str, name: str, entries: list[dict[str, Any]]) -> Point:
    # With --benchmark_report_aggregates_only, the median has to stand for the repetitions.
    chosen = [entry for entry in entries if entry.get("run_type", "iteration") == "iteration"]
    chosen = chosen or [entry for entry in entries if entry.get("aggregate_name") == "median"]
    if not chosen:
        raise ValueError("it has neither repetitions nor their median")
    figures = [figures_of(entry) for entry in chosen]
    repeats = [each["ns_per_sheep_step"] for each in figures]
    best = repeats.index(min(repeats))
    return Point(
        name,
        setup_of(source, name, figures[best]),
        repeats,
        figures[best],
        printable(chosen[best].get("label", "")),
    )


def printable(value: object) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in str(value))


def parse(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())  # which detects UTF-16 and byte-order marks
    except OSError as error:
        raise BadInput(f"{path}: cannot read it: {error.strerror}") from error
    except json.JSONDecodeError as error:
        raise BadInput(
            f"{path}:{error.lineno}: not valid JSON: {error.msg}; results come from "
            "drove-bench --benchmark_out=FILE"
        ) from error
    except (ValueError, RecursionError) as error:
        raise BadInput(f"{path}: not valid JSON: {error}") from error


def context_of(path: Path, document: dict[str, Any]) -> dict[str, str]:
    given = document.get("context")
    items = given.items() if isinstance(given, dict) else []
    context = {printable(key): printable(value) for key, value in items}
    version = context.get("drove_results_format", "1")
    if version not in map(str, range(1, NEWEST_FORMAT + 1)):
        raise BadInput(
            f"{path}: its format is {version}, and this drove reads up to {NEWEST_FORMAT}"
        )
    return context


def use_best_peaks(points: list[Point]) -> None:
    """A peak measured in a busy moment would flatter the kernel, so all use the run's best."""
    peak = "peak_lane_ops_per_ns"
    best: dict[tuple[str, int], float] = {}
    for point in points:
        team = point.setup.isa, point.workers
        best[team] = max(best.get(team, 0), point.figures.get(peak, 0))
    for point in points:
        if "issue_share" in point.figures and point.figures.get(peak, 0) > 0:
            point.figures["issue_share"] *= (
                point.figures[peak] / best[point.setup.isa, point.workers]
            )


def load(path: Path, title: str) -> Run:
    document = parse(path)
    entries = document.get("benchmarks") if isinstance(document, dict) else None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise BadInput(f"{path}: there is no list of benchmarks in it; is it from drove-bench?")
    context = context_of(path, document)
    by_name: dict[str, list[dict[str, Any]]] = {}
    failures = {}
    # The order in which they were asked for, which --benchmark_enable_random_interleaving hides.
    entries.sort(key=lambda e: e["family_index"] if is_number(e.get("family_index")) else 0)
    for entry in entries:
        parts = printable(entry.get("run_name", entry.get("name", ""))).split("/")
        added = ("manual_time", "iterations:", "repeats:")  # by Google Benchmark
        name = "/".join(part for part in parts if not part.startswith(added))
        if entry.get("error_occurred"):
            failures[name] = printable(entry.get("error_message", "failed"))
        else:
            by_name.setdefault(name, []).append(entry)
    points = []
    for name, named in by_name.items():
        try:
            points.append(point_of(printable(title), name, named))
        except ValueError as error:
            raise BadInput(f"{path}: benchmark '{name}': {error}") from error
    if not points and not failures:
        raise BadInput(f"{path}: it holds no benchmarks")
    use_best_peaks(points)
    across_ranks = [point for point in points if point.figures.get("ranks", 0) >= 1]
    alone = [point for point in points if point.figures.get("ranks", 0) < 1]
    swept = [point for point in alone if not point.figures.get("holds_hz")]
    searched = [point for point in alone if point.figures.get("holds_hz")]
    on_cpu = [point for point in swept if not point.setup.device]
    on_devices = [point for point in swept if point.setup.device]
    return Run(printable(title), context, on_cpu, failures, searched, across_ranks, on_devices)


def load_all(paths: list[Path]) -> list[Run]:
    """Titles each run by its file's name, or by its place and path if names repeat."""
    names_differ = len({path.stem for path in paths}) == len(paths)
    return [
        load(path, path.stem if names_differ else f"{place}: {path}")
        for place, path in enumerate(paths, start=1)
    ]
