/* A number for each column. A device compiles this too. */
#ifndef DROVE_COLUMN_NUMBERS_H
#define DROVE_COLUMN_NUMBERS_H

#include "base/columns.h"

/* COLUMN_HAS_WANTED exists only once some agents have a wanted velocity and others have none. */
#define ONE_NUMBER(NAME, ...) COLUMN_##NAME,
#define THREE_NUMBERS(NAME, name) COLUMN_##NAME##_X, COLUMN_##NAME##_Y, COLUMN_##NAME##_Z,
// clang-format off
enum {
    FOR_EACH_MOTION_COLUMN(ONE_NUMBER)
    COLUMN_INDEX,
    COLUMN_SEEN,
    COLUMN_ID, /* the first that is optional */
    FOR_EACH_OPTIONAL_VECTOR(THREE_NUMBERS)
    FOR_EACH_OPTIONAL_VALUE(ONE_NUMBER)
    COLUMN_EXTRA
};
// clang-format on

#endif
