"""Writes the report as one HTML page that needs nothing else."""

from __future__ import annotations

import base64
from collections.abc import Callable, Iterable
from html import escape

from . import causes, differences, losses
from .findings import findings, headlines, warnings_of
from .plots import ALL_PLOTS, PLOTS, Plot
from .results import Point, Run
from .sweeps import format_threads
from .wording import duration, rounded

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff;
       max-width: 1240px; margin: 0 auto; padding: 1em 1.5em 3em; }
h1 { margin-bottom: 0; } h2 { font-size: 1.15em; margin: 1.2em 0 .2em; }
p, li { overflow-wrap: anywhere; } li { margin: .35em 0; } ul { padding-left: 1.2em; }
.columns { display: grid; gap: 0 2.5em;
           grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); }
img { width: 100%; max-width: 680px; }
.note { color: #555; font-size: .9em; margin: 0; }
.caution { background: #fff4e5; border-left: 4px solid #d55e00; padding: .5em .8em; }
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


def processor(run: Run) -> str:
    """A virtual machine may give only the maker's name."""
    parts = ("family", "model", "stepping")
    exactly = [
        f"{part} {run.context[f'cpu_{part}']}" for part in parts if f"cpu_{part}" in run.context
    ]
    return ", ".join(filter(None, [run.context.get("processor", ""), *exactly]))


def cautions(texts: Iterable[str]) -> str:
    return "".join(f'<p class="caution">{escape(text)}</p>' for text in texts)


def summary(run: Run, titled: bool) -> str:
    about = [processor(run), run.context.get("date", "")[:10]]
    items = [f"<li>{escape(text)}</li>" for text in headlines(run)]
    items += [
        f"<li><b>{escape(cause.name)}:</b> {escape(cause.evidence)}</li>"
        for cause in causes.causes(run)
    ]
    items += [f"<li>{escape(text)}</li>" for text in findings(run)]
    title = f"<h2>{escape(run.title)}</h2>" if titled else ""
    return (
        f'<section>{title}<p class="note">{escape(", ".join(filter(None, about)))}</p>'
        f'{cautions(warnings_of(run))}<ul>{"".join(items)}</ul></section>'
    )


def loss_cells(one: Point, many: Point) -> list[str]:
    return [
        "not measured"
        if part == losses.STOLEN and "working_ns" not in many.figures
        else f"{share:.1%}"
        for part, share in losses.split(one, many).items()
    ]


def loss_table(runs: list[Run]) -> str:
    lines = [
        [
            *[run.title][: len(runs) > 1],
            f"{many.setup.sheep:,} on {many.workers}",
            f"{one.ns / many.ns:.2f}",
            *loss_cells(one, many),
        ]
        for run in runs
        for one, many in causes.explained_scalings(run)
    ]
    head = ["run"][: len(runs) > 1] + ["sheep on threads", "speed-up", *losses.PARTS]
    return f"<h2>A step on several threads</h2>{table(head, lines, 'numbers')}" if lines else ""


def ratio(first: Point, other: Point | None) -> str:
    if other is None:
        return ""
    verdict, _ = differences.judge(first, other, differences.DEFAULT_THRESHOLD)
    return f"{first.ns / other.ns:.2f}{' ≈' if verdict in ('same', 'unsure') else ''}"


def ratio_table(runs: list[Run]) -> str:
    first, *others = runs
    if not others:
        return ""
    named = [differences.by_name(run) for run in others]
    lines = [
        [name, rounded(point.ns), *(ratio(point, points.get(name)) for points in named)]
        for name, point in differences.by_name(first).items()
        if any(name in points for points in named)
    ]
    unlike = [
        f"From {first.title} to {run.title}, {text}."
        for run in others
        for text in differences.mismatches(first, run)
    ]
    head = ["benchmark", f"{first.title}, ns", *(run.title for run in others)]
    body = table(head, lines, "numbers") if lines else "<p>No benchmark is in both.</p>"
    return (
        f"<h2>Times as fast as {escape(first.title)}</h2>{cautions(unlike)}"
        f'<p class="note">≈ marks a ratio that noise could explain.</p>{body}'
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
        f"<section><h2>{escape(plot.title)}</h2>"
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
    sizes = {level: run.number(f"cache_l{level}_bytes") for level in (1, 2, 3)}
    return ", ".join(f"L{level} {size // 1024:,} KiB" for level, size in sizes.items() if size)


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
        "Processor": processor,
        "Hypervisor": stated("hypervisor"),
        "Governor": stated("governor"),
        "Packages": stated("packages"),
        "NUMA nodes": stated("numa_nodes"),
        "Cores": stated("cores"),
        "CPUs allowed": stated("cpus_allowed"),
        "CPU quota": stated("quota_cpus"),
        "Caches": caches,
        "Hardware counters": stated("hardware_counters"),
        "Instruction sets": stated("isa_available"),
        "Peak vector rate": lambda run: peak(
            run, "peak_lane_ops_per_ns", "billion lane operations/s"
        ),
        "Memory bandwidth": lambda run: peak(run, "peak_bytes_per_ns", "GB/s"),
        "Devices": lambda run: "; ".join(
            text for key, text in run.context.items() if key.startswith("device_")
        ),
        "Agent file": stated("agents"),
        "Scene": stated("scene"),
        "Placement": stated("placement"),
        "MPI": stated("mpi"),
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
    ("from", "ns_low", rounded),
    ("to", "ns_high", rounded),
    ("stolen", "stolen_share", PERCENT),
    ("reading back, ns", "read_ns", rounded),
    ("exchange, ns", "exchange_ns", rounded),
    ("messages", "messages", "{:.1f}".format),
    ("bytes sent", "bytes_sent", "{:,.0f}".format),
    ("median step", "step_median_ns", duration),
    ("99th pct", "step_p99_ns", duration),
    ("imbalance", "imbalance", PERCENT),
    ("seen", "mean_seen", "{:.1f}".format),
    ("pairs tested", "pairs_evaluated", "{:.1f}".format),
    ("bytes per sheep", "bytes_per_sheep", "{:,.0f}".format),
    ("on the device", "device_bytes_per_sheep", "{:,.0f}".format),
    ("of peak", "issue_share", PERCENT),
    ("cycles", "cycles", rounded),
    ("instructions", "instructions", rounded),
    ("cache misses", "cache_misses", rounded),
    ("branch misses", "branch_misses", rounded),
]


def all_points(run: Run) -> str:
    points = run.points + run.capacities + run.across_ranks + run.on_devices
    columns = [column for column in COLUMNS if any(column[1] in p.figures for p in points)]

    def row(point: Point) -> list[str]:
        cells = [
            show(point.figures[key]) if key in point.figures else "" for _, key, show in columns
        ]
        return [point.name, *cells, point.label]

    head = ["benchmark", *(name for name, _, _ in columns), "state hash, and where the threads ran"]
    return (
        f"<details><summary>All {len(points)} benchmarks in {escape(run.title)}</summary>"
        f"{table(head, map(row, points), 'numbers')}</details>"
    )


SPREAD_NOTE = (
    "<p>In the plots, error bars run from the 10th percentile of the timings to the 90th, "
    "and cover every repetition. A hollow point was spoiled by stolen time.</p>"
)


def page(runs: list[Run], svgs: dict[str, bytes]) -> str:
    summaries = "".join(summary(run, len(runs) > 1) for run in runs)
    missing = "" if all(run.across_ranks for run in runs) else unmeasured(svgs)
    drawn = [plot for plot in ALL_PLOTS if plot.name in svgs]
    sections = "".join(section(plot, svgs[plot.name], runs) for plot in drawn)
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>drove benchmark report</title><style>{STYLE}</style></head>\n<body>"
        f'<h1>drove benchmark report</h1><div class="columns">{summaries}</div>\n'
        f'{loss_table(runs)}{SPREAD_NOTE}<div class="columns">{sections}</div>{missing}\n'
        f"{ratio_table(runs)}{machine(runs)}{''.join(map(all_points, runs))}</body></html>\n"
    )
