#include "timeline.h"

#include "cli/messages.h"
#include "window.h"

#include <stdlib.h>

/* Kept until the window is over, since writing would take longer than a small step. */
typedef struct Recording {
    drove_loop_part *parts;
    size_t count, capacity;
    struct {
        uint64_t began, ended;
        size_t parts_so_far;
    } steps[TIMED_STEPS];
    size_t step_count;
} Recording;

static void keep_part(void *context, const drove_loop_part *part) {
    Recording *recording = context;
    if (recording->count == recording->capacity) {
        recording->capacity = 2 * recording->capacity + 4096;
        drove_loop_part *grown = realloc(recording->parts, recording->capacity * sizeof *part);
        if (!grown) fatal(EXIT_FAILED, "there is no memory for the timeline");
        recording->parts = grown;
    }
    recording->parts[recording->count++] = *part;
}

static void keep_step(Trial *trial, void *context, int64_t began, double seconds) {
    (void)trial;
    Recording *recording = context;
    size_t step = recording->step_count++;
    recording->steps[step].began = (uint64_t)began;
    recording->steps[step].ended = (uint64_t)began + (uint64_t)(seconds * 1e9);
    recording->steps[step].parts_so_far = recording->count;
}

static void write_slice(const Timeline *timeline, const char *name, uint32_t worker, uint64_t began,
                        uint64_t ended) {
    if (ended <= began) return;
    fprintf(timeline->file,
            ",\n{\"name\":\"%s\",\"ph\":\"X\",\"pid\":%u,\"tid\":%u,\"ts\":%.3f,\"dur\":%.3f}",
            name, timeline->benchmarks, worker + 1, (double)(began - timeline->origin) / 1000,
            (double)(ended - began) / 1000);
}

static void write_names(const Timeline *timeline, const Trial *trial) {
    fprintf(timeline->file,
            "%s\n{\"name\":\"process_name\",\"ph\":\"M\",\"pid\":%u,\"tid\":1,\"args\":{\"name\":"
            "\"%s\"}}",
            timeline->benchmarks == 1 ? "{\"traceEvents\":[" : ",", timeline->benchmarks,
            trial->point->name);
    for (uint32_t worker = 0; worker < (uint32_t)trial->metrics.workers; worker++)
        fprintf(timeline->file,
                ",\n{\"name\":\"thread_name\",\"ph\":\"M\",\"pid\":%u,\"tid\":%u,"
                "\"args\":{\"name\":\"worker %u\"}}",
                timeline->benchmarks, worker + 1, worker);
}

/* The first worker is the thread that steps, so it also has the step and its serial code. */
static void write_step(const Timeline *timeline, const Recording *recording, size_t step) {
    uint64_t serial_since = recording->steps[step].began;
    write_slice(timeline, "step", 0, serial_since, recording->steps[step].ended);
    for (size_t p = step ? recording->steps[step - 1].parts_so_far : 0;
         p < recording->steps[step].parts_so_far; p++) {
        const drove_loop_part *part = &recording->parts[p];
        if (part->worker == 0) write_slice(timeline, "serial", 0, serial_since, part->loop_began);
        serial_since = part->loop_ended;
        if (part->workers > 1)
            write_slice(timeline, "waking", part->worker, part->loop_began, part->began);
        write_slice(timeline, part->phase, part->worker, part->began, part->ended);
        if (part->workers > 1)
            write_slice(timeline, "waiting", part->worker, part->ended, part->loop_ended);
    }
    write_slice(timeline, "serial", 0, serial_since, recording->steps[step].ended);
}

void add_to_timeline(Timeline *timeline, Trial *trial) {
    Recording recording = {0};
    run_window(trial, &(Watcher){keep_step, &recording, true, keep_part, NULL, NULL});
    if (timeline->benchmarks++ == 0) timeline->origin = recording.steps[0].began;
    write_names(timeline, trial);
    for (size_t step = 0; step < recording.step_count; step++)
        write_step(timeline, &recording, step);
    free(recording.parts);
}

void end_timeline(const Timeline *timeline) {
    fputs(timeline->benchmarks ? "\n]}\n" : "{\"traceEvents\":[]}\n", timeline->file);
}
