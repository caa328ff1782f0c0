/* drove mpi: one flock, stepped across the ranks of an MPI communicator. docs/mpi.md explains it.
 *
 * At any number of ranks and threads it gives the bits of one drove_flock that has the same options
 * with `fixed_grid`, and is given all the agents, with the same ids, in one call.
 *
 * The host starts and ends MPI, and calls these from the thread that may use it. A call is
 * collective unless it says otherwise. If one fails on any rank, every rank returns that status and
 * message, and the fault is DROVE_FAULT_OTHER. Errors, views and sized structs work as in
 * <drove/kernel.h>. */
#ifndef DROVE_MPI_H
#define DROVE_MPI_H

#include <drove/kernel.h>
#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct drove_mpi_flock drove_mpi_flock;

/* Every rank must give the same profiles and world. The threads, instruction set, executor and
 * allocator may differ; by default the ranks of one machine share out its processors. NULL options
 * or profiles mean the defaults. It keeps a duplicate of the communicator. Walls need
 * `fixed_origin`, and there can be no extra columns. */
DROVE_API drove_status drove_mpi_create(MPI_Comm communicator, const drove_options *options,
                                        const drove_profile *profiles, size_t profile_count,
                                        drove_mpi_flock **flock, drove_error *error);

/* NULL is allowed, and is not collective. */
DROVE_API void drove_mpi_destroy(drove_mpi_flock *flock);

/* Fills an empty flock. Each rank gives any share of the agents, or none, wherever they are. They
 * need `position` and `id`, and an id that two in the whole flock have is refused. They are then
 * handed to the ranks that own their places. */
DROVE_API drove_status drove_mpi_add(drove_mpi_flock *flock, const drove_agents *agents,
                                     drove_error *error);

/* As drove_flock_step. After a failure for lack of memory the flock can only be destroyed. */
DROVE_API drove_status drove_mpi_step(drove_mpi_flock *flock, float dt, drove_error *error);

/* These three are not collective. They concern the agents that this rank owns, whose number and
 * order change from step to step, so read their ids too. There are no handles. */
DROVE_API size_t drove_mpi_count(const drove_mpi_flock *flock);
DROVE_API drove_status drove_mpi_read(drove_mpi_flock *flock, const drove_agents *agents,
                                      drove_error *error);

/* Changes any field that drove_mpi_add was given, but for the position, id and radius. */
DROVE_API drove_status drove_mpi_write(drove_mpi_flock *flock, const drove_agents *agents,
                                       drove_error *error);

/* Writes a checkpoint to a path that all ranks can reach. It goes to PATH.partial and is read back
 * first, so an earlier one stays whole whatever happens. `label` is the host's own, such as a
 * digest of its input.
 */
DROVE_API drove_status drove_mpi_save(drove_mpi_flock *flock, const char *path, uint64_t label,
                                      drove_error *error);

/* Fills an empty flock from one that any number of ranks wrote with the same profiles and world. It
 * goes on with the same bits. `label` may be NULL. */
DROVE_API drove_status drove_mpi_load(drove_mpi_flock *flock, const char *path, uint64_t *label,
                                      drove_error *error);

typedef struct drove_mpi_stats {
    size_t size;
    /* Of the whole flock: */
    uint64_t agents, steps;
    double origin_x, origin_y, origin_z;
    uint32_t ranks;
    /* Of this rank: */
    uint32_t neighbours; /* the ranks that it trades ghosts with */
    uint32_t threads, workers;
    double min[3], max[3]; /* m: its region, which is infinite where it has no border */
    uint64_t ghosts;       /* that it received for the last step */
    /* Since it was made: */
    uint64_t handed_over, rebalances;
    uint64_t messages, bytes; /* that it sent to single ranks */
    uint64_t collectives;
    double exchange_seconds; /* in a step, all but sorting and stepping its own agents */
    double waiting_seconds;  /* the part of that in MPI's calls */
} drove_mpi_stats;

/* Not collective. */
DROVE_API void drove_mpi_measure(const drove_mpi_flock *flock, drove_mpi_stats *stats, size_t size);

#ifdef __cplusplus
}
#endif

#endif
