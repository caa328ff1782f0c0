#define _GNU_SOURCE /* for sched_getaffinity */
#include "processors.h"

#include "base/cpu_quota.h"

#include <sched.h>
#include <unistd.h>

/* Those on which any rank of this machine may run. */
static uint32_t count_allowed(MPI_Comm machine) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) CPU_ZERO(&allowed);
    MPI_Allreduce(MPI_IN_PLACE, &allowed, sizeof allowed, MPI_BYTE, MPI_BOR, machine);
    if (CPU_COUNT(&allowed)) return (uint32_t)CPU_COUNT(&allowed);
#else
    (void)machine;
#endif
    return (uint32_t)sysconf(_SC_NPROCESSORS_ONLN);
}

uint32_t drove_share_of_processors(MPI_Comm communicator) {
    MPI_Comm machine;
    int ranks;
    MPI_Comm_split_type(communicator, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &ranks);
    uint32_t allowed = count_allowed(machine);
    MPI_Comm_free(&machine);
    return share_of_cpus("", allowed, (uint32_t)ranks);
}
