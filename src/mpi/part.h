/* One rank's part of a flock. */
#ifndef DROVE_MPI_PART_H
#define DROVE_MPI_PART_H

#include "base/memory.h"
#include "regions.h"

#include <drove/mpi.h>

/* It grows, and never shrinks. All zero is empty. */
typedef struct Words {
    uint32_t *at;
    uint32_t count, capacity;
} Words;

/* What goes to and comes from each of some ranks, in records that lie in their order. */
typedef struct Traffic {
    uint32_t peer_count;
    int *peers;
    int *sent, *received; /* records */
    Words out, in;
    MPI_Request *requests;
    int request_count;
} Traffic;

/* Who is near a border, by place in the arrays of the rank's own agents. */
typedef struct Bands {
    Words spans;  /* drove_span: those that may hold any of them */
    Words sent;   /* to each neighbour in turn */
    Words facing; /* those that are sent to any */
    Words behind; /* those that they may see */
} Bands;

struct drove_mpi_flock {
    MPI_Comm communicator;
    uint32_t rank;
    Heap heap;
    drove_options options; /* as the host gave them */
    drove_profile *profiles;
    uint32_t profile_count;
    uint64_t digest;       /* of those, in all that changes a result */
    uint64_t first_digest; /* that the same program's checkpoints have from 0.1.0 */

    /* Both measure from `origin`, and have it fixed at 0. */
    drove_flock *own;
    drove_flock *border;           /* the agents near a border, and the ghosts, for one step */
    Words handles, border_handles; /* drove_handle, by index */
    Words places;                  /* by index, while bodies are parted */

    drove_origin origin;
    uint32_t fields; /* a bit for each that the agents have; see records.h */
    float max_radius;
    uint64_t agents, steps;

    Division division;
    double range; /* m within which agents may affect one another in a step */
    double drift; /* m that one may stray from its rank's region before it is handed over */
    Traffic ghosts, movers;
    Bands bands;
    Words samples;   /* for balancing */
    double *weights; /* the same: four for each rank and axis */

    drove_status status; /* of this rank, until the ranks next agree on it */
    drove_error error;
    drove_mpi_stats stats;
};

typedef struct drove_mpi_flock Part;

/* Notes the first failure. Returns whether all is well. */
bool drove_note_status(Part *part, drove_status status, const drove_error *error);
__attribute__((format(printf, 3, 4))) void drove_note_failure(Part *part, drove_status status,
                                                              const char *format, ...);

static inline bool is_valid(const Part *part) { return part->status == DROVE_OK; }

/* Collective. Every rank takes the failure of the first that has one. Returns the greatest `flag`
 * among them, or -1 after a failure. */
int drove_agree(Part *part, int flag);

/* Hands the agreed status to the host, and forgets it. */
drove_status drove_take_status(Part *part, drove_error *error);

/* Makes room for so many in all, or notes that there is no memory. */
bool drove_reserve_words(Part *part, Words *words, uint64_t count);

static inline void push_word(Part *part, Words *words, uint32_t word) {
    if (words->count < words->capacity ||
        drove_reserve_words(part, words, words->count + (uint64_t)1))
        words->at[words->count++] = word;
}

static inline drove_handle *handles_in(const Words *words) { return (void *)words->at; }

/* MPI_Allreduce in place, counted and timed. */
void drove_reduce(Part *part, void *values, int count, MPI_Datatype type, MPI_Op operation);

static inline drove_arrays arrays_of(drove_flock *flock) {
    drove_arrays arrays;
    drove_flock_arrays(flock, &arrays, sizeof arrays);
    return arrays;
}

typedef struct Position {
    float at[AXES];
} Position;

static inline Position position_at(const drove_arrays *arrays, uint32_t place) {
    return (Position){{arrays->x[place], arrays->y[place], arrays->z ? arrays->z[place] : 0}};
}

#endif
