/* Libraries that are loaded only for a file that needs them, since they are slow to start. */
#ifndef DROVE_IO_TEXT_LIBRARY_H
#define DROVE_IO_TEXT_LIBRARY_H

#include <stdbool.h>

typedef struct Library {
    const char *stem;     /* as in "libgdal" */
    const char *variable; /* of the environment, which may give its path */
    int oldest, newest;   /* the numbers that its file's name may end in */
    void *handle;
    char why[200]; /* after a failure: the reason in brackets, unless it is simply absent */
} Library;

bool drove_open_library(Library *library);

/* `pointer` is the address of a pointer to a function. */
bool drove_find_function(Library *library, const char *name, void *pointer);

#endif
