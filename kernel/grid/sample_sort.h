/* The parallel half of a sample sort. Each part owns a range of keys. Every part sends its items,
 * and after one barrier receives those in its range, in sending order, and can sort them alone. */
#ifndef DROVE_SAMPLE_SORT_H
#define DROVE_SAMPLE_SORT_H

#include "base/numbers.h"
#include "grid/radix_sort.h"

typedef struct SampleSort {
    uint32_t parts;
    uint64_t *first_key; /* [parts + 1]: where each part's range of keys starts */
    uint32_t *offsets;   /* a row per sender: where its items for each part start in `routed` */
    const SortBuffers *buffers;
} SampleSort;

/* Rows are whole cache lines apart, so that senders do not share any. */
static inline size_t offsets_row_length(uint32_t parts) { return (parts + 16) / 16 * (size_t)16; }

/* The places in `sent` that `sender` filled. */
static inline Range sent_by(const SampleSort *sort, uint32_t sender) {
    const uint32_t *row = sort->offsets + sender * offsets_row_length(sort->parts);
    return (Range){row[0], row[sort->parts]};
}

/* Divides the keys among `parts` by the `samples` keys at the start of `received`. */
void drove_sample_sort_split(SampleSort *sort, uint32_t parts, uint32_t samples);

/* Sends the items that `sender` has put in this range of `sent`. */
void drove_sample_sort_send(const SampleSort *sort, uint32_t sender, Range items);

/* Returns where in `received` the items for `part` now are: after those of all earlier parts. */
Range drove_sample_sort_receive(const SampleSort *sort, uint32_t part);

#endif
