#include "accounting.h"

#include <math.h>

void add_to_account(void *context, const drove_loop_part *part) {
    Account *account = context;
    double wall = (double)(part->loop_ended - part->loop_began);
    double on_cpu = fmin((double)part->on_cpu, wall);
    account->busiest = part->worker ? fmax(account->busiest, on_cpu) : on_cpu;
    account->total = part->worker ? account->total + on_cpu : on_cpu;
    /* A loop that was only ever meant for one worker is serial code. */
    if (part->worker + 1 < part->workers || part->wanted == 1) return;
    double mean = account->total / account->workers;
    double mean_of_wanted = account->total / part->wanted;
    double mean_of_woken = account->total / part->workers;
    account->in_loops += wall;
    account->working += mean;
    account->backoff += mean_of_woken - mean_of_wanted;
    account->imbalance += account->busiest - mean_of_woken + mean_of_wanted - mean;
    account->barrier += wall - account->busiest;
}

/* A worker with no processor is late to start or to finish, so its stolen time shows as barrier. */
Split split_of(const Account *account, double wall, double stolen) {
    if (account->workers == 1) {
        double share = fmin(stolen / wall, 1);
        return (Split){.working = 1 - share, .stolen = share};
    }
    double serial = fmax(wall - account->in_loops, 0);
    double total = account->in_loops + serial;
    double late = fmin(stolen, account->barrier);
    return (Split){.working = (account->working + serial / account->workers) / total,
                   .serial = (serial - serial / account->workers) / total,
                   .imbalance = account->imbalance / total,
                   .barrier = (account->barrier - late) / total,
                   .stolen = (account->backoff + late) / total};
}

/* The split is of the quickest of some windows. So stolen time explains as much as it can of what
 * the timed windows took beyond that. */
void share_out(Metrics *metrics, Split split, double split_ns) {
    double ns = metrics->ns_per_sheep_step;
    double undisturbed = split_ns * (1 - split.stolen);
    double stolen = fmin(fmax(ns - undisturbed, 0), metrics->stolen_share * ns);
    double scale = (ns - stolen) / fmax(1 - split.stolen, 1e-9);
    metrics->working_ns = split.working * scale;
    metrics->lost_serial_ns = split.serial * scale;
    metrics->lost_imbalance_ns = split.imbalance * scale;
    metrics->lost_barrier_ns = split.barrier * scale;
    metrics->lost_stolen_ns = stolen;
}
