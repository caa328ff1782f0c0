/* Agent files that are well formed, but would be misread if they were taken as they stand. */
#include "io/csv/agent_file.h"
#include "io/text/letters.h"

/* ---- Columns ---- */

static bool is_read(const Table *table, size_t position) {
    for (size_t c = 0; c < table->column_count; c++)
        if (table->position[c] == position) return true;
    return false;
}

/* The header's first unread cell that starts with one of these words, or NULL. */
static const char *unread_cell(const Table *table, const char *const *words) {
    for (size_t n = 0; n < table->records.cell_count; n++) {
        const char *cell = cell_at(&table->records, n);
        for (const char *const *word = words; *cell && !is_read(table, n) && *word; word++)
            if (drove_header_starts_with(cell, *word)) return cell;
    }
    return NULL;
}

/* It is not there, and the user has not said so. */
static bool is_missing(const Table *table, size_t column) {
    return table->position[column] == ABSENT && !table->columns[column].given;
}

static drove_status reject_unread(const Table *table, const char *cell, size_t column) {
    const char *name = table->columns[column].name;
    return source_needs(DROVE_FAULT_COLUMNS, table->records.source, table->records.line,
                        "there is no %s, and the column '%.40s' would be dropped; name the "
                        "columns, as in %s=%.40s, or %s= if there is none",
                        name, cell, name, cell, name);
}

static const char *unread_column(const Table *table, const char *name) {
    for (size_t n = 0; n < table->records.cell_count; n++) {
        const char *cell = cell_at(&table->records, n);
        if (!is_read(table, n) && drove_match_header(cell, &(Column){.name = name}) == SAME_COLUMN)
            return cell;
    }
    return NULL;
}

/* Names that say little alone. Returns the first of a pair that is there, or NULL. */
static const char *unread_pair(const Table *table) {
    static const char *const pairs[][2] = {{"u", "v"},           {"dx", "dy"},
                                           {"heading", "speed"}, {"bearing", "speed"},
                                           {"course", "speed"},  {"direction", "speed"}};
    for (size_t p = 0; p < sizeof pairs / sizeof pairs[0]; p++)
        if (unread_column(table, pairs[p][0]) && unread_column(table, pairs[p][1]))
            return unread_column(table, pairs[p][0]);
    return NULL;
}

static drove_status check_velocity(drove_agent_file *file, const Table *table) {
    static const char *const likely[] = {"vx", "vy", "velo", "veln", "vele", "velx", "vely", NULL};
    static const char *const any[] = {"", NULL};
    static const size_t parts[] = {VX, VY, VZ};
    bool has_a_part = false;
    for (size_t p = 0; p < 3; p++) has_a_part |= table->position[parts[p]] != ABSENT;
    if (!has_a_part && table->columns[VX].given) return DROVE_OK;
    const char *cell = unread_cell(table, likely);
    if (!cell) cell = has_a_part ? unread_cell(table, any) : unread_pair(table);
    for (size_t p = 0; p < 3; p++) {
        if (!is_missing(table, parts[p])) continue;
        if (cell) return reject_unread(table, cell, parts[p]);
        if (has_a_part)
            drove_source_warn(table->records.source, &file->warnings, table->records.line,
                              "there is no %s, so that is 0", table->columns[parts[p]].name);
    }
    return DROVE_OK;
}

drove_status drove_check_unread_columns(drove_agent_file *file, const Table *table,
                                        const drove_agent_file_options *options) {
    static const char *const goals[] = {"goal", "target", "dest", NULL};
    const char *goal =
        options->goals && is_missing(table, GOAL_X) ? unread_cell(table, goals) : NULL;
    return goal ? reject_unread(table, goal, GOAL_X) : check_velocity(file, table);
}

/* ---- Totals ---- */

static bool labels_a_total(const char *cell) {
    static const char *const labels[] = {"totals",  "grand total", "subtotal", "sum",   "summe",
                                         "gesamt",  "totaal",      "totale",   "somme", "mean",
                                         "average", "avg",         NULL};
    /* Nearly every row has a number here, and ends at this test. */
    int last = *cell ? ascii_lower(cell[strlen(cell) - 1]) : 0;
    return (last == ':' || (last >= 'a' && last <= 'z')) &&
           drove_match_header(cell, &(Column){"total", .aliases = labels}) == SAME_COLUMN;
}

/* To as many digits as a spreadsheet might show. */
static bool is_about(const char *cell, double value) {
    Decimal given;
    if (!drove_parse_decimal(cell, &given)) return false;
    const char *mark = strpbrk(cell, ".,");
    double last_digit = pow(10, mark ? -(double)strspn(mark + 1, "0123456789") : 0);
    return fabs(given.value - value) <= 0.51 * last_digit + 1e-6 * fabs(value);
}

bool drove_sums_up(Totals *totals, const Table *table) {
    const char *first = cell_at(&table->records, 0);
    const char *x = table->cell[X];
    const char *y = table->cell[Y];
    if (!labels_a_total(first) && (table->cell[ID] == first || !labels_a_total(table->cell[ID])))
        return false;
    double rows = (double)totals->rows;
    bool is_blank = !*y && (!*x || x == first);
    if (rows > 0 &&
        (is_blank || ((x == first || is_about(x, totals->sum.x)) && is_about(y, totals->sum.y)) ||
         (is_about(x, totals->sum.x / rows) && is_about(y, totals->sum.y / rows))))
        return true;
    if (!totals->doubtful_line) totals->doubtful_line = table->records.line;
    return false;
}

/* ---- Coordinates ---- */

/* As metres, degrees put everyone in a heap that is far from 0 for its size, and have fine digits.
 */
static bool look_like_degrees(const drove_agent_file *file, Extent extent) {
    const double max_spacing = 0.15; /* m */
    const double least_offset = 3;   /* spans from 0 */
    double span = longer_side(extent);
    double offset = fmax(fmax(extent.low.x, -extent.high.x), fmax(extent.low.y, -extent.high.y));
    bool fits = fits_the_globe(extent) || fits_the_globe((Extent){{extent.low.y, extent.low.x},
                                                                  {extent.high.y, extent.high.x}});
    if (!fits || span == 0 || span > max_spacing * sqrt((double)file->count) ||
        offset < fmax(least_offset * span, 0.25))
        return false;
    for (const Row *row = rows_of(file); row < rows_of(file) + file->count; row++)
        if (fabs(remainder(row->position.x, 0.001)) + fabs(remainder(row->position.y, 0.001)) >
            1e-9)
            return true;
    return false;
}

drove_status drove_check_metres(const drove_agent_file *file, const Source *source) {
    if (!file->units_are_unstated || file->count == 0 || fabs(rows_of(file)->position.x) > 360)
        return DROVE_OK;
    Extent extent = extent_of_run(run_of_positions(file));
    if (!look_like_degrees(file, extent)) return DROVE_OK;
    return source_needs(DROVE_FAULT_UNITS, source, 0,
                        "x and y look like longitude and latitude: as metres, all %zu agents are "
                        "within %.2g m; give the units as degrees to convert them, or as metres "
                        "if they are",
                        file->count, longer_side(extent));
}

drove_status drove_check_plane(const drove_agent_file *file, const Source *source, bool has_hills) {
    const double tallest = 2.5; /* m: a tracker gives the height of each head */
    if (file->has_z || !file->has_floors || file->was_in_degrees) return DROVE_OK;
    Extent side_view = NO_EXTENT; /* y and z */
    for (size_t r = 0; r < file->count; r++)
        include_point(&side_view, (Point){rows_of(file)[r].position.y, extras_of(file)[r].floor});
    double rise = side_view.high.y - side_view.low.y;
    bool y_is_up = rise > fmax(side_view.high.x - side_view.low.x, tallest / 4);
    if (!y_is_up && (has_hills || !(rise > tallest))) return DROVE_OK;
    return source_needs(DROVE_FAULT_DIMENSIONS, source, 0,
                        "z varies from %g to %g, and would be dropped; read it in 3 dimensions, "
                        "or name the columns: y=z if y is up, or z= to drop it",
                        side_view.low.y, side_view.high.y);
}
