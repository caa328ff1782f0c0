/* The agents that a command is given: those of its file, and then any ghosts. */
#ifndef DROVE_AGENT_TABLE_H
#define DROVE_AGENT_TABLE_H

#include <drove/io.h>
#include <stdbool.h>

typedef struct AgentTable {
    drove_agent_file *file;
    size_t own_count;    /* before the ghosts */
    drove_agents agents; /* views of them all */
    struct AgentRow *rows;
} AgentTable;

/* `ghosts_path` may be NULL. With `by_id` the files' ids become the kernel's. Quits on bad input.
 */
AgentTable read_agent_table(const char *path, const char *ghosts_path,
                            drove_agent_file_options reading, bool by_id);

void free_agent_table(AgentTable *table);

#endif
