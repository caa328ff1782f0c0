#include "io/csv/table.h"

#include "io/text/decimal.h"

#include <math.h>

/* A cell that the user has named for one column is no other's. */
static HeaderMatch match_column(const Table *table, const char *cell, const Column *column) {
    HeaderMatch match = drove_match_header(cell, column);
    for (const Column *other = table->columns;
         match != OTHER_COLUMN && !column->given && other < table->columns + table->column_count;
         other++)
        if (other->given && drove_match_header(cell, other) != OTHER_COLUMN) return OTHER_COLUMN;
    return match;
}

static const char *name_of(const Column *column) {
    return column->given ? column->given : column->name;
}

/* Fills in the positions as if the current record were the header, and returns how many columns it
 * names. `*missing` is the first required column that it lacks, or NULL. */
static size_t place_columns(Table *table, const Column **missing) {
    size_t named = 0;
    *missing = NULL;
    for (size_t c = table->column_count; c-- > 0;) {
        table->position[c] = ABSENT;
        for (size_t n = 0; n < table->records.cell_count; n++)
            if (match_column(table, cell_at(&table->records, n), &table->columns[c]) !=
                OTHER_COLUMN)
                table->position[c] = n;
        named += table->position[c] != ABSENT;
        if (table->position[c] == ABSENT && table->columns[c].required)
            *missing = &table->columns[c];
    }
    return named;
}

drove_status drove_table_take_unit(Table *table, size_t column, const char *cell,
                                   HeaderMatch match) {
    if (match == WRONG_UNIT)
        return source_needs(DROVE_FAULT_SCALE, table->records.source, table->records.line,
                            "the header says '%.40s', but %s must be in %s; convert it, "
                            "or give the file a scale or units",
                            cell, table->columns[column].name, table->columns[column].unit);
    if (match == SAME_COLUMN) table->stated_unit[column] = drove_size_of_unit(strpbrk(cell, "([/"));
    return DROVE_OK;
}

static drove_status check_header(Table *table) {
    const Records *header = &table->records;
    table->header_cells = header->cells_seen;
    for (size_t c = 0; c < table->column_count; c++) {
        const Column *column = &table->columns[c];
        for (size_t n = 0; n < header->cell_count; n++) {
            const char *cell = cell_at(header, n);
            HeaderMatch match = match_column(table, cell, column);
            if (drove_table_take_unit(table, c, cell, match) != DROVE_OK) return DROVE_BAD_INPUT;
            if (match == SAME_COLUMN && n != table->position[c])
                return source_reject(header->source, header->line,
                                     "columns %zu and %zu are both named %s", n + 1,
                                     table->position[c] + 1, name_of(column));
        }
    }
    return DROVE_OK;
}

static bool is_row_of_numbers(const Records *records) {
    Decimal decimal;
    size_t numbers = 0;
    for (size_t n = 0; n < records->cell_count; n++)
        numbers += drove_parse_decimal(cell_at(records, n), &decimal);
    return numbers >= 2 && numbers + 1 >= records->cell_count;
}

/* The line that came nearest to being a header, for the error if none is. */
typedef struct HeaderSearch {
    size_t line, named, data_line;
    const Column *missing;
} HeaderSearch;

/* Tries one line with each delimiter. On success the table is left just after it. */
static bool try_header(Table *table, const Source *source, size_t at, size_t line,
                       const char *delimiters, HeaderSearch *search) {
    Source alone = {.name = source->name,
                    .text = source->text}; /* silent: titles may be anything */
    for (const char *delimiter = delimiters; *delimiter; delimiter++) {
        drove_records_close(&table->records);
        drove_records_open(&table->records, &alone, *delimiter, at, line);
        bool parsed = drove_records_next(&table->records) == DROVE_OK;
        table->records.source = source;
        if (!parsed || table->records.line != line) continue;
        const Column *missing;
        size_t named = place_columns(table, &missing);
        table->delimiter = *delimiter;
        if (!missing) return true;
        if (named > search->named)
            *search = (HeaderSearch){line, named, search->data_line, missing};
        if (!search->data_line && is_row_of_numbers(&table->records)) search->data_line = line;
    }
    return false;
}

/* Any title with the words x and y would pass, so this takes the last above the numbers. */
static bool find_spaced_header(Table *table, const Source *source) {
    HeaderSearch search = {0};
    size_t found_at = 0;
    size_t found_line = 0;
    for (size_t at = 0, line = 1;
         at < source->text.length && line <= MAX_TITLE_LINES && !search.data_line;
         at = after_line(&source->text, at), line++) {
        if (!try_header(table, source, at, line, " ", &search)) continue;
        found_at = at;
        found_line = line;
    }
    if (!found_line) return false;
    try_header(table, source, found_at, found_line, " ", &search);
    table->records.skips_comments = true;
    return true;
}

drove_status drove_table_open(Table *table, const Source *source, const Column *columns,
                              size_t column_count) {
    *table = (Table){.columns = columns, .column_count = column_count};
    const Buffer *text = &source->text;
    if (text->length == 0) return source_reject(source, 0, "the file is empty");
    HeaderSearch search = {.line = 1, .missing = &columns[0]};
    for (size_t at = 0, line = 1; at < text->length && line <= MAX_TITLE_LINES;
         at = after_line(text, at), line++) {
        if (!try_header(table, source, at, line, ",;\t|", &search)) continue;
        if (!search.data_line) return check_header(table);
        return source_reject(source, search.data_line,
                             "this looks like data, but the header is below it, on line %zu", line);
    }
    if (find_spaced_header(table, source)) return check_header(table);
    if (search.named)
        return source_needs(DROVE_FAULT_COLUMNS, source, search.line,
                            "the header has no column named %s", name_of(search.missing));
    return source_needs(DROVE_FAULT_COLUMNS, source, 1,
                        "there is no header that names the columns %s and %s, with a comma, "
                        "semicolon, tab, bar or space between",
                        name_of(&columns[0]), name_of(&columns[1]));
}

void drove_table_close(Table *table) { drove_records_close(&table->records); }

static drove_status read_row(Table *table, bool *found) {
    const Records *row = &table->records;
    drove_status status = drove_records_next(&table->records);
    *found = status == DROVE_OK && row->cell_count > 0;
    if (status != DROVE_OK) return status;
    if (!*found) return drove_check_commas(&table->marks, row->source, table->delimiter == ';');
    const char *model = table->is_numbered ? "the first row" : "the header";
    if (row->cell_count > table->header_cells)
        return source_reject(row->source, row->line, "this row has %zu cells, but %s has %zu%s",
                             row->cell_count, model, table->header_cells,
                             table->delimiter == ',' ? "; are there decimal commas in it?" : "");
    if (row->is_spaced && row->cell_count < table->header_cells)
        return source_reject(row->source, row->line,
                             "this row has %zu cells, but %s has %zu; with spaces between "
                             "them, none may be left out or hold a space",
                             row->cell_count, model, table->header_cells);
    for (size_t c = 0; c < table->column_count; c++) {
        size_t position = table->position[c];
        if (position != ABSENT && position >= row->cells_seen)
            return source_reject(
                row->source, row->line, "%s is missing: this row has %zu of %s's %zu cells",
                table->columns[c].name, row->cells_seen, model, table->header_cells);
        table->cell[c] = position == ABSENT ? "" : cell_at(row, position);
    }
    return DROVE_OK;
}

static drove_status check_units(Table *table) {
    for (size_t c = 0; c < table->column_count; c++) {
        const Column *column = &table->columns[c];
        if (*table->cell[c]) table->stated_unit[c] = drove_size_of_unit(table->cell[c]);
        if (column->unit && *table->cell[c] && !drove_is_unit(table->cell[c], column->unit))
            return source_needs(DROVE_FAULT_SCALE, table->records.source, table->records.line,
                                "this is a row of units, and it says '%.20s', but %s must be in "
                                "%s; convert it, or give the file a scale or units",
                                table->cell[c], column->name, column->unit);
    }
    return DROVE_OK;
}

drove_status drove_table_next(Table *table, bool *found) {
    drove_status status = read_row(table, found);
    bool is_first = status == DROVE_OK && *found && table->rows++ == 0;
    if (!is_first || !drove_is_length_or_angle(table->cell[0]) ||
        !drove_is_length_or_angle(table->cell[1]))
        return status;
    status = check_units(table);
    return status == DROVE_OK ? read_row(table, found) : status;
}

drove_status drove_table_number(Table *table, size_t column, double limit, double *number) {
    const Records *row = &table->records;
    const Column *own = &table->columns[column];
    const char *name = table->is_numbered ? own->name : name_of(own);
    const char *cell = table->cell[column];
    Decimal decimal;
    *number = 0;
    if (table->position[column] == ABSENT) return DROVE_OK;
    if (!*cell) return source_reject(row->source, row->line, "%s is empty", name);
    if (!drove_parse_decimal(cell, &decimal))
        return source_reject(row->source, row->line,
                             "%s is '%.40s', which is not a plain finite number", name, cell);
    if (fabs(decimal.value) > limit)
        return source_reject(row->source, row->line, "%s is %.40s; it must be from %.0f to %.0f",
                             name, cell, -limit, limit);
    *number = decimal.value;
    return check_decimal_mark(&table->marks, row->source, row->line, name, cell, decimal);
}
