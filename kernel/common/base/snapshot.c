#include "base/snapshot.h"

#include "base/errors.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { UNIT = 1 << 18, LARGE = 1 << 20 }; /* bytes: the first is a worker's share at a time */

static drove_status no_memory(drove_error *error) {
    return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the snapshot");
}

static drove_status refuse_stranger(drove_error *error) {
    return drove_fail(error, DROVE_BAD_INPUT, "the snapshot is of another flock or simulation");
}

drove_status drove_begin_snapshot(const Original *original, drove_snapshot **snapshot,
                                  drove_error *error) {
    if (!snapshot) return drove_fail_null(error, "snapshot");
    if (*snapshot && (*snapshot)->subject != header_of(original->block))
        return refuse_stranger(error);
    if (!*snapshot) {
        Heap heap = heap_like(*original->heap);
        heap.ledger = NULL;
        *snapshot = drove_heap_allocate(&heap, sizeof **snapshot);
        if (!*snapshot) return no_memory(error);
        **snapshot = (drove_snapshot){.heap = heap, .subject = header_of(original->block)};
        (*snapshot)->subject->holders++;
    }
    (*snapshot)->is_whole = false;
    return DROVE_OK;
}

drove_status drove_check_snapshot(const void *block, const drove_snapshot *snapshot,
                                  drove_error *error) {
    if (!snapshot) return drove_fail_null(error, "snapshot");
    if (snapshot->subject != header_of(block)) return refuse_stranger(error);
    if (snapshot->is_whole) return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT, "the snapshot holds nothing, since taking it failed");
}

typedef struct Copying {
    const drove_snapshot *snapshot;
    bool is_outwards;
} Copying;

static const Piece *piece_at(const drove_snapshot *snapshot, size_t offset) {
    uint32_t low = 0;
    for (uint32_t high = snapshot->count; high - low > 1;) {
        const uint32_t middle = low + (high - low) / 2;
        if (snapshot->pieces[middle].offset <= offset)
            low = middle;
        else
            high = middle;
    }
    return snapshot->pieces + low;
}

/* Most snapshots are never read. Past the caches, a large one is written a quarter faster, and
 * leaves the subject in them. `to` begins a cache line. */
static void copy_past_caches(char *to, const char *from, size_t bytes) {
    size_t done = 0;
#ifdef __SSE2__
    for (; done + CACHE_LINE <= bytes; done += CACHE_LINE)
        for (size_t part = done; part < done + CACHE_LINE; part += sizeof(__m128i))
            _mm_stream_si128((void *)(to + part), _mm_loadu_si128((const void *)(from + part)));
    _mm_sfence();
#endif
    memcpy(to + done, from + done, bytes - done);
}

static void copy_units(void *context, uint32_t first, uint32_t last, uint32_t worker) {
    (void)worker;
    const Copying *job = context;
    const drove_snapshot *snapshot = job->snapshot;
    const size_t begin = (size_t)first * UNIT;
    const size_t end = (size_t)last * UNIT;
    for (const Piece *piece = piece_at(snapshot, begin);
         piece < snapshot->pieces + snapshot->count && piece->offset < end; piece++) {
        const size_t from = begin > piece->offset ? begin - piece->offset : 0;
        const size_t to =
            end - piece->offset < piece->extent.bytes ? end - piece->offset : piece->extent.bytes;
        if (!piece->is_wanted || from >= to) continue;
        char *own = (char *)piece->extent.at + from;
        char *kept = snapshot->copy + piece->offset + from;
        if (!job->is_outwards)
            memcpy(own, kept, to - from);
        else if (snapshot->bytes < LARGE)
            memcpy(kept, own, to - from);
        else
            copy_past_caches(kept, own, to - from);
    }
}

static void copy_pieces(const Original *original, const drove_snapshot *snapshot,
                        bool is_outwards) {
    original->copy(original->block, (uint32_t)((snapshot->bytes + UNIT - 1) / UNIT), copy_units,
                   &(Copying){snapshot, is_outwards});
}

static size_t padded(size_t bytes) { return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE; }

static Extent extent_of(BlockHeader *header) {
    return (Extent){header + 1, header->is_scratch ? 0 : header->usable};
}

/* With some to spare, so that a world that grows a little needs no more. */
static bool make_room(const Original *original, drove_snapshot *snapshot) {
    enum { SPARE_PIECES = 256, SPARE_BYTES = 1 << 16 };
    uint32_t count = original->extent_count;
    size_t bytes = 0;
    for (uint32_t e = 0; e < original->extent_count; e++)
        bytes += padded(original->extents[e].bytes);
    for (BlockHeader *header = original->heap->ledger->first; header; header = header->next) {
        bytes += padded(extent_of(header).bytes);
        count++;
    }
    if (count > snapshot->capacity &&
        !drove_heap_reserve(&snapshot->heap, (void **)&snapshot->pieces, &snapshot->capacity,
                            2 * count + SPARE_PIECES, sizeof(Piece)))
        return false;
    if (snapshot->copy && bytes <= header_of(snapshot->copy)->usable) return true;
    drove_heap_free(&snapshot->heap, snapshot->copy);
    snapshot->copy =
        drove_heap_allocate(&snapshot->heap, (uint64_t)bytes + bytes / 4 + SPARE_BYTES);
    for (uint32_t n = 0; n < snapshot->count; n++) snapshot->pieces[n].edition = 0;
    return snapshot->copy != NULL;
}

/* In place of the one that is there, whose bytes may still serve. */
static void add_piece(drove_snapshot *snapshot, uint32_t *count, Extent extent,
                      BlockHeader *header) {
    Piece *slot = &snapshot->pieces[(*count)++];
    const Piece old = *count <= snapshot->count ? *slot : (Piece){0};
    *slot = (Piece){extent, snapshot->bytes, header, header ? header->edition : 0, true};
    slot->is_wanted = !slot->edition || slot->edition != old.edition || slot->offset != old.offset;
    snapshot->bytes += padded(extent.bytes);
    if (header) header->holders++;
    if (old.header) drove_let_go(&snapshot->heap, old.header);
}

drove_status drove_fill_snapshot(const Original *original, drove_snapshot *snapshot,
                                 drove_error *error) {
    if (!make_room(original, snapshot)) return no_memory(error);
    uint32_t count = 0;
    snapshot->bytes = 0;
    /* Those with editions come first, so that they keep their offsets. */
    for (int have_editions = 1; have_editions >= 0; have_editions--)
        for (BlockHeader *header = original->heap->ledger->first; header; header = header->next)
            if ((header->edition != 0) == have_editions)
                add_piece(snapshot, &count, extent_of(header), header);
    for (uint32_t e = 0; e < original->extent_count; e++)
        add_piece(snapshot, &count, original->extents[e], NULL);
    for (uint32_t n = count; n < snapshot->count; n++)
        if (snapshot->pieces[n].header) drove_let_go(&snapshot->heap, snapshot->pieces[n].header);
    snapshot->count = count;
    copy_pieces(original, snapshot, true);
    snapshot->is_whole = true;
    return DROVE_OK;
}

void drove_put_back(const Original *original, const drove_snapshot *snapshot) {
    Ledger *ledger = original->heap->ledger;
    while (ledger->first) {
        BlockHeader *header = ledger->first;
        drove_unlist_block(header);
        drove_let_go(&snapshot->heap, header);
    }
    for (Piece *piece = snapshot->pieces + snapshot->count; piece-- > snapshot->pieces;) {
        BlockHeader *header = piece->header;
        piece->is_wanted = !piece->edition || header->edition != piece->edition;
        if (!header) continue;
        header->holders++;
        header->edition = piece->edition;
        drove_list_block(ledger, header);
    }
    copy_pieces(original, snapshot, false);
}
