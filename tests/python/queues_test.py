"""Gates that have a capacity."""

import drove
import numpy as np
import pytest


def room(gate, people, width=1.0, **more):
    low, high = 10 - width / 2, 10 + width / 2
    scene = {
        "duration": 900,
        "field": [0, 0, 40, 20],
        "fences": [[[20, 0], [20, low]], [[20, high], [20, 20]]],
        "gates": [{"line": [[20, low], [20, high]], **gate}],
        "people": [{"goal": [38, 0, 40, 20], "leave": True, **group} for group in people],
        "measure": {"lines": {"door": [[20, low], [20, high]]}},
    }
    return scene | more


def barrier(count, people, **gate):
    """A row of gates of 0.7 m, between cabinets."""
    first = 20 - count / 2
    return {
        "duration": 900,
        "field": [0, 0, 40, 40],
        "obstacles": [[0, 19.4, first, 20.6], [first + count - 0.3, 19.4, 40, 20.6]]
        + [[first + n - 0.3, 19.4, first + n, 20.6] for n in range(1, count)],
        "gates": [{"line": [[first + n, 20], [first + n + 0.7, 20]], **gate} for n in range(count)],
        "people": [{"goal": [0, 38, 40, 40], "leave": True, **group} for group in people],
    }


def crossings(sim, x=20):
    """When each first came past x, by id."""
    when = {}
    while not sim.run(sim.stats["step_seconds"]):
        assert sim.seconds < 900
        for id in sim.people.ids[sim.people.positions[:, 0] > x]:
            when.setdefault(int(id), sim.seconds)
    return np.array([when[id] for id in sorted(when)])


CROWD = [{"count": 80, "area": [8, 4, 19, 16]}]


@pytest.mark.parametrize("width, flow", [(0.6, 0.5), (1, 1.33), (2, 1), (2, 2.66), (4, 5)])
@pytest.mark.parametrize("step", [1 / 30, 0.2])
def test_a_crowd_reaches_the_highest_flow_and_never_passes_it(width, flow, step):
    sim = drove.Simulation.from_scene(room({"max_flow": flow}, CROWD, width, step=step))
    assert sim.run()
    door = sim.measures.lines["door"]
    assert door["count"] == sim.measures.gates[0]["passed"] == 80
    assert 0.88 * flow < door["flow"] <= flow


@pytest.mark.parametrize("service", [1, 2, 5])
def test_each_is_served_for_their_time(service):
    people = [CROWD[0] | {"count": 30}]
    times = np.sort(crossings(drove.Simulation.from_scene(room({"service": service}, people, 0.7))))
    assert np.median(np.diff(times)) == pytest.approx(service, abs=0.04)
    assert times[-1] - times[0] < 29 * service + 4  # the crowd has to sort itself out at first
    assert np.diff(times).min() > service - 0.35


@pytest.mark.parametrize("gate, delay", [({"service": 3}, 3), ({"max_flow": 0.2}, 0)])
def test_one_alone_is_held_only_for_the_service(gate, delay):
    one = [{"count": 1, "area": [2, 9, 3, 11]}]
    sims = [drove.Simulation.from_scene(room(it, one)) for it in (gate, {"open": True})]
    assert all(sim.run() for sim in sims)
    assert sims[0].seconds - sims[1].seconds == pytest.approx(delay, abs=0.4)


@pytest.mark.parametrize("gate", [{"service": 3}, {"max_flow": 0.4}])
def test_they_go_through_in_the_order_that_they_came(gate):
    people = [{"count": 60, "area": [0, 6, 1, 14], "enter": [0, 60]}]
    times = crossings(drove.Simulation.from_scene(room(gate, people)))
    assert abs(np.argsort(np.argsort(times)) - np.arange(60)).max() <= 2


def test_a_long_wait_is_not_being_stuck_and_nobody_presses():
    sim = drove.Simulation.from_scene(room({"service": 20}, [CROWD[0] | {"count": 40}]))
    sim.run(200)
    assert sim.stats["stuck"] == 0 and sim.measures.gates[0]["queueing"] == 31
    at = sim.people.positions
    gaps = np.linalg.norm(at[:, None] - at, axis=2) + np.eye(len(at))
    assert gaps.min() > 0.39


@pytest.mark.parametrize("area", [[0, 0, 40, 10], [0, 10, 6, 19], [18, 0, 22, 19]])
def test_a_row_is_evenly_used_from_wherever_they_come(area):
    people = [{"count": 240, "area": area, "enter": [0, 40]}]
    sim = drove.Simulation.from_scene(barrier(6, people, service=2))
    assert sim.run() and sim.seconds < 240 / 3 + 45
    passed = [gate["passed"] for gate in sim.measures.gates]
    assert sum(passed) == 240 and min(passed) >= 32 and max(passed) <= 46


def test_a_slow_gate_gets_fewer_and_a_shut_one_none():
    scene = barrier(4, [{"count": 200, "area": [0, 0, 40, 15]}], service=2)
    scene["gates"][1]["service"] = 6
    scene["gates"][2]["toggle"] = [30]
    sim = drove.Simulation.from_scene(scene)
    assert sim.run()
    first, slow, shut, last = (gate["passed"] for gate in sim.measures.gates)
    assert slow == pytest.approx(first / 3, abs=4) and shut <= 15 and abs(first - last) <= 6


def test_a_long_queue_sends_some_to_a_far_gate():
    scene = room({"service": 2}, [{"count": 100, "area": [0, 8, 4, 12], "enter": [0, 50]}])
    scene["fences"] = [[[20, 0], [20, 9.5]], [[20, 10.5], [20, 19]]]
    scene["gates"].append({"line": [[20, 19], [20, 20]], "service": 2})
    sim = drove.Simulation.from_scene(scene)
    assert sim.run()
    assert 40 <= sim.measures.gates[1]["passed"] <= 50


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("gate", [{"service": 1.5}, {"max_flow": 1}])
def test_one_gate_serves_both_ways(gate, seed):
    back = {"count": 25, "area": [22, 4, 30, 16], "goal": [0, 0, 2, 20]}
    sim = drove.Simulation.from_scene(room(gate, [CROWD[0] | {"count": 25}, back]), seed=seed)
    assert sim.run(200)
    assert sim.measures.gates[0]["passed"] == 50


@pytest.mark.parametrize("goal", [[20, 9.5, 21, 10.5], [20.3, 10]])
def test_a_goal_just_behind_the_gate_is_not_reached_across_it(goal):
    people = [CROWD[0] | {"count": 20, "goal": goal}]
    sim = drove.Simulation.from_scene(room({"service": 2}, people))
    assert sim.run() and sim.seconds > 40
    assert sim.measures.lines["door"]["count"] == 20


def test_one_who_is_driven_or_pushed_waits_too():
    sim = drove.Simulation.from_scene(room({"service": 4}, [{"count": 0}]))
    driven, pushed = sim.people.add([[18, 10], [19.5, 10]])
    sim.people.push([pushed], [15, 0])
    sim.step(30)
    assert sim.people.positions[1, 0] <= 20
    sim.people.remove([pushed])
    began = sim.seconds
    while sim.people.positions[0, 0] <= 20 and sim.seconds < 20:
        sim.people.drive([driven], [2, 0])
        sim.step()
    assert sim.seconds - began == pytest.approx(5, abs=0.5)


def test_the_capacity_can_be_lifted_and_those_in_line_removed_or_sent_away():
    sim = drove.Simulation.from_scene(room({"service": 10}, CROWD))
    sim.run(15)
    nearest = sim.people.ids[np.argsort(np.hypot(*(sim.people.positions - [20, 10]).T))]
    sim.people.remove(nearest[:3])
    sim.people.send(nearest[3:6], own_goals=[1, 1])
    sim.run(30)
    assert sim.measures.gates[0]["passed"] == 4
    sim.set_gate_capacity(0)
    assert sim.run(70) and sim.measures.gates[0]["queueing"] == 0


@pytest.mark.parametrize(
    "gate, words",
    [
        ({"service": 0}, "service"),
        ({"max_flow": 0}, "max_flow"),
        ({"max_flow": 50}, "max_flow"),
        ({"service": 1, "max_flow": 1}, "not both"),
    ],
)
def test_a_wrong_capacity_is_refused(gate, words):
    with pytest.raises(drove.BadInput, match=words):
        drove.Scene(room(gate, CROWD))


@pytest.mark.parametrize("goal", [[19.9, 9.5, 20.1, 10.5], [19, 9, 21, 11], [20, 10]])
def test_an_exit_that_is_drawn_over_its_gate_is_reached_through_it(goal):
    people = [CROWD[0] | {"count": 20, "goal": goal, "area": [8, 4, 18, 16]}]
    sim = drove.Simulation.from_scene(room({"service": 2}, people))
    assert sim.run(50) and sim.seconds > 40
    assert sim.measures.lines["door"]["count"] == sim.measures.gates[0]["passed"] == 20


def two_ways(field, fences, lines, count):
    return {
        "field": field,
        "fences": fences,
        "gates": [{"line": line, "service": 2} for line in lines],
        "people": [
            {"count": count, "area": [x, 0, x + 10, field[3]], "goal": goal, "leave": True}
            for x, goal in ((5, [39, 0, 40, field[3]]), (28, [0, 0, 1, field[3]]))
        ],
    }


def rails(length):
    ys = [8, 8.8, 9.6, 10.4]
    fences = [[[25, 0], [25, 8]], [[25, 10.4], [25, 20]]]
    fences += [[[25 - length, y], [25, y]] for y in ys]
    return two_ways([0, 0, 40, 20], fences, [[[25, y], [25, y + 0.8]] for y in ys[:3]], 30)


SERIES = [[[x, low], [x, high]] for x in (20, 23) for low, high in ((0, 9.5), (10.5, 20))]
NARROW = {
    "series": two_ways([0, 0, 40, 20], SERIES, [[[x, 9.5], [x, 10.5]] for x in (20, 23)], 15),
    "short rails": rails(3),
    "long rails": rails(8),
    "corridor": two_ways([0, 0, 40, 0.9], [], [[[25, 0], [25, 0.9]]], 12),
}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", NARROW)
def test_two_ways_through_narrow_places(name, seed):
    sim = drove.Simulation.from_scene(NARROW[name], seed=seed)
    assert sim.run(400)
    needed = sim.stats["arrived"] * (2 if name == "series" else 1)
    assert sum(gate["passed"] for gate in sim.measures.gates) == needed


def test_an_alarm_costs_nobody_their_place():
    people = [{"count": 40, "area": [0, 6, 1, 14], "enter": [0, 40]}]
    alarm = {"at": 50, "goal": [30, 0, 32, 20], "delay": [0, 20], "leave": True}
    times = crossings(drove.Simulation.from_scene(room({"service": 3}, people, events=[alarm])))
    assert abs(np.argsort(times) - np.arange(40)).max() <= 1
