/* Holds a file to one decimal mark, so that a thousands separator is never taken for one. */
#ifndef DROVE_IO_TEXT_MARKS_H
#define DROVE_IO_TEXT_MARKS_H

#include "io/text/decimal.h"
#include "io/text/source.h"

/* The first line with each kind of number, or 0. An ambiguous comma may separate thousands. */
typedef struct DecimalMarks {
    size_t point_line, comma_line, ambiguous_comma_line;
} DecimalMarks;

drove_status drove_note_decimal_mark(DecimalMarks *marks, const Source *source, size_t line,
                                     const char *name, const char *text, Decimal decimal);

/* Fails if an earlier number had the other mark. `name` and `text` are for that error. */
static inline drove_status check_decimal_mark(DecimalMarks *marks, const Source *source,
                                              size_t line, const char *name, const char *text,
                                              Decimal decimal) {
    if (!decimal.mark || (decimal.mark == '.' && marks->point_line)) return DROVE_OK;
    return drove_note_decimal_mark(marks, source, line, name, text, decimal);
}

/* For the end of the file. Semicolons between the numbers are the sign of a decimal comma.
 * Otherwise some number must show it. */
drove_status drove_check_commas(const DecimalMarks *marks, const Source *source,
                                bool has_semicolons);

#endif
