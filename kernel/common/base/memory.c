#include "base/memory.h"

#include "base/huge_pages.h"

#include <stdlib.h>
#include <string.h>

void drove_list_block(Ledger *ledger, BlockHeader *header) {
    header->next = ledger->first;
    header->link = &ledger->first;
    if (header->next) header->next->link = &header->next;
    ledger->first = header;
}

void drove_unlist_block(BlockHeader *header) {
    if (!header->link) return;
    *header->link = header->next;
    if (header->next) header->next->link = header->link;
    header->link = NULL;
}

void drove_let_go(const Heap *heap, BlockHeader *header) {
    if (--header->holders) return;
    if (heap->release)
        heap->release(heap->context, header->memory, header->bytes);
    else
        free(header->memory);
}

void *drove_heap_allocate(Heap *heap, uint64_t bytes) {
    if (bytes > SIZE_MAX / 2) return NULL;
    size_t total = (size_t)bytes + sizeof(BlockHeader) + CACHE_LINE;
    char *memory = heap->allocate ? heap->allocate(heap->context, total) : malloc(total);
    if (!memory) return NULL;
    if (!heap->allocate) drove_advise_huge_pages(memory, total);
    char *block = memory + sizeof(BlockHeader);
    block += (CACHE_LINE - (uintptr_t)block % CACHE_LINE) % CACHE_LINE;
    *header_of(block) = (BlockHeader){memory, total, (size_t)bytes, .holders = 1};
    if (heap->ledger) drove_list_block(heap->ledger, header_of(block));
    heap->bytes_held += total;
    return block;
}

void drove_heap_free(Heap *heap, void *block) {
    if (!block) return;
    heap->bytes_held -= header_of(block)->bytes;
    drove_unlist_block(header_of(block));
    drove_let_go(heap, header_of(block));
}

bool drove_heap_reserve(Heap *heap, void **items, uint32_t *capacity, uint32_t count, size_t size) {
    if (count <= *capacity) return true;
    uint32_t grown = count > *capacity / 4 * 5 + 8 ? count : *capacity / 4 * 5 + 8;
    void *block = drove_heap_allocate(heap, (uint64_t)grown * size);
    if (!block) return false;
    if (*capacity) memcpy(block, *items, *capacity * size);
    drove_heap_free(heap, *items);
    *items = block;
    *capacity = grown;
    return true;
}
