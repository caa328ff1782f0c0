#include "io/text/spelling.h"

#include "base/numbers.h"
#include "io/text/letters.h"

enum { LONGEST = 40, OMISSION = 2, CHANGE = 3 };

/* A changed letter costs more than one left out, so that a short word is not near everything. */
static uint32_t edits_between(const char *typed, const char *word) {
    uint32_t row[LONGEST + 1];
    uint32_t length = (uint32_t)strnlen(word, LONGEST);
    for (uint32_t w = 0; w <= length; w++) row[w] = w * OMISSION;
    for (uint32_t t = 0; typed[t] && t < LONGEST; t++) {
        uint32_t diagonal = row[0];
        row[0] += OMISSION;
        for (uint32_t w = 0; w < length; w++) {
            uint32_t kept =
                diagonal + (small_letter(typed[t]) == small_letter(word[w]) ? 0 : CHANGE);
            diagonal = row[w + 1];
            row[w + 1] = min_u32(kept, min_u32(row[w], row[w + 1]) + OMISSION);
        }
    }
    return row[length];
}

const char *drove_nearest_word(const char *typed, const char *const *words) {
    const char *nearest = NULL;
    uint32_t too_many = 1 + max_u32(2 * OMISSION, (uint32_t)strnlen(typed, LONGEST) * 3 / 4);
    for (; *words; words++) {
        uint32_t edits = edits_between(typed, *words);
        if (edits < too_many) {
            nearest = *words;
            too_many = edits;
        }
    }
    return nearest;
}
