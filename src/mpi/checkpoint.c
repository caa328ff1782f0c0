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
    drove_origin origin;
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

/* ---- Saving ---- */

static void write_at(Part *part, const char *path, int flags, off_t offset, const void *bytes,
                     size_t length) {
    if (!length) return;
    int descriptor = open(path, O_WRONLY | O_CLOEXEC | flags, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file || fseeko(file, offset, SEEK_SET) || fwrite(bytes, 1, length, file) != length ||
        fflush(file) || fsync(descriptor))
        note_errno(part, DROVE_BAD_INPUT, path, "write");
    if (file ? fclose(file) : descriptor >= 0 && close(descriptor))
        note_errno(part, DROVE_BAD_INPUT, path, "write");
}

static void save(Part *part, const char *path, const char *partial, uint64_t label,
                 Words *records) {
    const drove_arrays arrays = arrays_of(part->own);
    Header header = {{0},   FORMAT,       part->fields, part->agents,     part->steps,
                     label, part->digest, part->origin, part->max_radius, 0};
    memcpy(header.signature, SIGNATURE, sizeof header.signature);
    drove_pack(part, &arrays, NULL, (uint32_t)arrays.count, records);
    header.checksum = checksum_of(part, &header, records);
    uint64_t count = arrays.count;
    uint64_t end;
    MPI_Scan(&count, &end, 1, MPI_UINT64_T, MPI_SUM, part->communicator);
    if (part->rank == 0) {
        unlink(partial); /* a rank of an earlier run may still be writing to it */
        write_at(part, partial, O_CREAT | O_EXCL, 0, &header, sizeof header);
    }
    if (drove_agree(part, 0) < 0) return;
    write_at(part, partial, 0, offset_of_record(&header, end - count), records->at,
             records->count * sizeof(uint32_t));
    if (drove_agree(part, 0) < 0) return;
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
    if (!is_well(flock) && flock->rank == 0) unlink(partial);
    drove_heap_free(&flock->heap, records.at);
    return drove_take_status(flock, error);
}

/* ---- Loading ---- */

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

static void read_share(Part *part, const char *path, Header *header, Words *records) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        note_errno(part, DROVE_BAD_INPUT, path, "open");
        return;
    }
    check_header(part, path, file, header);
    uint64_t first = header->agents * part->rank / part->division.ranks;
    uint64_t end = header->agents * (part->rank + 1) / part->division.ranks;
    uint64_t words = (end - first) * words_in_record(header->fields);
    if (is_well(part) && words && drove_reserve_words(part, records, words)) {
        records->count = (uint32_t)words;
        if (fseeko(file, offset_of_record(header, first), SEEK_SET) ||
            fread(records->at, sizeof(uint32_t), records->count, file) != words)
            note_errno(part, DROVE_BAD_INPUT, path, "read");
    }
    fclose(file);
}

drove_status drove_mpi_load(drove_mpi_flock *flock, const char *path, uint64_t *label,
                            drove_error *error) {
    if (!flock) return drove_fail_null(error, "flock");
    Header header = {0};
    Words records = {0};
    drove_expect_empty(flock);
    if (!path) drove_note_failure(flock, DROVE_BAD_INPUT, "path is NULL");
    if (path && is_well(flock)) read_share(flock, path, &header, &records);
    if (drove_agree(flock, 0) == 0) {
        if (checksum_of(flock, &header, &records) != header.checksum)
            drove_note_failure(flock, DROVE_BAD_INPUT,
                               "%s: the checkpoint is damaged: its checksum is wrong", path);
        if (header.settings != flock->digest)
            drove_note_failure(flock, DROVE_BAD_INPUT,
                               "%s: the checkpoint was made with other profiles or another world",
                               path);
        drove_agree(flock, 0);
    }
    if (is_well(flock)) {
        flock->fields = header.fields;
        flock->agents = header.agents;
        flock->steps = header.steps;
        flock->origin = header.origin;
        flock->max_radius = (float)header.max_radius;
        drove_settle_in(flock, &records);
    }
    if (is_well(flock) && label) *label = header.label;
    drove_heap_free(&flock->heap, records.at);
    return drove_take_status(flock, error);
}
