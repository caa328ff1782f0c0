#include "outputs/recorder.h"

#include "cli/messages.h"
#include "drawing/storeys.h"
#include "session.h"

#include <stdlib.h>

static AtomicFile *begin_single(const char *name) {
    return name && !is_sequence(name) ? open_atomic_file(name) : NULL;
}

static void begin_density(drove_sim *sim) {
    drove_error error;
    require(drove_sim_map_density(sim, &error), &error);
    if (drove_sim_density_since(sim) > 0)
        log_message("warning: the map of density covers only the time from %g s, since the save "
                    "holds none from before",
                    drove_sim_density_since(sim));
}

void open_recorder(Recorder *recorder, const Recording *wanted, const drove_scene *scene,
                   drove_sim *sim) {
    *recorder = (Recorder){.wanted = *wanted, .scene = scene, .frame.to_pen = wanted->to_pen};
    begin_frames(&recorder->frame, sim, scene);
    if (!isnan(wanted->floor)) show_floor(&recorder->frame, wanted->floor);
    if (wanted->trace) recorder->trace = open_atomic_file(wanted->trace);
    if (wanted->people) recorder->people = open_atomic_file(wanted->people);
    if (wanted->save) recorder->save = open_atomic_file(wanted->save);
    recorder->picture = begin_single(wanted->picture);
    recorder->ply = begin_single(wanted->ply);
    if (wanted->video)
        recorder->video = (Video){.output = open_atomic_file(wanted->video),
                                  .picture = wanted->picture_options,
                                  .is_gif = is_gif_name("--video", wanted->video)};
    if (wanted->demonstration) {
        recorder->demonstration = open_atomic_file(wanted->demonstration);
        write_demonstration_header(recorder->demonstration->file, sim);
    }
    if (wanted->is_for_pedpy)
        write_tracks_header(recorder->trace->file,
                            (double)wanted->every * sim_stats(sim).step_seconds);
    else if (recorder->trace)
        write_trace_header(recorder->trace->file);
    if (wanted->picture_options.overlays & DENSITY) begin_density(sim);
}

static void write_frame(Recorder *recorder, uint64_t number) {
    Recording *wanted = &recorder->wanted;
    if (recorder->trace) {
        if (wanted->is_for_pedpy)
            write_track_rows(recorder->trace->file, &recorder->frame, number);
        else
            write_trace_rows(recorder->trace->file, &recorder->frame, recorder->scene);
        if (ferror(recorder->trace->file)) close_atomic_file(recorder->trace);
    }
    if (wanted->video) add_video_frame(&recorder->video, &recorder->frame);
    if (is_sequence(wanted->picture)) {
        AtomicFile *output = open_numbered_file(wanted->picture, number);
        write_picture(&wanted->picture_options, &recorder->frame, &recorder->trails, output->file);
        commit_atomic_file(output);
    }
    if (is_sequence(wanted->ply)) {
        AtomicFile *output = open_numbered_file(wanted->ply, number);
        write_ply(output->file, &recorder->frame);
        commit_atomic_file(output);
    }
}

void record(Recorder *recorder, uint64_t step) {
    const Recording *wanted = &recorder->wanted;
    bool is_frame =
        step % wanted->every == 0 && (wanted->trace || wanted->video ||
                                      is_sequence(wanted->picture) || is_sequence(wanted->ply));
    bool extends_trails = wanted->picture && trail_point_is_due(&recorder->trails, step);
    if (recorder->demonstration) {
        write_demonstration_rows(recorder->demonstration->file, &recorder->observations,
                                 recorder->frame.sim);
        record_observations(&recorder->observations, recorder->frame.sim);
    }
    if (is_frame || extends_trails) capture_frame(&recorder->frame);
    if (extends_trails) extend_trails(&recorder->trails, &recorder->frame);
    if (is_frame) write_frame(recorder, step / wanted->every);
}

static void write_save(FILE *file, drove_sim *sim) {
    size_t length = drove_sim_save(sim, NULL, 0);
    void *bytes = allocate(length, 1);
    drove_sim_save(sim, bytes, length);
    fwrite(bytes, 1, length, file);
    free(bytes);
}

void close_recorder(Recorder *recorder) {
    capture_frame(&recorder->frame);
    bool ends_between_frames = recorder->frame.stats.steps % recorder->wanted.every != 0;
    Video *video = &recorder->video;
    if (video->output && (ends_between_frames || !video->encoder))
        add_video_frame(video, &recorder->frame);
    if (video->output) finish_video(video);
    if (recorder->trace && ends_between_frames && !recorder->wanted.is_for_pedpy)
        write_trace_rows(recorder->trace->file, &recorder->frame, recorder->scene);
    if (recorder->picture)
        write_picture(&recorder->wanted.picture_options, &recorder->frame, &recorder->trails,
                      recorder->picture->file);
    if (recorder->ply) write_ply(recorder->ply->file, &recorder->frame);
    if (recorder->people)
        write_people(recorder->people->file, recorder->frame.sim, recorder->scene);
    if (recorder->save) write_save(recorder->save->file, recorder->frame.sim);
    AtomicFile *outputs[] = {recorder->trace, recorder->picture,       recorder->ply,
                             recorder->save,  recorder->demonstration, video->output,
                             recorder->people};
    enum { OUTPUT_COUNT = 7 };
    /* None is put in place until all are known to be whole. */
    for (int d = 0; d < OUTPUT_COUNT; d++) close_atomic_file(outputs[d]);
    for (int d = 0; d < OUTPUT_COUNT; d++) commit_atomic_file(outputs[d]);
    close_picture(&recorder->wanted.picture_options);
    free_trails(&recorder->trails);
    free_frame(&recorder->frame);
}
