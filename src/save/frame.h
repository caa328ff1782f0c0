/* The frame round a save of a simulation or a router: its signature, version, length and checksum,
 * and what it was made with. */
#ifndef DROVE_SAVE_FRAME_H
#define DROVE_SAVE_FRAME_H

#include "state/archive.h"

enum { ROUTES_FORMAT = 5 }; /* the first with a roadmap */

typedef enum Saved { SAVED_SIMULATION, SAVED_ROUTER } Saved;

typedef struct Settings {
    uint64_t seed;
    GroundIdentity ground;
    double step_seconds, remainder;
    Point origin;
    float grass_span;
    uint64_t layout; /* of the floors, or 0 */
    uint64_t labels[DROVE_LABELS];
} Settings;

typedef struct Subject {
    Saved kind;
    const drove_ground *ground;
    Settings settings;
    void (*serialize)(Archive *archive, void *context);
    void *context;
} Subject;

uint64_t drove_hash_subject(const Subject *subject);

/* Returns its length, and writes it if there is room. */
size_t drove_save_subject(const Subject *subject, void *bytes, size_t capacity);

/* Checks the frame, and reads as far as the contents. */
Archive drove_open_save(Saved kind, const void *bytes, size_t length, Settings *settings,
                        drove_error *error);

/* Fails the load unless it was saved on this ground. */
void drove_meet_ground(Archive *archive, const drove_ground *ground, const Settings *settings);

#endif
