/* An open device. */
#ifndef DROVE_GPU_DEVICE_H
#define DROVE_GPU_DEVICE_H

#include "gpu/opencl.h"
#include "storage/mirror.h"

#include <unistd.h>

/* What each of its flocks keeps, with references of its own. */
typedef struct Connection {
    OpenCl cl;
    cl_context context;
    cl_command_queue queue;
    drove_device_info info;
    uint64_t largest_buffer; /* bytes */
    long process;            /* that opened it */
} Connection;

struct drove_device {
    AnyDevice any;
    Connection connection;
    cl_device_id id;
    cl_program programs[2]; /* for 2 and 3 dimensions, built when they are first needed */
};

extern const DeviceCalls drove_opencl_calls;

/* In a forked child, a driver waits for ever for threads that are gone. */
static inline bool is_inherited(const Connection *connection) {
    return connection->process != getpid();
}

drove_status drove_refuse_inherited(const Connection *connection, drove_error *error);
void drove_retain_connection(const Connection *connection);
void drove_release_connection(const Connection *connection);

/* Its first use compiles it, which takes seconds unless the driver has it cached. */
drove_status drove_program_for(drove_device *device, uint32_t dimensions, cl_program *program,
                               drove_error *error);

#endif
