"""Writes the report as one HTML page that needs nothing else."""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable
from html import escape

from .findings import duration, findings, rounded, warnings_of
from .plots import PLOTS, Plot
from .results import Point, Run
from .sweeps import format_threads

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;
       max-width: 1240px; margin: 0 auto; padding: 1em 1.5em 3em; }
h1 { margin-bottom: 0; } h2 { font-size: 1.15em; margin: 1.2em 0 .2em; }
p, li { overflow-wrap: anywhere; } li { margin: .35em 0; } ul { padding-left: 1.2em; }
.columns { display: grid; gap: 0 2.5em;
           grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); }
.wide { grid-column: 1 / -1; } img { width: 100%; } .single img { max-width: 680px; }
.note { color: #555; font-size: .9em; margin: 0; } .caution { color: #9a3b00; }
.scroll { overflow-x: auto; } summary { cursor: pointer; margin: 1em 0 .3em; }
table { border-collapse: collapse; font-size: .9em; font-variant-numeric: tabular-nums; }
th, td { text-align: left; vertical-align: top;
         padding: .2em 1em .2em 0; border-bottom: 1px solid #e8e8e8; }
.numbers td, .numbers th { white-space: nowrap; }
.numbers :is(td, th):not(:first-child) { text-align: right; }
"""


def table(head: list[str], rows: Iterable[list[str]], kind: str = "") -> str:
    def line(tag: str, cells: list[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>\n"

    body = "".join(line("td", row) for row in rows)
    return f'<div class="scroll"><table class="{kind}">{line("th", head)}{body}</table></div>'


def summary(run: Run, titled: bool) -> str:
    about = [run.context.get("processor", ""), run.context.get("date", "")[:10]]
    items = [f"<li>{escape(text)}</li>" for text in findings(run)]
    items += [f'<li class="caution">{escape(text)}</li>' for text in warnings_of(run)]
    title = f"<h2>{escape(run.title)}</h2>" if titled else ""
    return (
        f'<section>{title}<p class="note">{escape(", ".join(filter(None, about)))}</p>'
        f'<ul>{"".join(items)}</ul></section>'
    )


def peer_notes(runs: list[Run]) -> str:
    notes = {
        key.removeprefix("peer_"): text
        for run in runs
        for key, text in run.context.items()
        if key.startswith("peer_")
    }
    return "".join(
        f'<p class="note"><b>{escape(name)}:</b> {escape(text)}</p>' for name, text in notes.items()
    )


def section(plot: Plot, svg: bytes, runs: list[Run]) -> str:
    # In an image, nothing that came from a results file can run or restyle the page.
    source = "data:image/svg+xml;base64," + base64.b64encode(svg).decode()
    return (
        f'<section class="{"wide" if len(runs) > 1 else "single"}"><h2>{escape(plot.title)}</h2>'
        f'<p class="note">{escape(plot.caption)}</p><img alt="{escape(plot.title)}" src="{source}">'
        f'{peer_notes(runs) if plot.name == "peers" else ""}</section>\n'
    )


def unmeasured(drawn: dict[str, bytes]) -> str:
    missing = [f"{plot.title} ({plot.flags})" for plot in PLOTS if plot.name not in drawn]
    if not missing:
        return ""
    return (
        f'<p class="note">Not measured: {escape("; ".join(missing))}. '
        "<code>drove-bench --survey --peers</code> measures all of these on the standard flock.</p>"
    )


def caches(run: Run) -> str:
    sizes = {level: run.context.get(f"cache_l{level}_bytes", "") for level in (1, 2, 3)}
    return ", ".join(
        f"L{level} {int(size) // 1024:,} KiB" for level, size in sizes.items() if size.isdecimal()
    )


def peak(run: Run, figure: str, unit: str) -> str:
    measured = [point for point in run.points if figure in point.figures]
    if not measured:
        return "not measured"
    best = max(measured, key=lambda point: point.figures[figure])
    return f"{rounded(best.figures[figure])} {unit} on {format_threads(best.workers)}"


def machine(runs: list[Run]) -> str:
    def stated(key: str) -> Callable[[Run], str]:
        return lambda run: run.context.get(key, "")

    rows: dict[str, Callable[[Run], str]] = {
        "Processor": stated("processor"),
        "Packages": stated("packages"),
        "NUMA nodes": stated("numa_nodes"),
        "Cores": stated("cores"),
        "CPUs allowed": stated("cpus_allowed"),
        "Caches": caches,
        "Instruction sets": stated("isa_available"),
        "Peak vector rate": lambda run: peak(
            run, "peak_lane_ops_per_ns", "billion lane operations/s"
        ),
        "Memory bandwidth": lambda run: peak(run, "peak_bytes_per_ns", "GB/s"),
        "Agent file": stated("agents"),
        "Placement": stated("placement"),
        "Compiler": stated("compiler"),
        "Flags": stated("flags"),
        "drove": stated("drove_version"),
        "Host": stated("host_name"),
        "Date": stated("date"),
    }
    return "<h2>The machine</h2>" + table(
        ["", *(run.title for run in runs)],
        ([name, *map(value, runs)] for name, value in rows.items() if any(map(value, runs))),
    )


PERCENT: Callable[[float], str] = "{:.0%}".format
COLUMNS: list[tuple[str, str, Callable[[float], str]]] = [
    ("threads", "workers", "{:.0f}".format),
    ("ns per sheep-step", "ns_per_sheep_step", rounded),
    ("median step", "step_median_ns", duration),
    ("99th pct", "step_p99_ns", duration),
    ("noise", "noise", PERCENT),
    ("imbalance", "imbalance", PERCENT),
    ("seen", "mean_seen", "{:.1f}".format),
    ("pairs tested", "pairs_evaluated", "{:.1f}".format),
    ("bytes per sheep", "bytes_per_sheep", "{:,.0f}".format),
    ("of peak", "issue_share", PERCENT),
]


def all_points(run: Run) -> str:
    def row(point: Point) -> list[str]:
        cells = [
            show(point.figures[key]) if key in point.figures else "" for _, key, show in COLUMNS
        ]
        return [point.name, *cells, point.label]

    head = ["benchmark", *(name for name, _, _ in COLUMNS), "state hash, and where the threads ran"]
    return (
        f"<details><summary>All {len(run.points)} benchmarks in {escape(run.title)}</summary>"
        f"{table(head, map(row, run.points), 'numbers')}</details>"
    )


def page(runs: list[Run], svgs: dict[str, bytes]) -> str:
    summaries = "".join(summary(run, len(runs) > 1) for run in runs)
    sections = "".join(section(plot, svgs[plot.name], runs) for plot in PLOTS if plot.name in svgs)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>drove benchmark report</title><style>{STYLE}</style></head>\n<body>"
        f'<h1>drove benchmark report</h1><div class="columns">{summaries}</div>\n'
        f'<div class="columns">{sections}</div>{unmeasured(svgs)}\n'
        f"{machine(runs)}{''.join(map(all_points, runs))}</body></html>\n"
    )
