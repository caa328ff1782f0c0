"""A lone walker gets wherever there is a way. DROVE_SEEDS=FIRST,COUNT runs more places."""

import os

import mazes
import numpy as np
import pytest

import drove

FIRST, COUNT = map(int, os.environ.get("DROVE_SEEDS", "0,4").split(","))
SPEED = 1.34
seeds = pytest.mark.parametrize("seed", range(FIRST, FIRST + COUNT))


def walk(sim, start, end, radius, promised):
    """Returns the seconds that it took."""
    began = sim.seconds
    sim.people.add([start], own_goals=[end], radii=radius, leaves=1)
    while len(sim.people) and sim.seconds - began < 1.15 * promised / SPEED + 3:
        sim.step(10)
    assert not len(sim.people), f"from {start} to {end} in {promised}, at {sim.people.positions}"
    return sim.seconds - began


@seeds
@pytest.mark.parametrize("make", [mazes.town, mazes.rooms])
def test_on_the_flat(make, seed):
    rng = np.random.default_rng(seed)
    radius = rng.choice([0.2, 0.2, 0.1, 0.5, 2, 5])
    scale = max(radius / 0.2, 1) ** (1 if make is mazes.rooms else 0.5)
    frame, plain = mazes.Frame(rng), make(rng, scale)
    plan = frame.of_plan(plain)
    built_later = plan.obstacles[:: 2] if seed % 2 else []
    fixed = plan.obstacles[1::2] if built_later else plan.obstacles
    sim = drove.Simulation(drove.Ground(plan.field, obstacles=fixed, fences=plan.fences))
    sim.site.find_path(plan.field.mean(axis=0), plan.field[0], radius=radius)
    for house in built_later:
        sim.site.add_obstacle(house)
    whole = drove.Ground(plan.field, obstacles=plan.obstacles, fences=plan.fences)
    spots = mazes.spots_with_room(rng, whole, plan, 1.1 * radius)
    surely, perhaps = (mazes.shortest_ways(plan.walls(), k * radius, spots) for k in (1.02, 0.95))
    excesses = []
    for a, b in zip(*np.nonzero(~np.eye(len(spots), dtype=bool))):
        path = sim.site.find_path(spots[a], spots[b], radius=radius)
        assert path or surely[a, b] == np.inf, f"from {spots[a]} to {spots[b]}"
        assert not path or perhaps[a, b] < np.inf, f"from {spots[a]} to {spots[b]}"
        if path and surely[a, b] < np.inf:
            excesses.append(path.length / surely[a, b] - 1)
            assert path.length > 0.93 * perhaps[a, b]
            if a < b:
                seconds = walk(sim, spots[a], spots[b], radius, path.length)
                assert seconds * SPEED > 0.93 * perhaps[a, b] - 1
    assert not excesses or (np.mean(excesses) < 0.03 and max(excesses) < 0.1)


@seeds
@pytest.mark.parametrize("make", [mazes.dog_leg, mazes.spiral, mazes.bridge])
def test_on_a_level(make, seed):
    rng = np.random.default_rng(seed)
    frame = mazes.Frame(rng)
    parts, spots = make(rng)
    sim = drove.Simulation(mazes.baked(parts, frame))
    spots = frame(spots)
    for start in spots:
        for end in spots[rng.permutation(len(spots))[:3]]:
            path = sim.site.find_path(start, end)
            assert path, f"from {start} to {end}"
            assert abs(path.points[-1, 2] - end[2]) < 0.3
            walk(sim, start, end, 0.2, path.length)
