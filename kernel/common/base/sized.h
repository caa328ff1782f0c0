/* Public structs that carry their size, so that host and library may be of different releases. */
#ifndef DROVE_SIZED_H
#define DROVE_SIZED_H

#include <drove/kernel.h>

/* The size that a struct had when `field` was its last. */
#define SIZE_THROUGH(type, field) (offsetof(type, field) + sizeof(((type *)0)->field))

typedef struct SizedType {
    const char *name;
    size_t size, first_size; /* in this release, and in the first that had it */
    const char *filler;      /* the function that fills it, if that is not its name with _init */
} SizedType;

/* Copies as much of `own` as fits the host's struct, and zeroes any rest. */
void drove_export_sized(void *given, size_t host_size, const void *own, size_t own_size);

/* Copies the host's struct over `own`, which holds the defaults for fields that it lacks. */
drove_status drove_import_sized(void *own, SizedType type, const void *given, size_t host_size,
                                drove_error *error);

#endif
