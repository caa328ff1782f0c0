"""Lessons, and the networks that learned dogs steer with. docs/learning.md has the method."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _functions as c
from . import _structs
from ._arrays import Array, address, as_numbers
from ._attributes import FixedAttributes
from ._errors import BadInput
from ._resource import Resource
from .scene import c_text

LESSON_INPUTS = 19
MAX_LAYERS = 8


class Network(FixedAttributes):
    """Fully connected, from 2 or 19 inputs to 2 outputs, with x / (1 + |x|) between its layers.

    Each layer has a row for each unit: its bias, and then a weight for each input.
    """

    layers: list[Array] = []

    def __init__(self, layers: Sequence[ArrayLike]) -> None:
        self.layers = [as_numbers("a layer", layer).astype(np.float32) for layer in layers]
        self._struct()

    @classmethod
    def _copy_of(cls, pointer: Any) -> Network:
        network = _structs.Network.from_address(pointer)
        widths = [network.inputs or 2, *network.widths[: network.layers]]
        layers = []
        at = network.weights
        for inputs, units in zip(widths, widths[1:]):
            layers.append(np.array((ctypes.c_float * (inputs + 1) * units).from_address(at)))
            at += layers[-1].nbytes
        return cls(layers)

    @classmethod
    def default(cls) -> Network:
        """The one that a learned dog starts with."""
        return cls._copy_of(c.default_network())

    @classmethod
    def from_file(cls, path: str | os.PathLike[str]) -> Network:
        """Weights from drove train."""
        weights = Resource(lambda to: c.weights_read(c_text(path), to), c.weights_destroy)
        return cls._copy_of(weights.pointer.value)

    def _struct(self) -> _structs.Network:
        shapes = [layer.shape for layer in self.layers]
        if not 1 <= len(shapes) <= MAX_LAYERS or any(
            len(shape) != 2 or shape[1] < 2 for shape in shapes
        ):
            raise BadInput(
                f"a network has 1 to {MAX_LAYERS} layers, each of shape (units, 1 + inputs)"
            )
        if any(after[1] != before[0] + 1 for before, after in zip(shapes, shapes[1:])):
            raise BadInput(
                f"the layers have shapes {shapes}; each must take the units of the one before"
            )
        weights = np.concatenate([layer.ravel() for layer in self.layers]).astype(np.float32)
        network = _structs.Network(
            layers=len(shapes), weights=address(weights), inputs=shapes[0][1] - 1
        )
        network.widths[: len(shapes)] = [shape[0] for shape in shapes]
        network.kept_alive = weights
        return network


def read_lessons(path: str | os.PathLike[str]) -> tuple[Array, bool]:
    """A file from --record, as records of drove_lesson, and whether it fills more than `whole`."""
    count, missing = ctypes.c_size_t(), ctypes.c_char_p()
    rows = Resource(
        lambda to: c.lessons_read(c_text(path), to, ctypes.byref(count), ctypes.byref(missing)),
        c.py_free,
    )
    memory = bytearray(ctypes.string_at(rows.pointer, count.value * ctypes.sizeof(_structs.Lesson)))
    return np.frombuffer(memory, _structs.Lesson), missing.value is None


def encode_lessons(lessons: Array) -> tuple[Array, Array]:
    """What a network is given, and what it should answer."""
    if getattr(lessons, "dtype", None) != np.dtype(_structs.Lesson):
        raise BadInput("lessons must come from read_lessons or Dogs.lesson")
    rows = np.ascontiguousarray(lessons).ravel()
    inputs = np.empty((len(rows), LESSON_INPUTS), np.float32)
    outputs = np.empty((len(rows), 2), np.float32)
    c.py_encode_lessons(address(rows), len(rows), address(inputs), address(outputs))
    return inputs, outputs
