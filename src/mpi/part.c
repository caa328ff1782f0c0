#include "part.h"

#include <stdarg.h>
#include <stdio.h>

bool drove_note_status(Part *part, drove_status status, const drove_error *error) {
    if (status != DROVE_OK) drove_note_failure(part, status, "%s", error->message);
    return is_valid(part);
}

void drove_note_failure(Part *part, drove_status status, const char *format, ...) {
    if (!is_valid(part)) return;
    part->status = status;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(part->error.message, sizeof part->error.message, format, arguments);
    va_end(arguments);
}

void drove_reduce(Part *part, void *values, int count, MPI_Datatype type, MPI_Op operation) {
    double began = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, values, count, type, operation, part->communicator);
    part->stats.collectives++;
    part->stats.waiting_seconds += MPI_Wtime() - began;
}

int drove_agree(Part *part, int flag) {
    const int ranks = (int)part->division.ranks;
    int greatest[2] = {is_valid(part) ? 0 : ranks - (int)part->rank, flag};
    drove_reduce(part, greatest, 2, MPI_INT, MPI_MAX);
    if (!greatest[0]) return greatest[1];
    int first = ranks - greatest[0];
    int status = (int)part->status;
    drove_error error = part->error;
    MPI_Bcast(&status, 1, MPI_INT, first, part->communicator);
    MPI_Bcast(error.message, sizeof error.message, MPI_CHAR, first, part->communicator);
    /* One that rank 0 has is most likely everyone's. */
    part->status = DROVE_OK;
    if (first)
        drove_note_failure(part, (drove_status)status, "rank %d: %s", first, error.message);
    else
        drove_note_failure(part, (drove_status)status, "%s", error.message);
    return -1;
}

drove_status drove_take_status(Part *part, drove_error *error) {
    drove_status status = part->status;
    if (status != DROVE_OK && error) *error = part->error;
    part->status = DROVE_OK;
    return status;
}

bool drove_reserve_words(Part *part, Words *words, uint64_t count) {
    if (count <= INT32_MAX && drove_heap_reserve(&part->heap, (void **)&words->at, &words->capacity,
                                                 (uint32_t)count, sizeof *words->at))
        return true;
    drove_note_failure(part, DROVE_OUT_OF_MEMORY, "no memory for %.0f MB of agents in transit",
                       (double)count * 4e-6);
    return false;
}
