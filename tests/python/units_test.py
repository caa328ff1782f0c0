"""People as a game's units: pushed, driven and standing idle."""

import numpy as np
import pytest
from units import ROOM, deepest_overlap, grid, lengths, sim_on, states

import drove
from drove import NO_GOAL


@pytest.mark.parametrize("step", [1 / 120, 1 / 30, 0.2])
def test_a_push_fades_and_goes_by_mass_at_any_step(step):
    sim = drove.Simulation(step_seconds=step)
    ids = sim.people.add([[0, 0], [0, 10]], masses=[1, 4], speeds=0)
    sim.people.push(ids, [10, 0])
    assert sim.people.velocities[:, 0] == pytest.approx([10, 2.5])
    sim.run(5)
    assert sim.people.positions[:, 0] == pytest.approx([4, 1], abs=0.03)
    assert not sim.people.velocities.any() and sim.people.walked.max() < 1e-6


def test_one_who_is_thrown_from_their_post_walks_back():
    sim = sim_on()
    ids = sim.people.add([[20, 20]])
    sim.people.push(ids, [20, 0])
    sim.run(1.2)
    assert sim.people.positions[0, 0] > 25 and states(sim.people) == ["idle"]
    sim.run(10)
    assert lengths(sim.people.positions - [20, 20]) < 0.06


def test_walls_hold_against_pushes_driving_and_giants():
    sim = sim_on(fences=[[[30, 0], [30, 40]]])
    people = sim.people
    small = people.scatter(300, [24, 10, 30, 30])
    giant = people.add([[10, 20]], radii=5, masses=1e6)
    people.drive(giant, [20, 0])
    for _ in range(150):
        people.push(small, [1e6, 0])
        sim.step()
        assert (people.positions[:, 0] + 0.9 * people.radii).max() < 30


def test_the_heavier_gives_way_less():
    sim = sim_on()
    ids = sim.people.add([[29, 20], [31, 20]], masses=[20, 1])
    sim.people.drive(ids, [[1, 0], [-1, 0]])
    sim.run(3)
    assert sim.people.positions[0, 0] > 31 and states(sim.people) == ["driven"] * 2
    sim.people.send(ids, masses=[1, 20])
    sim.run(4)
    assert sim.people.positions[0, 0] < 29.5


def test_a_driven_person_goes_as_told_until_sent():
    sim = sim_on()
    ids = sim.people.add([[10, 10]], own_goals=[50, 30], facings=[0, -5])
    sim.people.drive(ids, [0, 6])
    sim.run(2)
    assert sim.people.positions[0] == pytest.approx([10, 22], abs=1e-3)
    assert sim.people.walked[0] == pytest.approx(12, abs=1e-3)
    assert sim.people.headings[0] == pytest.approx([0, -1], abs=1e-3)
    assert (sim.stats["idle"], sim.stats["walking"]) == (1, 0)
    sim.people.send(ids, own_goals=[12, 22])
    assert sim.run(10) and sim.stats["idle"] == 0


def test_teleporting_keeps_a_goal_moves_a_post_and_ends_a_link():
    sim = sim_on(fences=[[[30, 0], [30, 40]]])
    sim.site.add_link([29, 5], [31, 5], seconds=100)
    people = sim.people
    people.add([[28, 5], [5, 5]], goals=[drove.OWN_GOAL, NO_GOAL], own_goals=[50, 5])
    sim.run(3)
    assert states(people) == ["on-a-link", "idle"]
    people.place([0, 1], [[48, 5], [40, 30]])
    assert people.shown.tolist() == people.positions.tolist() == [[48, 5], [40, 30]]
    assert sim.run(10)
    assert lengths(people.positions - [[50, 5], [40, 30]]).max() < 0.2


@pytest.mark.parametrize("degrees", [20, 180])
def test_one_with_a_limit_on_turning_keeps_to_it_and_arrives(degrees):
    sim = sim_on()
    sim.people.add([[30, 20]], facings=[1, 0], turn_degrees=degrees, speeds=3)
    sim.people.send([0], own_goals=[25, 21], facings=[0, 1])
    angles = []
    for _ in range(900):
        heading, velocity = sim.people.headings[0], sim.people.velocities[0]
        angles.append(np.arctan2(heading[1], heading[0]))
        assert abs(np.cross(heading, velocity)) < 0.02
        sim.step()
    assert np.degrees(np.abs(np.diff(np.unwrap(angles)))).max() == pytest.approx(degrees / 30, 0.01)
    assert lengths(sim.people.positions - [25, 21]) < 0.1
    assert heading == pytest.approx([0, 1], abs=1e-3)


@pytest.mark.parametrize("first", [0, 1])
def test_the_higher_priority_goes_first_through_a_passage(first):
    sim = sim_on(obstacles=[[25, 0, 35, 19.7], [25, 20.3, 35, 40]])
    ends = [[23, 20], [37, 20]]
    sim.people.add(ends, own_goals=ends[::-1], priorities=[1 - first, first], leaves=1)
    while len(sim.people) == 2 and sim.seconds < 60:
        sim.step()
    assert sim.people.ids.tolist() == [1 - first] and sim.seconds < 14
    assert sim.run(60)


def test_one_with_priority_crosses_a_stream_sooner():
    def seconds(priority, seed):
        sim = sim_on(seed, field=[0, 0, 60, 6])
        sim.people.scatter(400, [15, 0, 55, 6], goals=sim.people.add_goal([0, 0, 1, 6]), leaves=1)
        one = sim.people.add([[10, 3]], own_goals=[40, 3], priorities=priority)[0]
        while sim.people.read("states", one) != 1:
            sim.step(5)
        return sim.seconds

    # Without it, one in a few is held up for long, so the mean of a few seeds says little.
    with_it, without = (np.array([seconds(rank, seed) for seed in range(60)]) for rank in (1, 0))
    assert with_it.sum() < 0.92 * without.sum()
    assert with_it.max() < 0.88 * without.max()


def how_far_a_giant_gets(seed):
    sim = sim_on(seed)
    people = sim.people
    giant = people.add([[30, 20]], radii=5, masses=1000)
    people.scatter(60, [5, 17, 15, 23], goals=people.add_goal([58, 15, 60, 25]), leaves=1)
    assert sim.run(52) and people.walked[0] < 0.5
    posts = grid(15, 15, [38, 13], 1.0)
    people.add(posts)
    people.send(giant, own_goals=[54, 20])
    for _ in range(100):
        sim.step(5)
        assert deepest_overlap(people) < 0.05
    return people.positions[0, 0] - 30


def test_people_go_round_a_giant_and_out_of_its_way():
    distances = sorted(map(how_far_a_giant_gets, range(8)))
    assert np.median(distances) > 20 and distances[0] > 12  # of 22.3 m with nobody there


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda p: p.add([[1, 1]], masses=0), "person 0: mass is 0"),
        (lambda p: p.send([0], priorities=16), "priority is 16"),
        (lambda p: p.send([0], turn_degrees=np.nan), "turn_degrees is nan"),
        (lambda p: p.send([0], groups=70000), "group is 70000"),
        (lambda p: p.send([0], facings=[np.inf, 0]), "facing is"),
        (lambda p: p.send([0], positions=[1, 1]), "place them"),
        (lambda p: p.place([0, 1], [[2, 2], [70, 2]]), "person 1"),
        (lambda p: p.push([0, 1], [[1, 0], [np.nan, 0]]), "person 1: impulse"),
        (lambda p: p.drive([0, 1], [[1, 0], [15, 15]]), "at most 20"),
        (lambda p: p.drive([0, 7], [1, 0]), "no person 7"),
        (lambda p: p.send_squad([0, 1], [70, 5]), "middle of the formation"),
        (lambda p: p.send_squad([0, 1], [5, 5], spacing=0.3), "0.4 m across"),
        (lambda p: p.send_squad([0, 1], [5, 5], "wedge"), "wedge"),
        (lambda p: p.cast([5, 5], [0, 0], 3), "direction"),
        (lambda p: p.cast([5, 5], [1, 0], np.inf), "range is inf"),
        (lambda p: p.within([5, 5], -1), "range is -1"),
        (lambda p: p.within([5, np.nan], 1), "query 0"),
        (lambda p: p.draw(out=p.draw()[:1]), "there are 2 people"),
        (lambda p: p.enter(1, goal=NO_GOAL, seconds=1, mass=-1), "entry 0: mass"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, message):
    sim = sim_on()
    sim.people.add([[5, 5], [9, 9]])
    before = sim.hash
    with pytest.raises(drove.DroveError, match=message):
        call(sim.people)
    assert sim.hash == before


@pytest.mark.parametrize("spacing", [1.0, 0.8])
def test_idle_people_make_way_and_go_back(spacing):
    width = 10 * spacing
    sim = sim_on(field=[0, 0, 40, width])
    posts = grid(10, 10, [15, spacing / 2], spacing)
    people = sim.people
    people.add(posts)
    goal = people.add_goal([38, 0, 40, width])
    people.scatter(50, [0, 0, 10, width], goals=goal, leaves=1, speeds=3.5)
    assert sim.run(25)
    sim.step(300)
    assert lengths(people.positions - posts).max() < 0.1 and not people.velocities.any()
    assert (sim.stats["idle"], sim.stats["arrived"]) == (100, 50)


def test_those_whose_posts_overlap_come_to_rest():
    sim = sim_on()
    sim.people.scatter(400, [10, 10, 22, 22])
    assert not sim.run(15)
    assert lengths(sim.people.velocities).max() < 0.01 and deepest_overlap(sim.people) < 0.02


def test_a_scene_has_idle_people_and_traits():
    groups = [
        {"count": 2, "goal": [50, 20], "radius": 3, "mass": 50, "priority": 2, "turn_degrees": 90},
        {"count": 3},
        {"count": 4, "enter": 1, "mass": 2},
    ]
    sim = drove.Simulation.from_scene({"field": ROOM, "people": groups})
    assert sim.run()
    people = sim.people
    assert people.masses.tolist() == [50] * 2 + [1] * 3 + [2] * 4
    assert people.groups.tolist() == [0] * 2 + [1] * 3 + [2] * 4
    assert (people.priorities[0], people.turn_degrees[0], sim.stats["idle"]) == (2, 90, 7)
    with pytest.raises(drove.BadInput, match="with 'leave', these people need a 'goal'"):
        drove.Scene({"people": [{"count": 1, "area": ROOM, "leave": True}]})
