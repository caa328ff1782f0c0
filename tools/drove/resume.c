#include "resume.h"

#include "cli/messages.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

drove_sim *resume(const Session *session, const char *path) {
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
    drove_status status =
        drove_scene_resume(session->scene, &session->options, bytes, length, &sim, &error);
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
    if (!drove_scene_is_recorded(sim))
        log_message("warning: %s does not record its scene, so edits to that cannot be told; its "
                    "own sheep, dogs, pen and settings are used",
                    path);
    return sim;
}
