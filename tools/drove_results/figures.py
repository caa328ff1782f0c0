"""Lays a plot out, and renders it."""

from __future__ import annotations

import io
import math
import warnings

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from .plots import Plot
from .results import Run

LEGEND_ROW_LENGTH = 70  # characters
ROW_INCHES = 0.21

STYLE = {
    "axes.grid": True,
    "axes.axisbelow": True,
    # Okabe and Ito's colours, which stay apart under colour blindness.
    "axes.prop_cycle": cycler(
        color=["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"]
    ),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "errorbar.capsize": 2,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "lines.markersize": 5,
    "svg.fonttype": "none",
    "svg.hashsalt": "drove",
}


def legend_columns(labels: list[str]) -> int:
    marker_length = 7
    return max(LEGEND_ROW_LENGTH // (max(map(len, labels), default=0) + marker_length), 1)


def draw(plot: Plot, runs: list[Run]) -> Figure | None:
    """None if no run has the data."""
    matplotlib.rcParams.update(STYLE)
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.add_subplot()
    if not plot.draw(axes, runs):
        return None
    labels = axes.get_legend_handles_labels()[1]
    columns = legend_columns(labels)
    lines = math.ceil(len(labels) / columns)
    rows = len({round(bar.get_y(), 3) for bar in axes.findobj(Rectangle)}) if plot.has_rows else 0
    figure.set_figheight(max(3.2 if not rows else 0, 1.1 + ROW_INCHES * rows) + 0.2 * lines)
    if labels:
        axes.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            borderaxespad=4.5,
            fontsize="small",
            ncol=columns,
            columnspacing=1,
        )
    for text in figure.findobj(Text):
        text.set_parse_math(False)  # a $ in a name is only a $
    return figure


def render(figure: Figure, image_format: str) -> bytes:
    image = io.BytesIO()
    metadata = {"Date": None, "Creator": None} if image_format == "svg" else {"Software": None}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser has its own fonts
        figure.savefig(image, format=image_format, dpi=150, metadata=metadata)
    return image.getvalue()
