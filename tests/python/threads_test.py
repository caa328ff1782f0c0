"""Each case is a program of its own, so that a hang or a crash fails only that case."""

import subprocess
import sys

import pytest

START = """
import multiprocessing, os, signal, threading, numpy as np, drove
positions = np.random.default_rng(1).uniform(0, 200, (10000, 2))
flock = drove.Flock(positions, threads=2)
sim = drove.Simulation(threads=2)
sim.sheep.add(positions)
"""


def run(program):
    subprocess.run([sys.executable, "-c", START + program], check=True, timeout=120)


@pytest.mark.parametrize("call", ["flock.step(steps=10**12)", "sim.step(10**12)", "sim.run(1e9)"])
def test_another_thread_runs_and_ctrl_c_stops_a_long_call(call):
    run(
        f"""
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    {call}
except KeyboardInterrupt:
    flock.step(), sim.step()
else:
    raise SystemExit(1)
"""
    )


def test_forked_workers_step_old_flocks_and_new_ones():
    run(
        """
def work(new):
    own = drove.Flock(positions, threads=2) if new else flock
    own.step(steps=5 if new else 4)
    return own.hash
flock.step()
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    assert pool.map(work, [False, True], 1) == [work(False)] * 2
"""
    )


def test_a_fork_in_the_middle_of_a_call_is_refused():
    run(
        """
inside, done = threading.Event(), threading.Event()
sim.dogs.add([0, 0], lambda *_: (inside.set(), done.wait()) and None)
threading.Thread(target=sim.step).start()
inside.wait()
if os.fork() == 0:
    try:
        sim.hash
    except drove.DroveError:
        os._exit(0)
    os._exit(1)
done.set()
assert os.wait()[1] == 0
"""
    )


def test_threads_may_share_a_flock():
    run(
        """
stepper = threading.Thread(target=lambda: [flock.step() for _ in range(60)])
stepper.start()
for _ in range(20):
    flock.remove(flock.add(positions[:2000] + 0.3))
stepper.join()
assert len(flock.positions) == 10000
"""
    )


def test_ctrl_c_ends_a_load_that_is_not_a_bake():
    program = """
os.mkfifo("scene.yaml")  # which holds the load up for ever
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    drove.Scene("scene.yaml")
except KeyboardInterrupt:
    print("stopped")
"""
    output = subprocess.check_output([sys.executable, "-c", START + program], timeout=60)
    assert output == b"stopped\n"
