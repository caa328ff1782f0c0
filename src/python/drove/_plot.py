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
ZONE, LINK = "#338cb3", "#7333b3"
STATES = ["white", "#efe6c8", "#e8604c", "#cc79a7", "#56b4e9", "#009e73"]
PIXELS = 600  # along the longer side of the ground's picture
BODY_RADIUS = 0.25
LEVEL, STOREY = 0.7, 2  # m from the floor that is shown: for a point, and for an area


def on_floor(points: Array, floor: float | None) -> Array:
    return points if floor is None else np.insert(points, 2, floor, axis=-1)


def is_shown(ground: Ground, floor: float | None, points: Array, heights: Array) -> Array:
    if floor is None:
        return np.ones(len(points), bool)
    return np.asarray(abs(ground.heights(on_floor(points, floor)) - heights) < LEVEL)


def shade(ground: Ground, axes: Axes, floor: float | None) -> None:
    summary = ground.summary
    low = np.array([summary["min_x"], summary["min_y"]])
    high = np.array([summary["max_x"], summary["max_y"]])
    axes.set_facecolor(OUTSIDE if summary["enclosed"] else GRASS)
    if not (high > low).all():
        return
    counts = np.ceil(PIXELS * (high - low) / (high - low).max()).astype(int)
    centres = (np.stack(np.meshgrid(*map(np.arange, counts)), axis=-1) + 0.5) / counts
    points = on_floor(low + centres * (high - low), floor)
    light = np.clip(ground.normals(points) @ np.array([-0.6, 0.6, 1]), 0.4, 1.1)
    colours = np.where(ground.walkable(points)[..., None], light[..., None] * GRASS, OUTSIDE)
    image = axes.imshow(colours, origin="lower", extent=(low[0], high[0], low[1], high[1]))
    image.sticky_edges.x.clear()
    image.sticky_edges.y.clear()


def plot_ground(
    ground: Ground, axes: Axes | None, floor: float | None, open_gates: list[bool] | None = None
) -> Axes:
    if axes is None:
        from matplotlib import pyplot

        axes = pyplot.figure(layout="constrained").add_subplot()
    shade(ground, axes, floor)
    ends, _, gates = ground.walls
    left = (ends[:, 1] - ends[:, 0]) @ np.array([[0, 1], [-1, 0]])
    beside = ends.mean(axis=1) + 0.03 * left / np.linalg.norm(left, axis=1, keepdims=True)
    shown = is_shown(ground, floor, beside, ground.wall_heights)
    ends, gates = ends[shown], gates[shown]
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


def draw_feature(axes: Axes, kind: str, corners: Array) -> None:
    if kind == "link":
        axes.plot(*corners.T, "o-", color=LINK, linewidth=1, fillstyle="none")
    else:
        colour, opacity = (WALL, 0.8) if kind == "obstacle" else (ZONE, 0.25)
        axes.add_collection(PolyCollection([corners], facecolors=colour, alpha=opacity, zorder=1))


def plot_simulation(simulation: Simulation, axes: Axes | None, floor: float | None) -> Axes:
    ground, sheep, people = simulation.ground, simulation.sheep, simulation.people
    axes = plot_ground(ground, axes, floor, simulation.open_gates)

    def is_near(height: float) -> bool:
        return floor is None or not abs(height - floor) > STOREY

    def shown(agents: Any) -> Array:
        return is_shown(ground, floor, agents.positions, agents.heights)

    if len(simulation.pen) and is_near(simulation.pen_height):
        axes.add_collection(PolyCollection([simulation.pen], facecolors=PEN, alpha=0.4, zorder=1))
    for goal in range(len(people.goal_areas)):
        for corners in people.places_of(goal):
            if is_near(corners[0, 2]):
                style = "x" if len(corners) == 1 else "--"
                axes.plot(*np.vstack([corners, corners[:1]])[:, :2].T, style, color=PERSON)
    for feature in simulation.site.features:
        if feature["is_present"] and any(map(is_near, feature["corners"][:, 2])):
            draw_feature(axes, feature["kind"], feature["corners"][:, :2])
    waypoints = simulation.waypoints
    waypoints = waypoints[is_shown(ground, floor, waypoints, simulation.waypoint_heights)]
    axes.plot(*waypoints.T, "+", color=WALL)
    positions, states = sheep.positions[shown(sheep)], sheep.states[shown(sheep)]
    for state, name in enumerate(sheep.state_names):
        draw_bodies(
            axes, positions[states == state], BODY_RADIUS, STATES[state % len(STATES)], name
        )
    draw_bodies(
        axes, people.positions[shown(people)], people.radii[shown(people)], PERSON, "people"
    )
    dogs = simulation.dogs
    draw_bodies(axes, dogs.positions[shown(dogs)], BODY_RADIUS, "black", "dogs")
    axes.autoscale_view()
    return axes
