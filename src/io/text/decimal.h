/* Reads decimal numbers as people write them, under any locale. */
#ifndef DROVE_IO_TEXT_DECIMAL_H
#define DROVE_IO_TEXT_DECIMAL_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Decimal {
    double value;          /* infinite if too large */
    char mark;             /* '.', ',' or 0 for none */
    bool could_be_integer; /* like 1,234, where the mark might separate thousands */
} Decimal;

/* False unless all of `text` is one number. Not hexadecimal, "inf" or "nan". */
bool drove_parse_decimal(const char *text, Decimal *decimal);

#ifdef __cplusplus
}
#endif

#endif
