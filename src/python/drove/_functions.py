"""The C functions, less drove_. tools/generate-bindings writes this from the headers."""

import ctypes as ct

from . import _structs as s
from ._library import fallible, function

POINTER = ct.c_void_p

version = function("version", ct.c_char_p)
isa_name = function("isa_name", ct.c_char_p, ct.c_int)
isa_available = function("isa_available", ct.c_int, ct.c_int)
options_init = function("options_init", ct.c_int, POINTER, ct.c_size_t)
flock_create = fallible("flock_create", POINTER, POINTER)
flock_destroy = function("flock_destroy", None, POINTER)
profile_init = function("profile_init", ct.c_int, POINTER, ct.c_size_t)
flock_set_profiles = fallible("flock_set_profiles", POINTER, POINTER, ct.c_size_t)
flock_profile = function("flock_profile", ct.c_int, POINTER, ct.c_size_t, POINTER, ct.c_size_t)
agents_init = function("agents_init", ct.c_int, POINTER, ct.c_size_t)
flock_count = function("flock_count", ct.c_size_t, POINTER)
flock_add = fallible("flock_add", POINTER, POINTER)
flock_remove = fallible("flock_remove", POINTER, POINTER, ct.c_size_t)
flock_write = fallible("flock_write", POINTER, POINTER, POINTER)
flock_read = fallible("flock_read", POINTER, POINTER, POINTER)
flock_step = fallible("flock_step", POINTER, ct.c_float)
flock_query = fallible(
    "flock_query",
    POINTER,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    POINTER,
    POINTER,
    ct.c_size_t,
    POINTER,
)
flock_hash = function("flock_hash", ct.c_uint64, POINTER)
flock_snapshot = fallible("flock_snapshot", POINTER, POINTER)
flock_roll_back = fallible("flock_roll_back", POINTER, POINTER)
snapshot_bytes = function("snapshot_bytes", ct.c_size_t, POINTER)
snapshot_destroy = function("snapshot_destroy", None, POINTER)
steering_init = function("steering_init", ct.c_int, POINTER, ct.c_size_t)
steer = fallible("steer", POINTER, POINTER, POINTER)
flock_time_phases = function("flock_time_phases", None, POINTER, ct.c_int)
flock_stats = function("flock_stats", None, POINTER, POINTER, ct.c_size_t)
flock_bin = function("flock_bin", None, POINTER)
flock_keep_order = function("flock_keep_order", ct.c_int, POINTER)
flock_is_binned = function("flock_is_binned", ct.c_int, POINTER)
flock_steer = function("flock_steer", ct.c_int, POINTER)
flock_integrate = fallible("flock_integrate", POINTER, ct.c_float)
flock_arrays = function("flock_arrays", None, POINTER, POINTER, ct.c_size_t)
flock_locate = fallible(
    "flock_locate", POINTER, POINTER, ct.c_size_t, POINTER, POINTER, ct.c_size_t
)
flock_origin = function("flock_origin", s.Origin, POINTER)
flock_set_origin = fallible("flock_set_origin", POINTER, s.Origin)
flock_restore = fallible("flock_restore", POINTER, POINTER)
flock_parallel_for = function(
    "flock_parallel_for", None, POINTER, ct.c_uint32, ct.c_uint32, POINTER, POINTER
)
flock_run_jobs = function("flock_run_jobs", None, POINTER, ct.c_uint32, POINTER, POINTER)
flock_step_with = fallible("flock_step_with", POINTER, ct.c_float, POINTER, POINTER, POINTER)
flock_confine = function("flock_confine", None, POINTER, POINTER, POINTER)
flock_share_contacts = function("flock_share_contacts", None, POINTER, POINTER, POINTER)
flock_spans = function(
    "flock_spans",
    ct.c_size_t,
    POINTER,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    POINTER,
    ct.c_size_t,
)
flock_listen = fallible("flock_listen", POINTER, POINTER, POINTER)
workers_for = function("workers_for", ct.c_uint32, ct.c_size_t, ct.c_uint32)
flock_trace = function("flock_trace", None, POINTER, POINTER, POINTER)
device_listed = function("device_listed", ct.c_int, ct.c_uint32, POINTER, ct.c_size_t)
device_open = fallible("device_open", ct.c_char_p, POINTER)
device_adopt = fallible("device_adopt", POINTER, POINTER)
device_describe = function("device_describe", None, POINTER, POINTER, ct.c_size_t)
device_close = function("device_close", None, POINTER)
flock_wait = fallible("flock_wait", POINTER, POINTER)
flock_buffers = fallible("flock_buffers", POINTER, POINTER, ct.c_size_t)
ground_plan_init = function("ground_plan_init", ct.c_int, POINTER, ct.c_size_t)
ground_create = fallible("ground_create", POINTER, POINTER)
ground_destroy = function("ground_destroy", None, POINTER)
ground_summarise = function("ground_summarise", None, POINTER, POINTER, ct.c_size_t)
ground_walkable = function(
    "ground_walkable", ct.c_int, POINTER, ct.c_double, ct.c_double, ct.c_double
)
ground_clearance = function(
    "ground_clearance", ct.c_double, POINTER, ct.c_double, ct.c_double, ct.c_double
)
ground_surface = function(
    "ground_surface", s.Surface, POINTER, ct.c_double, ct.c_double, ct.c_double
)
ground_locate = function("ground_locate", None, POINTER, ct.c_float, ct.c_float, POINTER)
ground_triangle = function("ground_triangle", ct.c_int, POINTER, ct.c_size_t, POINTER)
ground_wall = function("ground_wall", ct.c_int, POINTER, ct.c_size_t, POINTER, POINTER)
router_options_init = function("router_options_init", ct.c_int, POINTER, ct.c_size_t)
router_create = fallible("router_create", POINTER, POINTER)
router_destroy = function("router_destroy", None, POINTER)
router_set_goal = fallible("router_set_goal", POINTER, ct.c_uint32, s.Vectors, ct.c_size_t)
router_set_goal_to_any = fallible(
    "router_set_goal_to_any", POINTER, ct.c_uint32, POINTER, ct.c_size_t
)
router_set_by_nearest = fallible("router_set_by_nearest", POINTER, ct.c_uint32, ct.c_int)
walkers_init = function("walkers_init", ct.c_int, POINTER, ct.c_size_t)
router_route = fallible("router_route", POINTER, POINTER, POINTER)
router_sweep = fallible("router_sweep", POINTER, POINTER, POINTER)
router_save = function("router_save", ct.c_size_t, POINTER, POINTER, ct.c_size_t)
router_load = fallible("router_load", POINTER, POINTER, ct.c_size_t, POINTER)
router_set_gate = fallible("router_set_gate", POINTER, ct.c_uint32, ct.c_int)
router_set_one_way = fallible("router_set_one_way", POINTER, ct.c_uint32, ct.c_double, ct.c_double)
router_expect_gate = fallible("router_expect_gate", POINTER, ct.c_uint32, ct.c_double)
feature_init = function("feature_init", ct.c_int, POINTER, ct.c_size_t)
router_add = fallible("router_add", POINTER, POINTER, POINTER)
router_remove = fallible("router_remove", POINTER, ct.c_uint32)
router_feature = function("router_feature", ct.c_int, POINTER, ct.c_size_t, POINTER, ct.c_size_t)
router_feature_corner = function(
    "router_feature_corner", ct.c_int, POINTER, ct.c_uint32, ct.c_size_t, POINTER
)
router_count_goals = function("router_count_goals", ct.c_uint32, POINTER)
router_nearest = function("router_nearest", ct.c_int, POINTER, ct.c_double, POINTER)
path_init = function("path_init", ct.c_int, POINTER, ct.c_size_t)
router_find_path = fallible("router_find_path", POINTER, POINTER)
sim_router = function("sim_router", POINTER, POINTER)
hex_at = function("hex_at", s.Hex, POINTER, ct.c_double, ct.c_double)
hex_centre = function("hex_centre", None, POINTER, s.Hex, POINTER, POINTER)
sim_hex_links = function("sim_hex_links", ct.c_uint32, POINTER, s.Hex)
sim_free_run = function(
    "sim_free_run",
    ct.c_double,
    POINTER,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    ct.c_double,
    ct.c_double,
)
sim_flight = function("sim_flight", None, POINTER, ct.c_double, ct.c_double, ct.c_double, POINTER)
goal_create = fallible("goal_create", POINTER, s.Vectors, ct.c_size_t, ct.c_float, POINTER)
goal_destroy = function("goal_destroy", None, POINTER)
goal_route = function(
    "goal_route", ct.c_int, POINTER, ct.c_double, ct.c_double, ct.c_double, POINTER
)
sim_set_goal = fallible("sim_set_goal", POINTER, ct.c_uint32, s.Vectors, ct.c_size_t)
sim_count_goals = function("sim_count_goals", ct.c_uint32, POINTER)
sim_goal_corner = function(
    "sim_goal_corner", ct.c_int, POINTER, ct.c_uint32, ct.c_size_t, POINTER, POINTER, POINTER
)
sim_place_corner = function(
    "sim_place_corner", ct.c_int, POINTER, ct.c_uint32, ct.c_size_t, ct.c_size_t, POINTER
)
people_init = function("people_init", ct.c_int, POINTER, ct.c_size_t)
sim_count_people = function("sim_count_people", ct.c_size_t, POINTER)
sim_add_people = fallible("sim_add_people", POINTER, POINTER)
sim_scatter_people = fallible("sim_scatter_people", POINTER, POINTER, s.Vectors, ct.c_size_t)
sim_check_area = fallible("sim_check_area", POINTER, s.Vectors, ct.c_size_t, ct.c_float)
entry_init = function("entry_init", ct.c_int, POINTER, ct.c_size_t)
sim_set_entry = fallible("sim_set_entry", POINTER, ct.c_uint32, POINTER)
sim_entry = function("sim_entry", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t)
sim_admit_people = fallible("sim_admit_people", POINTER)
sim_send_people = fallible("sim_send_people", POINTER, POINTER, POINTER)
sim_remove_people = fallible("sim_remove_people", POINTER, POINTER, ct.c_size_t)
sim_read_people = fallible("sim_read_people", POINTER, POINTER)
sim_read_chosen_people = fallible("sim_read_chosen_people", POINTER, POINTER, POINTER)
sim_people_flock = function("sim_people_flock", POINTER, POINTER)
journey_init = function("journey_init", ct.c_int, POINTER, ct.c_size_t)
sim_set_journey = fallible("sim_set_journey", POINTER, ct.c_uint32, POINTER)
sim_count_journeys = function("sim_count_journeys", ct.c_uint32, POINTER)
announcement_init = function("announcement_init", ct.c_int, POINTER, ct.c_size_t)
sim_announce = fallible("sim_announce", POINTER, POINTER)
sim_set_gate_capacity = fallible(
    "sim_set_gate_capacity", POINTER, ct.c_uint32, ct.c_double, ct.c_double
)
sim_measure_gate = function(
    "sim_measure_gate", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t
)
sim_add_line = fallible("sim_add_line", POINTER, s.Vectors)
sim_measure_line = function(
    "sim_measure_line", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t
)
sim_add_area = fallible("sim_add_area", POINTER, s.Vectors, ct.c_size_t)
sim_measure_area = function(
    "sim_measure_area", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t
)
sim_keep_times = fallible("sim_keep_times", POINTER, ct.c_uint32)
sim_times = function("sim_times", POINTER, POINTER, POINTER)
sim_map_density = fallible("sim_map_density", POINTER)
sim_density_since = function("sim_density_since", ct.c_double, POINTER)
sim_read_density = fallible("sim_read_density", POINTER, s.Vectors, ct.c_size_t, s.Values)
sim_place_people = fallible("sim_place_people", POINTER, POINTER, ct.c_size_t, s.Vectors)
sim_push_people = fallible("sim_push_people", POINTER, POINTER, ct.c_size_t, s.Vectors)
sim_drive_people = fallible("sim_drive_people", POINTER, POINTER, ct.c_size_t, s.Vectors)
formation_init = function("formation_init", ct.c_int, POINTER, ct.c_size_t)
sim_send_squad = fallible("sim_send_squad", POINTER, POINTER, ct.c_size_t, POINTER)
query_init = function("query_init", ct.c_int, POINTER, ct.c_size_t)
sim_find_people = fallible("sim_find_people", POINTER, POINTER)
sim_events = function("sim_events", POINTER, POINTER, POINTER)
sim_keep_events = function("sim_keep_events", None, POINTER)
sim_draw_people = fallible(
    "sim_draw_people", POINTER, ct.c_float, ct.c_double, ct.c_double, POINTER, ct.c_size_t
)
sim_options_init = function("sim_options_init", ct.c_int, POINTER, ct.c_size_t)
sim_create = fallible("sim_create", POINTER, POINTER)
sim_destroy = function("sim_destroy", None, POINTER)
sim_traits = function("sim_traits", None, POINTER, POINTER, ct.c_size_t)
sim_set_traits = fallible("sim_set_traits", POINTER, POINTER)
sim_state = function("sim_state", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t)
sim_set_state = fallible("sim_set_state", POINTER, ct.c_uint32, POINTER)
transition_init = function("transition_init", ct.c_int, POINTER, ct.c_size_t)
sim_transition = function("sim_transition", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t)
sim_set_transitions = fallible("sim_set_transitions", POINTER, POINTER, ct.c_size_t)
sheep_init = function("sheep_init", ct.c_int, POINTER, ct.c_size_t)
sim_count = function("sim_count", ct.c_size_t, POINTER)
sim_add = fallible("sim_add", POINTER, POINTER)
sim_scatter = fallible("sim_scatter", POINTER, ct.c_size_t, s.Vectors, ct.c_size_t)
sim_remove = fallible("sim_remove", POINTER, POINTER, ct.c_size_t)
sim_read = fallible("sim_read", POINTER, POINTER)
sim_changes = function("sim_changes", ct.c_size_t, POINTER, ct.c_uint64, POINTER, ct.c_size_t)
sim_explain = function("sim_explain", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t)
dog_options_init = function("dog_options_init", ct.c_int, POINTER, ct.c_size_t)
policy_name = function("policy_name", ct.c_char_p, ct.c_uint32)
sim_add_dog = fallible("sim_add_dog", POINTER, POINTER, POINTER)
sim_remove_dog = fallible("sim_remove_dog", POINTER, ct.c_uint32)
sim_send_dog = fallible("sim_send_dog", POINTER, ct.c_uint32, ct.c_double, ct.c_double, ct.c_double)
sim_move_dog = fallible("sim_move_dog", POINTER, ct.c_uint32, ct.c_double, ct.c_double)
sim_dog = function("sim_dog", ct.c_int, POINTER, ct.c_uint32, POINTER, ct.c_size_t)
sim_dog_route = function(
    "sim_dog_route", ct.c_int, POINTER, ct.c_uint32, ct.c_size_t, POINTER, POINTER
)
sim_guide_dog = fallible("sim_guide_dog", POINTER, ct.c_uint32, POINTER, POINTER)
sim_set_policy = fallible("sim_set_policy", POINTER, ct.c_uint32, ct.c_char_p)
sim_set_gate = fallible("sim_set_gate", POINTER, ct.c_uint32, ct.c_int)
sim_gate_is_open = function("sim_gate_is_open", ct.c_int, POINTER, ct.c_uint32)
sim_time_gate = fallible("sim_time_gate", POINTER, ct.c_uint32, ct.c_int, POINTER, ct.c_size_t)
sim_gate_will_open = function("sim_gate_will_open", ct.c_int, POINTER, ct.c_uint32)
sim_grass = function("sim_grass", ct.c_float, POINTER, ct.c_double, ct.c_double, ct.c_double)
sim_set_pen = fallible("sim_set_pen", POINTER, s.Vectors, ct.c_size_t)
sim_penned = function("sim_penned", ct.c_size_t, POINTER)
sim_set_waypoints = fallible("sim_set_waypoints", POINTER, s.Vectors, ct.c_size_t)
sim_pen_corner = function(
    "sim_pen_corner", ct.c_int, POINTER, ct.c_size_t, POINTER, POINTER, POINTER
)
sim_waypoint = function("sim_waypoint", ct.c_int, POINTER, ct.c_size_t, POINTER, POINTER, POINTER)
sim_step = function("sim_step", None, POINTER)
sim_advance = fallible("sim_advance", POINTER, ct.c_double)
sim_save = function("sim_save", ct.c_size_t, POINTER, POINTER, ct.c_size_t)
sim_load = fallible("sim_load", POINTER, POINTER, ct.c_size_t, POINTER)
sim_snapshot = fallible("sim_snapshot", POINTER, POINTER)
sim_roll_back = fallible("sim_roll_back", POINTER, POINTER)
sim_set_label = fallible("sim_set_label", POINTER, ct.c_uint32, ct.c_uint64)
sim_label = function("sim_label", ct.c_uint64, POINTER, ct.c_uint32)
sim_hash = function("sim_hash", ct.c_uint64, POINTER)
sim_measure = function("sim_measure", None, POINTER, POINTER, ct.c_size_t)
sim_time_phases = function("sim_time_phases", None, POINTER, ct.c_int)
sim_ground = function("sim_ground", POINTER, POINTER)
sim_flock = function("sim_flock", POINTER, POINTER)
sim_demonstration = function("sim_demonstration", ct.c_int, POINTER, ct.c_uint32, POINTER, POINTER)
sim_lesson = function("sim_lesson", ct.c_int, POINTER, ct.c_uint32, POINTER, POINTER)
lesson_encode = function("lesson_encode", None, POINTER, POINTER, POINTER)
network_init = function("network_init", ct.c_int, POINTER, ct.c_size_t)
default_network = function("default_network", POINTER)
sim_teach_dog = fallible("sim_teach_dog", POINTER, ct.c_uint32, POINTER)
agent_file_options_init = function("agent_file_options_init", ct.c_int, POINTER, ct.c_size_t)
agent_file_read = fallible("agent_file_read", ct.c_char_p, POINTER, POINTER)
agent_file_destroy = function("agent_file_destroy", None, POINTER)
agent_file_agents = function("agent_file_agents", None, POINTER, POINTER, ct.c_size_t)
agent_file_people = function("agent_file_people", None, POINTER, POINTER, ct.c_size_t)
agent_file_id = function("agent_file_id", ct.c_char_p, POINTER, ct.c_size_t)
agent_file_has_ids = function("agent_file_has_ids", ct.c_int, POINTER)
agent_file_line = function("agent_file_line", ct.c_size_t, POINTER, ct.c_size_t)
agent_file_warning = function("agent_file_warning", ct.c_char_p, POINTER, ct.c_size_t)
agent_file_origin = function("agent_file_origin", ct.c_int, POINTER, POINTER, POINTER)
lessons_read = fallible("lessons_read", ct.c_char_p, POINTER, POINTER, POINTER)
weights_read = fallible("weights_read", ct.c_char_p, POINTER)
weights_destroy = function("weights_destroy", None, POINTER)
level_init = function("level_init", ct.c_int, POINTER, ct.c_size_t)
navmesh_bake = fallible("navmesh_bake", POINTER, POINTER)
navmesh_plan = function("navmesh_plan", None, POINTER, POINTER)
navmesh_warning = function("navmesh_warning", ct.c_char_p, POINTER, ct.c_size_t)
navmesh_destroy = function("navmesh_destroy", None, POINTER)
scene_read_options_init = function("scene_read_options_init", ct.c_int, POINTER, ct.c_size_t)
scene_read = fallible("scene_read", ct.c_char_p, POINTER, POINTER)
scene_destroy = function("scene_destroy", None, POINTER)
scene_options = function("scene_options", None, POINTER, POINTER, ct.c_size_t)
scene_duration = function("scene_duration", ct.c_double, POINTER)
scene_start = fallible("scene_start", POINTER, POINTER, POINTER)
scene_resume = fallible("scene_resume", POINTER, POINTER, POINTER, ct.c_size_t, POINTER)
scene_is_recorded = function("scene_is_recorded", ct.c_int, POINTER)
scene_admit_people = fallible("scene_admit_people", POINTER, POINTER)
scene_step = fallible("scene_step", POINTER, POINTER)
scene_is_won = function("scene_is_won", ct.c_int, POINTER, POINTER, ct.c_double)
scene_count_people = function("scene_count_people", ct.c_size_t, POINTER)
scene_sheep_name = function("scene_sheep_name", ct.c_char_p, POINTER, ct.c_uint32)
scene_person_name = function("scene_person_name", ct.c_char_p, POINTER, ct.c_uint32)
scene_name = function("scene_name", ct.c_char_p, POINTER, ct.c_int, ct.c_size_t)
scene_corner = function(
    "scene_corner", ct.c_int, POINTER, ct.c_int, ct.c_size_t, ct.c_size_t, POINTER
)
scene_goal_name = function("scene_goal_name", ct.c_char_p, POINTER, ct.c_uint32, ct.c_size_t)
scene_file = function("scene_file", ct.c_char_p, POINTER, ct.c_size_t)
scene_warning = function("scene_warning", ct.c_char_p, POINTER, ct.c_size_t)
scene_check_routes = fallible("scene_check_routes", POINTER, POINTER, POINTER, POINTER, POINTER)
scene_y_runs_down = function("scene_y_runs_down", ct.c_int, POINTER)
py_step_flock = fallible("py_step_flock", POINTER, ct.c_float, POINTER)
py_step_sim = fallible("py_step_sim", POINTER, POINTER, ct.c_int, ct.c_int, POINTER)
py_guide_dog = fallible("py_guide_dog", POINTER, ct.c_uint32, POINTER)
py_walkable = function("py_walkable", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_clearance = function("py_clearance", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_surface = function("py_surface", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_hex_at = function("py_hex_at", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_hex_centre = function("py_hex_centre", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_walls = function("py_walls", None, POINTER, ct.c_size_t, POINTER)
py_wall_heights = function("py_wall_heights", None, POINTER, ct.c_size_t, POINTER)
py_triangles = function("py_triangles", None, POINTER, ct.c_size_t, POINTER)
py_grass = function("py_grass", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_flight = function("py_flight", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_hex_links = function("py_hex_links", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_agent_file_rows = function(
    "py_agent_file_rows", ct.c_size_t, POINTER, ct.c_size_t, POINTER, POINTER
)
py_free_run = function("py_free_run", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_goal_route = function("py_goal_route", None, POINTER, POINTER, ct.c_size_t, POINTER)
py_dogs = function("py_dogs", None, POINTER, ct.c_size_t, POINTER)
py_encode_lessons = function("py_encode_lessons", None, POINTER, ct.c_size_t, POINTER, POINTER)
py_free = function("py_free", None, POINTER)
py_query = fallible("py_query", POINTER, POINTER, ct.c_size_t, POINTER, POINTER, ct.c_size_t)
py_herding_create = fallible(
    "py_herding_create", POINTER, ct.c_uint32, ct.c_uint32, ct.c_uint32, POINTER
)
py_herding_destroy = function("py_herding_destroy", None, POINTER)
py_herding_advance = fallible(
    "py_herding_advance", POINTER, POINTER, POINTER, POINTER, POINTER, POINTER
)
py_herding_sim = function("py_herding_sim", POINTER, POINTER, ct.c_uint32)
