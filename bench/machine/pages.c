#include "machine/pages.h"

#include <sys/mman.h>

void *map_pages(void *unused, size_t bytes) {
    (void)unused;
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return NULL;
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE); /* as the kernel's default allocator does */
#endif
    return memory;
}

void unmap_pages(void *unused, void *memory, size_t bytes) {
    (void)unused;
    munmap(memory, bytes);
}
