/* The fuzzers' inputs, each named NAME.KIND. Those named good-* must be taken. The others once did
 * harm, and need only come back. */
#include "readers.h"
#include "testing.h"

#include <glob.h>
#include <stdio.h>

TEST(every_kept_input_is_taken_or_refused) {
    static uint8_t bytes[1 << 16];
    glob_t found;
    assert_int_equal(glob(INPUTS "/*.*", 0, NULL, &found), 0);
    for (size_t f = 0; f < found.gl_pathc; f++) {
        const char *path = found.gl_pathv[f];
        if (strstr(path, ".checkpoint")) continue; /* they need MPI, and a fuzzer of their own */
        FILE *file = fopen(path, "rb");
        assert_non_null(file);
        size_t length = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        if (!feed_reader(strrchr(path, '.') + 1, bytes, length) && strstr(path, "/good-"))
            fail_msg("%s was refused", path);
    }
    globfree(&found);
}

RUN_TESTS(T(every_kept_input_is_taken_or_refused))
