#include "base/sized.h"

#include "base/errors.h"

#include <string.h>

enum { MAX_STRUCT_SIZE = 4096 };

void drove_export_sized(void *given, size_t host_size, const void *own, size_t own_size) {
    memset(given, 0, host_size);
    memcpy(given, own, host_size < own_size ? host_size : own_size);
}

drove_status drove_import_sized(void *own, SizedType type, const void *given, size_t host_size,
                                drove_error *error) {
    if (host_size < type.first_size || host_size >= MAX_STRUCT_SIZE)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has size %zu: fill it with %s%s first",
                          type.name, host_size, type.filler ? type.filler : type.name,
                          type.filler ? "" : "_init");
    for (size_t at = type.size; at < host_size; at++)
        if (((const char *)given)[at])
            return drove_fail(error, DROVE_UNSUPPORTED,
                              "%s sets a field that is newer than this library, drove %s",
                              type.name, drove_version());
    memcpy(own, given, host_size < type.size ? host_size : type.size);
    return DROVE_OK;
}
