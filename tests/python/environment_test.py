import pickle
import subprocess
import sys
import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import drove

gymnasium = pytest.importorskip("gymnasium")
pytest.importorskip("drove.env")
ID = "drove/Herding-v0"
# Some episodes end each way.
BRIEF = {
    "duration": 2,
    "field": [0, 0, 30, 20],
    "flocks": [{"count": 2, "area": [12, 8, 15, 12]}],
    "dogs": [{"position": [9, 10]}, {"position": [9, 12], "policy": "patrol", "path": [[1, 1]]}],
    "pen": [17, 0, 30, 20],
}


def test_gymnasiums_checker(yard):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(ID, scene=yard, render_mode="rgb_array").unwrapped)
        check_env(gymnasium.make(ID).unwrapped)
    env = gymnasium.make(ID, scene=yard)
    assert_array_equal(pickle.loads(pickle.dumps(env)).reset(seed=1)[0], env.reset(seed=1)[0])


def test_a_long_action_keeps_its_direction():
    env = gymnasium.make(ID, scene=BRIEF)
    seen = []
    for length in 1, 4, 1e300:
        env.reset(seed=1)
        action = np.zeros(env.action_space.shape)
        action.flat[:2] = length * np.array([1, 0.25])
        seen.append(env.step(action)[0])
    assert_array_equal(seen[0], seen[1])
    assert_array_equal(seen[0], seen[2])


def assert_same(ours, theirs):
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        ours, theirs = list(ours.values()), [theirs[key] for key in ours]
    if isinstance(ours, (tuple, list)) or getattr(ours, "dtype", None) == object:
        for pair in zip(ours, theirs):
            assert_same(*pair)
    else:
        assert_array_equal(ours, theirs)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize("limit", [{}, {"max_episode_steps": 9}])
def test_the_vector_form_is_gymnasiums_own_loop(mode, limit):
    ours = gymnasium.make_vec(ID, 6, scene=BRIEF, autoreset_mode=mode, threads=2, **limit)
    theirs = gymnasium.vector.SyncVectorEnv(
        [lambda: gymnasium.make(ID, scene=BRIEF, **limit)] * 6, autoreset_mode=mode
    )
    assert isinstance(ours, drove.env.HerdingVectorEnv)
    assert_same(ours.reset(seed=5), theirs.reset(seed=5))
    ours.action_space.seed(1)
    ends = np.zeros(2)
    for _ in range(70):
        actions = np.clip(ours.action_space.sample() + np.float32([0.4, 0, 0.4, 0]), -1, 1)
        result = ours.step(actions)
        assert_same(result, theirs.step(actions))
        assert result[0] in ours.observation_space
        ends += [result[2].sum(), result[3].sum()]
        ended = result[2] | result[3]
        if mode == "Disabled" and ended.any():
            with pytest.raises(drove.BadInput, match="has ended"):
                ours.step(actions)
            assert_same(
                ours.reset(options={"reset_mask": ended}),
                theirs.reset(options={"reset_mask": ended}),
            )
    assert ends.all()


def test_observation_action_and_reward_are_as_documented():
    env = gymnasium.make(ID, scene=BRIEF, changes={"duration": 30}, render_mode="rgb_array")
    first, _ = env.reset(seed=3)
    sim = env.unwrapped.simulation()
    centre = sim.sheep.positions.mean(axis=0)
    assert_array_equal(
        sim.sheep.positions, drove.Simulation.from_scene(BRIEF, seed=3).sheep.positions
    )
    assert_allclose(first[:3], [1, 0, 17 - centre[0]], atol=0.6)
    assert_allclose(first[11:15], [*([9, 10] - centre), 0, 0], atol=1e-5)
    assert_allclose(first[15:23:2], [10, 10, 9, 10], atol=1e-4)
    frame = env.render()
    total, terminated = 0, False
    while not terminated:
        seen, reward, terminated, truncated, info = env.step(np.float32([0.3, 0, 0, 0]))
        total += reward
        assert not truncated
    assert_allclose([*seen[13:15], *seen[25:27]], [0.3 * 4.2, 0, 0, 0], atol=0.01)
    assert info["penned"] == 2 and seen[10] == 1
    assert total == pytest.approx(2, abs=0.1)
    assert frame.dtype == np.uint8 and (frame != env.render()).any()


def test_everything_is_seen_from_its_own_floor(root):
    scene = {
        "ground": {"file": str(root / "tests/formats/overpass_3.obj"), "up": "z"},
        "flocks": [{"count": 2, "area": {"at": [26, 4, 28, 6], "z": 3}}],
        "dogs": [{"position": {"at": [24, -4], "z": 3}}, {"position": {"at": [28, 15], "z": 3}}],
        "pen": {"at": [22, 20, 32, 30], "z": 3},
    }
    env = gymnasium.make(ID, scene=scene)
    on_deck, _ = env.reset(seed=1)
    assert_allclose(on_deck[:3], [0, 1, 15], atol=1.5)
    assert_allclose(on_deck[27:35:2], [4, 10, 6, 10], atol=0.2)
    for _ in range(60):
        env.step(np.float32([-1, 0, 1, 0]))
    down_the_ramp, at_the_edge = env.unwrapped.simulation().dogs.positions
    assert down_the_ramp[0] < 10 and at_the_edge[0] == pytest.approx(31.7, abs=0.3)
    scene["flocks"][0]["area"]["z"] = 0
    assert gymnasium.make(ID, scene=scene).reset(seed=1)[0][2] > 50


def test_bad_input():
    with pytest.raises(drove.BadInput, match="has no pen"):
        gymnasium.make(ID, scene=BRIEF, changes={"pen": None})
    envs = gymnasium.make_vec(ID, 2)
    with pytest.raises(drove.BadInput, match="reset first"):
        envs.step(np.zeros((2, 2)))
    envs.reset()
    for words, actions in ("shape", np.zeros((2, 3))), (r"\[1, 0\] is nan", [[0, 0], [np.nan, 0]]):
        with pytest.raises(drove.BadInput, match=words):
            envs.step(actions)


def test_the_example_learns(root):
    command = [sys.executable, root / "tools/examples/train_dog.py", "--generations", "4"]
    random, trained = (
        float(line.split()[3][:-1])
        for line in subprocess.check_output(command, text=True).splitlines()[-2:]
    )
    assert trained > random + 0.8
