#ifndef DROVE_IO_TEXT_JSON_H
#define DROVE_IO_TEXT_JSON_H

#include "io/text/source.h"

#include <jansson.h>

/* Every number is read as a real. */
static inline drove_status parse_json(const Source *source, json_t **root) {
    json_error_t error;
    *root = json_loadb(source->text.bytes, source->text.length, JSON_DECODE_INT_AS_REAL, &error);
    if (*root) return DROVE_OK;
    return source_reject(source, error.line > 0 ? (size_t)error.line : 0,
                         "it is not sound JSON: %s", error.text);
}

#endif
