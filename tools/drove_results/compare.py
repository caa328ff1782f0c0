"""The compare command."""

from __future__ import annotations

import argparse
import statistics
import sys
from pathlib import Path

from .results import BadInput, Point, Run, load_all

MAX_THRESHOLD = 1000  # percent


def percentage(text: str) -> float:
    if not 0 <= float(text) <= MAX_THRESHOLD:
        raise ValueError(text)
    return float(text) / 100


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Says which benchmarks got faster or slower beyond the noise. "
        "Exits with 1 if any got slower or failed.",
        epilog="Example: drove-bench --benchmark_repetitions=5 --benchmark_out=new.json && "
        "%(prog)s old.json new.json",
        allow_abbrev=False,
    )
    parser.add_argument("old", type=Path, metavar="OLD.json")
    parser.add_argument("new", type=Path, metavar="NEW.json")
    parser.add_argument(
        "--threshold",
        type=percentage,
        default=0.1,
        metavar="PERCENT",
        help="the least change that counts, however quiet the runs (default 10)",
    )
    return parser.parse_args()


def noise_of(point: Point) -> float:
    """How far the best time may be from the truth: by the spread between or within repetitions."""
    between = statistics.median(point.repeats) / point.ns - 1
    return max(between, point.figures.get("noise", 0) / 2)


def judge(old: Point, new: Point, threshold: float) -> tuple[str, str]:
    before, after = old.ns, new.ns
    margin = max(threshold, noise_of(old), noise_of(new))
    verdict = "same"
    if after > before * (1 + margin):
        verdict = "SLOWER"
    elif before > after * (1 + margin):
        verdict = "faster"
    elif max(before, after) > min(before, after) * (1 + threshold):
        verdict = "unsure"
    return verdict, (
        f"{before:9.1f} {after:9.1f} {after / before - 1:+7.0%} {margin:6.0%}  "
        f"{verdict:7} {new.name}"
    )


def note_differences(old: Run, new: Run) -> None:
    for key in ("processor", "compiler", "flags", "placement", "agents"):
        if old.context.get(key) != new.context.get(key):
            print(f"Note: {key} was '{old.context.get(key)}' and is now '{new.context.get(key)}'.")
    old_names, new_names = (
        {point.name for point in run.points} | set(run.failures) for run in (old, new)
    )
    for names, title in ((old_names - new_names, old.title), (new_names - old_names, new.title)):
        for name in sorted(names):
            print(f"Only in {title}: {name}")


def main() -> int:
    arguments = parse_arguments()
    try:
        old, new = load_all([arguments.old, arguments.new])
        before = {point.name: point for point in old.points}
        judged = [
            judge(before[p.name], p, arguments.threshold) for p in new.points if p.name in before
        ]
        if not old.points:
            raise BadInput(f"{arguments.old}: every benchmark in it failed")
        if not judged and not new.failures:
            raise BadInput(
                f"{arguments.old} and {arguments.new} have no benchmark in common; run "
                "both with the same --sheep, --threads and --isa"
            )
    except BadInput as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        return 2
    print(f"{'old ns':>9} {'new ns':>9} {'change':>7} {'noise':>6}  verdict benchmark")
    for _, line in judged:
        print(line)
    for name, message in new.failures.items():
        print(f"FAILED {name}: {message}")
    note_differences(old, new)
    verdicts = [verdict for verdict, _ in judged]
    print(
        f"{verdicts.count('faster')} faster, {verdicts.count('SLOWER')} slower, "
        f"{verdicts.count('same')} within the noise"
    )
    if "unsure" in verdicts:
        print(f"{verdicts.count('unsure')} too noisy to tell; try --benchmark_repetitions=5")
    return int("SLOWER" in verdicts or bool(new.failures))
