/* Obstacles, zones and links: what a host puts on a ground, and takes off it, while it runs. */
#ifndef DROVE_GROUND_FEATURES_H
#define DROVE_GROUND_FEATURES_H

#include "ground/dynamic_array.h"
#include "ground/floors/floors.h"

typedef enum FeatureKind { OBSTACLE, ZONE, LINK, FEATURE_KINDS } FeatureKind;

/* m: the list of ids at a point has every feature that is this close. */
#define FEATURE_REACH 8.0f

struct Feature {
    /* As the host gave it: */
    uint32_t id, kind;
    Outline plan;       /* its corners as seen from above, or a link's two ends */
    float z[2];         /* the second is of a link's far end */
    double from, until; /* s: it is present between these times */
    float speed, cost;  /* of a zone */
    float seconds;      /* of a link */
    uint32_t one_way;

    /* As it is laid out: */
    bool is_present;
    Vec ends[2];
    DynamicArray outlines; /* Outline, one for each layer that it is on */
    Areas inside;
    DynamicArray boxes; /* Bounds, likewise, and also for aprons */
    DynamicArray walls; /* their numbers */
};

/* NULL if there is none. */
static inline Feature *feature_with_id(const drove_ground *ground, uint32_t id) {
    Range range = {0, ground->feature_count};
    while (range.begin < range.end) {
        uint32_t middle = range.begin + length_of(range) / 2;
        if (ground->features[middle].id == id) return ground->features + middle;
        if (ground->features[middle].id < id)
            range.begin = middle + 1;
        else
            range.end = middle;
    }
    return NULL;
}

/* The ids of those that are present, rising. One may come twice in a row. */
static inline List features_near(const drove_ground *ground, Vec at) {
    return ground->feature_count ? list_at(&ground->feature_ids, at) : (List){NULL, NULL};
}

/* The one at this place in such a list, unless it is a repeat or of another kind. */
static inline const Feature *listed_feature(const drove_ground *ground, List list,
                                            const uint32_t *id, FeatureKind kind) {
    const Feature *feature = id > list.begin && id[-1] == *id ? NULL : feature_with_id(ground, *id);
    return feature && feature->kind == kind ? feature : NULL;
}

static inline bool is_built_on(const drove_ground *ground, Vec at) {
    List list = features_near(ground, at);
    for (const uint32_t *id = list.begin; id != list.end; id++) {
        const Feature *obstacle = listed_feature(ground, list, id, OBSTACLE);
        if (obstacle && is_in_areas(ground, &obstacle->inside, at)) return true;
    }
    return false;
}

/* The factor that zones put on a person's speed. */
static inline float pace_at(const drove_ground *ground, Vec at) {
    float slowness = 1;
    List list = features_near(ground, at);
    for (const uint32_t *id = list.begin; id != list.end; id++) {
        const Feature *zone = listed_feature(ground, list, id, ZONE);
        if (zone && is_in_areas(ground, &zone->inside, at)) slowness += 1 / zone->speed - 1;
    }
    return 1 / slowness;
}

#endif
