/* Letter case in ASCII alone. strcasecmp follows the locale, and in Turkish I is not i. */
#ifndef DROVE_IO_TEXT_LETTERS_H
#define DROVE_IO_TEXT_LETTERS_H

#include <stdbool.h>

static inline int small_letter(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static inline bool is_same_word(const char *a, const char *b) {
    for (; small_letter(*a) == small_letter(*b); a++, b++)
        if (!*a) return true;
    return false;
}

#endif
