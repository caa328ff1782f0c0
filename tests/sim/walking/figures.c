/* Prints the trials over many seeds and sizes as CSV, for tools/walking-figures. */
#include "trials.h"

#include <limits.h>
#include <stdio.h>

static void print(const char *name, double size, double amount, uint64_t seed, double real,
                  Trial trial) {
    printf("%s,%g,%g,%d,%g,%.4f,%.4f,%.3f,%.3f\n", name, size, amount, (int)seed, real, trial.value,
           trial.overlap, trial.density, trial.order);
    fflush(stdout);
}

static void print_trials(uint64_t seed, const char *map, const char *entries) {
    for (int n = 0; n < REAL_DENSITIES; n++) {
        print("one way", 1.8, real_densities[n], seed, real_speeds[n],
              walk_one_way(1.8, real_densities[n], seed));
        print("one way", 3.6, real_densities[n], seed, NAN,
              walk_one_way(3.6, real_densities[n], seed));
    }
    for (int n = 0; n < FILE_DENSITIES; n++)
        print("file", 0.6, real_files[n][0], seed, real_files[n][2],
              walk_in_file(real_files[n][0], seed));
    for (int n = 0; n < REAL_GAPS; n++)
        print("gap", real_gaps[n][0], 150, seed, real_gaps[n][1],
              pass_a_gap((Gap){real_gaps[n][0], 0.4, 150, 0}, seed));
    const double steps[] = {0.01, 0.02, 0.05, 0.1, 0.2};
    for (size_t n = 0; n < sizeof steps / sizeof steps[0]; n++)
        print("step", 1, steps[n], seed, NAN, pass_a_gap((Gap){1, 0.4, 150, steps[n]}, seed));
    print("wide", 3, 348, seed, REAL_WIDE_FLOW, pass_the_wide_bottleneck(entries, seed));
    for (int n = 0; n < 2 * STAIR_DENSITIES; n++)
        print(n % 2 ? "down" : "up", 2, real_stairs[n / 2][0], seed, NAN,
              take_stairs(n % 2 == 0, real_stairs[n / 2][0], seed));
    for (int density = 1; density <= 3; density++)
        print("two ways", 4, density, seed, NAN, walk_two_ways(4, density, seed));
    print("circle", 22, 250, seed, NAN, cross_a_circle(22, 250, seed));
    print("circle", 44, 500, seed, NAN, cross_a_circle(44, 500, seed));
    print("rooms", 64, 300, seed, NAN, cross_rooms(map, 300, seed));
    print("rooms", 64, 600, seed, NAN, cross_rooms(map, 600, seed));
}

int main(int argc, char **argv) {
    if (argc != 3) fatal(EXIT_BAD_INPUT, "usage: walking-figures SEEDS DATA_FOLDER");
    char data[PATH_MAX]; /* a scene takes a relative path from its own folder */
    if (!realpath(argv[2], data)) fatal(EXIT_BAD_INPUT, "%s: no such folder", argv[2]);
    enum { LONGEST = PATH_MAX + 64 };
    char map[LONGEST], scene[LONGEST], start[LONGEST], entries[LONGEST];
    snprintf(entries, sizeof entries, "%s/people/wide_bottleneck_entries.csv", data);
    snprintf(map, sizeof map, "%s/maps/room-64-64-16.map", data);
    snprintf(scene, sizeof scene, "%s/people/bottleneck.yaml", data);
    snprintf(start, sizeof start, "%s/people/bottleneck_start.csv", data);
    puts("trial,size,amount,seed,real,value,overlap,density,order");
    print("bottleneck", 0.5, 75, 1, 1.15, pass_the_real_bottleneck(scene, start));
    for (uint64_t seed = 1; seed <= strtoull(argv[1], NULL, 10); seed++)
        print_trials(seed, map, entries);
    return 0;
}
