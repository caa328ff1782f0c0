/* The device that the tests run on. */
#ifndef DROVE_ANY_DEVICE_H
#define DROVE_ANY_DEVICE_H

#include "testing.h"

#include <stdio.h>

/* A GPU if there is one, or else any that can keep the bits. With none, the test is skipped. */
static inline drove_device *any_device(void) {
    drove_device *device = NULL;
    drove_device_info info;
    if (drove_device_open("gpu", &device, NULL) == DROVE_OK) return device;
    for (uint32_t n = 0; !device && drove_device_listed(n, &info, sizeof info); n++) {
        char name[32];
        snprintf(name, sizeof name, "opencl:%u", n);
        if (!info.lacks) succeeds(drove_device_open(name, &device, &last_error));
    }
    if (!device) skip_because("there is no OpenCL device");
    return device;
}

static inline drove_options options_on_device(drove_device *device) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.device = device;
    return options;
}

static inline uint32_t setting(const char *name, uint32_t otherwise) {
    const char *value = getenv(name);
    return value ? (uint32_t)strtoul(value, NULL, 10) : otherwise;
}

#endif
