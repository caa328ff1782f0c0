/* What is to happen at set times: people enter or are sent elsewhere, and gates open and shut. */
#ifndef DROVE_STATE_TIMETABLE_H
#define DROVE_STATE_TIMETABLE_H

#include "base/memory.h"
#include "state/distribution.h"

#include <drove/journeys.h>

#define LATEST 1e9 /* s */

typedef struct GateTimes {
    double *seconds; /* rising */
    uint32_t count, passed;
    uint32_t opens_next;
} GateTimes;

/* How far the random arrivals of an entry have been drawn. It may always begin again from zeros. */
typedef struct Arrivals {
    uint32_t drawn;
    double last; /* s after the entry's first time */
} Arrivals;

typedef struct Entry {
    drove_entry given; /* it owns its corners: pairs of doubles, and then one z */
    Arrivals arrivals;
} Entry;

typedef struct Timetable {
    Entry *entries;
    uint32_t entry_count, entry_capacity;
    drove_announcement *orders; /* those that are yet to be given, by time */
    uint32_t order_count, order_capacity;
    GateTimes *gates; /* one for each of the ground's; NULL until any is timed */
} Timetable;

static inline uint32_t due_evenly(uint32_t count, double since, double span) {
    if (count == 0 || since >= span) return count;
    return since < 0 ? 0 : 1 + (uint32_t)((count - 1) * since / span);
}

static inline uint32_t due_in_waves(const drove_entry *entry, double since, double span) {
    const uint32_t waves = divide_up(entry->count, entry->wave);
    const double over = fmin(fmax(floor((since - span) / entry->every_seconds) + 1, 0), waves);
    double due = over * entry->wave;
    for (uint32_t n = (uint32_t)over; n < waves && n * entry->every_seconds <= since; n++)
        due += due_evenly(entry->wave, since - n * entry->every_seconds, span);
    return (uint32_t)fmin(due, entry->count);
}

static inline uint32_t due_at_random(Entry *entry, uint64_t seed, double since) {
    Arrivals *arrivals = &entry->arrivals;
    while (arrivals->last <= since && arrivals->drawn <= entry->given.count)
        arrivals->last +=
            draw_exponential(splitmix64(seed + arrivals->drawn++)) / entry->given.per_second;
    return arrivals->drawn ? arrivals->drawn - 1 : 0;
}

/* How many of the timetable's entry `index` should be in once this many steps are taken. Each comes
 * at the nearest step. The steps must not fall from one call to the next. */
static inline uint32_t due_by(Entry *entry, uint32_t index, uint64_t seed, int64_t steps,
                              double step_seconds) {
    const drove_entry *given = &entry->given;
    const double since = ((double)steps + 0.5) * step_seconds - given->first_seconds;
    const double span = given->last_seconds - given->first_seconds;
    if (given->per_second > 0)
        return due_at_random(entry, splitmix64(splitmix64(~seed) + index), since);
    return given->wave ? due_in_waves(given, since, span) : due_evenly(given->count, since, span);
}

#endif
