/* The frame round a save: its signature, version, length and checksum, and what it was made with.
 */
#include "api/create.h"
#include "base/errors.h"
#include "base/float_mode.h"
#include "save/contents.h"
#include "state/sim.h"

enum { FORMAT = 4, FLOORS_FORMAT = 3, IDENTITY_FORMAT = 4, HEADER_BYTES = 20, CHECKSUM_BYTES = 8 };
#define SIGNATURE 0x0a1a45564f524489u /* "\x89DROVE\x1a\n": a copy made as text spoils it */

typedef struct Header {
    uint64_t signature, length;
    uint32_t format;
} Header;

typedef struct Settings {
    uint64_t seed;
    GroundIdentity ground;
    double step_seconds, remainder;
    Point origin;
    float grass_span;
    uint64_t layout; /* of the floors, or 0 */
    uint64_t labels[DROVE_LABELS];
} Settings;

static void serialize_header(Archive *archive, Header *header) {
    drove_serialize_long(archive, &header->signature);
    drove_serialize_word(archive, &header->format);
    drove_serialize_long(archive, &header->length);
}

static void serialize_settings(Archive *archive, Settings *settings) {
    drove_serialize_long(archive, &settings->seed);
    drove_serialize_long(archive, &settings->ground.shapes);
    drove_serialize_double(archive, &settings->step_seconds);
    drove_serialize_double(archive, &settings->remainder);
    drove_serialize_double(archive, &settings->origin.x);
    drove_serialize_double(archive, &settings->origin.y);
    drove_serialize_word(archive, &settings->grass_span);
    if (archive->format >= FLOORS_FORMAT) drove_serialize_long(archive, &settings->layout);
    archive->has_heights = settings->layout != 0;
    if (archive->format < IDENTITY_FORMAT) return;
    drove_serialize_long(archive, &settings->ground.mesh);
    drove_serialize_long(archive, &settings->ground.source);
    for (size_t l = 0; l < DROVE_LABELS; l++) drove_serialize_long(archive, &settings->labels[l]);
}

/* What a hash is taken of. */
static Settings bare_settings(const drove_sim *sim) {
    const drove_ground *ground = sim->ground;
    return (Settings){.seed = sim->seed,
                      .ground = {ground->identity.shapes, ground->identity.mesh, 0},
                      .step_seconds = sim->step_seconds,
                      .origin = ground->origin,
                      .grass_span = sim->grass.side * GRASS_CELL,
                      .layout = ground->floors.digest};
}

static Archive write_all(drove_sim *sim, Archive archive, uint64_t length, Settings settings) {
    FloatMode mode = drove_float_mode_enter();
    archive.ground = sim->ground;
    archive.format = FORMAT;
    Header header = {SIGNATURE, length, archive.format};
    serialize_header(&archive, &header);
    serialize_settings(&archive, &settings);
    drove_serialize_contents(&archive, sim);
    uint64_t checksum = archive.digest;
    drove_serialize_long(&archive, &checksum);
    drove_float_mode_leave(mode);
    return archive;
}

uint64_t drove_sim_hash(drove_sim *sim) {
    return write_all(sim, (Archive){.is_for_hash = true}, 0, bare_settings(sim)).digest;
}

size_t drove_sim_save(drove_sim *sim, void *bytes, size_t capacity) {
    Settings settings = bare_settings(sim);
    settings.remainder = sim->remainder;
    settings.ground = sim->ground->identity;
    memcpy(settings.labels, sim->labels, sizeof sim->labels);
    size_t length = write_all(sim, (Archive){0}, 0, settings).used;
    if (bytes && length <= capacity) write_all(sim, (Archive){.target = bytes}, length, settings);
    return length;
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

static drove_status check_frame(const void *bytes, size_t length, drove_error *error) {
    Archive archive = {.source = bytes, .length = length};
    Header header = {0};
    serialize_header(&archive, &header);
    if (length >= sizeof header.signature && header.signature != SIGNATURE)
        return drove_fail(error, DROVE_BAD_INPUT, "this is not a saved state of drove");
    if (length < HEADER_BYTES + CHECKSUM_BYTES)
        return drove_fail(error, DROVE_BAD_INPUT, "the saved state is cut off after %zu bytes",
                          length);
    if (header.format > FORMAT)
        return drove_fail(error, DROVE_UNSUPPORTED,
                          "the saved state is of format %u, and drove %s reads up to %d: it needs "
                          "a later release",
                          header.format, drove_version(), FORMAT);
    if (header.length != length)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the saved state is %s: it has %zu bytes, and should have %llu",
                          length < header.length ? "cut off" : "damaged", length,
                          (unsigned long long)header.length);
    for (uint32_t word; archive.used < length - CHECKSUM_BYTES;)
        drove_serialize_word(&archive, &word);
    uint64_t wanted = archive.digest;
    uint64_t checksum = 0;
    drove_serialize_long(&archive, &checksum);
    if (checksum != wanted)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the saved state is damaged: its checksum is wrong");
    return DROVE_OK;
}

/* What differs between a save's ground and this one, or NULL. */
static const char *difference(const drove_ground *ground, const Settings *settings,
                              uint32_t format) {
    GroundIdentity own = ground->identity;
    GroundIdentity saved = settings->ground;
    bool is_identified = format >= IDENTITY_FORMAT;
    if (!in_range(ground->origin, settings->origin)) return "it is far from this one";
    /* An earlier format knows outlines only as its release cut them up. */
    if (own.source && (is_identified ? own.source == saved.source : !own.mesh)) return NULL;
    if (own.shapes != saved.shapes) return "the fields, fences, gates, obstacles or grass differ";
    return is_identified && own.mesh != saved.mesh
               ? "the navmesh differs, or its level is baked with other settings"
               : NULL;
}

static drove_status fill(drove_sim *sim, Archive *archive, const Settings *settings) {
    const char *differs = difference(sim->ground, settings, archive->format);
    if (differs)
        return drove_fail(archive->error, DROVE_BAD_INPUT,
                          "the state was saved on other ground: %s", differs);
    memcpy(sim->labels, settings->labels, sizeof sim->labels);
    drove_expect(archive, fabs(settings->remainder) <= settings->step_seconds, "clock");
    sim->remainder = settings->remainder;
    archive->shift = to_local(sim->ground->origin, settings->origin);
    archive->ground = sim->ground;
    archive->is_laid_anew = settings->layout != sim->ground->floors.digest;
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
    if (status == DROVE_OK) status = check_frame(bytes, length, error);
    if (status != DROVE_OK) return status;

    Archive archive = {.source = bytes, .length = length - CHECKSUM_BYTES, .error = error};
    Header header = {0};
    serialize_header(&archive, &header);
    archive.format = header.format;
    drove_expect(&archive, header.format > 0, "format");
    Settings settings = {0};
    serialize_settings(&archive, &settings);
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
