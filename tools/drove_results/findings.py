"""The plain sentences at the top of a report, each computed from the results."""

from __future__ import annotations

import math
from dataclasses import replace

from . import sweeps
from .results import Point, Run
from .sweeps import format_threads

FRAME_NS = 1e9 / 60
NOISE_THRESHOLD = 0.25  # as in drove-bench
HIGH_WAITING_SHARE = 0.25  # of a step: above it, waiting is named as the limit
LOW_PEAK_SHARE = 0.15  # of a peak rate: below it, that rate is not the limit
SUPERLINEAR_EFFICIENCY = 1.05  # speed-up per thread
SUBLINEAR_EFFICIENCY = 0.95  # speed-up per thread
PHASES = {
    "forces_ns": "forces",
    "bin_ns": "binning",
    "integrate_ns": "integration",
    "copy_ns": "copying",
    "sim_ns": "sheep and dogs",
    "waiting_ns": "waiting",
}


def rounded(number: float, digits: int = 3) -> str:
    places = digits - 1 - math.floor(math.log10(number)) if number > 0 else 0
    return f"{round(number, places):,.{max(places, 0)}f}"


def duration(ns: float) -> str:
    unit, size = next(
        ((unit, size) for unit, size in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)) if ns >= size),
        ("ns", 1.0),
    )
    return f"{rounded(ns / size)} {unit}"


def step_ns(point: Point) -> float:
    return point.ns * point.setup.sheep


def phase_shares(point: Point) -> dict[str, float]:
    times = {words: max(point.figures.get(key, 0), 0) for key, words in PHASES.items()}
    total = sum(times.values())
    return {words: time / total for words, time in times.items()} if total else {}


def capacity(run: Run, top: Point) -> str:
    sizes = [p for p in run.points if replace(p.setup, sheep=top.setup.sheep) == top.setup]
    # The flock whose step comes nearest to a frame says the most about one that fills it.
    nearest = min(sizes, key=lambda point: abs(math.log(step_ns(point) / FRAME_NS)))
    sheep = FRAME_NS / nearest.ns
    bracketed = min(map(step_ns, sizes)) <= FRAME_NS <= step_ns(top)
    return (
        f"This machine steps about {rounded(sheep, 2)} sheep at 60 Hz "
        f"({sweeps.describe(top.setup, ['scenario', 'neighbours', 'isa', 'paced'])}, "
        f"{format_threads(nearest.workers)}), using the whole frame. That is "
        f"{'scaled' if bracketed else 'extrapolated'} from {nearest.setup.sheep:,} sheep, "
        f"at {duration(step_ns(nearest))} a step."
    )


def fits_in_cache(run: Run, point: Point) -> bool:
    sizes = [run.context.get(f"cache_l{level}_bytes", "") for level in (1, 2, 3)]
    largest = max((int(size) for size in sizes if size.isdecimal()), default=0)
    return point.figures.get("bytes_per_sheep", math.inf) * point.setup.sheep <= largest


def against_ceiling(run: Run, top: Point) -> str:
    issue, memory = top.figures.get("issue_share"), top.figures.get("bandwidth_share")
    if issue is None or memory is None:
        return ""
    text = f" The kernel reaches {issue:.0%} of the peak vector rate and "
    if fits_in_cache(run, top):
        text, memory = text + "the flock fits in cache", 0
    else:
        text += f"up to {memory:.0%} of the memory bandwidth"
    if phase_shares(top)["waiting"] > HIGH_WAITING_SHARE:
        return text + "; the limit is keeping the threads busy."
    if max(issue, memory) < LOW_PEAK_SHARE:
        return text + "; the limit is the fixed cost of a step, or other work on the machine."
    return text + f", so the limit is {'arithmetic' if issue > memory else 'memory bandwidth'}."


def bottleneck(run: Run, top: Point) -> str:
    shares = phase_shares(top)
    if not shares:
        return ""
    phase = max(shares, key=lambda words: shares[words])
    text = f"At {top.setup.sheep:,} sheep, {shares[phase]:.0%} of a step goes on {phase}"
    if phase == "forces" and top.figures.get("pairs_evaluated"):
        useful = top.figures.get("pairs_useful", 0) / top.figures["pairs_evaluated"]
        text += f", and {useful:.0%} of the pairs tested there are seen"
    return f"{text}.{against_ceiling(run, top)}"


def lost_time(one: Point, many: Point) -> str:
    """Names the larger of the two ways in which more threads lose time."""
    waiting = phase_shares(many).get("waiting")
    if waiting is None:
        return ""
    slowed = 1 - one.ns / (many.ns * many.workers) - waiting
    if slowed > waiting:
        return (
            f" Threads wait for {waiting:.1%} of the time; the loss is that each works "
            "more slowly in company, which points to shared cores, caches, memory or clock."
        )
    serial = many.figures.get("serial_ns", 0) / sum(many.figures.get(key, 0) for key in PHASES)
    return (
        f" Threads wait for {waiting:.0%} of the time: {serial:.1%} "
        f"of a step is truly serial code, the busiest works {many.figures.get('imbalance', 0):.0%} "
        "longer than the mean, and the rest is waking and barriers."
    )


def scaling(run: Run) -> str:
    for series in sweeps.strong_scaling(run)[:1]:
        last = series[-1]
        gain = sweeps.speed_up(series, last)
        text = (
            f"{last.workers} threads are {gain:.2f} times as fast as one at "
            f"{last.setup.sheep:,} sheep ({gain / last.workers:.0%} efficiency), as if from a "
            f"serial share of {sweeps.serial_share(series):.1%}."
        )
        if gain > SUPERLINEAR_EFFICIENCY * last.workers:
            return text + " More than 100% comes from the extra caches, or from noise."
        if gain < SUBLINEAR_EFFICIENCY * last.workers:
            return text + lost_time(series[0], last)
        return text
    return ""


def pacing(run: Run) -> str:
    pairs = [(busy, paced) for busy, paced in sweeps.paced_pairs(run) if busy]
    if not pairs:
        return ""
    busy, paced = max(pairs, key=lambda pair: pair[1].setup.sheep)
    return (
        f"Paced at 60 Hz with idle gaps, a step of {paced.setup.sheep:,} sheep takes "
        f"{duration(step_ns(paced))}, against {duration(step_ns(busy))} back to back."
    )


def against_peers(run: Run) -> str:
    ratios = []
    for same in sweeps.grouped((p for p in run.points if p.setup.peer), lambda p: p.setup.peer):
        peer = max(same, key=lambda point: (point.setup.sheep, point.setup.threads))
        own = sweeps.counterpart_of(run, peer)
        if own:
            threads = (
                format_threads(own.workers)
                if own.workers == peer.workers
                else f"{format_threads(own.workers)} against {peer.workers}"
            )
            ratios.append(
                f"{rounded(peer.ns / own.ns, 2)} times as fast as {peer.setup.peer} "
                f"({peer.setup.sheep:,} sheep, {threads})"
            )
    return f"drove is {'; '.join(ratios)}." if ratios else ""


def is_noisy(point: Point) -> bool:
    """A busy spell can cover a whole repetition evenly, and then shows only against another."""
    noise = max(point.figures.get("noise", 0), max(point.repeats) / point.ns - 1)
    return noise > NOISE_THRESHOLD


def warnings_of(run: Run) -> list[str]:
    found = [f"{name} failed: {message}" for name, message in run.failures.items()]
    noisy = sum(map(is_noisy, run.points))
    if noisy:
        found.append(
            f"The run was noisy: {noisy} of {len(run.points)} benchmarks varied by over "
            f"{NOISE_THRESHOLD:.0%}, so read small differences with care."
        )
    cpus = run.context.get("cpus_allowed", "")
    if cpus.isdecimal() and any(point.workers > int(cpus) for point in run.points):
        found.append(f"Some benchmarks used more threads than the {cpus} CPUs allowed.")
    return found


def findings(run: Run) -> list[str]:
    top = sweeps.headline(run)
    found = [capacity(run, top), bottleneck(run, top)] if top else ["It holds no times of drove."]
    return [text for text in found + [scaling(run), pacing(run), against_peers(run)] if text]
