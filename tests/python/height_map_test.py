"""A height map must be the same ground as a list of its triangles."""

import pickle

import drove
import numpy as np
import pytest

ROWS, COLUMNS = 31, 47


def hills():
    y, x = np.mgrid[:ROWS, :COLUMNS]
    heights = 3 * np.sin(x / 4) * np.cos(y / 5)
    heights[10:13, 20:24] = heights[0, 0] = np.nan
    return heights


def places(kind):
    """The x and y of each sample."""
    row, column = np.mgrid[:ROWS, :COLUMNS].astype(float)
    return {
        "rising": (column, row),
        "falling": (column * 2 + 5e5, 4e6 - row),
        "graded": (1.1**column * 4, row**1.5),
        "turned": (0.6 * column - 0.8 * row, 0.8 * column + 0.6 * row),
        "warped": ((30 + row) * np.cos(column / 40), (30 + row) * np.sin(column / 40)),
    }[kind]


def as_height_map(kind, **limits):
    x, y = places(kind)
    if kind not in ("turned", "warped"):
        x, y = x[0], y[:, 0]
    return drove.Ground(height_map=drove.HeightMap(hills(), x, y, **limits))


def as_triangles(kind, max_slope, water):
    vertices = np.stack([*places(kind), hills().astype(np.float32)], axis=-1).reshape(-1, 3)
    last = np.arange(len(vertices)).reshape(ROWS, COLUMNS)[1:, 1:].ravel()
    up = last - COLUMNS
    halves = np.stack([last, last - 1, up, up - 1, up, last - 1], axis=1).reshape(-1, 3)
    sides = vertices[halves[:, 1:]] - vertices[halves[:, :1]]
    gradient = (sides[..., 2] ** 2 / (sides[..., :2] ** 2).sum(-1)).sum(-1)
    kept = (gradient <= np.tan(np.radians(max_slope)) ** 2) & (vertices[halves, 2] >= water).all(1)
    return drove.Ground(vertices=np.nan_to_num(vertices), triangles=halves[kept])


def length_of_walls(ground):
    return np.linalg.norm(np.diff(ground.walls.ends, axis=1), axis=-1).sum()


@pytest.mark.parametrize("kind", ["rising", "falling", "graded", "turned", "warped"])
def test_it_is_the_ground_that_its_triangles_make(kind):
    grid, listed = as_height_map(kind, max_slope=31, water=-2.5), as_triangles(kind, 31, -2.5)
    assert 1000 < len(grid.triangles) < 2 * (ROWS - 1) * (COLUMNS - 1) - 100
    assert np.array_equal(grid.triangles, listed.triangles)
    assert length_of_walls(grid) == pytest.approx(length_of_walls(listed), rel=0.01)
    x, y = places(kind)
    points = np.random.default_rng(1).uniform(
        [x.min() - 2, y.min() - 2], [x.max() + 2, y.max() + 2], (20000, 2)
    )
    points = points[listed.clearance(points) > 0.05]
    assert np.array_equal(grid.walkable(points), listed.walkable(points))
    assert np.allclose(grid.heights(points), listed.heights(points), atol=1e-4)


def test_a_save_from_its_triangles_loads_on_it_and_sheep_stay_on_it():
    sim = drove.Simulation(as_triangles("rising", 31, -2.5))
    sim.sheep.scatter(60, [1, 1, 45, 29])
    ground = as_height_map("rising", max_slope=31, water=-2.5)
    sim = drove.Simulation.load(sim.save(), ground)
    sim.step(600)
    assert ground.walkable(sim.sheep.positions).all()
    assert np.allclose(sim.sheep.read("heights"), ground.heights(sim.sheep.positions), atol=1e-3)


def test_it_takes_a_fraction_of_the_memory_and_can_be_pickled():
    ground = drove.Ground(height_map=drove.HeightMap(np.zeros((1000, 1000))))
    assert ground.summary["bytes"] < 24e6
    assert pickle.loads(pickle.dumps(ground)).summary == ground.summary


@pytest.mark.parametrize(
    "settings, message",
    [
        ({"heights": np.zeros(4)}, r"must be \(rows, columns\)"),
        ({"heights": np.zeros((1, 4))}, "at least 2 of each"),
        ({"heights": np.full((2, 3), np.nan)}, "no cell has data"),
        ({"heights": np.full((2, 3), np.inf)}, "vertex 0 has height inf"),
        ({"water": 1}, "nothing is walkable"),
        ({"water": np.nan}, "water is NaN"),
        ({"max_slope": 91}, "max_slope is 91"),
        ({"x": [0, 1]}, "x and y have shapes"),
        ({"x": [0, 2, 1]}, "x goes from 2 to 1 at 2"),
        ({"y": [0, np.nan]}, "y goes from 0 to nan"),
        ({"x": [[0, 2, 1], [0, 2, 1]], "y": [[0, 0, 0], [1, 1, 1]]}, "folds over at vertex 5"),
    ],
)
def test_a_bad_one_is_refused_with_its_cause(settings, message):
    with pytest.raises(drove.BadInput, match=message):
        drove.Ground(height_map=drove.HeightMap(**{"heights": np.zeros((2, 3)), **settings}))


def test_it_cannot_be_given_with_triangles():
    with pytest.raises(drove.BadInput, match="not both"):
        drove.Ground(vertices=np.eye(3), height_map=drove.HeightMap(np.zeros((2, 2))))
