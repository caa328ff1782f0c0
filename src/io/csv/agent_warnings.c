/* Things in an agent file that are legal, but are more likely a slip than meant. */
#include "io/csv/agent_file.h"

/* The header's first cell that starts with one of these words, or NULL. */
static const char *cell_like(const Records *header, const char *const *words) {
    const char *cell = header->cells.bytes;
    for (size_t n = 0; n < header->cell_count; n++, cell = next_cell(cell))
        for (const char *const *word = words; *word; word++)
            if (drove_header_starts_with(cell, *word)) return cell;
    return NULL;
}

static void warn_of_lost_velocity(drove_agent_file *file, const Table *table) {
    const Records *header = &table->records;
    bool has_vx = table->position[VX] != ABSENT;
    bool has_vy = table->position[VY] != ABSENT;
    const char *likely = table->columns[VX].given
                             ? NULL
                             : cell_like(header, (const char *const[]){"vx", "vel", NULL});
    if (has_vx != has_vy)
        drove_source_warn(header->source, &file->warnings, header->line,
                          "there is %s but no %s, so that is 0", has_vx ? "vx" : "vy",
                          has_vx ? "vy" : "vx");
    else if (!has_vx && likely)
        drove_source_warn(header->source, &file->warnings, header->line,
                          "the column '%.40s' is ignored, so all start at rest; a velocity is "
                          "named vx and vy, in m/s",
                          likely);
    else if (file->has_z && has_vx != (table->position[VZ] != ABSENT))
        drove_source_warn(header->source, &file->warnings, header->line,
                          "there is %s, so that is 0",
                          has_vx ? "vx but no vz" : "vz but no vx or vy");
}

/* Columns that look as if they say how people walk, but that a scene sets for the whole group. */
static void warn_of_lost_errands(drove_agent_file *file, const Records *header) {
    static const char *const traits[] = {"speed", "radius", NULL};
    static const char *const goals[] = {"goal", "target", "dest", NULL};
    const char *goal = file->has_goals ? NULL : cell_like(header, goals);
    const char *trait = cell_like(header, traits);
    if (goal)
        drove_source_warn(header->source, &file->warnings, header->line,
                          "the column '%.40s' is ignored; a goal is named goal_x and goal_y", goal);
    if (trait)
        drove_source_warn(
            header->source, &file->warnings, header->line,
            "the column '%.40s' is ignored; the scene gives each group its speed and radius",
            trait);
}

void drove_warn_of_header(drove_agent_file *file, const Table *table,
                          const drove_agent_file_options *options) {
    warn_of_lost_velocity(file, table);
    if (options->goals) warn_of_lost_errands(file, &table->records);
}

/* An id is any text, so a spreadsheet's line of totals cannot be refused, only pointed out. */
static void warn_of_totals(drove_agent_file *file, const Source *source) {
    static const char *const labels[] = {"totals", "grandtotal", "sum", "mean", "average", NULL};
    const char *id = drove_agent_file_id(file, file->count - 1);
    if (id && drove_match_header(id, &(Column){"total", .aliases = labels}) == SAME_COLUMN)
        drove_source_warn(source, &file->warnings, rows_of(file)[file->count - 1].line,
                          "the row '%.40s' is read as an agent; delete it if it sums up the others",
                          id);
}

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
        if (fabs(remainder(row->number[X], 0.001)) + fabs(remainder(row->number[Y], 0.001)) > 1e-9)
            return true;
    return false;
}

void drove_warn_of_rows(drove_agent_file *file, const Source *source,
                        const drove_agent_file_options *options) {
    if (file->count == 0) return;
    Extent extent = extent_of_run(run_of_column(file, X));
    if (options->units == DROVE_GUESS_UNITS && options->scale == 1 && !file->in_degrees &&
        look_like_degrees(file, extent))
        drove_source_warn(
            source, &file->warnings, 0,
            "x and y look like longitude and latitude: as metres, all %zu agents are within %.2g "
            "m; give the units as degrees to convert them, or as metres if they are",
            file->count, longer_side(extent));
    warn_of_totals(file, source);
}
