/* Holds a file to one decimal mark, so that a thousands separator is never taken for one. */
#ifndef DROVE_IO_TEXT_MARKS_H
#define DROVE_IO_TEXT_MARKS_H

#include "io/text/decimal.h"
#include "io/text/source.h"

/* The first line with each kind of number, or 0. An ambiguous comma may separate thousands. */
typedef struct DecimalMarks {
    size_t point_line, comma_line, ambiguous_comma_line;
} DecimalMarks;

/* Fails if an earlier number had the other mark. `name` and `text` are for that error. */
drove_status drove_check_decimal_mark(DecimalMarks *marks, const Source *source, size_t line,
                                      const char *name, const char *text, Decimal decimal);

/* For the end of the file. Semicolons between the numbers are the sign of a decimal comma.
 * Otherwise some number must show it. */
drove_status drove_check_commas(const DecimalMarks *marks, const Source *source,
                                bool has_semicolons);

#endif
