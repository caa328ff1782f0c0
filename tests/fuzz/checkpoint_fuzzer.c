/* libFuzzer's way in to the reader of MPI's checkpoints, on one rank. */
#include "base/numbers.h"

#include <drove/mpi.h>
#include <stdio.h>
#include <stdlib.h>

/* In bytes, as docs/mpi.md has them. */
enum { FIELDS = 12, AGENTS = 16, LABEL = 32, SETTINGS = 40, CHECKSUM = 96, HEADER = 104 };
enum { OPEN, WRAPPED, VOLUME, WORLDS };

static const char path[] = "fuzz.checkpoint";

static drove_mpi_flock *empty_flock(uint32_t world) {
    drove_options options;
    drove_options_init(&options, sizeof options);
    options.threads = 1;
    options.dimensions = world == VOLUME ? 3 : 2;
    options.wrap_x = options.wrap_y = world == WRAPPED ? 40 : 0;
    drove_mpi_flock *flock;
    if (drove_mpi_create(MPI_COMM_WORLD, &options, NULL, 0, &flock, NULL) != DROVE_OK) abort();
    return flock;
}

/* From a checkpoint of that world's own. */
static uint64_t settings_of(uint32_t world) {
    float zero = 0;
    uint32_t id = 0;
    drove_agents agents;
    drove_agents_init(&agents, sizeof agents);
    agents.count = 1;
    agents.position = drove_floats(&zero, &zero, 0);
    agents.position.z = drove_strided(world == VOLUME ? &zero : NULL, 0);
    agents.id = drove_strided(&id, 0);
    drove_mpi_flock *flock = empty_flock(world);
    if (drove_mpi_add(flock, &agents, NULL) || drove_mpi_save(flock, path, 0, NULL)) abort();
    drove_mpi_destroy(flock);
    uint64_t settings;
    FILE *file = fopen(path, "rb");
    if (!file || fseek(file, SETTINGS, SEEK_SET) || !fread(&settings, sizeof settings, 1, file))
        abort();
    fclose(file);
    return settings;
}

static uint64_t digest_of(const uint8_t *bytes, size_t length) {
    uint64_t digest = 0;
    for (size_t at = 0; at < length; at += 4) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        digest = splitmix64(digest ^ word);
    }
    return digest;
}

/* Or nothing would get past the checks of the frame. Returns the new length. */
static size_t mend(uint8_t *bytes, size_t length, uint64_t settings) {
    uint32_t fields;
    memcpy(&fields, bytes + FIELDS, sizeof fields);
    size_t record = 4 * (size_t)__builtin_popcount(fields);
    uint64_t agents = record ? (length - HEADER) / record : 0;
    memcpy(bytes + AGENTS, &agents, sizeof agents);
    memcpy(bytes + SETTINGS, &settings, sizeof settings);
    uint64_t checksum = digest_of(bytes, CHECKSUM);
    for (size_t n = 0; n < agents; n++) checksum += digest_of(bytes + HEADER + n * record, record);
    memcpy(bytes + CHECKSUM, &checksum, sizeof checksum);
    return HEADER + agents * record;
}

static void end_mpi(void) { MPI_Finalize(); }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static uint64_t settings[WORLDS];
    if (!*settings) {
        MPI_Init(NULL, NULL);
        atexit(end_mpi);
        for (uint32_t world = 0; world < WORLDS; world++) settings[world] = settings_of(world);
    }
    uint8_t *copy = memcpy(malloc(length + 1), bytes, length);
    uint32_t world = length >= HEADER ? bytes[LABEL] % WORLDS : OPEN;
    if (length >= HEADER) length = mend(copy, length, settings[world]);
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(copy, 1, length, file) != length || fclose(file)) abort();
    free(copy);
    drove_mpi_flock *flock = empty_flock(world);
    drove_error error = {0};
    drove_status status = drove_mpi_load(flock, path, NULL, &error);
    if (status != DROVE_OK && !*error.message) abort();
    for (int step = 0; status == DROVE_OK && step < 3; step++)
        status = drove_mpi_step(flock, 0.1f, NULL);
    drove_mpi_destroy(flock);
    return 0;
}
