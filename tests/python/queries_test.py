"""Finding people by discs, cones, rays and nearness."""

import numpy as np
import pytest
from units import lengths, sim_on, storeys

import drove
from drove import NOBODY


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
