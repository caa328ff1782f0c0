/* The triangles of a glTF file, for C. tinygltf parses it; meshoptimizer and Draco unpack it. */
#ifndef DROVE_IO_GLTF_GLTF_H
#define DROVE_IO_GLTF_GLTF_H

#ifdef __cplusplus
#include <cstdlib>
#include <cstring>
extern "C" {
#endif

#include "io/gltf/transform.h"
#include "io/text/source.h"

/* A function that fails has described the fault in the source's error. */
typedef struct GltfHost {
    void *context;
    bool (*is_ignored)(void *context, const char *name);
    drove_status (*add_triangle)(void *context, const Transform *transform,
                                 const double corners[9]);
    drove_status (*read_buffer)(void *context, const char *name, Buffer *bytes);
    Transform axes;
} GltfHost;

/* `source` holds the bytes of a .gltf or a .glb file. */
drove_status drove_walk_gltf(const Source *source, const GltfHost *host);

#ifdef __cplusplus
}
#endif

#endif
