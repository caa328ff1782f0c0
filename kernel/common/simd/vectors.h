/* Loads and stores Vectors. Include a vector layer first. */
#ifndef DROVE_SIMD_VECTORS_H
#define DROVE_SIMD_VECTORS_H

#include "base/point3.h"
#include "simd/arithmetic.h"
#include "simd/lanes.h"

static inline Vectors load_from(VectorColumns columns, size_t first) {
    return (Vectors){v_load(columns.x + first), v_load(columns.y + first),
                     IF_3D(v_load(columns.z + first))};
}

static inline void store_to(VectorColumns columns, size_t first, Vectors a) {
    v_store(columns.x + first, a.x);
    v_store(columns.y + first, a.y);
    IF_3D(v_store(columns.z + first, a.z));
}

#if DIMENSIONS == 2
static inline Vectors load_vectors(const float *x, const float *y, size_t first) {
    return (Vectors){v_load(x + first), v_load(y + first)};
}

static inline void store_vectors(float *x, float *y, size_t first, Vectors a) {
    store_to((VectorColumns){x, y, NULL}, first, a);
}
#endif

/* One element, in every lane. */
static inline Vectors splat_from(VectorColumns columns, size_t i) {
    return (Vectors){v_splat(columns.x[i]), v_splat(columns.y[i]), IF_3D(v_splat(columns.z[i]))};
}

static inline Vectors splat_parts(const float part[AXES]) {
    return (Vectors){v_splat(part[AXIS_X]), v_splat(part[AXIS_Y]), IF_3D(v_splat(part[AXIS_Z]))};
}

#endif
