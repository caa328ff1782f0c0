/* glTF, GLB and FBX levels. Assimp is loaded only for such a file, since it is slow to start. */
#include "io/terrain/dataset.h"
#include "io/terrain/level.h"
#include "io/text/letters.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>

typedef struct Assimp {
    const struct aiScene *(*import)(const char *, unsigned, struct aiFileIO *);
    void (*release)(const struct aiScene *);
    const char *(*error)(void);
} Assimp;

static bool load(const Source *source, Assimp *assimp) {
    static const char *const names[] = {"aiImportFileEx", "aiReleaseImport", "aiGetErrorString"};
    void *pointers[] = {(void *)&assimp->import, (void *)&assimp->release, (void *)&assimp->error};
    /* By the full name of the release whose structs were compiled in. */
    void *library = dlopen(DROVE_ASSIMP_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
    for (size_t f = 0; f < sizeof names / sizeof names[0]; f++) {
        void *address = library ? dlsym(library, names[f]) : NULL;
        if (!address) {
            drove_source_describe(source, 0,
                                  "reading it needs Assimp; install libassimp5 on Debian, or "
                                  "assimp from conda-forge (%s)",
                                  dlerror());
            return false;
        }
        memcpy(pointers[f], (const void *)&address, sizeof address);
    }
    return true;
}

/* ---- The files that it may open: ordinary ones, within the limit ---- */

static FILE *stream_of(struct aiFile *file) { return (void *)file->UserData; }

static size_t read_items(struct aiFile *file, char *items, size_t size, size_t count) {
    return fread(items, size, count, stream_of(file));
}

static size_t tell(struct aiFile *file) { return (size_t)ftell(stream_of(file)); }

static size_t size_of_file(struct aiFile *file) {
    struct stat info;
    return fstat(fileno(stream_of(file)), &info) == 0 ? (size_t)info.st_size : 0;
}

static enum aiReturn seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    int from = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
    return fseek(stream_of(file), (long)offset, from) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

typedef struct Opener {
    const char *own; /* the level's path */
    Buffer *files;
} Opener;

static void note_file(const Opener *opener, const char *path) {
    char **known = (char **)opener->files->bytes;
    for (size_t f = 0; f < opener->files->length / sizeof *known; f++)
        if (!strcmp(known[f], path)) return;
    char *copy = strcmp(path, opener->own) != 0 ? strdup(path) : NULL;
    if (copy && !buffer_append(opener->files, (const void *)&copy, sizeof copy)) free(copy);
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || (uint64_t)info.st_size > MAX_FILE_BYTES)
        return NULL;
    FILE *stream = fopen(path, "rb");
    struct aiFile *file = stream ? malloc(sizeof *file) : NULL;
    if (!file) {
        if (stream) fclose(stream);
        return NULL;
    }
    *file = (struct aiFile){.ReadProc = read_items,
                            .TellProc = tell,
                            .FileSizeProc = size_of_file,
                            .SeekProc = seek,
                            .UserData = (void *)stream};
    note_file((const void *)io->UserData, path);
    return file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    fclose(stream_of(file));
    free(file);
}

/* ---- From its nodes to a level ---- */

/* To the level's x, y and height. */
typedef struct Transform {
    double m[3][4];
} Transform;

static Transform followed_by(const Transform *outer, const struct aiMatrix4x4 *node) {
    const double inner[4][4] = {{node->a1, node->a2, node->a3, node->a4},
                                {node->b1, node->b2, node->b3, node->b4},
                                {node->c1, node->c2, node->c3, node->c4},
                                {0, 0, 0, 1}};
    Transform product = {{{0}}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.m[row][column] += outer->m[row][k] * inner[k][column];
    return product;
}

static bool mirrors(const Transform *t) {
    double determinant = 0;
    for (int c = 0; c < 3; c++)
        determinant += t->m[0][c] * (t->m[1][(c + 1) % 3] * t->m[2][(c + 2) % 3] -
                                     t->m[1][(c + 2) % 3] * t->m[2][(c + 1) % 3]);
    return determinant < 0;
}

static drove_status add_mesh(LevelMesh *level, const struct aiMesh *mesh, const Transform *t) {
    int first = (int)vertex_count_of(level);
    drove_status status = DROVE_OK;
    for (unsigned v = 0; status == DROVE_OK && v < mesh->mNumVertices; v++) {
        struct aiVector3D from = mesh->mVertices[v];
        double to[3];
        for (int r = 0; r < 3; r++)
            to[r] = t->m[r][0] * from.x + t->m[r][1] * from.y + t->m[r][2] * from.z + t->m[r][3];
        status = drove_add_level_vertex(level, 0, (Point){to[0], to[1]}, to[2]);
    }
    int second = mirrors(t) ? 2 : 1;
    for (unsigned f = 0; status == DROVE_OK && f < mesh->mNumFaces; f++) {
        const unsigned *face = mesh->mFaces[f].mIndices;
        if (mesh->mFaces[f].mNumIndices != 3) continue; /* a point or a line */
        int corners[] = {first + (int)face[0], first + (int)face[second],
                         first + (int)face[3 - second]};
        status = drove_add_level_triangle(level, 0, corners);
    }
    return status;
}

static drove_status add_node(LevelMesh *level, const struct aiScene *scene,
                             const struct aiNode *node, const Transform *transform) {
    drove_status status = DROVE_OK;
    for (unsigned m = 0; status == DROVE_OK && m < node->mNumMeshes; m++)
        status = add_mesh(level, scene->mMeshes[node->mMeshes[m]], transform);
    for (unsigned c = 0; status == DROVE_OK && c < node->mNumChildren; c++) {
        Transform childs = followed_by(transform, &node->mChildren[c]->mTransformation);
        status = add_node(level, scene, node->mChildren[c], &childs);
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

/* glTF is in metres with y up. FBX states its up axis, and its unit in centimetres. */
static drove_status add_scene(LevelMesh *level, const struct aiScene *scene) {
    const TerrainOptions *options = &level->terrain->options;
    bool is_fbx = equals_ignore_case(strrchr(level->source->name, '.'), ".fbx");
    double unit = is_fbx ? setting_of(scene, "UnitScaleFactor", 1) / 100 : 1;
    double up = options->up_is_given ? 1 + options->z_up : setting_of(scene, "UpAxis", 1);
    double sign = options->up_is_given || setting_of(scene, "UpAxisSign", 1) > 0 ? 1 : -1;
    if (!(unit > 0) || (up != 0 && up != 1 && up != 2))
        return source_reject(level->source, 0, "its UnitScaleFactor or UpAxis is damaged");
    Transform root = {{{0}}};
    root.m[0][up == 0 ? 1 : 0] = unit;
    root.m[1][up == 2 ? 1 : 2] = unit;
    root.m[2][(int)up] = sign * unit;
    level->terrain->y_runs_down = mirrors(&root);
    /* An FBX root has no transform, but Assimp's later releases put the axes and the unit there. */
    if (!is_fbx) root = followed_by(&root, &scene->mRootNode->mTransformation);
    return add_node(level, scene, scene->mRootNode, &root);
}

drove_status drove_read_assimp(const Source *source, Terrain *terrain) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; /* for its one error message */
    Assimp assimp;
    char *path = drove_local_path(source);
    if (!path || !load(source, &assimp)) {
        free(path);
        return DROVE_BAD_INPUT;
    }
    Opener opener = {path, terrain->files};
    struct aiFileIO io = {open_file, close_file, (void *)&opener};
    LevelMesh level = {source, terrain, .has_unit = true};
    pthread_mutex_lock(&lock);
    const struct aiScene *scene =
        assimp.import(path, aiProcess_Triangulate | aiProcess_ValidateDataStructure, &io);
    drove_status status =
        scene && scene->mRootNode
            ? add_scene(&level, scene)
            : source_reject(source, 0, "Assimp cannot read it: %s", assimp.error());
    if (scene) assimp.release(scene);
    pthread_mutex_unlock(&lock);
    free(path);
    return drove_finish_level(&level, status);
}
