#include "io/csv/agent_file.h"

#include "base/sized.h"
#include "io/csv/formula.h"
#include "io/text/decimal.h"

#include <stdio.h>

/* The least and the greatest of a column's cells, as numbers if they are that and else as text. */
typedef struct CellRange {
    char least[64], greatest[64];
    bool is_begun;
} CellRange;

static int compare_cells(const char *a, const char *b) {
    Decimal left;
    Decimal right;
    if (!strcmp(a, b) || !drove_parse_decimal(a, &left) || !drove_parse_decimal(b, &right))
        return strcmp(a, b);
    return (left.value > right.value) - (left.value < right.value);
}

static void include_cell(CellRange *range, const char *cell) {
    if (!*cell) return;
    if (!range->is_begun || compare_cells(cell, range->least) < 0)
        snprintf(range->least, sizeof range->least, "%s", cell);
    if (!range->is_begun || compare_cells(cell, range->greatest) > 0)
        snprintf(range->greatest, sizeof range->greatest, "%s", cell);
    range->is_begun = true;
}

static bool varies(const CellRange *range) {
    return compare_cells(range->least, range->greatest) != 0;
}

typedef struct Reading {
    drove_agent_file *file;
    const Source *source;
    const drove_agent_file_options *options;
    const char *frame; /* the only one to take; or NULL */
    AgentColumns columns;
    Table table;
    CellRange frames, heights;
} Reading;

static drove_status read_numbers(Reading *reading, Row *row) {
    Table *table = &reading->table;
    bool has_goal = *table->cell[GOAL_X] || *table->cell[GOAL_Y];
    for (size_t c = X; c < (reading->file->has_z ? NUMBER_COLUMNS : Z); c++) {
        bool is_velocity = c == VX || c == VY || c == VZ;
        double scale =
            reading->file->in_degrees && !is_velocity && c != Z ? 1 : reading->options->scale;
        double limit = (is_velocity ? DROVE_MAX_MAGNITUDE : DROVE_MAX_COORDINATE) / scale;
        row->number[c] = NAN;
        drove_status status = (c == GOAL_X || c == GOAL_Y) && !has_goal
                                  ? DROVE_OK
                                  : drove_table_number(table, c, limit, &row->number[c]);
        if (status != DROVE_OK) return status;
        row->number[c] *= scale;
    }
    return DROVE_OK;
}

static drove_status add_row(Reading *reading) {
    drove_agent_file *file = reading->file;
    const Table *table = &reading->table;
    const Source *source = reading->source;
    Row row = {.id_at = file->ids.length, .line = table->records.line};
    drove_status status = read_numbers(reading, &row);
    if (status != DROVE_OK) return status;
    if (!file->has_z) include_cell(&reading->heights, table->cell[Z]);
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
                               "id '%.40s' is already on line %zu; each agent has one row, so from "
                               "a track choose one frame",
                               repeat->id, repeat[-1].line);
    free(ids_by_line);
    return status;
}

static drove_status find_goals(drove_agent_file *file, const Table *table) {
    file->has_goals = table->position[GOAL_X] != ABSENT;
    if (file->has_goals == (table->position[GOAL_Y] != ABSENT)) return DROVE_OK;
    return source_reject(table->records.source, table->records.line,
                         "there is %s; a goal needs both",
                         file->has_goals ? "goal_x but no goal_y" : "goal_y but no goal_x");
}

/* With `keeps_rows` false it only finds the range of the frames. */
static drove_status read_table(Reading *reading, bool keeps_rows) {
    drove_agent_file *file = reading->file;
    Table *table = &reading->table;
    drove_status status = drove_open_agent_table(table, &reading->columns, reading->source,
                                                 reading->options, &file->in_degrees);
    if (status == DROVE_OK) status = find_goals(file, table);
    if (status == DROVE_OK && keeps_rows) drove_warn_of_header(file, table, reading->options);
    file->has_ids = status == DROVE_OK && table->position[ID] != ABSENT;
    for (bool found = true; status == DROVE_OK;) {
        status = drove_table_next(table, &found);
        if (status != DROVE_OK || !found) break;
        include_cell(&reading->frames, table->cell[FRAME]);
        if (keeps_rows &&
            (!reading->frame || compare_cells(table->cell[FRAME], reading->frame) == 0))
            status = add_row(reading);
    }
    drove_table_close(table);
    return status;
}

static drove_status check_frames(const Reading *reading) {
    const CellRange *frames = &reading->frames;
    const char *column = reading->columns.list[FRAME].given;
    drove_agent_file *file = reading->file;
    if (reading->frame && file->count == 0 && frames->is_begun)
        return source_reject(reading->source, 0,
                             "no row is of the frame '%.40s'; the column '%s' runs from %s to %s",
                             reading->frame, column, frames->least, frames->greatest);
    if (reading->frame && file->count == 0 && reading->table.rows)
        return source_reject(reading->source, 0,
                             "the column '%s' is empty, so there is no frame to choose", column);
    drove_status status = file->has_ids ? check_ids_differ(file, reading->source) : DROVE_OK;
    if (reading->frame || !varies(frames)) return status;
    if (status == DROVE_BAD_INPUT && reading->source->error) {
        char *message = reading->source->error->message;
        snprintf(message + strlen(message), sizeof(drove_error) - strlen(message),
                 " of the column '%s', from %s to %s", column, frames->least, frames->greatest);
    }
    drove_source_warn(reading->source, &file->warnings, 0,
                      "the column '%s' runs from %s to %s, so this looks like a track, but all %zu "
                      "rows are read as agents of one instant; choose one frame",
                      column, frames->least, frames->greatest, file->count);
    return status;
}

static drove_status read_rows(Reading *reading) {
    const char *frame = reading->frame = reading->options->frame;
    CellRange all = {0};
    if (frame && (!strcmp(frame, "first") || !strcmp(frame, "last"))) {
        drove_status status = read_table(reading, false);
        if (status != DROVE_OK) return status;
        all = reading->frames;
        reading->frame = !strcmp(frame, "first") ? all.least : all.greatest;
    }
    drove_status status = read_table(reading, true);
    if (status == DROVE_OK) status = check_frames(reading);
    reading->frame = NULL;
    if (status != DROVE_OK) return status;
    if (varies(&reading->heights))
        drove_source_warn(reading->source, &reading->file->warnings, 0,
                          "z varies from %s to %s, and is ignored; read it in 3 dimensions, or "
                          "name the columns: y=z if y is up, or z= to drop it",
                          reading->heights.least, reading->heights.greatest);
    drove_warn_of_rows(reading->file, reading->source, reading->options);
    return DROVE_OK;
}

drove_status drove_agent_file_load(const char *path, const drove_agent_file_options *options,
                                   drove_agent_file **file, drove_error *error) {
    Source source;
    drove_status status = drove_source_open(&source, path, error);
    Reading reading = { *file = calloc(1, sizeof **file), &source, .options = options};
    if (*file) (*file)->has_z = options->dimensions == 3;
    if (status == DROVE_OK) status = *file ? read_rows(&reading) : source_out_of_memory(&source);
    drove_source_close(&source);
    if (status != DROVE_OK) {
        drove_agent_file_destroy(*file);
        *file = NULL;
    }
    return status;
}

drove_status drove_agent_file_place(drove_agent_file *file, const Source *source, const char *crs,
                                    Georeference *reference) {
    drove_status status = DROVE_OK;
    for (size_t column = X; status == DROVE_OK && column <= (file->has_goals ? GOAL_X : X);
         column += GOAL_X) {
        PointRun points = run_of_column(file, column);
        double unit;
        if (crs)
            status = drove_convert_crs(source, crs, reference, points, &file->warnings, &unit);
        else if (file->in_degrees)
            status = drove_convert_degrees(source, reference, points, &file->warnings);
    }
    file->in_degrees = false;
    return status;
}

void drove_agent_file_options_init(drove_agent_file_options *options, size_t size) {
    drove_agent_file_options defaults = {
        .size = size, .dimensions = 2, .scale = 1, .longitude = NAN, .latitude = NAN};
    drove_export_sized(options, size, &defaults, sizeof defaults);
}

static drove_status check_options(const drove_agent_file_options *options, const Source *source) {
    if (options->dimensions != 2 && options->dimensions != 3)
        return source_reject(source, 0, "dimensions must be 2 or 3");
    if ((unsigned)options->units > DROVE_DEGREES)
        return source_reject(source, 0, "units is no drove_units");
    if (!(options->scale >= 1e-9 && options->scale <= 1e6))
        return source_reject(source, 0, "scale is %g; it must be from 1e-9 to 1e6", options->scale);
    Point origin = {options->longitude, options->latitude};
    if (!(isnan(origin.x) && isnan(origin.y)) && !fits_the_globe((Extent){origin, origin}))
        return source_reject(source, 0, "the origin, %g and %g, is no longitude and latitude",
                             origin.x, origin.y);
    return DROVE_OK;
}

drove_status drove_agent_file_open(const char *path, const drove_agent_file_options *options,
                                   drove_agent_file **file, drove_error *error) {
    static const SizedType type = {"drove_agent_file_options", sizeof *options,
                                   SIZE_THROUGH(drove_agent_file_options, latitude), NULL};
    Source source = {.name = path ? path : "drove_agent_file_read", .error = error};
    if (!path || !file) return source_reject(&source, 0, "%s is NULL", path ? "file" : "path");
    *file = NULL;
    drove_agent_file_options own;
    drove_agent_file_options_init(&own, sizeof own);
    drove_status status =
        options ? drove_import_sized(&own, type, options, options->size, error) : DROVE_OK;
    if (status == DROVE_OK) status = check_options(&own, &source);
    if (status == DROVE_OK) status = drove_agent_file_load(path, &own, file, error);
    if (status != DROVE_OK) return status;
    (*file)->reference = (Georeference){.has_origin = !isnan(own.longitude),
                                        .origin = {own.longitude, own.latitude}};
    status = drove_agent_file_place(*file, &source, NULL, &(*file)->reference);
    if (status != DROVE_OK) {
        drove_agent_file_destroy(*file);
        *file = NULL;
    }
    return status;
}

static drove_status open_as(const char *path, uint32_t dimensions, uint32_t goals,
                            drove_agent_file **file, drove_error *error) {
    drove_agent_file_options options;
    drove_agent_file_options_init(&options, sizeof options);
    options.dimensions = dimensions;
    options.goals = goals;
    return drove_agent_file_open(path, &options, file, error);
}

drove_status drove_agent_file_read(const char *path, drove_agent_file **file, drove_error *error) {
    return open_as(path, 2, 0, file, error);
}
drove_status drove_agent_file_read_3d(const char *path, drove_agent_file **file,
                                      drove_error *error) {
    return open_as(path, 3, 0, file, error);
}
drove_status drove_agent_file_read_people(const char *path, drove_agent_file **file,
                                          drove_error *error) {
    return open_as(path, 2, 1, file, error);
}

void drove_agent_file_destroy(drove_agent_file *file) {
    if (!file) return;
    free(file->rows.bytes);
    free(file->ids.bytes);
    free(file->warnings.bytes);
    free(file);
}

void drove_agent_file_agents(const drove_agent_file *file, drove_agents *agents, size_t size) {
    drove_agents_init(agents, size);
    agents->count = file->count;
    if (file->count == 0) return;
    const double *first = rows_of(file)->number;
    agents->position = drove_doubles(first + X, first + Y, sizeof(Row));
    agents->velocity = drove_doubles(first + VX, first + VY, sizeof(Row));
    if (!file->has_z || size < offsetof(drove_agents, heading_z)) return;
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
    return warning_at(&file->warnings, 0);
}

const char *drove_agent_file_warning_at(const drove_agent_file *file, size_t index) {
    return warning_at(&file->warnings, index);
}

int drove_agent_file_origin(const drove_agent_file *file, double *longitude, double *latitude) {
    if (!file->reference.has_origin) return 0;
    *longitude = file->reference.origin.x;
    *latitude = file->reference.origin.y;
    return 1;
}

int drove_agent_file_has_ids(const drove_agent_file *file) { return file->has_ids; }

size_t drove_agent_file_line(const drove_agent_file *file, size_t agent) {
    return agent < file->count ? rows_of(file)[agent].line : 0;
}
