"""Agent files, as docs/commands.md describes them."""

from __future__ import annotations

import ctypes
import os
import warnings
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from . import _functions as c
from . import _structs
from ._arrays import Array, address
from ._checks import unknown
from ._errors import DroveWarning
from ._names import listed
from ._resource import Resource
from ._text import text_of, texts_of
from .scene import c_text

UNITS = ["auto", "metres", "degrees"]  # drove_units


class AgentFile(NamedTuple):
    """`ids` is None if the file has none, and so is `goals`. A goal that is blank is NaN."""

    positions: Array
    velocities: Array
    ids: list[str] | None
    goals: Array | None
    lines: list[int]
    origin: tuple[float, float] | None  # the longitude and latitude of (0, 0)


def copy_of(view: _structs.Vectors, count: int, dimensions: int = 2) -> Array:
    dtype = np.dtype(np.float64 if view.precision else np.float32)
    parts = [(view.x, view.stride), (view.y, view.stride), (view.z.data, view.z.stride)]
    result = np.zeros((count, dimensions))
    for column, (start, stride) in zip(result.T, parts):
        stride = stride or dtype.itemsize
        if start and count:
            memory = (ctypes.c_char * ((count - 1) * stride + dtype.itemsize)).from_address(start)
            column[:] = np.ndarray(count, dtype, memoryview(memory), strides=[stride])
    return result


def read_agents(
    path: str | os.PathLike[str],
    dimensions: int = 2,
    *,
    goals: bool = False,
    columns: Mapping[str, str | int | None] | None = None,
    frame: float | str | None = None,
    units: str = "auto",
    scale: float = 1,
    origin: tuple[float, float] = (np.nan, np.nan),
) -> AgentFile:
    """Reads a CSV file as the drove command does, and refuses what it would.

    goals: whether to read goal_x and goal_y too.
    columns: the file's own names, as in {"x": "east", "id": "tag"}; None ignores a column.
        For a file with no header, their numbers from 1, as in {"x": 3, "y": 4}.
    frame: of a track, the one to take: its value, "first" or "last"; or "latest" for each
        id's last row.
    units: "degrees" for longitude and latitude, or "metres" to say that they are not.
    scale: metres for each unit of the file.
    origin: where degrees are measured from; by default their south-west corner.
    """
    if units not in UNITS:
        raise unknown("unit", units, UNITS)
    options = _structs.AgentFileOptions()
    c.agent_file_options_init(ctypes.byref(options), ctypes.sizeof(options))
    options.update(
        {"dimensions": dimensions, "goals": goals, "units": UNITS.index(units), "scale": scale}
    )
    names = {key: "" if name is None else name for key, name in (columns or {}).items()}
    options.columns = c_text(",".join(f"{key}={name}" for key, name in names.items()))
    options.frame = None if frame is None else c_text(str(frame))
    options.longitude, options.latitude = origin
    with Resource(
        lambda to: c.agent_file_read(c_text(path), ctypes.byref(options), to), c.agent_file_destroy
    ) as file:
        agents, people = _structs.Agents(), _structs.People()
        c.agent_file_agents(file, ctypes.byref(agents), ctypes.sizeof(agents))
        c.agent_file_people(file, ctypes.byref(people), ctypes.sizeof(people))
        for warning in listed(lambda index: c.agent_file_warning(file, index)):
            warnings.warn(text_of(warning), DroveWarning, stacklevel=2)
        east, north = ctypes.c_double(), ctypes.c_double()
        has_origin = c.agent_file_origin(file, ctypes.byref(east), ctypes.byref(north))
        count = agents.count
        lines = np.empty(count, np.uintp)
        ids = np.empty(c.py_agent_file_rows(file, count, address(lines), None), np.uint8)
        c.py_agent_file_rows(file, count, address(lines), address(ids))
        return AgentFile(
            copy_of(agents.position, count, dimensions),
            copy_of(agents.velocity, count, dimensions),
            texts_of(ids.tobytes()) if c.agent_file_has_ids(file) else None,
            copy_of(people.own_goal, count) if people.own_goal.x else None,
            lines.tolist(),
            (east.value, north.value) if has_origin else None,
        )
