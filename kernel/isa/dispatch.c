/* Chooses an instruction set at run time. */
#include "isa/kernels.h"
#include "platform/cpu_features.h"

typedef struct InstructionSet {
    const char *name;
    drove_isa isa;
    CpuFeatures needs;
    const IsaKernels *plane, *volume;
} InstructionSet;

#define AS_ROW(name, isa, target, needs, ...)                                                      \
    {#name, isa, needs, &drove_kernels_2d_##name, &drove_kernels_3d_##name},
static const InstructionSet sets[] = {FOR_EACH_ISA(AS_ROW)};
enum { SET_COUNT = sizeof sets / sizeof sets[0] };

static bool runs_here(const InstructionSet *set) {
    bool is_built = set->plane->lanes > 0;
    return is_built && (set->needs & ~drove_cpu_features()) == 0;
}

const IsaKernels *drove_kernels_for(drove_isa *isa, uint32_t dimensions) {
    for (const InstructionSet *set = sets; set < sets + SET_COUNT; set++) {
        if ((*isa != DROVE_ISA_BEST && *isa != set->isa) || !runs_here(set)) continue;
        *isa = set->isa;
        return dimensions == 3 ? set->volume : set->plane;
    }
    return NULL;
}

int drove_isa_available(drove_isa isa) { return drove_kernels_for(&isa, 2) != NULL; }

const char *drove_isa_name(drove_isa isa) {
    for (const InstructionSet *set = sets; set < sets + SET_COUNT; set++)
        if (set->isa == isa) return set->name;
    return isa == DROVE_ISA_BEST ? "best" : NULL;
}
