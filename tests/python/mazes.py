"""Generated places to get lost in, and an exact check of the ways through the flat ones."""

import math
from typing import NamedTuple

import numpy as np

import drove


class Frame:
    """Moves and turns a place at random."""

    def __init__(self, rng):
        angle = rng.uniform(0, 2 * math.pi) if rng.random() < 0.8 else 0
        cos, sin = math.cos(angle), math.sin(angle)
        self.turn = np.array([[cos, sin], [-sin, cos]])
        self.shift = rng.uniform(-300, 300, 2)

    def __call__(self, points):
        moved = np.array(points, float)
        moved[..., :2] = moved[..., :2] @ self.turn + self.shift
        return moved

    def of_plan(self, plan):
        return Plan(self(plan.field), *([*map(self, some)] for some in plan[1:]))


def corners(x0, y0, x1, y1):
    return np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], float)


def sides(polygon):
    return np.stack([polygon, np.roll(polygon, -1, axis=0)], axis=1)


# ---- Flat places ----


class Plan(NamedTuple):
    field: np.ndarray
    obstacles: list
    fences: list

    def walls(self):
        outlines = map(sides, [self.field, *self.obstacles])
        return np.vstack([*outlines, *(f[None] for f in self.fences)])


def town(rng, scale):
    """Houses stand at any angle, and may touch, overlap or leave a crack."""
    side = scale * rng.uniform(25, 110)
    houses = []
    for _ in range(rng.integers(4, 15)):
        house = corners(0, 0, *rng.uniform(0.04, 0.3, 2) * side) @ Frame(rng).turn
        houses.append(house + rng.uniform(0, side, 2))
    return Plan(corners(0, 0, side, side), houses, [])


def rooms(rng, scale):
    """Thin walls, with doors of which some are too narrow."""
    size = scale * rng.uniform(3, 22)
    fences = []
    for line in (1, 2):
        for room in range(3):
            for flip in (1, -1):
                width = scale * rng.choice([0, 0.3, 0.5, 0.6, 0.9, 2])
                begin = rng.uniform(0, size - width)
                for ends in ((0, begin), (begin + width, size)):
                    fences.append(np.array([(line * size, room * size + e)[::flip] for e in ends]))
    return Plan(corners(0, 0, 3 * size, 3 * size), [], fences)


def passages(rng, scale):
    """Two yards, and between them a narrow way with a bend in it."""
    width, length = scale * rng.uniform(0.5, 1.2), scale * rng.uniform(2, 14)
    yard = scale * rng.uniform(3, 9)
    low, high = np.sort(rng.uniform(0.2, yard - width - 0.2, 2))
    bend, end = yard + rng.uniform(0.3, length - width - 0.3), yard + length
    above = [(yard, low + width), (bend, low + width), (bend, high + width), (end, high + width)]
    below = [(yard, low), (bend + width, low), (bend + width, high), (end, high)]
    blocks = [[*above, (end, yard + 1), (yard, yard + 1)], [*below, (end, -1), (yard, -1)]]
    return Plan(corners(0, 0, end + yard, yard), [*map(np.array, blocks)], [])


def cross(a, b):
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def gap_to(points, starts, ends):
    span = ends - starts
    share = ((points - starts) * span).sum(-1) / np.maximum((span * span).sum(-1), 1e-30)
    return np.linalg.norm(points - starts - span * share.clip(0, 1)[..., None], axis=-1)


def clearance(starts, ends, walls):
    """The least distance from each line to any wall."""
    p, q, a, b = starts[:, None], ends[:, None], walls[:, 0], walls[:, 1]
    meet = (cross(q - p, a - p) * cross(q - p, b - p) < 0) & (
        cross(b - a, p - a) * cross(b - a, q - a) < 0
    )
    gaps = np.minimum.reduce([gap_to(p, a, b), gap_to(q, a, b), gap_to(a, p, q), gap_to(b, p, q)])
    return np.where(meet, 0, gaps).min(axis=1)


def spots_with_room(rng, ground, plan, room):
    spots = plan.field[0] + rng.random((200, 2)) @ (plan.field[[1, 3]] - plan.field[0])
    has_room = clearance(spots, spots, plan.walls()) > room
    return spots[has_room & ground.walkable(spots)][:6]


def shortest_ways(walls, radius, spots):
    """Between all the spots, by the tangents of a polygon round each end of a wall."""
    count = 12
    angles = np.arange(count) * 2 * math.pi / count
    normals = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    ends = np.unique(walls.reshape(-1, 2), axis=0)
    nodes = (ends[:, None] + 1.001 * radius / math.cos(math.pi / count) * normals).reshape(-1, 2)
    free = clearance(nodes, nodes, walls) >= radius
    normals = np.vstack([0 * spots, np.tile(normals, (len(ends), 1))[free]])
    nodes = np.vstack([spots, nodes[free]])
    offsets = nodes[:, None] - nodes
    lengths = np.linalg.norm(offsets, axis=-1)
    is_tangent = abs((offsets * normals).sum(-1)) <= 1.01 * math.sin(math.pi / count) * lengths
    first, second = np.nonzero(np.triu(is_tangent & is_tangent.T))
    clear = clearance(nodes[first], nodes[second], walls) >= radius
    ways = np.full(lengths.shape, np.inf)
    ways[first[clear], second[clear]] = lengths[first[clear], second[clear]]
    ways = np.minimum(ways, ways.T)
    for node in range(len(nodes)):
        np.minimum(ways, ways[:, node, None] + ways[node], out=ways)
    return ways[: len(spots), : len(spots)]


# ---- Levels. Each gives its triangles, and some spots that can all be walked between. ----


def prism(outline, low, high):
    """`high` may be one height for each corner."""
    top = np.column_stack([outline, np.broadcast_to(high, len(outline))])
    bottom = np.column_stack([outline, np.broadcast_to(low, len(outline))])
    faces = [top, bottom[::-1]]
    faces += [[bottom[c - 1], bottom[c], top[c], top[c - 1]] for c in range(len(outline))]
    return np.vstack([np.array(face)[[0, 1, 2, 0, 2, 3]] for face in faces])


def slab(x0, y0, x1, y1, z):
    return prism(corners(x0, y0, x1, y1), z - 0.15, z)


def dog_leg(rng):
    width, well = rng.uniform(0.9, 2), rng.choice([0, 0.1, 0.4])
    steps, riser, tread = rng.integers(8, 12), rng.uniform(0.15, 0.19), rng.uniform(0.25, 0.32)
    run, half, across = steps * tread, steps * riser, 2 * width + well
    parts, spots = [slab(-6, -2, run + width + 1, across + 2, 0)], [(-4, 1, 0)]
    for storey in range(rng.integers(1, 4)):
        z = 2 * half * storey
        for n in range(steps):
            x, up = n * tread, (n + 1) * riser
            parts.append(slab(x, 0, x + tread, width, z + up))
            parts.append(slab(run - x - tread, width + well, run - x, across, z + half + up))
        parts.append(slab(run, 0, run + width, across, z + half))
        parts.append(slab(-5, 0, 0, across, z + 2 * half))
        spots += [(run + width / 2, across / 2, z + half), (-3, across / 3, z + 2 * half)]
        spots.append(((steps // 2 + 0.5) * tread, width / 2, z + (steps // 2 + 1) * riser))
    return parts, spots


def spiral(rng):
    outer, each = rng.uniform(1.3, 2.4), 2 * math.pi / rng.integers(14, 19)
    riser, count = rng.uniform(0.17, 0.19), rng.integers(18, 50)
    hand = rng.choice([1, -1])

    def at(radius, step):
        return radius * math.cos(step * each), hand * radius * math.sin(step * each)

    def wedge(radius, first, last):
        outline = [at(0.15, first), at(radius, first), at(radius, last), at(0.15, last)]
        return np.array(outline[::hand])

    parts = [slab(-7, -7, 7, 7, 0)]
    parts += [prism(wedge(outer, n, n + 1), n * riser + 0.1, (n + 1) * riser) for n in range(count)]
    parts.append(prism(wedge(6, count, count + 2), count * riser - 0.08, count * riser))
    middle = count // 2
    spots = [(5, 5, 0), (-6, 2, 0), (*at(4, count + 1), count * riser)]
    return parts, [*spots, (*at(0.65 * outer, middle + 0.5), (middle + 1) * riser)]


def bridge(rng):
    """Ramps lead up to it from two banks, and a way leads under it."""
    width, height = rng.uniform(1, 5), rng.uniform(2.4, 5)
    run, span = height / rng.uniform(0.08, 0.5), rng.uniform(5, 40)
    parts = [slab(-run - 5, -6, span + run + 5, width + 6, 0), slab(0, 0, span, width, height)]
    parts.append(prism(corners(-run, 0, 0, width), 0, [0, height, height, 0]))
    parts.append(prism(corners(span, 0, span + run, width), 0, [height, 0, 0, height]))
    spots = [(span / 3, width / 2, height), (span / 3, width / 2, 0), (-run / 2, -3, 0)]
    return parts, [*spots, (span + run / 4, width / 2, 0.75 * height), (span, width + 4, 0)]


def baked(parts, frame):
    return drove.bake(frame(np.vstack(parts)))
