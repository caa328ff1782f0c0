/* In place of gltf.c, in a build without its libraries. */
#include "io/terrain/terrain.h"

drove_status drove_read_gltf(const Source *source, Terrain *terrain) {
    (void)terrain;
    return source_reject(
        source, 0,
        "this build cannot read glTF; install libtinygltf-dev, "
        "nlohmann-json3-dev, libmeshoptimizer-dev and libdraco-dev, and build drove again");
}
