/* Cuts faces, which may be concave, into triangles. */
#ifndef DROVE_IO_TERRAIN_EARS_H
#define DROVE_IO_TERRAIN_EARS_H

enum { MAX_FACE_CORNERS = 256 };

/* Gives a triangle that lies within the face, and takes its tip out of `face`. `vertices` holds
 * three floats for each. */
void drove_clip_ear(const float *vertices, int *face, int corners, int triangle[3]);

#endif
