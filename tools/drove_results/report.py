"""The report command."""

from __future__ import annotations

import argparse
import importlib.util
import os
import sys
import textwrap
from pathlib import Path

from . import devices
from .causes import causes
from .findings import headlines, warnings_of
from .outputs import redirection_to, write_atomically
from .results import BadInput, Run, load_all

SYSTEM_PYTHON = "/usr/bin/python3"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description="Draws drove-bench results as one self-contained HTML page.",
        epilog="Example: drove-bench --survey --peers --benchmark_out=results.json && "
        "%(prog)s results.json --out report.html",
        allow_abbrev=False,
    )
    parser.add_argument(
        "results",
        nargs="+",
        type=Path,
        metavar="RESULTS.json",
        help="several are drawn on the same plots",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="REPORT.html")
    parser.add_argument("--plots", type=Path, metavar="FOLDER", help="also save each plot here")
    parser.add_argument(
        "--format", choices=["svg", "png"], default="svg", help="of saved plots (default svg)"
    )
    return parser.parse_args()


def find_matplotlib() -> bool:
    """Debian's matplotlib serves the system's Python, which may not be first on PATH."""
    if importlib.util.find_spec("matplotlib"):
        return True
    if os.path.exists(SYSTEM_PYTHON) and sys.executable != SYSTEM_PYTHON:
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
    return False


def make_files(runs: list[Run], arguments: argparse.Namespace) -> dict[Path, bytes]:
    from .figures import draw, render
    from .page import page
    from .plots import ALL_PLOTS

    files, svgs = {}, {}
    for plot in ALL_PLOTS:
        figure = draw(plot, runs)
        if figure is None:
            continue
        svgs[plot.name] = render(figure, "svg")
        if arguments.plots:
            files[arguments.plots / f"{plot.name}.{arguments.format}"] = render(
                figure, arguments.format
            )
    return {arguments.out: page(runs, svgs).encode(), **files}


def main() -> int:
    arguments = parse_arguments()
    program = Path(sys.argv[0]).name
    try:
        runs = load_all(arguments.results)
        if arguments.out.exists() and any(map(arguments.out.samefile, arguments.results)):
            raise BadInput(f"{arguments.out}: --out would overwrite these results")
    except BadInput as error:
        print(f"{program}: {error}", file=sys.stderr)
        return 2
    if not find_matplotlib():
        print(
            f"{program}: this needs matplotlib 3.5 or later (Debian: python3-matplotlib)",
            file=sys.stderr,
        )
        return 1
    path = arguments.plots
    try:
        if arguments.plots:
            arguments.plots.mkdir(parents=True, exist_ok=True)
        for path, content in make_files(runs, arguments).items():
            write_atomically(path, content)
    except OSError as error:
        print(f"{program}: {path}: cannot write it: {error.strerror}", file=sys.stderr)
        return 1
    if arguments.out.is_file() and redirection_to(arguments.out) != sys.stdout.fileno():
        for run in runs:
            main_points = dict.fromkeys([*headlines(run)[:1], *devices.headlines(run)])
            for sentence in [*warnings_of(run), *main_points, *map(str, causes(run))]:
                print(textwrap.fill(f"{run.title}: {sentence}" if len(runs) > 1 else sentence, 88))
        print(f"The report is {arguments.out}")
    return 0
