#include "gpu/names.h"

#include "base/errors.h"

#include <stdlib.h>
#include <string.h>

drove_status drove_device_open(const char *name, drove_device **device, drove_error *error) {
    static const char prefix[] = "opencl:";
    enum { MOST_DIGITS = 9 };
    if (!name || !device) return drove_fail_null(error, name ? "device" : "name");
    *device = NULL;
    if (!strcmp(name, "cpu")) return DROVE_OK;
    if (!strcmp(name, "gpu")) return drove_open_opencl(FIRST_GPU, device, error);
    const char *number = strncmp(name, prefix, strlen(prefix)) ? "" : name + strlen(prefix);
    size_t digits = strspn(number, "0123456789");
    if (!digits || digits > MOST_DIGITS || number[digits])
        return drove_fail(
            error, DROVE_BAD_INPUT,
            "the device is '%.60s'; it must be cpu, gpu, or opencl:N for a listed one", name);
    return drove_open_opencl((uint32_t)strtoul(number, NULL, 10), device, error);
}
