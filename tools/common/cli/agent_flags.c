#include "cli/agent_flags.h"

#include "cli/arguments.h"
#include "cli/messages.h"

#include <string.h>

static drove_units parse_units(const char *flag, const char *value) {
    if (!strcmp(value, "degrees")) return DROVE_DEGREES;
    if (!strcmp(value, "metres") || !strcmp(value, "meters")) return DROVE_METRES;
    fatal(EXIT_BAD_INPUT,
          "%s is '%s'; it must be degrees or metres, and other lengths need --scale", flag, value);
}

void parse_agent_flag(void *options, const char *flag, const char *value) {
    drove_agent_file_options *own = options;
    if (!strcmp(flag, "--columns") && own->columns)
        fatal(EXIT_BAD_INPUT, "give %s once, as in x=east,y=north", flag);
    if (!strcmp(flag, "--columns")) own->columns = value;
    if (!strcmp(flag, "--frame")) own->frame = value;
    if (!strcmp(flag, "--units")) own->units = parse_units(flag, value);
    if (!strcmp(flag, "--scale")) own->scale = parse_real(flag, value, 1e-9, 1e6);
}

/* The library's words suit a scene too, so this adds the flag. */
static const char *flag_for(const char *message) {
    static const char *const hints[][2] = {
        {"with frame=", " (--frame, --columns)"},
        {"one frame", " (--frame)"},
        {"name the columns, as", " (--columns)"},
        {"give the units", " (--units)"},
        {"3 dimensions", " (--dimensions 3, --columns)"},
        {"a scale", " (--scale)"},
        {"no column named", "; --columns gives other names"},
        {"no header that", "; --columns gives other names, or numbers as in x=3,y=4"}};
    for (size_t h = 0; h < sizeof hints / sizeof hints[0]; h++)
        if (strstr(message, hints[h][0])) return hints[h][1];
    return "";
}

drove_agent_file *load_agents(const char *path, const drove_agent_file_options *options) {
    drove_agent_file *file;
    drove_error error;
    drove_status status = drove_agent_file_read(path, options, &file, &error);
    if (status == DROVE_BAD_INPUT)
        fatal(EXIT_BAD_INPUT, "%s%s", error.message, flag_for(error.message));
    require(status, &error);
    const char *warning;
    for (size_t w = 0; (warning = drove_agent_file_warning(file, w)); w++)
        log_message("warning: %s%s", warning, flag_for(warning));
    return file;
}
