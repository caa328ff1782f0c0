/* A step runs through some twenty long arrays, which on small pages overflow the TLB. */
#ifndef DROVE_HUGE_PAGES_H
#define DROVE_HUGE_PAGES_H

#include <stddef.h>

/* Asks for huge pages under a large block, whose contents are lost. Only Linux is asked. */
void drove_advise_huge_pages(void *memory, size_t bytes);

#endif
