/* Sends pictures to the program ffmpeg, which makes an MP4 or a GIF of them. */
#ifndef DROVE_VIDEO_H
#define DROVE_VIDEO_H

#include "cli/atomic_file.h"
#include "drawing/picture.h"

#include <sys/types.h>

typedef struct Video {
    AtomicFile *output;
    Picture picture;
    bool is_gif;
    pid_t encoder; /* 0 until the first frame */
    int to_encoder;
} Video;

/* Quits, naming the flag, unless the name ends in .mp4 or .gif. */
bool is_gif_name(const char *flag, const char *name);

/* Quits if ffmpeg is missing or fails. */
void add_video_frame(Video *video, const Frame *frame);

/* Waits for ffmpeg, and quits if it failed. The output is then ready to be committed. */
void finish_video(Video *video);

#endif
