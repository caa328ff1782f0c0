#include "io/csv/header.h"

#include "io/text/letters.h"

#include <string.h>

static const char *skip_filler(const char *text) { return text + strspn(text, " \t\n_-#*:."); }

/* Returns what follows `word` in `text`, or NULL if `text` does not start with it. */
static const char *after_word(const char *text, const char *word) {
    for (text = skip_filler(text); *word;
         word = skip_filler(word + 1), text = skip_filler(text + 1))
        if (ascii_lower(*text) != ascii_lower(*word)) return NULL;
    return text;
}

static bool is_one_of(const char *cell, const char *const *words) {
    for (; *words; words++) {
        const char *rest = after_word(cell + strspn(cell, "([/"), *words);
        if (rest && !rest[strspn(rest, ")]")]) return true;
    }
    return false;
}

bool drove_is_unit(const char *cell, const char *unit) {
    if (!strcmp(unit, "m"))
        return is_one_of(cell,
                         (const char *const[]){"m", "metre", "meter", "metres", "meters", NULL});
    return is_one_of(
        cell, (const char *const[]){unit, strcmp(unit, "m/s") != 0 ? NULL : "ms^1", "ms1", NULL});
}

bool drove_is_length_or_angle(const char *cell) {
    static const char *const units[] = {"cm",     "mm",  "km",     "ft",      "feet", "in",
                                        "yd",     "px",  "pixel",  "pixels",  "um",   "µm",
                                        "micron", "deg", "degree", "degrees", "°",    NULL};
    return drove_is_unit(cell, "m") || is_one_of(cell, units);
}

static HeaderMatch match_name(const char *cell, const char *name, const char *unit) {
    const char *rest = after_word(cell, name);
    if (!rest) return OTHER_COLUMN;
    bool has_unit =
        *rest == '(' || *rest == '[' ||
        (*rest == '/' && (drove_is_length_or_angle(rest) || drove_is_unit(rest, "m/s")));
    if (*rest && !has_unit) return OTHER_COLUMN;
    if (!*rest || !unit || drove_is_unit(rest, unit)) return SAME_COLUMN;
    rest = after_word(rest + 1, unit);
    return rest && (*rest == ')' || *rest == ']') ? SAME_COLUMN : WRONG_UNIT;
}

HeaderMatch drove_match_header(const char *cell, const Column *column) {
    if (column->given)
        return *column->given ? match_name(cell, skip_filler(column->given), NULL) : OTHER_COLUMN;
    for (const char *const *alias = column->aliases; alias && *alias; alias++)
        if (match_name(cell, *alias, NULL) == SAME_COLUMN) return SAME_COLUMN;
    return match_name(cell, column->name, column->unit);
}

bool drove_header_starts_with(const char *cell, const char *word) {
    return after_word(cell, word) != NULL;
}
