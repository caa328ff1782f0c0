"""The C functions, without drove_ before their names. A test checks them against the headers."""

from __future__ import annotations

import ctypes
import itertools
from collections.abc import Callable

from ._library import fallible, function
from ._structs import Origin, Vectors

INT, U32, U64, SIZE = ctypes.c_int, ctypes.c_uint32, ctypes.c_uint64, ctypes.c_size_t
FLOAT, DOUBLE = ctypes.c_float, ctypes.c_double
POINTER, TEXT = ctypes.c_void_p, ctypes.c_char_p

version = function("version", TEXT)
isa_name = function("isa_name", TEXT, INT)
isa_available = function("isa_available", INT, INT)
options_init = function("options_init", None, POINTER, SIZE)
flock_create = fallible("flock_create", POINTER, POINTER)
flock_destroy = function("flock_destroy", None, POINTER)
flock_set_profiles = fallible("flock_set_profiles", POINTER, POINTER, SIZE)
flock_count = function("flock_count", SIZE, POINTER)
flock_add = fallible("flock_add", POINTER, POINTER)
flock_remove = fallible("flock_remove", POINTER, POINTER, SIZE)
flock_write = fallible("flock_write", POINTER, POINTER, POINTER)
flock_read = fallible("flock_read", POINTER, POINTER, POINTER)
flock_hash = function("flock_hash", U64, POINTER)
steer = fallible("steer", POINTER, POINTER, POINTER)
flock_bin = function("flock_bin", None, POINTER)
flock_steer = function("flock_steer", None, POINTER)
flock_arrays = function("flock_arrays", None, POINTER, POINTER, SIZE)
flock_origin = function("flock_origin", Origin, POINTER)
flock_set_origin = fallible("flock_set_origin", POINTER, Origin)
flock_listen = fallible("flock_listen", POINTER, POINTER, POINTER)
flock_time_phases = function("flock_time_phases", None, POINTER, INT)
flock_stats = function("flock_stats", None, POINTER, POINTER, SIZE)
ground_plan_init = function("ground_plan_init", None, POINTER, SIZE)
ground_create = fallible("ground_create", POINTER, POINTER)
ground_destroy = function("ground_destroy", None, POINTER)
ground_summarise = function("ground_summarise", None, POINTER, POINTER, SIZE)
router_options_init = function("router_options_init", None, POINTER, SIZE)
router_create = fallible("router_create", POINTER, POINTER)
router_destroy = function("router_destroy", None, POINTER)
router_set_goal = fallible("router_set_goal", POINTER, U32, Vectors, SIZE)
router_set_gate = fallible("router_set_gate", POINTER, U32, INT)
router_route = fallible("router_route", POINTER, POINTER, POINTER)
router_sweep = fallible("router_sweep", POINTER, POINTER, POINTER)
goal_create = fallible("goal_create", POINTER, Vectors, SIZE, FLOAT, POINTER)
goal_destroy = function("goal_destroy", None, POINTER)
sim_set_goal = fallible("sim_set_goal", POINTER, U32, Vectors, SIZE)
sim_goal_corner = function("sim_goal_corner", INT, POINTER, U32, SIZE, POINTER, POINTER)
sim_count_people = function("sim_count_people", SIZE, POINTER)
sim_add_people = fallible("sim_add_people", POINTER, POINTER)
sim_scatter_people = fallible("sim_scatter_people", POINTER, POINTER, Vectors, SIZE)
sim_check_area = fallible("sim_check_area", POINTER, Vectors, SIZE, FLOAT)
sim_send_people = fallible("sim_send_people", POINTER, POINTER, POINTER)
sim_remove_people = fallible("sim_remove_people", POINTER, POINTER, SIZE)
sim_read_people = fallible("sim_read_people", POINTER, POINTER)
sim_people_flock = function("sim_people_flock", POINTER, POINTER)
sim_options_init = function("sim_options_init", None, POINTER, SIZE)
sim_create = fallible("sim_create", POINTER, POINTER)
sim_destroy = function("sim_destroy", None, POINTER)
sim_traits = function("sim_traits", None, POINTER, POINTER, SIZE)
sim_set_traits = fallible("sim_set_traits", POINTER, POINTER)
sim_state = function("sim_state", INT, POINTER, U32, POINTER, SIZE)
sim_set_state = fallible("sim_set_state", POINTER, U32, POINTER)
transition_init = function("transition_init", None, POINTER, SIZE)
sim_transition = function("sim_transition", INT, POINTER, U32, POINTER, SIZE)
sim_set_transitions = fallible("sim_set_transitions", POINTER, POINTER, SIZE)
sim_count = function("sim_count", SIZE, POINTER)
sim_add = fallible("sim_add", POINTER, POINTER)
sim_scatter = fallible("sim_scatter", POINTER, SIZE, Vectors, SIZE)
sim_remove = fallible("sim_remove", POINTER, POINTER, SIZE)
sim_read = fallible("sim_read", POINTER, POINTER)
sim_changes = function("sim_changes", SIZE, POINTER, U64, POINTER, SIZE)
sim_explain = function("sim_explain", INT, POINTER, U32, POINTER, SIZE)
dog_options_init = function("dog_options_init", None, POINTER, SIZE)
policy_name = function("policy_name", TEXT, U32)
sim_add_dog = fallible("sim_add_dog", POINTER, POINTER, POINTER)
sim_remove_dog = fallible("sim_remove_dog", POINTER, U32)
sim_send_dog = fallible("sim_send_dog", POINTER, U32, DOUBLE, DOUBLE)
sim_move_dog = fallible("sim_move_dog", POINTER, U32, DOUBLE, DOUBLE)
sim_dog_route = function("sim_dog_route", INT, POINTER, U32, SIZE, POINTER, POINTER)
sim_set_policy = fallible("sim_set_policy", POINTER, U32, TEXT)
sim_set_gate = fallible("sim_set_gate", POINTER, U32, INT)
sim_gate_is_open = function("sim_gate_is_open", INT, POINTER, U32)
sim_set_pen = fallible("sim_set_pen", POINTER, Vectors, SIZE)
sim_penned = function("sim_penned", SIZE, POINTER)
sim_set_waypoints = fallible("sim_set_waypoints", POINTER, Vectors, SIZE)
sim_pen_corner = function("sim_pen_corner", INT, POINTER, SIZE, POINTER, POINTER)
sim_waypoint = function("sim_waypoint", INT, POINTER, SIZE, POINTER, POINTER)
sim_advance = fallible("sim_advance", POINTER, DOUBLE)
sim_save = function("sim_save", SIZE, POINTER, POINTER, SIZE)
sim_load = fallible("sim_load", POINTER, POINTER, SIZE, POINTER)
sim_hash = function("sim_hash", U64, POINTER)
sim_measure = function("sim_measure", None, POINTER, POINTER, SIZE)
sim_time_phases = function("sim_time_phases", None, POINTER, INT)
sim_flock = function("sim_flock", POINTER, POINTER)
sim_lesson = function("sim_lesson", INT, POINTER, U32, POINTER, POINTER)
default_network = function("default_network", POINTER)
sim_teach_dog = fallible("sim_teach_dog", POINTER, U32, POINTER)
agent_file_options_init = function("agent_file_options_init", None, POINTER, SIZE)
agent_file_open = fallible("agent_file_open", TEXT, POINTER, POINTER)
agent_file_warning_at = function("agent_file_warning_at", TEXT, POINTER, SIZE)
agent_file_origin = function("agent_file_origin", INT, POINTER, POINTER, POINTER)
agent_file_destroy = function("agent_file_destroy", None, POINTER)
agent_file_agents = function("agent_file_agents", None, POINTER, POINTER, SIZE)
agent_file_people = function("agent_file_people", None, POINTER, POINTER, SIZE)
agent_file_id = function("agent_file_id", TEXT, POINTER, SIZE)
agent_file_has_ids = function("agent_file_has_ids", INT, POINTER)
agent_file_line = function("agent_file_line", SIZE, POINTER, SIZE)
lessons_read = fallible("lessons_read", TEXT, POINTER, POINTER, POINTER)
weights_read = fallible("weights_read", TEXT, POINTER)
weights_destroy = function("weights_destroy", None, POINTER)
level_init = function("level_init", None, POINTER, SIZE)
navmesh_bake = fallible("navmesh_bake", POINTER, POINTER)
navmesh_plan = function("navmesh_plan", None, POINTER, POINTER)
navmesh_warning = function("navmesh_warning", TEXT, POINTER, SIZE)
navmesh_destroy = function("navmesh_destroy", None, POINTER)
scene_read_with_progress = fallible(
    "scene_read_with_progress", TEXT, TEXT, POINTER, SIZE, POINTER, POINTER, POINTER
)
scene_destroy = function("scene_destroy", None, POINTER)
scene_options = function("scene_options", None, POINTER, POINTER, SIZE)
scene_duration = function("scene_duration", DOUBLE, POINTER)
scene_start = fallible("scene_start", POINTER, POINTER, POINTER)
scene_is_won = function("scene_is_won", INT, POINTER, POINTER, DOUBLE)
scene_work_gates = function("scene_work_gates", None, POINTER, POINTER)
scene_gate_will_open = function("scene_gate_will_open", INT, POINTER, POINTER, U32)
scene_admit_people = fallible("scene_admit_people", POINTER, POINTER)
scene_count_people = function("scene_count_people", SIZE, POINTER)
scene_sheep_name = function("scene_sheep_name", TEXT, POINTER, U32)
scene_person_name = function("scene_person_name", TEXT, POINTER, U32)
scene_file = function("scene_file", TEXT, POINTER, SIZE)
scene_warning = function("scene_warning", TEXT, POINTER, SIZE)
scene_check_routes = fallible("scene_check_routes", *[POINTER] * 5)
scene_y_runs_down = function("scene_y_runs_down", INT, POINTER)
py_step_flock = fallible("py_step_flock", POINTER, FLOAT, POINTER)
py_step_sim = fallible("py_step_sim", POINTER, POINTER, INT, POINTER)
py_guide_dog = fallible("py_guide_dog", POINTER, U32, POINTER)
py_walkable = function("py_walkable", None, POINTER, POINTER, SIZE, POINTER)
py_clearance = function("py_clearance", None, POINTER, POINTER, SIZE, POINTER)
py_surface = function("py_surface", None, POINTER, POINTER, SIZE, POINTER)
py_hex_at = function("py_hex_at", None, POINTER, POINTER, SIZE, POINTER)
py_hex_centre = function("py_hex_centre", None, POINTER, POINTER, SIZE, POINTER)
py_walls = function("py_walls", None, POINTER, SIZE, POINTER)
py_triangles = function("py_triangles", None, POINTER, SIZE, POINTER)
py_grass = function("py_grass", None, POINTER, POINTER, SIZE, POINTER)
py_flight = function("py_flight", None, POINTER, POINTER, SIZE, POINTER)
py_hex_links = function("py_hex_links", None, POINTER, POINTER, SIZE, POINTER)
py_free_run = function("py_free_run", None, POINTER, POINTER, SIZE, POINTER)
py_goal_route = function("py_goal_route", None, POINTER, POINTER, SIZE, POINTER)
py_dogs = function("py_dogs", None, POINTER, SIZE, POINTER)
py_encode_lessons = function("py_encode_lessons", None, POINTER, SIZE, INT, POINTER, POINTER)
py_free = function("py_free", None, POINTER)
py_query = fallible("py_query", POINTER, POINTER, SIZE, POINTER, POINTER, SIZE)
py_herding_create = fallible("py_herding_create", POINTER, U32, U32, U32, POINTER)
py_herding_destroy = function("py_herding_destroy", None, POINTER)
py_herding_advance = fallible(
    "py_herding_advance", POINTER, POINTER, POINTER, POINTER, POINTER, POINTER
)
py_herding_sim = function("py_herding_sim", POINTER, POINTER, U32)


def listed(text_of: Callable[[int], bytes | None]) -> list[bytes]:
    """For a function that gives NULL past its last."""
    return list(filter(None, itertools.takewhile(bool, map(text_of, itertools.count()))))


ISA_NAMES = [name.decode() for name in listed(isa_name)]


def instruction_sets() -> list[str]:
    """Those that this machine can run."""
    return [name for isa, name in enumerate(ISA_NAMES) if isa and isa_available(isa)]


def policies() -> list[str]:
    """The names of dogs' built-in policies."""
    return [name.decode() for name in listed(policy_name)]
