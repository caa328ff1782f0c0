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
from .ground import Ground
from .kernel import Profile
from .learning import Network, encode_lessons, read_lessons
from .levels import bake
from .people import OWN_GOAL, People
from .routes import Goal, Router
from .scene import Scene
from .sheep import Sheep
from .simulation import Simulation
from .site import NO_LINK, Path, Site
from .steering import Rules, Steering

__version__: str = _functions.version().decode()

__all__ = [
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
    "Goal",
    "Ground",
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
