#include "resume.h"

#include "cli/messages.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static void warn_if_unlike(const char *path, const drove_sim *saved, const drove_sim *fresh) {
    drove_sim_stats was = figures_of(saved);
    drove_sim_stats is = figures_of(fresh);
    double x, y;
    if (drove_sim_count(saved) != drove_sim_count(fresh) || was.dogs != is.dogs ||
        was.step_seconds != is.step_seconds ||
        drove_sim_pen_corner(saved, 0, &x, &y) != drove_sim_pen_corner(fresh, 0, &x, &y))
        say("warning: the scene's sheep, dogs, pen or step differ from those in %s, which are the "
            "ones used",
            path);
}

drove_sim *resume(const Play *play, const char *path, drove_sim *fresh) {
    FILE *file = fopen(path, "rb");
    if (!file) quit(EXIT_BAD_INPUT, "%s: cannot open it: %s", path, strerror(errno));
    struct stat about;
    if (fstat(fileno(file), &about) != 0 || !S_ISREG(about.st_mode))
        quit(EXIT_BAD_INPUT, "%s: it is not an ordinary file", path);
    void *bytes = allocate((size_t)about.st_size, 1);
    size_t length = fread(bytes, 1, (size_t)about.st_size, file);
    if (ferror(file)) quit(EXIT_FAILED, "%s: cannot read it: %s", path, strerror(errno));
    fclose(file);
    drove_sim *sim;
    drove_error error;
    drove_status status = drove_sim_load(&play->options, bytes, length, &sim, &error);
    free(bytes);
    if (status != DROVE_OK)
        quit(status == DROVE_OUT_OF_MEMORY ? EXIT_FAILED : EXIT_BAD_INPUT, "%s: %s", path,
             error.message);
    drove_sim_stats stats = figures_of(sim);
    if (play->seed >= 0 && stats.seed != play->options.seed)
        quit(EXIT_BAD_INPUT, "%s was saved with seed %" PRIu64 ", which --seed cannot change", path,
             stats.seed);
    if (stats.seconds + stats.step_seconds / 2 > play->duration)
        say("warning: %s is already at %g s, and the duration counts from the start; raise "
            "--duration to go on",
            path, stats.seconds);
    warn_if_unlike(path, sim, fresh);
    drove_sim_destroy(fresh);
    return sim;
}
