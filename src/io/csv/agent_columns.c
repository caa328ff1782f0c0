/* Which of a header's cells are an agent file's columns. */
#include "io/csv/agent_file.h"
#include "io/text/letters.h"

#include <stdio.h>

static const Column standard[AGENT_COLUMNS] = {
    [X] = {"x", "m", .required = true},
    [Y] = {"y", "m", .required = true},
    [VX] = {"vx", .unit = "m/s"},
    [VY] = {"vy", .unit = "m/s"},
    [GOAL_X] = {"goal_x", .unit = "m"},
    [GOAL_Y] = {"goal_y", .unit = "m"},
    [Z] = {"z", .unit = "m"},
    [VZ] = {"vz", .unit = "m/s"},
    [ID] = {.name = "id"},
    [FRAME] = {.name = "frame"},
};

static const char *const longitudes[] = {"longitude",         "lon", "long", "lng", "location long",
                                         "decimal longitude", NULL};
static const char *const latitudes[] = {"latitude", "lat", "location lat", "decimal latitude",
                                        NULL};

static drove_status take_names(AgentColumns *columns, const Source *source, const char *text) {
    if (strlen(text) >= sizeof columns->names)
        return source_reject(source, 0, "the list of columns is too long");
    memcpy(columns->names, text, strlen(text) + 1);
    char *rest;
    for (char *pair = strtok_r(columns->names, ",", &rest); pair;
         pair = strtok_r(NULL, ",", &rest)) {
        pair += strspn(pair, " ");
        char *name = strchr(pair, '=');
        if (name) *name++ = '\0';
        size_t c = 0;
        while (c < AGENT_COLUMNS && !equals_ignore_case(pair, standard[c].name)) c++;
        if (!name || c == AGENT_COLUMNS || (!*name && c <= Y))
            return source_reject(source, 0,
                                 "'%.40s' names no column; write x=east and so on, for x, y, z, "
                                 "vx, vy, vz, goal_x, goal_y, id or frame",
                                 pair);
        columns->list[c].given = name;
        columns->list[c].required = *name != '\0';
    }
    return DROVE_OK;
}

static void choose_columns(AgentColumns *columns, const drove_agent_file_options *options) {
    Column *list = columns->list;
    bool has_own_unit = options->scale != 1 || options->units == DROVE_DEGREES;
    for (size_t c = 0; has_own_unit && c < NUMBER_COLUMNS; c++) list[c].unit = NULL;
    if (!options->goals) list[GOAL_X] = list[GOAL_Y] = (Column){"goal", .given = ""};
    if (options->dimensions == 3) {
        list[Z].required = true;
    } else {
        list[Z].unit = NULL; /* it is only looked at */
        list[VZ] = (Column){"vz", .given = ""};
    }
}

/* How surely a column tells the instants of a track apart: 2 if its name says so, 1 if it may. */
static int tells_time(const char *cell) {
    static const char *const sure[] = {
        "time",      "t",        "ts",      "timestamp",   "datetime",   "date",      "frame",
        "frames",    "frameid",  "frameno", "framenumber", "frameindex", "frameidx",  "fr",
        "step",      "timestep", "tick",    "times",       "timesec",    "timems",    "sec",
        "seconds",   "ms",       "millis",  "epoch",       "utc",        "iteration", "slice",
        "positiont", "zeit",     "temps",   "tiempo",      "tijd",       NULL};
    static const char *const parts[] = {"time", "frame", "date", NULL};
    if (drove_match_header(cell, &(Column){"frame", .aliases = sure}) == SAME_COLUMN) return 2;
    for (; *cell; cell++)
        for (const char *const *part = parts; *part; part++)
            if (drove_header_starts_with(cell, *part)) return 1;
    return 0;
}

/* With ids that all differ, a column such as birth_date is no sign of a track. */
static void find_time_column(Table *table, Column *frame, bool is_wanted) {
    int surest = is_wanted || table->position[ID] == ABSENT ? 0 : 1;
    const char *cell = table->records.cells.bytes;
    for (size_t n = 0; n < table->records.cell_count; n++, cell = next_cell(cell)) {
        if (tells_time(cell) <= surest) continue;
        surest = tells_time(cell);
        table->position[FRAME] = n;
        frame->given = cell;
    }
}

drove_status drove_open_agent_table(Table *table, AgentColumns *columns, const Source *source,
                                    const drove_agent_file_options *options, bool *in_degrees) {
    Column *list = columns->list;
    memcpy(list, standard, sizeof standard);
    *table = (Table){0};
    drove_status status = take_names(columns, source, options->columns ? options->columns : "");
    if (status != DROVE_OK) return status;
    choose_columns(columns, options);
    bool finds_time = !list[FRAME].given;
    if (finds_time) list[FRAME].given = "";
    *in_degrees = options->units == DROVE_DEGREES;
    status = drove_table_open(table, source, list, AGENT_COLUMNS);
    if (status != DROVE_OK && options->units != DROVE_METRES && !list[X].given && !list[Y].given) {
        Source quiet = {source->name, source->text, NULL};
        list[X] = (Column){"longitude", .required = true, .aliases = longitudes};
        list[Y] = (Column){"latitude", .required = true, .aliases = latitudes};
        drove_table_close(table);
        if (drove_table_open(table, &quiet, list, AGENT_COLUMNS) != DROVE_OK) return status;
        table->records.source = source;
        *in_degrees = true;
        status = DROVE_OK;
    }
    if (status != DROVE_OK) return status;
    table->takes_any_unit = *in_degrees || options->scale != 1;
    if (finds_time) {
        find_time_column(table, &list[FRAME], options->frame != NULL);
        /* The header's cells do not last. */
        snprintf(columns->time, sizeof columns->time, "%s", list[FRAME].given);
        list[FRAME].given = columns->time;
    }
    if (options->frame && table->position[FRAME] == ABSENT)
        return source_reject(
            source, table->records.line,
            "a frame is asked for, but no column looks like a time; name it, as in frame=when");
    return DROVE_OK;
}
