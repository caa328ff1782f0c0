/* Moving AI grid maps. */
#include "io/terrain/terrain.h"
#include "io/terrain/words.h"
#include "io/text/letters.h"

static drove_status read_header(Words *words, uint32_t *columns, uint32_t *rows) {
    while (drove_next_word_anywhere(words) && !is_same_word(words->word, "map")) {
        bool is_width = is_same_word(words->word, "width");
        bool is_height = is_same_word(words->word, "height");
        if (!is_width && !is_height && !is_same_word(words->word, "type"))
            return source_reject(words->source, words->line,
                                 "expected type, height, width or map, and found '%.40s'",
                                 words->word);
        drove_next_word(words);
        if (!is_width && !is_height) continue;
        const char *what = is_width ? "width" : "height";
        double size;
        drove_status status = drove_word_as_number(words, what, &size);
        if (status != DROVE_OK) return status;
        if (!(size >= 1 && size <= MOST_SAMPLES && size == floor(size)))
            return source_reject(words->source, words->line,
                                 "%s is %g; it must be a whole number from 1 to %d", what, size,
                                 MOST_SAMPLES);
        *(is_width ? columns : rows) = (uint32_t)size;
    }
    if (!*words->word || !*columns || !*rows)
        return source_reject(words->source, words->line,
                             "the header needs height, width and then map");
    if ((uint64_t)*columns * *rows > MOST_SAMPLES)
        return source_reject(words->source, 0, "it has %u by %u cells; the limit is %d in all",
                             *columns, *rows, MOST_SAMPLES);
    return DROVE_OK;
}

static drove_status read_row(Words *words, uint32_t row, uint32_t columns, Terrain *terrain) {
    const char *cells = words->at;
    size_t length = strcspn(cells, BLANKS "\n");
    drove_next_word(words);
    if (length != columns || drove_next_word(words))
        return source_reject(words->source, words->line,
                             "row %u has %zu cells in a run, and the width is %u", row, length,
                             columns);
    for (uint32_t column = 0; column < columns; column++) {
        if (strchr("@OTWotw", cells[column])) continue;
        if (!strchr(".GSgs", cells[column]))
            return source_reject(
                words->source, words->line,
                "column %u holds '%c'; a cell is one of . G S (walkable) or @ O T W", column,
                cells[column] > ' ' && cells[column] < 127 ? cells[column] : '?');
        uint32_t low = row * (columns + 1) + column;
        uint32_t high = low + columns + 1;
        uint32_t halves[] = {low, low + 1, high + 1, low, high + 1, high};
        if (!buffer_append(&terrain->triangles, halves, sizeof halves))
            return source_out_of_memory(words->source);
    }
    return DROVE_OK;
}

static bool start_of_next_row(Words *words) {
    if (!drove_next_line(words)) return false;
    for (; words->at < words->end && strchr(BLANKS "\n", *words->at); words->at++)
        words->line += *words->at == '\n' && words->at + 1 < words->end;
    return words->at < words->end;
}

drove_status drove_read_map(const Source *source, Terrain *terrain) {
    Words words = drove_words_of(source);
    uint32_t columns = 0;
    uint32_t rows = 0;
    drove_status status = drove_skip_titles(&words, (const char *[]){"height", "width", NULL});
    if (status == DROVE_OK) status = read_header(&words, &columns, &rows);
    for (uint32_t row = 0; status == DROVE_OK && row < rows; row++) {
        if (!start_of_next_row(&words))
            return source_reject(source, words.line,
                                 "it is cut off: there are %u rows, and the height is %u", row,
                                 rows);
        status = read_row(&words, row, columns, terrain);
    }
    if (status != DROVE_OK) return status;
    if (start_of_next_row(&words))
        return source_reject(source, words.line, "there are more rows than the height, %u", rows);
    if (!terrain->triangles.length) return source_reject(source, 0, "no cell is walkable");
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            Corner corner = {column * terrain->options.scale, row * terrain->options.scale, 0};
            if (!buffer_append(&terrain->corners, &corner, sizeof corner))
                return source_out_of_memory(source);
        }
    }
    return DROVE_OK;
}
