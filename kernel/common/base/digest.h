/* Digests that saves hold. They are the same on every machine, and must never change. */
#ifndef DROVE_BASE_DIGEST_H
#define DROVE_BASE_DIGEST_H

#include "base/numbers.h"

static inline uint64_t with_word(uint64_t digest, uint64_t word) {
    return splitmix64(digest ^ word);
}

/* Rounded, so that the last bits of a conversion do not count. It may be NaN or infinite. */
static inline uint64_t with_millimetres(uint64_t digest, double metres) {
    const double most = 1e15;
    if (isnan(metres)) return with_word(digest, (uint64_t)INT64_MAX);
    metres = metres > most ? most : metres < -most ? -most : metres;
    return with_word(digest, (uint64_t)(int64_t)floor(metres * 1000 + 0.5));
}

static inline uint64_t with_bytes(uint64_t digest, const char *bytes, size_t length) {
    for (size_t first = 0; first < length; first += 8) {
        uint64_t word = 0;
        for (size_t b = 0; b < 8 && first + b < length; b++)
            word |= (uint64_t)(uint8_t)bytes[first + b] << 8 * b;
        digest = with_word(digest, word);
    }
    return with_word(digest, length);
}

#endif
