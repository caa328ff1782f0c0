"""Lays a plot out with one panel per run, and renders it."""

from __future__ import annotations

import io
import math
import warnings

import matplotlib
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.text import Text

from .plots import GUIDE, Plot
from .results import Run

MAX_COLUMNS = 3
LEGEND_ROW_LENGTH = 50  # characters: longer legends go in two columns

STYLE = {
    "axes.grid": True,
    "axes.axisbelow": True,
    # Okabe and Ito's colours, which stay apart under colour blindness.
    "axes.prop_cycle": cycler(
        color=["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9"]
    ),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "lines.markersize": 5,
    "svg.fonttype": "none",
    "svg.hashsalt": "drove",
}


def draw(plot: Plot, runs: list[Run]) -> Figure | None:
    """None if no run has the data."""
    matplotlib.rcParams.update(STYLE)
    columns = min(len(runs), MAX_COLUMNS)
    lines = math.ceil(len(runs) / columns)
    figure = Figure(figsize=(6 * columns, 4 * lines), layout="constrained")
    drawn = []
    for place, run in enumerate(runs, start=1):
        axes = figure.add_subplot(lines, columns, place)
        if plot.draw(axes, run):
            drawn.append(axes)
        else:
            axes.set_axis_off()
            axes.text(0.5, 0.5, "not measured", ha="center", color=GUIDE)
        labels = axes.get_legend_handles_labels()[1]
        if labels:
            axes.legend(
                loc="upper center",
                bbox_to_anchor=(0.5, -0.17),
                fontsize="small",
                ncol=len(labels) if sum(map(len, labels)) < LEGEND_ROW_LENGTH else 2,
                columnspacing=1,
            )
        if len(runs) > 1:
            axes.set_title(f"{run.title[-50:]}\n", fontweight="bold")
    if not drawn:
        return None
    # One scale for all panels, or a slower machine would look the same as a faster one.
    limits = [getattr(axes, f"get_{plot.value_axis}lim")() for axes in drawn]
    for axes in drawn:
        getattr(axes, f"set_{plot.value_axis}lim")(
            max(min(limits)[0], 0), max(high for _, high in limits)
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
