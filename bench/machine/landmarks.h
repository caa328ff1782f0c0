/* The flock sizes and thread counts at which a machine's behaviour is likely to change. They come
 * from the topology alone, so a synthetic one will do. */
#ifndef DROVE_BENCH_LANDMARKS_H
#define DROVE_BENCH_LANDMARKS_H

#include "cli/arguments.h"
#include "machine/machine.h"

/* Adds whatever the ascending `sizes` lack to have a flock on each side of every cache that a team
 * of `workers` uses, and one far beyond the last. None is over `most`. */
List sizes_across_caches(const Machine *machine, uint32_t workers, List sizes, double most);

/* From 1 to `most`: the counts that just fill a last-level cache, a NUMA node, a package, a kind of
 * core or all the cores, and powers of two between them. */
List thread_counts_for(const Machine *machine, uint32_t most);

#endif
