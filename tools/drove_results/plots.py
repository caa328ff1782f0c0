"""The plots of a report, in order."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from matplotlib.axes import Axes

from . import bars, curves, rank_plots
from .results import Run
from .roofline import roofline


@dataclass(frozen=True)
class Plot:
    name: str  # of its file
    title: str
    draw: Callable[[Axes, list[Run]], bool]
    caption: str
    flags: str  # that measure it
    has_rows: bool = False  # its height follows their number


PLOTS = [
    Plot(
        "size",
        "Cost against flock size",
        curves.sizes,
        "Lower is faster. Dotted lines mark where the flock outgrows one core's caches. "
        "At most six series are drawn.",
        "--sheep 1000,100000",
    ),
    Plot(
        "phases",
        "Where the time goes",
        bars.phases,
        "Means over the threads. Reading the clock inflates the short phases of tiny flocks.",
        "--sheep 100000",
        has_rows=True,
    ),
    Plot(
        "speed-up",
        "Speed-up against threads",
        curves.speed_ups,
        "The dotted line is what the measured serial code alone would allow, by Amdahl's law.",
        "--threads 1,2",
    ),
    Plot(
        "losses",
        "Where time is lost on several threads",
        bars.lost_time,
        "Ideal work is one thread's, shared out. Work that gets quicker in company is drawn "
        "below 0.",
        "--threads 1,2",
        has_rows=True,
    ),
    Plot(
        "efficiency",
        "Efficiency against threads",
        curves.efficiencies,
        "At 100%, every thread does as much as one does alone.",
        "--threads 1,2",
    ),
    Plot(
        "roofline",
        "Roofline",
        roofline,
        "The lines are measured ceilings: flat for arithmetic, sloping for memory, and dotted for "
        "the last cache. Each point is a flock size, and counts only the test of who sees whom.",
        "--ceiling, with AVX2, AVX-512 or NEON",
    ),
    Plot(
        "density",
        "Cost against density",
        curves.densities,
        "Every neighbour is counted, so cost follows density. A budget caps it.",
        "--neighbours 5,20,80",
    ),
    Plot(
        "isa",
        "Instruction sets",
        bars.instruction_sets,
        "All give the same bits. Scalar is a fallback, and on x86 must emulate fused multiply-add.",
        "--survey",
        has_rows=True,
    ),
    Plot(
        "scenarios",
        "Scenarios",
        bars.scenarios,
        "Settled is clumped, scattered spans 100 km, pile runs under a budget, and host steers "
        "someone else's arrays.",
        "--scenario uniform,settled",
        has_rows=True,
    ),
    Plot(
        "pacing",
        "Paced at 60 Hz",
        bars.latencies,
        "Between frames, threads fall asleep and caches go cold.",
        "--paced",
        has_rows=True,
    ),
    Plot(
        "peers",
        "Peers",
        curves.peers,
        "The same flock in the same process. Lower is faster.",
        "--peers",
    ),
]

# Only a machine with a device measures this.
DEVICE_PLOT = Plot(
    "devices",
    "The CPU and the GPU",
    curves.cpu_and_devices,
    "Lower is faster. A device's steps are queued, and timed by its own clock. The CPU has its "
    "quickest time at each size.",
    "--device cpu,gpu",
)

# Only drove-mpi bench measures these.
RANK_PLOTS = [
    Plot(
        "ranks-strong",
        "Strong scaling across ranks",
        rank_plots.strong_scaling,
        "One flock, shared among more and more ranks.",
        "--ranks 1,2",
    ),
    Plot(
        "ranks-weak",
        "Weak scaling across ranks",
        rank_plots.weak_scaling,
        "The flock grows with the ranks.",
        "--ranks 1,2 --weak",
    ),
    Plot(
        "ranks-exchange",
        "Time in the exchange",
        rank_plots.exchange,
        "Of the rank that spends most there. Waiting is for the network, or for a slower rank.",
        "--sheep 1000000",
        has_rows=True,
    ),
]

ALL_PLOTS = [PLOTS[0], DEVICE_PLOT, *PLOTS[1:], *RANK_PLOTS]
