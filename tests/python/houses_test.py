"""Baking walls that stand on a floor with no steps, which needs no voxels."""

import drove
import numpy as np
import pytest

QUADS = [(3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)]
WALLS = [(-4, -3, -0.3, -2.8), (0.3, -3, 4, -2.8)]  # with a door between them
WALLS += [(-4, 2.8, 4, 3), (-4, -3, -3.8, 3), (3.8, -3, 4, 3)]
SHELF = (6, -2, 8, 2)


def turned(points, degrees):
    cosine, sine = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray(points, float) @ [[cosine, sine], [-sine, cosine]]


def box(plan, low, high, degrees):
    x0, y0, x1, y1 = plan
    ring = turned([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], degrees)
    corners = np.array([(*at, z) for z in (low, high) for at in ring])
    return corners[[(a, *pair) for a, b, c, d in QUADS for pair in [(b, c), (c, d)]]]


def hillside(height):
    lines = np.arange(-12, 12, 1.5)
    corners = [(0, 0), (1.5, 0), (1.5, 1.5), (0, 0), (1.5, 1.5), (0, 1.5)]
    plan = np.array([(x + dx, y + dy) for x in lines for y in lines for dx, dy in corners])
    return np.column_stack([plan, height(*plan.T)]).reshape(-1, 3, 3)


@pytest.mark.parametrize("degrees", [0, 7, 30, 45, 101])
@pytest.mark.parametrize("rise", [0, 0.4])
def test_a_house_keeps_its_door_and_loses_only_its_walls(degrees, rise):
    def height(x, y):
        return rise * np.sin(x / 3) * np.cos(y / 4)

    parts = [hillside(height), box((-4, -3, 4, 3), 3, 3.2, degrees)]
    parts += [box(wall, -rise, 3, degrees) for wall in WALLS]
    parts.append(box(SHELF, 1.3, 1.4, degrees))  # too low to walk under
    ground = drove.bake(np.concatenate(parts).reshape(-1, 3))

    def on_the_ground(plan):
        points = turned(plan, degrees)
        return np.column_stack([points, height(*points.T)])

    door = on_the_ground([(0, y) for y in np.linspace(-3.5, -2.3, 25)])
    assert ground.clearance(door).min() == pytest.approx(0.3, abs=0.012)
    plan = np.random.default_rng(degrees).uniform(-9, 8.4, (20000, 2)) * 0.9
    x, y = plan.T
    gaps = [np.max([x0 - x, y0 - y, x - x1, y - y1], 0) for x0, y0, x1, y1 in [*WALLS, SHELF]]
    gap = np.min(gaps, 0)
    points = on_the_ground(plan)
    has_floor = ground.walkable(points) & (abs(ground.heights(points) - points[:, 2]) < 0.1)
    assert has_floor[gap > 0.05].all()
    assert plan[has_floor & (gap < -0.02)].tolist() == []
    assert ground.clearance(points[gap > 0.3]).min() > 0.27  # so no sliver has left a post
