/* libFuzzer's way in. DROVE_FUZZ names the reader. */
#include "readers.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    const char *kind = getenv("DROVE_FUZZ");
    if (!kind) abort();
    feed_reader(kind, bytes, length);
    return 0;
}
