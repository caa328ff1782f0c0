#include "io/csv/records.h"

void drove_records_open(Records *records, const Source *source, char delimiter, size_t at,
                        size_t line) {
    enum { GROWTH = 1 << 16 }; /* libcsv grows a cell by this, and its default of 128 is slow */
    *records = (Records){.source = source,
                         .at = at,
                         .next_line = line,
                         .delimiter = delimiter,
                         .is_spaced = delimiter == ' '};
    /* Strict, or a stray quote would silently swallow the rows after it. */
    csv_init(&records->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&records->parser, (unsigned char)delimiter);
    csv_set_blk_size(&records->parser, GROWTH);
}

void drove_records_close(Records *records) {
    csv_free(&records->parser);
    free(records->cells.bytes);
    free(records->starts.bytes);
}

/* The bytes of white space, no-break spaces included, that start or end `text`. */
static size_t space_at(const char *text, size_t length, bool at_end) {
    if (length >= 2 && !memcmp(text + (at_end ? length - 2 : 0), "\xc2\xa0", 2)) return 2;
    const char *end = text + (at_end && length ? length - 1 : 0);
    return length && (*end == ' ' || *end == '\t');
}

/* Trims and lists a cell that is already in `cells`, with a byte to spare after it. */
static inline void list_cell(Records *records, char *text, size_t length) {
    for (size_t space; (space = space_at(text, length, false)); length -= space) text += space;
    for (size_t space; (space = space_at(text, length, true));) length -= space;
    bool is_mark = records->cells_seen == 0 && length == 1 && *text == '#';
    if (records->is_spaced && (length == 0 || is_mark)) return;
    text[length] = '\0';
    size_t start = (size_t)(text - records->cells.bytes);
    records->out_of_memory |= !buffer_append(&records->starts, &start, sizeof start);
    records->cells_seen++;
    if (length) records->cell_count = records->cells_seen;
}

static void end_cell(void *bytes, size_t length, void *context) {
    Records *records = context;
    Buffer *cells = &records->cells;
    records->out_of_memory |= !buffer_append(cells, bytes, length) || !buffer_append(cells, "", 1);
    if (!records->out_of_memory)
        list_cell(records, cells->bytes + cells->length - length - 1, length);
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

/* A line with no quotes needs no parser, which would take a third of the time to read a file. */
static void split_plain_line(Records *records, const char *text, size_t length) {
    records->complete = true;
    records->out_of_memory = !buffer_append(&records->cells, text, length);
    if (records->out_of_memory) return;
    char *cell = records->cells.bytes;
    char *last = cell + length - 1;
    for (char *tab = cell; records->is_spaced && (tab = memchr(tab, '\t', (size_t)(last - tab)));)
        *tab = ' ';
    *last = records->delimiter;
    for (char *end = cell; end <= last; cell = ++end) {
        while (*end != records->delimiter) end++;
        list_cell(records, cell, (size_t)(end - cell));
    }
}

/* Feeds lines until the record ends: more than one if a quoted cell has line breaks in it. */
static drove_status read_record(Records *records) {
    const Source *source = records->source;
    records->line = records->next_line;
    records->cells.length = records->starts.length = 0;
    records->cell_count = records->cells_seen = 0;
    for (records->complete = false; !records->complete; records->next_line++) {
        if (records->at == source->text.length)
            return source_reject(source, records->line, "a quote opens here and is never closed");
        const char *text = source->text.bytes + records->at;
        size_t length = after_line(&source->text, records->at) - records->at;
        records->at += length;
        if (records->skips_comments && *text == '#') {
            text += length - 1;
            length = 1;
        }
        bool is_plain = records->line == records->next_line && !memchr(text, '"', length);
        if (is_plain) split_plain_line(records, text, length);
        bool parsed = is_plain || feed(records, text, length);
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
