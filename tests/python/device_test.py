import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import drove


@pytest.fixture
def device():
    fit = [device for device in drove.devices() if not device.lacks]
    if not fit:
        pytest.skip("there is no OpenCL device")
    return max(fit, key=lambda device: device.is_gpu).name


def test_devices_are_those_of_the_command(command, device):
    lines = command("devices").splitlines()
    assert len(lines) == len(drove.devices())
    for line, listed in zip(lines, drove.devices()):
        assert line.startswith(f"{listed.name}  {listed.model} ({listed.platform})")


@pytest.mark.parametrize("dimensions", [2, 3])
def test_a_flock_lives_the_same_life_there(crowd, device, dimensions):
    def live(device):
        flock = drove.Flock(*crowd(900, dimensions), radii=0.3, device=device)
        flock.step(steps=70)
        flock.remove(flock.handles[:50])
        flock.add(np.ones((1, dimensions)))
        flock.wanted = np.ones(dimensions)
        flock.step(steps=3)
        flock = pickle.loads(pickle.dumps(flock))
        assert flock.device == device
        flock.step(steps=3)
        flock.wait()
        assert (flock.stats["device_bytes"] > 0) == (device != "cpu")
        return flock.hash, flock.positions, flock.seen, flock.query(np.ones(dimensions), 4)

    for there, here in zip(live(device), live("cpu")):
        assert_array_equal(there, here)


def test_steering_gives_the_same_there(crowd, device):
    there = drove.Steering(device=device).rules(*crowd())
    for its, ours in zip(there, drove.Steering().rules(*crowd())):
        assert_array_equal(its, ours)


def test_threads_share_a_device(crowd, device):
    def hash_on(device):
        flock = drove.Flock(*crowd(), device=device)
        flock.step(steps=40)
        return flock.hash

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(hash_on, [device] * 8)) == {hash_on("cpu")}


def test_what_cannot_run_there_is_named(crowd, device):
    with pytest.raises(drove.Unsupported, match="budget"):
        drove.Flock(*crowd(), device=device, budget=9)
    flock = drove.Flock(*crowd(), device=device)
    with pytest.raises(drove.Unsupported, match="accelerations"):
        flock.accelerations()
    with pytest.raises(drove.Unsupported, match="listen"):
        flock.listen(1)


@pytest.mark.parametrize("name", ["cuda", "opencl:", 0, None])
def test_a_name_must_be_one(name):
    with pytest.raises(drove.BadInput, match="must be"):
        drove.Flock(device=name)


def test_a_missing_device_is_no_cpu():
    with pytest.raises(drove.Unsupported, match="OpenCL"):
        drove.Flock(device="opencl:999")


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_is_refused_and_does_not_hang(crowd, device):
    flock = drove.Flock(*crowd(), device=device)
    flock.step()

    def use_it():
        for call in (lambda: drove.Flock(device=device), lambda: flock.positions, flock.step):
            with pytest.raises(drove.Unsupported, match="forked"):
                call()

    child = multiprocessing.get_context("fork").Process(target=use_it, daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0
    assert len(flock.positions) == len(flock)
