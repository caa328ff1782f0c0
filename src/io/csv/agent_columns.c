/* Which of a header's cells are an agent file's columns. */
#include "io/csv/agent_file.h"
#include "io/text/letters.h"

#include <stdio.h>

#define ALIASES(...) .aliases = ((const char *const[]){__VA_ARGS__, NULL})
#define VELOCITY(axis)                                                                             \
    ALIASES("vel " axis, "velocity " axis, "speed " axis, axis " vel", axis " velocity",           \
            axis " speed")
#define GOAL(axis)                                                                                 \
    ALIASES("target " axis, "dest " axis, "destination " axis, axis " goal", axis " target")

static const Column standard[AGENT_COLUMNS] = {
    [X] = {"x", "m", .required = true},
    [Y] = {"y", "m", .required = true},
    [VX] = {"vx", "m/s", VELOCITY("x")},
    [VY] = {"vy", "m/s", VELOCITY("y")},
    [GOAL_X] = {"goal_x", "m", GOAL("x")},
    [GOAL_Y] = {"goal_y", "m", GOAL("y")},
    [Z] = {"z", .unit = "m"},
    [VZ] = {"vz", "m/s", VELOCITY("z")},
    [ID] = {.name = "id"},
    [FRAME] = {.name = "frame"},
    [GOAL_Z] = {"goal_z", GOAL("z")},
    [SPEED] = {"speed", .unit = "m/s"},
    [RADIUS] = {"radius", .unit = "m"},
    [DATE] = {.name = "date", .given = ""},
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
        while (c < DATE && !equals_ignore_case(pair, standard[c].name)) c++;
        if (!name || c == DATE || (!*name && c <= Y))
            return source_reject(source, 0,
                                 "'%.40s' names no column; write x=east and so on, for x, y, z, "
                                 "vx, vy, vz, goal_x, goal_y, goal_z, speed, radius, id or frame",
                                 pair);
        columns->list[c].given = name;
        columns->list[c].required = *name != '\0';
    }
    return DROVE_OK;
}

static void choose_columns(AgentColumns *columns, const drove_agent_file_options *options) {
    Column *list = columns->list;
    for (size_t c = 0; options->scale != 1 && c < NUMBER_COLUMNS; c++) list[c].unit = NULL;
    if (options->scale != 1) list[SPEED].unit = list[RADIUS].unit = NULL;
    if (options->units == DROVE_DEGREES)
        list[X].unit = list[Y].unit = list[GOAL_X].unit = list[GOAL_Y].unit = NULL;
    if (!options->goals)
        list[GOAL_X] = list[GOAL_Y] = list[GOAL_Z] = list[SPEED] = list[RADIUS] =
            (Column){"", .given = ""};
    if (options->dimensions == 3) {
        list[Z].required = true;
    } else {
        list[Z].unit = NULL; /* it may be of no use, so no unit is an error */
        list[VZ] = (Column){"vz", .given = ""};
    }
}

static bool is_a_number(const char *name) {
    return *name >= '1' && *name <= '9' && strlen(name) < 7 && !name[strspn(name, "0123456789")];
}

static bool are_numbered(const Column *list) {
    for (size_t c = 0; c < AGENT_COLUMNS; c++)
        if (list[c].given && *list[c].given && !is_a_number(list[c].given)) return false;
    return list[X].given || list[Y].given;
}

static bool is_named(const char *cell, const char *const *names) {
    return drove_match_header(cell, &(Column){names[0], .aliases = names}) == SAME_COLUMN;
}

/* How surely a column tells the instants of a track apart: 2 if its name says so, 1 if it may. */
static int tells_time(const char *cell) {
    static const char *const sure[] = {
        "time",      "t",        "ts",      "timestamp",   "datetime",   "date",      "frame",
        "frames",    "frameid",  "frameno", "framenumber", "frameindex", "frameidx",  "fr",
        "step",      "timestep", "tick",    "times",       "timesec",    "timems",    "sec",
        "seconds",   "ms",       "millis",  "epoch",       "utc",        "iteration", "slice",
        "positiont", "zeit",     "temps",   "tiempo",      "tijd",       NULL};
    static const char *const clocks[] = {"gpstime",   "gpstimestamp", "utctime",         "timeutc",
                                         "localtime", "fixtime",      "acquisitiontime", NULL};
    if (is_named(cell, sure) || is_named(cell, clocks)) return 2;
    if (drove_header_starts_with(cell, "birth")) return 0;
    for (const char *at = cell; *at; at++) {
        bool starts_word = at == cell || strchr(" _-.", at[-1]) || *at == 'D'; /* not "candidate" */
        if (drove_header_starts_with(at, "time") || drove_header_starts_with(at, "frame") ||
            (starts_word && drove_header_starts_with(at, "date")))
            return 1;
    }
    return 0;
}

/* With ids that all differ, a column such as entry_time is no sign of a track. */
static void find_time_column(Table *table, Column *frame, bool is_wanted) {
    static const char *const dates[] = {"date", "gpsdate", "utcdate", "localdate", "datum", NULL};
    int surest = is_wanted || table->position[ID] == ABSENT ? 0 : 1;
    const char *date = NULL;
    for (size_t n = 0; n < table->records.cell_count; n++) {
        const char *cell = cell_at(&table->records, n);
        if (is_named(cell, dates)) {
            table->position[DATE] = n;
            date = cell;
        } else if (tells_time(cell) > surest) {
            surest = tells_time(cell);
            table->position[FRAME] = n;
            frame->given = cell;
        }
    }
    bool has_clock = false;
    for (const char *at = frame->given; *at; at++)
        has_clock |= drove_header_starts_with(at, "time");
    if (date && table->position[FRAME] == ABSENT) {
        table->position[FRAME] = table->position[DATE];
        frame->given = date;
    }
    if (!has_clock) table->position[DATE] = ABSENT;
}

static bool has_header(const Source *source, Column x, Column y) {
    Source quiet = {source->name, source->text, NULL};
    Table table;
    x.unit = y.unit = NULL;
    Column pair[] = {x, y};
    bool found = drove_table_open(&table, &quiet, pair, 2) == DROVE_OK;
    drove_table_close(&table);
    return found;
}

/* True if the places are named as longitude and latitude, by the header or by the user. */
static bool find_degrees(Column *list, const Source *source) {
    Column east = {"longitude", .required = true, .aliases = longitudes};
    Column north = {"latitude", .required = true, .aliases = latitudes};
    bool is_given = list[X].given || list[Y].given;
    if (is_given ? !list[X].given || !list[Y].given || !is_named(list[X].given, longitudes) ||
                       !is_named(list[Y].given, latitudes)
                 : has_header(source, list[X], list[Y]) || !has_header(source, east, north))
        return false;
    list[X] = (Column){east.name, NULL, true, list[X].given, longitudes};
    list[Y] = (Column){north.name, NULL, true, list[Y].given, latitudes};
    list[GOAL_X].unit = list[GOAL_Y].unit = NULL;
    return true;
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
    *in_degrees = options->units != DROVE_METRES && find_degrees(list, source);
    *in_degrees |= options->units == DROVE_DEGREES;
    status = (are_numbered(list) ? drove_table_open_numbered
                                 : drove_table_open)(table, source, list, AGENT_COLUMNS);
    if (status != DROVE_OK) return status;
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
