#include "io/csv/table.h"

#include <drove/io.h>
#include <math.h>

/* A row is its cells as floats, in this order. A demonstration has only the first few. */
static const Column columns[] = {
    {"dog_x", "m", .required = true},         {"dog_y", "m", .required = true},
    {"way_x", NULL, .required = true},        {"way_y", NULL, .required = true},
    {"target_x", "m", .required = true},      {"target_y", "m", .required = true},
    {"rear_x", "m", .required = false},       {"rear_y", "m", .required = false},
    {"rear_way_x", NULL, .required = false},  {"rear_way_y", NULL, .required = false},
    {"group_x", "m", .required = false},      {"group_y", "m", .required = false},
    {"group_vx", "m/s", .required = false},   {"group_vy", "m/s", .required = false},
    {"group_spread", "m", .required = false}, {"group_depth", "m", .required = false},
    {"group_share", NULL, .required = false}, {"at_gate", NULL, .required = false},
    {"room_0", "m", .required = false},       {"room_1", "m", .required = false},
    {"room_2", "m", .required = false},       {"room_3", "m", .required = false},
    {"room_4", "m", .required = false},       {"room_5", "m", .required = false},
    {"room_6", "m", .required = false},
};

enum {
    WAY_X = 2,
    REAR_WAY_X = 8,
    DEMONSTRATION_COLUMNS = sizeof(drove_demonstration) / sizeof(float),
    LESSON_COLUMNS = sizeof(drove_lesson) / sizeof(float)
};
_Static_assert(LESSON_COLUMNS == sizeof columns / sizeof *columns, "one column for each field");

static drove_status check_way(const Table *table, const float *cells, size_t x) {
    const float min_length = 1e-6f; /* as |x| + |y|: anything shorter has no direction */
    if (fabsf(cells[x]) + fabsf(cells[x + 1]) >= min_length) return DROVE_OK;
    return source_reject(table->records.source, table->records.line,
                         "%s and %s are both 0, which is no direction", columns[x].name,
                         columns[x + 1].name);
}

/* The cells past `filled` are 0. */
static drove_status add_row(Buffer *rows, Table *table, size_t filled) {
    float cells[LESSON_COLUMNS] = {0};
    drove_status status = DROVE_OK;
    for (size_t c = 0; c < filled && status == DROVE_OK; c++) {
        double number = 0;
        status = drove_table_number(table, c, DROVE_MAX_MAGNITUDE, &number);
        cells[c] = (float)number;
    }
    if (status == DROVE_OK) status = check_way(table, cells, WAY_X);
    if (status == DROVE_OK && filled == LESSON_COLUMNS)
        status = check_way(table, cells, REAR_WAY_X);
    if (status == DROVE_OK && !buffer_append(rows, cells, table->column_count * sizeof *cells))
        status = source_out_of_memory(table->records.source);
    return status;
}

static drove_status read_rows(Buffer *rows, const Source *source, const char **missing) {
    Table table;
    drove_status status = drove_table_open(&table, source, columns, LESSON_COLUMNS);
    for (size_t c = LESSON_COLUMNS; status == DROVE_OK && c-- > 0;)
        if (table.position[c] == ABSENT) *missing = columns[c].name;
    for (bool found = true; status == DROVE_OK && found;) {
        status = drove_table_next(&table, &found);
        if (status == DROVE_OK && found)
            status = add_row(rows, &table, *missing ? DEMONSTRATION_COLUMNS : LESSON_COLUMNS);
    }
    drove_table_close(&table);
    return status;
}

drove_status drove_lessons_read(const char *path, drove_lesson **rows, size_t *count,
                                const char **missing, drove_error *error) {
    Source source = {.name = __func__, .error = error};
    if (!path || !rows || !count || !missing)
        return source_reject(&source, 0, "%s is NULL",
                             !path    ? "path"
                             : !rows  ? "rows"
                             : !count ? "count"
                                      : "missing");
    Buffer all = {.bytes = (char *)*rows,
                  .length = *count * sizeof **rows,
                  .capacity = *count * sizeof **rows};
    *missing = NULL;
    drove_status status = drove_source_open(&source, path, error);
    if (status == DROVE_OK) status = read_rows(&all, &source, missing);
    drove_source_close(&source);
    *rows = (void *)all.bytes;
    if (status == DROVE_OK) *count = all.length / sizeof **rows;
    return status;
}
