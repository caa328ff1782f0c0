"""Agent files, as docs/commands.md describes them."""

from __future__ import annotations

import ctypes
import os
import warnings
from typing import NamedTuple

import numpy as np

from . import _functions as c
from . import _structs
from ._arrays import Array
from ._errors import BadInput, DroveWarning
from ._resource import Resource
from .scene import c_text


class AgentFile(NamedTuple):
    """`ids` is None if the file has none, and so is `goals`. A goal that is blank is NaN."""

    positions: Array
    velocities: Array
    ids: list[str] | None
    goals: Array | None
    lines: list[int]


def copy_of(view: _structs.Vectors, z: int | None, count: int, dimensions: int) -> Array:
    result = np.zeros((count, dimensions))
    dtype = np.dtype(np.float64 if view.precision else np.float32)
    stride = view.stride or dtype.itemsize
    for column, start in zip(result.T, [view.x, view.y, z]):
        if start and count:
            memory = (ctypes.c_char * ((count - 1) * stride + dtype.itemsize)).from_address(start)
            column[:] = np.ndarray(count, dtype, memoryview(memory), strides=[stride])
    return result


def read_agents(
    path: str | os.PathLike[str], dimensions: int = 2, *, goals: bool = False
) -> AgentFile:
    """Reads a CSV file as the drove command does. With `goals`, it reads goal_x and goal_y too."""
    if dimensions not in (2, 3) or (goals and dimensions == 3):
        raise BadInput("dimensions must be 2 or 3, and 2 with goals")
    read = c.agent_file_read_3d if dimensions == 3 else c.agent_file_read
    read = c.agent_file_read_people if goals else read
    with Resource(lambda to: read(c_text(path), to), c.agent_file_destroy) as file:
        agents, people = _structs.Agents(), _structs.People()
        c.agent_file_agents(file, ctypes.byref(agents), ctypes.sizeof(agents))
        c.agent_file_people(file, ctypes.byref(people), ctypes.sizeof(people))
        if c.agent_file_warning(file):
            warnings.warn(
                c.agent_file_warning(file).decode(errors="replace"), DroveWarning, stacklevel=2
            )
        rows = range(agents.count)
        ids = (c.agent_file_id(file, row).decode(errors="surrogateescape") for row in rows)
        return AgentFile(
            copy_of(agents.position, agents.position_z.data, len(rows), dimensions),
            copy_of(agents.velocity, agents.velocity_z.data, len(rows), dimensions),
            list(ids) if c.agent_file_has_ids(file) else None,
            copy_of(people.own_goal, None, len(rows), 2) if people.own_goal.x else None,
            [c.agent_file_line(file, row) for row in rows],
        )
