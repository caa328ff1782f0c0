#include "grid/exchange.h"

#include "grid/cells.h"

void drove_exchange_split(Exchange *exchange, uint32_t parts, uint32_t samples) {
    exchange->parts = parts;
    drove_radix_sort(exchange->collected, exchange->posted, samples);
    exchange->first_key[0] = 0;
    for (uint32_t part = 1; part < parts; part++)
        exchange->first_key[part] = exchange->collected.key[share_of(samples, part, parts).begin];
    exchange->first_key[parts] = NO_CELL;
}

static uint32_t *offsets_of(const Exchange *exchange, uint32_t sender) {
    return exchange->offsets + sender * exchange_row_length(exchange->parts);
}

/* Nearly every item stays with its sender. */
static uint32_t receiver_of(const Exchange *exchange, uint64_t key, uint32_t sender) {
    const uint64_t *first = exchange->first_key;
    if (key >= first[sender] && key < first[sender + 1]) return sender;
    return search_keys(first, (Range){1, exchange->parts}, key + 1) - 1;
}

void drove_exchange_post(const Exchange *exchange, uint32_t sender, Range items) {
    const uint64_t *keys = exchange->posted.key;
    uint32_t *offsets = offsets_of(exchange, sender), parts = exchange->parts;
    memset(offsets, 0, (parts + 1) * sizeof *offsets);
    offsets[0] = items.begin;
    offsets[parts] = items.end;
    if (parts == 1) return;

    for (uint32_t i = items.begin; i < items.end; i++)
        offsets[receiver_of(exchange, keys[i], sender)]++;
    for (uint32_t part = 1; part < parts; part++) offsets[part] += offsets[part - 1];
    /* Filling backwards from each group's end keeps the order and leaves each group's start. */
    for (uint32_t i = items.end; i-- > items.begin;)
        exchange->routed[--offsets[receiver_of(exchange, keys[i], sender)]] = i;
}

Range drove_exchange_collect(const Exchange *exchange, uint32_t part) {
    Items posted = exchange->posted, collected = exchange->collected;
    if (exchange->parts == 1) {
        Range all = exchange_posted_by(exchange, 0);
        memcpy(collected.key, posted.key + all.begin, (all.end - all.begin) * sizeof *posted.key);
        memcpy(collected.value, posted.value + all.begin,
               (all.end - all.begin) * sizeof *posted.value);
        return (Range){0, all.end - all.begin};
    }
    uint32_t begin = 0;
    for (uint32_t sender = 0; sender < exchange->parts; sender++)
        begin += offsets_of(exchange, sender)[part] - offsets_of(exchange, sender)[0];
    uint32_t end = begin;
    for (uint32_t sender = 0; sender < exchange->parts; sender++) {
        const uint32_t *offsets = offsets_of(exchange, sender);
        for (uint32_t i = offsets[part], stop = offsets[part + 1]; i < stop; i++, end++) {
            collected.key[end] = posted.key[exchange->routed[i]];
            collected.value[end] = posted.value[exchange->routed[i]];
        }
    }
    return (Range){begin, end};
}
