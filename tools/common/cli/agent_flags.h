/* The flags that say how to read an agent file. */
#ifndef DROVE_CLI_AGENT_FLAGS_H
#define DROVE_CLI_AGENT_FLAGS_H

#include <drove/io.h>

#define AGENT_FLAGS_HELP                                                                           \
    "  --columns x=NAME,... the file's own names for x, y, z, vx, vy, vz, id or frame; or\n"       \
    "                       their numbers from 1, as in x=3,y=4, if there is no header\n"          \
    "  --frame VALUE        of a track: the one to take, first, last, or latest for each id\n"     \
    "  --units degrees      x and y are longitude and latitude; or metres, to say that they are "  \
    "not\n"                                                                                        \
    "  --scale M            metres for each unit of the file, as in 0.01 for centimetres\n"

/* A command's settings must start with a drove_agent_file_options. */
void parse_agent_flag(void *options, const char *flag, const char *value);

/* clang-format off */
#define AGENT_FLAGS \
    {"--columns", .parse = parse_agent_flag}, {"--frame", .parse = parse_agent_flag}, \
    {"--units", .parse = parse_agent_flag}, {"--scale", .parse = parse_agent_flag}
/* clang-format on */

/* Reads it and passes on its warnings; quits if it is bad. `options` may be NULL. */
drove_agent_file *load_agents(const char *path, const drove_agent_file_options *options);

#endif
