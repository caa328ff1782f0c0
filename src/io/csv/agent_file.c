#include "io/csv/agent_file.h"

#include "base/sized.h"
#include "io/csv/formula.h"
#include "io/csv/instants.h"

#include <stdio.h>

typedef struct Reading {
    drove_agent_file *file;
    const Source *source;
    const drove_agent_file_options *options;
    const char *frame; /* the only one to take; or NULL */
    AgentColumns columns;
    Table table;
    CellRange frames, heights;
    char instant[MAX_INSTANT]; /* of the row in hand */
    bool takes_latest;
    Buffer other_ids; /* of the rows that are of other frames */
    size_t other_rows;
} Reading;

/* A column that states its unit may differ from x, as a speed in m/s does from a place in cm. */
static double scale_of(const Reading *reading, size_t column) {
    const double *unit = reading->table.stated_unit;
    bool is_place = column == X || column == Y || column == GOAL_X || column == GOAL_Y;
    if (reading->file->in_degrees && is_place) return 1;
    if (unit[column] == 0) return reading->options->scale;
    return unit[X] == 0 ? unit[column] : reading->options->scale * (unit[column] / unit[X]);
}

static drove_status read_numbers(Reading *reading, Row *row) {
    Table *table = &reading->table;
    bool has_goal = *table->cell[GOAL_X] || *table->cell[GOAL_Y];
    for (size_t c = X; c < (reading->file->has_z ? NUMBER_COLUMNS : Z); c++) {
        bool is_velocity = c == VX || c == VY || c == VZ;
        double scale = scale_of(reading, c);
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

static float read_floor(Reading *reading, size_t column) {
    const Table *table = &reading->table;
    if (!*table->cell[column]) return NAN;
    drove_error *first = &reading->file->floor_error;
    Source noting = *reading->source;
    noting.error = first->message[0] ? NULL : first;
    double scale = scale_of(reading, column);
    double z;
    Table copy = *table; /* so that an unused column has no say in the decimal mark */
    copy.records.source = &noting;
    drove_status status = drove_table_number(&copy, column, DROVE_MAX_MAGNITUDE / scale, &z);
    return status == DROVE_OK ? (float)(z * scale) : NAN;
}

static drove_status add_row(Reading *reading) {
    drove_agent_file *file = reading->file;
    const Table *table = &reading->table;
    const Source *source = reading->source;
    Row row = {.id_at = file->ids.length, .line = table->records.line};
    drove_status status = read_numbers(reading, &row);
    if (status != DROVE_OK) return status;
    row.floor[0] = read_floor(reading, Z);
    row.floor[1] = read_floor(reading, GOAL_Z);
    if (!file->has_z) drove_include_cell(&reading->heights, table->cell[Z]);
    char numbered[24];
    const char *id = table->cell[ID];
    if (table->position[ID] == ABSENT) {
        snprintf(numbered, sizeof numbered, "%zu", file->count);
        id = numbered;
    }
    if (*id == '\'' && looks_like_a_formula(id)) id++;
    if (!*id) return source_reject(source, row.line, "id is empty");
    if (!buffer_append(&file->ids, id, strlen(id) + 1) ||
        (reading->takes_latest &&
         !buffer_append(&file->ids, reading->instant, strlen(reading->instant) + 1)) ||
        !buffer_append(&file->rows, &row, sizeof row))
        return source_out_of_memory(source);
    file->count++;
    return DROVE_OK;
}

static drove_status find_goals(drove_agent_file *file, const Table *table) {
    file->has_goals = table->position[GOAL_X] != ABSENT;
    if (file->has_goals == (table->position[GOAL_Y] != ABSENT)) return DROVE_OK;
    return source_reject(table->records.source, table->records.line,
                         "there is %s; a goal needs both",
                         file->has_goals ? "goal_x but no goal_y" : "goal_y but no goal_x");
}

static drove_status take_or_pass(Reading *reading) {
    if (!reading->frame || same_instant(reading->instant, reading->frame)) return add_row(reading);
    const char *id = reading->table.cell[ID];
    reading->other_rows += *id != '\0';
    return !*id || buffer_append(&reading->other_ids, id, strlen(id) + 1)
               ? DROVE_OK
               : source_out_of_memory(reading->source);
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
        const char *date = table->cell[DATE];
        snprintf(reading->instant, MAX_INSTANT, "%s%s%s", date, *date ? " " : "",
                 table->cell[FRAME]);
        drove_include_cell(&reading->frames, reading->instant);
        if (keeps_rows) status = take_or_pass(reading);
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
    drove_status status = file->has_ids ? drove_check_ids_differ(file, reading->source) : DROVE_OK;
    if (reading->options->frame || !varies(frames)) return status;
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

/* For a frame that is asked for by its place among the others. */
static drove_status find_range(Reading *reading, CellRange *all) {
    drove_status status = read_table(reading, false);
    *all = reading->frames;
    if (status == DROVE_OK && *all->unordered[0])
        return source_reject(reading->source, 0,
                             "it is not clear which of '%.40s' and '%.40s' is later; give the "
                             "frame by its value, or write times as numbers or as 2024-01-31 13:05",
                             all->unordered[1], all->unordered[0]);
    if (status == DROVE_OK && reading->takes_latest && !reading->file->has_ids)
        return source_reject(reading->source, 0,
                             "the frame 'latest' takes a row for each id, but there are no ids; "
                             "name their column, as in id=tag");
    return status;
}

static drove_status read_rows(Reading *reading) {
    const char *frame = reading->frame = reading->options->frame;
    bool is_an_end = frame && (!strcmp(frame, "first") || !strcmp(frame, "last"));
    reading->takes_latest = frame && !strcmp(frame, "latest");
    CellRange all;
    drove_status status = is_an_end || reading->takes_latest ? find_range(reading, &all) : DROVE_OK;
    if (is_an_end) reading->frame = !strcmp(frame, "first") ? all.least : all.greatest;
    if (reading->takes_latest) reading->frame = NULL;
    if (status == DROVE_OK) status = read_table(reading, true);
    if (status == DROVE_OK && reading->takes_latest)
        status = drove_keep_latest_rows(reading->file, reading->source);
    if (status == DROVE_OK) status = check_frames(reading);
    if (status == DROVE_OK && reading->other_rows)
        status = drove_warn_of_absent_ids(reading->file, reading->source, reading->other_ids.bytes,
                                          reading->other_rows);
    free(reading->other_ids.bytes);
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
    if (size < sizeof *people) return;
    people->z = drove_strided(&rows_of(file)->floor[0], sizeof(Row));
    people->own_goal_z = drove_strided(&rows_of(file)->floor[1], sizeof(Row));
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
