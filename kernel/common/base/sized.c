#include "base/sized.h"

#include "base/errors.h"

#include <string.h>

drove_status drove_export_sized(void *given, size_t host_size, const void *own, size_t own_size) {
    if (host_size == own_size) {
        memcpy(given, own, own_size);
        return DROVE_OK;
    }
    memset(given, 0, host_size);
    if (host_size >= sizeof(size_t)) memcpy(given, own, sizeof(size_t));
    return DROVE_UNSUPPORTED;
}

drove_status drove_import_sized(void *own, SizedType type, const void *given, size_t host_size,
                                drove_error *error) {
    if (host_size != type.size)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "%s has size %zu, not %zu: fill it with %s first, and build with the "
                          "headers of drove %s",
                          type.name, host_size, type.size, type.filler, drove_version());
    memcpy(own, given, type.size);
    return DROVE_OK;
}
