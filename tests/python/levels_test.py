"""Baking levels, from memory and from files. Levels here have z up unless they say otherwise."""

import base64
import json
import os
import pickle
import shutil
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import drove

needs_assimp = pytest.mark.skipif(not shutil.which("assimp"), reason="it needs Assimp's program")


def quad(a, b, c, d):
    return np.array([a, b, c, a, c, d], float)


def floor(x0, y0, x1, y1, z=0):
    return quad((x0, y0, z), (x1, y0, z), (x1, y1, z), (x0, y1, z))


def wall(x0, y0, x1, y1, low=0, high=3):
    return quad((x0, y0, low), (x1, y1, low), (x1, y1, high), (x0, y0, high))


def walls(x0, y0, x1, y1, low=0, high=3):
    corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]
    return np.vstack([wall(*a, *b, low, high) for a, b in zip(corners, corners[1:])])


def box(x0, y0, x1, y1, low=0, high=3):
    caps = floor(x0, y0, x1, y1, high), floor(x0, y0, x1, y1, low)[::-1]
    return np.vstack([*caps, walls(x0, y0, x1, y1, low, high)])


def bake(*parts, **options):
    return drove.bake(np.vstack(parts), **options)


def turned(points, angle):
    points = np.array(points, float)
    flat = (points[..., 0] + 1j * points[..., 1]) * np.exp(1j * angle)
    points[..., 0], points[..., 1] = flat.real, flat.imag
    return points


def reach(ground, starts, pen):
    """Whether a sheep at each start has a way to a point."""
    return np.isfinite(drove.Goal(drove.Simulation(ground), [pen]).route(starts)[1])


def area_of(ground):
    ends = ground.walls.ends
    return np.sum(ends[:, 0, 0] * ends[:, 1, 1] - ends[:, 1, 0] * ends[:, 0, 1]) / 2


def scattered(ground, area=None):
    sim = drove.Simulation(ground)
    sim.sheep.scatter(300, area)
    return sim.sheep.positions


def rooms(gap, thickness, size):
    """Twelve rooms in a row, each with a door that falls differently on the voxels."""
    parts = [floor(-size, -size, size, size), wall(0, 0, 72, 0), wall(72, 0, 72, 6)]
    for room, x in enumerate(range(0, 72, 6)):
        door = x + 2 + 0.0777 * room
        parts.append(wall(x, 0, x, 6))
        for start, end in (x, door), (door + gap, x + 6):
            parts.append(box(start, 6, end, 6 + thickness) if thickness else wall(start, 6, end, 6))
    return np.vstack(parts)


@pytest.mark.parametrize("thickness, size", [(0, 90), (0.3, 400), (4, 90)])
def test_a_door_of_a_metre_is_open_and_a_thin_wall_is_not(thickness, size):
    for angle in np.radians([0, 18.435, 45, 90, 203]):
        starts = turned([(x, 3) for x in range(3, 72, 6)], angle)
        for gap in (1, 0.4) if size < 100 else (1,):
            ground = drove.bake(turned(rooms(gap, thickness, size), angle))
            ways = reach(ground, starts, turned((36, 14), angle))
            assert ways.tolist() == [gap == 1] * 12, (gap, np.degrees(angle))


def test_open_floor_is_exact_and_cheap_at_any_size():
    ground = bake(box(0, 0, 400, 300, -2, 0))
    assert area_of(ground) == pytest.approx(400 * 300, rel=1e-3)
    assert ground.summary["triangles"] < 5000
    assert_array_equal(ground.heights([(200, 150), (9, 9)]), 0)
    assert area_of(bake(floor(0, 0, 90000, 50000))) == 90000 * 50000


def test_a_finished_navmesh_is_taken_as_it_is():
    steep = quad((20, 9.5, 0), (24, 9.5, 4), (24, 10.5, 4), (20, 10.5, 0))
    ground = bake(floor(0, 0, 20, 20), steep, floor(24, 0, 26, 20, 4)[::-1], baked=True)
    assert area_of(ground) == pytest.approx(444)
    assert ground.summary["triangles"] == 6
    assert reach(ground, [(5, 5)], (25, 3)).all()


def gable(x0, y0, x1, y1):
    middle = (y0 + y1) / 2
    south = quad((x0, y0, 3), (x1, y0, 3), (x1, middle, 12), (x0, middle, 12))
    return np.vstack([south, quad((x1, y1, 3), (x0, y1, 3), (x0, middle, 12), (x1, middle, 12))])


RING = [floor(0, 0, 40, 12), floor(0, 28, 40, 40), floor(0, 12, 12, 28), floor(28, 12, 40, 28)]


@pytest.mark.parametrize(
    "parts, low, high",
    [
        ([floor(0, 0, 40, 40), box(12, 12, 28, 28)], 12, 28),
        ([floor(0, 0, 40, 40), box(4, 4, 36, 36)], 4, 36),
        ([floor(0, 0, 40, 40), walls(12, 12, 28, 28), gable(12, 12, 28, 28)], 12, 28),
        ([*RING, walls(12, 12, 28, 28), floor(12, 12, 28, 28, 3)], 12, 28),
    ],
)
def test_nobody_starts_on_a_roof_or_shut_in_unless_told_to(parts, low, high):
    ground = bake(*parts)
    for area in None, [1, 1, 30, 30]:
        places = scattered(pickle.loads(pickle.dumps(ground)), area)
        assert not ((places > low) & (places < high)).all(axis=1).any()
    assert len(scattered(ground, [14, 14, 26, 26])) == 300


def test_indoors_wins_over_the_roof_and_open_paddocks_are_all_used():
    hall = bake(floor(0, 0, 30, 30), walls(0, 0, 30, 30), box(-1, -1, 31, 31, 3, 3.3))
    assert_allclose(hall.heights(scattered(hall)), 0, atol=0.05)
    paddocks = scattered(bake(floor(0, 0, 40, 20), wall(22, 0, 22, 20)))
    assert 100 < (paddocks[:, 0] > 22).sum() < 170


def test_a_mirrored_floor_is_kept_or_reported():
    tiles = floor(0, 0, 20, 20), floor(20, 0, 40, 20)[::-1], floor(40, 0, 60, 20)
    for more in [], [box(28, 8, 32, 12), floor(0, 0, 60, 20, 3)]:
        assert reach(bake(*tiles, *more), [(5, 5)], (55, 5)).all()
    with pytest.warns(drove.DroveWarning, match=r"100 m\^2 faces downward.* 4.0 m high"):
        ground = bake(floor(0, 0, 30, 30), floor(5, 5, 15, 15, 4)[::-1])
    assert ground.heights([(10, 10)]) == 0


def test_stairs_are_climbed_and_a_high_step_is_not():
    for rise in 0.18, 0.29, 0.42:
        steps = [box(10 + 0.3 * n, 0, 25, 6, 0, rise * (n + 1)) for n in range(10)]
        for angle in 0, 0.3, np.pi / 4:
            ground = drove.bake(turned(np.vstack([floor(0, 0, 10, 6), *steps]), angle))
            assert reach(ground, [turned((3, 3), angle)], turned((20, 3), angle)) == (rise < 0.3)
            assert ground.heights([turned((20, 3), angle)]) == pytest.approx(10 * rise, abs=0.04)


def test_progress_and_stopping():
    level = floor(0, 0, 40, 40), box(12, 12, 28, 28)
    seen = []
    bake(*level, progress=lambda *report: seen.append(report))
    assert len(seen) > 9 and seen == [(n + 1, len(seen)) for n in range(len(seen))]
    with pytest.raises(ZeroDivisionError):
        bake(*level, progress=lambda done, total: 1 / (3 - done))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with pytest.raises(KeyboardInterrupt):
        bake(*level, progress=lambda *_: os.kill(os.getpid(), signal.SIGINT))


@pytest.mark.parametrize(
    "vertices, options, cause",
    [
        (wall(0, 0, 9, 0), {}, "no area when seen from above"),
        (floor(0, 0, 9, 9), {"water": 1}, "nothing in it is dry"),
        (floor(0, 0, 9, 9), {"triangles": [[0, 1, 6]]}, "triangle 0 uses vertex 6"),
        (floor(0, 0, 9, np.nan), {}, "finite"),
        (floor(0, 0, 9, 9), {"max_slope": 91}, "max_slope is 91"),
        (floor(0, 0, 9, 9), {"up": "x"}, "axis"),
    ],
)
def test_bad_levels(vertices, options, cause):
    with pytest.raises(drove.BadInput, match=cause):
        drove.bake(vertices, **options)


def write_gltf(name, uri=None):
    """A 10 m tile with y up, placed twice: once mirrored, and all of it raised and doubled."""
    tile = floor(0, 0, 10, 10)[::-1, [0, 2, 1]].astype(np.float32).tobytes()
    Path("tile.bin").write_bytes(tile)
    inline = "data:application/octet-stream;base64," + base64.b64encode(tile).decode()
    accessor = {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}
    level = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [3]}],
        "nodes": [
            {"children": [1, 2], "translation": [100, 5, 0], "scale": [2, 2, 2]},
            {"mesh": 0},
            {"mesh": 0, "scale": [-1, 1, 1], "name": "Mirror"},
            {"children": [0]},
        ],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [accessor | {"min": [0, 0, 0], "max": [10, 0, 10]}],
        "bufferViews": [{"buffer": 0, "byteLength": len(tile)}],
        "buffers": [{"byteLength": len(tile), "uri": uri or inline}],
    }
    Path(name).write_text(json.dumps(level))


def export(source, target, kind):
    command = ["assimp", "export", source, target, f"-f{kind}"]
    subprocess.run(command, check=True, capture_output=True, env={"PATH": os.defpath})


def summary_of(ground):
    middle = [ground.summary[f"min_{axis}"] + 1 for axis in "xy"]
    extent = [ground.summary[name] for name in ("min_x", "min_y", "max_x", "max_y")]
    return pytest.approx([*extent, ground.heights([middle])[0], ground.y_runs_down], abs=1e-4)


@needs_assimp
def test_nodes_units_and_axes(in_an_empty_folder):
    write_gltf("l.gltf", "tile.bin")
    export("l.gltf", "l.glb", "glb2")
    export("l.gltf", "l.fbx", "fbxa")
    scene = drove.Scene({"ground": {"file": "l.gltf"}, "flocks": []})
    os.remove("tile.bin")
    for ground in pickle.loads(pickle.dumps(scene)).ground, drove.Ground.from_file("l.glb"):
        assert summary_of(ground) == [80, 0, 120, 20, 5, True]
    assert summary_of(drove.Ground.from_file("l.fbx", scale=100)) == [80, 0, 120, 20, 5, True]
    for name in "l.gltf", "l.fbx":
        write_gltf("l.gltf")
        half = drove.Ground.from_file(name, ignore="Mir*", scale=100 if "fbx" in name else 1)
        assert summary_of(half) == [100, 0, 120, 20, 5, True]

    Path("z.obj").write_text("v 0 0 7\nv 40 0 7\nv 40 20 7\nv 0 20 7\nf 1 2 3 4\n")
    export("z.obj", "z.fbx", "fbxa")
    assert summary_of(drove.Ground.from_file("z.fbx", scale=100, up="z")) == [
        0,
        0,
        40,
        20,
        7,
        False,
    ]
    text = Path("z.fbx").read_text()
    for key, value in ('"UpAxis", "int", "Integer"', 2), (
        '"UnitScaleFactor", "double", "Number"',
        50,
    ):
        text = text.replace(f'{key}, "", 1\n', f'{key}, "", {value}\n')
    Path("z.fbx").write_text(text)
    assert summary_of(drove.Ground.from_file("z.fbx")) == [0, 0, 20, 10, 3.5, False]


def floor_areas(ground):
    """By whole metres of height."""
    corners = ground.triangles
    sides = corners[:, 1:, :2] - corners[:, :1, :2]
    areas = np.abs(np.linalg.det(sides)) / 2
    return np.bincount(np.round(corners[:, :, 2].mean(axis=1)).astype(int), areas)


def test_every_storey_of_a_tower_has_its_floor():
    storeys = [floor(0, 0, 7, 7, 2 * n) for n in range(80)]
    posts = [walls(x, y, x + 0.1, y + 0.1, 0, 160) for x in (1, 2, 3, 5) for y in (2, 4.5)]
    areas = floor_areas(bake(*storeys, *posts))[::2]
    assert len(areas) == 80 and 45 < areas.min() and areas.max() < 49
    assert np.ptp(areas) < 0.01


def test_shelves_with_more_runs_of_floor_than_recast_has_room_for():
    slats = [
        floor(x, 0, x + 0.3, 6, 2 * n) for n in range(8) for x in np.arange(0, 6, 0.4375).tolist()
    ]
    areas = floor_areas(bake(*slats, walls(0, 0, 6, 6, 0, 16)))[::2]
    assert len(areas) == 8 and areas.min() > 10 and np.ptp(areas) < 0.01


def test_a_ramp_is_whole_across_the_cuts_of_a_tall_tile():
    parts = [floor(-3, 0, 0, 4.4), wall(0, 2.2, 6, 2.2, 0, 42)]
    for low in range(0, 40, 4):
        parts += [
            quad((0, 0, low), (6, 0, low + 2), (6, 2.2, low + 2), (0, 2.2, low)),
            floor(6, 0, 9, 4.4, low + 2),
            quad((0, 2.2, low + 4), (6, 2.2, low + 2), (6, 4.4, low + 2), (0, 4.4, low + 4)),
            floor(-3, 0, 0, 4.4, low + 4),
        ]
    sim = drove.Simulation(bake(*parts))
    sim.people.add([[-2, 2, 0]], own_goals=[[-2, 2, 40]])
    sim.step(30 * 240)
    assert sim.people.heights[0] == pytest.approx(40, abs=0.1)


@pytest.mark.parametrize("gap, is_crossed", [(0.015, True), (0.05, True), (0.3, False)])
@pytest.mark.parametrize("angle", [0, 0.6])
def test_a_crack_between_tiles_is_stepped_over(gap, is_crossed, angle):
    ground = bake(turned(np.vstack([floor(0, 0, 9, 5), floor(9 + gap, 0, 20, 5)]), angle))
    start, end = turned([[2, 2], [18, 2]], angle)
    assert reach(ground, [start], end) == [is_crossed]


def write_obj(name, **objects):
    lines = []
    for title, corners in objects.items():
        lines += [f"o {title}", *(f"v {x} {y} {z}" for x, y, z in corners)]
        lines += [f"f {-n - 3} {-n - 2} {-n - 1}" for n in range(0, len(corners), 3)]
    Path(name).write_text("\n".join(lines))


def test_people_need_more_headroom_than_sheep():
    def is_open(height, settings, **agents):
        write_obj("l.obj", Floor=floor(0, 0, 12, 6), Slab=box(4, 0, 8, 6, height, height + 0.2))
        scene = drove.Scene({"ground": {"file": "l.obj", "up": "z", **settings}, **agents})
        return reach(scene.ground, [[1, 3]], [11, 3])[0]

    sheep, people = [{"count": 1}], [{"count": 1, "goal": [11, 3]}]
    assert is_open(1.2, {}, flocks=sheep)
    assert not is_open(1.2, {}, people=people)
    assert not is_open(1.7, {}, people=people, flocks=sheep)
    assert is_open(1.81, {}, people=people)
    assert is_open(1.2, {"headroom": 1}, people=people)
    assert not is_open(2.1, {"headroom": 2.4}, flocks=sheep)


def test_objects_are_left_out_by_name():
    leaves = {"Leaf_1": wall(4, 0, 4, 6), "Leaf 2": wall(8, 0, 8, 6)}
    write_obj("l.obj", Floor=floor(0, 0, 12, 6), **leaves)
    for ignore, is_open in ([], False), ("Leaf_1", False), ("Leaf*", True), (list(leaves), True):
        ground = drove.Ground.from_file("l.obj", up="z", ignore=ignore)
        assert reach(ground, [[1, 3]], [11, 3]) == [is_open]
    with pytest.raises(drove.BadInput, match="nothing called 'Door' to ignore.*Floor, Leaf_1"):
        drove.Ground.from_file("l.obj", up="z", ignore=["Leaf_1", "Door"])


OVERPASS = Path(__file__).parents[1] / "formats" / "overpass_3.obj"


def test_a_third_coordinate_picks_the_floor():
    ground = drove.Ground.from_file(OVERPASS, up="z")
    assert_allclose(ground.heights([(27, 20, 0), (27, 20, 3)]), [0, 3], atol=0.05)
    sim = drove.Simulation(ground)
    assert_allclose(sim.free_run([(27, 20, 0), (27, 20, 3)], (60, 20)), [23, 5], atol=0.2)
    sim.sheep.add([(27, 20, 3), (27, 20, 0)])
    sim.pen = {"at": [22, 10, 32, 30], "z": 3}
    sim.people.add([(27, 10, 0)], goals=sim.people.add_goal((27, 5, 3)))
    sim.step(30)
    assert sim.penned == 1 and sim.pen_height == pytest.approx(3, abs=0.05)
    copy = pickle.loads(pickle.dumps(sim))
    for each in sim, copy:
        each.step(1800)
    assert copy.hash == sim.hash
    assert_allclose(sim.people.heights, 3, atol=0.05)
    assert_allclose(sim.people.positions, [(27, 5)], atol=1)


def test_no_wall_stands_in_the_open_wherever_the_tiles_fall():
    ramp = quad((10, -7, 0), (22, -7, 3), (22, -1, 3), (10, -1, 0))
    level = np.vstack([floor(0, 0, 50, 40), floor(0, -7, 10, 0), ramp, floor(22, -7, 32, 30, 3)])
    for angle in np.arange(0, 7, 0.37):
        ground = drove.bake(turned(level, angle))
        middles = np.column_stack([ground.walls.ends.mean(axis=1), ground.wall_heights])
        x, y, z = turned(middles, -angle).T
        in_the_field = (z < 1) & (abs(x - 25) < 24.8) & (abs(y - 20) < 19.8)
        on_the_deck = (z > 2) & (abs(x - 27) < 4.8) & (abs(y - 11.5) < 18.3)
        assert not (in_the_field | on_the_deck).any(), angle


def test_a_router_finds_the_way_up():
    router = drove.Router(drove.Ground.from_file(OVERPASS, up="z"))
    router.add_goal((27, 25, 3))
    _, distances = router.route([(27, 20, 3), (27, 20, 0)])
    assert distances[0] < 6 and 70 < distances[1] < 100


def bottom_and_top(ground):
    """Of the western island, which is the largest of each public level's three."""
    sim = drove.Simulation(ground)
    sim.sheep.scatter(400)
    places = np.column_stack([sim.sheep.positions, sim.sheep.heights])
    places = places[places[:, 0] < (ground.summary["min_x"] + ground.summary["max_x"]) / 2]
    return places[places[:, 2].argmin()], places[places[:, 2].argmax()]


@pytest.mark.skipif("DROVE_TEST_DATA" not in os.environ, reason="it needs the public levels")
@pytest.mark.parametrize(
    "name, options, rise",
    [("level.nav.glb", {"baked": True}, 3.5), ("nav_test.obj", {"max_step": 1.5}, 17)],
)
def test_people_cross_a_public_level_from_bottom_to_top(name, options, rise):
    ground = drove.Ground.from_file(Path(os.environ["DROVE_TEST_DATA"], "meshes", name), **options)
    bottom, top = bottom_and_top(ground)
    assert top[2] - bottom[2] > rise
    sim = drove.Simulation(ground)
    sim.people.add([bottom], goals=sim.people.add_goal(top))
    sim.step(9000)
    assert np.linalg.norm([*sim.people.positions[0], sim.people.heights[0]] - top) < 1
