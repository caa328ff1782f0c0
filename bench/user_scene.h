/* A scene file, run up to the moment at which it is to be timed. */
#ifndef DROVE_BENCH_USER_SCENE_H
#define DROVE_BENCH_USER_SCENE_H

#include <drove/io.h>

typedef struct UserScene {
    drove_scene *scene;
    void *saved;
    size_t length;
    double seconds;                 /* simulated, at the save */
    uint32_t agents, largest_flock; /* sheep and people together, and the more numerous */
} UserScene;

/* `seconds` is below 0 for the default moment. Quits if there is then nobody to time. */
UserScene *load_user_scene(const char *path, double seconds);

#endif
