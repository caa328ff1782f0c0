/* Counts those who go to one place, so that many can share a field. */
#include "nav/router.h"

/* Sizes of body have one hash, so that they can be found together. */
static uint32_t *first_with_hash(const Targets *targets, uint32_t goal, Vec point) {
    uint64_t bits = (uint64_t)bits_of_float(point.x + 0.0f) << 32 | bits_of_float(point.y + 0.0f);
    return targets->first + (splitmix64(bits + goal) & (targets->hash_count - 1));
}

static bool leads_to(const Target *target, uint32_t goal, Vec point) {
    return target->goal == goal && same_point(target->point, point);
}

static void list_target(Targets *targets, uint32_t number) {
    Target *target = &targets->all[number];
    uint32_t *first = first_with_hash(targets, target->goal, target->point);
    target->next = *first;
    *first = number;
}

static bool reserve_one_more(Targets *targets, Heap *heap) {
    if (!drove_heap_reserve(heap, (void **)&targets->all, &targets->capacity, targets->count + 1,
                            sizeof(Target)))
        return false;
    if (targets->count < targets->hash_count) return true;
    uint32_t count = max_u32(2 * targets->hash_count, 16);
    uint32_t *first = drove_heap_allocate(heap, count * (uint64_t)sizeof *first);
    if (!first) return false;
    drove_heap_free(heap, targets->first);
    targets->first = memset(first, 0xff, count * sizeof *first);
    targets->hash_count = count;
    for (uint32_t n = 0; n < targets->count; n++)
        if (targets->all[n].users) list_target(targets, n);
    return true;
}

uint32_t drove_join_target(drove_router *router, uint32_t goal, Vec point, float radius) {
    Targets *targets = &router->targets;
    Roadmap *roadmap = drove_roadmap_for(router, radius, 0);
    if (!roadmap || !reserve_one_more(targets, &router->heap)) return NO_TARGET;
    if (goal != DROVE_OWN_GOAL) point = (Vec){0, 0};
    uint32_t number = *first_with_hash(targets, goal, point);
    while (number != NO_TARGET && !(leads_to(&targets->all[number], goal, point) &&
                                    targets->all[number].roadmap == roadmap))
        number = targets->all[number].next;
    if (number == NO_TARGET) {
        number = targets->first_free == NO_TARGET ? targets->count++ : targets->first_free;
        if (number == targets->first_free) targets->first_free = targets->all[number].next;
        targets->all[number] = (Target){goal, point, .roadmap = roadmap};
        list_target(targets, number);
    }
    targets->all[number].users++;
    return number;
}

void drove_leave_target(drove_router *router, uint32_t number) {
    Targets *targets = &router->targets;
    Target *target = &targets->all[number];
    if (--target->users) return;
    drove_free_field(router, target->field);
    uint32_t *before = first_with_hash(targets, target->goal, target->point);
    while (*before != number) before = &targets->all[*before].next;
    *before = target->next;
    *target = (Target){.next = targets->first_free};
    targets->first_free = number;
}

bool drove_has_travellers(const drove_router *router, uint32_t goal) {
    const Targets *targets = &router->targets;
    uint32_t n = targets->hash_count ? *first_with_hash(targets, goal, (Vec){0, 0}) : NO_TARGET;
    while (n != NO_TARGET && targets->all[n].goal != goal) n = targets->all[n].next;
    return n != NO_TARGET;
}

/* A field costs about ten searches for one. The more there are, the more users each must have,
 * which bounds their memory. */
bool drove_share_target(drove_router *router, uint32_t number) {
    enum { FEWEST_USERS = 8 };
    Target *target = &router->targets.all[number];
    if (target->field || target->users < FEWEST_USERS + router->fields.count / 4) return true;
    target->field = drove_new_field(router, target->roadmap, number);
    return target->field != NULL;
}
