#include "io/csv/formula.h"
#include "io/csv/table.h"

#include <drove/io.h>
#include <math.h>
#include <stdio.h>

/* A plane has the columns before Z. People have a goal in the place of the last two. */
enum { X, Y, VX, VY, ID, Z, VZ, COLUMN_COUNT, GOAL_X = Z, GOAL_Y = VZ };

typedef enum Layout { PLANE, VOLUME, PEOPLE } Layout;

#define PLANE_COLUMNS                                                                              \
    {"x", "m", true}, {"y", "m", true}, {"vx", "m/s", false}, {"vy", "m/s", false}, {              \
        "id", NULL, false                                                                          \
    }

static const Column agent_columns[COLUMN_COUNT] = {
    PLANE_COLUMNS, {"z", "m", true}, {"vz", "m/s", false}};
static const Column people_columns[COLUMN_COUNT] = {
    PLANE_COLUMNS, {"goal_x", "m", false}, {"goal_y", "m", false}};

typedef struct Row {
    double number[COLUMN_COUNT]; /* by column, but for ID */
    size_t id_at, line;
} Row;

struct drove_agent_file {
    Buffer rows, ids;
    size_t count;
    Layout layout;
    bool has_ids, has_goals;
    drove_error warning;
};

static const Row *rows_of(const drove_agent_file *file) { return (const void *)file->rows.bytes; }

static drove_status add_row(drove_agent_file *file, Table *table) {
    const Source *source = table->records.source;
    Row row = {.id_at = file->ids.length, .line = table->records.line};
    for (size_t c = X; c < table->column_count; c++) {
        if (c == ID) continue;
        if (file->layout == PEOPLE && c >= GOAL_X && !*table->cell[GOAL_X] &&
            !*table->cell[GOAL_Y]) {
            row.number[c] = NAN;
            continue;
        }
        bool is_coordinate = !strcmp(table->columns[c].unit, "m");
        double limit = is_coordinate ? DROVE_MAX_COORDINATE : DROVE_MAX_MAGNITUDE;
        drove_status status = drove_table_number(table, c, limit, &row.number[c]);
        if (status != DROVE_OK) return status;
    }
    char numbered[24];
    const char *id = table->cell[ID];
    if (table->position[ID] == ABSENT) {
        snprintf(numbered, sizeof numbered, "%zu", file->count);
        id = numbered;
    }
    if (*id == '\'' && looks_like_a_formula(id)) id++;
    if (!*id) return source_reject(source, row.line, "id is empty");
    if (!buffer_append(&file->ids, id, strlen(id) + 1) ||
        !buffer_append(&file->rows, &row, sizeof row))
        return source_out_of_memory(source);
    file->count++;
    return DROVE_OK;
}

typedef struct IdLine {
    const char *id;
    size_t line;
} IdLine;

static int by_id_then_line(const void *left, const void *right) {
    const IdLine *a = left;
    const IdLine *b = right;
    int order = strcmp(a->id, b->id);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

/* Repeated ids usually mean a whole track, with a row per time, where one frame was wanted. */
static drove_status check_ids_differ(const drove_agent_file *file, const Source *source) {
    if (file->count < 2) return DROVE_OK;
    IdLine *ids_by_line = malloc(file->count * sizeof *ids_by_line);
    if (!ids_by_line) return source_out_of_memory(source);
    for (size_t i = 0; i < file->count; i++)
        ids_by_line[i] = (IdLine){drove_agent_file_id(file, i), rows_of(file)[i].line};
    qsort(ids_by_line, file->count, sizeof *ids_by_line, by_id_then_line);
    const IdLine *repeat = NULL;
    for (size_t i = 1; i < file->count; i++)
        if (!strcmp(ids_by_line[i].id, ids_by_line[i - 1].id) &&
            (!repeat || ids_by_line[i].line < repeat->line))
            repeat = &ids_by_line[i];
    drove_status status = DROVE_OK;
    if (repeat)
        status = source_reject(source, repeat->line,
                               "id '%.40s' is already on line %zu; each agent has one row",
                               repeat->id, repeat[-1].line);
    free(ids_by_line);
    return status;
}

/* The header's first cell that starts with one of these words, or NULL. */
static const char *cell_like(const Records *header, const char *const *words) {
    const char *cell = header->cells.bytes;
    for (size_t n = 0; n < header->cell_count; n++, cell = next_cell(cell))
        for (const char *const *word = words; *word; word++)
            if (drove_header_starts_with(cell, *word)) return cell;
    return NULL;
}

static void warn_of_lost_velocity(drove_agent_file *file, const Table *table) {
    bool has_vx = table->position[VX] != ABSENT;
    bool has_vy = table->position[VY] != ABSENT;
    Source source = {.name = table->records.source->name, .error = &file->warning};
    const char *likely = cell_like(&table->records, (const char *const[]){"vx", "vel", NULL});
    if (has_vx != has_vy)
        drove_source_describe(&source, table->records.line, "there is %s but no %s, so that is 0",
                              has_vx ? "vx" : "vy", has_vx ? "vy" : "vx");
    else if (!has_vx && likely)
        drove_source_describe(&source, table->records.line,
                              "the column '%.40s' is ignored, so all start at rest; a velocity is "
                              "named vx and vy, in m/s",
                              likely);
    else if (file->layout == VOLUME && has_vx != (table->position[VZ] != ABSENT))
        drove_source_describe(&source, table->records.line, "there is %s, so that is 0",
                              has_vx ? "vx but no vz" : "vz but no vx or vy");
}

/* An id is any text, so a spreadsheet's line of totals cannot be refused, only pointed out. */
static void warn_of_totals(drove_agent_file *file, const char *name) {
    static const Column labels[] = {{.name = "total"}, {.name = "totals"}, {.name = "grandtotal"},
                                    {.name = "sum"},   {.name = "mean"},   {.name = "average"}};
    const char *id = drove_agent_file_id(file, file->count - 1);
    Source source = {.name = name, .error = &file->warning};
    for (size_t l = 0; id && l < sizeof labels / sizeof labels[0]; l++)
        if (drove_match_header(id, &labels[l]) == SAME_COLUMN)
            drove_source_describe(&source, rows_of(file)[file->count - 1].line,
                                  "the row '%.40s' is read as an agent; delete it if it sums up "
                                  "the others",
                                  id);
}

/* Columns that look as if they say how people walk, but that a scene sets for the whole group. */
static void warn_of_lost_errands(drove_agent_file *file, const Table *table) {
    static const char *const traits[] = {"speed", "radius", NULL};
    static const char *const goals[] = {"goal", "target", "dest", NULL};
    Source source = {.name = table->records.source->name, .error = &file->warning};
    const char *goal = file->has_goals ? NULL : cell_like(&table->records, goals);
    const char *trait = cell_like(&table->records, traits);
    if (goal)
        drove_source_describe(&source, table->records.line,
                              "the column '%.40s' is ignored; a goal is named goal_x and goal_y",
                              goal);
    else if (trait)
        drove_source_describe(
            &source, table->records.line,
            "the column '%.40s' is ignored; the scene gives each group its speed and radius",
            trait);
}

static drove_status find_goals(drove_agent_file *file, const Table *table) {
    file->has_goals = table->position[GOAL_X] != ABSENT;
    if (file->has_goals == (table->position[GOAL_Y] != ABSENT)) return DROVE_OK;
    return source_reject(table->records.source, table->records.line,
                         "there is %s; a goal needs both",
                         file->has_goals ? "goal_x but no goal_y" : "goal_y but no goal_x");
}

static drove_status read_rows(drove_agent_file *file, const Source *source) {
    Table table;
    drove_status status =
        drove_table_open(&table, source, file->layout == PEOPLE ? people_columns : agent_columns,
                         file->layout == PLANE ? Z : COLUMN_COUNT);
    if (status == DROVE_OK && file->layout == PEOPLE) status = find_goals(file, &table);
    if (status == DROVE_OK && file->layout == PEOPLE) warn_of_lost_errands(file, &table);
    if (status == DROVE_OK) warn_of_lost_velocity(file, &table);
    for (bool found = true; status == DROVE_OK && found;) {
        status = drove_table_next(&table, &found);
        if (status == DROVE_OK && found) status = add_row(file, &table);
    }
    file->has_ids = status == DROVE_OK && table.position[ID] != ABSENT;
    if (file->has_ids) status = check_ids_differ(file, source);
    warn_of_totals(file, source->name);
    drove_table_close(&table);
    return status;
}

static drove_status read_file(const char *path, Layout layout, drove_agent_file **file,
                              drove_error *error) {
    Source source = {.name = "drove_agent_file_read", .error = error};
    if (!path || !file) return source_reject(&source, 0, "%s is NULL", path ? "file" : "path");
    drove_status status = drove_source_open(&source, path, error);
    *file = calloc(1, sizeof **file);
    if (*file) (*file)->layout = layout;
    if (status == DROVE_OK)
        status = *file ? read_rows(*file, &source) : source_out_of_memory(&source);
    drove_source_close(&source);
    if (status != DROVE_OK) {
        drove_agent_file_destroy(*file);
        *file = NULL;
    }
    return status;
}

drove_status drove_agent_file_read(const char *path, drove_agent_file **file, drove_error *error) {
    return read_file(path, PLANE, file, error);
}

drove_status drove_agent_file_read_3d(const char *path, drove_agent_file **file,
                                      drove_error *error) {
    return read_file(path, VOLUME, file, error);
}

drove_status drove_agent_file_read_people(const char *path, drove_agent_file **file,
                                          drove_error *error) {
    return read_file(path, PEOPLE, file, error);
}

void drove_agent_file_destroy(drove_agent_file *file) {
    if (!file) return;
    free(file->rows.bytes);
    free(file->ids.bytes);
    free(file);
}

void drove_agent_file_agents(const drove_agent_file *file, drove_agents *agents, size_t size) {
    drove_agents_init(agents, size);
    agents->count = file->count;
    if (file->count == 0) return;
    const double *first = rows_of(file)->number;
    agents->position = drove_doubles(first + X, first + Y, sizeof(Row));
    agents->velocity = drove_doubles(first + VX, first + VY, sizeof(Row));
    if (file->layout != VOLUME || size < offsetof(drove_agents, heading_z)) return;
    agents->position_z = drove_strided(first + Z, sizeof(Row));
    agents->velocity_z = drove_strided(first + VZ, sizeof(Row));
}

void drove_agent_file_people(const drove_agent_file *file, drove_people *people, size_t size) {
    drove_people_init(people, size);
    people->count = file->count;
    if (file->count == 0) return;
    const double *first = rows_of(file)->number;
    people->position = drove_doubles(first + X, first + Y, sizeof(Row));
    people->velocity = drove_doubles(first + VX, first + VY, sizeof(Row));
    if (file->has_goals)
        people->own_goal = drove_doubles(first + GOAL_X, first + GOAL_Y, sizeof(Row));
}

const char *drove_agent_file_id(const drove_agent_file *file, size_t agent) {
    return agent < file->count ? file->ids.bytes + rows_of(file)[agent].id_at : NULL;
}

const char *drove_agent_file_warning(const drove_agent_file *file) {
    return *file->warning.message ? file->warning.message : NULL;
}

int drove_agent_file_has_ids(const drove_agent_file *file) { return file->has_ids; }

size_t drove_agent_file_line(const drove_agent_file *file, size_t agent) {
    return agent < file->count ? rows_of(file)[agent].line : 0;
}
