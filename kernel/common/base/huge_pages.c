#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): libc's own switch */
#include "base/huge_pages.h"

#ifdef __linux__
#include <stdint.h>
#include <sys/mman.h>

void drove_advise_huge_pages(void *memory, size_t bytes) {
    const size_t huge_page = (size_t)2 << 20;
    if (bytes < 2 * huge_page) return;
    size_t skipped = (huge_page - (uintptr_t)memory % huge_page) % huge_page;
    size_t length = (bytes - skipped) / huge_page * huge_page;
    /* It is only advice, so a refusal does not matter. Memory that malloc has used before is
     * already on small pages, and stays on them unless they are dropped. */
    if (madvise((char *)memory + skipped, length, MADV_HUGEPAGE) == 0)
        madvise((char *)memory + skipped, length, MADV_DONTNEED);
}

#else

void drove_advise_huge_pages(void *memory, size_t bytes) {
    (void)memory;
    (void)bytes;
}

#endif
