"""The C structs. Each has the name of its drove_ twin, against which a test checks it."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Mapping
from ctypes import c_char, c_char_p, c_double, c_float, c_int, c_size_t
from ctypes import c_uint32, c_uint64, c_void_p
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


class Struct(ctypes.Structure):
    """Starts as zeros, with its size if it has that field."""

    def __init__(self, *values: Any, **named: Any) -> None:
        super().__init__(*values)
        if hasattr(self, "size"):
            self.size = ctypes.sizeof(self)
        self.update(named)

    @classmethod
    def kinds(cls) -> dict[str, Any]:
        return {field[0]: field[1] for field in cls._fields_ if field[0] != "size"}

    def update(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            kinds = self.kinds()
            if name not in kinds:
                raise unknown("setting", name, list(kinds))
            is_unsigned = kinds[name] in UNSIGNED
            setattr(self, name, check_unsigned(name, value, kinds[name]) if is_unsigned else value)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.kinds()}


def fields(*runs: tuple[Any, str]) -> list[tuple[str, Any]]:
    """Each run is a type and the names that have it, as in a C declaration."""
    return [(name, kind) for kind, names in runs for name in names.split()]


class Error(Struct):
    _fields_ = fields((c_char * 512, "message"))


class Options(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_int, "isa"),
        (c_uint32, "threads budget extra_columns"),
        (c_size_t, "capacity"),
        (c_double, "min_x min_y max_x max_y"),
        (c_void_p, "executor executor_context allocate release allocator_context"),
        (c_uint64, "fixed_origin"),
        (c_uint32, "fixed_grid dimensions"),
        (c_double, "min_z max_z wrap_x wrap_y wrap_z"),
        (c_uint64, "contact_passes"),
        (c_double, "skin"),
        (c_uint64, "image_columns"),
    )


class Profile(Struct):
    _fields_ = fields(
        (c_uint32, "size"),
        (c_float, "sight space view_degrees cohesion alignment separation"),
        (c_float, "max_speed max_acceleration"),
        (c_uint32, "driven"),
        (c_float, "min_speed responsiveness look_ahead time_gap crowding keep_right"),
    )


class Vectors(Struct):
    _fields_ = fields((c_void_p, "x y"), (c_size_t, "stride"), (c_int, "precision"))


class Values(Struct):
    _fields_ = fields((c_void_p, "data"), (c_size_t, "stride"))


class Agents(Struct):
    _fields_ = fields(
        (c_size_t, "size count"),
        (Vectors, "position velocity heading force"),
        (Values, "profile group max_speed seen handle"),
        (Values, "position_z velocity_z heading_z force_z id ghost radius mass"),
        (Vectors, "wanted"),
        (Values, "wanted_z has_wanted"),
    )


class Steering(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (Vectors, "acceleration cohesion alignment separation"),
        (Values, "seen acceleration_z cohesion_z alignment_z separation_z"),
        (Vectors, "displacement"),
        (Values, "displacement_z"),
    )


class Arrays(Struct):
    _fields_ = fields(
        (c_size_t, "size count"),
        (c_double, "origin_x origin_y"),
        (c_void_p, "x y vx vy index seen profile group force_x force_y max_speed"),
        (c_void_p, "acceleration_x acceleration_y previous_x previous_y previous_vx previous_vy"),
        (c_void_p * 16, "extra"),
        (c_double, "origin_z"),
        (c_void_p, "z vz force_z acceleration_z previous_z previous_vz"),
        (c_void_p, "id ghost radius mass wanted_x wanted_y wanted_z has_wanted"),
    )


class Origin(Struct):
    _fields_ = fields((c_double, "x y z"), (c_uint64, "steps placings age"))


class Stats(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_int, "isa"),
        (c_uint32, "lanes threads workers"),
        (c_uint64, "bytes pairs_evaluated cut_short"),
        (c_double, "step_seconds copy_seconds bin_seconds forces_seconds integrate_seconds"),
        (c_double, "waiting_seconds serial_seconds imbalance host_seconds"),
        (c_float, "cell_width cell_height"),
        (c_double, "cell_depth backoff_seconds"),
    )


class Shape(Struct):
    _fields_ = fields(
        (c_int, "kind"), (c_size_t, "count"), (Vectors, "corners"), (c_char_p, "name")
    )


class GroundPlan(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_void_p, "shapes"),
        (c_size_t, "shape_count"),
        (c_double, "origin_x origin_y"),
        (c_void_p, "allocate release allocator_context"),
        (c_size_t, "vertex_count triangle_count"),
        (Vectors, "vertices"),
        (Values, "heights"),
        (c_void_p, "triangles"),
        (c_float, "max_step"),
        (c_uint32, "reserved"),
        (c_size_t, "cut_off_triangles"),
        (c_void_p, "shape_z"),
        (c_uint64, "source_digest"),
    )


class Level(Struct):
    _fields_ = fields(
        (c_size_t, "size vertex_count triangle_count"),
        (Vectors, "vertices"),
        (Values, "heights"),
        (c_void_p, "triangles"),
        (c_uint32, "clockwise baked"),
        (c_double, "max_slope max_step water"),
        (c_void_p, "progress progress_context"),
        (c_double, "headroom"),
    )


class GroundSummary(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_double, "origin_x origin_y min_x min_y max_x max_y"),
        (c_uint32, "enclosed gates"),
        (c_size_t, "walls triangles"),
        (c_uint64, "bytes"),
        (c_size_t, "layers cut_off_triangles"),
    )


class Surface(Struct):
    _fields_ = fields((c_float, "height"), (c_float * 3, "normal"))


class Wall(Struct):
    _fields_ = fields((c_double, "x0 y0 x1 y1"), (c_int, "kind"), (c_uint32, "gate"))


class RouterOptions(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_void_p, "ground allocate release allocator_context"),
        (c_double, "radius"),
    )


class Walkers(Struct):
    _fields_ = fields(
        (c_size_t, "size count"),
        (Vectors, "position"),
        (Values, "goal speed"),
        (Vectors, "wanted"),
        (Values, "distance"),
        (Vectors, "previous"),
        (Values, "radius"),
        (Vectors, "velocity"),
        (Values, "z"),
    )


class SimOptions(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_void_p, "ground kernel"),
        (c_uint64, "seed"),
        (c_double, "step_seconds"),
        (c_uint32, "max_substeps"),
        (c_float, "grass_span"),
    )


class SimStats(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_uint64, "seed steps"),
        (c_double, "step_seconds seconds dropped_seconds"),
        (c_uint32, "dogs"),
        (c_float, "dog_speed"),
        (c_uint64, "bytes decided cast_rays touched_walls"),
        (c_double, "bin_seconds dogs_seconds fields_seconds steer_seconds decide_seconds"),
        (c_double, "move_seconds people_seconds"),
        (c_uint64, "people_added arrived walking without_route route_bytes"),
    )


class Traits(Struct):
    _fields_ = fields(
        (c_uint32, "size"),
        (c_float, "drag turn_degrees dog_range alarm_seconds contagion crowding slowest_share"),
        (c_float, "ray_length herd_range herd_size regrow_seconds dog_speed flee_gain"),
        (c_float, "pace_spread boldness bout_seconds climbing"),
    )


class State(Struct):
    _fields_ = fields(
        (c_uint32, "size"),
        (c_char * 28, "name"),
        (c_float, "sight space view_degrees cohesion alignment separation max_speed flight"),
        (c_float, "grass clearing herding avoidance wall_push wander appetite halting"),
    )


class Transition(Struct):
    _fields_ = fields(
        (c_uint32, "size from to"),
        (c_float, "per_second min_alarm max_alarm min_grass max_grass min_seen max_seen"),
        (c_float, "min_lost max_lost min_room max_room"),
    )


class Sheep(Struct):
    _fields_ = fields(
        (c_size_t, "size count"),
        (Vectors, "position velocity heading"),
        (Values, "state alarm id"),
        (Vectors, "shown"),
        (Values, "height normal z"),
    )


class Change(Struct):
    _fields_ = fields((c_uint64, "step"), (c_uint32, "id from to"))


class Explanation(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_float * 2, "outside flight herding avoidance clearing"),
        (c_float * 2 * 16, "ahead around"),
    )


class People(Struct):
    _fields_ = fields(
        (c_size_t, "size count"),
        (Vectors, "position velocity"),
        (Values, "goal"),
        (Vectors, "own_goal"),
        (Values, "speed radius leaves id state"),
        (Vectors, "heading shown"),
        (Values, "height z own_goal_z"),
    )


class DogOptions(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_double, "x y"),
        (c_char_p, "policy"),
        (c_float, "speed"),
        (c_uint32, "loop"),
        (Vectors, "path"),
        (c_size_t, "path_count"),
        (c_double, "z"),
        (Values, "path_z"),
    )


class Dog(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_uint32, "id"),
        (c_char_p, "policy"),
        (c_double, "x y shown_x shown_y target_x target_y"),
        (c_float, "vx vy heading_x heading_y"),
        (Surface, "surface shown_surface"),
    )


class Order(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_double, "x y"),
        (c_float, "speed berth"),
        (c_double, "berth_x berth_y z"),
    )


class AgentFileOptions(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_uint32, "dimensions goals"),
        (c_char_p, "columns frame"),
        (c_int, "units"),
        (c_uint32, "reserved"),
        (c_double, "scale longitude latitude"),
    )


class Demonstration(Struct):
    _fields_ = fields((c_float, "dog_x dog_y way_x way_y target_x target_y"))


class Lesson(Struct):
    _fields_ = fields(
        (Demonstration, "whole"),
        (c_float, "rear_x rear_y rear_way_x rear_way_y group_x group_y group_vx group_vy"),
        (c_float, "spread depth share at_gate"),
        (c_float * 7, "room"),
    )


class Network(Struct):
    _fields_ = fields(
        (c_size_t, "size"),
        (c_uint32, "layers"),
        (c_uint32 * 8, "widths"),
        (c_void_p, "weights"),
        (c_uint64, "inputs"),
    )
