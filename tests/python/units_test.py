"""People as a game's units."""

import numpy as np
import pytest

import drove
from drove import NO_GOAL, NOBODY

ROOM = [0, 0, 60, 40]


def sim_on(seed=1, **ground):
    return drove.Simulation(drove.Ground(**({"field": ROOM} | ground)), seed=seed, threads=1)


def lengths(vectors):
    return np.linalg.norm(vectors, axis=-1)


def states(people):
    return [people.state_names[state] for state in people.states]


def deepest_overlap(people):
    at, radii = people.positions, people.radii
    shares = 1 - lengths(at[:, None] - at) / (radii[:, None] + radii)
    return shares[np.triu_indices(len(at), 1)].max()


def grid(columns, rows, corner, spacing):
    return corner + spacing * np.mgrid[:columns, :rows].reshape(2, -1).T


def storeys(root):
    return drove.Scene(root / "tools/scenes/building.yaml").ground


# ---- Units ----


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


# ---- Standing ----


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


# ---- Formations ----


@pytest.mark.parametrize(
    "shape, count, spacing",
    [("block", 25, 0), ("block", 100, 0.5), ("line", 30, 0), ("as-they-stand", 40, 0)],
)
def test_a_squad_ends_on_its_slots(shape, count, spacing):
    sim = sim_on(obstacles=[[25, 15, 32, 25]])
    people = sim.people
    ids = people.scatter(count, [2, 2, 18, 18], speeds=3)
    sim.step(10)
    for place in [48, 20], [28, 13.5], [12, 22], [13, 22]:
        slots = people.send_squad(ids, place, shape, spacing=spacing, facing=[1, 0])
        assert sim.run(60)
        sim.step(150)
        assert lengths(people.positions - slots).max() < 0.3
        assert people.headings[:, 0].min() > 0.99


def test_formations_have_their_shapes_and_no_two_gain_by_changing_places():
    sim = drove.Simulation()
    ids = sim.people.scatter(60, [0, 0, 20, 20])
    at = sim.people.positions
    kept = sim.people.send_squad(ids, [100, 0], "as-they-stand")
    assert kept == pytest.approx(at - at.mean(axis=0) + [100, 0], abs=1e-3)
    line = sim.people.send_squad(ids, [10, 80], "line", facing=[0, 1], spacing=2)
    assert np.sort(line[:, 0]) == pytest.approx(np.arange(-49, 70, 2)) and np.ptp(line[:, 1]) == 0
    block = sim.people.send_squad(ids, [10, 80], facing=[1, 0], columns=12)
    assert np.ptp(block, axis=0) == pytest.approx([4, 11])
    assert np.sum((at[:, None] - at) * (block[:, None] - block), axis=2).min() > -1e-3


def test_no_slot_is_behind_a_wall():
    sim = sim_on(fences=[[[30, 0], [30, 40]]])
    slots = sim.people.send_squad(sim.people.scatter(100, [2, 2, 18, 18]), [29, 1], facing=[1, 0])
    assert slots[:, 0].max() < 29.81 and slots[:, 1].min() > 0.19
    assert np.sort(lengths(slots[:, None] - slots))[:, 1].min() > 0.97


# ---- Queries ----


@pytest.fixture(name="mixed")
def mixed_crowd():
    """Far from 0, where the flock's own coordinates are not the scene's."""
    far = np.array([500000.0, 4000000.0])
    random = np.random.default_rng(5)
    sim = sim_on(field=[*far, *(far + 100)], fences=[[far + [50, 0], far + [50, 100]]])
    radii = np.where(np.arange(3000) < 5, 4, random.uniform(0.1, 0.4, 3000))
    sim.people.scatter(3000, radii=radii, groups=random.integers(0, 40, 3000))
    sim.step(3)
    sim.people.remove(np.arange(10, 3000, 7))
    points = far + random.uniform(1, 99, (200, 2))
    offsets = sim.people.positions - points[:, None]
    return sim.people, points, offsets, random.normal(size=(200, 2))


def check_found(people, found, margins, distances):
    """A margin is above 0 for those who should be found. Near 0, rounding decides."""
    assert found.counts.sum() > 100
    for row, ids in enumerate(found.ids):
        ids = ids[ids != NOBODY]
        assert len(ids) == found.counts[row] == len(set(ids))
        assert set(people.ids[margins[row] > 1e-3]) <= set(ids)
        assert set(ids) <= set(people.ids[margins[row] > -1e-3])
        listed = found.distances[row, : len(ids)]
        assert listed == pytest.approx(distances[row, np.searchsorted(people.ids, ids)], abs=0.02)
        assert (np.diff(listed) >= 0).all()


def test_discs_find_bodies_by_group_and_in_sight(mixed):
    people, points, offsets, _ = mixed
    gaps = lengths(offsets) - people.radii
    check_found(people, people.within(points, 3), 3 - gaps, gaps)
    wanted = (people.groups == 2) | (people.groups >= 31)
    found = people.within(points, 9, groups=[2, 35])
    check_found(people, found, np.where(wanted, 9 - gaps, -1), gaps)
    beside = (points[:, :1] < 500050) == (people.positions[:, 0] < 500050)
    found = people.within(points, 6, in_sight=True)
    check_found(people, found, np.where(beside, 6 - gaps, -1), gaps)
    assert (people.nearest(people.positions, range=0).ids[:, 0] != NOBODY).all()
    assert people.ids[9] in people.within(people.positions[9], 0).ids


@pytest.mark.parametrize("degrees", [10, 120, 300, 360])
def test_cones_find_the_bodies_that_reach_into_them(mixed, degrees):
    people, points, offsets, directions = mixed
    ahead = directions / lengths(directions)[:, None]
    away = lengths(offsets)
    beyond = np.arccos(np.clip(np.sum(offsets * ahead[:, None], axis=2) / away, -1, 1))
    beyond = np.maximum(beyond - np.radians(degrees / 2), 0)
    along = np.clip(away * np.cos(beyond), 0, 8)
    to_cone = np.hypot(away * np.cos(beyond) - along, away * np.sin(beyond))
    found = people.within(points, 8, directions=directions, degrees=degrees)
    check_found(people, found, people.radii - to_cone, away - people.radii)


def test_rays_meet_bodies_in_order_until_a_wall(mixed):
    people, points, offsets, directions = mixed
    ahead = directions / lengths(directions)[:, None]
    found = people.cast(points, directions, 70, most=None)
    assert found.reaches == pytest.approx(
        people._simulation.free_run(points, points + 70 * ahead), abs=0.01
    )
    along, aside = np.sum(offsets * ahead[:, None], axis=2), np.cross(ahead[:, None], offsets)
    chord = np.sqrt(np.maximum(people.radii**2 - aside**2, 0))
    margins = [people.radii - abs(aside), along + chord, found.reaches[:, None] - along + chord]
    check_found(people, found, np.min(margins, axis=0), np.maximum(along - chord, 0))
    assert people.cast(points, directions, 70).ids[:, 0].tolist() == found.ids[:, 0].tolist()


def test_the_nearest_are_found_however_far_off(mixed):
    people, points, offsets, _ = mixed
    gaps = np.sort(np.where(people.groups == 3, lengths(offsets) - people.radii, np.inf))
    assert people.nearest(points, 9, groups=3).distances == pytest.approx(gaps[:, :9], abs=1e-3)
    assert (people.nearest(people.positions, but=people.ids).ids[:, 0] != people.ids).all()
    assert people.nearest(points[0] + 9e4, 5000).counts == len(people)
    assert drove.Simulation().people.nearest([0, 0]).ids.tolist() == [NOBODY]


def test_queries_and_squads_keep_to_their_floor(root):
    sim = drove.Simulation(storeys(root))
    people = sim.people
    people.scatter(600)
    sim.step(2)
    at = np.column_stack([people.positions, people.heights])
    found = people.within(at, 2.5)
    for row, ids in enumerate(found.ids):
        near = lengths(at[:, :2] - at[row, :2]) < 2.6
        assert set(people.ids[near & (abs(at[:, 2] - at[row, 2]) < 0.3)]) <= set(ids)
        assert abs(at[ids[ids != NOBODY], 2] - at[row, 2]).max() < 3.2
    people.remove(people.ids[9:])
    top = at[at[:, 2].argmax()]
    slots = people.send_squad(people.ids, top)
    assert sim.run(400)
    sim.step(90)
    assert lengths(people.positions - slots).max() < 0.3 and people.heights.min() > top[2] - 2


# ---- Events and drawing ----


def listed(people):
    return {kind: rows["id"].tolist() for kind, rows in people.events.items() if len(rows)}


def test_events_are_listed_once_after_the_step():
    sim = sim_on(fences=[[[20, 0], [20, 40]], [[40, 0], [40, 40]]])
    sim.site.add_link([19, 5], [21, 5], seconds=1)
    people = sim.people
    goals = [[8, 5], [8, 9], [50, 5], [23, 5]]
    people.add([[5, 5], [5, 9], [5, 13], [17, 5]], own_goals=goals, leaves=[0, 1, 0, 0], groups=7)
    people.enter(1, [1, 30, 3, 33], goal=NO_GOAL, seconds=2)
    sim.step()
    assert listed(people) == {"lost_route": [2]} and people.events["lost_route"]["group"] == 7
    sim.advance(0)
    assert not listed(people)
    sim.step(300)
    assert listed(people) == {"entered": [4], "arrived": [0, 1, 3], "left": [1], "took_link": [3]}
    sim.step(300)
    assert not listed(people)


def test_no_event_is_lost_over_many_steps_in_one_call():
    sim = sim_on()
    goal = sim.people.add_goal([0, 0, 3, 40])
    sim.people.enter(2000, [4, 0, 6, 40], goal=goal, seconds=[0, 200], leaves=True)
    assert sim.run(300)
    assert listed(sim.people) == dict.fromkeys(["entered", "arrived", "left"], list(range(2000)))


def test_drawing_is_smooth_and_people_face_their_goal_at_once():
    sim = sim_on(field=[1e6, 0, 1e6 + 60, 40])
    people = sim.people
    people.add([[1e6 + 5, 5], [1e6 + 30, 30]], own_goals=[[1e6 + 5, 9], [1e6, 30]], speeds=[2, 0])
    first = people.draw(origin=[1e6, 0])
    assert first[["x", "y", "facing_x", "facing_y"]].tolist() == [(5, 5, 0, 1), (30, 30, -1, 0)]
    frames = []
    for frame in range(900):
        if frame == 300:
            people.send([0], own_goals=[1e6 + 9, 5])
        sim.advance(1 / 144)
        people.remove(people.add([[1e6 + 50, 5]]))
        frames.append(people.draw(origin=[1e6, 0])[0])
    track = np.array(frames)
    moves = np.hypot(np.diff(track["x"]), np.diff(track["y"]))
    assert moves.max() < 2.01 / 144 and np.diff(track["walked"]) == pytest.approx(moves, abs=0.015)
    assert track["walked"][-1] == pytest.approx(moves.sum(), abs=0.05)
    assert np.hypot(np.diff(track["facing_x"]), np.diff(track["facing_y"])).max() < 0.05


# ---- Rollback and saving ----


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


@pytest.mark.parametrize("members", [0, 2, 40, 900])
def test_the_nearest_of_a_group_are_found_however_few_it_has(members):
    sim = sim_on()
    sim.people.scatter(1000, [0, 0, 60, 40], groups=np.arange(1000) < members)
    points = np.random.default_rng(1).uniform(1, 39, (50, 2))
    gaps = np.linalg.norm(sim.people.positions[:members] - points[:, None], axis=-1)
    wanted = np.argsort(gaps)[:, :3]
    for asked in (1, 50):
        found = sim.people.nearest(points[:asked], 3, groups=[1])
        assert (found.counts == min(members, 3)).all()
        assert np.array_equal(found.ids[:, : wanted.shape[1]], wanted[:asked])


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
