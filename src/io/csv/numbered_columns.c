/* A table whose columns are given by number, so that it needs no header. */
#include "io/csv/table.h"

typedef struct Line {
    size_t at, number;
} Line;

/* False if it is blank, a comment, or cannot be split so. */
static bool split_line(Table *table, const Source *source, Line line) {
    Source quiet = {.name = source->name, .text = source->text}; /* a title may be anything */
    Records *records = &table->records;
    drove_records_close(records);
    drove_records_open(records, &quiet, table->delimiter, line.at, line.number);
    bool is_split = drove_records_next(records) == DROVE_OK;
    records->source = source;
    return is_split && records->cell_count && records->line == line.number;
}

static bool is_comment(const Source *source, Line line) {
    return source->text.bytes[line.at] == '#';
}

/* How many of the first two columns, which are x and y, hold numbers. */
static int count_coordinates(const Table *table) {
    Decimal decimal;
    int count = 0;
    for (size_t c = 0; c < 2; c++)
        count += table->position[c] < table->records.cell_count &&
                 drove_parse_decimal(cell_at(&table->records, table->position[c]), &decimal);
    return count;
}

/* Commas come last, since they may be decimal marks, unless spaces follow them. */
static bool find_delimiter(Table *table, const Source *source, Line line) {
    char start[200] = "";
    size_t length = after_line(&source->text, line.at) - line.at;
    memcpy(start, source->text.bytes + line.at, length < sizeof start ? length : sizeof start - 1);
    for (const char *each = strstr(start, ", ") ? ";|\t," : ";|\t ,"; *each; each++) {
        table->delimiter = *each;
        if (*each == '\t' && strchr(start, ' ')) continue; /* the two may be mixed */
        if (split_line(table, source, line) && count_coordinates(table) == 2) return true;
    }
    table->delimiter = '\t';
    return split_line(table, source, line) && count_coordinates(table) == 2;
}

/* pandas names its columns 0, 1, 2 and so on, unless it is told otherwise. */
static bool counts_from_zero(const Records *records) {
    size_t first = *cell_at(records, 0) ? 0 : 1;
    Decimal decimal;
    for (size_t n = first; n < records->cell_count; n++)
        if (!drove_parse_decimal(cell_at(records, n), &decimal) || decimal.mark ||
            decimal.value != (double)(n - first))
            return false;
    return records->cell_count >= 3;
}

/* A line of names above the numbers is passed over, but the units that it states hold. */
static drove_status take_units(Table *table) {
    for (size_t c = 0; c < table->column_count; c++) {
        if (table->position[c] >= table->records.cell_count) continue;
        const char *cell = cell_at(&table->records, table->position[c]);
        double size = drove_size_of_unit(strpbrk(cell, "([/"));
        bool is_wrong = table->columns[c].unit && size != 0 && size != 1;
        if (drove_table_take_unit(table, c, cell, is_wrong ? WRONG_UNIT : SAME_COLUMN) != DROVE_OK)
            return DROVE_BAD_INPUT;
    }
    return DROVE_OK;
}

/* Moves `first` up to any row that is faulty, so that it is refused and not taken for a title. */
static drove_status read_lines_above(Table *table, const Source *source, Line *first) {
    for (Line line = {0, 1}; line.at < first->at;
         line = (Line){after_line(&source->text, line.at), line.number + 1}) {
        if (!split_line(table, source, line) || table->records.cells_seen != table->header_cells)
            continue;
        if (!is_comment(source, line) && count_coordinates(table))
            *first = line;
        else if (take_units(table) != DROVE_OK)
            return DROVE_BAD_INPUT;
    }
    return DROVE_OK;
}

static drove_status place_columns(Table *table, const Source *source) {
    for (size_t c = 0; c < table->column_count; c++) {
        const char *given = table->columns[c].given;
        table->position[c] = given && *given ? strtoul(given, NULL, 10) - 1 : ABSENT;
        for (size_t other = 0; table->position[c] != ABSENT && other < c; other++)
            if (table->position[other] == table->position[c])
                return source_reject(source, 0, "column %s is given for both %s and %s", given,
                                     table->columns[other].name, table->columns[c].name);
        if (table->position[c] == ABSENT && table->columns[c].required)
            return source_reject(source, 0, "the columns are given by number, so %s needs one too",
                                 table->columns[c].name);
    }
    return DROVE_OK;
}

drove_status drove_table_open_numbered(Table *table, const Source *source, const Column *columns,
                                       size_t column_count) {
    *table = (Table){.columns = columns, .column_count = column_count, .is_numbered = true};
    if (place_columns(table, source) != DROVE_OK) return DROVE_BAD_INPUT;
    Line first = {0, 1};
    for (;; first = (Line){after_line(&source->text, first.at), first.number + 1}) {
        if (first.at == source->text.length || first.number > MAX_TITLE_LINES)
            return source_reject(source, 0, "no row near the top has numbers in columns %s and %s",
                                 columns[0].given, columns[1].given);
        if (!is_comment(source, first) && find_delimiter(table, source, first)) break;
    }
    if (counts_from_zero(&table->records))
        return source_reject(source, first.number,
                             "this could be a row, or a header that numbers the columns from 0; "
                             "give the file a header with x and y");
    table->header_cells = table->records.cells_seen;
    if (read_lines_above(table, source, &first) != DROVE_OK) return DROVE_BAD_INPUT;
    drove_records_close(&table->records);
    drove_records_open(&table->records, source, table->delimiter, first.at, first.number);
    table->records.skips_comments = true;
    return DROVE_OK;
}
