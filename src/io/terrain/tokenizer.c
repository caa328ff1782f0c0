#include "io/terrain/tokenizer.h"

#include "io/text/letters.h"

#include <math.h>

Tokenizer drove_tokenizer_of(const Source *source) {
    return (Tokenizer){.source = source,
                       .at = source->text.bytes,
                       .end = source->text.bytes + source->text.length,
                       .line = 1};
}

static bool is_separator(char letter) { return memchr(SEPARATORS, letter, sizeof SEPARATORS - 1); }

/* Every line of a source ends in a newline, so nothing here runs past the end. */
bool drove_next_token(Tokenizer *tokens) {
    size_t length = 0;
    while (tokens->at < tokens->end && is_separator(*tokens->at)) tokens->at++;
    for (; tokens->at < tokens->end && !is_separator(*tokens->at) && *tokens->at != '\n';
         tokens->at++)
        if (length + 1 < sizeof tokens->token) tokens->token[length++] = *tokens->at;
    if (length + 1 == sizeof tokens->token)
        tokens->token[length - 1] = '?'; /* so that it is no number */
    tokens->token[length] = '\0';
    return length > 0;
}

bool drove_next_line(Tokenizer *tokens) {
    const char *newline = tokens->at < tokens->end
                              ? memchr(tokens->at, '\n', (size_t)(tokens->end - tokens->at))
                              : NULL;
    tokens->at = newline ? newline + 1 : tokens->end;
    tokens->line += tokens->at < tokens->end;
    return tokens->at < tokens->end;
}

bool drove_next_token_anywhere(Tokenizer *tokens) {
    while (!drove_next_token(tokens))
        if (!drove_next_line(tokens)) return false;
    return true;
}

drove_status drove_token_as_number(Tokenizer *tokens, const char *what, double *number) {
    Decimal decimal;
    if (!*tokens->token) return source_reject(tokens->source, tokens->line, "%s is missing", what);
    if (!drove_parse_decimal(tokens->token, &decimal) || !isfinite(decimal.value))
        return source_reject(tokens->source, tokens->line, "%s is '%.40s', which is not a number",
                             what, tokens->token);
    *number = decimal.value;
    tokens->has_semicolons |= tokens->at[*tokens->at == '"'] == ';';
    return check_decimal_mark(&tokens->marks, tokens->source, tokens->line, what, tokens->token,
                              decimal);
}

drove_status drove_finish_numbers(const Tokenizer *tokens) {
    return drove_check_commas(&tokens->marks, tokens->source, tokens->has_semicolons);
}

static bool is_header_line(Tokenizer line, const char *const *keys) {
    drove_next_token(&line);
    while (*keys && !equals_ignore_case(line.token, *keys)) keys++;
    return *keys && drove_next_token(&line) && !drove_next_token(&line);
}

drove_status drove_skip_titles(Tokenizer *tokens, const char *const *keys) {
    if (tokens->at == tokens->end) return source_reject(tokens->source, 0, "the file is empty");
    do {
        if (is_header_line(*tokens, keys)) return DROVE_OK;
    } while (tokens->line < MAX_TITLE_LINES && drove_next_line(tokens));
    return source_reject(tokens->source, 1,
                         "there is no header: a line near the top must be %s and its value, with a "
                         "space, tab or semicolon between",
                         keys[0]);
}
