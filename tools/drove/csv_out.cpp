#include "csv_out.h"

#include "io/csv/formula.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace {

// number / 10^decimals, without trailing zeros.
char *put_scaled(char *to, int64_t number, int decimals) {
    if (number < 0) *to++ = '-';
    char digits[MAX_NUMBER_BYTES];
    char *end = put_integer(digits, static_cast<uint64_t>(std::abs(number)));
    char *point = end - std::min<std::ptrdiff_t>(decimals, end - digits);
    to = point == digits ? std::fill_n(to, 1, '0') : std::copy(digits, point, to);
    std::ptrdiff_t zeros = decimals - (end - point);
    while (end > point && end[-1] == '0') end--;
    if (end == point) return to;
    *to++ = '.';
    return std::copy(point, end, std::fill_n(to, zeros, '0'));
}

} // namespace

void print_text(FILE *file, const char *text) {
    bool is_quoted = std::any_of(text, text + strlen(text), [](char byte) {
        return byte == ',' || byte == ';' || byte == '|' || byte == '"' || (byte > 0 && byte < ' ');
    });
    if (is_quoted) putc_unlocked('"', file);
    if (looks_like_a_formula(text)) putc_unlocked('\'', file);
    for (; *text; text++) {
        if (*text == '"') putc_unlocked('"', file);
        putc_unlocked(*text, file);
    }
    if (is_quoted) putc_unlocked('"', file);
}

char *put_integer(char *to, uint64_t number) {
    return std::to_chars(to, to + MAX_NUMBER_BYTES, number).ptr;
}

char *put_float(char *to, double origin, float value) {
    const int most_decimals = 9; // with which a coordinate fits 64 bits
    char *last = to + MAX_NUMBER_BYTES;
    bool is_tiny = value != 0 && std::fabs(value) < 1e-4f;
    char *end = std::to_chars(to, last, value,
                              is_tiny ? std::chars_format::scientific : std::chars_format::fixed)
                    .ptr;
    if (origin == 0) return end;
    // In integers, since the sum of two doubles would need more digits.
    char *point = std::find(to, end, '.');
    int decimals = static_cast<int>(std::max<std::ptrdiff_t>(end - point - 1, 0));
    if (is_tiny || decimals > most_decimals)
        return std::to_chars(to, last, origin + value, std::chars_format::fixed).ptr;
    int64_t offset = 0;
    std::from_chars(to, std::remove(point, end, '.'), offset);
    auto whole = static_cast<int64_t>(origin);
    for (int d = 0; d < decimals; d++) whole *= 10;
    return put_scaled(to, whole + offset, decimals);
}

char *put_millionths(char *to, double number) {
    return put_scaled(to, std::llround(number * 1e6), 6);
}
