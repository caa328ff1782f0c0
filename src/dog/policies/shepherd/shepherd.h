/* The shepherd: assign.c gives each dog a mob of sheep, and drive.c moves that mob home. */
#ifndef DROVE_SHEPHERD_SHEPHERD_H
#define DROVE_SHEPHERD_SHEPHERD_H

#include "dog/post.h"

enum { FULL_MOB = 300 }; /* sheep: any more, and one dog moves them no faster in all */

/* What it keeps between plans. */
typedef struct Shepherd {
    float busy; /* 1 if it has a mob */
    Vec mark;   /* where that mob is */
    Post post;
    float best;              /* the mob's least distance to go so far */
    float stalled;           /* seconds since that last fell */
    float tried, to_go_then; /* seconds of work since it last took stock, and the distance then */
    Vec avoided;             /* where it last gave up */
    float avoid_seconds;     /* until it will try there again, if there is other work */
    float held;              /* 1 while the mob must not be left */
    float has_detour;        /* 1 while it drives the mob towards `detour`, and not home */
    Vec detour;
    /* `busy` and `mark` as this step began, for the other dogs to read while it thinks. Not saved.
     */
    bool was_busy;
    Vec last_mark;
} Shepherd;

extern const Policy drove_shepherd_policy;

/* NULL for a dog of another policy. */
static inline Shepherd *shepherd_of(const Dog *dog) {
    return dog->policy == &drove_shepherd_policy ? dog->state : NULL;
}

/* A save has this in a section of its own. */
void drove_serialize_detour(Archive *archive, Shepherd *shepherd);

void drove_assign_mobs(drove_sim *sim);
Order drove_drive_mob(drove_sim *sim, Dog *dog);

#endif
