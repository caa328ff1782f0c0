"""What a game reads after a step: events, and the buffer for drawing."""

import numpy as np
import pytest
from units import listed, sim_on

from drove import NO_GOAL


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
