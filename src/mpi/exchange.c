#include "exchange.h"

enum { TAG_COUNT, TAG_RECORDS };

void drove_make_traffic(Part *part, Traffic *traffic) {
    size_t ranks = part->division.ranks;
    traffic->peers = drove_heap_allocate(&part->heap, 3 * ranks * sizeof(int));
    traffic->requests = drove_heap_allocate(&part->heap, 2 * ranks * sizeof(MPI_Request));
    if (!traffic->peers || !traffic->requests) {
        drove_note_failure(part, DROVE_OUT_OF_MEMORY, "no memory for a list of the ranks");
        return;
    }
    traffic->sent = traffic->peers + ranks;
    traffic->received = traffic->sent + ranks;
}

void drove_free_traffic(Part *part, Traffic *traffic) {
    drove_heap_free(&part->heap, traffic->peers);
    drove_heap_free(&part->heap, (void *)traffic->requests);
    drove_heap_free(&part->heap, traffic->out.at);
    drove_heap_free(&part->heap, traffic->in.at);
}

static void send_words(Part *part, Traffic *traffic, const void *words, int count, int peer,
                       int tag) {
    MPI_Isend(words, count, MPI_UINT32_T, peer, tag, part->communicator,
              &traffic->requests[traffic->request_count++]);
    part->stats.messages++;
    part->stats.bytes += (uint64_t)count * sizeof(uint32_t);
}

static void receive_words(Part *part, Traffic *traffic, void *words, int count, int peer, int tag) {
    MPI_Irecv(words, count, MPI_UINT32_T, peer, tag, part->communicator,
              &traffic->requests[traffic->request_count++]);
}

void drove_trade_counts(Part *part, Traffic *traffic, uint32_t width) {
    if (traffic->peer_count == part->division.ranks) {
        double began = MPI_Wtime();
        MPI_Alltoall(traffic->sent, 1, MPI_INT, traffic->received, 1, MPI_INT, part->communicator);
        part->stats.collectives++;
        part->stats.waiting_seconds += MPI_Wtime() - began;
    } else {
        for (uint32_t p = 0; p < traffic->peer_count; p++) {
            receive_words(part, traffic, &traffic->received[p], 1, traffic->peers[p], TAG_COUNT);
            send_words(part, traffic, &traffic->sent[p], 1, traffic->peers[p], TAG_COUNT);
        }
        drove_finish_trade(part, traffic);
    }
    uint64_t words = 0;
    for (uint32_t p = 0; p < traffic->peer_count; p++)
        words += (uint64_t)traffic->received[p] * width;
    traffic->in.count = 0;
    if (drove_reserve_words(part, &traffic->in, words)) traffic->in.count = (uint32_t)words;
}

void drove_begin_trade(Part *part, Traffic *traffic, uint32_t width) {
    double began = MPI_Wtime();
    size_t in = 0;
    size_t out = 0;
    for (uint32_t p = 0; p < traffic->peer_count; p++) {
        int coming = traffic->received[p] * (int)width;
        int going = traffic->sent[p] * (int)width;
        if (coming)
            receive_words(part, traffic, traffic->in.at + in, coming, traffic->peers[p],
                          TAG_RECORDS);
        if (going)
            send_words(part, traffic, traffic->out.at + out, going, traffic->peers[p], TAG_RECORDS);
        in += (size_t)coming;
        out += (size_t)going;
    }
    part->stats.waiting_seconds += MPI_Wtime() - began;
}

void drove_finish_trade(Part *part, Traffic *traffic) {
    double began = MPI_Wtime();
    MPI_Waitall(traffic->request_count, traffic->requests, MPI_STATUSES_IGNORE);
    traffic->request_count = 0;
    part->stats.waiting_seconds += MPI_Wtime() - began;
}
