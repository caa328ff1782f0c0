/* The placing of a level's nodes. Doubles keep tiles together at map coordinates. */
#ifndef DROVE_IO_GLTF_TRANSFORM_H
#define DROVE_IO_GLTF_TRANSFORM_H

#include <stdbool.h>

typedef struct Transform {
    double m[3][4];
} Transform;

static inline Transform composed(const Transform *outer, const Transform *inner) {
    Transform product;
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++) {
            product.m[row][column] = column == 3 ? outer->m[row][3] : 0;
            for (int k = 0; k < 3; k++)
                product.m[row][column] += outer->m[row][k] * inner->m[k][column];
        }
    }
    return product;
}

static inline bool mirrors(const Transform *t) {
    double determinant = 0;
    for (int c = 0; c < 3; c++)
        determinant += t->m[0][c] * (t->m[1][(c + 1) % 3] * t->m[2][(c + 2) % 3] -
                                     t->m[1][(c + 2) % 3] * t->m[2][(c + 1) % 3]);
    return determinant < 0;
}

#endif
