"""The report's verdicts, on results in which a cause was planted."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tools"))

from drove_results import causes, findings, losses, results, sweeps  # noqa: E402

CONTEXT = {"cpus_allowed": "16", "cores": "8", "cache_l3_bytes": str(32 << 20)}


def entry(threads, sheep=100000, work=40.0, **more):
    """`work` is the sum over the threads. The cost is its share and whatever is lost."""
    lost = sum(value for key, value in more.items() if key.startswith("lost_"))
    ns = work / threads + lost
    return {
        "name": f"uniform/sheep:{sheep}/threads:{threads}/isa:avx2/neighbours:20",
        "sheep": sheep,
        "workers": threads,
        "ns_per_sheep_step": ns,
        "ns_low": ns * 0.99,
        "ns_high": ns * 1.02,
        "working_ns": work / threads,
        "forces_ns": work / threads,
        "waiting_ns": lost,
        "bytes_per_sheep": 97,
        "stolen_share": 0.01,
        **more,
    }


def run_of(*entries, **context):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "results.json")
        path.write_text(json.dumps({"context": CONTEXT | context, "benchmarks": entries}))
        return results.load(path, "planted")


def named(*entries, **context):
    run = run_of(*entries, **context)
    return [cause.name for cause in causes.disturbances(run) + causes.causes(run)]


class PlantedCauses(unittest.TestCase):
    def test_a_clean_run_is_accused_of_nothing(self):
        small_losses = {"lost_serial_ns": 0.1, "lost_imbalance_ns": 0.3, "lost_barrier_ns": 0.4}
        sizes = [entry(1, sheep) for sheep in (10000, 100000, 3000000)]
        self.assertEqual(
            named(entry(1, 10, work=200), *sizes, entry(8, work=43, **small_losses)), []
        )

    def test_each_loss_is_named_alone(self):
        for counter, name in [
            ("lost_serial_ns", "Serial code"),
            ("lost_imbalance_ns", "An uneven flock"),
            ("lost_barrier_ns", "Waking and barriers"),
        ]:
            self.assertEqual(named(entry(1), entry(8, **{counter: 2})), [name])
        self.assertEqual(named(entry(1), entry(8, work=65)), ["Slower work in company"])

    def test_the_larger_of_two_causes_comes_first(self):
        both = entry(8, lost_serial_ns=2, lost_imbalance_ns=4)
        self.assertEqual(named(entry(1), both), ["An uneven flock", "Serial code"])

    def test_slower_work_is_put_down_to_siblings_or_to_memory(self):
        siblings = causes.causes(run_of(entry(1), entry(16, work=65)))
        memory = causes.causes(run_of(entry(1, 10**7), entry(8, 10**7, work=65)))
        self.assertIn("SMT", siblings[0].evidence)
        self.assertIn("memory", memory[0].evidence)

    def test_noise_is_not_taken_for_slower_work(self):
        self.assertEqual(named(entry(1, ns_high=60), entry(8, work=58)), [])

    def test_a_busy_neighbour_withholds_the_other_verdicts(self):
        robbed = entry(8, work=70, lost_barrier_ns=9, lost_imbalance_ns=9, stolen_share=0.4)
        self.assertEqual(named(entry(1), robbed), ["Other work on the machine"])
        said = " ".join(findings.findings(run_of(entry(1), robbed)))
        self.assertIn("withheld", said)
        for blame in ("times as fast", "serial share", "of a step goes on"):
            self.assertNotIn(blame, said)

    def test_a_robbed_baseline_spoils_the_scaling_too(self):
        planted = entry(1, work=80, stolen_share=0.5), entry(8, lost_serial_ns=2)
        self.assertEqual(named(*planted), ["Other work on the machine"])

    def test_sound_thread_counts_are_still_judged(self):
        planted = entry(1), entry(4, lost_serial_ns=4), entry(8, stolen_share=0.4)
        self.assertEqual(named(*planted), ["Other work on the machine", "Serial code"])

    def test_a_quota_and_too_many_threads_are_not_blamed_on_a_neighbour(self):
        throttled = entry(8, stolen_share=0.5, throttled_share=0.9)
        self.assertEqual(named(entry(1), throttled), ["Throttled by a CPU quota"])
        self.assertEqual(named(entry(1), entry(32, stolen_share=0.5)), ["More threads than CPUs"])
        self.assertEqual(named(entry(1), throttled, quota_cpus="4"), ["More threads than CPUs"])

    def test_a_dear_flock_is_blamed_on_the_cache_only_if_it_is_beyond_it(self):
        self.assertEqual(named(entry(1), entry(1, 10**7, work=55)), ["Beyond the cache"])
        self.assertEqual(named(entry(1, 10000), entry(1, 200000, work=55)), [])

    def test_the_parts_add_up_and_give_one_serial_share(self):
        many = entry(4, work=44, lost_serial_ns=3.3, lost_imbalance_ns=0.4, lost_barrier_ns=0.3)
        series = sweeps.strong_scaling(run_of(entry(1), many))[0]
        for got, wanted in zip(losses.split(*series).values(), [10, 3.3, 0.4, 0.3, 0, 1]):
            self.assertAlmostEqual(got, wanted / 15)
        self.assertAlmostEqual(losses.serial_share(series), 0.1)

    def test_results_without_a_split_get_one_from_their_phases(self):
        old = entry(2, ns_per_sheep_step=30, waiting_ns=10, serial_ns=4, imbalance=1 / 3)
        del old["working_ns"]
        parts = losses.split(*sweeps.strong_scaling(run_of(entry(1), old))[0])
        for got, wanted in zip(parts.values(), [20, 2, 6, 2, 0, 0]):
            self.assertAlmostEqual(got, wanted / 30)

    def test_hardware_counters_are_given_or_their_lack_is_said(self):
        lacking = run_of(entry(1), hardware_counters="not available: no unit")
        counted = run_of(entry(1, cycles=120, instructions=300), hardware_counters="available")
        self.assertIn("Hardware counters were not available: no unit.", findings.findings(lacking))
        self.assertIn("120 cycles, 300 instructions", " ".join(findings.findings(counted)))


if __name__ == "__main__":
    unittest.main()
