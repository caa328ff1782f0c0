/* For each four bits, the numbers of those that are set, and how many there are. */
#ifndef DROVE_VECTOR_QUADS_H
#define DROVE_VECTOR_QUADS_H

#include <stdint.h>

static const uint32_t set_bits_of[16][4] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
};

static const uint8_t count_of_bits[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

#endif
