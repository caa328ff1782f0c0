"""The compare command."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from .differences import DEFAULT_THRESHOLD, by_name, judge, mismatches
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
        default=DEFAULT_THRESHOLD,
        metavar="PERCENT",
        help="the least change that counts, however quiet the runs (default 10)",
    )
    return parser.parse_args()


def judged_line(name: str, old: Point, new: Point, threshold: float) -> tuple[str, str]:
    verdict, margin = judge(old, new, threshold)
    change = new.ns / old.ns - 1
    stolen = " (time was stolen)" if old.is_spoiled or new.is_spoiled else ""
    figures = f"{old.ns:9.1f} {new.ns:9.1f} {change:+7.0%} {margin:6.0%}"
    return verdict, f"{figures}  {verdict:7} {name}{stolen}"


def note_unmatched(old: Run, new: Run) -> None:
    old_names, new_names = (set(by_name(run)) | set(run.failures) for run in (old, new))
    for names, title in ((old_names - new_names, old.title), (new_names - old_names, new.title)):
        for name in sorted(names):
            print(f"Only in {title}: {name}")


def main() -> int:
    arguments = parse_arguments()
    try:
        old, new = load_all([arguments.old, arguments.new])
        before = by_name(old)
        judged = [
            judged_line(name, before[name], point, arguments.threshold)
            for name, point in by_name(new).items()
            if name in before
        ]
        if not before:
            raise BadInput(f"{arguments.old}: every benchmark in it failed")
        if not judged and not new.failures:
            raise BadInput(
                f"{arguments.old} and {arguments.new} have no benchmark in common; run "
                "both with the same --sheep, --threads and --isa"
            )
    except BadInput as error:
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        return 2
    for mismatch in mismatches(old, new):
        print(f"{Path(sys.argv[0]).name}: warning: {mismatch}", file=sys.stderr)
    print(f"{'old ns':>9} {'new ns':>9} {'change':>7} {'noise':>6}  verdict benchmark")
    for _, line in judged:
        print(line)
    for name, message in new.failures.items():
        print(f"FAILED {name}: {message}")
    note_unmatched(old, new)
    verdicts = [verdict for verdict, _ in judged]
    print(
        f"{verdicts.count('faster')} faster, {verdicts.count('SLOWER')} slower, "
        f"{verdicts.count('same')} within the noise"
    )
    if "unsure" in verdicts:
        print(f"{verdicts.count('unsure')} too noisy to tell; try --benchmark_repetitions=5")
    return int("SLOWER" in verdicts or bool(new.failures))
