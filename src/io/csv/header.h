/* Matches the cells of a table's header to the columns that a reader wants. */
#ifndef DROVE_IO_CSV_HEADER_H
#define DROVE_IO_CSV_HEADER_H

#include <stdbool.h>

typedef struct Column {
    const char *name; /* in lower case */
    const char *unit; /* the one that a header may state, as in "x (m)"; NULL for any note */
    bool required;
    /* The user's name for it, which is then taken with any note but a unit of another size. ""
     * matches nothing. */
    const char *given;
    const char *const *aliases; /* other names, to the last NULL; or NULL */
} Column;

typedef enum HeaderMatch { OTHER_COLUMN, SAME_COLUMN, WRONG_UNIT } HeaderMatch;

/* Ignores case, spaces and punctuation, so "V_x" and "# vx" are both vx. */
HeaderMatch drove_match_header(const char *cell, const Column *column);
bool drove_header_starts_with(const char *cell, const char *word);

/* A cell such as "m", "[m]" or "metres", in a row of units. */
bool drove_is_unit(const char *cell, const char *unit);
bool drove_is_length_or_angle(const char *cell);

/* In m or m/s, of a text such as "(ft)" or "km/h"; 0 if it is NULL or no known length or speed. */
double drove_size_of_unit(const char *text);

#endif
