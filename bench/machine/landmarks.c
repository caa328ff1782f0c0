#include "machine/landmarks.h"

#include <math.h>
#include <string.h>

static bool has_between(const List *list, double low, double high) {
    for (size_t n = 0; n < list->count; n++)
        if (list->value[n] >= low && list->value[n] <= high) return true;
    return false;
}

static void insert(List *list, double value) {
    if (list->count == MAX_VALUES || has_between(list, value, value)) return;
    size_t at = 0;
    while (at < list->count && list->value[at] < value) at++;
    memmove(list->value + at + 1, list->value + at, (list->count++ - at) * sizeof value);
    list->value[at] = value;
}

static double to_one_figure(double number) {
    double unit = pow(10, floor(log10(number)));
    return round(number / unit) * unit;
}

List sizes_across_caches(const Machine *machine, uint32_t workers, List sizes, double most) {
    const double bytes_per_sheep = 97;
    const double clear = 1.5; /* a flock nearer than this factor to a cache's size is half in it */
    const double near = 10;
    const double far_beyond = 3;
    for (unsigned level = 1; level <= CACHE_LEVELS; level++) {
        uint64_t bytes = cache_bytes(machine, level, workers);
        double fills = (double)bytes / bytes_per_sheep;
        double beyond = bytes == last_cache_bytes(machine, workers) ? far_beyond : clear;
        if (fills < near) continue;
        if (!has_between(&sizes, fills / near, fills / clear) && fills / 2 <= most)
            insert(&sizes, to_one_figure(fills / 2));
        if (!has_between(&sizes, 0.8 * beyond * fills, near * fills))
            insert(&sizes, fmin(to_one_figure(fmax(beyond, 2) * fills), most));
    }
    return sizes;
}

typedef enum Part { LAST_CACHE, NODE, PACKAGE, KIND, SIBLING, PART_COUNT } Part;

static int index_above(const Machine *machine, hwloc_obj_t cpu, hwloc_obj_type_t type) {
    hwloc_obj_t above = hwloc_get_ancestor_obj_by_type(machine->topology, type, cpu);
    return above ? (int)above->logical_index : -1;
}

/* Which of the machine's parts of this sort a worker is in. */
static int part_of(const Machine *machine, size_t worker, Part part) {
    hwloc_obj_t cpu = cpu_of_worker(machine, worker);
    switch (part) {
    case LAST_CACHE:
        return index_above(machine, cpu, HWLOC_OBJ_L3CACHE);
    case NODE:
        return hwloc_bitmap_first(cpu->nodeset);
    case PACKAGE:
        return index_above(machine, cpu, HWLOC_OBJ_PACKAGE);
    case KIND:
        return hwloc_cpukinds_get_by_cpuset(machine->topology, cpu->cpuset, 0);
    default:
        break;
    }
    int core = index_above(machine, cpu, HWLOC_OBJ_CORE);
    for (size_t earlier = 0; core >= 0 && earlier < worker; earlier++)
        if (index_above(machine, cpu_of_worker(machine, earlier), HWLOC_OBJ_CORE) == core) return 1;
    return 0;
}

List thread_counts_for(const Machine *machine, uint32_t most) {
    const double too_close = 1.2; /* to a count that is already there */
    List counts = {{1}, 1};
    insert(&counts, most);
    for (Part part = 0; part < PART_COUNT; part++) {
        uint32_t filled = 1;
        while (filled < most && part_of(machine, filled, part) == part_of(machine, 0, part))
            filled++;
        insert(&counts, filled);
    }
    for (uint32_t power = 2; power < most; power *= 2)
        if (!has_between(&counts, power / too_close, power * too_close)) insert(&counts, power);
    return counts;
}
