/* Bakes a level that a host holds in memory. */
#include "base/digest.h"
#include "base/sized.h"
#include "base/views.h"
#include "io/terrain/level.h"

struct drove_navmesh {
    Terrain terrain;
    Buffer warnings; /* drove_error */
};

drove_status drove_level_init(drove_level *level, size_t size) {
    drove_level defaults = {.size = size,
                            .max_slope = 35,
                            .max_step = 0.3,
                            .water = -INFINITY,
                            .headroom = HEADROOM_FOR_PEOPLE};
    return drove_export_sized(level, size, &defaults, sizeof defaults);
}

static drove_status check_level(drove_level *level, const Source *source) {
    if (!(level->max_slope >= 0 && level->max_slope <= 90))
        return source_reject(source, 0, "max_slope is %g; it must be from 0 to 90",
                             level->max_slope);
    if (!(level->max_step >= 0 && level->max_step <= 10))
        return source_reject(source, 0, "max_step is %g; it must be from 0 to 10", level->max_step);
    if (!(level->headroom >= 0 && level->headroom <= MAX_HEADROOM))
        return source_reject(source, 0, "headroom is %g; it must be from 0 to %g", level->headroom,
                             MAX_HEADROOM);
    if (isnan(level->water)) return source_reject(source, 0, "water is not a number");
    if (!level->vertices.x) return source_reject(source, 0, "it has no vertices");
    ViewCheck check = {level->vertex_count, source->error, DROVE_OK};
    drove_check_vectors(&check, "vertices", &level->vertices);
    drove_check_values(&check, "heights", &level->heights, sizeof(float));
    return check.status;
}

static drove_status gather(const drove_level *level, LevelMesh *mesh) {
    drove_status status = DROVE_OK;
    for (size_t v = 0; status == DROVE_OK && v < level->vertex_count; v++) {
        float height = 0;
        if (level->heights.data) memcpy(&height, value_at(&level->heights, v), sizeof height);
        status = drove_add_level_vertex(mesh, 0, read_vector(&level->vertices, v), height);
    }
    for (size_t t = 0; status == DROVE_OK && t < level->triangle_count; t++) {
        int corners[3];
        for (size_t c = 0; c < 3; c++) {
            size_t vertex = level->triangles ? level->triangles[3 * t + c] : 3 * t + c;
            if (vertex >= level->vertex_count)
                return source_reject(mesh->source, 0,
                                     "triangle %zu uses vertex %zu, but there are only %zu", t,
                                     vertex, level->vertex_count);
            corners[c] = (int)vertex;
        }
        status = drove_add_level_triangle(mesh, 0, corners);
    }
    return status;
}

/* The level must have been checked. */
static uint64_t digest_of_level(const drove_level *level) {
    const double settings[] = {level->clockwise, level->baked, level->max_slope,
                               level->max_step,  level->water, level->headroom};
    uint64_t digest = 0;
    for (size_t s = 0; s < sizeof settings / sizeof settings[0]; s++)
        digest = with_millimetres(digest, settings[s]);
    for (size_t c = 0; c < 3 * level->triangle_count; c++) {
        size_t vertex = level->triangles ? level->triangles[c] : c;
        Point at = read_vector(&level->vertices, vertex);
        digest = with_millimetres(with_millimetres(digest, at.x), at.y);
        digest = with_millimetres(digest, float_at(&level->heights, vertex, 0));
    }
    return digest;
}

drove_status drove_navmesh_bake(const drove_level *level, drove_navmesh **navmesh,
                                drove_error *error) {
    Source source = {.name = "the level", .error = error};
    if (!level || !navmesh)
        return source_reject(&source, 0, "%s is NULL", level ? "navmesh" : "level");
    *navmesh = NULL;
    drove_level own;
    drove_level_init(&own, sizeof own);
    drove_status status = drove_import_sized(&own, SIZED(drove_level), level, level->size, error);
    if (status == DROVE_OK) status = check_level(&own, &source);
    if (status != DROVE_OK) return status;
    drove_navmesh *made = calloc(1, sizeof *made);
    if (!made) return source_out_of_memory(&source);
    made->terrain = (Terrain){.options = {.scale = 1,
                                          .height_scale = 1,
                                          .max_slope = own.max_slope,
                                          .max_step = own.max_step,
                                          .water = own.water,
                                          .headroom = own.headroom,
                                          .is_baked = own.baked},
                              .warnings = &made->warnings,
                              .progress = own.progress,
                              .progress_context = own.progress_context};
    LevelMesh mesh = {&source, &made->terrain, .is_mirrored = own.clockwise, .has_unit = true};
    status = drove_finish_level(&mesh, gather(&own, &mesh));
    if (status != DROVE_OK) {
        drove_navmesh_destroy(made);
        return status;
    }
    made->terrain.source_digest = digest_of_level(&own);
    *navmesh = made;
    return DROVE_OK;
}

void drove_plan_terrain(const Terrain *terrain, drove_ground_plan *plan) {
    plan->max_step = (float)terrain->options.max_step;
    plan->source_digest = terrain->source_digest;
    plan->height_map = terrain->map.heights ? &terrain->map : NULL;
    if (plan->height_map) return;
    const TerrainVertex *first = (const void *)terrain->corners.bytes;
    plan->vertex_count = terrain->corners.length / sizeof *first;
    plan->vertices = drove_doubles(&first->x, &first->y, sizeof *first);
    plan->heights = drove_strided(&first->height, sizeof *first);
    plan->triangle_count = terrain->triangles.length / (3 * sizeof(uint32_t));
    plan->triangles = (const void *)terrain->triangles.bytes;
    plan->cut_off_triangles = terrain->cut_off_triangles;
}

void drove_free_terrain(Terrain *terrain) {
    free(terrain->corners.bytes);
    free(terrain->triangles.bytes);
    free((void *)terrain->map.heights);
    free((void *)terrain->map.x); /* with y */
    free((void *)terrain->map.points);
}

void drove_navmesh_plan(const drove_navmesh *navmesh, drove_ground_plan *plan) {
    drove_plan_terrain(&navmesh->terrain, plan);
}

const char *drove_navmesh_warning(const drove_navmesh *navmesh, size_t index) {
    return warning_at(&navmesh->warnings, index);
}

void drove_navmesh_destroy(drove_navmesh *navmesh) {
    if (!navmesh) return;
    drove_free_terrain(&navmesh->terrain);
    free(navmesh->warnings.bytes);
    free(navmesh);
}
