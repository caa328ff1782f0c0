/* A checkpoint is a header and then every agent's record, in no order. docs/mpi.md has the format.
 */
#include "base/errors.h"
#include "create.h"
#include "records.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "checkpoints are little-endian"
#endif

enum { FORMAT = 1 };
#define SIGNATURE "drovempi"

typedef struct Header {
    char signature[8];
    uint32_t format, fields;
    uint64_t agents, steps, label, settings;
    double origin[AXES];
    uint64_t steps_since_check, placed; /* as in drove_origin */
    double max_radius;
    uint64_t checksum; /* of all above, plus that of each record */
} Header;

static uint64_t digest_of_words(const void *words, size_t count) {
    uint64_t digest = 0;
    for (size_t n = 0; n < count; n++) {
        uint32_t word;
        memcpy(&word, (const char *)words + n * sizeof word, sizeof word);
        digest = splitmix64(digest ^ word);
    }
    return digest;
}

/* Collective. */
static uint64_t checksum_of(Part *part, const Header *header, const Words *records) {
    const uint32_t width = words_in_record(header->fields);
    uint64_t sum = 0;
    for (size_t first = 0; first < records->count; first += width)
        sum += digest_of_words(records->at + first, width);
    drove_reduce(part, &sum, 1, MPI_UINT64_T, MPI_SUM);
    return sum + digest_of_words(header, offsetof(Header, checksum) / sizeof(uint32_t));
}

static off_t offset_of_record(const Header *header, uint64_t number) {
    return (off_t)(sizeof *header + number * words_in_record(header->fields) * sizeof(uint32_t));
}

static void note_errno(Part *part, drove_status status, const char *path, const char *action) {
    drove_note_failure(part, status, "%s: cannot %s it: %s", path, action, strerror(errno));
}

/* ---- Reading ---- */

static void check_header(Part *part, const char *path, FILE *file, Header *header) {
    const uint32_t always = drove_fields_of(&(drove_agents){0}, 2);
    struct stat facts;
    size_t length = fread(header, 1, sizeof *header, file);
    if (ferror(file) || fstat(fileno(file), &facts))
        note_errno(part, DROVE_BAD_INPUT, path, "read");
    else if (memcmp(header->signature, SIGNATURE, sizeof header->signature) != 0)
        drove_note_failure(part, DROVE_BAD_INPUT, "%s: this is not a checkpoint of drove's", path);
    else if (header->format > FORMAT)
        drove_note_failure(part, DROVE_UNSUPPORTED,
                           "%s: its format is %u, and drove %s reads up to %d", path,
                           header->format, drove_version(), FORMAT);
    else if (length < sizeof *header || header->agents > UINT32_MAX ||
             header->fields >> FIELD_COUNT || (header->fields & always) != always ||
             facts.st_size != offset_of_record(header, header->agents))
        drove_note_failure(part, DROVE_BAD_INPUT, "%s: the checkpoint is cut off or damaged", path);
}

static void read_share(Part *part, const char *path, uint32_t share, Header *header,
                       Words *records) {
    *header = (Header){0};
    records->count = 0;
    FILE *file = fopen(path, "rb");
    if (!file) {
        note_errno(part, DROVE_BAD_INPUT, path, "open");
        return;
    }
    check_header(part, path, file, header);
    uint64_t first = header->agents * share / part->division.ranks;
    uint64_t end = header->agents * (share + 1) / part->division.ranks;
    uint64_t words = (end - first) * words_in_record(header->fields);
    if (is_valid(part) && words && drove_reserve_words(part, records, words)) {
        records->count = (uint32_t)words;
        if (fseeko(file, offset_of_record(header, first), SEEK_SET) ||
            fread(records->at, sizeof(uint32_t), records->count, file) != words)
            note_errno(part, DROVE_BAD_INPUT, path, "read");
    }
    fclose(file);
}

/* Collective. Reads one of as many shares as there are ranks. */
static bool read_checked(Part *part, const char *path, uint32_t share, Header *header,
                         Words *records) {
    if (is_valid(part)) read_share(part, path, share, header, records);
    if (drove_agree(part, 0) < 0) return false;
    if (checksum_of(part, header, records) != header->checksum)
        drove_note_failure(part, DROVE_BAD_INPUT,
                           "%s: the checkpoint is damaged: its checksum is wrong", path);
    return drove_agree(part, 0) == 0;
}

/* ---- Saving ---- */

static void write_header(Part *part, const char *path, const Header *header) {
    unlink(path); /* a rank of an earlier run may still be writing to it */
    FILE *file = fopen(path, "wbx");
    if (!file || fwrite(header, sizeof *header, 1, file) != 1 || fflush(file) ||
        fsync(fileno(file)))
        note_errno(part, DROVE_BAD_INPUT, path, "write");
    if (file && fclose(file)) note_errno(part, DROVE_BAD_INPUT, path, "write");
}

/* NFS caches whole pages, so two hosts could overwrite each other's ends of one. A lock makes a
 * host read afresh, and write back before the next has its turn. MPI's own file I/O does the same,
 * but Open MPI's aborts on a long path, and MPICH's takes a colon in one for a prefix. */
static void write_records(Part *part, const char *path, off_t offset, const Words *records) {
    const off_t page = 1 << 16; /* bytes: the largest that is usual */
    off_t end = offset + (off_t)(records->count * sizeof(uint32_t));
    if (end == offset) return;
    FILE *file = fopen(path, "r+b");
    if (!file) {
        note_errno(part, DROVE_BAD_INPUT, path, "write");
        return;
    }
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset / page * page};
    lock.l_len = (end + page - 1) / page * page - lock.l_start;
    /* A file system with no locks, such as Lustre may be, is still checked by the reading back. */
    while (fcntl(fileno(file), F_SETLKW, &lock) && errno == EINTR) continue;
    if (fseeko(file, offset, SEEK_SET) ||
        fwrite(records->at, sizeof(uint32_t), records->count, file) != records->count ||
        fflush(file) || fsync(fileno(file)))
        note_errno(part, DROVE_BAD_INPUT, path, "write");
    if (fclose(file)) note_errno(part, DROVE_BAD_INPUT, path, "write");
}

static void save(Part *part, const char *path, const char *partial, uint64_t label,
                 Words *records) {
    const drove_arrays arrays = arrays_of(part->own);
    const drove_origin origin = part->origin;
    Header header = {.format = FORMAT,
                     .fields = part->fields,
                     .agents = part->agents,
                     .steps = part->steps,
                     .label = label,
                     .settings = part->digest,
                     .origin = {origin.x, origin.y, origin.z},
                     .steps_since_check = origin.steps,
                     .placed = origin.placed,
                     .max_radius = part->max_radius};
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    drove_pack(part, &arrays, NULL, (uint32_t)arrays.count, records);
    header.checksum = checksum_of(part, &header, records);
    uint64_t count = arrays.count;
    uint64_t end;
    MPI_Scan(&count, &end, 1, MPI_UINT64_T, MPI_SUM, part->communicator);
    if (part->rank == 0) write_header(part, partial, &header);
    if (drove_agree(part, 0) < 0) return;
    write_records(part, partial, offset_of_record(&header, end - count), records);
    if (drove_agree(part, 0) < 0) return;
    /* Each share is read back by a rank that did not write it. */
    if (!read_checked(part, partial, (part->rank + 1) % part->division.ranks, &header, records)) {
        drove_error cause = part->error;
        part->status = DROVE_OK;
        drove_note_failure(part, DROVE_BAD_INPUT,
                           "%s is left as it was, since the new one did not reach the disk whole; "
                           "is that full? (%s)",
                           path, cause.message);
        return;
    }
    if (part->rank == 0 && rename(partial, path))
        note_errno(part, DROVE_BAD_INPUT, path, "replace");
    drove_agree(part, 0);
}

drove_status drove_mpi_save(drove_mpi_flock *flock, const char *path, uint64_t label,
                            drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    char partial[PATH_MAX];
    struct stat old;
    if (!path || !*path ||
        snprintf(partial, sizeof partial, "%s.partial", path) >= (int)sizeof partial)
        drove_note_failure(flock, DROVE_BAD_INPUT, "a checkpoint's path is missing or too long");
    else if (!stat(path, &old) && !S_ISREG(old.st_mode))
        drove_note_failure(flock, DROVE_BAD_INPUT, "%s: a checkpoint must be a plain file", path);
    if (!flock->fields)
        drove_note_failure(flock, DROVE_BAD_INPUT, "the flock has not been given its agents");
    if (drove_agree(flock, 0) < 0) return drove_take_status(flock, error);
    Words records = {0};
    save(flock, path, partial, label, &records);
    if (!is_valid(flock) && flock->rank == 0) unlink(partial);
    drove_heap_free(&flock->heap, records.at);
    return drove_take_status(flock, error);
}

/* ---- Loading ---- */

/* Each vector has a part for each dimension, or none. */
static bool are_whole_vectors(uint32_t fields, uint32_t dimensions) {
    for (uint32_t x = FIELD_X; x <= FIELD_WANTED_X; x += AXES) {
        uint32_t parts = fields >> x & 7;
        if (parts != (1u << dimensions) - 1 && (parts || x <= FIELD_VX)) return false;
    }
    return true;
}

static bool is_possible(const Part *part, const Header *header) {
    bool holds = are_whole_vectors(header->fields, part->division.dimensions) &&
                 header->max_radius >= 0 && header->max_radius <= DROVE_MAX_MAGNITUDE;
    for (uint32_t axis = 0; axis < AXES; axis++)
        holds &= fabs(header->origin[axis]) <= DROVE_MAX_COORDINATE;
    return holds;
}

/* The kernel checks the rest as they are added. */
static bool lie_in_the_world(const Part *part, const Header *header, const Words *records) {
    const uint32_t width = words_in_record(header->fields);
    for (size_t first = 0; first < records->count; first += width) {
        float at[AXES];
        memcpy(at, records->at + first + FIELD_X, sizeof at);
        for (uint32_t axis = 0; axis < AXES; axis++)
            if (part->division.period[axis] > 0 &&
                !(at[axis] >= 0 && at[axis] < part->division.period[axis]))
                return false;
    }
    return true;
}

drove_status drove_mpi_load(drove_mpi_flock *flock, const char *path, uint64_t *label,
                            drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    Header header = {0};
    Words records = {0};
    drove_expect_empty(flock);
    if (!path) drove_note_failure(flock, DROVE_BAD_INPUT, "path is NULL");
    if (read_checked(flock, path ? path : "", flock->rank, &header, &records)) {
        if (header.settings != flock->digest && header.settings != flock->first_digest)
            drove_note_failure(flock, DROVE_BAD_INPUT,
                               "%s: the checkpoint was made with other profiles or another world",
                               path);
        else if (!is_possible(flock, &header) || !lie_in_the_world(flock, &header, &records))
            drove_note_failure(flock, DROVE_BAD_INPUT,
                               "%s: the checkpoint is damaged: no flock could have saved it", path);
        drove_agree(flock, 0);
    }
    if (is_valid(flock)) {
        flock->fields = header.fields;
        flock->agents = header.agents;
        flock->steps = header.steps;
        flock->origin = (drove_origin){header.origin[0],         header.origin[1], header.origin[2],
                                       header.steps_since_check, header.placed,    0};
        flock->max_radius = (float)header.max_radius;
        drove_settle_in(flock, &records);
    }
    if (is_valid(flock) && label) *label = header.label;
    drove_heap_free(&flock->heap, records.at);
    return drove_take_status(flock, error);
}
