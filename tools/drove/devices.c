#include "cli/arguments.h"
#include "cli/messages.h"
#include "commands.h"

#include <inttypes.h>
#include <stdio.h>

static const char help[] =
    "Usage: drove devices\n"
    "\n"
    "Lists the OpenCL devices by the names that --device takes, and says of each\n"
    "whether it can keep drove's bits. 'gpu' is the first GPU that can.\n"
    "\n"
    "Example:\n"
    "  drove devices\n";

int devices_command(int count, char **args) {
    static const Flag none[] = {{.name = NULL}};
    if (parse_flags(count, args, none, NULL, help))
        fatal(EXIT_BAD_INPUT, "devices takes no file; see drove devices --help");
    drove_device_info info;
    uint32_t n = 0;
    for (; drove_device_listed(n, &info, sizeof info); n++)
        printf("opencl:%" PRIu32 "  %s (%s): %s, %" PRIu32 " compute units, %.1f GB; %s%s\n", n,
               info.name, info.platform, info.is_gpu ? "a GPU" : "not a GPU", info.compute_units,
               (double)info.bytes / 1e9,
               info.lacks ? "cannot keep drove's bits, for lack of " : "can keep drove's bits",
               info.lacks ? info.lacks : "");
    /* Opening one fails with the reason. */
    drove_device *device;
    drove_error error;
    if (!n && drove_device_open("gpu", &device, &error) != DROVE_OK)
        log_message("%s", error.message);
    return EXIT_DONE;
}
