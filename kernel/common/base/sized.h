/* Public structs carry their size, so that a host built with other headers is refused. */
#ifndef DROVE_SIZED_H
#define DROVE_SIZED_H

#include <drove/kernel.h>

typedef struct SizedType {
    const char *name;
    size_t size;
    const char *filler; /* the function that fills it */
} SizedType;

#define SIZED_BY(type, filler) ((SizedType){#type, sizeof(type), #filler})
#define SIZED(type) SIZED_BY(type, type##_init)

/* A struct of another size gets only its `size` and zeros, so whatever it is passed to refuses it.
 */
drove_status drove_export_sized(void *given, size_t host_size, const void *own, size_t own_size);

drove_status drove_import_sized(void *own, SizedType type, const void *given, size_t host_size,
                                drove_error *error);

#endif
