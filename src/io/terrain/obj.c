/* Wavefront OBJ level geometry. */
#include "io/terrain/bake.h"
#include "io/terrain/ears.h"
#include "io/terrain/terrain.h"
#include "io/terrain/tokenizer.h"
#include "io/text/letters.h"

#include <stdio.h>

typedef struct Model {
    Terrain *terrain;
    Buffer vertices;  /* float x, up and the other, from `origin` */
    Buffer triangles; /* int */
    Buffer walkable;  /* at first, each triangle's facing */
    double area[3];   /* by facing */
    Point origin;     /* the first vertex, so that floats hold map coordinates */
} Model;

static int vertex_count(const Model *model) {
    return (int)(model->vertices.length / (3 * sizeof(float)));
}

static drove_status read_vertex(Tokenizer *tokens, Model *model) {
    const TerrainOptions *options = &model->terrain->options;
    double part[3];
    for (int p = 0; p < 3; p++) {
        drove_next_token(tokens);
        drove_status status = drove_token_as_number(tokens,
                                                    p == 0   ? "a vertex's x"
                                                    : p == 1 ? "a vertex's y"
                                                             : "a vertex's z",
                                                    &part[p]);
        if (status != DROVE_OK) return status;
    }
    Point at = {part[0] * options->scale, part[options->z_up ? 1 : 2] * options->scale};
    double height = part[options->z_up ? 2 : 1] * options->scale * options->height_scale;
    if (!vertex_count(model)) model->origin = at;
    if (!(fabs(at.x - model->origin.x) <= DROVE_MAX_RANGE &&
          fabs(at.y - model->origin.y) <= DROVE_MAX_RANGE && fabs(height) <= DROVE_MAX_RANGE))
        return source_reject(tokens->source, tokens->line,
                             "this vertex is over %g km from the first; check the scale",
                             DROVE_MAX_RANGE / 1000);
    float vertex[] = {(float)(at.x - model->origin.x), (float)height,
                      (float)(at.y - model->origin.y)};
    return buffer_append(&model->vertices, vertex, sizeof vertex)
               ? DROVE_OK
               : source_out_of_memory(tokens->source);
}

enum { TOO_STEEP, FACING_UP, FACING_DOWN };

static uint8_t facing_of(Model *model, const int triangle[3]) {
    float(*vertices)[3] = (void *)model->vertices.bytes;
    double u[3], v[3];
    for (int p = 0; p < 3; p++) {
        u[p] = vertices[triangle[1]][p] - vertices[triangle[0]][p];
        v[p] = vertices[triangle[2]][p] - vertices[triangle[0]][p];
    }
    double x = u[1] * v[2] - u[2] * v[1];
    double up = u[2] * v[0] - u[0] * v[2];
    double z = u[0] * v[1] - u[1] * v[0];
    if (up == 0 || x * x + z * z > max_gradient_squared(&model->terrain->options) * up * up)
        return TOO_STEEP;
    uint8_t facing = (up > 0) != model->terrain->options.z_up
                         ? FACING_UP
                         : FACING_DOWN; /* swapping axes mirrors it */
    model->area[facing] += fabs(up);
    return facing;
}

/* Undersides are not floors, unless the whole model is wound the other way. */
static void choose_floors(Model *model) {
    const double inverted_ratio = 4; /* of the area that faces down to the area that faces up */
    char floors = model->area[FACING_UP] < model->area[FACING_DOWN] / inverted_ratio ? FACING_DOWN
                                                                                     : FACING_UP;
    for (size_t t = 0; t < model->walkable.length; t++)
        model->walkable.bytes[t] = (char)(model->walkable.bytes[t] == floors);
}

static drove_status add_triangle(const Tokenizer *tokens, Model *model, const int triangle[3]) {
    uint8_t walkable = facing_of(model, triangle);
    if (model->walkable.length == DROVE_MAX_TRIANGLES)
        return source_reject(tokens->source, tokens->line, "it has over %u triangles",
                             DROVE_MAX_TRIANGLES);
    if (!buffer_append(&model->triangles, triangle, 3 * sizeof *triangle) ||
        !buffer_append(&model->walkable, &walkable, 1))
        return source_out_of_memory(tokens->source);
    return DROVE_OK;
}

static drove_status read_face(Tokenizer *tokens, Model *model) {
    int face[MAX_FACE_CORNERS];
    int triangle[3];
    int corners = 0;
    for (; drove_next_token(tokens) && *tokens->token != '#'; corners++) {
        if (!strcmp(tokens->token, "\\") && drove_next_line(tokens)) drove_next_token(tokens);
        char *rest;
        long number = strtol(tokens->token, &rest, 10);
        long count = vertex_count(model);
        if (rest == tokens->token || (*rest && *rest != '/'))
            return source_reject(tokens->source, tokens->line,
                                 "a face's corner is '%.40s', which is not a vertex number",
                                 tokens->token);
        if (number == 0 || number > count || number < -count)
            return source_reject(tokens->source, tokens->line,
                                 "a face uses vertex %ld, but there are %ld so far, counted from 1",
                                 number, count);
        if (corners == MAX_FACE_CORNERS)
            return source_reject(tokens->source, tokens->line,
                                 "a face has over %d corners; export it as triangles",
                                 MAX_FACE_CORNERS);
        face[corners] = (int)(number > 0 ? number - 1 : count + number);
    }
    if (corners < 3)
        return source_reject(tokens->source, tokens->line,
                             "a face has %d corners, and needs at least 3", corners);
    drove_status status = DROVE_OK;
    for (; corners >= 3 && status == DROVE_OK; corners--) {
        drove_clip_ear((const void *)model->vertices.bytes, face, corners, triangle);
        status = add_triangle(tokens, model, triangle);
    }
    return status;
}

static bool keep_triangle(void *context, const float corners[3][3]) {
    const Model *model = context;
    for (int c = 0; c < 3; c++) {
        TerrainVertex corner = {model->origin.x + corners[c][0], model->origin.y + corners[c][2],
                                corners[c][1]};
        uint32_t index = (uint32_t)(model->terrain->corners.length / sizeof corner);
        if (!buffer_append(&model->terrain->corners, &corner, sizeof corner) ||
            !buffer_append(&model->terrain->triangles, &index, sizeof index))
            return false;
    }
    return true;
}

static Extent extent_of_floors(const Model *model) {
    float(*vertices)[3] = (void *)model->vertices.bytes;
    const int *corners = (const void *)model->triangles.bytes;
    Extent extent = NO_EXTENT;
    for (size_t c = 0; c < 3 * model->walkable.length; c++)
        include_point(&extent, (Point){vertices[corners[c]][0], vertices[corners[c]][2]});
    return extent;
}

static drove_status bake_model(const Source *source, Model *model) {
    Terrain *terrain = model->terrain;
    if (!model->walkable.length)
        return source_reject(source, 0, "it has no faces; is it cut off, or not an OBJ file?");
    choose_floors(model);
    Level level = {(const void *)model->vertices.bytes,
                   (const void *)model->triangles.bytes,
                   (const void *)model->walkable.bytes,
                   vertex_count(model),
                   (int)model->walkable.length,
                   (float)terrain->options.max_step,
                   (float)sqrt(max_gradient_squared(&terrain->options)),
                   (float)terrain->options.water,
                   keep_triangle,
                   model};
    BakeResult baked = drove_bake(&level);
    if (baked.failure)
        return source_reject(source, 0, "cannot bake it with 'up: %s' and 'scale: %g': %s",
                             terrain->options.z_up ? "z" : "y", terrain->options.scale,
                             baked.failure);
    /* Warn when the bake climbs clearly more than was asked, or leaves out much floor. */
    const double climb_factor = 1.2;
    const double climb_margin = 0.04; /* m */
    const double min_lost_area = 1;   /* m^2 */
    char steps[100] = "";
    char floors[160] = "";
    if (baked.climb > climb_factor * terrain->options.max_step + climb_margin)
        snprintf(steps, sizeof steps,
                 "at its size and max_slope, steps of up to %.2f m can be climbed", baked.climb);
    terrain->options.max_step = baked.max_step;
    if (baked.stacked + baked.isolated >= min_lost_area)
        snprintf(floors, sizeof floors,
                 "one floor of %.0f m^2 is used; %.0f m^2 above or below it and %.0f m^2 of small "
                 "islands are left out",
                 baked.kept, baked.stacked, baked.isolated);
    const double usual_size = 1000; /* m */
    drove_warn_if_vast(source, terrain, extent_of_floors(model), usual_size);
    if (*steps) drove_source_warn(source, terrain->warnings, 0, "%s", steps);
    if (*floors) drove_source_warn(source, terrain->warnings, 0, "%s", floors);
    return DROVE_OK;
}

drove_status drove_read_obj(const Source *source, Terrain *terrain) {
    Model model = {.terrain = terrain};
    terrain->y_runs_down = !terrain->options.z_up;
    Tokenizer tokens = drove_tokenizer_of(source);
    drove_status status = DROVE_OK;
    for (; status == DROVE_OK && drove_next_token_anywhere(&tokens); drove_next_line(&tokens)) {
        if (equals_ignore_case(tokens.token, "v"))
            status = read_vertex(&tokens, &model);
        else if (equals_ignore_case(tokens.token, "f"))
            status = read_face(&tokens, &model);
    }
    if (status == DROVE_OK) status = drove_finish_numbers(&tokens);
    if (status == DROVE_OK) status = bake_model(source, &model);
    free(model.vertices.bytes);
    free(model.triangles.bytes);
    free(model.walkable.bytes);
    return status;
}
