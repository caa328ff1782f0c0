/* The frame round a save: its signature, version, length and checksum, and what it was made with.
 */
#include "base/errors.h"
#include "base/float_mode.h"
#include "create.h"
#include "save/archive.h"
#include "sim.h"

enum { FORMAT = 1, LABEL_BYTES = 20, CHECKSUM_BYTES = 8 };
#define SIGNATURE 0x0a1a45564f524489u /* "\x89DROVE\x1a\n": a copy made as text spoils it */

typedef struct Label {
    uint64_t signature, length;
    uint32_t format;
} Label;

typedef struct Setting {
    uint64_t seed, ground;
    double step_seconds, remainder;
    Point origin;
    float grass_span;
} Setting;

static void pass_label(Archive *archive, Label *label) {
    drove_pass_long(archive, &label->signature);
    drove_pass_word(archive, &label->format);
    drove_pass_long(archive, &label->length);
}

static void pass_setting(Archive *archive, Setting *setting) {
    drove_pass_long(archive, &setting->seed);
    drove_pass_long(archive, &setting->ground);
    drove_pass_double(archive, &setting->step_seconds);
    drove_pass_double(archive, &setting->remainder);
    drove_pass_double(archive, &setting->origin.x);
    drove_pass_double(archive, &setting->origin.y);
    drove_pass_word(archive, &setting->grass_span);
}

static Archive write_all(drove_sim *sim, void *bytes, uint64_t length, double remainder) {
    FloatMode mode = drove_float_mode_enter();
    Archive archive = {.target = bytes};
    Label label = {SIGNATURE, length, FORMAT};
    Setting setting = {sim->seed, sim->ground->fingerprint, sim->step_seconds,
                       remainder, sim->ground->origin,      sim->grass.side * GRASS_CELL};
    pass_label(&archive, &label);
    pass_setting(&archive, &setting);
    drove_pass_contents(&archive, sim, (Vec){0, 0});
    uint64_t checksum = archive.digest;
    drove_pass_long(&archive, &checksum);
    drove_float_mode_leave(mode);
    return archive;
}

uint64_t drove_sim_hash(drove_sim *sim) { return write_all(sim, NULL, 0, 0).digest; }

size_t drove_sim_save(drove_sim *sim, void *bytes, size_t capacity) {
    size_t length = write_all(sim, NULL, 0, 0).used;
    if (bytes && length <= capacity) write_all(sim, bytes, length, sim->remainder);
    return length;
}

static drove_status check_frame(const void *bytes, size_t length, drove_error *error) {
    Archive archive = {.source = bytes, .length = length};
    Label label = {0};
    pass_label(&archive, &label);
    if (length >= sizeof label.signature && label.signature != SIGNATURE)
        return drove_fail(error, DROVE_BAD_INPUT, "this is not a saved state of drove");
    if (length < LABEL_BYTES + CHECKSUM_BYTES)
        return drove_fail(error, DROVE_BAD_INPUT, "the saved state is cut off after %zu bytes",
                          length);
    if (label.format > FORMAT)
        return drove_fail(error, DROVE_UNSUPPORTED,
                          "the saved state is of format %u, and drove %s reads up to %d: it needs "
                          "a later release",
                          label.format, drove_version(), FORMAT);
    if (label.length != length)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the saved state is %s: it has %zu bytes, and should have %llu",
                          length < label.length ? "cut off" : "damaged", length,
                          (unsigned long long)label.length);
    for (uint32_t word; archive.used < length - CHECKSUM_BYTES;) drove_pass_word(&archive, &word);
    uint64_t wanted = archive.digest, checksum = 0;
    drove_pass_long(&archive, &checksum);
    if (checksum != wanted)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the saved state is damaged: its checksum is wrong");
    return DROVE_OK;
}

static drove_status fill(drove_sim *sim, Archive *archive, const Setting *setting) {
    if (setting->ground != sim->ground->fingerprint ||
        !in_range(sim->ground->origin, setting->origin))
        return drove_fail(archive->error, DROVE_BAD_INPUT,
                          "the state was saved on other ground: the fields, fences, gates, "
                          "obstacles or grass differ");
    drove_expect(archive, fabs(setting->remainder) <= setting->step_seconds, "clock");
    sim->remainder = setting->remainder;
    drove_pass_contents(archive, sim, to_local(sim->ground->origin, setting->origin));
    drove_expect(archive, archive->used == archive->length, "length");
    return archive->status;
}

drove_status drove_sim_load(const drove_sim_options *options, const void *bytes, size_t length,
                            drove_sim **sim, drove_error *error) {
    if (!bytes || !sim) return drove_fail_null(error, bytes ? "sim" : "bytes");
    *sim = NULL;
    drove_sim_options own;
    drove_status status = drove_take_sim_options(&own, options, error);
    if (status == DROVE_OK) status = check_frame(bytes, length, error);
    if (status != DROVE_OK) return status;

    Archive archive = {
        .source = bytes, .length = length - CHECKSUM_BYTES, .used = LABEL_BYTES, .error = error};
    Setting setting = {0};
    pass_setting(&archive, &setting);
    if (!is_sound(&archive)) return archive.status;
    own.seed = setting.seed, own.step_seconds = setting.step_seconds,
    own.grass_span = setting.grass_span;
    status = drove_sim_create(&own, sim, error);
    if (status != DROVE_OK) return status;
    FloatMode mode = drove_float_mode_enter();
    status = fill(*sim, &archive, &setting);
    drove_float_mode_leave(mode);
    if (status == DROVE_OK) return status;
    drove_sim_destroy(*sim);
    *sim = NULL;
    return status;
}
