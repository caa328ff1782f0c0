#include "save/images.h"

#include "people/people.h"
#include "state/scratch.h"

/* They are from the last time that portals were crossed. `place` is where a body is in the arrays.
 */
static void serialize_images_of(Archive *archive, const drove_arrays *arrays, uint32_t own_columns,
                                uint32_t place) {
    Vec shifts = {0, 0};
    bool is_kept = !archive->is_laid_anew;
    float *first = arrays->extra[own_columns + 1];
    float *second = arrays->extra[own_columns + 2];
    if (is_kept) shifts = (Vec){first[place], second[place]};
    drove_serialize_vec(archive, &shifts, (float)DROVE_MAX_RANGE);
    if (!is_kept) return;
    first[place] = shifts.x;
    second[place] = shifts.y;
}

static void serialize_need_of_images(Archive *archive, bool *needs_images) {
    uint32_t word = *needs_images;
    drove_serialize_word(archive, &word);
    *needs_images = word || archive->is_laid_anew;
}

void drove_serialize_images(Archive *archive, drove_sim *sim) {
    if (!archive->has_heights || !is_valid(archive)) return;
    SheepColumns sheep = drove_sheep_columns(sim);
    const uint32_t *places = places_scratch(sim, &sheep);
    serialize_need_of_images(archive, &sim->needs_images);
    for (uint32_t n = 0; n < sheep.count; n++)
        serialize_images_of(archive, &sheep.kernel, COLUMN_COUNT, places[n]);
    if (!drove_sim_count_people(sim)) return;
    PeopleColumns people = drove_people_columns(sim->people);
    serialize_need_of_images(archive, &sim->people->needs_images);
    for (uint32_t i = 0; i < people.count; i++) aim_of(&people, i)->place = i;
    for (uint32_t n = 0; n < people.count; n++)
        serialize_images_of(archive, &people.kernel, PERSON_COLUMNS, people.aims[n].place);
}
