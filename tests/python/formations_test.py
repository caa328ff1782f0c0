"""Squads and their slots."""

import numpy as np
import pytest
from units import lengths, sim_on

import drove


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
