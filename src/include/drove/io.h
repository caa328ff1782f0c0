/* drove io: reads the files that people bring. Errors name the file, the line and the cause. */
#ifndef DROVE_IO_H
#define DROVE_IO_H

#include <drove/kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A CSV file with the columns x and y, and optionally id, vx and vy. */
typedef struct drove_agent_file drove_agent_file;

/* A path of "-" reads standard input. A file that cannot be opened is DROVE_BAD_INPUT. */
DROVE_API drove_status drove_agent_file_read(const char *path, drove_agent_file **file,
                                             drove_error *error);

/* NULL is allowed. */
DROVE_API void drove_agent_file_destroy(drove_agent_file *file);

/* Initialises `agents` with the count and with views of the positions and velocities, ready for
 * drove_flock_add or drove_steer. The views last as long as `file`. */
DROVE_API void drove_agent_file_agents(const drove_agent_file *file, drove_agents *agents,
                                       size_t size);

/* The user's own text, or the agent's number if the file has no ids. NULL past the last agent. */
DROVE_API const char *drove_agent_file_id(const drove_agent_file *file, size_t agent);

/* Something legal that may be a slip, such as vx without vy; NULL if there is nothing. */
DROVE_API const char *drove_agent_file_warning(const drove_agent_file *file);

#ifdef __cplusplus
}
#endif

#endif
