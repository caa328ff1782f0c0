#include "io/text/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 400, MAX_EXPONENT_DIGITS = 6 };

static size_t digits_at(const char *text) { return strspn(text, "0123456789"); }

/* Steps over a sign, word processors' minus included, and returns whether it is negative. */
static bool take_sign(const char **text) {
    static const char typeset_minus[] = "\xe2\x88\x92";
    bool typeset = !strncmp(*text, typeset_minus, strlen(typeset_minus));
    bool negative = typeset || **text == '-';
    *text += typeset ? strlen(typeset_minus) : (size_t)(negative || **text == '+');
    return negative;
}

static bool take_exponent(const char **text, long *exponent) {
    *exponent = 0;
    if (**text != 'e' && **text != 'E') return true;
    ++*text;
    bool negative = take_sign(text);
    size_t digits = digits_at(*text);
    if (digits == 0 || digits > MAX_EXPONENT_DIGITS) return false;
    *exponent = strtol(*text, NULL, 10) * (negative ? -1 : 1);
    *text += digits;
    return true;
}

bool drove_parse_decimal(const char *text, Decimal *decimal) {
    bool negative = take_sign(&text);
    const char *whole = text;
    size_t whole_digits = digits_at(whole);
    text += whole_digits;
    decimal->mark = '\0';
    if (*text == '.' || *text == ',') decimal->mark = *text++;
    const char *fraction = text;
    size_t fraction_digits = digits_at(fraction);
    size_t digits = whole_digits + fraction_digits;
    text += fraction_digits;
    decimal->could_be_integer =
        fraction_digits == 3 && !*text && whole_digits >= 1 && whole_digits <= 3 && *whole != '0';
    long exponent;
    if (digits == 0 || digits > MAX_DIGITS || !take_exponent(&text, &exponent) || *text)
        return false;

    /* With the mark folded into the exponent, nothing is left that strtod reads by locale. */
    char plain[MAX_DIGITS + 32];
    memcpy(plain, whole, whole_digits);
    memcpy(plain + whole_digits, fraction, fraction_digits);
    snprintf(plain + digits, sizeof plain - digits, "e%ld", exponent - (long)fraction_digits);
    decimal->value = strtod(plain, NULL) * (negative ? -1 : 1);
    return true;
}
