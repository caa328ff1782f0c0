/* Sending records between ranks. */
#ifndef DROVE_MPI_EXCHANGE_H
#define DROVE_MPI_EXCHANGE_H

#include "part.h"

/* With room for every rank as a peer. Free it even after a failure, which is noted. */
void drove_make_traffic(Part *part, Traffic *traffic);
void drove_free_traffic(Part *part, Traffic *traffic);

/* Tells each peer what `sent` has for it, and makes room for what will come. The ranks must agree
 * that all is well before they go on. */
void drove_trade_counts(Part *part, Traffic *traffic, uint32_t width);

/* Records are `width` words long. The rank may work between these two. */
void drove_begin_trade(Part *part, Traffic *traffic, uint32_t width);
void drove_finish_trade(Part *part, Traffic *traffic);

#endif
