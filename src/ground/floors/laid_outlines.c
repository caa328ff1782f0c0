#include "ground/floors/laid_outlines.h"

#include "base/errors.h"
#include "base/views.h"
#include "ground/walls.h"

#include <stdlib.h>

enum { SAMPLES_ACROSS = 32, SAMPLES = SAMPLES_ACROSS * SAMPLES_ACROSS };

static Vec sample_in(Bounds box, uint32_t n) {
    Vec size = times(minus(box.high, box.low), 1.0f / SAMPLES_ACROSS);
    uint32_t row = n / SAMPLES_ACROSS;
    return plus(box.low,
                (Vec){size.x * ((float)(n % SAMPLES_ACROSS) + 0.5f), size.y * ((float)row + 0.5f)});
}

static Vec sample_along(Outline line, uint32_t n) {
    double legs = (n + 0.5) / SAMPLES * (line.count - 1);
    const Vec *from = line.corners + (uint32_t)legs;
    return along(from[0], minus(from[1], from[0]), (float)(legs - floor(legs)));
}

bool drove_find_shares(const drove_ground *ground, Heap *heap, Outline outline, OutlineKind kind,
                       float z, LayerShares *shares) {
    const float as_near = 0.5f; /* m farther from z than the nearest floor is */
    Areas area;
    bool has_room = drove_areas_fill(&area, heap, &outline, kind == POLYGON);
    Bounds box = bounds_of(outline);
    Bounds level = ground->floors.whole.bounds;
    box = (Bounds){nearest_in(level, box.low), nearest_in(level, box.high)};
    FloorHit hits[SAMPLES] = {0};
    float nearest = INFINITY;
    for (uint32_t n = 0; has_room && n < SAMPLES; n++) {
        Vec at = kind == POLYGON ? sample_in(box, n) : sample_along(outline, n);
        if (kind != POLYGON || drove_areas_contain(&area, at))
            hits[n] = drove_floor_at(ground, corner_in_plan(at), z);
        if (hits[n].home) nearest = least(fabsf(hits[n].height - z), nearest);
    }
    drove_areas_free(&area, heap);
    memset(shares, 0, sizeof *shares);
    for (const FloorHit *hit = hits; hit < hits + SAMPLES; hit++) {
        if (!hit->home || fabsf(hit->height - z) > nearest + as_near) continue;
        uint32_t layer = (uint32_t)(hit->home - ground->floors.layers);
        if (++shares->samples[layer] > shares->samples[shares->most]) shares->most = layer;
    }
    return has_room;
}

/* What reaches past the layer's stretch of x is flattened against its ends. */
Outline drove_polygon_in_layer(Heap *heap, const Layer *layer, Outline plan) {
    const float ends[2] = {layer->low_x + 1, layer->high_x - 1};
    Outline laid = {drove_heap_allocate(heap, 3 * (uint64_t)plan.count * sizeof(Vec)), 0};
    for (uint32_t c = 0; laid.corners && c < plan.count; c++) {
        Vec from = shifted(plan.corners[c], layer->shift);
        Vec to = shifted(plan.corners[(c + 1) % plan.count], layer->shift);
        laid.corners[laid.count++] = (Vec){clamped(from.x, ends[0], ends[1]), from.y};
        for (int e = 0; e < 2; e++) {
            float x = ends[e ^ (from.x > to.x)];
            if ((from.x < x) != (to.x < x))
                laid.corners[laid.count++] =
                    (Vec){x, from.y + (to.y - from.y) * (x - from.x) / (to.x - from.x)};
        }
    }
    return laid;
}

static bool lay_polygon(const drove_ground *ground, Heap *heap, Outline *outline, float z) {
    if (!has_floors(ground)) return true;
    LayerShares shares;
    Outline plan = *outline;
    *outline = drove_find_shares(ground, heap, plan, POLYGON, z, &shares)
                   ? drove_polygon_in_layer(heap, &ground->floors.layers[shares.most], plan)
                   : (Outline){0};
    drove_heap_free(heap, plan.corners);
    return outline->corners != NULL;
}

/* Of the floor at a point of the plan that is nearest to `z`; NaN off the mesh. */
static float floor_nearest(const drove_ground *ground, Vec plan, float z) {
    if (!has_floors(ground)) return drove_height_under(ground, (Outline){&plan, 1});
    FloorHit hit = drove_floor_at(ground, corner_in_plan(plan), z);
    return hit.home ? hit.height : NAN;
}

/* It stops at the first that is near enough. */
static float floor_nearest_to_outline(const drove_ground *ground, Outline plan, OutlineKind kind,
                                      float z) {
    const uint32_t stride = 397; /* odd, so that every sample has its turn, and they spread */
    Bounds box = bounds_of(plan);
    Bounds level = has_floors(ground) ? ground->floors.whole.bounds : ground->mesh.bounds;
    box = (Bounds){nearest_in(level, box.low), nearest_in(level, box.high)};
    float nearest = NAN;
    for (uint32_t n = 0; n < (kind == POINTS ? 1 : SAMPLES); n++) {
        Vec at = kind == POINTS     ? *plan.corners
                 : kind == POLYLINE ? sample_along(plan, n * stride % SAMPLES)
                                    : sample_in(box, n * stride % SAMPLES);
        float height = floor_nearest(ground, at, z);
        if (isnan(nearest) || fabsf(height - z) < fabsf(nearest - z)) nearest = height;
        if (fabsf(nearest - z) <= DROVE_FLOOR_REACH) break;
    }
    return nearest;
}

drove_status drove_check_floor(const drove_ground *ground, Outline plan, OutlineKind kind, double z,
                               const char *what, size_t number, drove_error *error) {
    if (isnan(z)) return DROVE_OK;
    bool is_in_range = fabs(z) <= DROVE_MAX_MAGNITUDE;
    float nearest = is_in_range && ground->mesh.count
                        ? floor_nearest_to_outline(ground, plan, kind, (float)z)
                        : NAN;
    if (is_in_range && !(fabs(nearest - z) > DROVE_FLOOR_REACH)) return DROVE_OK;
    if (!is_in_range)
        return drove_refuse_item(error, what, number, " has z %g; it must be from %g to %g", z,
                                 -DROVE_MAX_MAGNITUDE, DROVE_MAX_MAGNITUDE);
    return drove_refuse_item(
        error, what, number,
        " has z %g, but the nearest floor there is %.1f m high; give the floor's "
        "height in metres, or no z for the main floor",
        z, nearest);
}

drove_status drove_check_point(const drove_ground *ground, Point point, double z, const char *what,
                               size_t number, drove_error *error) {
    Vec plan = {0, 0};
    drove_status status = drove_take_point(ground->origin, point, what, number, &plan, error);
    if (status != DROVE_OK) return status;
    return drove_check_floor(ground, (Outline){&plan, 1}, POINTS, z, what, number, error);
}

bool drove_lay_anew(const drove_ground *ground, Heap *heap, Outline *outline, float z) {
    if (outline->count > 1) return lay_polygon(ground, heap, outline, z);
    if (outline->count)
        *outline->corners = drove_lay_point(ground, corner_in_plan(*outline->corners), z);
    return true;
}

bool drove_can_stand_at(const drove_ground *ground, Vec at, float height) {
    const float other_floor = 0.5f; /* m */
    return drove_find_walkable_point(ground, &at) &&
           !(fabsf(surface_at(&ground->mesh, at).height - height) > other_floor);
}

bool drove_step_onto_floor(const drove_ground *ground, Vec *at, float height) {
    enum { RINGS = 40, DEGREES_APART = 10 };
    const float spacing = 0.25f; /* m */
    const PlanPoint centre = in_plan(ground, *at);
    Barriers all_shut = {ground, NULL};
    for (int ring = 1; ring <= RINGS; ring++) {
        for (int degrees = -180; degrees < 180; degrees += DEGREES_APART) {
            Vec out = times(at_angle(degrees), (float)ring * spacing);
            Vec near =
                drove_lay_point(ground, (PlanPoint){centre.x + out.x, centre.y + out.y}, height);
            if (!drove_can_stand_at(ground, near, height) ||
                drove_nearest_wall(all_shut, near).distance < DROVE_BODY_RADIUS)
                continue;
            *at = near;
            return true;
        }
    }
    return false;
}

drove_status drove_take_plan_of_area(const drove_ground *ground, Heap *heap,
                                     const drove_shape *shape, Outline *outline,
                                     drove_error *error) {
    drove_status status = drove_take_outline(heap, ground->origin, shape, POLYGON, outline, error);
    if (status != DROVE_OK) return status;
    status = drove_check_floor(ground, *outline, POLYGON, floor_of_shape(shape), shape->name,
                               SIZE_MAX, error);
    return status == DROVE_OK ? status : drop_outline(heap, outline, status);
}

drove_status drove_take_area(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                             Outline *outline, drove_error *error) {
    drove_status status = drove_take_plan_of_area(ground, heap, shape, outline, error);
    if (status != DROVE_OK || lay_polygon(ground, heap, outline, (float)floor_of_shape(shape)))
        return status;
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %s", shape->name);
}

drove_status drove_take_points(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                               Outline *outline, drove_error *error) {
    drove_status status = drove_take_outline(heap, ground->origin, shape, POINTS, outline, error);
    drove_vectors points = shape->corners;
    drove_check_vectors3(&(ViewCheck){0}, "", &points); /* for its strides */
    for (uint32_t n = 0; status == DROVE_OK && n < outline->count; n++) {
        Vec *at = &outline->corners[n];
        double z = z_at(&points, n, MAIN_FLOOR);
        status = outline->count > 1
                     ? drove_check_floor(ground, (Outline){at, 1}, POINTS, z, "point", n, error)
                     : drove_check_floor(ground, *outline, POINTS, z, shape->name, SIZE_MAX, error);
        *at = drove_lay_point(ground, corner_in_plan(*at), (float)z);
    }
    return status == DROVE_OK ? status : drop_outline(heap, outline, status);
}

drove_status drove_take_line(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                             Outline *outline, drove_error *error) {
    drove_status status = drove_take_outline(heap, ground->origin, shape, POLYLINE, outline, error);
    if (status != DROVE_OK) return status;
    const double z = floor_of_shape(shape);
    Vec middle = times(plus(outline->corners[0], outline->corners[1]), 0.5f);
    status =
        drove_check_floor(ground, (Outline){&middle, 1}, POINTS, z, shape->name, SIZE_MAX, error);
    if (status != DROVE_OK) return drop_outline(heap, outline, status);
    const float shift = shift_at(ground, drove_lay_point(ground, corner_in_plan(middle), (float)z));
    for (uint32_t n = 0; n < 2; n++) outline->corners[n] = shifted(outline->corners[n], shift);
    return DROVE_OK;
}

drove_status drove_take_place(const drove_ground *ground, Heap *heap, const drove_shape *shape,
                              Outline *outline, drove_error *error) {
    if (shape->count == 1) return drove_take_points(ground, heap, shape, outline, error);
    return drove_take_area(ground, heap, shape, outline, error);
}

static int lowest_first(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

float drove_height_under(const drove_ground *ground, Outline outline) {
    float heights[SAMPLES];
    uint32_t count = 0;
    Bounds box = bounds_of(outline);
    for (uint32_t n = 0; outline.count && n < (outline.count > 1 ? SAMPLES : 1); n++) {
        Vec at = sample_in(box, n);
        uint32_t triangle = drove_mesh_locate(&ground->mesh, at).triangle;
        if (triangle != NO_TRIANGLE)
            heights[count++] = height_on(slope_of(&ground->mesh, triangle), at);
    }
    qsort(heights, count, sizeof *heights, lowest_first);
    return count ? heights[count / 2] : NAN;
}

int drove_give_corner(const drove_ground *ground, Outline outline, size_t index, double *x,
                      double *y, double *z) {
    if (index >= outline.count) return 0;
    Point point = in_world(ground, outline.corners[index]);
    *x = point.x;
    *y = point.y;
    if (z) *z = drove_height_under(ground, outline);
    return 1;
}
