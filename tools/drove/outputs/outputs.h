/* The files that `drove run` writes from frames. Failed writes are left in the file's error flag.
 */
#ifndef DROVE_OUTPUTS_H
#define DROVE_OUTPUTS_H

#include "cli/atomic_file.h"
#include "drawing/frame.h"

#include <drove/io.h>

void write_trace_header(FILE *file);
void write_trace_rows(FILE *file, const Frame *frame, const drove_scene *scene);

void write_people(FILE *file, const drove_sim *sim, const drove_scene *scene);
void write_tracks_header(FILE *file, double frame_seconds);
void write_track_rows(FILE *file, const Frame *frame, uint64_t number);

void write_ply(FILE *file, const Frame *frame);

/* A name with a run of # is a numbered sequence. */
bool is_sequence(const char *name);
/* As protect_input, for a name or for any file of a sequence. */
void protect_from_frames(const char *input, const char *output);
AtomicFile *open_numbered_file(const char *name, uint64_t number);

#endif
