/* Machines that we do not have. */
#ifndef DROVE_TESTS_TOPOLOGIES_H
#define DROVE_TESTS_TOPOLOGIES_H

#include "machine/placement.h"
#include "testing.h"

static inline hwloc_topology_t imagine(const char *description) {
    hwloc_topology_t topology;
    assert_int_equal(hwloc_topology_init(&topology), 0);
    assert_int_equal(hwloc_topology_set_synthetic(topology, description), 0);
    assert_int_equal(hwloc_topology_load(topology), 0);
    return topology;
}

static inline hwloc_bitmap_t cpus(const char *list) {
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    assert_int_equal(hwloc_bitmap_list_sscanf(set, list), 0);
    return set;
}

#endif
