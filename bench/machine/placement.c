#include "machine/placement.h"

#include "cli/messages.h"

#include <stdlib.h>

const char *const pinning_names[PINNING_COUNT] = {"cores", "smt", "spread", "none"};

typedef struct Cpu {
    unsigned number;
    int slowness; /* lower is faster */
    int core, node, package;
    int sibling;   /* how many allowed CPUs of the same core come before it */
    int turn;      /* how many like it come before it in the same node and package */
    int node_turn; /* how many nodes of its package come before its own */
    int key[6];
} Cpu;

static int index_above(hwloc_topology_t topology, hwloc_obj_t pu, hwloc_obj_type_t type,
                       int unknown) {
    hwloc_obj_t above = hwloc_get_ancestor_obj_by_type(topology, type, pu);
    return above ? (int)above->logical_index : unknown;
}

/* hwloc numbers kinds from the slowest, and gives -1 where it knows of none. */
static Cpu describe(hwloc_topology_t topology, hwloc_obj_t pu) {
    return (Cpu){
        .number = pu->os_index,
        .slowness = -hwloc_cpukinds_get_by_cpuset(topology, pu->cpuset, 0),
        .core = index_above(topology, pu, HWLOC_OBJ_CORE, (int)pu->logical_index),
        .node = hwloc_bitmap_first(pu->nodeset),
        .package = index_above(topology, pu, HWLOC_OBJ_PACKAGE, 0),
    };
}

static void rank_among_earlier(Cpu *cpu, const Cpu *first) {
    if (cpu > first && cpu[-1].package == cpu->package)
        cpu->node_turn = cpu[-1].node_turn + (cpu[-1].node != cpu->node);
    for (const Cpu *other = first; other < cpu; other++) cpu->sibling += other->core == cpu->core;
    for (const Cpu *other = first; other < cpu; other++)
        cpu->turn += other->node == cpu->node && other->package == cpu->package &&
                     other->sibling == cpu->sibling && other->slowness == cpu->slowness;
}

/* Spreading takes the first node of each package before the second of any. */
static void set_key(Cpu *cpu, Pinning pinning) {
    cpu->key[0] = pinning == PIN_SMT ? 0 : cpu->sibling;
    cpu->key[1] = cpu->slowness;
    cpu->key[2] = pinning == PIN_SPREAD ? cpu->turn : 0;
    cpu->key[3] = pinning == PIN_SPREAD ? cpu->node_turn : 0;
    cpu->key[4] = cpu->core;
    cpu->key[5] = cpu->sibling;
}

static int by_key(const void *left, const void *right) {
    const Cpu *a = left;
    const Cpu *b = right;
    for (size_t k = 0; k < sizeof a->key / sizeof a->key[0]; k++)
        if (a->key[k] != b->key[k]) return a->key[k] < b->key[k] ? -1 : 1;
    return 0;
}

unsigned *order_cpus(hwloc_topology_t topology, hwloc_const_cpuset_t allowed, Pinning pinning,
                     size_t *count) {
    Cpu *cpus = allocate((size_t)hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_PU), sizeof *cpus);
    *count = 0;
    for (hwloc_obj_t pu = NULL; (pu = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_PU, pu));) {
        if (!hwloc_bitmap_isset(allowed, pu->os_index)) continue;
        Cpu *cpu = &cpus[(*count)++];
        *cpu = describe(topology, pu);
        rank_among_earlier(cpu, cpus);
        set_key(cpu, pinning);
    }
    qsort(cpus, *count, sizeof *cpus, by_key);
    unsigned *order = allocate(*count, sizeof *order);
    for (size_t c = 0; c < *count; c++) order[c] = cpus[c].number;
    free(cpus);
    return order;
}
