"""Paints frames with NumPy alone."""

from __future__ import annotations

import numpy as np

from .._arrays import Array
from ..simulation import Simulation

SIDE = 512  # pixels
GRASS, OUTSIDE, PEN = (110, 160, 80), (70, 100, 65), (175, 170, 95)
WALL, GATE = (60, 40, 20), (213, 94, 0)
SHEEP, DOG, PERSON = (250, 248, 235), (15, 15, 15), (0, 114, 178)


def within(corners: Array, points: Array) -> Array:
    """By the number of sides that a ray to the east crosses."""
    x, y = points[..., 0], points[..., 1]
    inside = np.zeros(x.shape, bool)
    for (x0, y0), (x1, y1) in zip(corners, np.roll(corners, 1, axis=0)):
        inside ^= ((y0 > y) != (y1 > y)) & (
            ((x1 - x0) * (y - y0) > (x - x0) * (y1 - y0)) == (y1 > y0)
        )
    return inside


class Painter:
    """The view is fixed, and takes in the ground, the pen and where everyone starts."""

    def __init__(self, start: Simulation) -> None:
        self.walls = start.ground.walls
        seen = np.vstack(
            [self.walls.ends.reshape(-1, 2), start.pen, start.sheep.positions, start.dogs.positions]
        )
        margin = 1 if start.ground.summary["enclosed"] else 15
        low, high = seen.min(axis=0) - margin, seen.max(axis=0) + margin
        self.scale = SIDE / (high - low).max()
        self.corner = np.array([low[0], high[1]])
        # Video encoders want even sizes.
        width, height = np.maximum(2 * np.round((high - low) * self.scale / 2), 2).astype(int)
        pixels = np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1) + 0.5
        points = self.corner + pixels * [1, -1] / self.scale
        self.background = np.full((height, width, 3), GRASS, np.uint8)
        self.background[within(start.pen, points)] = PEN
        self.background[~start.ground.walkable(points)] = OUTSIDE
        self.lines(self.background, self.walls.ends[self.walls.gates < 0], WALL)

    def discs(
        self, image: Array, points: Array, radius: float, colour: tuple[int, int, int]
    ) -> None:
        reach = np.arange(-int(radius), int(radius) + 1)
        offsets = np.stack(np.meshgrid(reach, reach), axis=-1).reshape(-1, 2)
        centres = np.floor((points - self.corner) * [1, -1] * self.scale).astype(int)
        pixels = (centres[:, None] + offsets[np.hypot(*offsets.T) <= radius]).reshape(-1, 2)
        pixels = pixels[((pixels >= 0) & (pixels < image.shape[1::-1])).all(axis=1)]
        image[pixels[:, 1], pixels[:, 0]] = colour

    def lines(self, image: Array, ends: Array, colour: tuple[int, int, int]) -> None:
        spans = ends[:, 1] - ends[:, 0]
        counts = (np.hypot(*spans.T) * self.scale).astype(int) + 2
        line = np.repeat(np.arange(len(ends)), counts)
        along = (np.arange(len(line)) - (np.cumsum(counts) - counts)[line]) / (counts[line] - 1)
        self.discs(image, ends[line, 0] + along[:, None] * spans[line], 1, colour)

    def frame(self, simulation: Simulation) -> Array:
        image = self.background.copy()
        is_shut = ~np.array([*simulation.open_gates, True])[self.walls.gates]
        self.lines(image, self.walls.ends[is_shut], GATE)
        radius = max(0.3 * self.scale, 1.5)
        self.discs(image, simulation.people.positions, radius, PERSON)
        self.discs(image, simulation.sheep.positions, radius, SHEEP)
        self.discs(image, simulation.dogs.positions, radius + 1, DOG)
        return image[::-1].copy() if simulation.ground.y_runs_down else image
