"""Journeys, populations, events and figures."""

import csv
import json
import subprocess

import drove
import numpy as np
import pytest

PLACES = {"west": [0, 0, 2, 20], "east": [38, 0, 40, 20], "shop": [15, 14, 25, 20]}


def hall(*people, **more):
    groups = [{"count": 20, "area": [4, 2, 10, 8], **group} for group in people]
    return {"duration": 400, "field": [0, 0, 40, 20], "places": PLACES, "people": groups, **more}


def finish(scene, **options):
    sim = drove.Simulation.from_scene(scene, **options)
    assert sim.run()
    return sim


def command(tmp_path, scene, *flags):
    path = tmp_path / "scene.yaml"
    path.write_text(scene if isinstance(scene, str) else json.dumps(scene))
    return subprocess.run(
        ["drove", "run", path, *flags], cwd=tmp_path, capture_output=True, text=True
    )


def stage_times(sim):
    """For each id, when they reached a stage and when they were next seen walking."""
    reached, left = {}, {}
    while not sim.is_won:
        sim.step()
        reached |= {int(id): sim.seconds for id in sim.people.events["reached_stage"]["id"]}
        for id in set(sim.people.ids[sim.people.states == 0].tolist()) & set(reached):
            left.setdefault(id, sim.seconds)
    return np.array([[reached[id], left[id]] for id in sorted(reached)]).T


def test_they_wait_at_a_stage_for_their_time():
    walk = {"journey": [{"to": "shop", "wait": 12}], "goal": "east", "leave": True}
    reached, left = stage_times(drove.Simulation.from_scene(hall(walk)))
    assert len(reached) == 20 and left - reached == pytest.approx(12, abs=0.1)


def test_they_wait_until_a_time_and_latecomers_pass_through():
    walk = {"journey": [{"to": "shop", "until": 40}], "goal": "east", "enter": [0, 60]}
    reached, left = stage_times(drove.Simulation.from_scene(hall(walk)))
    assert (reached < 35).any() and (reached > 45).any()
    assert left == pytest.approx(np.maximum(reached, 40), abs=0.1)


def test_stages_come_in_order_and_passing_one_costs_no_time():
    one = {"count": 1, "area": [1, 9.9, 1.2, 10.1], "goal": [39, 10], "leave": True}
    straight = finish(hall(one)).seconds
    on_the_way = finish(hall(one | {"journey": [[10, 10], {"to": [20, 10]}]})).seconds
    back = finish(hall(one | {"journey": [[20, 10], [10, 10]]})).seconds
    assert on_the_way == pytest.approx(straight, abs=0.3)
    assert back == pytest.approx(straight + 18 / 1.34, abs=1.5)


def test_more_than_a_stage_holds_all_get_through():
    walk = {"count": 100, "area": "west", "goal": "east", "leave": True}
    for stage in {"wait": 5}, {"until": 100}:
        finish(hall(walk | {"journey": [{"to": [19, 9, 21, 11], **stage}]}))


@pytest.mark.parametrize(
    "speed, mean, deviation",
    [
        ([1, 2], 1.5, 0.289),
        ({"normal": [1.34, 0.26]}, 1.34, 0.26),
        ({"normal": [1, 0.5], "min": 1}, 1.399, 0.301),
        ({"lognormal": [0, 0.25]}, 1.032, 0.262),
    ],
)
@pytest.mark.parametrize("later", [{}, {"enter": 0}])
def test_speeds_follow_their_distribution(speed, mean, deviation, later):
    group = {"count": 20000, "area": [0, 0, 900, 900], "speed": speed, **later}
    speeds = drove.Simulation.from_scene({"people": [group]}).people.speeds
    assert len(speeds) == 20000 and speeds.min() > 0
    assert (speeds.mean(), speeds.std()) == pytest.approx((mean, deviation), abs=0.01)


def test_waves_and_random_arrivals():
    waves = {"name": "train", "enter": {"every": 50, "over": 10, "times": 3, "from": 5}}
    trickle = {"name": "street", "count": 600, "enter": {"per_second": 2, "from": 20}}
    leave = {"goal": "east", "leave": True}
    times = finish(hall(waves | leave, trickle | leave)).measures.times
    trains = times["entered"][times["group"] == "train"].reshape(3, 20)
    assert trains == pytest.approx(np.linspace(5, 15, 20) + [[0], [50], [100]], abs=0.04)
    gaps = np.diff(times["entered"][times["group"] == "street"], prepend=20)
    assert len(gaps) == 600 and (gaps.mean(), gaps.std()) == pytest.approx((0.5, 0.5), abs=0.07)


def test_an_event_sends_its_group_after_their_delays():
    alarm = {"at": 30, "send": "staff", "goal": {"any": ["west", "east"]}, "delay": [5, 15]}
    scene = hall({"name": "staff"}, {"name": "guests", "goal": "shop"}, events=[alarm])
    times = finish(scene).measures.times
    staff = times["group"] == "staff"
    assert 35 <= times["started"][staff].min() < 38 and 42 < times["started"][staff].max() <= 45
    assert set(times["goal"][staff]) == {"west"} and set(times["goal"][~staff]) == {"shop"}


def test_an_alarm_ends_waits_and_delays():
    waiting = {"journey": [{"to": "shop", "until": 5000}], "goal": "east"}
    alarm = {"at": 40, "goal": "west", "leave": True}
    sim = finish(hall(waiting, {"delay": 5000, "goal": "east"}, events=[alarm]))
    assert sim.seconds < 80 and len(sim.people) == 0 and sim.stats["paused"] == 0


def test_an_events_delay_leaves_their_own_to_run_out():
    alarm = {"at": 10, "goal": "west", "delay": 100}
    walk = {"delay": 20, "goal": "east", "leave": True}
    times = finish(hall(walk, events=[alarm])).measures.times
    assert times["started"] == pytest.approx(20) and set(times["goal"]) == {"east"}


def test_by_nearest_ignores_the_queue():
    doors = {"any": [[21, 21, 22, 22], [27, 21, 28, 22]]}
    scene = {
        "field": [0, 0, 30, 22],
        "obstacles": [[0, 20, 21, 22], [22, 20, 27, 22], [28, 20, 30, 22]],
        "people": [{"count": 200, "area": [0, 0, 15, 20], "goal": doors, "leave": True}],
    }
    assert (finish(scene).measures.times["goal"] == "1").sum() > 40
    doors["by"] = "nearest"
    assert (finish(scene).measures.times["goal"] == "1").sum() < 10


def test_the_same_from_python_without_a_scene():
    sim = drove.Simulation(drove.Scene(hall({})).ground)
    people = sim.people
    west, east, shop = (people.add_goal(area) for area in PLACES.values())
    errand = people.add_journey([{"to": shop, "wait": {"normal": [10, 1]}}], delay=3)
    sim.measures.keep_times()
    middle = sim.measures.add_line([[30, 0], [30, 20]])
    ids = people.scatter(5, PLACES["west"], goals=east, journeys=errand, leaves=True)
    people.enter(4, PLACES["west"], goal=east, every=5, times=2, journey=errand, group=7)
    people.announce(100, goal=west, group=7, leaves=True)
    sim.step(30)
    assert {people.state_names[state] for state in people.states} == {"paused"}
    assert (people.journeys == errand).all()
    people.send(ids[:1], goals=east)
    people.send(ids[1:2], speeds=2)
    assert list(people.journeys[:2]) == [drove.NO_JOURNEY, errand]
    assert sim.run(200) and len(people) == 0
    times = sim.measures.times
    assert times["started"] == pytest.approx([1] + [3] * 8 + [8] * 4)
    assert times["arrived"][0] < 31 and sim.measures.lines[middle]["count"] == 5 + 2 * 8


def test_areas_and_the_map_give_the_true_density():
    points = np.mgrid[10.25:20:0.5, 0.25:10:0.5].reshape(2, -1).T
    sim = drove.Simulation.from_scene(hall({"count": 0}, fences=[[[20, 0], [20, 20]]]))
    sim.measures.map_density()
    area = sim.measures.add_area([10, 0, 30, 10])
    ids = sim.people.add(points)
    sim.step(450)
    sim.people.remove(ids)
    sim.step(450)
    assert sim.measures.areas[area] == {"density": 0, "max_density": 2, "mean_density": 1}
    inside, by_walls, behind = sim.measures.density([[15, 5], [19.8, 0.2], [20.2, 5]])
    assert (inside, by_walls, behind) == pytest.approx((4, 4, 0))


def test_figures_keep_to_their_floor(root):
    line, area = [[30, 18], [30, 26]], [24, 18, 30, 26]
    heights = {"ground": 0, "first": 3.6}
    scene = {
        "ground": {"file": str(root / "tools/scenes/building.obj")},
        "people": [{"count": 30, "area": {"at": [32, 19, 40, 25], "z": 3.6}, "leave": True}],
        "measure": {
            "lines": {name: {"at": line, "z": z} for name, z in heights.items()},
            "areas": {name: {"at": area, "z": z} for name, z in heights.items()},
        },
    }
    scene["people"][0]["goal"] = [-10, -2, -8, 46]
    sim = drove.Simulation.from_scene(scene)
    sim.measures.map_density()
    assert sim.run()
    assert [line["count"] for line in sim.measures.lines.values()] == [0, 30]
    assert [area["max_density"] > 0 for area in sim.measures.areas.values()] == [False, True]
    across = [[[27, y, z] for y in range(19, 26)] for z in heights.values()]
    assert list(sim.measures.density(across).max(axis=1) > 0) == [False, True]


@pytest.fixture
def station(root):
    return drove.Scene(root / "tools/scenes/railway-station.yaml")


def test_everyone_leaves_the_station_by_evenly_used_gates(station):
    sim = finish(station)
    passed = np.array([gate["passed"] for gate in sim.measures.gates[:12]])
    assert len(sim.people) == 0 and sim.stats["arrived"] == station.people_count
    assert passed.sum() == sim.measures.lines["gates"]["count"] >= 2000
    assert abs(passed / passed.mean() - 1).max() < 0.15


def figures_of(sim):
    measures = sim.measures
    grid = np.mgrid[0:100, 0:50].T
    times = {name: column.tobytes() for name, column in measures.times.items()}
    return sim.hash, measures.lines, measures.areas, times, measures.density(grid).tobytes()


def test_saves_snapshots_and_threads_keep_every_bit(station):
    scene = station.with_changes({"events.0.at": 90})
    whole = drove.Simulation.from_scene(scene, threads=1)
    parts = drove.Simulation.from_scene(scene, threads=2)
    for sim in whole, parts:
        sim.measures.map_density()
    whole.step(3600)
    for _ in range(12):
        snapshot = parts.snapshot()
        parts.step(20)
        parts.roll_back(snapshot)
        parts.step(300)
        parts = drove.Simulation.load(parts.save(), scene, threads=2)
    assert figures_of(parts) == figures_of(whole)


def test_a_save_takes_new_groups_and_gates_but_not_other_events(station):
    sim = drove.Simulation.from_scene(station)
    sim.run(60)
    late = {"count": 5, "area": "north", "enter": 70, "journey": ["west"], "goal": [40, 40]}
    changed = station.with_changes({"people.3": late, "gates.0.service": 5})
    resumed = drove.Simulation.load(sim.save(), changed)
    assert resumed.run() and resumed.measures.gates[0]["passed"] < 100
    assert resumed.stats["arrived"] == station.people_count + 5
    for key, value in ("events.0.at", 400), ("people.1.journey.1.until", 400):
        with pytest.raises(drove.BadInput, match="when the state was saved"):
            drove.Simulation.load(sim.save(), station.with_changes({key: value}))


MISTAKES = [
    ("journey: [{to: shpo}]", "unknown place 'shpo'"),
    ("journey: [{to: shop, until: 900}]", "can never end"),
    ("journey: [{to: shop, wait: 101}]", "can never end"),
    ("journey: [{to: shop, wait: .inf}]", "wait"),
    ("journey: [{to: shop, wait: -1}]", "wait"),
    ("journey: [{to: shop, wait: 60}, {to: shop, wait: 60}]", "can never end"),
    ("delay: {lognormal: [30, 5]}", "can never end"),
    ("journey: [[50, 50, 60, 60]]", "this stage lies wholly off"),
    ("journey: [{wait: 5}]", "'to'"),
    ("journey: [{to: shop, wiat: 5}]", "wait"),
    ("journey: [{to: [500, 500]}]", "outside the field"),
    ("delay: [20, 10]", "lower first"),
    ("speed: {normal: [1.3]}", "deviation"),
    ("speed: {normal: [1.3, 0.1], min: 5}", "outside"),
    ("speed: {normal: [1.3, -1]}", "deviation"),
    ("stair_speed: {up: 0}", "above 0"),
    ("enter: {every: 10}", "'times'"),
    ("enter: {per_second: 0}", "per_second"),
    ("enter: {per_second: 1, every: 5, times: 2}", "at random"),
    ("name: all", "'all'"),
    ("goal: {any: [shop], by: fastest}", "quickest"),
]
OTHER_MISTAKES = [
    ("events: [{at: 5, send: nobody, goal: shop}]", "unknown group 'nobody'"),
    ("events: [{at: 5}]", "'goal'"),
    ("events: [{goal: shop}]", "'at'"),
    ("measure: {lines: {a: [[1, 1]]}}", "two ends"),
    ("measure: {lines: {a: [[1, 1], [1, 1]]}}", "line"),
    ("measure: {areas: {a: [1, 1]}}", "area"),
    ("measure: {lines: {a: [[50, 50], [60, 60]]}}", "'a' lies wholly off"),
    ("measure: {areas: {a: shpo}}", "unknown place"),
]


@pytest.mark.parametrize("text, words", [(f"    {a}", b) for a, b in MISTAKES] + OTHER_MISTAKES)
def test_a_mistake_is_refused_with_its_line(tmp_path, text, words):
    head = "duration: 100\nfield: [0, 0, 40, 20]\nplaces: {shop: [1, 1, 5, 5]}\npeople:\n"
    result = command(tmp_path, f"{head}  - count: 3\n{text}\n", "--people", "out.csv")
    assert result.returncode == 2 and "scene.yaml:6:" in result.stderr and words in result.stderr
    assert not (tmp_path / "out.csv").exists()


def test_the_table_has_a_row_for_everyone(tmp_path):
    scene = hall(
        {"name": 'a "b", c', "count": 1, "delay": 2, "goal": "shop"},
        {"count": 1, "goal": [12, 5], "leave": True},
        {"count": 1, "goal": "east", "speed": 0.1},
        {"count": 1},
        {"count": 1, "enter": 300},
    )
    assert command(tmp_path, scene, "--duration", "30", "--people", "out.csv").returncode == 0
    header, *rows = csv.reader((tmp_path / "out.csv").open())
    assert header == ["id", "group", "entered", "started", "arrived", "goal"]
    assert [row[:4] + [row[4] != ""] + row[5:] for row in rows] == [
        ["0", 'a "b", c', "0", "2", True, "shop"],
        ["1", "1", "0", "0", True, "1"],
        ["2", "2", "0", "0", False, ""],
        ["3", "3", "0", "", False, ""],
        ["4", "4", "", "", False, ""],
    ]


@pytest.mark.parametrize("every", ["1", "3"])
def test_pedpy_opens_the_tracks_and_finds_the_same_flow(tmp_path, root, every):
    pedpy = pytest.importorskip("pedpy")
    scene = (root / "tools/scenes/standard/imo-04.yaml").read_text()
    scene = scene.replace(", max_flow: 1.33", ", open: true")
    flags = "--trace", "tracks.txt", "--format", "pedpy", "--every", every, "--json"
    ours = json.loads(command(tmp_path, scene, *flags).stdout)["lines"]["door"]
    tracks = pedpy.load_trajectory(trajectory_file=tmp_path / "tracks.txt")
    line = pedpy.MeasurementLine([(8, 2), (8, 3)])
    frames = pedpy.compute_n_t(traj_data=tracks, measurement_line=line)[1]["frame"]
    assert len(frames) == ours["count"] == 100
    flow = (len(frames) - 1) * tracks.frame_rate / (frames.max() - frames.min())
    assert flow == pytest.approx(ours["flow"], rel=0.005)


def test_the_standard_tests_pass(root):
    result = subprocess.run([root / "tools/standard-tests"], capture_output=True, text=True)
    assert result.returncode == 0 and result.stdout.count(" pass\n") > 25, result.stdout


def test_a_building_has_a_panel_for_each_storey_and_a_map_its_levels(tmp_path, root):
    image = pytest.importorskip("matplotlib.image")
    ground = {"file": str(root / "tools/scenes/building.obj")}

    def rows_with(colour, z, *flags):
        people = [{"count": 900, "area": {"at": [22, 2, 34, 16], "z": z}}]
        scene = {"ground": ground, "people": people, "duration": 11}
        assert command(tmp_path, scene, "--picture", "a.png", *flags).returncode == 0
        pixels = image.imread(tmp_path / "a.png")[:-68, :, :3]
        return np.nonzero(abs(pixels - colour).max(axis=2) < 0.03)[0] / len(pixels)

    for storey, z in enumerate([0, 3.6, 7.2]):
        level_f = rows_with([0.75, 0.1, 0.13], z, "--overlay", "density")
        assert len(level_f) > 100 and set((3 * level_f).astype(int)) == {storey}
    assert not len(rows_with([0.75, 0.1, 0.13], 3.6, "--overlay", "density", "--floor", "0"))
