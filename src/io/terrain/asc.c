/* ESRI ASCII grids. */
#include "io/terrain/terrain.h"
#include "io/terrain/tokenizer.h"
#include "io/text/letters.h"

enum {
    NCOLS,
    NROWS,
    XLLCORNER,
    YLLCORNER,
    XLLCENTER,
    YLLCENTER,
    CELLSIZE,
    DX,
    DY,
    NODATA,
    KEY_COUNT
};
static const char *const keys[KEY_COUNT + 1] = {
    "ncols",     "nrows",    "xllcorner", "yllcorner", "xllcenter",
    "yllcenter", "cellsize", "dx",        "dy",        "nodata_value"};

/* What GDAL, GRASS, R, spreadsheets and the C libraries of Windows write for no data. */
static bool is_no_data_word(const char *token) {
    static const char *const words[] = {"nan",      "nan(ind)", "nan(snan)", "inf",    "infinity",
                                        "null",     "none",     "na",        "n/a",    "#n/a",
                                        "nodata",   "*",        "1.#inf",    "1.#ind", "1.#qnan",
                                        "1.#inf00", "1.#ind00", "1.#qnan0"};
    token += *token == '-' || *token == '+';
    if (*token >= '0' && *token <= '9' && !strchr(token, '#')) return false;
    for (size_t w = 0; w < sizeof words / sizeof words[0]; w++)
        if (equals_ignore_case(token, words[w])) return true;
    return false;
}

static bool is_key(const char *token) {
    return ascii_lower(*token) >= 'a' && ascii_lower(*token) <= 'z' && !is_no_data_word(token);
}

/* Leaves the first height as the last token. */
static drove_status read_header(Tokenizer *tokens, double header[KEY_COUNT]) {
    for (int k = 0; k < KEY_COUNT; k++) header[k] = NAN;
    while (drove_next_token_anywhere(tokens) && is_key(tokens->token)) {
        int k = 0;
        while (k < KEY_COUNT && !equals_ignore_case(tokens->token, keys[k])) k++;
        if (k == KEY_COUNT)
            return source_reject(
                tokens->source, tokens->line,
                "'%.40s' is not a key of an ESRI grid, which starts with ncols and nrows",
                tokens->token);
        if (!isnan(header[k]))
            return source_reject(tokens->source, tokens->line, "%s is given twice", keys[k]);
        drove_next_token(tokens);
        drove_status status = k == NODATA && is_no_data_word(tokens->token)
                                  ? DROVE_OK
                                  : drove_token_as_number(tokens, keys[k], &header[k]);
        if (status != DROVE_OK) return status;
        if (k <= NROWS &&
            !(header[k] >= 1 && header[k] <= MAX_SAMPLES && header[k] == floor(header[k])))
            return source_reject(tokens->source, tokens->line,
                                 "%s is %g; it must be a whole number from 1 to %d", keys[k],
                                 header[k], MAX_SAMPLES);
        if (k >= CELLSIZE && k <= DY && !(header[k] > 0))
            return source_reject(tokens->source, tokens->line, "%s must be above 0", keys[k]);
        if (drove_next_token(tokens))
            return source_reject(tokens->source, tokens->line, "'%.40s' follows the value of %s",
                                 tokens->token, keys[k]);
    }
    return DROVE_OK;
}

static drove_status grid_from_header(const Tokenizer *tokens, double header[KEY_COUNT],
                                     Heights *heights) {
    if (isnan(header[CELLSIZE]) && !isnan(header[DY])) header[CELLSIZE] = header[DX];
    if (isnan(header[DY])) header[DY] = header[CELLSIZE];
    Point spacing = {header[CELLSIZE], header[DY]};
    if (isnan(header[XLLCORNER])) header[XLLCORNER] = header[XLLCENTER] - spacing.x / 2;
    if (isnan(header[YLLCORNER])) header[YLLCORNER] = header[YLLCENTER] - spacing.y / 2;
    static const int needed[] = {NCOLS, NROWS, CELLSIZE, XLLCORNER, YLLCORNER};
    for (size_t n = 0; n < sizeof needed / sizeof needed[0]; n++)
        if (isnan(header[needed[n]]))
            return source_reject(tokens->source, tokens->line, "the header lacks %s",
                                 keys[needed[n]]);
    *heights = (Heights){
        .columns = (size_t)header[NCOLS],
        .rows = (size_t)header[NROWS],
        .last_row = {header[XLLCORNER] + spacing.x / 2, header[YLLCORNER] + spacing.y / 2},
        .along = {spacing.x, 0},
        .upward = {0, spacing.y}};
    return drove_check_grid_size(tokens->source, header[NCOLS], header[NROWS], "cells");
}

/* Files may wrap their rows, but if the first line is a whole row then so must the others be. */
static drove_status check_row(const Tokenizer *tokens, const Heights *heights, size_t read,
                              size_t first_line, size_t *on_first_line) {
    if (tokens->line == first_line) *on_first_line = read + 1;
    Tokenizer rest = {.source = tokens->source, .at = tokens->at, .end = tokens->end};
    if (*on_first_line != heights->columns || tokens->line == first_line ||
        (read + 1) % heights->columns || !drove_next_token(&rest))
        return DROVE_OK;
    return source_reject(tokens->source, tokens->line,
                         "this row or the one before does not have the %zu heights that ncols says",
                         heights->columns);
}

static drove_status read_heights(Tokenizer *tokens, double no_data, double scale,
                                 const Heights *heights) {
    const double no_data_tolerance = 1e-6; /* relative, since it may be printed as a float */
    size_t count = heights->columns * heights->rows;
    size_t first_line = tokens->line;
    size_t on_first_line = 0;
    for (size_t i = 0; i < count; i++, drove_next_token_anywhere(tokens)) {
        if (!*tokens->token)
            return source_reject(
                tokens->source, tokens->line,
                "it is cut off: there are %zu heights, and ncols times nrows is %zu", i, count);
        double number = NAN;
        drove_status status = is_no_data_word(tokens->token)
                                  ? DROVE_OK
                                  : drove_token_as_number(tokens, "a height", &number);
        if (status == DROVE_OK && (tokens->line == first_line || (i + 1) % heights->columns == 0))
            status = check_row(tokens, heights, i, first_line, &on_first_line);
        if (status != DROVE_OK) return status;
        if (fabs(number - no_data) <= no_data_tolerance * fabs(no_data)) number = NAN;
        if (fabs(number * scale) > DROVE_MAX_MAGNITUDE)
            return source_reject(tokens->source, tokens->line,
                                 "a height is %g; if that means no data, say so with NODATA_value",
                                 number);
        heights->metres[i] = (float)(number * scale);
    }
    return *tokens->token
               ? source_reject(tokens->source, tokens->line,
                               "there are more than the %zu heights that ncols times nrows gives",
                               count)
               : DROVE_OK;
}

drove_status drove_read_asc(const Source *source, Terrain *terrain) {
    const double default_no_data = -9999;
    Tokenizer tokens = drove_tokenizer_of(source);
    double header[KEY_COUNT];
    Heights heights = {0};
    drove_status status = drove_skip_titles(&tokens, keys);
    if (status == DROVE_OK) status = read_header(&tokens, header);
    if (status == DROVE_OK) status = grid_from_header(&tokens, header, &heights);
    if (status != DROVE_OK) return status;
    heights.metres = malloc(heights.columns * heights.rows * sizeof *heights.metres);
    if (!heights.metres) return source_out_of_memory(source);
    status = read_heights(&tokens, isnan(header[NODATA]) ? default_no_data : header[NODATA],
                          terrain->options.scale * terrain->options.height_scale, &heights);
    if (status == DROVE_OK) status = drove_finish_numbers(&tokens);
    if (status == DROVE_OK) status = drove_mesh_raster(source, heights, terrain);
    free(heights.metres);
    return status;
}
