"""Obstacles, zones, links and paths, in a simulation and in a router."""

import pickle

import numpy as np
import pytest
from levels_test import box, floor, wall
from numpy.testing import assert_allclose, assert_array_equal

import drove


@pytest.fixture(params=["simulation", "router"])
def site(request):
    ground = drove.Ground([0, 0, 40, 20], gates=[[(20, 0), (20, 20)]])
    return drove.Router(ground) if request.param == "router" else drove.Simulation(ground).site


def test_a_path_follows_what_is_built(site):
    assert site.find_path((5, 10), (35, 10)) is None
    short = site.find_path((5, 10), (35, 10), or_nearest=True)
    assert not short.is_whole
    assert_allclose(short.points[-1], [19.8, 10, 0], atol=0.01)
    site.set_gate(0, True)
    house = site.add_obstacle([10, 5, 14, 20])
    assert_allclose(site.find_path((5, 10), (35, 10)).points[1:3, 1], 4.8, atol=0.01)
    assert_allclose(site.nearest((13, 10), 1), [15, 10, 0], atol=0.01)
    ladder = site.add_link((6, 10), (34, 10), seconds=1, one_way=True)
    links = site.find_path((5, 10), (35, 10)).links
    assert list(links[:3]) == [drove.NO_LINK, ladder, drove.NO_LINK]
    assert [each["kind"] for each in site.features] == ["obstacle", "link"]
    site.remove(house)
    site.add_zone([25, 0, 30, 20], speed=0.5)
    assert site.find_path((35, 10), (5, 10)).length == pytest.approx(35, 0.01)
    site.set_one_way(0, (1, 0))
    assert site.find_path((35, 10), (5, 10)) is None


def test_mistakes_are_named(site):
    with pytest.raises(drove.BadInput, match="speed 0"):
        site.add_zone([1, 1, 2, 2], speed=0)
    with pytest.raises(drove.StaleHandle, match="id 7"):
        site.remove(7)
    with pytest.raises(drove.BadInput, match="either"):
        site.find_path((1, 1))
    with pytest.raises(drove.BadInput, match="radius"):
        site.find_path((1, 1), (2, 2), radius=6)


def test_a_long_path_comes_whole():
    fences = [[(x, 5 * (x % 2)), (x, 5 + 5 * (x % 2))] for x in range(1, 100)]
    path = drove.Router(drove.Ground([0, 0, 100, 10], fences=fences)).find_path((0.5, 1), (99.5, 1))
    assert path.is_whole and len(path.points) > 64


def test_a_router_goes_on_alike_from_a_save():
    router = drove.Router(drove.Ground([0, 0, 40, 20], gates=[[(20, 0), (20, 20)]]))
    router.add_goal({"any": [[38, 0, 40, 4], (39, 19)]})
    router.expect_gate(0, 5)
    router.add_obstacle([8, 5, 12, 15], during=(1, 100))
    at = np.random.default_rng(1).uniform(1, 7, (200, 2))
    for _ in range(9):
        copy = pickle.loads(pickle.dumps(router))
        for _ in range(10):
            wanted, distances = router.route(at)
            assert_array_equal(wanted, copy.route(at)[0])
            at = at + wanted / 30
    assert np.isfinite(distances).all() and at[:, 0].mean() > 6
    assert drove.Router.load(router.save(), router._arguments[0]).add_goal((1, 1)) == 1


def test_a_host_is_told_of_a_link():
    router = drove.Router(drove.Ground([0, 0, 40, 20], fences=[[(20, 0), (20, 20)]]))
    router.add_goal((35, 10))
    ladder = router.add_link((10, 10), (30, 10))
    links = np.zeros(2, np.uint32)
    router.route([(10.1, 10), (2, 2)], slots=[7, 3], links=links)
    assert list(links) == [ladder, drove.NO_LINK]


@pytest.mark.parametrize("angle", [0, 0.3, 0.785])
@pytest.mark.parametrize("is_thin", [False, True])
def test_a_baked_door_is_as_wide_as_it_was_drawn(angle, is_thin):
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    spans = [(0, 3.7), (4.3, 8)]
    jambs = [wall(6, low, 6, high) if is_thin else box(6, low, 6.4, high) for low, high in spans]
    site = drove.Router(drove.bake(np.vstack([floor(0, 0, 12, 8), *jambs]) @ turn))
    ends = np.array([(2, 2, 0), (10, 2, 0)]) @ turn
    assert site.find_path(*ends, radius=0.275)
    assert not site.find_path(*ends, radius=0.325)
