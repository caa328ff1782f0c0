#include "printing.h"

#include "cli/messages.h"
#include "ranks.h"
#include "state_rows.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

FILE *set_names_aside(const KernelJob *job, const uint32_t *ids) {
    FILE *names = tmpfile();
    for (size_t i = 0; names && i < job->table.own_count; i++) {
        const char *name = drove_agent_file_id(job->table.file, i);
        fwrite(&ids[i], sizeof *ids, 1, names);
        fwrite(name, 1, strlen(name) + 1, names);
    }
    if (!names || fflush(names) || ferror(names) || fseek(names, 0, SEEK_SET))
        fatal(EXIT_FAILED, "cannot keep the ids in a temporary file: %s", strerror(errno));
    return names;
}

/* The first rank gets them all, and the others none. */
static AgentRow *gather_rows(const KernelJob *job, drove_mpi_flock *flock, size_t total) {
    int count = (int)drove_mpi_count(flock);
    AgentRow *own = allocate((size_t)count, sizeof *own);
    const drove_agents views = views_of_rows(own, (size_t)count, job->options.dimensions);
    drove_error error;
    require(drove_mpi_read(flock, &views, &error), &error);

    int *counts = allocate(2 * (size_t)rank_count(), sizeof *counts);
    int *starts = counts + rank_count();
    MPI_Gather(&count, 1, MPI_INT, counts, 1, MPI_INT, 0, MPI_COMM_WORLD);
    for (int rank = 1; rank < rank_count(); rank++)
        starts[rank] = starts[rank - 1] + counts[rank - 1];
    AgentRow *all = allocate(is_first_rank() ? total : 0, sizeof *all);
    MPI_Datatype row;
    MPI_Type_contiguous(sizeof *own, MPI_BYTE, &row);
    MPI_Type_commit(&row);
    MPI_Gatherv(own, count, row, all, counts, starts, row, 0, MPI_COMM_WORLD);
    MPI_Type_free(&row);
    free(counts);
    free(own);
    return all;
}

static int by_id(const void *a, const void *b) {
    uint32_t one = ((const AgentRow *)a)->id;
    uint32_t other = ((const AgentRow *)b)->id;
    return (one > other) - (one < other);
}

/* Ids that are the rows' numbers say where each goes, which is far quicker than a search. */
static void sort_by_id(const KernelJob *job, AgentRow **rows, size_t count) {
    if (job->by_id) {
        qsort(*rows, count, sizeof **rows, by_id);
        return;
    }
    AgentRow *sorted = allocate(count, sizeof *sorted);
    for (const AgentRow *row = *rows; row < *rows + count; row++)
        if (row->id < count) sorted[row->id] = *row;
    free(*rows);
    *rows = sorted;
}

static void print_rows(const KernelJob *job, AgentRow *rows, const drove_mpi_stats *stats,
                       FILE *names) {
    const double origin[3] = {stats->origin_x, stats->origin_y, stats->origin_z};
    char *name = NULL;
    size_t room = 0;
    print_state_header(job);
    for (size_t i = 0; i < job->table.own_count; i++) {
        AgentRow key;
        if (fread(&key.id, sizeof key.id, 1, names) != 1 || getdelim(&name, &room, 0, names) < 0)
            fatal(EXIT_FAILED, "cannot read the ids back from their temporary file");
        const AgentRow *row = key.id < stats->agents && rows[key.id].id == key.id
                                  ? rows + key.id
                                  : bsearch(&key, rows, stats->agents, sizeof *rows, by_id);
        if (!row) fatal(EXIT_FAILED, "the flock has no agent '%s'", name);
        print_state_row(job, name, row, origin);
    }
    free(name);
    fclose(names);
}

void print_flock(const KernelJob *job, drove_mpi_flock *flock, FILE *names) {
    drove_mpi_stats stats;
    drove_mpi_measure(flock, &stats, sizeof stats);
    AgentRow *rows = gather_rows(job, flock, stats.agents);
    if (is_first_rank()) {
        sort_by_id(job, &rows, stats.agents);
        print_rows(job, rows, &stats, names);
        commit_atomic_file(job->out);
    }
    free(rows);
}
