/* Outlines, positions and vectors, as several parts of a save hold them. */
#ifndef DROVE_SAVE_PLACES_H
#define DROVE_SAVE_PLACES_H

#include "ground/ground.h"
#include "state/archive.h"

/* A load allocates the corners. */
void drove_serialize_points(Archive *archive, Heap *heap, Outline *outline);

/* The same for one point or an area. */
void drove_serialize_place(Archive *archive, Heap *heap, Outline *outline);

/* One vector from two columns. Each part must be within `most` of 0. */
void drove_serialize_columns(Archive *archive, float *x, float *y, float most);

/* Where someone stands. A load fails unless that is on the ground. `what` and `id` name them. */
void drove_serialize_body(Archive *archive, Vec *at, const char *what, uint32_t id);

/* Which of the ground's gates are open. */
void drove_serialize_gates(Archive *archive, const drove_ground *ground, uint8_t *open);

/* How much of a job is done, as in nav/work.h. */
void drove_serialize_work(Archive *archive, uint64_t *done);

#endif
