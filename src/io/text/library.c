#include "io/text/library.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef __APPLE__
#define PLAIN_NAME "%s.dylib"
#define NUMBERED_NAME "%s.%d.dylib"
#else
#define PLAIN_NAME "%s.so"
#define NUMBERED_NAME "%s.so.%d"
#endif

static bool try_name(Library *library, const char *name, bool is_chosen) {
    library->handle = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (library->handle) return true;
    const char *error = dlerror();
    if (is_chosen || strncmp(error, name, strlen(name)) != 0 || strstr(error, "map"))
        snprintf(library->why, sizeof library->why, " (%s)", error);
    return false;
}

bool drove_open_library(Library *library) {
    const char *chosen = getenv(library->variable);
    if (chosen) return try_name(library, chosen, true);
    char name[64];
    snprintf(name, sizeof name, PLAIN_NAME, library->stem);
    if (try_name(library, name, false)) return true;
    for (int version = library->newest; version >= library->oldest; version--) {
        snprintf(name, sizeof name, NUMBERED_NAME, library->stem, version);
        if (try_name(library, name, false)) return true;
    }
    return false;
}

bool drove_find_function(Library *library, const char *name, void *pointer) {
    void *address = dlsym(library->handle, name);
    memcpy(pointer, (const void *)&address, sizeof address);
    if (!address) snprintf(library->why, sizeof library->why, " (this one lacks %s)", name);
    return address != NULL;
}
