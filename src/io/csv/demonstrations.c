#include "io/csv/table.h"

#include <drove/io.h>
#include <math.h>

enum { DOG_X, DOG_Y, WAY_X, WAY_Y, TARGET_X, TARGET_Y, COLUMN_COUNT };

static const Column columns[COLUMN_COUNT] = {
    {"dog_x", "m", true},  {"dog_y", "m", true},    {"way_x", NULL, true},
    {"way_y", NULL, true}, {"target_x", "m", true}, {"target_y", "m", true},
};

static drove_status add_row(Buffer *rows, Table *table) {
    const Source *source = table->records.source;
    float cells[COLUMN_COUNT];
    for (size_t c = 0; c < COLUMN_COUNT; c++) {
        double number;
        drove_status status = drove_table_number(table, c, DROVE_MAX_MAGNITUDE, &number);
        if (status != DROVE_OK) return status;
        cells[c] = (float)number;
    }
    const float min_way_length = 1e-6f; /* as |x| + |y|: anything shorter has no direction */
    if (fabsf(cells[WAY_X]) + fabsf(cells[WAY_Y]) < min_way_length)
        return source_reject(source, table->records.line,
                             "way_x and way_y are both 0, which is no direction");
    drove_demonstration row = {cells[DOG_X], cells[DOG_Y],    cells[WAY_X],
                               cells[WAY_Y], cells[TARGET_X], cells[TARGET_Y]};
    return buffer_append(rows, &row, sizeof row) ? DROVE_OK : source_out_of_memory(source);
}

static drove_status read_rows(Buffer *rows, const Source *source) {
    Table table;
    drove_status status = drove_table_open(&table, source, columns, COLUMN_COUNT);
    for (bool found = true; status == DROVE_OK && found;) {
        status = drove_table_next(&table, &found);
        if (status == DROVE_OK && found) status = add_row(rows, &table);
    }
    drove_table_close(&table);
    return status;
}

drove_status drove_demonstrations_read(const char *path, drove_demonstration **rows, size_t *count,
                                       drove_error *error) {
    Source source = {.name = "drove_demonstrations_read", .error = error};
    if (!path || !rows || !count)
        return source_reject(&source, 0, "%s is NULL", !path ? "path" : !rows ? "rows" : "count");
    Buffer all = {.bytes = (char *)*rows,
                  .length = *count * sizeof **rows,
                  .capacity = *count * sizeof **rows};
    drove_status status = drove_source_open(&source, path, error);
    if (status == DROVE_OK) status = read_rows(&all, &source);
    drove_source_close(&source);
    *rows = (void *)all.bytes;
    if (status == DROVE_OK) *count = all.length / sizeof **rows;
    return status;
}
