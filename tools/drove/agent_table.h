/* The agents that a command is given: those of its file, and then any ghosts. */
#ifndef DROVE_AGENT_TABLE_H
#define DROVE_AGENT_TABLE_H

#include <drove/io.h>
#include <stdbool.h>

typedef struct AgentRow {
    double position[3], velocity[3];
    uint32_t id, ghost; /* the kernel's */
} AgentRow;

/* Its position and velocity, from views of doubles. */
AgentRow agent_in(const drove_agents *views, size_t index);

/* Of their positions, velocities and ids. */
drove_agents views_of_rows(AgentRow *rows, size_t count, uint32_t dimensions);

typedef struct AgentTable {
    drove_agent_file *file;
    size_t own_count;    /* before the ghosts */
    drove_agents agents; /* views of them all */
    AgentRow *rows;
    bool measures_from_zero; /* so that the parts of one flock round alike */
} AgentTable;

/* `ghosts_path` may be NULL. With `by_id` the files' ids become the kernel's. Quits on bad input.
 */
AgentTable read_agent_table(const char *path, const char *ghosts_path,
                            drove_agent_file_options reading, bool by_id);

void free_agent_table(AgentTable *table);

#endif
