#include "save/archive.h"

#include "base/errors.h"

void drove_expect(Archive *archive, bool holds, const char *what) {
    if (!holds && is_loading(archive) && is_sound(archive))
        archive->status =
            drove_fail(archive->error, DROVE_BAD_INPUT, "the saved state is invalid: bad %s", what);
}

void drove_expect_memory(Archive *archive, bool had) {
    if (!had && is_sound(archive))
        archive->status =
            drove_fail(archive->error, DROVE_OUT_OF_MEMORY, "no memory for the saved state");
}

void drove_pass_word(Archive *archive, void *word) {
    uint32_t bits = 0;
    if (is_loading(archive)) {
        drove_expect(archive, archive->length - archive->used >= sizeof bits, "length");
        for (int b = 0; b < 4 && is_sound(archive); b++)
            bits |= (uint32_t)archive->source[archive->used++] << 8 * b;
        memcpy(word, &bits, sizeof bits);
    } else {
        memcpy(&bits, word, sizeof bits);
        for (int b = 0; b < 4 && archive->target; b++)
            archive->target[archive->used + b] = (uint8_t)(bits >> 8 * b);
        archive->used += sizeof bits;
    }
    archive->digest = splitmix64(archive->digest ^ bits);
}

void drove_pass_long(Archive *archive, uint64_t *value) {
    uint32_t low = (uint32_t)*value, high = (uint32_t)(*value >> 32);
    drove_pass_word(archive, &low);
    drove_pass_word(archive, &high);
    *value = (uint64_t)high << 32 | low;
}

void drove_pass_double(Archive *archive, double *value) {
    uint64_t bits = bits_of_double(*value);
    drove_pass_long(archive, &bits);
    memcpy(value, &bits, sizeof bits);
}

void drove_pass_vec(Archive *archive, Vec *vec, float most) {
    drove_pass_word(archive, &vec->x);
    drove_pass_word(archive, &vec->y);
    drove_expect(archive, fabsf(vec->x) <= most && fabsf(vec->y) <= most, "vector");
    if (!is_sound(archive)) *vec = (Vec){0, 0};
}

void drove_pass_count(Archive *archive, uint32_t *count, uint32_t most, uint32_t words_each) {
    drove_pass_word(archive, count);
    drove_expect(archive,
                 *count <= most &&
                     (uint64_t)*count * words_each <= (archive->length - archive->used) / 4,
                 "count");
    if (!is_sound(archive)) *count = 0;
}

void drove_pass_name(Archive *archive, char *name, size_t capacity) {
    uint32_t length = is_loading(archive) ? 0 : (uint32_t)strlen(name);
    drove_pass_count(archive, &length, (uint32_t)capacity - 1, 0);
    if (is_loading(archive)) memset(name, 0, capacity);
    for (uint32_t first = 0; first < length; first += 4) {
        uint32_t word = 0, letters = min_u32(length - first, 4);
        for (uint32_t b = 0; b < letters; b++) word |= (uint32_t)(uint8_t)name[first + b] << 8 * b;
        drove_pass_word(archive, &word);
        for (uint32_t b = 0; b < letters; b++) name[first + b] = (char)(word >> 8 * b);
    }
}
