/* The parallel half of a sample sort. Each part owns a range of keys. Parts post items, and after
 * one barrier each collects those in its range, in posting order, and can sort them alone. */
#ifndef DROVE_EXCHANGE_H
#define DROVE_EXCHANGE_H

#include "base/numbers.h"
#include "grid/radix_sort.h"

typedef struct Exchange {
    uint32_t parts;
    uint64_t *first_key; /* [parts + 1]: where each part's range of keys starts */
    uint32_t *offsets;   /* a row per sender: where its items for each part start in `routed` */
    /* Each with room for every agent: */
    Items posted, collected;
    uint32_t *routed; /* places in `posted`, grouped by receiver */
} Exchange;

/* Rows are whole cache lines apart, so that senders do not share any. */
static inline size_t exchange_row_length(uint32_t parts) { return (parts + 16) / 16 * (size_t)16; }

/* The places in `posted` that `sender` filled. */
static inline Range exchange_posted_by(const Exchange *exchange, uint32_t sender) {
    const uint32_t *row = exchange->offsets + sender * exchange_row_length(exchange->parts);
    return (Range){row[0], row[exchange->parts]};
}

/* Divides the keys among `parts` by the `samples` keys at the start of `collected`. */
void drove_exchange_split(Exchange *exchange, uint32_t parts, uint32_t samples);

/* Sends the items that `sender` has put in this range of `posted`. */
void drove_exchange_post(const Exchange *exchange, uint32_t sender, Range items);

/* Returns where in `collected` the items for `part` now are: after those of all earlier parts. */
Range drove_exchange_collect(const Exchange *exchange, uint32_t part);

#endif
