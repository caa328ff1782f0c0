/* Prints CSV cells on standard output so that they read back exactly. */
#ifndef DROVE_CSV_OUT_H
#define DROVE_CSV_OUT_H

#include <stdio.h>

/* Quoted only if it has to be, and never a formula. */
void print_text(FILE *file, const char *text);

/* A comma, then origin + value in the fewest digits that give the same float from that origin. */
void print_next_number(double origin, float value);

#endif
