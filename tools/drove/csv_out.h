/* Writes the cells of a CSV row so that they read back exactly. */
#ifndef DROVE_CSV_OUT_H
#define DROVE_CSV_OUT_H

#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Quoted only if some delimiter would split it, and never a formula. */
void print_text(FILE *file, const char *text);

/* These write at most so many bytes, with no NUL, and return their end. */
enum { MAX_NUMBER_BYTES = 48 };

char *put_integer(char *to, uint64_t number);

/* origin + value, in the fewest digits that give the same float from that whole-numbered origin. */
char *put_float(char *to, double origin, float value);

/* To the millionth, without trailing zeros. */
char *put_millionths(char *to, double number);

#ifdef __cplusplus
}
#endif

#endif
