/* Sheep, dogs and people are each a population. It gives out their ids, finds them by id, and keeps
 * their bodies in a flock of the kernel. Adding, finding or removing a few costs only those few. */
#ifndef DROVE_STATE_POPULATION_H
#define DROVE_STATE_POPULATION_H

#include "base/memory.h"
#include "vec.h"

#include <drove/sim.h>

/* What differs from one population to another. */
typedef struct Kind {
    const char *singular, *plural;
    uint32_t most;
    uint32_t columns;     /* of its own, among its flock's extra ones */
    uint32_t work_arrays; /* besides the scratch */
    bool steers_by_force; /* and not by a wanted velocity */
    /* For state that is too large to be sorted in every step. The first of the kind's columns holds
     * the number of the member's record, and a record begins with their id. */
    size_t record_bytes;
    /* Called on the record of one who is about to be removed. May be NULL. */
    void (*forget)(drove_sim *sim, void *record);
} Kind;

#define REMOVED UINT32_MAX

typedef struct Member {
    uint32_t id;
    uint32_t record; /* or REMOVED */
    drove_handle handle;
} Member;

enum { MAX_WORK_ARRAYS = 3 };

typedef struct Population {
    const Kind *kind;
    drove_flock *flock; /* its ids are the members'. NULL for dogs, who move one by one. */
    uint32_t count, next_id;

    Member *members; /* by rising id. The removed stay in the list until they are half of it. */
    uint32_t listed, capacity;
    char *records;
    uint8_t *is_marked; /* by record: 1 for those whom the end of the step must see to */
    uint32_t records_used, first_free_record;
    /* These have a word for each member. See state/scratch.h. */
    uint32_t *scratch;
    void *work[MAX_WORK_ARRAYS];

    float portal_range; /* m: how far they see into other layers */
    bool took_substeps; /* so the kernel's previous positions are not a step old */
    bool needs_images;  /* some are new, or see farther */
} Population;

static inline void *record_at(const Population *population, uint32_t record) {
    return population->records + record * population->kind->record_bytes;
}

/* Makes room for so many more. False if there is no memory. */
bool drove_reserve_members(Heap *heap, Population *population, uint32_t more);
void drove_free_population(Heap *heap, Population *population);

/* Refuses a number of newcomers that would pass a limit. */
drove_status drove_check_newcomers(const Population *population, size_t count, drove_error *error);

/* Lists members with the next ids, in reserved room. Their records are zeros but for the id. */
void drove_enrol(Population *population, uint32_t count);

/* Newcomers are the last of `members`, and lie together in the arrays. */
typedef struct Newcomers {
    drove_arrays arrays;
    Range places;
} Newcomers;

typedef struct NewBodies {
    uint32_t count;
    const Vec *positions;
    const float *radii;  /* NULL for DROVE_BODY_RADIUS */
    drove_values masses; /* may be absent */
} NewBodies;

/* Enrols them, with bodies at rest. */
drove_status drove_add_members(Heap *heap, Population *population, NewBodies bodies,
                               Newcomers *added, drove_error *error);

/* NULL if nobody has that id. */
Member *drove_find_member(const Population *population, uint32_t id);

/* Refuses an id that nobody has, or that is listed twice. */
drove_status drove_check_ids(const Population *population, const uint32_t *ids, size_t count,
                             drove_error *error);

/* Of one who is present. The arrays may have gaps. */
uint32_t drove_place_of_member(const Population *population, uint32_t id, drove_arrays *arrays);

/* Neither allocates. */
drove_status drove_remove_members(drove_sim *sim, Population *population, const uint32_t *ids,
                                  size_t count, drove_error *error);
void drove_remove_member(drove_sim *sim, Population *population, uint32_t id);

/* Drops the removed from `members`, whose order is then the flock's host order. */
void drove_close_up_members(Population *population);

/* Without gaps, so after a removal it is a pass over everyone. Ask again after any call to the
 * kernel. */
drove_arrays drove_arrays_of_population(const Population *population);

#endif
