/* Feeds bytes to one of the readers, and uses what it makes of them. */
#ifndef DROVE_FUZZ_READERS_H
#define DROVE_FUZZ_READERS_H

#include <stddef.h>
#include <stdint.h>

/* `kind` is csv, track, demo, weights, state, yaml, or the extension of a ground's file. Returns 1
 * if the input was taken and 0 if it was refused, and aborts if a refusal gives no reason. */
int feed_reader(const char *kind, const uint8_t *bytes, size_t length);

#endif
