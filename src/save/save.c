/* Saves, loads and hashes a simulation. */
#include "api/create.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "save/contents.h"
#include "save/frame.h"
#include "state/sim.h"

static void serialize_sim(Archive *archive, void *sim) { drove_serialize_contents(archive, sim); }

/* What a hash is taken of. */
static Subject bare_subject(drove_sim *sim) {
    const drove_ground *ground = sim->ground;
    return (Subject){SAVED_SIMULATION,
                     ground,
                     {.seed = sim->seed,
                      .ground = {ground->identity.shapes, ground->identity.mesh, 0},
                      .step_seconds = sim->step_seconds,
                      .origin = ground->origin,
                      .grass_span = sim->grass.side * GRASS_CELL,
                      .layout = ground->floors.digest},
                     serialize_sim,
                     sim};
}

uint64_t drove_sim_hash(drove_sim *sim) {
    const Subject subject = bare_subject(sim);
    return drove_hash_subject(&subject);
}

size_t drove_sim_save(drove_sim *sim, void *bytes, size_t capacity) {
    Subject subject = bare_subject(sim);
    subject.settings.remainder = sim->remainder;
    subject.settings.ground = sim->ground->identity;
    memcpy(subject.settings.labels, sim->labels, sizeof sim->labels);
    return drove_save_subject(&subject, bytes, capacity);
}

drove_status drove_sim_set_label(drove_sim *sim, uint32_t index, uint64_t value,
                                 drove_error *error) {
    if (!sim) return drove_fail_null(error, "sim");
    if (index >= DROVE_LABELS)
        return drove_fail(error, DROVE_BAD_INPUT, "there is no label %u; the last is %u", index,
                          DROVE_LABELS - 1);
    sim->labels[index] = value;
    return DROVE_OK;
}

uint64_t drove_sim_label(const drove_sim *sim, uint32_t index) {
    return index < DROVE_LABELS ? sim->labels[index] : 0;
}

static drove_status fill(drove_sim *sim, Archive *archive, const Settings *settings) {
    drove_meet_ground(archive, sim->ground, settings);
    if (!is_valid(archive)) return archive->status;
    memcpy(sim->labels, settings->labels, sizeof sim->labels);
    drove_expect(archive, fabs(settings->remainder) <= settings->step_seconds, "clock");
    sim->remainder = settings->remainder;
    drove_serialize_contents(archive, sim);
    drove_expect(archive, archive->used == archive->length, "length");
    return archive->status;
}

drove_status drove_sim_load(const drove_sim_options *options, const void *bytes, size_t length,
                            drove_sim **sim, drove_error *error) {
    if (!bytes || !sim) return drove_fail_null(error, bytes ? "sim" : "bytes");
    *sim = NULL;
    drove_sim_options own;
    drove_status status = drove_take_sim_options(&own, options, error);
    if (status != DROVE_OK) return status;
    Settings settings;
    Archive archive = drove_open_save(SAVED_SIMULATION, bytes, length, &settings, error);
    if (!is_valid(&archive)) return archive.status;
    own.seed = settings.seed;
    own.step_seconds = settings.step_seconds;
    own.grass_span = settings.grass_span;
    status = drove_sim_create(&own, sim, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    status = fill(*sim, &archive, &settings);
    drove_float_mode_leave(mode);
    if (status == DROVE_OK) return status;
    drove_sim_destroy(*sim);
    *sim = NULL;
    return status;
}
