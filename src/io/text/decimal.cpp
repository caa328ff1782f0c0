#include "io/text/decimal.h"

#include <charconv>
#include <cmath>
#include <cstring>

namespace {

constexpr size_t max_length = 420;

// Steps over a sign, word processors' minus included, and returns whether it is negative.
bool take_sign(const char *&text) {
    bool typeset = text[0] == '\xe2' && text[1] == '\x88' && text[2] == '\x92';
    bool negative = typeset || *text == '-';
    text += typeset ? 3 : static_cast<int>(negative || *text == '+');
    return negative;
}

size_t take_digits(const char *&text) {
    const char *first = text;
    while (*text >= '0' && *text <= '9') text++;
    return static_cast<size_t>(text - first);
}

} // namespace

bool drove_parse_decimal(const char *text, Decimal *decimal) {
    bool negative = take_sign(text);
    const char *first = text;
    size_t whole_digits = take_digits(text);
    decimal->mark = *text == '.' || *text == ',' ? *text++ : '\0';
    size_t fraction_digits = take_digits(text);
    decimal->could_be_integer =
        fraction_digits == 3 && !*text && whole_digits >= 1 && whole_digits <= 3 && *first != '0';
    auto length = static_cast<size_t>(text - first);
    bool has_exponent = *text == 'e' || *text == 'E';
    text += has_exponent;
    bool shrinks = has_exponent && take_sign(text);
    const char *exponent = text;
    size_t exponent_digits = take_digits(text);
    if (*text || whole_digits + fraction_digits == 0 || has_exponent != (exponent_digits > 0) ||
        length + exponent_digits > max_length)
        return false;

    // from_chars knows only the point and the plain minus.
    char plain[max_length + 2];
    if (decimal->mark == ',' || has_exponent) {
        std::memcpy(plain, first, length);
        plain[whole_digits] = '.';
        plain[length++] = 'e';
        plain[length++] = shrinks ? '-' : '+';
        std::memcpy(plain + length, exponent, exponent_digits);
        length += exponent_digits;
        first = plain;
    }
    double value = shrinks || (*first == '0' && !has_exponent) ? 0 : INFINITY; // if out of range
    std::from_chars(first, first + length, value);
    decimal->value = negative ? -value : value;
    return true;
}
