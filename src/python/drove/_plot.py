"""Draws grounds and simulations on matplotlib axes."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

try:
    from matplotlib.axes import Axes
    from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
except ImportError as error:
    raise ImportError("to plot, install matplotlib, as with: pip install 'drove[plot]'") from error

from ._arrays import Array

if TYPE_CHECKING:
    from .ground import Ground
    from .simulation import Simulation

GRASS, OUTSIDE = (0.80, 0.89, 0.70), (0.62, 0.62, 0.58)
WALL, GATE, PEN, PERSON = "#4a3520", "#d55e00", "#e6c84f", "#0072b2"
STATES = ["white", "#efe6c8", "#e8604c", "#cc79a7", "#56b4e9", "#009e73"]
PIXELS = 600  # along the longer side of the ground's picture
BODY_RADIUS = 0.25


def shade(ground: Ground, axes: Axes) -> None:
    summary = ground.summary
    low = np.array([summary["min_x"], summary["min_y"]])
    high = np.array([summary["max_x"], summary["max_y"]])
    axes.set_facecolor(OUTSIDE if summary["enclosed"] else GRASS)
    if not (high > low).all():
        return
    counts = np.ceil(PIXELS * (high - low) / (high - low).max()).astype(int)
    centres = (np.stack(np.meshgrid(*map(np.arange, counts)), axis=-1) + 0.5) / counts
    points = low + centres * (high - low)
    light = np.clip(ground.normals(points) @ np.array([-0.6, 0.6, 1]), 0.4, 1.1)
    colours = np.where(ground.walkable(points)[..., None], light[..., None] * GRASS, OUTSIDE)
    image = axes.imshow(colours, origin="lower", extent=(low[0], high[0], low[1], high[1]))
    image.sticky_edges.x.clear()
    image.sticky_edges.y.clear()


def plot_ground(ground: Ground, axes: Axes | None, open_gates: list[bool] | None = None) -> Axes:
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.figure(layout="constrained").add_subplot()
    shade(ground, axes)
    ends, _, gates = ground.walls
    is_open = np.array([*(open_gates or [False] * ground.summary["gates"]), False])[gates]
    for chosen, colour, style in (
        (gates < 0, WALL, "-"),
        ((gates >= 0) & ~is_open, GATE, "-"),
        (is_open, GATE, ":"),
    ):
        axes.add_collection(
            LineCollection(list(ends[chosen]), colors=colour, linestyles=style, linewidths=1.5)
        )
    axes.set(aspect="equal", xlabel="x, m", ylabel="y, m")
    axes.margins(0.02)
    axes.yaxis.set_inverted(ground.y_runs_down)
    axes.autoscale_view()
    return axes


def draw_bodies(axes: Axes, positions: Array, radii: Any, colour: Any, label: str) -> None:
    """At their true size, over dots that show however far off they are."""
    if len(positions) == 0:
        return
    style: dict[str, Any] = {
        "facecolors": colour,
        "edgecolors": "black",
        "linewidths": 0.3,
        "zorder": 3,
    }
    axes.scatter(positions[:, 0], positions[:, 1], s=7, label=label, **style)
    widths = 2 * np.broadcast_to(radii, len(positions))
    discs = EllipseCollection(
        widths, widths, 0, units="xy", offsets=positions, transOffset=axes.transData, **style
    )
    axes.add_collection(discs, autolim=False)


def plot_simulation(simulation: Simulation, axes: Axes | None) -> Axes:
    axes = plot_ground(simulation.ground, axes, simulation.open_gates)
    if len(simulation.pen):
        axes.add_collection(PolyCollection([simulation.pen], facecolors=PEN, alpha=0.4, zorder=1))
    for corners in simulation.people.goal_areas:
        axes.plot(
            *np.vstack([corners, corners[:1]]).T, "x" if len(corners) == 1 else "--", color=PERSON
        )
    axes.plot(*simulation.waypoints.T, "+", color=WALL)
    positions, states = simulation.sheep.positions, simulation.sheep.states
    for state, name in enumerate(simulation.sheep.state_names):
        draw_bodies(
            axes, positions[states == state], BODY_RADIUS, STATES[state % len(STATES)], name
        )
    draw_bodies(axes, simulation.people.positions, simulation.people.radii, PERSON, "people")
    draw_bodies(axes, simulation.dogs.positions, BODY_RADIUS, "black", "dogs")
    axes.autoscale_view()
    return axes
