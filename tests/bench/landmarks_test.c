/* The survey's sizes and thread counts, on machines that we do not have. */
#include "machine/landmarks.h"
#include "topologies.h"

static Machine machine_of(hwloc_topology_t topology, Pinning pinning) {
    Machine machine = {.topology = topology,
                       .allowed = hwloc_bitmap_dup(hwloc_topology_get_allowed_cpuset(topology))};
    machine.order = order_cpus(topology, machine.allowed, pinning, &machine.cpus);
    return machine;
}

static void expect_list(List list, const char *wanted) {
    char got[256] = "";
    for (size_t n = 0; n < list.count; n++)
        snprintf(got + strlen(got), sizeof got - strlen(got), n ? " %.0f" : "%.0f", list.value[n]);
    assert_string_equal(got, wanted);
}

#define SERVER "pack:2 numa:2 l3:4(size=32MiB) l2:6(size=1MiB) l1d:1(size=32KiB) core:1 pu:2"

TEST(thread_counts_fill_a_cache_a_node_a_package_the_cores_and_their_siblings) {
    Machine server = machine_of(imagine(SERVER), PIN_CORES);
    expect_list(thread_counts_for(&server, 192), "1 2 4 6 8 16 24 32 48 64 96 128 192");
    expect_list(thread_counts_for(&server, 17), "1 2 4 6 8 17");
    expect_list(thread_counts_for(&server, 1), "1");
    close_machine(&server);
}

TEST(thread_counts_part_the_kinds_of_core) {
    hwloc_topology_t topology = imagine("pack:1 core:14 pu:2");
    const char *const lists[] = {"0-12,14,16,18,20,22,24,26", "0-11", "12,14,16,18,20,22,24,26"};
    for (int n = 0; n < 3; n++) {
        hwloc_bitmap_t set = cpus(lists[n]);
        assert_int_equal(n ? hwloc_cpukinds_register(topology, set, 2 - n, 0, NULL, 0)
                           : hwloc_topology_restrict(topology, set, 0),
                         0);
        hwloc_bitmap_free(set);
    }
    Machine laptop = machine_of(topology, PIN_CORES);
    expect_list(thread_counts_for(&laptop, 20), "1 2 4 6 8 14 20");
    close_machine(&laptop);
}

TEST(sizes_cross_every_cache_that_the_team_has) {
    Machine server = machine_of(imagine(SERVER), PIN_CORES);
    const List none = {0};
    /* One core's caches hold 338, 10,800 and 346,000 sheep, and all 16 of the last 5.5 million. */
    expect_list(sizes_across_caches(&server, 1, none, 1e8), "200 700 5000 20000 200000 1000000");
    expect_list(sizes_across_caches(&server, 96, none, 1e8), "20000 60000 500000 2000000 20000000");
    expect_list(sizes_across_caches(&server, 1, (List){{100, 1000, 10000, 100000}, 4}, 800000),
                "100 1000 5000 10000 100000 800000");
    close_machine(&server);
}

RUN_TESTS(T(thread_counts_fill_a_cache_a_node_a_package_the_cores_and_their_siblings),
          T(thread_counts_part_the_kinds_of_core), T(sizes_cross_every_cache_that_the_team_has))
