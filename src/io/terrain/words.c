#include "io/terrain/words.h"

#include "io/text/letters.h"

#include <math.h>

Words drove_words_of(const Source *source) {
    return (Words){.source = source,
                   .at = source->text.bytes,
                   .end = source->text.bytes + source->text.length,
                   .line = 1};
}

static bool is_blank(char letter) { return memchr(BLANKS, letter, sizeof BLANKS - 1); }

/* Every line of a source ends in a newline, so nothing here runs past the end. */
bool drove_next_word(Words *words) {
    size_t length = 0;
    while (words->at < words->end && is_blank(*words->at)) words->at++;
    for (; words->at < words->end && !is_blank(*words->at) && *words->at != '\n'; words->at++)
        if (length + 1 < sizeof words->word) words->word[length++] = *words->at;
    if (length + 1 == sizeof words->word)
        words->word[length - 1] = '?'; /* so that it is no number */
    words->word[length] = '\0';
    return length > 0;
}

bool drove_next_line(Words *words) {
    const char *newline =
        words->at < words->end ? memchr(words->at, '\n', (size_t)(words->end - words->at)) : NULL;
    words->at = newline ? newline + 1 : words->end;
    words->line += words->at < words->end;
    return words->at < words->end;
}

bool drove_next_word_anywhere(Words *words) {
    while (!drove_next_word(words))
        if (!drove_next_line(words)) return false;
    return true;
}

drove_status drove_word_as_number(Words *words, const char *what, double *number) {
    Decimal decimal;
    if (!*words->word) return source_reject(words->source, words->line, "%s is missing", what);
    if (!drove_parse_decimal(words->word, &decimal) || !isfinite(decimal.value))
        return source_reject(words->source, words->line, "%s is '%.40s', which is not a number",
                             what, words->word);
    *number = decimal.value;
    words->has_semicolons |= words->at[*words->at == '"'] == ';';
    return drove_note_mark(&words->marks, words->source, words->line, what, words->word, decimal);
}

drove_status drove_finish_numbers(const Words *words) {
    return drove_check_commas(&words->marks, words->source, words->has_semicolons);
}

static bool is_header_line(Words line, const char *const *keys) {
    drove_next_word(&line);
    while (*keys && !is_same_word(line.word, *keys)) keys++;
    return *keys && drove_next_word(&line) && !drove_next_word(&line);
}

drove_status drove_skip_titles(Words *words, const char *const *keys) {
    if (words->at == words->end) return source_reject(words->source, 0, "the file is empty");
    do {
        if (is_header_line(*words, keys)) return DROVE_OK;
    } while (words->line < MOST_TITLE_LINES && drove_next_line(words));
    return source_reject(words->source, 1,
                         "there is no header: a line near the top must be %s and its value, with a "
                         "space, tab or semicolon between",
                         keys[0]);
}
