#include "agent_table.h"

#include "cli/agent_flags.h"
#include "cli/messages.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static drove_agents views_of(const drove_agent_file *file) {
    drove_agents agents;
    drove_agent_file_agents(file, &agents, sizeof agents);
    return agents;
}

/* A file's views are doubles. */
static void copy_vector(double to[3], const drove_vectors *view, size_t i) {
    memcpy(&to[0], (const char *)view->x + i * view->stride, sizeof *to);
    memcpy(&to[1], (const char *)view->y + i * view->stride, sizeof *to);
    if (view->z.data) memcpy(&to[2], (const char *)view->z.data + i * view->z.stride, sizeof *to);
}

AgentRow agent_in(const drove_agents *views, size_t index) {
    AgentRow row = {0};
    copy_vector(row.position, &views->position, index);
    copy_vector(row.velocity, &views->velocity, index);
    return row;
}

drove_agents views_of_rows(AgentRow *rows, size_t count, uint32_t dimensions) {
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    agents.id = drove_strided(&rows->id, sizeof *rows);
    agents.position = drove_doubles(rows->position, rows->position + 1, sizeof *rows);
    agents.velocity = drove_doubles(rows->velocity, rows->velocity + 1, sizeof *rows);
    agents.position.z = drove_strided(dimensions == 3 ? rows->position + 2 : NULL, sizeof *rows);
    agents.velocity.z = drove_strided(dimensions == 3 ? rows->velocity + 2 : NULL, sizeof *rows);
    return agents;
}

static uint32_t number_of(const drove_agent_file *file, size_t agent, const char *path) {
    if (!drove_agent_file_has_ids(file))
        fatal(EXIT_BAD_INPUT, "%s: --by-id needs a column named id", path);
    const char *id = drove_agent_file_id(file, agent);
    unsigned long long number = strtoull(id, NULL, 10);
    if (id[strspn(id, "0123456789")] || number > UINT32_MAX)
        fatal(EXIT_BAD_INPUT, "%s:%zu: id is '%.40s', but --by-id needs a whole number up to %u",
              path, drove_agent_file_line(file, agent), id, UINT32_MAX);
    return (uint32_t)number;
}

static void copy_rows(AgentRow *rows, const drove_agent_file *file, const char *path, bool by_id,
                      uint32_t ghost) {
    drove_agents agents = views_of(file);
    for (size_t i = 0; i < agents.count; i++) {
        rows[i] = agent_in(&agents, i);
        rows[i].id = by_id ? number_of(file, i, path) : 0;
        rows[i].ghost = ghost;
    }
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Each file's ids differ as text, but 7 may be in both files, or be 007 too. */
static void check_ids_differ(const AgentRow *rows, size_t count) {
    uint32_t *ids = allocate(count, sizeof *ids);
    for (size_t i = 0; i < count; i++) ids[i] = rows[i].id;
    qsort(ids, count, sizeof *ids, ascending);
    for (size_t i = 1; i < count; i++)
        if (ids[i] == ids[i - 1])
            fatal(EXIT_BAD_INPUT,
                  "two agents or ghosts have the id %u; --by-id needs them to differ", ids[i]);
    free(ids);
}

/* Beyond this, floats that are measured from 0 are over 1 mm apart. */
static bool lie_near_zero(const AgentRow *rows, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            if (fabs(rows[i].position[axis]) >= 16384) return false;
    return true;
}

AgentTable read_agent_table(const char *path, const char *ghosts_path,
                            drove_agent_file_options reading, bool by_id) {
    if (ghosts_path && !strcmp(path, "-") && !strcmp(ghosts_path, "-"))
        fatal(EXIT_BAD_INPUT, "the agents and the ghosts cannot both come from standard input");
    AgentTable table = {.file = load_agents(path, &reading)};
    drove_agent_file_origin(table.file, &reading.longitude, &reading.latitude);
    drove_agents *agents = &table.agents;
    *agents = views_of(table.file);
    table.own_count = agents->count;
    if (!ghosts_path && !by_id) return table;

    drove_agent_file *ghosts = ghosts_path ? load_agents(ghosts_path, &reading) : NULL;
    if (ghosts) agents->count += views_of(ghosts).count;
    AgentRow *rows = table.rows = allocate(agents->count, sizeof *rows);
    copy_rows(rows, table.file, path, by_id, 0);
    if (ghosts) copy_rows(rows + table.own_count, ghosts, ghosts_path, by_id, 1);
    drove_agent_file_destroy(ghosts);
    if (by_id) check_ids_differ(rows, agents->count);
    table.measures_from_zero = by_id && lie_near_zero(rows, agents->count);
    if (by_id && ghosts_path && !table.measures_from_zero)
        fatal(
            EXIT_BAD_INPUT,
            "--by-id with --ghosts measures from 0, so that the parts of a flock round alike, and "
            "would round a coordinate beyond 16,384 m by over 1 mm; subtract one origin from every "
            "file");

    *agents = views_of_rows(rows, agents->count, reading.dimensions);
    agents->id = drove_strided(by_id ? &rows->id : NULL, sizeof *rows);
    agents->ghost = drove_strided(ghosts_path ? &rows->ghost : NULL, sizeof *rows);
    return table;
}

void free_agent_table(AgentTable *table) {
    drove_agent_file_destroy(table->file);
    free(table->rows);
}
