/* FBX levels, through Assimp. */
#include "io/terrain/level.h"
#include "io/text/library.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <pthread.h>

typedef struct Assimp {
    unsigned (*major_version)(void);
    const struct aiScene *(*import)(const char *, unsigned, unsigned, const char *);
    void (*release)(const struct aiScene *);
    const char *(*error)(void);
} Assimp;

/* The structs that are read here are laid out alike in these releases. */
enum { OLDEST_ASSIMP = 5, NEWEST_ASSIMP = 6 };

static bool load(const Source *source, Assimp *assimp) {
    Library library = {"libassimp", "DROVE_ASSIMP", .oldest = OLDEST_ASSIMP,
                       .newest = NEWEST_ASSIMP};
    if (drove_open_library(&library) &&
        drove_find_function(&library, "aiGetVersionMajor", (void *)&assimp->major_version) &&
        drove_find_function(&library, "aiImportFileFromMemory", (void *)&assimp->import) &&
        drove_find_function(&library, "aiReleaseImport", (void *)&assimp->release) &&
        drove_find_function(&library, "aiGetErrorString", (void *)&assimp->error) &&
        assimp->major_version() >= OLDEST_ASSIMP && assimp->major_version() <= NEWEST_ASSIMP)
        return true;
    drove_source_describe(source, 0,
                          "reading it needs Assimp %d or %d, which cannot be loaded%s; install "
                          "libassimp5 on Debian, or assimp from conda-forge",
                          OLDEST_ASSIMP, NEWEST_ASSIMP, library.why);
    return false;
}

static drove_status add_mesh(LevelMesh *level, const struct aiMesh *mesh, const Transform *t) {
    drove_status status = DROVE_OK;
    for (unsigned f = 0; status == DROVE_OK && f < mesh->mNumFaces; f++) {
        if (mesh->mFaces[f].mNumIndices != 3) continue; /* a point or a line */
        double corners[9];
        for (size_t c = 0; c < 3; c++) {
            unsigned index = mesh->mFaces[f].mIndices[c];
            if (index >= mesh->mNumVertices)
                return source_reject(level->source, 0,
                                     "face %u of '%.60s' uses vertex %u, but there are only %u", f,
                                     mesh->mName.data, index, mesh->mNumVertices);
            struct aiVector3D at = mesh->mVertices[index];
            memcpy(corners + 3 * c, (double[]){at.x, at.y, at.z}, 3 * sizeof *corners);
        }
        status = drove_place_level_triangle(level, t, corners);
    }
    return status;
}

static Transform transform_of(const struct aiNode *node) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (Transform){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static drove_status add_node(LevelMesh *level, const struct aiScene *scene,
                             const struct aiNode *node, const Transform *transform,
                             bool is_ignored) {
    drove_status status = DROVE_OK;
    is_ignored |= drove_is_ignored(level, node->mName.data);
    for (unsigned m = 0; status == DROVE_OK && !is_ignored && m < node->mNumMeshes; m++)
        status = add_mesh(level, scene->mMeshes[node->mMeshes[m]], transform);
    for (unsigned c = 0; status == DROVE_OK && c < node->mNumChildren; c++) {
        Transform own = transform_of(node->mChildren[c]);
        Transform whole = composed(transform, &own);
        status = add_node(level, scene, node->mChildren[c], &whole, is_ignored);
    }
    return status;
}

static double setting_of(const struct aiScene *scene, const char *key, double otherwise) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned s = 0; settings && s < settings->mNumProperties; s++) {
        const struct aiMetadataEntry *entry = &settings->mValues[s];
        if (strcmp(settings->mKeys[s].data, key) != 0) continue;
        if (entry->mType == AI_INT32) return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT) return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE) return *(const double *)entry->mData;
    }
    return otherwise;
}

/* The file states its up axis, and its unit in centimetres. */
static drove_status add_scene(LevelMesh *level, const struct aiScene *scene) {
    const TerrainOptions *options = &level->terrain->options;
    double unit = setting_of(scene, "UnitScaleFactor", 1) / 100;
    double up = options->up_is_given ? 1 + options->z_up : setting_of(scene, "UpAxis", 1);
    double sign = options->up_is_given || setting_of(scene, "UpAxisSign", 1) > 0 ? 1 : -1;
    if (!(unit > 0) || (up != 0 && up != 1 && up != 2))
        return source_reject(level->source, 0, "its UnitScaleFactor or UpAxis is damaged");
    /* The root has no transform, but Assimp's later releases put the axes and the unit there. */
    Transform axes = drove_level_axes(level, (int)up, sign, unit);
    return add_node(level, scene, scene->mRootNode, &axes, false);
}

drove_status drove_read_fbx(const Source *source, Terrain *terrain) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for its one error message */
    Assimp assimp;
    if (!source->text.length) return source_reject(source, 0, "it is empty");
    if (!load(source, &assimp)) return DROVE_BAD_INPUT;
    LevelMesh level = {source, terrain, .has_unit = true};
    pthread_mutex_lock(&lock);
    /* From memory, so that it opens no other file. Its own check of a scene fails on lights' names.
     */
    const struct aiScene *scene = assimp.import(source->text.bytes, (unsigned)source->text.length,
                                                aiProcess_Triangulate, "fbx");
    drove_status status =
        scene && scene->mRootNode
            ? add_scene(&level, scene)
            : source_reject(source, 0, "Assimp cannot read it: %s", assimp.error());
    if (scene) assimp.release(scene);
    pthread_mutex_unlock(&lock);
    return drove_finish_level(&level, status);
}
