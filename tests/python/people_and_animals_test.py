"""Sheep keep a little distance from people, dogs go round them, and no two bodies overlap."""

import drove
import numpy as np
import pytest

DOOR = {"field": [0, 0, 30, 10], "fences": [[(15, 0), (15, 4.6)], [(15, 5.4), (15, 10)]]}


def gaps(one, other):
    return np.linalg.norm(one.positions[:, None] - other.positions, axis=-1)


def closest_share(sim):
    """The least distance from a person to any body, over the sum of the two radii."""
    radii = sim.people.radii
    among = gaps(sim.people, sim.people) / (radii[:, None] + radii) + 9 * np.eye(len(radii))
    others = [gaps(sim.people, kind) / (radii[:, None] + 0.25) for kind in (sim.sheep, sim.dogs)]
    return min(shares.min(initial=9) for shares in [among, *others])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("animal", ["sheep", "dog"])
def test_an_animal_does_not_block_a_door(animal, seed):
    sim = drove.Simulation(drove.Ground(**DOOR), seed=seed)
    if animal == "sheep":
        sim.sheep.add([[15, 5]], states=1)
    else:
        sim.dogs.add([15, 5], policy="still")
    sim.people.scatter(8, [8, 2, 13, 8], goals=sim.people.add_goal([28, 0, 30, 10]), leaves=1)
    sim.step(35 * 30)
    assert len(sim.people) == 0


def test_sheep_keep_a_little_distance_unless_their_trait_says_not():
    def share_that_is_close(person_range):
        scene = {"field": [0, 0, 20, 20], "flocks": [{"count": 60}]}
        sim = drove.Simulation.from_scene({**scene, "sheep": {"person_range": person_range}})
        sim.people.add([[5, 5], [5, 15], [15, 5], [15, 15], [10, 10]])
        close = []
        for _ in range(120):
            sim.step(15)
            close.append((gaps(sim.people, sim.sheep) < 1.2).sum())
        return np.mean(close[10:])

    assert share_that_is_close(2) < share_that_is_close(0) / 5


def test_a_dog_goes_round_a_row_of_people_without_moving_them():
    sim = drove.Simulation(drove.Ground([0, 0, 40, 10]))
    posts = [[x, 5] for x in (10, 15, 20.5, 21.1)]
    sim.people.add(posts)
    sim.dogs.add([2, 5], policy="patrol", path=[[38, 5]])
    nearest = np.inf
    for _ in range(330):
        sim.step()
        nearest = min(nearest, gaps(sim.people, sim.dogs).min())
    assert nearest > 0.55 and sim.dogs.positions[0, 0] > 37
    assert np.allclose(sim.people.positions, posts, atol=0.01)


@pytest.mark.parametrize("seed", range(3))
def test_a_flock_that_is_driven_into_a_crowd_presses_nobody_into_anybody(seed):
    scene = {
        "field": [0, 0, 50, 5],
        "pen": [46, 0, 50, 5],
        "flocks": [{"count": 120, "area": [8, 0, 25, 5]}],
        "dogs": [{"position": [2, y], "policy": "shepherd"} for y in (1, 2.5, 4)],
    }
    sim = drove.Simulation.from_scene(scene, seed=seed)
    sim.people.scatter(40, [30, 0, 35, 5], goals=sim.people.add_goal([0, 0, 1, 5]))
    sim.people.scatter(30, [38, 0, 42, 5])
    sim.people.add([[27.5, 2.5]], radii=1.2)
    sim.step(10)
    nearest_sheep = np.inf
    for _ in range(900):
        sim.step(2)
        assert closest_share(sim) > 0.955
        nearest_sheep = min(nearest_sheep, gaps(sim.people, sim.sheep).min())
    assert nearest_sheep < 0.5
