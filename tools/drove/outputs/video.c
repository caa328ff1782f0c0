#include "outputs/video.h"

#include "cli/messages.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool is_gif_name(const char *flag, const char *name) {
    const char *ending = strrchr(name, '.');
    if (ending && !strcasecmp(ending, ".gif")) return true;
    if (ending && !strcasecmp(ending, ".mp4")) return false;
    fatal(EXIT_BAD_INPUT, "%s is '%s'; the name must end in .mp4 or .gif", flag, name);
}

/* The palette comes from the first frames alone, since ffmpeg holds all that it is made from. */
#define GIF_FILTER                                                                                 \
    "split[all][first];[first]trim=end_frame=60,palettegen[colours];"                              \
    "[all][colours]paletteuse=dither=none:diff_mode=rectangle"

/* It writes to the open file and not to a name, so that it cannot bring back one that is removed. A
 * socket stands in for a pipe, since a write to it can fail without a signal. */
static void start_encoder(Video *video, int width, int height) {
    char size[32];
    snprintf(size, sizeof size, "%dx%d", width, height);
    /* clang-format off */
    const char *arguments[] = {
        "ffmpeg", "-loglevel", "error", "-nostdin", "-y",
        "-xerror", /* or it exits with 0 when it cannot write the end of the file */
        "-f", "rawvideo", "-pixel_format", "bgr0", "-video_size", size, "-framerate", "30", "-i", "pipe:0",
        "-vf", video->is_gif ? GIF_FILTER : "format=yuv420p",
        video->is_gif ? "-loop" : "-preset", video->is_gif ? "0" : "veryfast",
        "-f", video->is_gif ? "gif" : "mp4", "file:/dev/stdout", NULL};
    /* clang-format on */
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        fatal(EXIT_FAILED, "cannot start ffmpeg: %s", strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(video->output->file), STDOUT_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[1]);
    int cause =
        posix_spawnp(&video->encoder, "ffmpeg", &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    video->to_encoder = ends[1];
    if (cause == ENOENT)
        fatal(EXIT_BAD_INPUT, "--video needs the program ffmpeg, which is not on the PATH. On "
                              "Debian: apt install ffmpeg");
    if (cause) fatal(EXIT_FAILED, "cannot start ffmpeg: %s", strerror(cause));
}

/* Its own message has gone to standard error. */
static void wait_for_encoder(Video *video, bool took_every_frame) {
    close(video->to_encoder);
    int status = 0;
    waitpid(video->encoder, &status, 0);
    if (!took_every_frame || !WIFEXITED(status) || WEXITSTATUS(status) != 0)
        fatal(EXIT_FAILED, "%s: ffmpeg failed to make the video", video->output->target);
}

void add_video_frame(Video *video, const Frame *frame) {
    cairo_surface_t *image = render_picture(&video->picture, frame);
    int height = cairo_image_surface_get_height(image);
    if (!video->encoder) start_encoder(video, cairo_image_surface_get_width(image), height);
    const unsigned char *bytes = cairo_image_surface_get_data(image);
    const unsigned char *end = bytes + (ptrdiff_t)height * cairo_image_surface_get_stride(image);
    while (bytes < end) {
        ssize_t sent = send(video->to_encoder, bytes, (size_t)(end - bytes), MSG_NOSIGNAL);
        if (sent < 0) break;
        bytes += sent;
    }
    bool was_sent = bytes == end;
    cairo_surface_destroy(image);
    if (!was_sent) wait_for_encoder(video, false);
}

void finish_video(Video *video) {
    wait_for_encoder(video, true);
    close_picture(&video->picture);
}
