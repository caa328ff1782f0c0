/* The machine that the benchmark is running on, and pinning OpenMP's threads to it. */
#ifndef DROVE_BENCH_MACHINE_H
#define DROVE_BENCH_MACHINE_H

#include "machine/placement.h"

#include <stdint.h>

typedef struct Machine {
    hwloc_topology_t topology;
    hwloc_cpuset_t allowed;
    Pinning pinning;
    const char *bound_by; /* the OpenMP variable that we defer to, or NULL */
    bool cannot_pin;      /* pinning was wanted, and the system does not allow it */
    unsigned *order;
    size_t cpus;
    uint32_t all_threads; /* the library's default, which minds cgroup quotas */
} Machine;

/* Call once, before any timing or pinning: hwloc is slow to load and may move the thread. */
void open_machine(Machine *machine, Pinning pinning);
void close_machine(Machine *machine);

/* Pins a team of this size. OpenMP keeps its threads for as long as the size stays the same. */
void pin_workers(const Machine *machine, uint32_t workers);

/* Writes the CPU that each worker is on, as "0,2,4", or "unknown" where the system does not say. */
void locate_workers(const Machine *machine, uint32_t workers, char *text, size_t size);

hwloc_obj_t cpu_of_worker(const Machine *machine, size_t worker);

enum { CACHE_LEVELS = 3 };

/* The size of all the data caches of this level, from 1, that a team uses; 0 if there are none. */
uint64_t cache_bytes(const Machine *machine, unsigned level, uint32_t workers);
uint64_t last_cache_bytes(const Machine *machine, uint32_t workers);
uint64_t memory_bytes(const Machine *machine);

/* How many objects of this type hold an allowed CPU. */
unsigned count_allowed(const Machine *machine, hwloc_obj_type_t type);

#endif
