/* A stream of little-endian 32-bit words. One description of the contents drives it in either
 * direction, so saving, hashing and loading cannot drift apart. */
#ifndef DROVE_STATE_ARCHIVE_H
#define DROVE_STATE_ARCHIVE_H

#include "ground/floors/laid_outlines.h"
#include "vec.h"

#include <drove/sim.h>

typedef struct Archive {
    const uint8_t *source; /* when loading */
    uint8_t *target;       /* when saving; NULL only to measure and digest */
    size_t length, used;
    uint32_t format;
    Vec shift; /* from the origin of this ground to that of the save */
    /* A save from a ground with floors gives each point's height too. That is needed only if the
     * floors have since been laid out differently. */
    const drove_ground *ground;
    bool has_heights, is_laid_anew;
    bool is_for_hash; /* which leaves out the labels */
    bool digests;     /* that takes longer than all the rest */
    uint64_t digest;
    drove_status status; /* after the first failure, loading gives zeros */
    drove_error *error;
} Archive;

static inline bool is_loading(const Archive *archive) { return archive->source != NULL; }
static inline bool is_valid(const Archive *archive) { return archive->status == DROVE_OK; }

/* `word` is any 32 bits. */
void drove_serialize_word(Archive *archive, void *word);
void drove_serialize_long(Archive *archive, uint64_t *value);
void drove_serialize_double(Archive *archive, double *value);

/* When loading: takes all the words up to that byte into the digest. */
void drove_digest_words(Archive *archive, size_t end);

/* Each part must be a number within `most` of 0. */
void drove_serialize_vec(Archive *archive, Vec *vec, float most);

/* A position on the ground. Returns its height, or NaN if the save has none. */
float drove_serialize_point(Archive *archive, Vec *at);

/* The same in two parts, for the corners of an area, which share a floor. After loading, the first
 * leaves a point in the plan if the floors are laid anew. */
void drove_serialize_corner(Archive *archive, Vec *at);
float drove_serialize_floor(Archive *archive, Outline outline);

/* Of things that take at least `words_each`, so that a false count cannot ask for much memory. */
void drove_serialize_count(Archive *archive, uint32_t *count, uint32_t most, uint32_t words_each);

/* `capacity` is a multiple of 4. */
enum { NAME_BYTES = 32 };
void drove_serialize_name(Archive *archive, char *name, size_t capacity);

/* Fails a load, naming `what`, unless `holds`. */
void drove_expect(Archive *archive, bool holds, const char *what);
void drove_expect_memory(Archive *archive, bool had);

/* A part of a save. Parts are only ever added, each with a new format number. */
typedef struct Section {
    uint32_t first_format;
    void (*serialize)(Archive *archive, drove_sim *sim);
} Section;

/* In order, leaving out those that are newer than the archive: their parts keep their defaults. */
void drove_serialize_sections(Archive *archive, const Section *sections, size_t count,
                              drove_sim *sim);

#endif
