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
    CellRange frames;
    Totals totals;
    double scale[AGENT_COLUMNS], limit[AGENT_COLUMNS]; /* the latter in the file's own units */
    char instant[MAX_INSTANT];                         /* of the row in hand */
    bool takes_latest, names_speed;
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

/* Once the first row is reached, since a row of units may come before it. */
static void settle_scales(Reading *reading) {
    for (size_t c = 0; c < AGENT_COLUMNS; c++) {
        bool is_a_place = c == X || c == Y || c == Z || c == GOAL_X || c == GOAL_Y;
        reading->scale[c] = scale_of(reading, c);
        reading->limit[c] =
            (is_a_place ? DROVE_MAX_COORDINATE : DROVE_MAX_MAGNITUDE) / reading->scale[c];
    }
}

static drove_status read_number(Reading *reading, size_t column, double *number) {
    drove_status status =
        drove_table_number(&reading->table, column, reading->limit[column], number);
    *number *= reading->scale[column];
    return status;
}

/* From a column and the one after it. */
static drove_status read_pair(Reading *reading, size_t column, Point *pair) {
    drove_status status = read_number(reading, column, &pair->x);
    return status == DROVE_OK ? read_number(reading, column + 1, &pair->y) : status;
}

static float read_floor(Reading *reading, size_t column) {
    const Table *table = &reading->table;
    if (!*table->cell[column]) return NAN;
    drove_error *first = &reading->file->floor_error;
    Source noting = *reading->source;
    noting.error = first->message[0] ? NULL : first;
    double scale = reading->scale[column];
    double z;
    Table copy = *table; /* so that an unused column has no say in the decimal mark */
    copy.records.source = &noting;
    drove_status status = drove_table_number(&copy, column, DROVE_MAX_MAGNITUDE / scale, &z);
    return status == DROVE_OK ? (float)(z * scale) : NAN;
}

static drove_status read_speed(Reading *reading, double *speed) {
    const double standstill = 0.1; /* m/s */
    drove_status status = read_number(reading, SPEED, speed);
    if (status != DROVE_OK || *speed >= standstill || reading->names_speed) return status;
    return source_reject(reading->source, reading->table.records.line,
                         "speed is %g, so this person would hardly walk; name the columns, with "
                         "speed=speed if that is meant, or speed= to drop it",
                         *speed);
}

static drove_status add_extras(Reading *reading) {
    drove_agent_file *file = reading->file;
    const Table *table = &reading->table;
    Point traits = {NAN, NAN};
    Point upward = {0, 0};
    Point goal = {NAN, NAN};
    drove_status status = DROVE_OK;
    if (file->has_speeds && *table->cell[SPEED]) status = read_speed(reading, &traits.x);
    if (status == DROVE_OK && *table->cell[RADIUS])
        status = read_number(reading, RADIUS, &traits.y);
    if (status == DROVE_OK && file->has_z) status = read_pair(reading, Z, &upward);
    if (status == DROVE_OK && (*table->cell[GOAL_X] || *table->cell[GOAL_Y]))
        status = read_pair(reading, GOAL_X, &goal);
    if (status != DROVE_OK) return status;
    RowExtras extras = {.goal = goal,
                        .z = upward.x,
                        .vz = upward.y,
                        .speed = (float)traits.x,
                        .radius = (float)traits.y};
    extras.floor = read_floor(reading, Z);
    extras.goal_floor = read_floor(reading, GOAL_Z);
    return buffer_append(&file->extras, &extras, sizeof extras)
               ? DROVE_OK
               : source_out_of_memory(reading->source);
}

/* Writes backwards from the end of the text, and returns its start. */
static const char *digits_of(size_t number, char text[24]) {
    char *at = text + 23;
    *at = '\0';
    do *--at = (char)('0' + number % 10);
    while (number /= 10);
    return at;
}

static drove_status add_row(Reading *reading) {
    drove_agent_file *file = reading->file;
    const Table *table = &reading->table;
    const Source *source = reading->source;
    if (file->ids.length > UINT32_MAX)
        return source_reject(source, 0, "its ids come to over 4 GiB");
    Row row = {.id_at = (uint32_t)file->ids.length, .line = (uint32_t)table->records.line};
    drove_status status = read_pair(reading, X, &row.position);
    if (status == DROVE_OK) status = read_pair(reading, VX, &row.velocity);
    if (status == DROVE_OK && file->has_extras) status = add_extras(reading);
    if (status != DROVE_OK) return status;
    reading->totals.sum.x += row.position.x / reading->scale[X];
    reading->totals.sum.y += row.position.y / reading->scale[Y];
    reading->totals.rows++;
    char numbered[24];
    const char *id = file->has_ids ? table->cell[ID] : digits_of(file->count, numbered);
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

static drove_status note_columns(Reading *reading) {
    drove_agent_file *file = reading->file;
    const Table *table = &reading->table;
    const char *columns = reading->options->columns;
    reading->names_speed =
        columns && (!strncmp(columns, "speed=", 6) || strstr(columns, ",speed="));
    /* Beside a velocity or a time it is what a tracker measured, and not what a person wants. */
    bool is_measured = table->position[VX] != ABSENT || table->position[FRAME] != ABSENT;
    file->has_ids = table->position[ID] != ABSENT;
    file->has_floors = table->position[Z] != ABSENT;
    file->has_speeds = table->position[SPEED] != ABSENT && (reading->names_speed || !is_measured);
    file->has_radii = table->position[RADIUS] != ABSENT;
    file->has_goals = table->position[GOAL_X] != ABSENT;
    file->has_extras = file->has_floors || file->has_speeds || file->has_radii || file->has_goals;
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

static void note_instant(Reading *reading) {
    const Table *table = &reading->table;
    const char *date = table->cell[DATE];
    if (table->position[FRAME] == ABSENT) return;
    snprintf(reading->instant, MAX_INSTANT, "%s%s%s", date, *date ? " " : "", table->cell[FRAME]);
    drove_include_cell(&reading->frames, reading->instant);
}

/* With `keeps_rows` false it only finds the range of the frames. */
static drove_status read_table(Reading *reading, bool keeps_rows) {
    drove_agent_file *file = reading->file;
    Table *table = &reading->table;
    drove_status status = drove_open_agent_table(table, &reading->columns, reading->source,
                                                 reading->options, &file->in_degrees);
    if (status == DROVE_OK) status = note_columns(reading);
    if (status == DROVE_OK && keeps_rows)
        status = drove_check_unread_columns(file, table, reading->options);
    for (bool found = true; status == DROVE_OK;) {
        status = drove_table_next(table, &found);
        if (status != DROVE_OK || !found) break;
        if (table->rows == 1) settle_scales(reading);
        if (keeps_rows && drove_sums_up(&reading->totals, table)) continue;
        note_instant(reading);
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
    if (!reading->options->frame && varies(frames))
        return source_needs(DROVE_FAULT_FRAME, reading->source, 0,
                            "the column '%s' runs from %s to %s, so this looks like a track; "
                            "choose one frame, or name the columns with frame= if it is none",
                            column, frames->least, frames->greatest);
    return file->has_ids ? drove_check_ids_differ(file, reading->source) : DROVE_OK;
}

static drove_status check_totals(const Reading *reading) {
    if (reading->file->count < 2 || !reading->totals.doubtful_line) return DROVE_OK;
    return source_reject(reading->source, reading->totals.doubtful_line,
                         "this row is labelled as a total, but x and y are not the sums of those "
                         "above; delete it, or if it is an agent give it another name");
}

/* By the length of the first lines. */
static size_t expected_rows(const Buffer *text) {
    const size_t sample = text->length < 4096 ? text->length : 4096;
    return drove_line_at(text->bytes, text->bytes + sample) * (text->length / 4096 + 1);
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
    if (!frame)
        buffer_expect(&reading->file->rows, expected_rows(&reading->source->text) * sizeof(Row));
    if (status == DROVE_OK) status = read_table(reading, true);
    if (status == DROVE_OK) status = check_totals(reading);
    if (status == DROVE_OK && reading->takes_latest)
        status = drove_keep_latest_rows(reading->file, reading->source);
    if (status == DROVE_OK) status = check_frames(reading);
    if (status == DROVE_OK && reading->other_rows)
        status = drove_warn_of_absent_ids(reading->file, reading->source, reading->other_ids.bytes,
                                          reading->other_rows);
    free(reading->other_ids.bytes);
    reading->frame = NULL;
    reading->file->was_in_degrees = reading->file->in_degrees;
    reading->file->units_are_unstated = reading->options->units == DROVE_GUESS_UNITS &&
                                        reading->options->scale == 1 &&
                                        reading->table.stated_unit[X] == 0;
    return status;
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
    drove_status status = crs || file->in_degrees ? DROVE_OK : drove_check_metres(file, source);
    const PointRun runs[] = {
        run_of_positions(file),
        {file->extras.bytes, file->has_goals ? file->count : 0, sizeof(RowExtras)}};
    for (size_t r = 0; status == DROVE_OK && r < 2; r++) {
        PointRun points = runs[r];
        if (crs)
            status = drove_convert_crs(source, crs, reference, points, &file->warnings);
        else if (file->in_degrees)
            status = drove_convert_degrees(source, reference, points, &file->warnings);
    }
    file->in_degrees = false;
    return status;
}

drove_status drove_agent_file_options_init(drove_agent_file_options *options, size_t size) {
    drove_agent_file_options defaults = {
        .size = size, .dimensions = 2, .scale = 1, .longitude = NAN, .latitude = NAN};
    return drove_export_sized(options, size, &defaults, sizeof defaults);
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

drove_status drove_agent_file_read(const char *path, const drove_agent_file_options *options,
                                   drove_agent_file **file, drove_error *error) {
    Source source = {.name = path ? path : "drove_agent_file_read", .error = error};
    if (!path || !file) return source_reject(&source, 0, "%s is NULL", path ? "file" : "path");
    *file = NULL;
    drove_agent_file_options own;
    drove_agent_file_options_init(&own, sizeof own);
    drove_status status = options ? drove_import_sized(&own, SIZED(drove_agent_file_options),
                                                       options, options->size, error)
                                  : DROVE_OK;
    if (status == DROVE_OK) status = check_options(&own, &source);
    if (status == DROVE_OK) status = drove_agent_file_load(path, &own, file, error);
    if (status != DROVE_OK) return status;
    (*file)->reference = (Georeference){.has_origin = !isnan(own.longitude),
                                        .origin = {own.longitude, own.latitude}};
    if (!strcmp(path, "-")) source.name = "standard input";
    status = drove_agent_file_place(*file, &source, NULL, &(*file)->reference);
    if (status == DROVE_OK && !own.goals) status = drove_check_plane(*file, &source, false);
    if (status != DROVE_OK) {
        drove_agent_file_destroy(*file);
        *file = NULL;
    }
    return status;
}

void drove_agent_file_destroy(drove_agent_file *file) {
    if (!file) return;
    free(file->rows.bytes);
    free(file->extras.bytes);
    free(file->ids.bytes);
    free(file->warnings.bytes);
    free(file);
}

static drove_vectors view_of(const Point *first, size_t stride) {
    return drove_doubles(&first->x, &first->y, stride);
}

void drove_agent_file_agents(const drove_agent_file *file, drove_agents *agents, size_t size) {
    if (drove_agents_init(agents, size) != DROVE_OK) return;
    agents->count = file->count;
    if (file->count == 0) return;
    agents->position = view_of(&rows_of(file)->position, sizeof(Row));
    agents->velocity = view_of(&rows_of(file)->velocity, sizeof(Row));
    if (!file->has_z) return;
    agents->position.z = drove_strided(&extras_of(file)->z, sizeof(RowExtras));
    agents->velocity.z = drove_strided(&extras_of(file)->vz, sizeof(RowExtras));
}

void drove_agent_file_people(const drove_agent_file *file, drove_people *people, size_t size) {
    if (drove_people_init(people, size) != DROVE_OK) return;
    people->count = file->count;
    if (file->count == 0) return;
    people->position = view_of(&rows_of(file)->position, sizeof(Row));
    people->velocity = view_of(&rows_of(file)->velocity, sizeof(Row));
    const RowExtras *first = extras_of(file);
    if (file->has_goals) people->own_goal = view_of(&first->goal, sizeof *first);
    if (file->has_speeds) people->speed = drove_strided(&first->speed, sizeof *first);
    if (file->has_radii) people->radius = drove_strided(&first->radius, sizeof *first);
    if (!file->has_extras) return;
    people->position.z = drove_strided(&first->floor, sizeof *first);
    if (file->has_goals) people->own_goal.z = drove_strided(&first->goal_floor, sizeof *first);
}

const char *drove_agent_file_id(const drove_agent_file *file, size_t agent) {
    return agent < file->count ? file->ids.bytes + rows_of(file)[agent].id_at : NULL;
}

const char *drove_agent_file_warning(const drove_agent_file *file, size_t index) {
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
