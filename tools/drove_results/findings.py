"""The plain sentences at the top of a report, each computed from the results."""

from __future__ import annotations

from . import causes, devices, losses, ranks, sweeps
from .results import Point, Run
from .sweeps import format_threads
from .wording import duration, rounded

NOISE_THRESHOLD = 0.25  # as in drove-bench
HIGH_WAITING_SHARE = 0.25  # of a step: above it, waiting is named as the limit
LOW_PEAK_SHARE = 0.15  # of a peak rate: below it, that rate is not the limit
KIND = ["scenario", "neighbours", "sight", "isa", "device", "paced"]


def step_ns(point: Point) -> float:
    return point.ns * point.setup.sheep


def kind_of(point: Point) -> str:
    return f"{sweeps.describe(point.setup, KIND)}, {format_threads(point.workers)}"


def capacity(run: Run, point: Point) -> str:
    hz = point.figures["holds_hz"]
    if not causes.is_sound(run, point):
        return f"The largest flock at {hz:g} Hz is withheld, since its search was disturbed."
    return (
        f"This machine holds {hz:g} Hz with up to {point.setup.sheep:,} sheep ({kind_of(point)}). "
        f"In {point.figures.get('steps_sampled', 0):.0f} steps of that flock, the 99th percentile "
        f"was {duration(point.figures.get('step_p99_ns', 0))}."
    )


def largest_timed(run: Run, top: Point) -> str:
    text = f"A step of {top.setup.sheep:,} sheep takes {duration(step_ns(top))} ({kind_of(top)})."
    if not causes.is_sound(run, top):
        return f"{text} That time was disturbed."
    if run.capacities or top.setup.scenario.startswith(("agents", "scene")):
        return text
    return f"{text} How many sheep hold 60 Hz was not measured: add --largest-at 60."


def against_ceiling(run: Run, top: Point) -> str:
    issue, memory = top.figures.get("issue_share"), top.figures.get("bandwidth_share")
    if issue is None or memory is None:
        return ""
    text = f" The kernel reaches {issue:.0%} of the peak vector rate and "
    if causes.fits_in_cache(run, top):
        text, memory = text + "the flock fits in cache", 0
    else:
        text += f"up to {memory:.0%} of the memory bandwidth"
    if losses.phase_shares(top)["waiting"] > HIGH_WAITING_SHARE:
        return text + "; the limit is keeping the threads busy."
    if max(issue, memory) < LOW_PEAK_SHARE:
        return text + "; neither is the limit."
    return text + f", so the nearer limit is {'arithmetic' if issue > memory else 'memory'}."


def bottleneck(run: Run, top: Point) -> str:
    shares = losses.phase_shares(top)
    if not shares or not causes.is_sound(run, top):
        return ""
    phase = max(shares, key=lambda words: shares[words])
    text = f"At {top.setup.sheep:,} sheep, {shares[phase]:.0%} of a step goes on {phase}"
    if phase == "forces" and top.figures.get("pairs_evaluated"):
        useful = top.figures.get("pairs_useful", 0) / top.figures["pairs_evaluated"]
        text += f", and {useful:.0%} of the pairs tested there are seen"
    return f"{text}.{against_ceiling(run, top)}"


def hardware_counts(run: Run, top: Point) -> str:
    state = run.context.get("hardware_counters", "")
    if state.startswith("not"):
        return f"Hardware counters were {state}."
    if top.figures.get("cycles", 0) <= 0 or not causes.is_sound(run, top):
        return ""
    counts = [
        f"{rounded(top.figures[key])} {key.replace('_', ' ')}"
        for key in ("cycles", "instructions", "cache_misses", "branch_misses")
        if key in top.figures
    ]
    return f"Over all threads, a sheep-step there takes {', '.join(counts)}."


def scaling(run: Run) -> str:
    for series in causes.sound_scalings(run)[:1]:
        last = series[-1]
        gain = sweeps.speed_up(series, last)
        text = (
            f"{last.workers} threads are {gain:.2f} times as fast as one at "
            f"{last.setup.sheep:,} sheep ({gain / last.workers:.0%} efficiency)."
        )
        share = losses.serial_share(series)
        return text if share is None else f"{text} The serial share is {share:.1%}."
    if sweeps.strong_scaling(run):
        return "The verdict on threads is withheld, since they lacked processors."
    return ""


def pacing(run: Run) -> str:
    pairs = [
        (busy, paced)
        for busy, paced in sweeps.paced_pairs(run)
        if busy and causes.is_sound(run, busy) and causes.is_sound(run, paced)
    ]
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
        if own and causes.is_sound(run, own) and causes.is_sound(run, peer):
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
    """What must be known before anything else is read."""
    found = [str(cause) for cause in causes.disturbances(run)]
    return found + [f"{name} failed: {message}" for name, message in run.failures.items()]


def noise(run: Run) -> str:
    noisy = sum(is_noisy(point) and causes.is_sound(run, point) for point in run.points)
    if not noisy:
        return ""
    return (
        f"The run was noisy: {noisy} of {len(run.points)} benchmarks varied by over "
        f"{NOISE_THRESHOLD:.0%}, so read small differences with care."
    )


def headlines(run: Run) -> list[str]:
    top = sweeps.headline(run)
    found = [capacity(run, point) for point in run.capacities] + ranks.headlines(run)
    found += [largest_timed(run, top)] if top else []
    return found + devices.headlines(run) or ["It holds no times of drove."]


def findings(run: Run) -> list[str]:
    top = sweeps.headline(run)
    details = [bottleneck(run, top), hardware_counts(run, top)] if top else []
    found = [scaling(run), *details, pacing(run), against_peers(run), noise(run)]
    return [text for text in found if text]
