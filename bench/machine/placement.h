/* The order in which workers are given CPUs. It only reads a topology, so a synthetic one will do.
 */
#ifndef DROVE_BENCH_PLACEMENT_H
#define DROVE_BENCH_PLACEMENT_H

#include <hwloc.h>
#include <stdbool.h>

typedef enum Pinning {
    PIN_CORES,  /* a core each, fastest first, one NUMA node after another; then SMT siblings */
    PIN_SMT,    /* fill each core's hardware threads before taking the next core */
    PIN_SPREAD, /* as PIN_CORES, but taking turns among NUMA nodes and packages */
    PIN_NONE,
    PINNING_COUNT
} Pinning;

extern const char *const pinning_names[PINNING_COUNT];

/* Returns the system's numbers for the `allowed` CPUs, first choice first, for the caller to free.
 */
unsigned *order_cpus(hwloc_topology_t topology, hwloc_const_cpuset_t allowed, Pinning pinning,
                     size_t *count);

#endif
