/* What a device's name comes to. */
#ifndef DROVE_GPU_NAMES_H
#define DROVE_GPU_NAMES_H

#include <drove/kernel.h>

#define FIRST_GPU UINT32_MAX

/* `index` is that of a listed device, or FIRST_GPU. */
drove_status drove_open_opencl(uint32_t index, drove_device **device, drove_error *error);

#endif
