#include "save/frame.h"

#include "base/errors.h"
#include "base/float_mode.h"

enum { FORMAT = 5, FLOORS_FORMAT = 3, IDENTITY_FORMAT = 4, HEADER_BYTES = 20, CHECKSUM_BYTES = 8 };

/* "\x89DROVE\x1a\n" and "\x89ROUTE\x1a\n": a copy made as text spoils them. */
static const uint64_t signatures[] = {0x0a1a45564f524489u, 0x0a1a4554554f5289u};

typedef struct Header {
    uint64_t signature, length;
    uint32_t format;
} Header;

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
    const size_t labels = archive->format < ROUTES_FORMAT ? 16 : DROVE_LABELS;
    for (size_t l = 0; l < labels; l++) drove_serialize_long(archive, &settings->labels[l]);
}

static Archive write_all(const Subject *subject, Archive archive, uint64_t length) {
    FloatMode mode = drove_float_mode_enter();
    archive.ground = subject->ground;
    archive.format = FORMAT;
    Header header = {signatures[subject->kind], length, archive.format};
    Settings settings = subject->settings;
    serialize_header(&archive, &header);
    serialize_settings(&archive, &settings);
    subject->serialize(&archive, subject->context);
    uint64_t checksum = archive.digest;
    drove_serialize_long(&archive, &checksum);
    drove_float_mode_leave(mode);
    return archive;
}

uint64_t drove_hash_subject(const Subject *subject) {
    return write_all(subject, (Archive){.is_for_hash = true, .digests = true}, 0).digest;
}

size_t drove_save_subject(const Subject *subject, void *bytes, size_t capacity) {
    size_t length = write_all(subject, (Archive){0}, 0).used;
    if (bytes && length <= capacity)
        write_all(subject, (Archive){.target = bytes, .digests = true}, length);
    return length;
}

static drove_status check_frame(Saved kind, const void *bytes, size_t length, drove_error *error) {
    Archive archive = {.source = bytes, .length = length, .digests = true};
    Header header = {0};
    serialize_header(&archive, &header);
    if (length >= sizeof header.signature && header.signature != signatures[kind])
        return drove_fail(error, DROVE_BAD_INPUT, "this is not a saved %s of drove",
                          kind == SAVED_ROUTER ? "router" : "state");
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
    drove_digest_words(&archive, length - CHECKSUM_BYTES);
    uint64_t wanted = archive.digest;
    uint64_t checksum = 0;
    drove_serialize_long(&archive, &checksum);
    if (checksum != wanted)
        return drove_fail(error, DROVE_BAD_INPUT,
                          "the saved state is damaged: its checksum is wrong");
    return DROVE_OK;
}

Archive drove_open_save(Saved kind, const void *bytes, size_t length, Settings *settings,
                        drove_error *error) {
    Archive archive = {
        .source = bytes, .error = error, .status = check_frame(kind, bytes, length, error)};
    *settings = (Settings){0};
    if (!is_valid(&archive)) return archive;
    archive.length = length - CHECKSUM_BYTES;
    Header header = {0};
    serialize_header(&archive, &header);
    archive.format = header.format;
    drove_expect(&archive, header.format > 0, "format");
    serialize_settings(&archive, settings);
    return archive;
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

void drove_meet_ground(Archive *archive, const drove_ground *ground, const Settings *settings) {
    const char *differs = difference(ground, settings, archive->format);
    if (differs) {
        archive->status = drove_fail(archive->error, DROVE_BAD_INPUT,
                                     "the state was saved on other ground: %s", differs);
        return;
    }
    archive->shift = to_local(ground->origin, settings->origin);
    archive->ground = ground;
    archive->is_laid_anew = settings->layout != ground->floors.digest;
}
