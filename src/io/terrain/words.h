/* Reads a text file word by word, and keeps count of its lines. */
#ifndef DROVE_IO_TERRAIN_WORDS_H
#define DROVE_IO_TERRAIN_WORDS_H

#include "io/text/marks.h"

/* What may stand between words. A spreadsheet leaves semicolons and quotes. */
#define BLANKS " \t;\""

typedef struct Words {
    const Source *source;
    const char *at, *end;
    size_t line;
    Marks marks;
    bool has_semicolons; /* straight after a number */
    char word[448];      /* the last one read, cut short if need be */
} Words;

Words drove_words_of(const Source *source);

/* False at the end of the line, which it does not pass. */
bool drove_next_word(Words *words);

/* Passes over line ends too. False at the end of the file. */
bool drove_next_word_anywhere(Words *words);

/* Goes to the start of the next line. False at the end of the file. */
bool drove_next_line(Words *words);

/* The last word as a finite number, with a decimal point or comma. `what` names it in the error. */
drove_status drove_word_as_number(Words *words, const char *what, double *number);

/* Once every number is read: fails if their commas might have separated thousands. */
drove_status drove_finish_numbers(const Words *words);

/* Goes to the first line that is one of `keys` and a single value. The list ends with NULL. */
drove_status drove_skip_titles(Words *words, const char *const *keys);

#endif
