#include "devices.h"

#include "cli/messages.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DEVICES = 32 };

static Device devices[MAX_DEVICES] = {[THE_CPU] = {.name = "cpu"}};
static uint32_t device_count = 1;

uint32_t number_of_device(const char *name) {
    for (uint32_t number = 0; number < device_count; number++)
        if (!strcmp(devices[number].name, name)) return number;
    if (device_count == MAX_DEVICES)
        fatal(EXIT_BAD_INPUT, "--device takes at most %d devices", MAX_DEVICES);
    Device *device = &devices[device_count];
    drove_error error;
    require(drove_device_open(name, &device->opened, &error), &error);
    snprintf(device->name, sizeof device->name, "%s", name);
    drove_device_describe(device->opened, &device->info, sizeof device->info);
    return device_count++;
}

const Device *numbered_device(uint32_t number) {
    return number != THE_CPU && number < device_count ? &devices[number] : NULL;
}

void close_devices(void) {
    for (; device_count > 1; device_count--) drove_device_close(devices[device_count - 1].opened);
}
