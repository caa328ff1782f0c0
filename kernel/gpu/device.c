/* Lists and opens devices. */
#include "gpu/device.h"

#include "base/errors.h"
#include "base/sized.h"
#include "gpu/job.h"
#include "gpu/names.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_PLATFORMS = 32, MAX_DEVICES = 256 };

typedef struct DeviceList {
    cl_device_id ids[MAX_DEVICES];
    cl_uint count;
} DeviceList;

/* A platform that fails, as one does whose GPU has been taken out, has no devices. */
static void list_devices(const OpenCl *cl, DeviceList *list) {
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    list->count = 0;
    if (cl->GetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS) return;
    for (cl_uint p = 0; p < min_u32(count, MAX_PLATFORMS); p++) {
        cl_uint room = MAX_DEVICES - list->count;
        cl_uint found = 0;
        if (cl->GetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, room, list->ids + list->count,
                             &found) == CL_SUCCESS)
            list->count += min_u32(found, room);
    }
}

/* The value stays as it was if the device does not say. */
#define ASK(what, value)                                                                           \
    cl->GetDeviceInfo(id, CL_DEVICE_##what, sizeof(value), (void *)&(value), NULL)

static const char *what_it_lacks(const OpenCl *cl, cl_device_id id) {
    cl_device_fp_config floats = 0;
    cl_device_fp_config doubles = 0;
    cl_bool has_compiler = CL_FALSE;
    cl_bool is_little_endian = CL_FALSE;
    size_t group = 0;
    char version[256] = "";
    ASK(SINGLE_FP_CONFIG, floats);
    ASK(DOUBLE_FP_CONFIG, doubles);
    ASK(COMPILER_AVAILABLE, has_compiler);
    ASK(ENDIAN_LITTLE, is_little_endian);
    ASK(MAX_WORK_GROUP_SIZE, group);
    ASK(VERSION, version);
    if (strcmp(version, "OpenCL 1.2") < 0) return "OpenCL 1.2";
    if (!has_compiler) return "a compiler";
    if (!is_little_endian) return "little-endian words";
    if (group < GROUP) return "groups of 256 work-items";
    if (!(floats & CL_FP_DENORM)) return "subnormal numbers";
    if (!(floats & CL_FP_ROUND_TO_NEAREST)) return "rounding to the nearest";
    return doubles ? NULL : "double precision";
}

static drove_device_info info_of(const OpenCl *cl, cl_device_id id) {
    drove_device_info info = {.size = sizeof info, .lacks = what_it_lacks(cl, id)};
    cl_device_type type = 0;
    cl_platform_id platform = NULL;
    char text[1024] = "";
    ASK(TYPE, type);
    ASK(GLOBAL_MEM_SIZE, info.bytes);
    ASK(MAX_COMPUTE_UNITS, info.compute_units);
    ASK(NAME, text);
    snprintf(info.name, sizeof info.name, "%.127s", text);
    cl->GetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), (void *)&platform, NULL);
    if (cl->GetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof text, text, NULL) == CL_SUCCESS)
        snprintf(info.platform, sizeof info.platform, "%.127s", text);
    info.is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0;
    return info;
}

int drove_device_listed(uint32_t index, drove_device_info *info, size_t size) {
    OpenCl cl;
    DeviceList list;
    if (drove_load_opencl(&cl, NULL) != DROVE_OK) return 0;
    list_devices(&cl, &list);
    if (index >= list.count) return 0;
    drove_device_info own = info_of(&cl, list.ids[index]);
    drove_export_sized(info, size, &own, sizeof own);
    return 1;
}

void drove_device_describe(const drove_device *device, drove_device_info *info, size_t size) {
    drove_export_sized(info, size, &device->connection.info, sizeof *info);
}

drove_status drove_refuse_inherited(const Connection *connection, drove_error *error) {
    if (!is_inherited(connection)) return DROVE_OK;
    return drove_fail(
        error, DROVE_UNSUPPORTED,
        "the device was opened before this process forked, which OpenCL does not survive; "
        "spawn the process instead");
}

void drove_retain_connection(const Connection *connection) {
    connection->cl.RetainContext(connection->context);
    connection->cl.RetainCommandQueue(connection->queue);
}

void drove_release_connection(const Connection *connection) {
    connection->cl.ReleaseCommandQueue(connection->queue);
    connection->cl.ReleaseContext(connection->context);
}

static drove_status refuse_unfit(const drove_device_info *info, drove_error *error) {
    if (!info->lacks) return DROVE_OK;
    return drove_fail(error, DROVE_UNSUPPORTED, "%s cannot keep drove's bits: it lacks %s",
                      info->name, info->lacks);
}

static drove_status adopt(const OpenCl *cl, cl_command_queue queue, drove_device **device,
                          drove_error *error) {
    Connection own = {*cl, .queue = queue, .process = getpid()};
    cl_device_id id = NULL;
    cl_command_queue_properties properties = 0;
    if (cl->GetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), (void *)&own.context,
                                NULL) ||
        cl->GetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), (void *)&id, NULL) ||
        cl->GetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL))
        return drove_fail(error, DROVE_BAD_INPUT, "queue is not a cl_command_queue");
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return drove_fail(error, DROVE_BAD_INPUT, "the queue must run its commands in order");
    own.info = info_of(cl, id);
    ASK(MAX_MEM_ALLOC_SIZE, own.largest_buffer);
    drove_status status = refuse_unfit(&own.info, error);
    if (status != DROVE_OK) return status;
    *device = malloc(sizeof **device);
    if (!*device) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for a device");
    **device = (drove_device){{&drove_opencl_calls}, own, id, {NULL, NULL}};
    drove_retain_connection(&own);
    return DROVE_OK;
}

drove_status drove_device_adopt(void *queue, drove_device **device, drove_error *error) {
    if (!queue || !device) return drove_fail_null(error, queue ? "device" : "queue");
    *device = NULL;
    OpenCl cl;
    drove_status status = drove_load_opencl(&cl, error);
    return status == DROVE_OK ? adopt(&cl, queue, device, error) : status;
}

static drove_status choose_gpu(const OpenCl *cl, const DeviceList *list, uint32_t *index,
                               drove_error *error) {
    drove_status status =
        drove_fail(error, DROVE_UNSUPPORTED,
                   "OpenCL finds no GPU; check its driver, or name another device as opencl:N");
    for (*index = 0; *index < list->count; ++*index) {
        drove_device_info info = info_of(cl, list->ids[*index]);
        if (info.is_gpu) status = refuse_unfit(&info, error);
        if (status == DROVE_OK) break;
    }
    return status;
}

drove_status drove_open_opencl(uint32_t index, drove_device **device, drove_error *error) {
    OpenCl cl;
    DeviceList list;
    drove_status status = drove_load_opencl(&cl, error);
    if (status != DROVE_OK) return status;
    list_devices(&cl, &list);
    if (index == FIRST_GPU) status = choose_gpu(&cl, &list, &index, error);
    if (status != DROVE_OK) return status;
    if (index >= list.count)
        return drove_fail(error, DROVE_UNSUPPORTED, "there is no device opencl:%u: OpenCL finds %u",
                          index, list.count);
    cl_int code = CL_SUCCESS;
    cl_context context = cl.CreateContext(NULL, 1, &list.ids[index], NULL, NULL, &code);
    if (!context) return drove_opencl_failure(code, "making a context", error);
    cl_command_queue queue =
        cl.CreateCommandQueue(context, list.ids[index], CL_QUEUE_PROFILING_ENABLE, &code);
    status = queue ? adopt(&cl, queue, device, error)
                   : drove_opencl_failure(code, "making a queue", error);
    if (queue) cl.ReleaseCommandQueue(queue);
    cl.ReleaseContext(context);
    return status;
}

void drove_device_close(drove_device *device) {
    if (!device) return;
    if (!is_inherited(&device->connection)) {
        for (size_t p = 0; p < 2; p++)
            if (device->programs[p]) device->connection.cl.ReleaseProgram(device->programs[p]);
        drove_release_connection(&device->connection);
    }
    free(device);
}
