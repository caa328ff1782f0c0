/* What is to happen at set times: people enter, and gates open and shut. */
#ifndef DROVE_STATE_TIMETABLE_H
#define DROVE_STATE_TIMETABLE_H

#include "base/memory.h"

#include <drove/people.h>

typedef struct GateTimes {
    double *seconds; /* rising */
    uint32_t count, passed;
    uint32_t opens_next;
} GateTimes;

typedef struct Timetable {
    drove_entry *entries; /* each owns its corners: pairs of doubles, and then one z */
    uint32_t entry_count, entry_capacity;
    GateTimes *gates; /* one for each of the ground's; NULL until any is timed */
} Timetable;

/* How many of an entry should be in once this many steps are taken. Each comes at the nearest step.
 */
static inline uint32_t due_by(const drove_entry *entry, int64_t steps, double step_seconds) {
    double since = ((double)steps + 0.5) * step_seconds - entry->first_seconds;
    double span = entry->last_seconds - entry->first_seconds;
    if (entry->count == 0 || since >= span) return entry->count;
    return since < 0 ? 0 : 1 + (uint32_t)((entry->count - 1) * since / span);
}

#endif
