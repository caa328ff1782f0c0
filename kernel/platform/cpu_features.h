/* What the processor and the operating system together can run. */
#ifndef DROVE_CPU_FEATURES_H
#define DROVE_CPU_FEATURES_H

#include <stdbool.h>

bool drove_cpu_has_avx2(void);
bool drove_cpu_has_avx512(void);

#endif
