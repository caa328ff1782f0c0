/* Letter case in ASCII alone. strcasecmp follows the locale, and in Turkish I is not i. */
#ifndef DROVE_IO_TEXT_LETTERS_H
#define DROVE_IO_TEXT_LETTERS_H

#include <stdbool.h>

static inline int ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline bool equals_ignore_case(const char *a, const char *b) {
    for (; ascii_lower(*a) == ascii_lower(*b); a++, b++)
        if (!*a) return true;
    return false;
}

#endif
