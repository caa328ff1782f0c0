#include "records.h"

#include "base/views.h"

#include <string.h>

static uint32_t vector_fields(Field x, uint32_t dimensions) {
    return ((1u << dimensions) - 1) << x;
}

uint32_t drove_fields_of(const drove_agents *agents, uint32_t dimensions) {
    uint32_t fields =
        1u << FIELD_ID | vector_fields(FIELD_X, dimensions) | vector_fields(FIELD_VX, dimensions);
#define NOTE_VECTOR(NAME, name)                                                                    \
    fields |= agents->name.x ? vector_fields(FIELD_##NAME##_X, dimensions) : 0;
#define NOTE_VALUE(NAME, name, ...) fields |= agents->name.data ? 1u << FIELD_##NAME : 0;
    FOR_EACH_OPTIONAL_VECTOR(NOTE_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(NOTE_VALUE)
    if (agents->has_wanted.data) fields |= vector_fields(FIELD_WANTED_X, dimensions);
    return fields;
}

void drove_pack(Part *part, const drove_arrays *a, const uint32_t *places, uint32_t count,
                Words *records) {
    const void *columns[FIELD_COUNT] = {[FIELD_ID] = a->id};
    /* Another rank's agents may have been given a field that these were not. */
    uint32_t defaults[FIELD_COUNT] = {0};
#define TAKE_PART(NAME, name) columns[FIELD_##NAME] = a->name;
#define TAKE_VECTOR(NAME, name)                                                                    \
    TAKE_PART(NAME##_X, name##_x) TAKE_PART(NAME##_Y, name##_y) TAKE_PART(NAME##_Z, name##_z)
#define TAKE_VALUE(NAME, name, type, unset, ...)                                                   \
    TAKE_PART(NAME, name) memcpy(&defaults[FIELD_##NAME], &(type){unset}, sizeof(type));
    FOR_EACH_MOTION_COLUMN(TAKE_PART)
    FOR_EACH_OPTIONAL_VECTOR(TAKE_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(TAKE_VALUE)
    defaults[FIELD_HAS_WANTED] = a->wanted_x != NULL;
    const size_t width = words_in_record(part->fields);
    if (!count || !drove_reserve_words(part, records, records->count + (uint64_t)count * width))
        return;
    uint32_t *word = records->at + records->count;
    for (uint32_t left = part->fields; left; left &= left - 1, word++) {
        Field field = (Field)lowest_set_bit(left);
        const uint32_t *column = columns[field];
        const uint32_t unset = defaults[field];
        for (uint32_t n = 0; n < count; n++)
            memcpy(word + n * width, column ? column + (places ? places[n] : n) : &unset,
                   sizeof unset);
    }
    records->count += count * (uint32_t)width;
}

static drove_vectors vector_from(const drove_values parts[AXES]) {
    return drove_floats3(parts[0].data, parts[1].data, parts[2].data, parts->stride);
}

static drove_agents view_of_records(uint32_t fields, const uint32_t *records, uint32_t count) {
    const size_t stride = words_in_record(fields) * sizeof *records;
    drove_values of[FIELD_COUNT];
    for (uint32_t field = 0; field < FIELD_COUNT; field++)
        of[field] = drove_strided(fields >> field & 1 ? records++ : NULL, stride);
    drove_agents agents = {.size = sizeof agents,
                           .count = count,
                           .position = vector_from(&of[FIELD_X]),
                           .velocity = vector_from(&of[FIELD_VX]),
                           .id = of[FIELD_ID]};
#define VIEW_VECTOR(NAME, name) agents.name = vector_from(&of[FIELD_##NAME##_X]);
#define VIEW_VALUE(NAME, name, ...) agents.name = of[FIELD_##NAME];
    FOR_EACH_OPTIONAL_VECTOR(VIEW_VECTOR)
    FOR_EACH_OPTIONAL_VALUE(VIEW_VALUE)
    return agents;
}

void drove_unpack(Part *part, drove_flock *flock, const uint32_t *records, uint32_t count,
                  uint32_t first_ghost, Words *handles) {
    /* The flags of the ghosts lie after the new handles until the agents are added. */
    if (!count || !is_valid(part) ||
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
    if (!drove_note_status(part, drove_flock_restore(flock, &agents, &error), &error)) return;
    handles->count += 2 * count;
}
