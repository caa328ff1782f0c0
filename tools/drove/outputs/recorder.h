/* Sends a run's frames to the files that were asked for. */
#ifndef DROVE_RECORDER_H
#define DROVE_RECORDER_H

#include "drawing/picture.h"
#include "outputs/demonstration.h"
#include "outputs/outputs.h"
#include "outputs/video.h"

/* Any of the names may be NULL. */
typedef struct Recording {
    const char *trace, *picture, *ply, *save, *demonstration, *video, *people;
    bool is_for_pedpy; /* the trace */
    uint64_t every;
    double floor; /* m, or NaN for all of them */
    Picture picture_options;
    drove_goal *to_pen; /* for arrows; may be NULL */
} Recording;

typedef struct Recorder {
    Recording wanted;
    const drove_scene *scene;
    Frame frame;
    Trails trails;
    AtomicFile *trace, *picture, *ply, *save, *demonstration, *people;
    Video video;
    Observations observations;
} Recorder;

/* Quits at once if a file cannot be written, and not after the run. */
void open_recorder(Recorder *recorder, const Recording *wanted, const drove_scene *scene,
                   drove_sim *sim);

/* Call at the start, and after every step. */
void record(Recorder *recorder, uint64_t step);

/* Writes the files that show the end, and puts them all in place. */
void close_recorder(Recorder *recorder);

#endif
