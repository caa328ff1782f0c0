/* Finds the agents near a rank's borders, without visiting the rest. The flock must be binned. */
#ifndef DROVE_MPI_BANDS_H
#define DROVE_MPI_BANDS_H

#include "part.h"

/* For when the regions or the range have changed. */
void drove_find_neighbours(Part *part);

/* Fills part->bands, and the ghosts' `sent`. Returns whether an agent has strayed too far from the
 * rank's region for them to be right. */
bool drove_find_bands(Part *part, const drove_arrays *arrays);

/* Only the spans: they hold all that are outside the region, or less than `depth` inside it. */
void drove_find_spans(Part *part, double depth);

static inline drove_span *spans_in(const Bands *bands) { return (void *)bands->spans.at; }
static inline uint32_t span_count(const Bands *bands) { return bands->spans.count / 2; }

#endif
