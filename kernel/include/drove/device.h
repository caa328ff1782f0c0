/* drove kernel on a GPU, or any other OpenCL 1.2 device. <drove/kernel.h> includes it, and
 * docs/gpu.md explains it.
 *
 *   drove_device_open("gpu", &options.device, &error), then drove_flock_create(&options, ...)
 *
 * The flock then takes the same calls as on the CPU, and gives the same bits. OpenCL is loaded by
 * the first call here that needs it. Its handles are passed as void pointers. */
#ifndef DROVE_DEVICE_H
#define DROVE_DEVICE_H

#include <drove/kernel.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct drove_device_info {
    size_t size;
    char name[128], platform[128];
    const char *lacks; /* what it would need in order to keep drove's bits; NULL if it can */
    uint64_t bytes;    /* of memory */
    uint32_t is_gpu, compute_units;
} drove_device_info;

/* Of the device that is called "opencl:index". Returns 0, and writes nothing, past the last. */
DROVE_API int drove_device_listed(uint32_t index, drove_device_info *info, size_t size);

/* `name` is "gpu" for the first GPU that can keep the bits, "opencl:N" for a listed device, or
 * "cpu", which gives NULL. One that is missing, or that cannot keep them, is DROVE_UNSUPPORTED. */
DROVE_API drove_status drove_device_open(const char *name, drove_device **device,
                                         drove_error *error);

/* The same for the host's own cl_command_queue, which must run its commands in order. */
DROVE_API drove_status drove_device_adopt(void *queue, drove_device **device, drove_error *error);

DROVE_API void drove_device_describe(const drove_device *device, drove_device_info *info,
                                     size_t size);

/* Its flocks go on working. Until then, create them one at a time. NULL is allowed. */
DROVE_API void drove_device_close(drove_device *device);

/* Waits for the steps that are queued, and reports any failure of theirs. `seconds` gets the time
 * by the device's own clock, or NaN if the queue keeps none; it may be NULL. On the CPU there is
 * nothing to wait for, and that time is NaN. */
DROVE_API drove_status drove_flock_wait(drove_flock *flock, double *seconds, drove_error *error);

/* 32-bit values on the device. The i-th is at offset + i * stride, counted in values. Positions and
 * velocities share one `memory` and one stride. The others have a stride of 1, and all but `seen`
 * share another `memory`. */
typedef struct drove_buffer {
    void *memory; /* a cl_mem; NULL for a value that no agent has been given */
    size_t offset, stride;
} drove_buffer;

/* As drove_arrays, for the host's own kernels. The agents are in no fixed order. */
typedef struct drove_buffers {
    size_t size;
    size_t count;
    void *queue; /* the cl_command_queue on which to use them */
    double origin_x, origin_y, origin_z;
    /* These may be written. Nothing checks what, as for drove_arrays. */
    drove_buffer x, y, z, vx, vy, vz;
    drove_buffer force_x, force_y, force_z, wanted_x, wanted_y, wanted_z, max_speed, mass, group;
    /* These may only be read. */
    drove_buffer index, seen, id, profile, ghost, radius, has_wanted;
} drove_buffers;

/* They serve for the commands that the host queues before its next call on the flock, so ask again
 * in each frame. It does not wait, unless it has changes of the host's to send. */
DROVE_API drove_status drove_flock_buffers(drove_flock *flock, drove_buffers *buffers, size_t size,
                                           drove_error *error);

#ifdef __cplusplus
}
#endif

#endif
