#include "io/csv/instants.h"

#include "io/text/decimal.h"

#include <stdio.h>
#include <string.h>

#define DIGITS "0123456789"

static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/* Takes a run of digits, with the fraction that seconds may have. */
static double take_number(const char **text, bool may_have_fraction) {
    double number = 0;
    for (; is_digit(**text); ++*text) number = 10 * number + (**text - '0');
    if (!may_have_fraction || (**text != '.' && **text != ',')) return number;
    double place = 1;
    for (++*text; is_digit(**text); ++*text) {
        place /= 10;
        number += (**text - '0') * place;
    }
    return number;
}

/* How much of it is a date that does not start with its year. */
static size_t length_of_unsortable_date(const char *text) {
    size_t length = strcspn(text, " ");
    size_t marks = 0;
    for (size_t at = 0; at < length; at++) marks += strchr("/.-", text[at]) != NULL;
    size_t first_run = strspn(text, DIGITS);
    return marks >= 2 && first_run > 0 && first_run < 4 ? length : 0;
}

static bool has_half_day(const char *text) {
    return strstr(text, "AM") || strstr(text, "PM") || strstr(text, " am") || strstr(text, " pm");
}

int drove_compare_instants(const char *a, const char *b, bool *is_sure) {
    Decimal left;
    Decimal right;
    *is_sure = true;
    if (!strcmp(a, b)) return 0;
    if (drove_parse_decimal(a, &left) && drove_parse_decimal(b, &right))
        return (left.value > right.value) - (left.value < right.value);
    const char *sortable = a + length_of_unsortable_date(a);
    *is_sure = !has_half_day(a) && !has_half_day(b);
    for (char before = ' '; *a || *b;) {
        if (is_digit(*a) && is_digit(*b)) {
            bool is_in_date = a < sortable;
            double one = take_number(&a, before == ':');
            double other = take_number(&b, before == ':');
            if (one == other) continue;
            *is_sure &= !is_in_date;
            return one > other ? 1 : -1;
        }
        if (*a != *b) {
            *is_sure = false;
            return strcmp(a, b);
        }
        before = *a++;
        b++;
    }
    return 0;
}

static bool lies_beyond(CellRange *range, const char *cell, const char *end, int direction) {
    bool is_sure;
    int order = drove_compare_instants(cell, end, &is_sure);
    if (!is_sure && !*range->unordered[0]) {
        snprintf(range->unordered[0], MAX_INSTANT, "%s", cell);
        memmove(range->unordered[1], end, MAX_INSTANT);
    }
    return direction > 0 ? order > 0 : order < 0;
}

void drove_include_cell(CellRange *range, const char *cell) {
    if (!*cell) return;
    if (!range->is_begun || lies_beyond(range, cell, range->least, -1))
        snprintf(range->least, MAX_INSTANT, "%s", cell);
    if (!range->is_begun || lies_beyond(range, cell, range->greatest, 1))
        snprintf(range->greatest, MAX_INSTANT, "%s", cell);
    range->is_begun = true;
}
