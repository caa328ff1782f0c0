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
static const char *flag_for(drove_fault fault) {
    static const char *const hints[] = {
        [DROVE_FAULT_COLUMNS] = "; --columns gives other names, or numbers as in x=3,y=4",
        [DROVE_FAULT_FRAME] = " (--frame, --columns)",
        [DROVE_FAULT_UNITS] = " (--units)",
        [DROVE_FAULT_SCALE] = " (--scale)",
        [DROVE_FAULT_DIMENSIONS] = " (--dimensions 3, --columns)"};
    return (size_t)fault < sizeof hints / sizeof *hints && hints[fault] ? hints[fault] : "";
}

drove_agent_file *load_agents(const char *path, const drove_agent_file_options *options) {
    drove_agent_file *file;
    drove_error error;
    drove_status status = drove_agent_file_read(path, options, &file, &error);
    if (status == DROVE_BAD_INPUT)
        fatal(EXIT_BAD_INPUT, "%s%s", error.message, flag_for(error.fault));
    require(status, &error);
    const char *warning;
    for (size_t w = 0; (warning = drove_agent_file_warning(file, w)); w++)
        log_message("warning: %s", warning);
    return file;
}
