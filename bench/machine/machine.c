#include "machine/machine.h"

#include "cli/messages.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint32_t library_threads(void) {
    drove_flock *flock;
    drove_error error;
    drove_stats stats;
    require(drove_flock_create(NULL, &flock, &error), &error);
    drove_flock_stats(flock, &stats, sizeof stats);
    drove_flock_destroy(flock);
    return stats.threads;
}

static const char *binding_variable(void) {
    static const char *const names[] = {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY"};
    for (size_t n = 0; n < sizeof names / sizeof names[0]; n++)
        if (getenv(names[n])) return names[n];
    return NULL;
}

/* With binding on, OpenMP has already narrowed this thread's mask, but its places remember. */
static void find_allowed(Machine *machine) {
    machine->allowed = hwloc_bitmap_alloc();
    if (hwloc_get_cpubind(machine->topology, machine->allowed, HWLOC_CPUBIND_PROCESS) != 0)
        hwloc_bitmap_fill(machine->allowed);
    for (int place = 0; place < omp_get_num_places(); place++) {
        int count = omp_get_place_num_procs(place);
        int *cpus = allocate((size_t)count, sizeof *cpus);
        omp_get_place_proc_ids(place, cpus);
        for (int c = 0; c < count; c++) hwloc_bitmap_set(machine->allowed, (unsigned)cpus[c]);
        free(cpus);
    }
    hwloc_bitmap_and(machine->allowed, machine->allowed,
                     hwloc_topology_get_allowed_cpuset(machine->topology));
}

/* hwloc cannot bind on macOS or on a described topology, and a sandbox may refuse. */
static bool can_pin(const Machine *machine) {
    return hwloc_topology_is_thissystem(machine->topology) &&
           hwloc_topology_get_support(machine->topology)->cpubind->set_thisthread_cpubind &&
           hwloc_set_cpubind(machine->topology, machine->allowed, HWLOC_CPUBIND_THREAD) == 0;
}

void open_machine(Machine *machine, Pinning pinning) {
    *machine = (Machine){.all_threads = library_threads(), .bound_by = binding_variable()};
    machine->pinning = machine->bound_by ? PIN_NONE : pinning;
    /* Every plugin is for devices, and loading them is most of hwloc's start-up time. */
    setenv("HWLOC_PLUGINS_PATH", "", 0);
    if (hwloc_topology_init(&machine->topology) != 0 || hwloc_topology_load(machine->topology) != 0)
        fatal(EXIT_FAILED, "hwloc cannot read this machine's topology");
    find_allowed(machine);
    machine->order = order_cpus(machine->topology, machine->allowed, pinning, &machine->cpus);
    if (machine->cpus == 0) fatal(EXIT_FAILED, "hwloc finds no CPU that this process may use");
    if (!hwloc_topology_is_thissystem(machine->topology))
        machine->all_threads =
            machine->cpus < DROVE_MAX_THREADS ? (uint32_t)machine->cpus : DROVE_MAX_THREADS;
    machine->cannot_pin = machine->pinning != PIN_NONE && !can_pin(machine);
    if (!machine->cannot_pin) return;
    log_message("warning: this system cannot pin threads, so it places the workers itself");
    machine->pinning = PIN_NONE;
}

void close_machine(Machine *machine) {
    free(machine->order);
    hwloc_bitmap_free(machine->allowed);
    hwloc_topology_destroy(machine->topology);
}

static bool pin_this_thread(const Machine *machine, size_t worker) {
    return hwloc_set_cpubind(machine->topology, cpu_of_worker(machine, worker)->cpuset,
                             HWLOC_CPUBIND_THREAD) == 0;
}

void pin_workers(const Machine *machine, uint32_t workers) {
    uint32_t arrived = 0;
    uint32_t unpinned = 0;
#pragma omp parallel num_threads((int)workers) reduction(+ : arrived, unpinned)
    {
        arrived++;
        if (machine->pinning != PIN_NONE)
            unpinned += !pin_this_thread(machine, (size_t)omp_get_thread_num());
    }
    if (arrived < workers)
        fatal(EXIT_FAILED,
              "OpenMP gave %u of the %u threads asked for; is OMP_THREAD_LIMIT or "
              "OMP_DYNAMIC set?",
              arrived, workers);
    if (unpinned)
        log_message("warning: the system would not pin %u of %u workers", unpinned, workers);
}

void locate_workers(const Machine *machine, uint32_t workers, char *text, size_t size) {
    if (!hwloc_topology_is_thissystem(machine->topology) ||
        !hwloc_topology_get_support(machine->topology)->cpubind->get_thisthread_last_cpu_location) {
        snprintf(text, size, "unknown");
        return;
    }
    int *cpus = allocate(workers, sizeof *cpus);
#pragma omp parallel num_threads((int)workers)
    {
        hwloc_cpuset_t last = hwloc_bitmap_alloc();
        hwloc_get_last_cpu_location(machine->topology, last, HWLOC_CPUBIND_THREAD);
        cpus[omp_get_thread_num()] = hwloc_bitmap_first(last);
        hwloc_bitmap_free(last);
    }
    for (size_t worker = 0, used = 0; worker < workers && used < size; worker++)
        used += (size_t)snprintf(text + used, size - used, worker ? ",%d" : "%d", cpus[worker]);
    free(cpus);
}

hwloc_obj_t cpu_of_worker(const Machine *machine, size_t worker) {
    return hwloc_get_pu_obj_by_os_index(machine->topology, machine->order[worker % machine->cpus]);
}

static hwloc_obj_t cache_of_worker(const Machine *machine, size_t worker, unsigned level) {
    hwloc_obj_t object = cpu_of_worker(machine, worker);
    while (object &&
           !(hwloc_obj_type_is_dcache(object->type) && object->attr->cache.depth == level))
        object = object->parent;
    return object;
}

uint64_t cache_bytes(const Machine *machine, unsigned level, uint32_t workers) {
    uint64_t total = 0;
    hwloc_cpuset_t covered = hwloc_bitmap_alloc();
    for (uint32_t worker = 0; worker < workers; worker++) {
        hwloc_obj_t cache = cache_of_worker(machine, worker, level);
        if (!cache || hwloc_bitmap_intersects(covered, cache->cpuset)) continue;
        hwloc_bitmap_or(covered, covered, cache->cpuset);
        total += cache->attr->cache.size;
    }
    hwloc_bitmap_free(covered);
    return total;
}

uint64_t last_cache_bytes(const Machine *machine, uint32_t workers) {
    uint64_t bytes = 0;
    for (unsigned level = CACHE_LEVELS; level > 0 && !bytes; level--)
        bytes = cache_bytes(machine, level, workers);
    return bytes;
}

uint64_t memory_bytes(const Machine *machine) {
    return hwloc_get_root_obj(machine->topology)->total_memory;
}

unsigned count_allowed(const Machine *machine, hwloc_obj_type_t type) {
    unsigned count = 0;
    for (hwloc_obj_t object = NULL;
         (object = hwloc_get_next_obj_by_type(machine->topology, type, object));)
        count += hwloc_bitmap_intersects(object->cpuset, machine->allowed) != 0;
    return count;
}
