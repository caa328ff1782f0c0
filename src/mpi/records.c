#include "records.h"

#include "base/views.h"

#include <string.h>

static uint32_t vector_fields(Field x, uint32_t dimensions) {
    return ((1u << dimensions) - 1) << x;
}

uint32_t drove_fields_of(const drove_agents *agents, uint32_t dimensions) {
    const void *values[] = {agents->profile.data,   agents->group.data,  agents->max_speed.data,
                            agents->ghost.data,     agents->radius.data, agents->mass.data,
                            agents->has_wanted.data};
    uint32_t fields =
        1u << FIELD_ID | vector_fields(FIELD_X, dimensions) | vector_fields(FIELD_VX, dimensions);
    if (agents->force.x) fields |= vector_fields(FIELD_FORCE_X, dimensions);
    if (agents->wanted.x || agents->has_wanted.data)
        fields |= vector_fields(FIELD_WANTED_X, dimensions);
    for (uint32_t field = FIELD_PROFILE; field < FIELD_COUNT; field++)
        fields |= (uint32_t)(values[field - FIELD_PROFILE] != NULL) << field;
    return fields;
}

void drove_pack(Part *part, const drove_arrays *a, const uint32_t *places, uint32_t count,
                Words *records) {
    const void *columns[FIELD_COUNT] = {
        a->id,      a->x,         a->y,       a->z,        a->vx,       a->vy,        a->vz,
        a->force_x, a->force_y,   a->force_z, a->wanted_x, a->wanted_y, a->wanted_z,  a->profile,
        a->group,   a->max_speed, a->ghost,   a->radius,   a->mass,     a->has_wanted};
    const size_t width = words_in_record(part->fields);
    if (!count || !drove_reserve_words(part, records, records->count + (uint64_t)count * width))
        return;
    uint32_t *word = records->at + records->count;
    for (uint32_t left = part->fields; left; left &= left - 1, word++) {
        Field field = (Field)lowest_set_bit(left);
        const uint32_t *column = columns[field];
        /* Another rank's agents may have been given a field that these were not. */
        uint32_t unset = bits_of_float(field == FIELD_MASS        ? 1
                                       : field == FIELD_MAX_SPEED ? INFINITY
                                                                  : 0);
        if (field == FIELD_HAS_WANTED) unset = a->wanted_x != NULL;
        for (uint32_t n = 0; n < count; n++)
            memcpy(word + n * width, column ? column + (places ? places[n] : n) : &unset,
                   sizeof unset);
    }
    records->count += count * (uint32_t)width;
}

static drove_agents view_of_records(uint32_t fields, const uint32_t *records, uint32_t count) {
    const size_t stride = words_in_record(fields) * sizeof *records;
    drove_values of[FIELD_COUNT];
    for (uint32_t field = 0; field < FIELD_COUNT; field++)
        of[field] = drove_strided(fields >> field & 1 ? records++ : NULL, stride);
    return (drove_agents){
        .size = sizeof(drove_agents),
        .count = count,
        .position = drove_floats3(of[FIELD_X].data, of[FIELD_Y].data, of[FIELD_Z].data, stride),
        .velocity = drove_floats3(of[FIELD_VX].data, of[FIELD_VY].data, of[FIELD_VZ].data, stride),
        .force = drove_floats3(of[FIELD_FORCE_X].data, of[FIELD_FORCE_Y].data,
                               of[FIELD_FORCE_Z].data, stride),
        .wanted = drove_floats3(of[FIELD_WANTED_X].data, of[FIELD_WANTED_Y].data,
                                of[FIELD_WANTED_Z].data, stride),
        .id = of[FIELD_ID],
        .profile = of[FIELD_PROFILE],
        .group = of[FIELD_GROUP],
        .max_speed = of[FIELD_MAX_SPEED],
        .ghost = of[FIELD_GHOST],
        .radius = of[FIELD_RADIUS],
        .mass = of[FIELD_MASS],
        .has_wanted = of[FIELD_HAS_WANTED]};
}

/* Adding takes a tiny velocity for a heading, and rounds it. */
static void restore_motion(const Part *part, drove_flock *flock, const uint32_t *records,
                           uint32_t count) {
    const drove_arrays a = arrays_of(flock);
    float *const columns[] = {a.x, a.y, a.z, a.vx, a.vy, a.vz};
    const size_t width = words_in_record(part->fields);
    for (size_t c = 0; c < sizeof columns / sizeof *columns; c++) {
        if (!columns[c]) continue;
        records++;
        for (uint32_t n = 0; n < count; n++)
            memcpy(columns[c] + a.count - count + n, records + n * width, sizeof(float));
    }
}

void drove_unpack(Part *part, drove_flock *flock, const uint32_t *records, uint32_t count,
                  uint32_t first_ghost, Words *handles) {
    /* The flags of the ghosts lie after the new handles until the agents are added. */
    if (!count || !is_well(part) ||
        !drove_reserve_words(part, handles, handles->count + 3 * (uint64_t)count))
        return;
    drove_agents agents = view_of_records(part->fields, records, count);
    agents.handle = drove_strided(handles->at + handles->count, 0);
    if (first_ghost != UINT32_MAX) {
        uint32_t *flags = handles->at + handles->count + 2 * (size_t)count;
        for (uint32_t n = 0; n < count; n++)
            flags[n] = n >= first_ghost || word_at(&agents.ghost, n, 0);
        agents.ghost = drove_strided(flags, 0);
    }
    drove_error error;
    arrays_of(flock); /* closes the gaps that removals left, so that these go at the very end */
    if (!drove_note_status(part, drove_flock_add(flock, &agents, &error), &error)) return;
    handles->count += 2 * count;
    restore_motion(part, flock, records, count);
}
