"""Steps NumPy arrays with drove through ctypes.

Usage: python3 numpy_flock.py [PATH/TO/libdrove-kernel.so]
"""

from __future__ import annotations

import ctypes
import sys
from ctypes import byref, c_float, c_int, c_size_t, c_void_p

import numpy as np
from numpy.typing import NDArray


class Values(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("stride", c_size_t)]


class Vectors(ctypes.Structure):
    _fields_ = [
        ("x", c_void_p),
        ("y", c_void_p),
        ("stride", c_size_t),
        ("precision", c_int),
        ("z", Values),
    ]


class Agents(ctypes.Structure):
    """drove_agents. It states its own size, so a library with another layout refuses it."""

    _fields_ = [
        ("size", c_size_t),
        ("count", c_size_t),
        ("position", Vectors),
        ("velocity", Vectors),
        ("heading", Vectors),
        ("force", Vectors),
        ("profile", Values),
        ("group", Values),
        ("max_speed", Values),
        ("seen", Values),
        ("handle", Values),
        ("id", Values),
        ("ghost", Values),
        ("radius", Values),
        ("mass", Values),
        ("wanted", Vectors),
        ("has_wanted", Values),
    ]


def view_of(pairs: NDArray[np.float64]) -> Vectors:
    """A view of an N x 2 array in any memory order, without a copy."""
    if pairs.dtype not in (np.float32, np.float64) or pairs.ndim != 2 or pairs.shape[1] != 2:
        raise ValueError(f"need N x 2 floats or doubles, not {pairs.shape} of {pairs.dtype}")
    row, column = pairs.strides
    if row <= 0:
        raise ValueError("rows must run forwards in memory; copy the array first")
    return Vectors(pairs.ctypes.data, pairs.ctypes.data + column, row, pairs.dtype == np.float64)


class Flock:
    """Keeps `position`, `velocity` and `seen` up to date as it steps."""

    def __init__(
        self, library: str, position: NDArray[np.float64], velocity: NDArray[np.float64]
    ) -> None:
        if len(position) != len(velocity):
            raise ValueError(f"{len(position)} positions but {len(velocity)} velocities")
        self.position, self.velocity = position, velocity
        self.seen = np.zeros(len(position), np.uint32)
        self._agents = Agents(
            ctypes.sizeof(Agents),
            len(position),
            view_of(position),
            view_of(velocity),
            seen=Values(self.seen.ctypes.data, 0),
        )
        self._drove = ctypes.CDLL(library)
        self._flock = c_void_p()
        self._call("drove_flock_create", None, byref(self._flock))
        self._call("drove_flock_add", self._flock, byref(self._agents))

    def _call(self, function: str, *arguments: object) -> None:
        error = ctypes.create_string_buffer(512)
        if getattr(self._drove, function)(*arguments, error) != 0:
            raise ValueError(error.value.decode())

    def step(self, dt: float) -> None:
        self._call("drove_flock_step", self._flock, c_float(dt))
        self._call("drove_flock_read", self._flock, None, byref(self._agents))

    def close(self) -> None:
        self._drove.drove_flock_destroy(self._flock)
        self._flock = c_void_p()


def main() -> None:
    random = np.random.default_rng(1)
    position = random.uniform(0, 627, (100_000, 2))
    velocity = random.normal(0, 0.7, (100_000, 2))
    flock = Flock(sys.argv[1] if len(sys.argv) > 1 else "libdrove-kernel.so.1", position, velocity)
    for _ in range(30):
        flock.step(1 / 30)
    print(f"each of {len(position)} agents sees {flock.seen.mean():.0f} others")
    flock.close()


if __name__ == "__main__":
    main()
