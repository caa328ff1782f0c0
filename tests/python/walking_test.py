"""People take turns, wait for room, and are counted rightly."""

import numpy as np
import pytest
from units import grid, sim_on

import drove

WALKING, ARRIVED, WAITING = map(drove.People.state_names.index, ("walking", "arrived", "waiting"))


def worst_overlap(people):
    gaps = np.linalg.norm(people.positions[:, None] - people.positions, axis=-1)
    np.fill_diagonal(gaps, np.inf)
    return (1 - gaps / (people.radii[:, None] + people.radii)).max(initial=0)


def both_ways(ground, count=5, **options):
    sim = drove.Simulation(ground, **options)
    for start, goal in ([1, 1, 8, 9], [29, 0, 30, 10]), ([22, 1, 29, 9], [0, 0, 1, 10]):
        sim.people.scatter(count, start, goals=sim.people.add_goal(goal), leaves=1)
    return sim


def one_lane():
    return drove.Ground([0, 0, 30, 10], obstacles=[[12, 0, 18, 4.65], [12, 5.35, 18, 10]])


@pytest.mark.parametrize("seed", range(10))
def test_they_take_turns_in_a_passage_and_at_a_door(seed):
    door = drove.Ground([0, 0, 30, 10], fences=[[(15, 0), (15, 4.65)], [(15, 5.35), (15, 10)]])
    assert both_ways(one_lane(), seed=seed).run(100)
    assert both_ways(door, seed=seed).run(60)


def test_a_stream_does_not_keep_one_waiting_for_ever():
    sim = drove.Simulation(one_lane())
    east = sim.people.add_goal([29, 0, 30, 10])
    sim.people.enter(300, [1, 1, 8, 9], goal=east, seconds=[0, 300], leaves=True)
    sim.run(20)
    (lone,) = sim.people.add([(25, 5)], own_goals=[(2, 0.5)], leaves=1)
    sim.run(120)
    assert lone not in sim.people.ids


def test_one_comes_out_of_a_dead_end_for_another_to_go_in():
    ground = drove.Ground([0, 0, 18, 10], obstacles=[[12, 0, 18, 4.7], [12, 5.3, 18, 10]])
    sim = drove.Simulation(ground)
    sim.people.add([(11, 5)] * 3 + [(17.7, 5)], own_goals=[(17.7, 5)] * 3 + [(1, 1)], leaves=1)
    assert sim.run(120)


def test_turns_are_the_same_across_a_save_and_on_any_threads():
    ground = one_lane()
    sim = both_ways(ground, 40, threads=1)
    sim.run(15)
    loaded = drove.Simulation.load(sim.save(), ground, threads=3)
    for each in sim, loaded:
        each.run(30)
    assert sim.hash == loaded.hash
    assert np.array_equal(sim.people.headings, loaded.people.headings)


def test_entrants_wait_for_room():
    ground = drove.Ground([0, 0, 12, 4], fences=[[(3, 0), (3, 1.5)], [(3, 2.5), (3, 4)]])
    sim = drove.Simulation(ground)
    goal = sim.people.add_goal([11, 0, 12, 4])
    sim.people.enter(200, [0, 0, 2.8, 4], goal=goal, seconds=[0, 10], leaves=True)
    for _ in range(300):
        sim.step(3)
        assert worst_overlap(sim.people) < 0.05
    assert 50 < sim.stats["people_to_enter"] < 100
    assert sim.run(100) and sim.stats["arrived"] == 200 and sim.seconds > 200 / 2.4


def test_a_group_that_cannot_fit_is_refused():
    sim = drove.Simulation(drove.Ground([0, 0, 20, 12]))
    goal = sim.people.add_goal((19, 6))
    with pytest.raises(drove.BadInput, match="1000 people do not fit"):
        sim.people.scatter(1000, [0, 0, 8, 12], goals=goal)
    assert not len(sim.people)
    sim.people.scatter(6 * 96, [0, 0, 8, 12], goals=goal)


def test_those_who_find_a_goal_full_wait_until_there_is_room():
    sim = drove.Simulation(drove.Ground([0, 0, 30, 20]))
    sim.people.scatter(60, [0, 0, 10, 20], goals=sim.people.add_goal([20, 9, 22, 11]))
    assert sim.run(120)
    sim.step(450)
    states, off = sim.people.states, abs(sim.people.positions - (21, 10)).max(axis=1) - 1
    assert sim.stats["waiting"] == (states == WAITING).sum() > 15
    assert sim.stats["arrived"] == (states == ARRIVED).sum() > 8
    assert off[states == ARRIVED].max() < 0.35 and off[states == WAITING].min() > 0
    sim.people.remove(sim.people.ids[states == ARRIVED])
    sim.step(600)
    assert sim.stats["arrived"] > 8


def test_those_who_stay_spread_along_a_platform_and_let_others_by():
    outline = [(0, 0), (100, 0), (100, 4), (51.5, 4), (51.5, 24), (48.5, 24), (48.5, 4), (0, 4)]
    sim = drove.Simulation(drove.Ground(outline))
    platform = sim.people.add_goal([0, 0, 100, 4])
    sim.people.enter(300, [48.5, 20, 51.5, 24], goal=platform, seconds=[0, 200])
    sim.step(260 * 30)
    x, y = sim.people.positions.T
    assert (sim.people.states == ARRIVED).all() and y.max() < 4.35
    assert np.histogram(x, 5, (0, 100))[0].min() > 25
    sim.people.scatter(40, [0, 0, 20, 4], own_goals=(50, 23), leaves=1)
    assert sim.run(150)


def test_one_whom_a_lame_sheep_shuts_in_is_stuck():
    ground = {"field": [0, 0, 20, 10], "obstacles": [[9, 0, 11, 4.7], [9, 5.3, 11, 10]]}
    lame = {"person_range": 0, "states": {"grazing": {"max_speed": 0}}}
    sim = drove.Simulation.from_scene({**ground, "flocks": [], "sheep": lame})
    sim.sheep.add([(10, 5)])
    sim.people.add([(5, 5), (15, 5)], own_goals=[(19, 5), (19, 9)], speeds=[1.3, 0])
    sim.run(55)
    assert sim.stats["stuck"] == 0
    sim.run(25)
    assert sim.stats["stuck"] == 1 and sim.people.idle_seconds[0] > 60
    sim.people.send([0], own_goals=[(1, 1)])
    assert sim.stats["stuck"] == 0


def test_headings_turn_smoothly_and_follow_the_way():
    sim = both_ways(one_lane(), 20)
    assert (sim.people.headings[:20, 0] > 0).all()
    before = dict(zip(sim.people.ids, sim.people.headings))
    ahead = []
    for _ in range(900):
        sim.step()
        now = dict(zip(sim.people.ids, sim.people.headings))
        assert min(heading @ before[id] for id, heading in now.items()) > np.cos(np.radians(15))
        before = now
        is_free = abs(sim.people.velocities[:, 0]) > 1.3
        ahead += [*(sim.people.headings * sim.people.velocities).sum(axis=1)[is_free]]
    assert np.median(ahead) > 1.25


@pytest.mark.parametrize("radius", [0.2, 0.05])
def test_the_fast_neither_overlap_nor_pass_through_in_a_long_step(radius):
    sim = drove.Simulation(drove.Ground([0, 0, 100, 2.5 * radius]), step_seconds=0.25)
    starts = np.column_stack([np.linspace(20, 80, 20), np.full(20, 1.25 * radius)])
    sim.people.add(starts, own_goals=starts[::-1], speeds=20, radii=radius)
    for _ in range(40):
        sim.step()
        assert worst_overlap(sim.people) < 0.05
        assert (np.diff(sim.people.positions[:, 0]) > 0).all()


def test_each_takes_the_nearest_of_many_places():
    sim = sim_on()
    places = np.random.default_rng(2).uniform(2, 38, (80, 2))
    goal = sim.people.add_goal({"any": [[*at, *(at + 0.5)] for at in places]})
    starts = grid(8, 8, [3, 3], 4.5)
    sim.people.add(starts, goals=goal, leaves=1)
    gaps = np.linalg.norm(np.clip(starts[:, None], places, places + 0.5) - starts[:, None], axis=-1)
    while len(sim.people):
        sim.step(3)
        assert (gaps.min(axis=1)[sim.people.ids] > 1.34 * (sim.seconds - 1)).all()
