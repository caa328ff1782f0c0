#include "balance.h"

#include "bands.h"
#include "exchange.h"
#include "records.h"

#include <string.h>

enum { MAX_SAMPLES = 2048 };

/* Stands for a run of the rank's agents. */
typedef struct Sample {
    Position position;
    float work;
    Range ranks; /* among which its place is still to be divided */
} Sample;

static Sample *samples_of(const Part *part) { return (void *)part->samples.at; }

/* Returns how many. The arrays are in order of place, so the picks are spread evenly. */
static uint32_t take_samples(Part *part) {
    const float alone = 20; /* what an agent costs besides those that it sees, in their units */
    const drove_arrays arrays = arrays_of(part->own);
    uint32_t count = min_u32((uint32_t)arrays.count, MAX_SAMPLES);
    if (!drove_reserve_words(part, &part->samples, count * sizeof(Sample) / sizeof(uint32_t)))
        return 0;
    for (uint32_t n = 0; n < count; n++) {
        Range run = partition_of((uint32_t)arrays.count, n, count);
        uint32_t place = run.begin + (uint32_t)((splitmix64(n) >> 32) * length_of(run) >> 32);
        samples_of(part)[n] = (Sample){position_at(&arrays, place),
                                       (float)length_of(run) * (alone + (float)arrays.seen[place]),
                                       {0, part->division.ranks}};
    }
    return count;
}

static bool is_uneven(Part *part, uint32_t count) {
    const double tolerated = 1.04; /* the most work over the mean */
    double total = 0;
    for (uint32_t n = 0; n < count; n++) total += samples_of(part)[n].work;
    double most = total;
    drove_reduce(part, &total, 1, MPI_DOUBLE, MPI_SUM);
    drove_reduce(part, &most, 1, MPI_DOUBLE, MPI_MAX);
    return drove_agree(part, most * part->division.ranks > tolerated * total) > 0;
}

/* The floats in order, as whole numbers, so that halving finds any of them in 32 rounds. */
static float float_in_order(double number) {
    uint32_t key = (uint32_t)number;
    uint32_t bits = key >> 31 ? key ^ 1u << 31 : ~key;
    float value;
    memcpy(&value, &bits, sizeof value);
    return fminf(fmaxf(value, -4 * (float)DROVE_MAX_COORDINATE), 4 * (float)DROVE_MAX_COORDINATE);
}

/* Each has a slot for each axis of each cut. Whole sums make every rank decide alike. */
typedef struct Search {
    double *wanted, *key, *sum;
    int slots;
} Search;

/* Adds up, over all ranks, the work from `below` under each trial cut to `above` over it. */
static void sum_work(Part *part, uint32_t count, Search search, double below, double above) {
    memset(search.sum, 0, (size_t)search.slots * sizeof *search.sum);
    for (const Sample *sample = samples_of(part); count && sample < samples_of(part) + count;
         sample++) {
        for (uint32_t axis = 0; length_of(sample->ranks) > 1 && axis < part->division.dimensions;
             axis++) {
            uint32_t slot = AXES * middle_rank(sample->ranks) + axis;
            double beyond = (double)sample->position.at[axis] - float_in_order(search.key[slot]);
            if (beyond >= -below && beyond < above) search.sum[slot] += floorf(sample->work);
        }
    }
    drove_reduce(part, search.sum, search.slots, MPI_DOUBLE, MPI_SUM);
}

/* Calls `visit` for each run of ranks that is so many cuts deep. */
typedef void (*RunVisitor)(Part *part, Search search, Range ranks);
static void visit_runs(Part *part, Search search, Range ranks, uint32_t depth, RunVisitor visit) {
    if (length_of(ranks) < 2) return;
    if (depth == 0) {
        visit(part, search, ranks);
        return;
    }
    visit_runs(part, search, (Range){ranks.begin, middle_rank(ranks)}, depth - 1, visit);
    visit_runs(part, search, (Range){middle_rank(ranks), ranks.end}, depth - 1, visit);
}

static void want_fair_share(Part *part, Search search, Range ranks) {
    (void)part;
    uint32_t middle = middle_rank(ranks);
    for (uint32_t slot = AXES * middle; slot < AXES * (middle + 1); slot++)
        search.wanted[slot] = search.sum[slot] * (middle - ranks.begin) / length_of(ranks);
}

/* Across the axis that leaves the least work beside the cut. Rows are quickest to search, so a cut
 * across x must be clearly better. */
static void choose_cut(Part *part, Search search, Range ranks) {
    static const double handicap[AXES] = {1.3, 1.15, 1};
    uint32_t first = AXES * middle_rank(ranks);
    uint32_t best = 0;
    for (uint32_t axis = 1; axis < min_u32(part->division.dimensions, AXES); axis++)
        if (search.sum[first + axis] * handicap[axis] <= search.sum[first + best] * handicap[best])
            best = axis;
    part->division.cuts[middle_rank(ranks)] = (Cut){best, float_in_order(search.key[first + best])};
}

static void cut_at_depth(Part *part, uint32_t count, uint32_t depth) {
    const Range all = {0, part->division.ranks};
    const int slots = AXES * (int)all.end;
    const Search search = {part->weights, part->weights + slots, part->weights + 2 * (size_t)slots,
                           slots};
    memset(part->weights, 0, 2 * (size_t)slots * sizeof(double));
    sum_work(part, count, search, INFINITY, INFINITY);
    visit_runs(part, search, all, depth, want_fair_share);
    for (uint32_t bit = 1u << 31; bit; bit /= 2) {
        for (int slot = 0; slot < slots; slot++) search.key[slot] += bit;
        sum_work(part, count, search, INFINITY, 0);
        for (int slot = 0; slot < slots; slot++)
            if (search.sum[slot] > search.wanted[slot]) search.key[slot] -= bit;
    }
    /* Wide enough to hold many samples, since those near a cut are few in a large flock. */
    double beside = part->range * fmax(1, sqrt((double)part->agents / all.end / MAX_SAMPLES));
    sum_work(part, count, search, beside, beside);
    visit_runs(part, search, all, depth, choose_cut);
    for (Sample *sample = samples_of(part); count && sample < samples_of(part) + count; sample++)
        if (length_of(sample->ranks) > 1)
            sample->ranks = half_with(&part->division, sample->ranks, sample->position.at);
}

bool drove_move_borders(Part *part, bool forced) {
    if (part->division.ranks == 1) return false;
    uint32_t count = take_samples(part);
    if (!forced && !is_uneven(part, count)) return false;
    for (uint32_t depth = 0; depth < bit_width(part->division.ranks - 1); depth++)
        cut_at_depth(part, count, depth);
    drove_find_neighbours(part);
    part->stats.rebalances++;
    return true;
}

/* ---- Handing over ---- */

/* Calls for two passes: the first counts, and the second puts each place with its new rank's. */
static void sort_leavers(Part *part, const drove_arrays *arrays, uint32_t *places) {
    const Bands *bands = &part->bands;
    for (uint32_t s = 0; s < span_count(bands); s++) {
        for (uint32_t i = spans_in(bands)[s].begin; i < spans_in(bands)[s].end; i++) {
            uint32_t owner = drove_owner_of(&part->division, position_at(arrays, i).at);
            if (owner == part->rank) continue;
            if (places)
                places[part->movers.received[owner]++] = i;
            else
                part->movers.sent[owner]++;
        }
    }
}

/* Their places are left in bands.sent. */
static void pack_leavers(Part *part, const drove_arrays *arrays) {
    Traffic *movers = &part->movers;
    Words *places = &part->bands.sent;
    movers->peer_count = part->division.ranks;
    memset(movers->sent, 0, movers->peer_count * sizeof *movers->sent);
    drove_find_spans(part, 0);
    sort_leavers(part, arrays, NULL);
    uint32_t total = 0;
    for (uint32_t rank = 0; rank < movers->peer_count; rank++) {
        movers->peers[rank] = (int)rank;
        movers->received[rank] =
            (int)total; /* until the counts are traded, where its places begin */
        total += (uint32_t)movers->sent[rank];
    }
    places->count = movers->out.count = 0;
    if (!total || !drove_reserve_words(part, places, total)) return;
    places->count = total;
    sort_leavers(part, arrays, places->at);
    drove_pack(part, arrays, places->at, total, &movers->out);
}

/* Their records have been sent, and that room now takes their handles. */
static void remove_leavers(Part *part, const drove_arrays *arrays) {
    const Words *places = &part->bands.sent;
    drove_handle *handles = handles_in(&part->handles);
    drove_handle *leaving = handles_in(&part->movers.out);
    if (!places->count) return;
    for (uint32_t n = 0; n < places->count; n++) {
        leaving[n] = handles[arrays->index[places->at[n]]];
        handles[arrays->index[places->at[n]]] = 0;
    }
    uint32_t kept = 0;
    for (uint32_t index = 0; index < arrays->count; index++)
        if (handles[index]) handles[kept++] = handles[index];
    part->handles.count = 2 * kept;
    drove_error error;
    drove_note_status(part, drove_flock_remove(part->own, leaving, places->count, &error), &error);
    part->stats.handed_over += places->count;
}

void drove_hand_over(Part *part) {
    if (part->division.ranks == 1) return;
    const drove_arrays arrays = arrays_of(part->own);
    const uint32_t width = words_in_record(part->fields);
    Traffic *movers = &part->movers;
    pack_leavers(part, &arrays);
    drove_trade_counts(part, movers, width);
    if (drove_agree(part, 0) < 0) return;
    drove_begin_trade(part, movers, width);
    drove_finish_trade(part, movers);
    remove_leavers(part, &arrays);
    drove_unpack(part, part->own, movers->in.at, movers->in.count / width, UINT32_MAX,
                 &part->handles);
    drove_flock_bin(part->own);
    drove_agree(part, 0);
}
