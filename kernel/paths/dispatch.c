/* Chooses an instruction set at run time. */
#include "paths/path.h"
#include "platform/cpu_features.h"

typedef struct Choice {
    const Path *path;
    bool (*runs_here)(void); /* NULL for always */
} Choice;

/* Best first. */
static const Choice choices[] = {
#ifdef DROVE_X86_PATHS
    {&drove_path_avx512, drove_cpu_has_avx512},
    {&drove_path_avx2, drove_cpu_has_avx2},
#endif
#ifdef DROVE_ARM_PATHS
    {&drove_path_neon, NULL},
#endif
    {&drove_path_scalar, NULL},
};

const Path *drove_path_for(drove_isa isa) {
    for (size_t i = 0; i < sizeof choices / sizeof choices[0]; i++) {
        const Choice *choice = &choices[i];
        if (isa != DROVE_ISA_BEST && isa != choice->path->isa) continue;
        if (!choice->runs_here || choice->runs_here()) return choice->path;
    }
    return NULL;
}

int drove_isa_available(drove_isa isa) { return drove_path_for(isa) != NULL; }

const char *drove_isa_name(drove_isa isa) {
    static const char *const names[] = {"best", "scalar", "avx2", "avx512", "neon"};
    return (size_t)isa < sizeof names / sizeof names[0] ? names[isa] : NULL;
}
