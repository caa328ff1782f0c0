#include "state/archive.h"

#include "base/errors.h"

void drove_expect(Archive *archive, bool holds, const char *what) {
    if (!holds && is_loading(archive) && is_valid(archive))
        archive->status =
            drove_fail(archive->error, DROVE_BAD_INPUT, "the saved state is invalid: bad %s", what);
}

void drove_expect_memory(Archive *archive, bool had) {
    if (!had && is_valid(archive))
        archive->status =
            drove_fail(archive->error, DROVE_OUT_OF_MEMORY, "no memory for the saved state");
}

static inline uint32_t read_word(Archive *archive) {
    if (archive->length - archive->used < sizeof(uint32_t)) drove_expect(archive, false, "length");
    if (!is_valid(archive)) return 0;
    const uint8_t *from = archive->source + archive->used;
    archive->used += sizeof(uint32_t);
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

static inline void write_word(Archive *archive, uint32_t bits) {
    const uint8_t bytes[] = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                             (uint8_t)(bits >> 24)};
    if (archive->target) memcpy(archive->target + archive->used, bytes, sizeof bytes);
    archive->used += sizeof bytes;
}

void drove_serialize_word(Archive *archive, void *word) {
    uint32_t bits;
    if (is_loading(archive)) {
        bits = read_word(archive);
        memcpy(word, &bits, sizeof bits);
    } else {
        memcpy(&bits, word, sizeof bits);
        write_word(archive, bits);
    }
    if (archive->digests) archive->digest = splitmix64(archive->digest ^ bits);
}

void drove_digest_words(Archive *archive, size_t end) {
    Archive own = *archive; /* which stays in registers */
    while (own.used < end && is_valid(&own)) own.digest = splitmix64(own.digest ^ read_word(&own));
    *archive = own;
}

void drove_serialize_long(Archive *archive, uint64_t *value) {
    uint32_t low = (uint32_t)*value;
    uint32_t high = (uint32_t)(*value >> 32);
    drove_serialize_word(archive, &low);
    drove_serialize_word(archive, &high);
    *value = (uint64_t)high << 32 | low;
}

void drove_serialize_double(Archive *archive, double *value) {
    uint64_t bits = bits_of_double(*value);
    drove_serialize_long(archive, &bits);
    memcpy(value, &bits, sizeof bits);
}

void drove_serialize_vec(Archive *archive, Vec *vec, float most) {
    drove_serialize_word(archive, &vec->x);
    drove_serialize_word(archive, &vec->y);
    drove_expect(archive, fabsf(vec->x) <= most && fabsf(vec->y) <= most, "vector");
    if (!is_valid(archive)) *vec = (Vec){0, 0};
}

void drove_serialize_count(Archive *archive, uint32_t *count, uint32_t most, uint32_t words_each) {
    drove_serialize_word(archive, count);
    drove_expect(archive,
                 *count <= most &&
                     (uint64_t)*count * words_each <= (archive->length - archive->used) / 4,
                 "count");
    if (!is_valid(archive)) *count = 0;
}

void drove_serialize_name(Archive *archive, char *name, size_t capacity) {
    uint32_t length = is_loading(archive) ? 0 : (uint32_t)strlen(name);
    drove_serialize_count(archive, &length, (uint32_t)capacity - 1, 0);
    if (is_loading(archive)) memset(name, 0, capacity);
    for (uint32_t first = 0; first < length; first += 4) {
        uint32_t word = 0;
        uint32_t letters = min_u32(length - first, 4);
        for (uint32_t b = 0; b < letters; b++) word |= (uint32_t)(uint8_t)name[first + b] << 8 * b;
        drove_serialize_word(archive, &word);
        for (uint32_t b = 0; b < letters; b++) name[first + b] = (char)(word >> 8 * b);
    }
}

void drove_serialize_corner(Archive *archive, Vec *at) {
    const float anywhere = (float)DROVE_MAX_RANGE + 1000; /* m: a target may lie a little outside */
    drove_serialize_vec(archive, at, anywhere);
    Vec layer = {archive->has_heights && !is_loading(archive) ? shift_at(archive->ground, *at) : 0,
                 0};
    if (archive->has_heights) drove_serialize_vec(archive, &layer, anywhere);
    if (archive->is_laid_anew) *at = minus(*at, layer);
    if (!same_point(archive->shift, (Vec){0, 0})) *at = plus(*at, archive->shift);
}

float drove_serialize_floor(Archive *archive, Outline outline) {
    if (!archive->has_heights) return MAIN_FLOOR;
    float height = is_loading(archive) ? 0 : drove_height_under(archive->ground, outline);
    drove_serialize_word(archive, &height);
    return height;
}

float drove_serialize_point(Archive *archive, Vec *at) {
    drove_serialize_corner(archive, at);
    float height = drove_serialize_floor(archive, (Outline){at, 1});
    if (archive->is_laid_anew) drove_lay_anew(archive->ground, NULL, &(Outline){at, 1}, height);
    return height;
}

void drove_serialize_sections(Archive *archive, const Section *sections, size_t count,
                              drove_sim *sim) {
    for (const Section *section = sections; section < sections + count; section++)
        if (section->first_format <= archive->format) section->serialize(archive, sim);
}
