/* Compiles the kernels for a device. */
#include "base/errors.h"
#include "gpu/device.h"

#include <stdio.h>
#include <stdlib.h>

/* The files that kernel/CMakeLists.txt lists, one after another. */
extern const char drove_opencl_source[];

static drove_status explain_build(const drove_device *device, cl_program program, cl_int code,
                                  drove_error *error) {
    const OpenCl *cl = &device->connection.cl;
    size_t length = 0;
    cl->GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
    char *log = calloc(length + 1, 1);
    if (!log) return drove_opencl_failure(code, "compiling", error);
    cl->GetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, length, log, NULL);
    const char *first = strstr(log, "error") ? strstr(log, "error") : log;
    drove_describe(error, "%s cannot compile drove's kernels (OpenCL's error %d): %.*s",
                   device->connection.info.name, code, (int)strcspn(first, "\r\n"), first);
    free(log);
    return DROVE_UNSUPPORTED;
}

drove_status drove_program_for(drove_device *device, uint32_t dimensions, cl_program *program,
                               drove_error *error) {
    const OpenCl *cl = &device->connection.cl;
    *program = device->programs[dimensions - 2];
    if (*program) return DROVE_OK;
    cl_device_fp_config floats = 0;
    cl->GetDeviceInfo(device->id, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    char options[128];
    snprintf(options, sizeof options, "-cl-std=CL1.2 -w -DDIMENSIONS=%u %s", dimensions,
             floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT
                 ? "-DROUNDS_CORRECTLY=1 -cl-fp32-correctly-rounded-divide-sqrt"
                 : "-DROUNDS_CORRECTLY=0");
    const char *source = drove_opencl_source;
    cl_int code = CL_SUCCESS;
    cl_program built =
        cl->CreateProgramWithSource(device->connection.context, 1, &source, NULL, &code);
    if (!built) return drove_opencl_failure(code, "taking the kernels", error);
    code = cl->BuildProgram(built, 1, &device->id, options, NULL, NULL);
    if (code != CL_SUCCESS) {
        drove_status status = explain_build(device, built, code, error);
        cl->ReleaseProgram(built);
        return status;
    }
    *program = device->programs[dimensions - 2] = built;
    return DROVE_OK;
}
