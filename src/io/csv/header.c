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

double drove_size_of_unit(const char *text) {
    static const struct {
        double size;
        const char *names[6];
    } units[] = {
        {1, {"m", "metre", "meter", "metres", "meters"}},
        {1, {"m/s", "ms1", "ms^1"}},
        {0.01, {"cm", "cm/s"}},
        {0.001, {"mm", "mm/s"}},
        {1e-6, {"um", "µm", "micron", "um/s", "µm/s"}},
        {1000, {"km", "km/s"}},
        {0.3048, {"ft", "feet", "ft/s"}},
        {0.0254, {"in", "in/s"}},
        {0.9144, {"yd"}},
        {1 / 3.6, {"km/h", "kmh", "kph"}},
        {0.44704, {"mph"}},
        {1852 / 3600.0, {"kn", "kt", "knots"}},
    };
    for (size_t u = 0; text && u < sizeof units / sizeof units[0]; u++)
        if (is_one_of(text, units[u].names)) return units[u].size;
    return 0;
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
    if (column->given) {
        HeaderMatch match =
            *column->given ? match_name(cell, skip_filler(column->given), NULL) : OTHER_COLUMN;
        double size = drove_size_of_unit(strpbrk(cell, "([/"));
        return match == SAME_COLUMN && column->unit && size != 0 && size != 1 ? WRONG_UNIT : match;
    }
    HeaderMatch match = match_name(cell, column->name, column->unit);
    for (const char *const *alias = column->aliases; alias && *alias && !match; alias++)
        match = match_name(cell, *alias, column->unit);
    return match;
}

bool drove_header_starts_with(const char *cell, const char *word) {
    return after_word(cell, word) != NULL;
}
