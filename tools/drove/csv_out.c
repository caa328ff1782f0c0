#include "csv_out.h"

#include "io/csv/formula.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void print_text(FILE *file, const char *text) {
    bool quoted = strpbrk(text, ",\"\n") != NULL;
    if (quoted) fputc('"', file);
    if (looks_like_a_formula(text)) fputc('\'', file);
    for (; *text; text++) {
        if (*text == '"') fputc('"', file);
        fputc(*text, file);
    }
    if (quoted) fputc('"', file);
}

void print_next_number(double origin, float value) {
    char text[32];
    double exact = origin + value;
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, exact);
        if ((float)(strtod(text, NULL) - origin) == value) break;
    }
    /* %g writes a round map coordinate such as 5000000 as 5e+06. */
    if (strstr(text, "e+"))
        printf(",%.0f", strtod(text, NULL));
    else
        printf(",%s", text);
}
