/* Wavefront OBJ level geometry. */
#include "io/terrain/ears.h"
#include "io/terrain/level.h"
#include "io/terrain/tokenizer.h"
#include "io/text/letters.h"

#include <stdio.h>

static drove_status read_vertex(Tokenizer *tokens, LevelMesh *mesh) {
    bool z_up = mesh->terrain->options.z_up;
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
    return drove_add_level_vertex(mesh, tokens->line, (Point){part[0], part[z_up ? 1 : 2]},
                                  part[z_up ? 2 : 1]);
}

static drove_status read_face(Tokenizer *tokens, LevelMesh *mesh) {
    int face[MAX_FACE_CORNERS];
    int triangle[3];
    int corners = 0;
    for (; drove_next_token(tokens) && *tokens->token != '#'; corners++) {
        if (!strcmp(tokens->token, "\\") && drove_next_line(tokens)) drove_next_token(tokens);
        char *rest;
        long number = strtol(tokens->token, &rest, 10);
        long count = (long)vertex_count_of(mesh);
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
        drove_clip_ear((const void *)mesh->vertices.bytes, face, corners, triangle);
        status = drove_add_level_triangle(mesh, tokens->line, triangle);
    }
    return status;
}

/* The rest of the line is one name, which may have spaces. A group's may also be several. */
static bool names_one_to_ignore(Tokenizer *tokens, LevelMesh *mesh, bool may_be_several) {
    char name[sizeof tokens->token] = "";
    bool is_ignored = false;
    while (drove_next_token(tokens)) {
        size_t used = strlen(name);
        if (may_be_several) is_ignored |= drove_is_ignored(mesh, tokens->token);
        snprintf(name + used, sizeof name - used, "%s%.400s", used ? " " : "", tokens->token);
    }
    return drove_is_ignored(mesh, name) || is_ignored;
}

drove_status drove_read_obj(const Source *source, Terrain *terrain) {
    terrain->y_runs_down = !terrain->options.z_up;
    LevelMesh mesh = {source, terrain, .is_mirrored = terrain->y_runs_down};
    Tokenizer tokens = drove_tokenizer_of(source);
    drove_status status = DROVE_OK;
    bool ignores_object = false;
    bool ignores_group = false;
    for (; status == DROVE_OK && drove_next_token_anywhere(&tokens); drove_next_line(&tokens)) {
        if (equals_ignore_case(tokens.token, "v")) {
            status = read_vertex(&tokens, &mesh);
        } else if (equals_ignore_case(tokens.token, "f") && !ignores_object && !ignores_group) {
            status = read_face(&tokens, &mesh);
        } else if (equals_ignore_case(tokens.token, "g")) {
            ignores_group = names_one_to_ignore(&tokens, &mesh, true);
        } else if (equals_ignore_case(tokens.token, "o")) {
            ignores_object = names_one_to_ignore(&tokens, &mesh, false);
            ignores_group = false;
        }
    }
    if (status == DROVE_OK) status = drove_finish_numbers(&tokens);
    return drove_finish_level(&mesh, status);
}
