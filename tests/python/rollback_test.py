"""Snapshots, replays and saves of a game."""

import pickle

import numpy as np
import pytest
from units import ROOM, listed, sim_on

import drove
from drove import NO_GOAL


def play(sim, seed):
    """Everything that a game does, drawn from the seed."""
    random, people = np.random.default_rng(seed), sim.people
    seen = []
    for turn in range(12):
        people.scatter(
            int(random.integers(200)), goals=random.choice([0, NO_GOAL]), masses=1 + turn % 3,
            priorities=turn % 2, turn_degrees=90 * (turn % 4 == 0), leaves=turn % 2,
        )
        people.scatter(1, radii=random.uniform(1, 3), goals=0)
        some = random.permutation(people.ids)
        people.remove(some[:20])
        people.push(some[20:40], random.normal(0, 9, 2))
        people.drive(some[40:42], random.normal(0, 3, 2))
        people.send_squad(some[42:60], [random.uniform(1, 59), 2])
        people.place(some[60:61], [random.uniform(1, 59), 1])
        people.set_goal(0, [random.uniform(1, 59), 39])
        corner = random.uniform(8, 28, 2)
        sim.site.add_obstacle([*corner, *(corner + 3)], during=[0, sim.seconds + 1])
        sim.sheep.scatter(5)
        sim.step(int(random.integers(1, 12)))
        seen += [listed(people), people.draw(0.5).tobytes(), sim.hash]
    return seen


def busy_sim(**options):
    sim = drove.Simulation(drove.Ground(field=ROOM), **options)
    sim.people.add_goal([30, 39])
    sim.people.scatter(100)
    sim.dogs.add([3, 3])
    play(sim, 0)
    return sim


def test_a_replay_has_the_same_bits_from_any_snapshot_and_from_a_save():
    sim = busy_sim()
    saved, early = sim.save(), sim.snapshot()
    first = play(sim, 1)
    late = sim.snapshot()
    second = play(sim, 2)
    for snapshot, seed, seen in [(early, 1, first), (late, 2, second), (early, 1, first)]:
        sim.roll_back(snapshot)
        assert play(sim, seed) == seen
        play(sim, 3)
    sim.roll_back(late)
    assert sim.snapshot(early) is early and early.bytes > 0
    play(sim, 4)
    sim.roll_back(early)
    assert play(sim, 2) == second
    assert play(drove.Simulation.load(saved, sim.ground, isa="scalar", threads=3), 1) == first


def test_a_rollback_keeps_the_hosts_goals_and_takes_back_policies():
    sim = sim_on(obstacles=[[20, 5, 25, 35]])
    dog = sim.dogs.add([3, 3])
    old, gone = drove.Goal(sim, [50, 20]), drove.Goal(sim, [5, 5])
    before = sim.snapshot()
    new = drove.Goal(sim, [50, 20], width=2)
    expected = [np.hstack(goal.route([10, 20])).tolist() for goal in (old, new)]
    del gone
    sim.dogs.set_policy(dog, lambda *_: pytest.fail("it has been taken back"))
    sim.people.scatter(10)
    sim.roll_back(before)
    sim.step()
    assert [np.hstack(goal.route([10, 20])).tolist() for goal in (old, new)] == expected
    assert len(sim.people) == 0
    with pytest.raises(drove.BadInput, match="another"):
        sim_on().roll_back(before)


def test_a_flock_rolls_back_with_its_handles_and_profiles():
    random = np.random.default_rng(1)
    flock = drove.Flock(random.uniform(0, 50, (500, 2)), radii=0.3)
    handles, profiles, snapshot = flock.handles, flock.profiles, flock.snapshot()
    flock.step(0.1, steps=5)
    after = flock.positions
    flock.remove(handles[:100])
    flock.add(random.uniform(0, 50, (5000, 2)))
    flock.profiles = [drove.Profile(sight=1)]
    flock.roll_back(snapshot)
    flock.step(0.1, steps=5)
    assert (flock.positions == after).all() and (flock.handles == handles).all()
    assert flock.profiles == profiles


def test_a_snapshot_or_a_part_says_why_it_does_not_pickle():
    sim = sim_on()
    for part in sim.snapshot(), sim.people:
        with pytest.raises(TypeError, match="pickle the whole simulation"):
            pickle.dumps(part)
