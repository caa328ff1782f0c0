#include "gpu/opencl.h"

#include "base/errors.h"

#include <dlfcn.h>
#include <string.h>

/* Through the whole program, so that a tool which stands in for the library is honoured. */
static bool find_call(void *program, const char *name, void *pointer) {
    void *found = dlsym(program, name);
    memcpy(pointer, (const void *)&found, sizeof found);
    return found != NULL;
}

drove_status drove_load_opencl(OpenCl *cl, drove_error *error) {
    if (!dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_GLOBAL))
        return drove_fail(
            error, DROVE_UNSUPPORTED,
            "OpenCL is not installed (Debian: ocl-icd-libopencl1, and your GPU's driver): %s",
            dlerror());
    void *program = dlopen(NULL, RTLD_NOW);
    bool has_all = true;
#define FIND_CALL(name) has_all &= find_call(program, "cl" #name, (void *)&cl->name);
    FOR_EACH_OPENCL_CALL(FIND_CALL)
    dlclose(program);
    return has_all ? DROVE_OK
                   : drove_fail(error, DROVE_UNSUPPORTED, "the installed OpenCL is older than 1.2");
}

drove_status drove_opencl_failure(cl_int code, const char *doing, drove_error *error) {
    if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY)
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "the device ran out of memory while %s",
                          doing);
    return drove_fail(error, DROVE_DEVICE_FAILED,
                      "the device failed while %s, with OpenCL's error %d", doing, code);
}
