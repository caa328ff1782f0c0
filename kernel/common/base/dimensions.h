/* For code that is compiled once for 2 dimensions and once for 3. CMake defines DIMENSIONS above
 * it. Other code gets the plane. */
#ifndef DROVE_DIMENSIONS_H
#define DROVE_DIMENSIONS_H

#ifndef DIMENSIONS
#define DIMENSIONS 2
#endif

#if DIMENSIONS == 3
#define IF_3D(...) __VA_ARGS__
#define IN_DIMENSIONS(name) name##_3d
#else
#define IF_3D(...)
#define IN_DIMENSIONS(name) name##_2d
#endif

#endif
