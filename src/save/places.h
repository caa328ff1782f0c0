/* Outlines, positions and vectors, as several parts of a save hold them. */
#ifndef DROVE_SAVE_PLACES_H
#define DROVE_SAVE_PLACES_H

#include "ground/ground.h"
#include "save/frame.h"
#include "state/archive.h"

/* A load allocates the corners. */
void drove_serialize_points(Archive *archive, Heap *heap, Outline *outline);

/* The same for one point or an area. */
void drove_serialize_place(Archive *archive, Heap *heap, Outline *outline);

/* One vector from two columns. Each part must be within `most` of 0. */
void drove_serialize_columns(Archive *archive, float *x, float *y, float most);

/* Where someone stands. A load fails unless that is on the ground. `what` and `id` name them. */
void drove_serialize_body(Archive *archive, Vec *at, const char *what, uint32_t id);

/* Passes over what an older format held and this release works out again. */
void drove_skip_words(Archive *archive, uint64_t count);
void drove_skip_points(Archive *archive, uint32_t count);

#endif
