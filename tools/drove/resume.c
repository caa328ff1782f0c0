#include "resume.h"

#include "cli/messages.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void warn_if_different(const char *path, size_t people, const drove_sim *saved,
                              const drove_sim *fresh) {
    drove_sim_stats was = sim_stats(saved);
    drove_sim_stats is = sim_stats(fresh);
    double x, y;
    if (drove_sim_count(saved) != drove_sim_count(fresh) || was.dogs != is.dogs ||
        was.step_seconds != is.step_seconds ||
        drove_sim_pen_corner(saved, 0, &x, &y) != drove_sim_pen_corner(fresh, 0, &x, &y))
        log_message(
            "warning: the scene's sheep, dogs, pen or step differ from those in %s, which are the "
            "ones used",
            path);
    if (was.people_added < is.people_added || was.people_added > people)
        log_message("warning: the scene's people differ from those in %s, which are the ones used",
                    path);
}

static void warn_of_idle_changes(const Session *session, const char *path) {
    for (size_t c = 0; c < session->change_count; c++) {
        const char *change = session->changes[c];
        if (strncmp(change, "duration=", strlen("duration=")) != 0 &&
            strncmp(change, "gates", strlen("gates")) != 0)
            log_message("warning: --set %.80s changes the scene, but nothing that %s holds", change,
                        path);
    }
}

drove_sim *resume(const Session *session, const char *path, drove_sim *fresh) {
    FILE *file = fopen(path, "rb");
    if (!file) fatal(EXIT_BAD_INPUT, "%s: cannot open it: %s", path, strerror(errno));
    struct stat info;
    if (fstat(fileno(file), &info) != 0 || !S_ISREG(info.st_mode))
        fatal(EXIT_BAD_INPUT, "%s: it is not an ordinary file", path);
    void *bytes = allocate((size_t)info.st_size, 1);
    size_t length = fread(bytes, 1, (size_t)info.st_size, file);
    if (ferror(file)) fatal(EXIT_FAILED, "%s: cannot read it: %s", path, strerror(errno));
    fclose(file);
    drove_sim *sim;
    drove_error error;
    drove_status status = drove_sim_load(&session->options, bytes, length, &sim, &error);
    free(bytes);
    if (status != DROVE_OK)
        fatal(status == DROVE_OUT_OF_MEMORY ? EXIT_FAILED : EXIT_BAD_INPUT, "%s: %s", path,
              error.message);
    drove_sim_stats stats = sim_stats(sim);
    if (session->seed >= 0 && stats.seed != session->options.seed)
        fatal(EXIT_BAD_INPUT, "%s was saved with seed %" PRIu64 ", which --seed cannot change",
              path, stats.seed);
    if (stats.seconds + stats.step_seconds / 2 > session->duration)
        log_message("warning: %s is already at %g s, and the duration counts from the start; raise "
                    "--duration to go on",
                    path, stats.seconds);
    warn_if_different(path, drove_scene_count_people(session->scene), sim, fresh);
    warn_of_idle_changes(session, path);
    drove_sim_destroy(fresh);
    return sim;
}
