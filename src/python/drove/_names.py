"""Lists of text that the library gives one item at a time."""

from __future__ import annotations

import itertools
from collections.abc import Callable

from . import _functions as c


def listed(text_of: Callable[[int], bytes | None]) -> list[bytes]:
    """For a function that gives NULL past its last."""
    return list(filter(None, itertools.takewhile(bool, map(text_of, itertools.count()))))


ISA_NAMES = [name.decode() for name in listed(c.isa_name)]


def instruction_sets() -> list[str]:
    """Those that this machine can run."""
    return [name for isa, name in enumerate(ISA_NAMES) if isa and c.isa_available(isa)]


def policies() -> list[str]:
    """The names of dogs' built-in policies."""
    return [name.decode() for name in listed(c.policy_name)]
