/* The devices that --device names. */
#ifndef DROVE_BENCH_DEVICES_H
#define DROVE_BENCH_DEVICES_H

#include <drove/kernel.h>

typedef struct Device {
    char name[24]; /* as it was given */
    drove_device *opened;
    drove_device_info info;
} Device;

enum { THE_CPU = 0 };

/* Opens it, unless that was done, and gives it a number. Quits if it is missing. */
uint32_t number_of_device(const char *name);

/* NULL for the CPU, and past the last. */
const Device *numbered_device(uint32_t number);

void close_devices(void);

#endif
