/* A stream of little-endian 32-bit words. One description of the contents drives it in either
 * direction, so saving, hashing and loading cannot drift apart. */
#ifndef DROVE_ARCHIVE_H
#define DROVE_ARCHIVE_H

#include "base/compiler.h"
#include "vec.h"

#include <drove/sim.h>

typedef struct Archive {
    const uint8_t *source; /* when loading */
    uint8_t *target;       /* when saving; NULL only to measure and digest */
    size_t length, used;
    uint64_t digest;
    drove_status status; /* after the first failure, loading gives zeros */
    drove_error *error;
} Archive;

static inline bool is_loading(const Archive *archive) { return archive->source != NULL; }
static inline bool is_sound(const Archive *archive) { return archive->status == DROVE_OK; }

/* `word` is any 32 bits. */
void drove_pass_word(Archive *archive, void *word);
void drove_pass_long(Archive *archive, uint64_t *value);
void drove_pass_double(Archive *archive, double *value);

/* Each part must be a number within `most` of 0. */
void drove_pass_vec(Archive *archive, Vec *vec, float most);

/* Of things that take at least `words_each`, so that a false count cannot ask for much memory. */
void drove_pass_count(Archive *archive, uint32_t *count, uint32_t most, uint32_t words_each);

/* `capacity` is a multiple of 4. */
void drove_pass_name(Archive *archive, char *name, size_t capacity);

/* Fails a load, naming `what`, unless `holds`. */
void drove_expect(Archive *archive, bool holds, const char *what);
void drove_expect_memory(Archive *archive, bool had);

/* Everything in a simulation that is not needed to create it. Loading takes a new one. `shift` is
 * from this ground's origin to that of the save. */
void drove_pass_contents(Archive *archive, drove_sim *sim, Vec shift);

#endif
