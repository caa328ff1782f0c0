"""What differs between two runs: their machines and builds, and their times."""

from __future__ import annotations

import statistics

from .results import Point, Run

MACHINE = ["processor", "cpu_family", "cpu_model", "cpu_stepping", "cores", "cpus_allowed"]
MACHINE += ["cache_l2_bytes", "cache_l3_bytes", "quota_cpus", "governor", "hypervisor"]
KEYS = {
    "machines": MACHINE,
    "builds": ["compiler", "flags", "drove_version"],
    "settings": ["placement", "omp_wait_policy", "agents", "scene"],
}
ONLY_IF_SET = {"quota_cpus", "omp_wait_policy"}  # any other is missing only from older results
DEFAULT_THRESHOLD = 0.1


def mismatches(old: Run, new: Run) -> list[str]:
    found = []
    devices = [key for key in old.context if key.startswith("device_")]
    for kind, keys in (KEYS | {"devices": devices}).items():
        changes = [
            f"{key} was '{old.context.get(key, 'unset')}' and is '{new.context.get(key, 'unset')}'"
            for key in keys
            if old.context.get(key) != new.context.get(key)
            and (key in ONLY_IF_SET or (key in old.context and key in new.context))
        ]
        if changes:
            found.append(f"the {kind} differ: {'; '.join(changes)}")
    return found


def by_name(run: Run) -> dict[str, Point]:
    """A search for capacity is the same benchmark whatever size it finds."""
    searched = {p.name.replace(f"sheep:{p.setup.sheep}/", ""): p for p in run.capacities}
    swept = run.points + run.across_ranks + run.on_devices
    return {point.name: point for point in swept} | searched


def noise_of(point: Point) -> float:
    """How far the best time may be from the truth: by the spread between or within repetitions."""
    between = statistics.median(point.repeats) / point.ns - 1
    return max(between, point.figures.get("noise", 0) / 2)


def judge(old: Point, new: Point, threshold: float) -> tuple[str, float]:
    """The verdict on the new time, and the margin that a change had to exceed."""
    margin = max(threshold, noise_of(old), noise_of(new))
    slower = max(old, new, key=lambda point: point.ns)
    ratio = slower.ns / min(old.ns, new.ns)
    if ratio <= 1 + threshold:
        return "same", margin
    if ratio <= 1 + margin or slower.is_spoiled:
        return "unsure", margin
    return "SLOWER" if slower is new else "faster", margin
