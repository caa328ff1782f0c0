import csv
import gc
import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import drove
from drove import Simulation


def test_a_scene_gives_the_commands_hash(command, yard):
    sim = Simulation.from_scene(Path(yard), seed=3, changes={"flocks.0.count": np.int64(25)})
    assert sim.open_gates == [False] and sim.gates_to_open == [True]
    sim.step(100)
    sim.run()
    result = json.loads(command("run", yard, "--seed", 3, "--set", "flocks.0.count=25", "--json"))
    assert (sim.hash, sim.steps, sim.penned) == (result["hash"], result["steps"], result["penned"])
    same = Simulation.from_scene(
        json.loads(Path(yard).read_text()), seed=3, changes={"flocks.0.count": 25}
    )
    same.run()
    assert same.hash == sim.hash


def test_saves_pass_to_and_from_the_command(command, yard):
    command("run", yard, "--duration", 2, "--save", "state")
    sim = Simulation.load(Path("state").read_bytes(), yard)
    sim.run(3)
    Path("state").write_bytes(sim.save())
    assert json.loads(command("run", yard, "--resume", "state", "--json")) == json.loads(
        command("run", yard, "--json")
    )
    with pytest.raises(drove.BadInput, match="ground"):
        Simulation.load(sim.save())


@pytest.mark.parametrize("named", [False, True])
def test_the_trace_is_the_commands(command, yard, named):
    Path("ewes.csv").write_text("id,x,y\nDolly,5,5\nShaun,6,5\n")
    changes = {"duration": 5, **({"flocks.1.file": "ewes.csv"} if named else {})}
    command(
        "run",
        yard,
        "--every",
        40,
        "--trace",
        "t.csv",
        *(f"--set={k}={v}" for k, v in changes.items()),
    )
    header, *rows = csv.reader(Path("t.csv").read_text().splitlines())
    trace = Simulation.from_scene(yard, changes=changes).trace(every=40)
    assert list(trace) == header
    for name, printed in zip(header, zip(*rows)):
        if name in ("kind", "id", "state"):
            assert list(map(str, trace[name])) == list(printed)
        else:
            assert_allclose(trace[name], np.array(printed, float), atol=1e-6)
    assert (trace["id"].dtype == object) == named


def circle(sim, dog):
    return drove.Order([10 + 5 * np.cos(sim.seconds), 18 + 5 * np.sin(sim.seconds)], speed=3)


def test_a_pickle_needs_no_files():
    Path("study/scenes").mkdir(parents=True)
    Path("study/ewes.csv").write_text("id,x,y\nDolly,5,5\n")
    Path("study/scenes/s.yaml").write_text("{flocks: [{file: ../ewes.csv}], field: [0, 0, 30, 30]}")
    sim = Simulation.from_scene("study/scenes/s.yaml", changes={"flocks.1.count": 9})
    sim.dogs.add([1, 1], circle)
    sim.step(50)
    shutil.rmtree("study")
    twin = pickle.loads(pickle.dumps(sim))
    for each in sim, twin:
        each.step(100)
    assert twin.hash == sim.hash
    assert twin.sheep.names[:2] == ["Dolly", "1"]


def test_a_policy_in_python():
    sim = Simulation()
    dog = sim.dogs.add([0, 0], lambda sim, dog: (6, 8))
    sim.step(150)
    assert_allclose(sim.dogs.positions, [[6, 8]], atol=0.01)
    assert sim.dogs.policies == ["host"]
    sim.dogs.set_policy(dog, lambda sim, dog: 1 / 0 if sim.steps == 160 else None)
    with pytest.raises(ZeroDivisionError):
        sim.step(100)
    assert sim.steps == 160
    sim.dogs.set_policy(dog, lambda sim, dog: (np.nan, 0))
    with pytest.raises(drove.BadInput, match="nan"):
        sim.step()
    sim.dogs.set_policy(dog, lambda sim, dog: sim.dogs.remove(dog))
    sim.step(2)
    assert len(sim.dogs) == 0


def test_one_built_by_hand_is_the_scenes():
    scene = Simulation.from_scene(
        {
            "field": [0, 0, 40, 30],
            "fences": [[[20, 0], [20, 12]]],
            "flocks": [{"count": 9, "area": [5, 5, 9, 9]}],
            "sheep": {
                "drag": 1.5,
                "states": {"shy": {"like": "grazing", "flight": 9}},
                "transitions": [{"to": "shy", "min_alarm": 0.2}],
            },
            "pen": [30, 0, 40, 9],
            "waypoints": [[20, 20]],
            "dogs": [{"position": [1, 1], "policy": "shepherd"}],
        }
    )
    sim = Simulation(drove.Ground([0, 0, 40, 30], fences=[[[20, 0], [20, 12]]]))
    sim.sheep.set_traits(drag=1.5)
    sim.sheep.set_state("shy", like="grazing", flight=9)
    sim.sheep.transitions = [{"to": "shy", "min_alarm": 0.2}]
    assert sim.sheep.scatter(9, [5, 5, 9, 9]).tolist() == list(range(9))
    sim.pen, sim.waypoints = [30, 0, 40, 9], [[20, 20]]
    sim.dogs.add([1, 1], "shepherd")
    sim = pickle.loads(pickle.dumps(sim))
    for each in sim, scene:
        each.step(200)
    assert_array_equal(sim.sheep.positions, scene.sheep.positions)
    assert sim.sheep.transitions == scene.sheep.transitions
    assert sim.sheep.changes(0)["to"].tolist() == [3] * 9
    assert np.any(sim.sheep.explain(0)["flight"])
    with pytest.raises(drove.BadInput, match="did you mean 'drag'"):
        sim.sheep.set_traits(drg=1)


def test_people_and_gates():
    sim = Simulation(drove.Ground([0, 0, 20, 10], gates=[[[10, 0], [10, 10]]]))
    exit = sim.people.add_goal([18, 0, 20, 10])
    ids = sim.people.scatter(5, [1, 1, 5, 9], goals=exit, leaves=True)
    stayer = sim.people.add([[2, 5]], own_goals=[[8, 8]], speeds=2)
    assert not sim.run(8)
    assert [sim.people.state_names[s] for s in sim.people.states] == ["no-route"] * 5 + ["arrived"]
    sim.people.remove(ids[0])
    sim.set_gate(0, True)
    assert sim.run(30) and sim.open_gates == [True]
    assert_array_equal(sim.people.ids, stayer)
    sim.people.send(stayer, own_goals=[15, 5])
    assert sim.run(30)
    assert sim.people.query([15, 5], 1).tolist() == [0]
    with pytest.raises(drove.BadInput, match="no place"):
        sim.people.check_area([30, 0, 35, 5])


def test_places_in_map_coordinates():
    east = np.array([5e5, 6e6])
    ramp = np.array([[0, 0, 0], [20, 0, 2], [20, 10, 2], [0, 10, 0]]) + [*east, 0]
    ground = drove.Ground(
        vertices=ramp, triangles=[[0, 1, 2], [0, 2, 3]], fences=[east + [[10, 0], [10, 8]]]
    )
    points = east + [[5, 4], [25, 4]]
    assert ground.walkable(points).tolist() == [True, False]
    assert_allclose([ground.heights(points[0]), ground.clearance(points[0])], [0.5, 4], atol=1e-5)
    assert ground.normals(points).shape == (2, 3) and ground.triangles.shape == (2, 3, 3)
    assert sorted(set(ground.walls.kinds)) == ["edge", "fence"]
    assert_allclose(ground.hex_centres(ground.hexes_at(points)), points, atol=0.6)
    sim = Simulation(ground)
    sim.sheep.add(points[:1])
    sim.dogs.add(east + [2, 4])
    assert sim.sheep.query(points[0], 0.1).tolist() == [0]
    assert_allclose(sim.free_run(points[0], east + [[15, 4], [5, 6]]), [5, 2], atol=1e-4)
    assert sim.hex_links(ground.hexes_at(points[0])) == 63
    sim.step()
    assert sim.flight(points[0])[0] > 0 and sim.grass(points[0]) > 0
    goal = drove.Goal(sim, east + [15, 4])
    del sim, ground
    gc.collect()
    ways, distances = goal.route(points)
    assert ways[0, 1] > 0.3 and 12 < distances[0] < 18 and np.isinf(distances[1])
    with pytest.raises(drove.BadInput, match=r"points\[1\] is nan"):
        goal.route([0, np.nan])


def test_a_router_walks_a_hosts_agents_round_a_wall():
    steering = drove.Steering(profiles=drove.Profile(cohesion=0, alignment=0, separation=0))
    router = drove.Router(
        drove.Ground([0, 0, 20, 10], fences=[[[10, 0], [10, 7]]]), workers=steering
    )
    router.add_goal([17, 0, 20, 4])
    router = pickle.loads(pickle.dumps(router))
    positions, velocities = np.array([[2.0, 2], [3, 2]]), np.zeros((2, 2))
    for _ in range(250):
        previous = positions.copy()
        velocities += 0.1 * steering.steer(
            positions, velocities, wanted=router.route(positions)[0], radii=0.2
        )
        positions += 0.1 * velocities
        router.sweep(previous, positions, velocities)
    assert (positions[:, 0] > 16.5).all()
    router.sweep([[9, 2], [9, 3]], positions)
    assert (positions[:, 0] < 10).all()


def test_learning(command, root, yard):
    command("run", yard, "--duration", 1, "--record", "demo.csv")
    lessons, complete = drove.read_lessons("demo.csv")
    sim = Simulation.from_scene(yard)
    assert complete and len(lessons) == 30
    assert_allclose(
        drove.encode_lessons(sim.dogs.lesson(0)[0])[0],
        drove.encode_lessons(lessons[:1])[0],
        atol=0.01,
    )
    hashes = []
    for network in (
        None,
        drove.Network.default(),
        drove.Network.from_file(root / "tests/formats/weights_1.json"),
    ):
        sim = Simulation.from_scene(yard, changes={"dogs.0.policy": "learned"})
        if network:
            sim.dogs.teach(0, network)
        sim.step(200)
        hashes.append(sim.sheep.positions.tobytes())
    assert hashes[0] == hashes[1] != hashes[2]


def test_files_give_the_librarys_errors_and_warnings(yard):
    with pytest.raises(drove.BadInput, match="nowhere.yaml: cannot open"):
        drove.Scene("nowhere.yaml")
    with pytest.raises(drove.BadInput, match="with step=9: step is 9"):
        drove.Scene(yard, {"step": 9})
    with pytest.warns(drove.DroveWarning, match="lies on a wall"):
        drove.Scene(yard, {"fences.0.1": [20, 30]})
    Path("a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n.@\n")
    assert drove.Ground.from_file("a.map", scale=4).walkable([[2, 2], [6, 2]]).tolist() == [
        True,
        False,
    ]
    Path("p.csv").write_text("id;x;y;goal_x;goal_y\nAnn;1,5;2;3;4\n")
    file = drove.read_agents("p.csv", goals=True)
    assert (file.ids, file.positions.tolist(), file.goals.tolist()) == (
        ["Ann"],
        [[1.5, 2]],
        [[3, 4]],
    )


def test_plot(yard):
    from matplotlib.figure import Figure

    sim = Simulation.from_scene(yard)
    axes = Figure().add_subplot()
    assert sim.plot(axes) is axes
    axes.figure.savefig("yard.png")
    drawn = {dots.get_label(): dots.get_offsets() for dots in axes.collections}
    assert_array_equal(drawn["grazing"], sim.sheep.positions)
    assert_allclose([*axes.get_xlim(), *axes.get_ylim()], [0, 40, 0, 30], atol=1)


def test_changes_to_a_scene_find_new_files_and_warn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ewes.csv").write_bytes("id,x,y\nKäthe,1,1\nKöthe,3,3\n".encode("latin-1"))
    scene = drove.Scene({"flocks": [{"count": 1}], "dogs": [{"position": [9, 9]}]})
    sim = drove.Simulation.from_scene(scene, changes={"flocks.0": {"file": "ewes.csv"}})
    assert sorted(sim.sheep.names) == drove.read_agents("ewes.csv").ids
    assert sorted(sim.sheep.names) == ["K\\xe4the", "K\\xf6the"]
    with pytest.warns(drove.DroveWarning, match="speed"):
        scene.with_changes({"dogs.0.speed": 99})


def test_a_misspelt_attribute_is_refused(yard):
    sim = drove.Simulation.from_scene(yard)
    flock = drove.Flock([[0, 0]])
    with pytest.raises(AttributeError, match="did you mean 'velocities'"):
        flock.velocity = [[1, 0]]
    things = [sim, sim.sheep, sim.people, sim.dogs, sim.ground, sim.scene, drove.Steering()]
    for thing in *things, drove.Router(sim.ground), drove.Goal(sim, [[5, 5]]):
        with pytest.raises(AttributeError, match="no attribute 'colour'"):
            thing.colour = 1

    class Named(drove.Flock):
        pass

    named = Named([[0, 0]])
    named.colour = 1
    assert named.colour == 1


def test_own_goals_are_used_or_refused():
    people = drove.Simulation().people
    goal = people.add_goal([9, 9])
    points = [[1, 1], [2, 2]]
    with pytest.raises(drove.BadInput, match="give goals or own_goals"):
        people.add(points, goals=goal, own_goals=points)
    ids = people.add(points, goals=[goal, drove.OWN_GOAL], own_goals=[[0, 0], [5, 6]])
    assert people.own_goals[1].tolist() == [5, 6]
    with pytest.raises(drove.BadInput, match="give goals or own_goals"):
        people.send(ids, goals=goal, own_goals=points)


def test_a_save_refuses_an_edited_scene(yard):
    sim = drove.Simulation.from_scene(yard)
    sim.step(30)
    with pytest.raises(drove.BadInput, match="'dogs' is not as it was"):
        drove.Simulation.load(sim.save(), drove.Scene(yard, {"dogs.0.speed": 1}))


def test_timed_people_enter_whoever_else_is_added(yard):
    sim = drove.Simulation.from_scene(yard)
    sim.people.scatter(10, area=[22, 8, 26, 10], own_goals=[38, 2])
    sim.step(60)
    sim = drove.Simulation.load(sim.save(), yard)
    sim.step(90)
    assert len(sim.people) == 14


def test_an_error_gives_the_index_of_the_agent_at_fault():
    sim = drove.Simulation(drove.Ground(field=[0, 0, 10, 10]))
    router = drove.Router(sim.ground)
    router.add_goal([5, 5])
    inside, one_outside = [[1, 1], [2, 2], [3, 3]], [[1, 1], [2, 2], [30, 3]]
    for index, call in [
        (2, lambda: sim.sheep.add(one_outside)),
        (2, lambda: sim.people.add(one_outside, own_goals=inside)),
        (2, lambda: sim.people.add(inside, own_goals=one_outside)),
        (1, lambda: sim.people.add(inside, own_goals=inside, speeds=[1, -1, 1])),
        (1, lambda: drove.Flock([[0, 0], [np.nan, 0]])),
        (1, lambda: drove.Flock(inside, ids=[7, 7, 8])),
        (2, lambda: router.route(inside, goals=[0, 0, 5])),
        (0, lambda: router.sweep(inside, np.ones((3, 2)), radii=[9, 0.2, 0.2])),
        (None, lambda: sim.sheep.scatter(3, {"at": [], "z": 3.6})),
        (None, lambda: sim.set_gate(3, True)),
    ]:
        with pytest.raises(drove.BadInput) as raised:
            call()
        assert raised.value.index == index


def test_heights_may_lie_beside_their_points_at_another_stride():
    sim = drove.Simulation()
    table = np.arange(24, dtype=np.float32).reshape(8, 3)
    sim.waypoints = {"at": table[::2, :2], "z": table[:4, 2]}
    assert sim.waypoints.tolist() == table[::2, :2].tolist()


def test_a_timetable_made_by_hand_is_that_of_a_scene():
    scene = {
        "field": [0, 0, 40, 20],
        "fences": [[[20, 0], [20, 9]], [[20, 11], [20, 20]]],
        "gates": [{"line": [[20, 9], [20, 11]], "toggle": [3, 30]}],
        "people": [
            {"count": 9, "area": [1, 1, 9, 9], "goal": [35, 9], "enter": [1, 5], "speed": [1, 2]}
        ],
    }
    from_scene = drove.Simulation.from_scene(scene)
    by_hand = drove.Simulation(from_scene.ground)
    by_hand.time_gate(0, False, [3, 30])
    goal = by_hand.people.add_goal([35, 9])
    by_hand.people.enter(9, [1, 1, 9, 9], goal=goal, seconds=[1, 5], speed=[1, 2])
    by_hand.step(75)
    assert by_hand.people.entries[0]["entered"] == 3 and by_hand.gates_to_open == [True]
    by_hand = drove.Simulation.load(by_hand.save(), from_scene.ground)
    by_hand.step(225)
    from_scene.step(300)
    assert by_hand.hash == from_scene.hash and len(by_hand.people) == 9
    with pytest.raises(drove.BadInput, match="seconds must be one number"):
        by_hand.people.enter(9, goal=goal, seconds=[1, 2, 3])


@pytest.mark.parametrize("starts_open", [False, True])
def test_a_gate_starts_as_told_and_moves_at_each_toggle(starts_open):
    gate = {"line": [[20, 0], [20, 10]], "open": starts_open, "toggle": [1, 2, 3]}
    scene = {"field": [0, 0, 40, 10], "flocks": [{"count": 1}], "gates": [gate]}
    sim = drove.Simulation.from_scene(scene)
    for steps, toggles in [(27, 0), (33, 1), (57, 1), (63, 2), (87, 2), (93, 3)]:
        sim.step(steps - sim.steps)
        assert sim.open_gates == [starts_open != toggles % 2]


def test_a_shepherd_builds_a_full_mob_and_a_save_keeps_its_detour():
    flocks = [{"count": 110, "area": [x, y, x + 15, y + 15]} for x, y in [(20, 95), (120, 140)]]
    flocks.append({"count": 110, "area": [500, 20, 515, 35]})
    dogs = [{"position": [5, 100], "policy": "shepherd"}]
    scene = {"field": [0, 0, 900, 200], "pen": [850, 80, 900, 120], "flocks": flocks, "dogs": dogs}
    sim = drove.Simulation.from_scene(scene)
    sim.step(1501)
    twin = drove.Simulation.load(sim.save(), scene)
    for each in (sim, twin):
        each.step(9000)
    assert twin.hash == sim.hash
    with_the_dog = np.linalg.norm(sim.sheep.positions - sim.dogs.positions, axis=1) < 15
    assert with_the_dog.sum() > 180 and sim.dogs.positions[0, 0] > 160
