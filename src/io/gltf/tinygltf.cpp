// tinygltf itself, without pictures and without a way to open files of its own accord.
#include <fstream> // which its writer needs in any case

#define TINYGLTF_IMPLEMENTATION
#include "io/gltf/model.h"
