/* A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. Ids are
 * written with one if need be, and lose it when they are read. */
#ifndef DROVE_IO_CSV_FORMULA_H
#define DROVE_IO_CSV_FORMULA_H

#include <stdbool.h>
#include <string.h>

/* Also after apostrophes of its own, so that those survive the trip. A negative number is safe. */
static inline bool looks_like_a_formula(const char *text) {
    while (*text == '\'') text++;
    if (*text == '-' && !text[1 + strspn(text + 1, "0123456789.")]) return false;
    return *text == '=' || *text == '+' || *text == '-' || *text == '@';
}

#endif
