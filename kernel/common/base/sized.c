#include "base/sized.h"

#include "base/errors.h"

#include <string.h>

enum { IMPLAUSIBLE_SIZE = 4096 };

void drove_give_sized(void *hosts, size_t hosts_size, const void *own, size_t own_size) {
    memset(hosts, 0, hosts_size);
    memcpy(hosts, own, hosts_size < own_size ? hosts_size : own_size);
}

drove_status drove_take_sized(void *own, SizedType type, const void *hosts, size_t hosts_size,
                              drove_error *error) {
    if (hosts_size < type.first_size || hosts_size >= IMPLAUSIBLE_SIZE)
        return drove_fail(error, DROVE_BAD_INPUT, "%s has size %zu: fill it with %s%s first",
                          type.name, hosts_size, type.filler ? type.filler : type.name,
                          type.filler ? "" : "_init");
    for (size_t at = type.size; at < hosts_size; at++)
        if (((const char *)hosts)[at])
            return drove_fail(error, DROVE_UNSUPPORTED,
                              "%s sets a field that is newer than this library, drove %s",
                              type.name, drove_version());
    memcpy(own, hosts, hosts_size < type.size ? hosts_size : type.size);
    return DROVE_OK;
}
