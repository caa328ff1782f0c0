"""Checks on what a caller gives, before it reaches C."""

from __future__ import annotations

import ctypes
import operator
from ctypes import c_size_t, c_uint32, c_uint64
from difflib import get_close_matches
from typing import Any

from ._errors import BadInput

UNSIGNED = (c_uint32, c_uint64, c_size_t)


def check_unsigned(name: str, value: Any, kind: Any = c_uint32) -> int:
    """ctypes would let it wrap round."""
    number = operator.index(value)
    most = 256 ** ctypes.sizeof(kind) - 1
    if not 0 <= number <= most:
        raise BadInput(f"{name} is {number}; it must be from 0 to {most}")
    return number


def unknown(what: str, name: str, choices: list[str]) -> BadInput:
    hint = "".join(f" did you mean '{near}'?" for near in get_close_matches(str(name), choices, 1))
    return BadInput(f"unknown {what} '{name}';{hint} the choices are {', '.join(choices)}")
