#include "grid/sample_sort.h"

#include "grid/search.h"

void drove_sample_sort_split(SampleSort *sort, uint32_t parts, uint32_t samples) {
    sort->parts = parts;
    if (samples) drove_radix_sort(sort->buffers->received, sort->buffers->sent, samples);
    sort->first_key[0] = 0;
    for (uint32_t part = 1; part < parts; part++)
        sort->first_key[part] =
            sort->buffers->received.key[partition_of(samples, part, parts).begin];
    sort->first_key[parts] = NO_CELL;
}

static uint32_t *offsets_of(const SampleSort *sort, uint32_t sender) {
    return sort->offsets + sender * offsets_row_length(sort->parts);
}

/* Nearly every item stays with its sender. */
static uint32_t receiver_of(const SampleSort *sort, uint64_t key, uint32_t sender) {
    const uint64_t *first = sort->first_key;
    if (key >= first[sender] && key < first[sender + 1]) return sender;
    return search_keys(first, (Range){1, sort->parts}, key + 1) - 1;
}

void drove_sample_sort_send(const SampleSort *sort, uint32_t sender, Range items) {
    const uint64_t *keys = sort->buffers->sent.key;
    uint32_t *offsets = offsets_of(sort, sender);
    uint32_t parts = sort->parts;
    memset(offsets, 0, (parts + 1) * sizeof *offsets);
    offsets[0] = items.begin;
    offsets[parts] = items.end;
    if (parts == 1) return;

    for (uint32_t i = items.begin; i < items.end; i++)
        offsets[receiver_of(sort, keys[i], sender)]++;
    for (uint32_t part = 1; part < parts; part++) offsets[part] += offsets[part - 1];
    /* Filling backwards from each group's end keeps the order and leaves each group's start. */
    for (uint32_t i = items.end; i-- > items.begin;)
        sort->buffers->routed[--offsets[receiver_of(sort, keys[i], sender)]] = i;
}

Range drove_sample_sort_receive(const SampleSort *sort, uint32_t part) {
    KeyValues sent = sort->buffers->sent;
    KeyValues received = sort->buffers->received;
    if (sort->parts == 1) {
        Range all = sent_by(sort, 0);
        memcpy(received.key, sent.key + all.begin, (all.end - all.begin) * sizeof *sent.key);
        memcpy(received.value, sent.value + all.begin, (all.end - all.begin) * sizeof *sent.value);
        return (Range){0, all.end - all.begin};
    }
    uint32_t begin = 0;
    for (uint32_t sender = 0; sender < sort->parts; sender++)
        begin += offsets_of(sort, sender)[part] - offsets_of(sort, sender)[0];
    uint32_t end = begin;
    for (uint32_t sender = 0; sender < sort->parts; sender++) {
        const uint32_t *offsets = offsets_of(sort, sender);
        for (uint32_t i = offsets[part], stop = offsets[part + 1]; i < stop; i++, end++) {
            received.key[end] = sent.key[sort->buffers->routed[i]];
            received.value[end] = sent.value[sort->buffers->routed[i]];
        }
    }
    return (Range){begin, end};
}
