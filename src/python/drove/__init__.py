"""Fast, deterministic flocks and crowds, and a simulation of sheep, dogs and people.

Flock and Steering are the kernel. Simulation runs a Scene, or a Ground that you fill yourself.
Router gives routes and walls to agents of your own. Import drove.env for Gymnasium.
Units are metres and seconds.
"""

from . import _functions
from ._errors import (
    BadInput,
    DeviceFailed,
    DroveError,
    DroveWarning,
    OutOfMemory,
    StaleHandle,
    Unsupported,
)
from ._names import instruction_sets, policies
from .agent_files import AgentFile, read_agents
from .device import Device, devices
from .dogs import Dogs, Order
from .flock import Flock
from .ground import Ground, HeightMap
from .kernel import Profile
from .learning import Network, encode_lessons, read_lessons
from .levels import bake
from .measures import Measures
from .people import NO_GOAL, OWN_GOAL, People
from .routes import Goal, Router
from .scene import Scene
from .sheep import Sheep
from .simulation import Simulation
from .site import NO_LINK, Path, Site
from .snapshot import Snapshot
from .steering import Rules, Steering
from .timetable import NO_JOURNEY
from .units import NOBODY, Found

__version__: str = _functions.version().decode()

__all__ = [
    "NOBODY",
    "NO_GOAL",
    "NO_JOURNEY",
    "NO_LINK",
    "OWN_GOAL",
    "AgentFile",
    "BadInput",
    "Device",
    "DeviceFailed",
    "Dogs",
    "DroveError",
    "DroveWarning",
    "Flock",
    "Found",
    "Goal",
    "Ground",
    "HeightMap",
    "Measures",
    "Network",
    "Order",
    "OutOfMemory",
    "Path",
    "People",
    "Profile",
    "Router",
    "Rules",
    "Scene",
    "Sheep",
    "Simulation",
    "Site",
    "Snapshot",
    "StaleHandle",
    "Steering",
    "Unsupported",
    "bake",
    "devices",
    "encode_lessons",
    "instruction_sets",
    "policies",
    "read_agents",
    "read_lessons",
]
