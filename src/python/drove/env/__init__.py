"""Registers the Gymnasium environment drove/Herding-v0. docs/environment.md describes it."""

try:
    import gymnasium
except ImportError as error:
    raise ImportError("drove.env needs Gymnasium, as from: pip install 'drove[env]'") from error

from .single import HerdingEnv
from .vector import HerdingVectorEnv

__all__ = ["HerdingEnv", "HerdingVectorEnv"]

gymnasium.register(
    "drove/Herding-v0",
    entry_point="drove.env:HerdingEnv",
    vector_entry_point="drove.env:HerdingVectorEnv",
)
