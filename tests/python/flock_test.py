import copy
import gc
import io
import pickle
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import drove


def write_csv(positions, velocities):
    axes = list("xyz"[: positions.shape[1]])
    header = ",".join(axes + [f"v{axis}" for axis in axes])
    np.savetxt(
        "a.csv", np.hstack([positions, velocities]), "%.17g", ",", header=header, comments=""
    )


def table(text):
    return np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1)[:, 1:]


@pytest.mark.parametrize("dimensions", [2, 3])
def test_the_same_bits_as_the_command(command, crowd, dimensions):
    positions, velocities = crowd(3000, dimensions)
    write_csv(positions, velocities)
    flock = drove.Flock(positions, velocities)
    flock.step(1 / 30, steps=20)
    printed = table(command("step", "a.csv", "--steps", 20, "--dimensions", dimensions))
    assert_array_equal(
        np.float32(printed), np.float32(np.hstack([flock.positions, flock.velocities]))
    )
    rules = drove.Steering(dimensions).rules(positions, velocities)
    printed = table(command("forces", "a.csv", "--dimensions", dimensions))
    assert_array_equal(np.float32(printed), np.column_stack([rules.seen, *rules[1:4]]))
    assert_array_equal(drove.Flock(positions, velocities).accelerations(), rules.acceleration)
    assert_array_equal(drove.read_agents("a.csv", dimensions).velocities, velocities)


def in_records(array):
    records = np.zeros(len(array), [("flag", "u1"), ("at", array.dtype, array.shape[1])])
    records["at"] = array
    return records["at"]


LAYOUTS = [
    np.asfortranarray,
    lambda a: a.astype(np.float64),
    lambda a: a.astype(">f8"),
    lambda a: np.repeat(a, 3, axis=0)[::3],
    lambda a: np.repeat(a, 2, axis=1)[:, ::2],
    lambda a: a[::-1].copy()[::-1],
    lambda a: a[:, ::-1].copy()[:, ::-1],
    lambda a: np.asfortranarray(np.repeat(a, 2, axis=0))[::2],
    in_records,
    np.ndarray.tolist,
]


@pytest.mark.parametrize("dimensions", [2, 3])
@pytest.mark.parametrize("count", [0, 1, 2, 300])
def test_any_layout_in_and_out(crowd, dimensions, count):
    positions, velocities = map(np.float32, crowd(count, dimensions))
    plain = drove.Flock(positions, velocities)
    for layout in LAYOUTS:
        assert (
            drove.Flock(layout(positions), layout(velocities), dimensions=dimensions).hash
            == plain.hash
        )
    for layout in LAYOUTS[:2] + LAYOUTS[3:5] + LAYOUTS[6:8]:
        out = layout(np.zeros_like(positions))
        assert plain.read("positions", out=out) is out
        assert_array_equal(out, positions)


def test_strided_arrays_are_not_copied(crowd):
    entities = np.zeros((100_000, 8), np.float32)
    entities[:, :2], entities[:, 2:4] = crowd(100_000)
    steering = drove.Steering()
    tracemalloc.start()
    steering.steer(entities[:, :2], entities[:, 2:4], radii=entities[:, 6], out=entities[:, 4:6])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000
    assert entities[:, 4:6].any()


def test_arrays_outlive_the_flock_and_are_not_views(crowd):
    positions, velocities = crowd()
    flock = drove.Flock(positions, velocities)
    kept = flock.positions
    flock.add(positions + 1)
    flock.step(steps=3)
    with pytest.raises(ValueError, match="read-only"):
        flock.positions[0] = 1
    del flock
    gc.collect()
    assert_allclose(kept, positions, atol=1e-5)


@pytest.mark.parametrize(
    "words, call",
    [
        (r"shape \(3, 4\)", lambda f: drove.Flock(np.zeros((3, 4)))),
        (r"shape \(2,\)", lambda f: drove.Flock([1, 2])),
        (
            r"velocities has shape \(2, 2\); it must be \(3, 2\)",
            lambda f: f.write(velocities=np.ones((2, 2))),
        ),
        ("agent 1.*nan", lambda f: f.add([[0, 0], [np.nan, 0]])),
        ("real numbers", lambda f: f.add([["1", "2"]])),
        ("real numbers", lambda f: f.add(np.ones((1, 2), complex))),
        ("masked", lambda f: f.add(np.ma.masked_equal([[1.0, 2]], 2))),
        ("holds -1", lambda f: f.write(groups=[0, -1, 2])),
        ("holds 0.5", lambda f: f.write(groups=0.5)),
        ("did you mean 'radii'", lambda f: f.write(radi=1)),
        ("unknown field 'seen'", lambda f: f.write(seen=1)),
        ("is a mask", lambda f: f.remove([True, False, True])),
        ("steps is -1", lambda f: f.step(steps=-1)),
        ("dt", lambda f: f.step(np.nan)),
        ("threads is -2", lambda f: drove.Flock(threads=-2)),
        ("instruction set", lambda f: drove.Flock(isa="mmx")),
        ("sight", lambda f: setattr(f, "profiles", [drove.Profile(sight=-1)])),
        ("out must be", lambda f: f.read("positions", out=np.zeros((3, 2), int))),
        ("out must be", lambda f: f.read("positions", out=f.positions)),
        ("radius", lambda f: f.query([0, 0], np.nan)),
    ],
)
def test_bad_input_is_named_and_changes_nothing(words, call):
    flock = drove.Flock([[0, 0], [1, 0], [0, 1]])
    before = flock.hash
    with pytest.raises(drove.BadInput, match=words):
        call(flock)
    assert flock.hash == before


def test_handles():
    flock = drove.Flock()
    handles = flock.add([[0, 0], [10, 0], [20, 0]], radii=0.3)
    flock.remove(handles[0])
    flock.write(handles[2:].tolist(), velocities=[1, 0])
    assert flock.velocities.tolist() == [[0, 0], [1, 0]]
    assert flock.read("positions", handles[:0:-1]).tolist() == [[20, 0], [10, 0]]
    assert_array_equal(flock.handles, handles[1:])
    flock.remove([])
    assert flock.read("radii", []).shape == (0,)
    for stale in (lambda: flock.remove(handles[0])), (
        lambda: drove.Flock([[0, 0]]).read("seen", handles[1])
    ):
        with pytest.raises(drove.StaleHandle, match="handle"):
            stale()


def test_options_profiles_and_bodies():
    free = drove.Profile(cohesion=0, alignment=0, separation=0)
    torus = drove.Flock([[19.5, 5]], [[1, 0]], wrap=[20, 20], profiles=free)
    torus.step(1)
    assert_allclose(torus.positions, [[0.5, 5]])
    boxed = drove.Flock([[9.5, 5, 5]], [[1, 0, 0]], bounds=[[0, 0, 0], [10, 10, 10]])
    boxed.step(1)
    assert boxed.velocities[0, 0] < 0
    bodies = drove.Flock([[0, 0], [0.1, 0]], radii=0.5, masses=[1000, 1], profiles=free)
    bodies.step()
    assert_allclose(bodies.positions[:, 0], [0, 1], atol=0.03)
    assert_allclose(
        drove.Steering().displacements([[0, 0], [0.5, 0]], 0.5)[:, 0], [-0.25, 0.25], atol=0.02
    )


def test_queries_and_signals_match_all_pairs(crowd):
    positions, velocities = crowd(1500)
    flock = drove.Flock(np.float32(positions), velocities)
    near = np.linalg.norm(flock.positions[:, None] - flock.positions, axis=2) < 5
    offsets, indices = flock.query_many(np.tile(flock.positions, (3, 1)), 5)
    assert_array_equal(np.diff(offsets), np.tile(near.sum(axis=1), 3))
    assert_array_equal(np.sort(np.split(indices, offsets[1:-1])[-1]), np.flatnonzero(near[-1]))
    assert_array_equal(flock.query(flock.positions[7], 5), np.flatnonzero(near[7]))
    signal = np.arange(1500.0)
    assert_array_equal(
        flock.listen(signal), ((near & ~np.eye(1500, dtype=bool)) * signal).max(axis=1)
    )


@pytest.mark.parametrize(
    "dimensions, more",
    [
        (2, {}),
        (3, {"radii": 0.3}),
        (2, {"budget": 8, "groups": np.arange(500) % 2}),
        (2, {"wanted": [1, 0]}),
        (2, {"wrap": [50, 50], "ids": np.arange(500)[::-1]}),
    ],
)
def test_a_copy_goes_on_with_the_same_bits(crowd, dimensions, more):
    positions, velocities = crowd(500, dimensions)
    fast = drove.Profile(max_speed=40, min_speed=30)
    flock = drove.Flock(positions + 5e6, velocities + 10, profiles=fast, **more)
    flock.step(steps=100)
    flock.remove(flock.handles[:3])
    twins = [pickle.loads(pickle.dumps(flock)), copy.copy(flock)]
    for each in flock, *twins:
        each.step(steps=200)
    assert [twin.hash for twin in twins] == [flock.hash] * 2
    assert len(pickle.loads(pickle.dumps(drove.Flock()))) == 0
