#include "io/csv/records.h"

void drove_records_open(Records *records, const Source *source, char delimiter, size_t at,
                        size_t line) {
    enum { GROWTH = 1 << 16 }; /* libcsv grows a cell by this, and its default of 128 is slow */
    *records =
        (Records){.source = source, .at = at, .next_line = line, .is_spaced = delimiter == ' '};
    /* Strict, or a stray quote would silently swallow the rows after it. */
    csv_init(&records->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&records->parser, (unsigned char)delimiter);
    csv_set_blk_size(&records->parser, GROWTH);
}

void drove_records_close(Records *records) {
    csv_free(&records->parser);
    free(records->cells.bytes);
}

/* The bytes of white space, no-break spaces included, that start or end `text`. */
static size_t space_at(const char *text, size_t length, bool at_end) {
    if (length >= 2 && !memcmp(text + (at_end ? length - 2 : 0), "\xc2\xa0", 2)) return 2;
    return length && strchr(" \t", text[at_end ? length - 1 : 0]);
}

static void end_cell(void *bytes, size_t length, void *context) {
    Records *records = context;
    const char *text = bytes;
    for (size_t space; (space = space_at(text, length, false)); length -= space) text += space;
    for (size_t space; (space = space_at(text, length, true));) length -= space;
    bool is_mark = records->cells_seen == 0 && length == 1 && *text == '#';
    if (records->is_spaced && (length == 0 || is_mark)) return;
    records->out_of_memory |=
        !buffer_append(&records->cells, text, length) || !buffer_append(&records->cells, "", 1);
    records->cells_seen++;
    if (length) records->cell_count = records->cells_seen;
}

static void end_record(int terminator, void *context) {
    (void)terminator;
    Records *records = context;
    records->complete = true;
}

/* libcsv has only one delimiter, so a tab is fed to it as a space. */
static bool feed(Records *records, const char *text, size_t length) {
    for (const char *end = text + length; text < end;) {
        const char *tab = records->is_spaced ? memchr(text, '\t', (size_t)(end - text)) : NULL;
        size_t run = (size_t)((tab ? tab : end) - text);
        if (csv_parse(&records->parser, text, run, end_cell, end_record, records) != run)
            return false;
        if (tab && csv_parse(&records->parser, " ", 1, end_cell, end_record, records) != 1)
            return false;
        text += run + (tab != NULL);
    }
    return true;
}

/* Feeds lines until the record ends: more than one if a quoted cell has line breaks in it. */
static drove_status read_record(Records *records) {
    const Source *source = records->source;
    records->line = records->next_line;
    records->cells.length = records->cell_count = records->cells_seen = 0;
    for (records->complete = false; !records->complete; records->next_line++) {
        if (records->at == source->text.length)
            return source_reject(source, records->line, "a quote opens here and is never closed");
        const char *text = source->text.bytes + records->at;
        size_t length =
            (size_t)((const char *)memchr(text, '\n', source->text.length - records->at) - text) +
            1;
        records->at += length;
        if (records->skips_comments && *text == '#') {
            text += length - 1;
            length = 1;
        }
        bool parsed = feed(records, text, length);
        if (!parsed && csv_error(&records->parser) == CSV_EPARSE)
            return source_reject(
                source, records->line,
                "a quote is out of place: put the whole cell in quotes, and double "
                "any inside it");
        if (!parsed || records->out_of_memory) return source_out_of_memory(source);
    }
    return DROVE_OK;
}

drove_status drove_records_next(Records *records) {
    drove_status status = DROVE_OK;
    records->cell_count = 0;
    while (status == DROVE_OK && !records->cell_count && records->at < records->source->text.length)
        status = read_record(records);
    return status;
}
