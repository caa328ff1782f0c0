/* Reads a text file token by token, and keeps count of its lines. */
#ifndef DROVE_IO_TERRAIN_TOKENIZER_H
#define DROVE_IO_TERRAIN_TOKENIZER_H

#include "io/text/marks.h"

/* What may stand between tokens. A spreadsheet leaves semicolons and quotes. */
#define SEPARATORS " \t;\""

typedef struct Tokenizer {
    const Source *source;
    const char *at, *end;
    size_t line;
    DecimalMarks marks;
    bool has_semicolons; /* straight after a number */
    char token[448];     /* the last one read, cut short if need be */
} Tokenizer;

Tokenizer drove_tokenizer_of(const Source *source);

/* False at the end of the line, which it does not pass. */
bool drove_next_token(Tokenizer *tokens);

/* Passes over line ends too. False at the end of the file. */
bool drove_next_token_anywhere(Tokenizer *tokens);

/* Goes to the start of the next line. False at the end of the file. */
bool drove_next_line(Tokenizer *tokens);

/* The last token as a finite number, with a decimal point or comma. `what` names it in errors. */
drove_status drove_token_as_number(Tokenizer *tokens, const char *what, double *number);

/* Once every number is read: fails if their commas might have separated thousands. */
drove_status drove_finish_numbers(const Tokenizer *tokens);

/* Goes to the first line that is one of `keys` and a single value. The list ends with NULL. */
drove_status drove_skip_titles(Tokenizer *tokens, const char *const *keys);

#endif
