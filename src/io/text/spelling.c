#include "io/text/spelling.h"

#include "base/numbers.h"
#include "io/text/letters.h"

enum { MAX_LENGTH = 40, INDEL_COST = 2, SUBSTITUTION_COST = 3 };

/* A changed letter costs more than one left out, so that a short word is not near everything. */
static uint32_t edit_distance(const char *typed, const char *word) {
    uint32_t row[MAX_LENGTH + 1];
    uint32_t length = (uint32_t)strnlen(word, MAX_LENGTH);
    for (uint32_t w = 0; w <= length; w++) row[w] = w * INDEL_COST;
    for (uint32_t t = 0; typed[t] && t < MAX_LENGTH; t++) {
        uint32_t diagonal = row[0];
        row[0] += INDEL_COST;
        for (uint32_t w = 0; w < length; w++) {
            uint32_t kept =
                diagonal + (ascii_lower(typed[t]) == ascii_lower(word[w]) ? 0 : SUBSTITUTION_COST);
            diagonal = row[w + 1];
            row[w + 1] = min_u32(kept, min_u32(row[w], row[w + 1]) + INDEL_COST);
        }
    }
    return row[length];
}

const char *drove_nearest_word(const char *typed, const char *const *words) {
    const char *nearest = NULL;
    uint32_t too_many = 1 + max_u32(2 * INDEL_COST, (uint32_t)strnlen(typed, MAX_LENGTH) * 3 / 4);
    for (; *words; words++) {
        uint32_t edits = edit_distance(typed, *words);
        if (edits < too_many) {
            nearest = *words;
            too_many = edits;
        }
    }
    return nearest;
}
