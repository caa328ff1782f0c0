#include "io/terrain/level.h"

#include "io/bake/bake.h"

#include <fnmatch.h>
#include <stdio.h>

drove_status drove_add_level_vertex(LevelMesh *mesh, size_t line, Point at, double height) {
    const TerrainOptions *options = &mesh->terrain->options;
    at = (Point){at.x * options->scale, at.y * options->scale};
    height *= options->scale * options->height_scale;
    if (!isfinite(at.x + at.y + height))
        return source_reject(mesh->source, line, "vertex %zu is not a finite number",
                             vertex_count_of(mesh));
    if (!vertex_count_of(mesh)) mesh->origin = at;
    if (!(fabs(at.x - mesh->origin.x) <= DROVE_MAX_RANGE &&
          fabs(at.y - mesh->origin.y) <= DROVE_MAX_RANGE && fabs(height) <= DROVE_MAX_RANGE))
        return source_reject(mesh->source, line,
                             "%s vertex is over %g km from the first; check the scale",
                             line ? "this" : "a", DROVE_MAX_RANGE / 1000);
    if (vertex_count_of(mesh) == 3 * (size_t)DROVE_MAX_TRIANGLES)
        return source_reject(mesh->source, line, "it has over %zu vertices", vertex_count_of(mesh));
    float vertex[] = {(float)(at.x - mesh->origin.x), (float)(at.y - mesh->origin.y),
                      (float)height};
    return buffer_append(&mesh->vertices, vertex, sizeof vertex)
               ? DROVE_OK
               : source_out_of_memory(mesh->source);
}

static size_t triangle_count_of(const LevelMesh *mesh) {
    return mesh->triangles.length / (3 * sizeof(int));
}

drove_status drove_add_level_triangle(LevelMesh *mesh, size_t line, const int corners[3]) {
    if (triangle_count_of(mesh) == DROVE_MAX_TRIANGLES)
        return source_reject(mesh->source, line, "it has over %u triangles", DROVE_MAX_TRIANGLES);
    return buffer_append(&mesh->triangles, corners, 3 * sizeof *corners)
               ? DROVE_OK
               : source_out_of_memory(mesh->source);
}

Transform drove_level_axes(LevelMesh *mesh, int up, double sign, double unit) {
    Transform axes = {{{0}}};
    axes.m[0][up == 0 ? 1 : 0] = unit;
    axes.m[1][up == 2 ? 1 : 2] = unit;
    axes.m[2][up] = sign * unit;
    mesh->terrain->y_runs_down = mirrors(&axes);
    return axes;
}

drove_status drove_place_level_triangle(LevelMesh *mesh, const Transform *transform,
                                        const double corners[9]) {
    int first = (int)vertex_count_of(mesh);
    for (const double *from = corners; from < corners + 9; from += 3) {
        double to[3];
        for (int r = 0; r < 3; r++) {
            const double *row = transform->m[r];
            to[r] = row[0] * from[0] + row[1] * from[1] + row[2] * from[2] + row[3];
        }
        drove_status status = drove_add_level_vertex(mesh, 0, (Point){to[0], to[1]}, to[2]);
        if (status != DROVE_OK) return status;
    }
    int second = mirrors(transform) ? 2 : 1;
    return drove_add_level_triangle(mesh, 0, (int[]){first, first + second, first + 3 - second});
}

bool drove_is_ignored(LevelMesh *mesh, const char *name) {
    const Names *patterns = &mesh->terrain->options.ignored;
    if (!patterns->count || !*name) return false;
    size_t used = strlen(mesh->names);
    if (!strstr(mesh->names, name))
        snprintf(mesh->names + used, sizeof mesh->names - used, "%s%s", used ? ", " : "", name);
    uint64_t matched = 0;
    for (size_t p = 0; p < patterns->count; p++)
        if (!strcmp(patterns->list[p], name) || !fnmatch(patterns->list[p], name, 0))
            matched |= (uint64_t)1 << p;
    mesh->matched |= matched;
    return matched != 0;
}

static drove_status check_ignored(const LevelMesh *mesh) {
    const Names *patterns = &mesh->terrain->options.ignored;
    for (size_t p = 0; p < patterns->count; p++)
        if (!(mesh->matched >> p & 1))
            return source_reject(
                mesh->source, 0, "it has nothing called '%.60s' to ignore; %s%s", patterns->list[p],
                *mesh->names ? "its names include " : "nothing in it has a name", mesh->names);
    if (patterns->count && !mesh->triangles.length)
        return source_reject(mesh->source, 0, "it has no faces but those that are ignored");
    return DROVE_OK;
}

static bool keep_triangle(void *context, const double corners[3][3]) {
    const LevelMesh *mesh = context;
    for (int c = 0; c < 3; c++) {
        TerrainVertex corner = {mesh->origin.x + corners[c][0], mesh->origin.y + corners[c][1],
                                (float)corners[c][2]};
        uint32_t index = (uint32_t)(mesh->terrain->corners.length / sizeof corner);
        if (!buffer_append(&mesh->terrain->corners, &corner, sizeof corner) ||
            !buffer_append(&mesh->terrain->triangles, &index, sizeof index))
            return false;
    }
    return true;
}

static Extent extent_of_faces(const LevelMesh *mesh) {
    float(*vertices)[3] = (void *)mesh->vertices.bytes;
    const int *corners = (const void *)mesh->triangles.bytes;
    Extent extent = NO_EXTENT;
    for (size_t c = 0; c < 3 * triangle_count_of(mesh); c++)
        include_point(&extent, (Point){vertices[corners[c]][0], vertices[corners[c]][1]});
    return extent;
}

static void warn_of_bake(const LevelMesh *mesh, const BakeResult *baked) {
    const double climb_factor = 1.2;
    const double climb_margin = 0.04; /* m */
    const double min_lost_area = 1;   /* m^2 */
    const double usual_size = 1000;   /* m */
    const Source *source = mesh->source;
    Terrain *terrain = mesh->terrain;
    if (!mesh->has_unit) drove_warn_if_vast(source, terrain, extent_of_faces(mesh), usual_size);
    if (baked->cell > BAKE_CELL)
        drove_source_warn(source, terrain->warnings, 0,
                          "it has too many walls to bake finely, so its cells are %g m wide and a "
                          "gap under %g m may be shut",
                          baked->cell, 1 + 4 * baked->cell);
    if (baked->climb > climb_factor * terrain->options.max_step + climb_margin)
        drove_source_warn(source, terrain->warnings, 0,
                          "at its max_slope and cell size, steps of up to %.2f m can be climbed",
                          baked->climb);
    if (baked->looks_baked)
        drove_source_warn(source, terrain->warnings, 0,
                          "it has no walls, and its steep parts are left out; if it is a finished "
                          "navmesh, give 'baked: true'");
    if (baked->downward.area >= min_lost_area)
        drove_source_warn(source, terrain->warnings, 0,
                          "%.0f m^2 faces downward and is taken for a ceiling, as at (%.1f, %.1f), "
                          "%.1f m high; if it is a floor, flip its faces",
                          baked->downward.area, mesh->origin.x + baked->downward.x,
                          mesh->origin.y + baked->downward.y, baked->downward.height);
}

static drove_status bake(LevelMesh *mesh) {
    Terrain *terrain = mesh->terrain;
    if (!mesh->triangles.length)
        return source_reject(mesh->source, 0,
                             "it has no faces; is it cut off, or of another format?");
    Level level = {.vertices = (const void *)mesh->vertices.bytes,
                   .triangles = (const void *)mesh->triangles.bytes,
                   .triangle_count = triangle_count_of(mesh),
                   .is_mirrored = mesh->is_mirrored,
                   .is_baked = terrain->options.is_baked,
                   .max_step = terrain->options.max_step,
                   .gradient = sqrt(squared_gradient_at(terrain->options.max_slope)),
                   .water = terrain->options.water,
                   .headroom = terrain->options.headroom,
                   .emit = keep_triangle,
                   .context = mesh,
                   .progress = terrain->progress,
                   .progress_context = terrain->progress_context};
    BakeResult baked = drove_bake_level(&level);
    if (baked.failure) return source_reject(mesh->source, 0, "cannot bake it: %s", baked.failure);
    warn_of_bake(mesh, &baked);
    terrain->options.max_step = baked.max_step;
    terrain->cut_off_triangles = baked.cut_off_triangles;
    return DROVE_OK;
}

drove_status drove_finish_level(LevelMesh *mesh, drove_status status) {
    if (status == DROVE_OK) status = check_ignored(mesh);
    if (status == DROVE_OK) status = bake(mesh);
    free(mesh->vertices.bytes);
    free(mesh->triangles.bytes);
    return status;
}
