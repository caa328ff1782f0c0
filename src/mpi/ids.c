/* Each id is sent to a rank that follows from it alone, so that repeats meet there. */
#include "ids.h"

#include "base/views.h"

#include <stdlib.h>

static uint32_t rank_for(const Part *part, uint32_t id) {
    return (uint32_t)(splitmix64(id) % part->division.ranks);
}

static int ascending(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* Returns their sum. */
static uint64_t find_starts(const int *counts, int *starts, uint32_t ranks) {
    uint64_t sum = 0;
    for (uint32_t rank = 0; rank < ranks; sum += (uint64_t)counts[rank++]) starts[rank] = (int)sum;
    return sum;
}

/* `counts` has room for four to each rank. */
static void gather_share(Part *part, const drove_agents *agents, int *counts, Words *out,
                         Words *in) {
    const size_t ranks = part->division.ranks;
    int *sent = memset(counts, 0, ranks * sizeof *counts);
    int *sent_from = counts + ranks;
    int *received = counts + 2 * ranks;
    int *received_at = counts + 3 * ranks;
    for (size_t n = 0; n < agents->count; n++) sent[rank_for(part, word_at(&agents->id, n, 0))]++;
    MPI_Alltoall(sent, 1, MPI_INT, received, 1, MPI_INT, part->communicator);
    uint64_t total = find_starts(received, received_at, (uint32_t)ranks);
    drove_reserve_words(part, in, total + 1);
    if (drove_agree(part, 0) < 0) return;
    find_starts(sent, sent_from, (uint32_t)ranks);
    for (size_t n = 0; n < agents->count; n++) {
        uint32_t id = word_at(&agents->id, n, 0);
        out->at[sent_from[rank_for(part, id)]++] = id;
    }
    find_starts(sent, sent_from, (uint32_t)ranks);
    MPI_Alltoallv(out->at, sent, sent_from, MPI_UINT32_T, in->at, received, received_at,
                  MPI_UINT32_T, part->communicator);
    in->count = (uint32_t)total;
}

bool drove_ids_differ(Part *part, const drove_agents *agents) {
    /* The kernel has checked those of each rank. */
    int givers = agents->count > 0;
    drove_reduce(part, &givers, 1, MPI_INT, MPI_SUM);
    if (givers <= 1) return true;
    Words counts = {0};
    Words out = {0};
    Words in = {0};
    drove_reserve_words(part, &counts, 4 * (uint64_t)part->division.ranks);
    drove_reserve_words(part, &out, agents->count + 1);
    if (drove_agree(part, 0) == 0) gather_share(part, agents, (int *)counts.at, &out, &in);
    bool have_failed = !is_valid(part);
    if (in.count) qsort(in.at, in.count, sizeof *in.at, ascending);
    for (uint32_t n = 1; n < in.count; n++)
        if (in.at[n] == in.at[n - 1])
            drove_note_failure(part, DROVE_BAD_INPUT,
                               "two ranks were given an agent with the id %u", in.at[n]);
    drove_heap_free(&part->heap, counts.at);
    drove_heap_free(&part->heap, out.at);
    drove_heap_free(&part->heap, in.at);
    return !have_failed && drove_agree(part, 0) == 0;
}
