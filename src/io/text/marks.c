#include "io/text/marks.h"

drove_status drove_note_decimal_mark(DecimalMarks *marks, const Source *source, size_t line,
                                     const char *name, const char *text, Decimal decimal) {
    size_t *first = &marks->point_line;
    size_t other = marks->point_line;
    if (decimal.mark == ',')
        first = decimal.could_be_integer ? &marks->ambiguous_comma_line : &marks->comma_line;
    else
        other = marks->comma_line ? marks->comma_line : marks->ambiguous_comma_line;
    if (!*first) *first = line;
    if (!other) return DROVE_OK;
    return source_reject(source, line,
                         "%s is '%.40s', but line %zu has a number with a %s: use one decimal mark "
                         "and no thousands separator",
                         name, text, other, decimal.mark == ',' ? "point" : "comma");
}

drove_status drove_check_commas(const DecimalMarks *marks, const Source *source,
                                bool has_semicolons) {
    if (!marks->ambiguous_comma_line || marks->comma_line || has_semicolons) return DROVE_OK;
    return source_reject(source, marks->ambiguous_comma_line,
                         "a number here has a comma that could mark decimals or thousands: save it "
                         "with a decimal point and no thousands separator");
}
