/* An agent file's ids: that they differ, and what becomes of them when a track is cut to a frame.
 */
#include "io/csv/agent_file.h"
#include "io/csv/instants.h"

static const char *after_text(const char *text) { return text + strlen(text) + 1; }

typedef struct IdLine {
    const char *id;
    size_t line, row;
} IdLine;

static int by_id_then_line(const void *left, const void *right) {
    const IdLine *a = left;
    const IdLine *b = right;
    int order = strcmp(a->id, b->id);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

/* The rows' ids, and then `more_count` from `more`. NULL if there is no memory. */
static IdLine *sorted_ids(const drove_agent_file *file, const char *more, size_t more_count) {
    IdLine *ids = malloc((file->count + more_count + 1) * sizeof *ids);
    if (!ids) return NULL;
    for (size_t i = 0; i < file->count; i++)
        ids[i] = (IdLine){drove_agent_file_id(file, i), rows_of(file)[i].line, i};
    for (size_t i = 0; i < more_count; i++, more = after_text(more))
        ids[file->count + i] = (IdLine){.id = more};
    qsort(ids, file->count + more_count, sizeof *ids, by_id_then_line);
    return ids;
}

static uint64_t hash_of(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 0x100000001b3u; /* as FNV-1a */
    return splitmix64(hash);
}

/* Numbered rows nearly always are, and then differ. */
static bool ids_are_rising(const drove_agent_file *file) {
    size_t last_length = 0;
    const char *last = "";
    for (size_t i = 0; i < file->count; i++) {
        const char *id = drove_agent_file_id(file, i);
        size_t length = strlen(id);
        if (length < last_length || (length == last_length && strcmp(last, id) >= 0)) return false;
        last = id;
        last_length = length;
    }
    return true;
}

/* Repeated ids usually mean a whole track, with a row per time, where one frame was wanted. */
drove_status drove_check_ids_differ(const drove_agent_file *file, const Source *source) {
    const Row *rows = rows_of(file);
    if (ids_are_rising(file)) return DROVE_OK;
    /* Each slot has half of an id's hash above its row, from 1. */
    const size_t mask = ((size_t)2 << bit_width((uint32_t)file->count)) - 1;
    uint64_t *slots = calloc(mask + 1, sizeof *slots);
    if (!slots) return source_out_of_memory(source);
    drove_status status = DROVE_OK;
    for (size_t i = 0; i < file->count && status == DROVE_OK; i++) {
        const char *id = drove_agent_file_id(file, i);
        uint64_t hash = hash_of(id);
        size_t at = hash & mask;
        while (slots[at] && ((slots[at] ^ hash) >> 32 ||
                             strcmp(id, drove_agent_file_id(file, (uint32_t)slots[at] - 1)) != 0))
            at = (at + 1) & mask;
        if (slots[at])
            status =
                source_needs(DROVE_FAULT_FRAME, source, rows[i].line,
                             "id '%.40s' is already on line %u; each agent has one row, so from "
                             "a track choose one frame",
                             id, rows[(uint32_t)slots[at] - 1].line);
        slots[at] = hash >> 32 << 32 | (i + 1);
    }
    free(slots);
    return status;
}

drove_status drove_warn_of_absent_ids(drove_agent_file *file, const Source *source,
                                      const char *others, size_t count) {
    IdLine *ids = sorted_ids(file, others, count);
    if (!ids) return source_out_of_memory(source);
    size_t distinct = 0;
    for (size_t i = 0; i < file->count + count; i++)
        distinct += i == 0 || strcmp(ids[i].id, ids[i - 1].id) != 0;
    if (distinct > file->count)
        drove_source_warn(source, &file->warnings, 0,
                          "only %zu of its %zu ids are in that frame; if each has its own times, "
                          "as collars do, the frame 'latest' takes the last row of each",
                          file->count, distinct);
    free(ids);
    return DROVE_OK;
}

drove_status drove_keep_latest_rows(drove_agent_file *file, const Source *source) {
    IdLine *ids = sorted_ids(file, NULL, 0);
    if (!ids) return source_out_of_memory(source);
    Row *rows = rows_of(file);
    for (size_t i = 1, latest = 0; i < file->count; i++) {
        bool is_sure;
        if (strcmp(ids[i].id, ids[latest].id) != 0) {
            latest = i;
        } else if (drove_compare_instants(after_text(ids[i].id), after_text(ids[latest].id),
                                          &is_sure) >= 0) {
            rows[ids[latest].row].line = 0;
            latest = i;
        } else {
            rows[ids[i].row].line = 0;
        }
    }
    size_t kept = 0;
    for (size_t r = 0; r < file->count; r++) {
        if (!rows[r].line) continue;
        if (file->has_extras) extras_of(file)[kept] = extras_of(file)[r];
        rows[kept++] = rows[r];
    }
    file->count = kept;
    free(ids);
    return DROVE_OK;
}
