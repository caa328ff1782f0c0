#include "io/csv/header.h"

#include "io/text/letters.h"

#include <string.h>

static const char *skip_filler(const char *text) { return text + strspn(text, " \t\n_-#*:."); }

/* Returns what follows `word` in `text`, or NULL if `text` does not start with it. */
static const char *after_word(const char *text, const char *word) {
    for (text = skip_filler(text); *word;
         word = skip_filler(word + 1), text = skip_filler(text + 1))
        if (ascii_lower(*text) != *word) return NULL;
    return text;
}

HeaderMatch drove_match_header(const char *cell, const Column *column) {
    const char *rest = after_word(cell, column->name);
    if (!rest || (*rest && *rest != '(' && *rest != '[')) return OTHER_COLUMN;
    if (!*rest || !column->unit) return SAME_COLUMN;
    rest = after_word(rest + 1, column->unit);
    return rest && (*rest == ')' || *rest == ']') ? SAME_COLUMN : WRONG_UNIT;
}

bool drove_header_starts_with(const char *cell, const char *word) {
    return after_word(cell, word) != NULL;
}
