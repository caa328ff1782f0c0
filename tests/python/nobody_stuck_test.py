"""Small crowds cross generated places both ways. DROVE_SEEDS=FIRST,COUNT runs more places."""

import os

import mazes
import numpy as np
import pytest

import drove

FIRST, COUNT = map(int, os.environ.get("DROVE_SEEDS", "0,6").split(","))
seeds = pytest.mark.parametrize("seed", range(FIRST, FIRST + COUNT))


def send_both_ways(rng, sim, ends):
    """Each crowd starts within a step of its end, and makes for the other."""
    for start, goal in (ends, ends[::-1]):
        count = rng.integers(1, 13)
        starts = np.tile(start, (count, 1))
        starts[:, :2] += rng.uniform(-0.15, 0.15, (count, 2))
        speeds = rng.uniform(0.9, 1.7, count)
        sim.people.add(starts, own_goals=np.tile(goal, (count, 1)), speeds=speeds, leaves=1)


def assert_all_arrive(sim, seconds):
    assert sim.run(seconds), f"{len(sim.people)} are left, at {sim.people.positions.round(2)}"


def seconds_for(sim, ends):
    """Enough for all to go one at a time for some of the way. None if there is no way."""
    path = sim.site.find_path(*ends)
    return path and 150 + 8 * path.length


@seeds
@pytest.mark.parametrize("make", [mazes.town, mazes.rooms, mazes.passages])
def test_on_the_flat(make, seed):
    rng = np.random.default_rng(seed)
    plan = mazes.Frame(rng).of_plan(make(rng, 1))
    ground = drove.Ground(plan.field, obstacles=plan.obstacles, fences=plan.fences)
    sim = drove.Simulation(ground, seed=seed)
    spots = mazes.spots_with_room(rng, ground, plan, 0.5)
    seconds = [seconds_for(sim, ends) for ends in zip(spots[::2], spots[1::2])]
    for ends, has_way in zip(zip(spots[::2], spots[1::2]), seconds):
        if has_way:
            send_both_ways(rng, sim, ends)
    if any(seconds):
        assert_all_arrive(sim, sum(filter(None, seconds)))


@seeds
@pytest.mark.parametrize("make", [mazes.dog_leg, mazes.spiral, mazes.bridge])
def test_on_a_level(make, seed):
    rng = np.random.default_rng(seed)
    frame = mazes.Frame(rng)
    parts, spots = make(rng)
    sim = drove.Simulation(mazes.baked(parts, frame), seed=seed)
    ends = frame([spots[0], max(spots, key=lambda spot: spot[2])])
    send_both_ways(rng, sim, ends)
    assert_all_arrive(sim, seconds_for(sim, ends))
