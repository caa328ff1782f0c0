#include "save/queues.h"

#include "people/queues.h"

static bool has_queues(const drove_sim *sim) { return sim->crowd && sim->crowd->queues; }

void drove_serialize_capacities(Archive *archive, drove_sim *sim) {
    uint32_t has_any = has_queues(sim);
    drove_serialize_count(archive, &has_any, sim->ground->gate_count > 0, 0);
    for (uint32_t gate = 0; has_any && gate < sim->ground->gate_count && is_valid(archive);
         gate++) {
        Queue queue = is_loading(archive) ? (Queue){0} : sim->crowd->queues->gates[gate];
        drove_serialize_double(archive, &queue.service_seconds);
        drove_serialize_double(archive, &queue.max_flow);
        if (is_loading(archive) && is_valid(archive))
            archive->status = drove_sim_set_gate_capacity(sim, gate, queue.service_seconds,
                                                          queue.max_flow, archive->error);
    }
}

static bool is_length(float metres) { return metres >= 0 && metres <= DROVE_MAX_MAGNITUDE; }

static void serialize_queuer(Archive *archive, const drove_sim *sim, Queuer *queuer) {
    const Site *site = &sim->router.site;
    Approach *approach = &queuer->approach;
    uint32_t flags =
        queuer->is_new | queuer->is_last << 1 | queuer->may_choose << 2 | queuer->faces_others << 3;
    void *words[] = {&approach->wall, &approach->side, &queuer->gap,
                     &queuer->hold,   &queuer->file,   &flags};
    for (size_t n = 0; n < sizeof words / sizeof words[0]; n++)
        drove_serialize_word(archive, words[n]);
    drove_serialize_double(archive, &queuer->held_since);
    drove_serialize_corner(archive, &queuer->at);
    queuer->is_new = flags & 1;
    queuer->is_last = flags >> 1 & 1;
    queuer->may_choose = flags >> 2 & 1;
    queuer->faces_others = flags >> 3 & 1;
    drove_expect(archive,
                 archive->is_laid_anew ||
                     (approach->wall < site->base->wall_count && fabsf(approach->side) == 1 &&
                      site->has_capacity[wall_of(sim, *approach)->gate_slot] &&
                      is_length(queuer->gap) && is_length(queuer->hold) &&
                      is_length(queuer->file) && queuer->held_since >= 0),
                 "queue");
}

static void save_list(Archive *archive, const drove_sim *sim, const Queue *queue) {
    const Queuer *all = sim->crowd->queues->queuers;
    for (uint32_t record = queue->first; record != NO_QUEUER; record = all[record].next)
        if (keeps_place(sim, record)) drove_serialize_word(archive, &people_of(sim)[record].id);
    drove_serialize_word(archive, &(uint32_t){NO_QUEUER});
}

static void load_list(Archive *archive, const drove_sim *sim) {
    for (;;) {
        uint32_t id = 0;
        drove_serialize_word(archive, &id);
        if (id == NO_QUEUER || !is_valid(archive)) return;
        if (archive->is_laid_anew) continue;
        const Member *member = drove_find_member(&sim->people, id);
        const bool is_right = member && keeps_place(sim, member->record) &&
                              sim->crowd->queues->queuers[member->record].queue == NO_QUEUE;
        drove_expect(archive, is_right, "queue");
        if (is_right) drove_list_queuer(sim, people_of(sim) + member->record);
    }
}

static void serialize_queue(Archive *archive, drove_sim *sim, uint32_t gate) {
    Queue *queue = &sim->crowd->queues->gates[gate];
    float *wait = &sim->router.site.queue_seconds[gate + 1];
    drove_serialize_double(archive, &queue->free_at);
    drove_serialize_long(archive, &queue->passed);
    drove_serialize_word(archive, &queue->tail);
    drove_serialize_word(archive, wait);
    drove_expect(archive,
                 isfinite(queue->free_at) && is_length(queue->tail) && *wait >= 0 &&
                     *wait < INFINITY,
                 "queue");
    if (is_loading(archive))
        load_list(archive, sim);
    else
        save_list(archive, sim, queue);
}

/* Where the floors are laid out anew, everyone joins again. */
void drove_serialize_queues(Archive *archive, drove_sim *sim) {
    drove_close_up_members(&sim->people);
    for (uint32_t n = 0; n < sim->people.count && is_valid(archive); n++) {
        Person *person = people_of(sim) + sim->people.members[n].record;
        if (!person->is_in_line) continue;
        drove_expect(archive, has_queues(sim), "queue");
        if (has_queues(sim)) serialize_queuer(archive, sim, queuer_of(sim, person));
        person->is_in_line = !archive->is_laid_anew;
    }
    if (!has_queues(sim)) return;
    for (uint32_t gate = 0; gate < sim->ground->gate_count && is_valid(archive); gate++)
        serialize_queue(archive, sim, gate);
    drove_serialize_word(archive, &sim->crowd->queues->longest);
    drove_serialize_word(archive, &sim->router.site.longest_queue);
    drove_expect(archive,
                 is_length(sim->crowd->queues->longest) && sim->router.site.longest_queue >= 0 &&
                     sim->router.site.longest_queue < INFINITY,
                 "queue");
    for (uint32_t n = 0; is_loading(archive) && n < sim->people.count && is_valid(archive); n++) {
        const uint32_t record = sim->people.members[n].record;
        Queuer *queuer = &sim->crowd->queues->queuers[record];
        if (!people_of(sim)[record].is_in_line || queuer->queue != NO_QUEUE) continue;
        queuer->is_new = sim->crowd->has_marked = true;
        sim->people.is_marked[record] = 1;
    }
}
