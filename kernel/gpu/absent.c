/* In place of the rest of this folder, in a build without OpenCL's headers. */
#include "base/errors.h"
#include "gpu/names.h"

static drove_status refuse(drove_error *error) {
    return drove_fail(
        error, DROVE_UNSUPPORTED,
        "this drove was built without OpenCL (Debian: ocl-icd-opencl-dev), so it has no devices");
}

int drove_device_listed(uint32_t index, drove_device_info *info, size_t size) {
    (void)index;
    (void)info;
    (void)size;
    return 0;
}

drove_status drove_open_opencl(uint32_t index, drove_device **device, drove_error *error) {
    (void)index;
    (void)device;
    return refuse(error);
}

drove_status drove_device_adopt(void *queue, drove_device **device, drove_error *error) {
    (void)queue;
    if (device) *device = NULL;
    return refuse(error);
}

void drove_device_describe(const drove_device *device, drove_device_info *info, size_t size) {
    (void)device;
    (void)info;
    (void)size;
}

void drove_device_close(drove_device *device) { (void)device; }
