/* An agent file, for the files that read it. */
#ifndef DROVE_IO_CSV_AGENT_FILE_H
#define DROVE_IO_CSV_AGENT_FILE_H

#include "io/csv/table.h"
#include "io/geo/georeference.h"

#include <drove/io.h>

enum {
    X,
    Y,
    VX,
    VY,
    GOAL_X,
    GOAL_Y,
    Z,
    VZ,
    NUMBER_COLUMNS,
    ID = NUMBER_COLUMNS,
    FRAME,
    GOAL_Z,
    SPEED,
    RADIUS,
    DATE, /* if it is apart from the time */
    AGENT_COLUMNS
};

typedef struct Row {
    Point position, velocity;
    uint32_t id_at, line;
} Row;

/* The rest of a row, which is kept only if the file has any of it. */
typedef struct RowExtras {
    Point goal;
    double z, vz;
    double floor, goal_floor; /* z and goal_z, or NaN */
    float speed, radius;
} RowExtras;

struct drove_agent_file {
    Buffer rows, extras, ids;
    size_t count;
    bool has_z, has_ids, has_goals, has_speeds, has_radii, has_extras;
    bool has_floors; /* a column z, on a plane */
    bool units_are_unstated, was_in_degrees;
    bool in_degrees;         /* until it is placed */
    drove_error floor_error; /* the first, which matters only where floors are stacked */
    Georeference reference;
    Buffer warnings; /* drove_error */
};

static inline Row *rows_of(const drove_agent_file *file) { return (void *)file->rows.bytes; }

static inline RowExtras *extras_of(const drove_agent_file *file) {
    return (void *)file->extras.bytes;
}

static inline PointRun run_of_positions(const drove_agent_file *file) {
    return (PointRun){file->rows.bytes, file->count, sizeof(Row)};
}

/* Reads it, but leaves degrees as they are. */
drove_status drove_agent_file_load(const char *path, const drove_agent_file_options *options,
                                   drove_agent_file **file, drove_error *error);

/* Brings it to the reference's metres, from degrees or else from `crs`, which may be NULL. */
drove_status drove_agent_file_place(drove_agent_file *file, const Source *source, const char *crs,
                                    Georeference *reference);

/* ---- agent_columns.c ---- */

/* What to look for in a header. `names` is where the user's names are kept. */
typedef struct AgentColumns {
    Column list[AGENT_COLUMNS];
    char names[1024], time[64];
} AgentColumns;

/* Finds the header. Close the table even after a failure. */
drove_status drove_open_agent_table(Table *table, AgentColumns *columns, const Source *source,
                                    const drove_agent_file_options *options, bool *in_degrees);

/* ---- agent_ids.c ---- */

drove_status drove_check_ids_differ(const drove_agent_file *file, const Source *source);

/* `others` holds the ids of the rows that were passed over, each ended by a NUL. */
drove_status drove_warn_of_absent_ids(drove_agent_file *file, const Source *source,
                                      const char *others, size_t count);

/* Leaves each id's latest row. In `ids`, every id must be followed by its row's instant. */
drove_status drove_keep_latest_rows(drove_agent_file *file, const Source *source);

/* ---- agent_meaning.c ---- */

/* With the table at its header: fails if a velocity or a goal is there under another name. */
drove_status drove_check_unread_columns(drove_agent_file *file, const Table *table,
                                        const drove_agent_file_options *options);

/* What the rows so far come to, by which a spreadsheet's line of totals is known. */
typedef struct Totals {
    Point sum;
    size_t rows;
    size_t doubtful_line; /* of the first row that is labelled as one but does not add up */
} Totals;

/* Whether the table's row is such a line, and so no agent. */
bool drove_sums_up(Totals *totals, const Table *table);

/* Fails if x and y, which would be read as metres, look like longitude and latitude. */
drove_status drove_check_metres(const drove_agent_file *file, const Source *source);

/* For a file whose z picks no floor: fails if the agents are plainly not on the plane of x and y.
 * On a ground that `has_hills`, z may be their height on it. */
drove_status drove_check_plane(const drove_agent_file *file, const Source *source, bool has_hills);

#endif
