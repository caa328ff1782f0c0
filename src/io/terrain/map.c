/* Moving AI grid maps. */
#include "io/terrain/terrain.h"
#include "io/terrain/tokenizer.h"
#include "io/text/letters.h"

static drove_status read_header(Tokenizer *tokens, uint32_t *columns, uint32_t *rows) {
    while (drove_next_token_anywhere(tokens) && !equals_ignore_case(tokens->token, "map")) {
        bool is_width = equals_ignore_case(tokens->token, "width");
        bool is_height = equals_ignore_case(tokens->token, "height");
        if (!is_width && !is_height && !equals_ignore_case(tokens->token, "type"))
            return source_reject(tokens->source, tokens->line,
                                 "expected type, height, width or map, and found '%.40s'",
                                 tokens->token);
        drove_next_token(tokens);
        if (!is_width && !is_height) continue;
        const char *what = is_width ? "width" : "height";
        double size;
        drove_status status = drove_token_as_number(tokens, what, &size);
        if (status != DROVE_OK) return status;
        if (!(size >= 1 && size <= MAX_SAMPLES && size == floor(size)))
            return source_reject(tokens->source, tokens->line,
                                 "%s is %g; it must be a whole number from 1 to %d", what, size,
                                 MAX_SAMPLES);
        *(is_width ? columns : rows) = (uint32_t)size;
    }
    if (!*tokens->token || !*columns || !*rows)
        return source_reject(tokens->source, tokens->line,
                             "the header needs height, width and then map");
    return drove_check_grid_size(tokens->source, *columns, *rows, "cells");
}

static drove_status read_row(Tokenizer *tokens, uint32_t row, uint32_t columns, Terrain *terrain) {
    const char *cells = tokens->at;
    size_t length = strcspn(cells, SEPARATORS "\n");
    drove_next_token(tokens);
    if (length != columns || drove_next_token(tokens))
        return source_reject(tokens->source, tokens->line,
                             "row %u has %zu cells in a run, and the width is %u", row, length,
                             columns);
    for (uint32_t column = 0; column < columns; column++) {
        if (strchr("@OTWotw", cells[column])) continue;
        if (!strchr(".GSgs", cells[column]))
            return source_reject(
                tokens->source, tokens->line,
                "column %u holds '%c'; a cell is one of . G S (walkable) or @ O T W", column,
                cells[column] > ' ' && cells[column] < 127 ? cells[column] : '?');
        uint32_t low = row * (columns + 1) + column;
        uint32_t high = low + columns + 1;
        uint32_t halves[] = {low, low + 1, high + 1, low, high + 1, high};
        if (!buffer_append(&terrain->triangles, halves, sizeof halves))
            return source_out_of_memory(tokens->source);
    }
    return DROVE_OK;
}

static bool start_of_next_row(Tokenizer *tokens) {
    if (!drove_next_line(tokens)) return false;
    for (; tokens->at < tokens->end && strchr(SEPARATORS "\n", *tokens->at); tokens->at++)
        tokens->line += *tokens->at == '\n' && tokens->at + 1 < tokens->end;
    return tokens->at < tokens->end;
}

drove_status drove_read_map(const Source *source, Terrain *terrain) {
    Tokenizer tokens = drove_tokenizer_of(source);
    terrain->y_runs_down = true;
    uint32_t columns = 0;
    uint32_t rows = 0;
    drove_status status = drove_skip_titles(&tokens, (const char *[]){"height", "width", NULL});
    if (status == DROVE_OK) status = read_header(&tokens, &columns, &rows);
    for (uint32_t row = 0; status == DROVE_OK && row < rows; row++) {
        if (!start_of_next_row(&tokens))
            return source_reject(source, tokens.line,
                                 "it is cut off: there are %u rows, and the height is %u", row,
                                 rows);
        status = read_row(&tokens, row, columns, terrain);
    }
    if (status != DROVE_OK) return status;
    if (start_of_next_row(&tokens))
        return source_reject(source, tokens.line, "there are more rows than the height, %u", rows);
    if (!terrain->triangles.length) return source_reject(source, 0, "no cell is walkable");
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            TerrainVertex corner = {column * terrain->options.scale, row * terrain->options.scale,
                                    0};
            if (!buffer_append(&terrain->corners, &corner, sizeof corner))
                return source_out_of_memory(source);
        }
    }
    return DROVE_OK;
}
