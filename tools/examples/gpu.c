/* The host brings its own OpenCL queue. Each frame, a kernel of its own sends the crowd round a
 * ring, by setting each one's wanted velocity on the device. Nothing is copied until the end. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <drove/kernel.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *source =
    "kernel void circle(global const float *motion, ulong x, ulong y, ulong stride,\n"
    "                   global float *columns, ulong wanted_x, ulong wanted_y) {\n"
    "    size_t i = get_global_id(0);\n"
    "    float2 outward = normalize((float2)(motion[x + i * stride], motion[y + i * stride]));\n"
    "    columns[wanted_x + i] = -1.3f * outward.y;\n"
    "    columns[wanted_y + i] = 1.3f * outward.x;\n"
    "}\n";

typedef struct Walker {
    float position[2], velocity[2], radius;
} Walker;

enum { COUNT = 2000 };
static Walker walkers[COUNT];
static drove_error error = {.message = "OpenCL failed"};

static void check(int status) {
    if (status == 0) return; /* DROVE_OK or CL_SUCCESS */
    fprintf(stderr, "%s (%d)\n", error.message, status);
    exit(1);
}

static cl_command_queue open_queue(cl_kernel *circle) {
    cl_platform_id platform;
    cl_device_id device;
    cl_int code;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
    check(code);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    check(clBuildProgram(program, 1, &device, "", NULL, NULL));
    *circle = clCreateKernel(program, "circle", NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, &code);
    check(code);
    clReleaseProgram(program); /* the kernel and the queue keep these two alive */
    clReleaseContext(context);
    return queue;
}

static void set_wanted(drove_flock *flock, cl_kernel circle) {
    drove_buffers buffers;
    check(drove_flock_buffers(flock, &buffers, sizeof buffers, &error));
    check(clSetKernelArg(circle, 0, sizeof(cl_mem), (void *)&buffers.x.memory));
    check(clSetKernelArg(circle, 1, sizeof(cl_ulong), &(cl_ulong){buffers.x.offset}));
    check(clSetKernelArg(circle, 2, sizeof(cl_ulong), &(cl_ulong){buffers.y.offset}));
    check(clSetKernelArg(circle, 3, sizeof(cl_ulong), &(cl_ulong){buffers.x.stride}));
    check(clSetKernelArg(circle, 4, sizeof(cl_mem), (void *)&buffers.wanted_x.memory));
    check(clSetKernelArg(circle, 5, sizeof(cl_ulong), &(cl_ulong){buffers.wanted_x.offset}));
    check(clSetKernelArg(circle, 6, sizeof(cl_ulong), &(cl_ulong){buffers.wanted_y.offset}));
    check(clEnqueueNDRangeKernel(buffers.queue, circle, 1, NULL, &buffers.count, NULL, 0, NULL,
                                 NULL));
}

int main(void) {
    for (int i = 0; i < COUNT; i++) {
        float out = sqrtf(400 + (float)i); /* a spiral that fills a ring */
        walkers[i] =
            (Walker){{out * cosf(2.4f * (float)i), out * sinf(2.4f * (float)i)}, {0}, 0.2f};
    }
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = COUNT;
    agents.position = drove_floats(walkers->position, walkers->position + 1, sizeof(Walker));
    agents.velocity = drove_floats(walkers->velocity, walkers->velocity + 1, sizeof(Walker));
    agents.radius = drove_strided(&walkers->radius, sizeof(Walker));
    agents.wanted = agents.velocity; /* so that the flock has a buffer for it */

    drove_options options;
    drove_options_init(&options, sizeof options);
    options.fixed_origin = 1; /* the buffers' positions are then the world's */
    drove_profile profile;
    drove_profile_init(&profile, sizeof profile);
    profile.cohesion = profile.alignment = profile.separation = 0;

    cl_kernel circle;
    cl_command_queue queue = open_queue(&circle);
    drove_flock *flock;
    check(drove_device_adopt(queue, &options.device, &error));
    check(drove_flock_create(&options, &flock, &error));
    check(drove_flock_set_profiles(flock, &profile, 1, &error));
    check(drove_flock_add(flock, &agents, &error));
    for (int frame = 0; frame < 120; frame++) {
        set_wanted(flock, circle);
        check(drove_flock_step(flock, 1.0f / 30, &error));
    }
    agents.wanted = (drove_vectors){0};
    check(drove_flock_read(flock, NULL, &agents, &error));

    double speed = 0;
    for (const Walker *w = walkers; w < walkers + COUNT; w++)
        speed += (w->position[0] * w->velocity[1] - w->position[1] * w->velocity[0]) /
                 hypotf(w->position[0], w->position[1]) / COUNT;
    printf("the crowd goes round at %.1f m/s\n", speed);
    drove_flock_destroy(flock);
    drove_device_close(options.device);
    clReleaseKernel(circle);
    clReleaseCommandQueue(queue);
    return 0;
}
