/* An allocator of untouched pages. Memory that malloc recycles already belongs to some NUMA node;
 * these pages go to the node of the worker that first writes them. */
#ifndef DROVE_BENCH_PAGES_H
#define DROVE_BENCH_PAGES_H

#include <stddef.h>

void *map_pages(void *unused, size_t bytes);
void unmap_pages(void *unused, void *memory, size_t bytes);

#endif
