#include "state/population.h"

#include "base/errors.h"

/* Hands out the next array of a block, and fills it from the old one. */
static void *carry_over(char **next, const void *old, size_t size, const Population *from,
                        uint32_t capacity) {
    void *array = *next;
    if (old) memcpy(array, old, from->capacity * size);
    memset(*next + from->capacity * size, 0, (capacity - from->capacity) * size);
    *next += capacity * size;
    return array;
}

bool drove_reserve_members(Heap *heap, Population *population, uint32_t more) {
    enum { PADDING = 16, WORD = sizeof(uint32_t) };
    if (population->members && population->listed + more <= population->capacity) return true;
    /* Some room is always spare, so that closing up comes seldom. */
    drove_close_up_members(population);
    const Population old = *population;
    const Kind *kind = old.kind;
    uint32_t needed = old.count + more;
    if (old.members && needed + needed / 16 <= old.capacity) return true;
    uint32_t capacity =
        divide_up(max_u32(needed + needed / 8, old.capacity + old.capacity / 2), PADDING) * PADDING;
    uint64_t each =
        sizeof(Member) + (1 + kind->work_arrays) * (uint64_t)WORD + kind->record_bytes + 1;
    char *next = as_scratch(drove_heap_allocate(heap, capacity * each));
    if (!next) return false;
    population->members = carry_over(&next, old.members, sizeof(Member), &old, capacity);
    population->scratch = carry_over(&next, old.scratch, WORD, &old, capacity);
    for (uint32_t w = 0; w < kind->work_arrays; w++)
        population->work[w] = carry_over(&next, old.work[w], WORD, &old, capacity);
    population->records = carry_over(&next, old.records, kind->record_bytes, &old, capacity);
    population->is_marked = carry_over(&next, old.is_marked, 1, &old, capacity);
    population->capacity = capacity;
    drove_heap_free(heap, old.members);
    return true;
}

void drove_free_population(Heap *heap, Population *population) {
    drove_flock_destroy(population->flock);
    drove_heap_free(heap, population->members);
    *population = (Population){.kind = population->kind};
}

drove_status drove_check_newcomers(const Population *population, size_t count, drove_error *error) {
    const Kind *kind = population->kind;
    if (count <= kind->most - population->count && count <= UINT32_MAX - population->next_id)
        return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT,
                      "a simulation holds at most %u %s at once, and %u in all", kind->most,
                      kind->plural, UINT32_MAX);
}

/* A free record holds the number of the next free one in place of an id. */
static uint32_t take_record(Population *population, uint32_t id) {
    if (!population->kind->record_bytes) return 0;
    bool is_reused = population->records_used > population->count;
    uint32_t number = is_reused ? population->first_free_record : population->records_used++;
    void *record = record_at(population, number);
    if (is_reused) memcpy(&population->first_free_record, record, sizeof id);
    memset(record, 0, population->kind->record_bytes);
    memcpy(record, &id, sizeof id);
    return number;
}

static void free_record(Population *population, uint32_t number) {
    if (!population->kind->record_bytes) return;
    memcpy(record_at(population, number), &population->first_free_record, sizeof number);
    population->first_free_record = number;
    population->is_marked[number] = 0;
}

void drove_enrol(Population *population, uint32_t count) {
    for (uint32_t n = 0; n < count; n++, population->count++) {
        Member *member = &population->members[population->listed++];
        member->id = population->next_id++;
        member->record = take_record(population, member->id);
    }
}

static drove_status add_bodies(const Population *population, NewBodies bodies, drove_error *error) {
    const uint32_t count = bodies.count;
    const Vec *positions = bodies.positions;
    Member *first = population->members + population->listed;
    float *usual_radii = (float *)population->scratch;
    for (uint32_t n = 0; n < count; n++) first[n] = (Member){.id = population->next_id + n};
    for (uint32_t n = 0; !bodies.radii && n < count; n++) usual_radii[n] = DROVE_BODY_RADIUS;
    const void *zeros = &first->record;
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = count;
    agents.position = drove_floats(&positions->x, &positions->y, sizeof *positions);
    agents.radius = drove_strided(bodies.radii ? bodies.radii : usual_radii, 0);
    agents.mass = bodies.masses;
    agents.id = drove_strided(&first->id, sizeof *first);
    agents.handle = drove_strided(&first->handle, sizeof *first);
    if (population->kind->steers_by_force) {
        agents.force = drove_floats(zeros, zeros, sizeof *first);
        agents.profile = drove_strided(zeros, sizeof *first);
        agents.max_speed = agents.profile;
    } else {
        agents.wanted = drove_floats(zeros, zeros, sizeof *first);
    }
    return drove_flock_add(population->flock, &agents, error);
}

drove_status drove_add_members(Heap *heap, Population *population, NewBodies bodies,
                               Newcomers *added, drove_error *error) {
    const uint32_t count = bodies.count;
    *added = (Newcomers){0};
    if (count == 0) return DROVE_OK;
    if (!drove_reserve_members(heap, population, count))
        return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for %u %s",
                          population->count + count, population->kind->plural);
    drove_status status = add_bodies(population, bodies, error);
    if (status != DROVE_OK) return status;
    drove_enrol(population, count);
    population->needs_images = true;
    drove_flock_locate(population->flock, NULL, 0, NULL, &added->arrays, sizeof added->arrays,
                       NULL);
    added->places = (Range){(uint32_t)added->arrays.count - count, (uint32_t)added->arrays.count};
    const Member *first = population->members + population->listed - count;
    for (uint32_t n = 0; population->kind->record_bytes && n < count; n++)
        ((uint32_t *)added->arrays.extra[0])[added->places.begin + n] = first[n].record;
    return DROVE_OK;
}

Member *drove_find_member(const Population *population, uint32_t id) {
    Member *members = population->members;
    if (!population->listed) return NULL;
    uint32_t last = population->listed - 1;
    if (id < members[0].id || id > members[last].id) return NULL;
    /* Ids rise by at least 1, so with few gaps there is little to search. */
    uint32_t low = last - min_u32(members[last].id - id, last);
    for (uint32_t high = min_u32(id - members[0].id, last); low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (members[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return members[low].id == id && members[low].record != REMOVED ? members + low : NULL;
}

uint32_t drove_place_of_member(const Population *population, uint32_t id, drove_arrays *arrays) {
    uint32_t place = 0;
    drove_flock_locate(population->flock, &drove_find_member(population, id)->handle, 1, &place,
                       arrays, sizeof *arrays, NULL);
    return place;
}

drove_status drove_check_ids(const Population *population, const uint32_t *ids, size_t count,
                             drove_error *error) {
    const char *noun = population->kind->singular;
    uint32_t *mention = population->scratch; /* by member; only right for those who are listed */
    if (count && !ids) return drove_fail_null(error, "ids");
    for (size_t n = 0; n < count; n++) {
        const Member *member = drove_find_member(population, ids[n]);
        if (!member)
            return drove_fail(error, DROVE_STALE_HANDLE,
                              "there is no %s %u: that id is gone, or was never given", noun,
                              ids[n]);
        uint32_t *earlier = mention + (member - population->members);
        if (*earlier < n && ids[*earlier] == ids[n])
            return drove_fail(error, DROVE_STALE_HANDLE, "%s %u is listed twice", noun, ids[n]);
        *earlier = (uint32_t)n;
    }
    return DROVE_OK;
}

void drove_close_up_members(Population *population) {
    if (population->listed == population->count) return;
    uint32_t kept = 0;
    for (uint32_t n = 0; n < population->listed; n++) {
        population->members[kept] = population->members[n];
        kept += population->members[n].record != REMOVED;
    }
    population->listed = kept;
}

/* The flock was made with a capacity, so it has its table of handles and cannot refuse. */
void drove_remove_member(drove_sim *sim, Population *population, uint32_t id) {
    Member *member = drove_find_member(population, id);
    if (population->kind->forget)
        population->kind->forget(sim, record_at(population, member->record));
    if (population->flock) drove_flock_remove(population->flock, &member->handle, 1, NULL);
    free_record(population, member->record);
    member->record = REMOVED;
    if (--population->count < population->listed / 2) drove_close_up_members(population);
}

drove_status drove_remove_members(drove_sim *sim, Population *population, const uint32_t *ids,
                                  size_t count, drove_error *error) {
    drove_status status = drove_check_ids(population, ids, count, error);
    for (size_t n = 0; status == DROVE_OK && n < count; n++)
        drove_remove_member(sim, population, ids[n]);
    return status;
}

drove_arrays drove_arrays_of_population(const Population *population) {
    drove_arrays arrays;
    drove_flock_arrays(population->flock, &arrays, sizeof arrays);
    return arrays;
}
