/* OpenCL's functions, found at run time so that no program links them. */
#ifndef DROVE_GPU_OPENCL_H
#define DROVE_GPU_OPENCL_H

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <drove/kernel.h>
#include <stdbool.h>

// clang-format off
#define FOR_EACH_OPENCL_CALL(CALL)                                                                 \
    CALL(GetPlatformIDs) CALL(GetPlatformInfo) CALL(GetDeviceIDs) CALL(GetDeviceInfo)              \
    CALL(CreateContext) CALL(RetainContext) CALL(ReleaseContext)                                   \
    CALL(CreateCommandQueue) CALL(RetainCommandQueue) CALL(ReleaseCommandQueue)                    \
    CALL(GetCommandQueueInfo) CALL(Flush) CALL(Finish)                                             \
    CALL(CreateProgramWithSource) CALL(BuildProgram) CALL(GetProgramBuildInfo)                     \
    CALL(ReleaseProgram) CALL(CreateKernel) CALL(SetKernelArg) CALL(ReleaseKernel)                 \
    CALL(CreateBuffer) CALL(ReleaseMemObject) CALL(EnqueueNDRangeKernel)                           \
    CALL(EnqueueReadBuffer) CALL(EnqueueWriteBuffer) CALL(EnqueueFillBuffer)                       \
    CALL(WaitForEvents) CALL(GetEventInfo) CALL(GetEventProfilingInfo) CALL(ReleaseEvent)
// clang-format on

#define OPENCL_POINTER(name) cl_api_cl##name name;
typedef struct OpenCl {
    FOR_EACH_OPENCL_CALL(OPENCL_POINTER)
} OpenCl;

/* The library stays loaded, since drivers do not all survive being unloaded. */
drove_status drove_load_opencl(OpenCl *cl, drove_error *error);

/* For an error code that is not CL_SUCCESS. `doing` completes "the device failed while". */
drove_status drove_opencl_failure(cl_int code, const char *doing, drove_error *error);

#endif
