"""The C structs. tools/generate-bindings writes this from the headers."""

import ctypes as ct

from ._struct import Struct, fields


class Error(Struct):
    _fields_ = fields(
        (ct.c_char * 496, "message"),
        (ct.c_int, "fault"),
        (ct.c_uint32, "after_name"),
        (ct.c_size_t, "index"),
    )


class Options(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_int, "isa"),
        (ct.c_uint32, "threads budget extra_columns"),
        (ct.c_size_t, "capacity"),
        (ct.c_double, "min_x min_y max_x max_y"),
        (ct.c_void_p, "executor executor_context allocate release allocator_context"),
        (ct.c_uint32, "fixed_origin fixed_grid dimensions"),
        (ct.c_double, "min_z max_z wrap_x wrap_y wrap_z"),
        (ct.c_uint32, "contact_passes image_columns"),
        (ct.c_double, "skin"),
        (ct.c_void_p, "device"),
    )


class Profile(Struct):
    _fields_ = fields(
        (ct.c_uint32, "size"),
        (ct.c_float, "sight space view_degrees cohesion alignment separation max_speed"),
        (ct.c_float, "max_acceleration"),
        (ct.c_uint32, "driven"),
        (ct.c_float, "min_speed responsiveness look_ahead time_gap crowding keep_right"),
    )


class Values(Struct):
    _fields_ = fields((ct.c_void_p, "data"), (ct.c_size_t, "stride"))


class Vectors(Struct):
    _fields_ = fields(
        (ct.c_void_p, "x y"), (ct.c_size_t, "stride"), (ct.c_int, "precision"), (Values, "z")
    )


class Agents(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size count"),
        (Vectors, "position velocity heading force"),
        (Values, "profile group max_speed seen handle id ghost radius mass"),
        (Vectors, "wanted"),
        (Values, "has_wanted"),
    )


class Steering(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (Vectors, "acceleration cohesion alignment separation"),
        (Values, "seen"),
        (Vectors, "displacement"),
    )


class Stats(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_int, "isa"),
        (ct.c_uint32, "lanes threads workers"),
        (ct.c_uint64, "bytes pairs_evaluated cut_short"),
        (ct.c_double, "step_seconds copy_seconds bin_seconds forces_seconds integrate_seconds"),
        (ct.c_double, "waiting_seconds serial_seconds imbalance host_seconds"),
        (ct.c_float, "cell_width cell_height"),
        (ct.c_double, "cell_depth backoff_seconds"),
        (ct.c_uint64, "device_bytes"),
    )


class Arrays(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size count"),
        (ct.c_double, "origin_x origin_y"),
        (ct.c_void_p, "x y vx vy index seen profile group force_x force_y max_speed"),
        (ct.c_void_p, "acceleration_x acceleration_y previous_x previous_y previous_vx"),
        (ct.c_void_p, "previous_vy"),
        (ct.c_void_p * 16, "extra"),
        (ct.c_double, "origin_z"),
        (ct.c_void_p, "z vz force_z acceleration_z previous_z previous_vz id ghost radius mass"),
        (ct.c_void_p, "wanted_x wanted_y wanted_z has_wanted"),
    )


class Origin(Struct):
    _fields_ = fields((ct.c_double, "x y z"), (ct.c_uint64, "steps placed age"))


class Span(Struct):
    _fields_ = fields((ct.c_uint32, "begin end"))


class LoopPart(Struct):
    _fields_ = fields(
        (ct.c_char_p, "phase"),
        (ct.c_uint64, "loop_began loop_ended began ended on_cpu"),
        (ct.c_uint32, "worker workers wanted"),
    )


class DeviceInfo(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_char * 128, "name platform"),
        (ct.c_char_p, "lacks"),
        (ct.c_uint64, "bytes"),
        (ct.c_uint32, "is_gpu compute_units"),
    )


class Buffer(Struct):
    _fields_ = fields((ct.c_void_p, "memory"), (ct.c_size_t, "offset stride"))


class Buffers(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size count"),
        (ct.c_void_p, "queue"),
        (ct.c_double, "origin_x origin_y origin_z"),
        (Buffer, "x y z vx vy vz force_x force_y force_z wanted_x wanted_y wanted_z max_speed"),
        (Buffer, "mass group index seen id profile ghost radius has_wanted"),
    )


class Shape(Struct):
    _fields_ = fields(
        (ct.c_int, "kind"), (ct.c_size_t, "count"), (Vectors, "corners"), (ct.c_char_p, "name")
    )


class HeightMap(Struct):
    _fields_ = fields(
        (ct.c_size_t, "columns rows"),
        (ct.c_void_p, "heights x y points"),
        (ct.c_double, "max_slope water"),
    )


class GroundPlan(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_void_p, "shapes"),
        (ct.c_size_t, "shape_count"),
        (ct.c_double, "origin_x origin_y"),
        (ct.c_void_p, "allocate release allocator_context"),
        (ct.c_size_t, "vertex_count triangle_count"),
        (Vectors, "vertices"),
        (Values, "heights"),
        (ct.c_void_p, "triangles"),
        (ct.c_float, "max_step"),
        (ct.c_size_t, "cut_off_triangles"),
        (ct.c_uint64, "source_digest"),
        (ct.c_void_p, "height_map"),
    )


class GroundSummary(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_double, "origin_x origin_y min_x min_y max_x max_y"),
        (ct.c_uint32, "enclosed gates"),
        (ct.c_size_t, "walls triangles"),
        (ct.c_uint64, "bytes"),
        (ct.c_size_t, "layers cut_off_triangles"),
    )


class Surface(Struct):
    _fields_ = fields((ct.c_float, "height"), (ct.c_float * 3, "normal"))


class Wall(Struct):
    _fields_ = fields((ct.c_double, "x0 y0 x1 y1"), (ct.c_int, "kind"), (ct.c_uint32, "gate"))


class RouterOptions(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_void_p, "ground allocate release allocator_context"),
        (ct.c_double, "radius step_seconds"),
        (ct.c_size_t, "capacity"),
        (ct.c_uint32, "ignores_crowd is_never_behind"),
    )


class Walkers(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size count"),
        (Vectors, "position"),
        (Values, "goal speed or_nearest slot"),
        (Vectors, "wanted"),
        (Values, "distance link"),
        (Vectors, "previous"),
        (Values, "radius"),
        (Vectors, "velocity"),
    )


class Feature(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_int, "kind"),
        (ct.c_uint32, "id"),
        (Vectors, "corners"),
        (ct.c_size_t, "corner_count"),
        (ct.c_double, "from_seconds until_seconds speed cost seconds"),
        (ct.c_uint32, "one_way is_present"),
    )


class Path(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_double * 3, "from to"),
        (ct.c_uint32, "goal or_nearest"),
        (ct.c_double, "radius"),
        (ct.c_size_t, "capacity"),
        (Vectors, "points"),
        (Values, "links"),
        (ct.c_size_t, "count"),
        (ct.c_double, "length"),
        (ct.c_int, "end"),
    )


class Hex(Struct):
    _fields_ = fields((ct.c_int32, "q r"))


class Route(Struct):
    _fields_ = fields((ct.c_float, "x y distance"))


class People(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size count"),
        (Vectors, "position velocity"),
        (Values, "goal"),
        (Vectors, "own_goal"),
        (Values, "speed radius leaves or_nearest id state"),
        (Vectors, "heading shown"),
        (Values, "height idle_seconds walked mass priority turn_degrees group"),
        (Vectors, "facing"),
        (Values, "stair_speed_up stair_speed_down journey"),
    )


class Distribution(Struct):
    _fields_ = fields((ct.c_uint32, "kind"), (ct.c_double, "mean deviation min max"))


class Entry(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (Vectors, "corners"),
        (ct.c_size_t, "corner_count"),
        (ct.c_double, "first_seconds last_seconds"),
        (Distribution, "speed"),
        (ct.c_uint64, "label"),
        (ct.c_uint32, "count entered goal leaves"),
        (ct.c_float, "radius"),
        (ct.c_uint32, "or_nearest"),
        (ct.c_float, "mass turn_degrees"),
        (ct.c_uint32, "priority group journey"),
        (Distribution, "stair_speed_up stair_speed_down"),
        (ct.c_uint32, "wave"),
        (ct.c_double, "every_seconds per_second"),
    )


class Stage(Struct):
    _fields_ = fields((ct.c_uint32, "goal"), (Distribution, "wait"), (ct.c_double, "until_seconds"))


class Journey(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (Distribution, "delay"),
        (ct.c_void_p, "stages"),
        (ct.c_size_t, "stage_count"),
    )


class Announcement(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_double, "at_seconds"),
        (ct.c_uint32, "group goal leaves journey"),
    )


class GateFigures(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_double, "service_seconds max_flow"),
        (ct.c_uint64, "passed"),
        (ct.c_uint32, "queueing"),
    )


class LineFigures(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_uint64, "count"),
        (ct.c_double, "first_seconds last_seconds flow"),
    )


class AreaFigures(Struct):
    _fields_ = fields((ct.c_size_t, "size"), (ct.c_double, "density max_density mean_density"))


class Times(Struct):
    _fields_ = fields((ct.c_double, "entered started arrived"), (ct.c_uint32, "group goal place"))


class Formation(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_double, "x y z"),
        (ct.c_float, "facing_x facing_y"),
        (ct.c_uint32, "shape columns"),
        (ct.c_float, "spacing"),
        (Vectors, "slots"),
    )


class Hit(Struct):
    _fields_ = fields((ct.c_uint32, "id"), (ct.c_float, "distance"))


class Query(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size count"),
        (ct.c_uint32, "shape in_sight"),
        (ct.c_float, "range degrees"),
        (ct.c_uint32, "groups most"),
        (Vectors, "position direction"),
        (Values, "ranges masks except"),
        (ct.c_void_p, "hits"),
        (Values, "found reach"),
    )


class Event(Struct):
    _fields_ = fields((ct.c_uint32, "id kinds group goal"))


class Instance(Struct):
    _fields_ = fields(
        (ct.c_float, "x y z radius facing_x facing_y walked speed"),
        (ct.c_uint32, "id group state goal"),
    )


class SimOptions(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_void_p, "ground kernel"),
        (ct.c_uint64, "seed"),
        (ct.c_double, "step_seconds"),
        (ct.c_uint32, "max_substeps"),
        (ct.c_float, "grass_span"),
        (ct.c_uint32, "ignores_crowd"),
    )


class Traits(Struct):
    _fields_ = fields(
        (ct.c_uint32, "size"),
        (ct.c_float, "drag turn_degrees dog_range alarm_seconds contagion crowding slowest_share"),
        (ct.c_float, "ray_length herd_range herd_size regrow_seconds dog_speed flee_gain"),
        (ct.c_float, "pace_spread boldness bout_seconds climbing person_range"),
    )


class State(Struct):
    _fields_ = fields(
        (ct.c_uint32, "size"),
        (ct.c_char * 28, "name"),
        (ct.c_float, "sight space view_degrees cohesion alignment separation max_speed flight"),
        (ct.c_float, "grass clearing herding avoidance wall_push wander appetite halting"),
    )


class Transition(Struct):
    _fields_ = fields(
        (ct.c_uint32, "size from to"),
        (ct.c_float, "per_second min_alarm max_alarm min_grass max_grass min_seen max_seen"),
        (ct.c_float, "min_lost max_lost min_room max_room"),
    )


class Sheep(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size count"),
        (Vectors, "position velocity heading"),
        (Values, "state alarm id"),
        (Vectors, "shown"),
        (Values, "height normal"),
    )


class Change(Struct):
    _fields_ = fields((ct.c_uint64, "step"), (ct.c_uint32, "id from to"))


class Explanation(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_float * 2, "outside flight herding avoidance clearing"),
        (ct.c_float * 2 * 16, "ahead around"),
    )


class DogOptions(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_double, "x y"),
        (ct.c_char_p, "policy"),
        (ct.c_float, "speed"),
        (ct.c_uint32, "loop"),
        (Vectors, "path"),
        (ct.c_size_t, "path_count"),
        (ct.c_double, "z"),
    )


class Dog(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_uint32, "id"),
        (ct.c_char_p, "policy"),
        (ct.c_double, "x y shown_x shown_y target_x target_y"),
        (ct.c_float, "vx vy heading_x heading_y"),
        (Surface, "surface shown_surface"),
    )


class Observation(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_void_p, "sim dog sheep"),
        (ct.c_double, "seconds"),
        (ct.c_void_p, "flock"),
    )


class Order(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_double, "x y"),
        (ct.c_float, "speed berth"),
        (ct.c_double, "berth_x berth_y z"),
    )


class SimStats(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_uint64, "seed steps"),
        (ct.c_double, "step_seconds seconds dropped_seconds"),
        (ct.c_uint32, "dogs"),
        (ct.c_float, "dog_speed"),
        (ct.c_uint64, "bytes decided cast_rays touched_walls"),
        (ct.c_double, "bin_seconds dogs_seconds fields_seconds steer_seconds decide_seconds"),
        (ct.c_double, "move_seconds people_seconds"),
        (ct.c_uint64, "people_added arrived walking without_route waiting stuck people_to_enter"),
        (ct.c_uint64, "route_bytes idle paused orders_to_come"),
    )


class Demonstration(Struct):
    _fields_ = fields((ct.c_float, "dog_x dog_y way_x way_y target_x target_y"))


class Lesson(Struct):
    _fields_ = fields(
        (Demonstration, "whole"),
        (ct.c_float, "rear_x rear_y rear_way_x rear_way_y group_x group_y group_vx group_vy"),
        (ct.c_float, "spread depth share at_gate"),
        (ct.c_float * 7, "room"),
    )


class Network(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_uint32, "layers"),
        (ct.c_uint32 * 8, "widths"),
        (ct.c_void_p, "weights"),
        (ct.c_uint32, "inputs"),
    )


class AgentFileOptions(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_uint32, "dimensions goals"),
        (ct.c_char_p, "columns frame"),
        (ct.c_int, "units"),
        (ct.c_double, "scale longitude latitude"),
    )


class Level(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size vertex_count triangle_count"),
        (Vectors, "vertices"),
        (Values, "heights"),
        (ct.c_void_p, "triangles"),
        (ct.c_uint32, "clockwise baked"),
        (ct.c_double, "max_slope max_step water"),
        (ct.c_void_p, "progress progress_context"),
        (ct.c_double, "headroom"),
    )


class SceneReadOptions(Struct):
    _fields_ = fields(
        (ct.c_size_t, "size"),
        (ct.c_char_p, "text"),
        (ct.c_void_p, "changes"),
        (ct.c_size_t, "change_count"),
        (ct.c_void_p, "progress progress_context"),
    )


class PyOutcome(Struct):
    _fields_ = fields((ct.c_double, "reward seconds"), (ct.c_uint32, "penned terminated truncated"))
