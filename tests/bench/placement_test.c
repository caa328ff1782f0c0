/* Placement on machines that we do not have. */
#include "topologies.h"

/* `wanted` lists the CPUs that workers `first` and onwards must get. */
static void expect_order(hwloc_topology_t topology, const char *allowed, Pinning pinning,
                         size_t first, const char *wanted) {
    hwloc_bitmap_t set = cpus(allowed);
    size_t count;
    unsigned *order = order_cpus(topology, set, pinning, &count);
    assert_int_equal(count, hwloc_bitmap_weight(set));
    for (char *rest; *wanted; wanted = rest) {
        assert_true(first < count);
        assert_int_equal(order[first++], strtol(wanted, &rest, 10));
    }
    free(order);
    hwloc_bitmap_free(set);
}

/* Four NUMA nodes of 32 cores. Core c has CPUs 2c and 2c + 1. */
TEST(two_sockets_with_128_cores) {
    hwloc_topology_t server = imagine("pack:2 numa:2 l3:4 core:8 pu:2");
    expect_order(server, "0-255", PIN_CORES, 0, "0 2 4 6");
    expect_order(server, "0-255", PIN_CORES, 126, "252 254 1 3");
    expect_order(server, "0-255", PIN_SMT, 0, "0 1 2 3");
    expect_order(server, "0-255", PIN_SPREAD, 0, "0 128 64 192 2 130 66 194");
    expect_order(server, "0-255", PIN_SPREAD, 127, "254 1 129");
    hwloc_topology_destroy(server);
}

TEST(siblings_numbered_as_linux_does) {
    hwloc_topology_t desktop = imagine("pack:1 core:4 pu:2(indexes=0,4,1,5,2,6,3,7)");
    expect_order(desktop, "0-7", PIN_CORES, 0, "0 1 2 3 4 5 6 7");
    expect_order(desktop, "0-7", PIN_SMT, 0, "0 4 1 5 2 6 3 7");
    hwloc_topology_destroy(desktop);
}

/* Four slow cores of one CPU come first in the numbering, and then two fast cores of two. */
TEST(a_hybrid_laptop) {
    hwloc_topology_t laptop = imagine("pack:1 core:6 pu:2");
    hwloc_bitmap_t slow = cpus("0,2,4,6");
    hwloc_bitmap_t fast = cpus("8-11");
    hwloc_bitmap_t all = cpus("0,2,4,6,8-11");
    assert_int_equal(hwloc_topology_restrict(laptop, all, 0), 0);
    assert_int_equal(hwloc_cpukinds_register(laptop, fast, 1, 0, NULL, 0), 0);
    assert_int_equal(hwloc_cpukinds_register(laptop, slow, 0, 0, NULL, 0), 0);
    expect_order(laptop, "0,2,4,6,8-11", PIN_CORES, 0, "8 10 0 2 4 6 9 11");
    expect_order(laptop, "0,2,4,6,8-11", PIN_SMT, 0, "8 9 10 11 0 2 4 6");
    hwloc_bitmap_free(slow);
    hwloc_bitmap_free(fast);
    hwloc_bitmap_free(all);
    hwloc_topology_destroy(laptop);
}

/* CPU 3 has its core to itself, since its sibling is not allowed. */
TEST(a_cpuset_with_holes) {
    hwloc_topology_t shared = imagine("pack:2 numa:1 core:4 pu:2");
    expect_order(shared, "3,6-7,10-11,15", PIN_CORES, 0, "3 6 10 15 7 11");
    expect_order(shared, "3,6-7,10-11,15", PIN_SPREAD, 0, "3 10 6 15 7 11");
    hwloc_topology_destroy(shared);
}

RUN_TESTS(T(two_sockets_with_128_cores), T(siblings_numbered_as_linux_does), T(a_hybrid_laptop),
          T(a_cpuset_with_holes))
