/* In place of fbx.c, in a build without Assimp. */
#include "io/terrain/terrain.h"

drove_status drove_read_fbx(const Source *source, Terrain *terrain) {
    (void)terrain;
    return source_reject(source, 0,
                         "reading it needs Assimp; install libassimp-dev on Debian, or assimp from "
                         "conda-forge, and build drove again, or else export the level as OBJ");
}
