/* Helpers for tests of the simulation. */
#ifndef DROVE_FARM_H
#define DROVE_FARM_H

#include "testing.h"

typedef struct Position {
    double x, y;
} Position;

/* A view of, and then the count of, points written as x, y, x, y... */
#define POSITIONS(...) view_of_pairs((const double[]){__VA_ARGS__}), PAIRS(__VA_ARGS__)
#define POSITIONS_AT(z, ...)                                                                       \
    at_heights(view_of_pairs((const double[]){__VA_ARGS__}), &(double){z}), PAIRS(__VA_ARGS__)
#define PAIRS(...) (sizeof((const double[]){__VA_ARGS__}) / (2 * sizeof(double)))
#define BOX(x0, y0, x1, y1) x0, y0, x1, y0, x1, y1, x0, y1
#define SHAPE(kind, ...)                                                                           \
    ((drove_shape){kind, PAIRS(__VA_ARGS__), view_of_pairs((const double[]){__VA_ARGS__}), NULL})
#define SHAPES(...)                                                                                \
    (const drove_shape[]){__VA_ARGS__},                                                            \
        sizeof((const drove_shape[]){__VA_ARGS__}) / sizeof(drove_shape)

static inline drove_vectors view_of_pairs(const double *pairs) {
    return drove_doubles(pairs, pairs + 1, sizeof(Position));
}

typedef struct SheepSnapshot {
    Position at, shown;
    float vx, vy, heading_x, heading_y, alarm, height, normal[3];
    uint32_t id, state;
} SheepSnapshot;

/* A simulation, its ground, and its sheep as they were last read. */
typedef struct Farm {
    drove_ground *ground;
    drove_sim *sim;
    SheepSnapshot *sheep;
    size_t count;
} Farm;

drove_ground_plan plan_of(const drove_shape *shapes, size_t count);
drove_sim_options options_on(const drove_ground *ground, uint64_t seed); /* one thread */
Farm farm_on(const drove_ground_plan *plan, uint64_t seed);
Farm farm_of(const drove_shape *shapes, size_t count, uint64_t seed);
void close_farm(Farm *farm);

void scatter(Farm *farm, size_t count, drove_vectors corners, size_t corner_count);
void add_sheep_at(Farm *farm, double x, double y, float vx, float vy, uint32_t state);
uint32_t add_dog_at(Farm *farm, double x, double y, const char *policy);
void add_patrol_dog(Farm *farm, float speed, drove_vectors path,
                    size_t count); /* from the first point */
drove_dog dog_of(const Farm *farm, uint32_t index);

/* Sets one field in every state, or in the traits. */
#define set_weight(farm, field, value) set_in_states(farm, offsetof(drove_state, field), value)
#define set_trait(farm, field, value) set_in_traits(farm, offsetof(drove_traits, field), value)
void set_in_states(Farm *farm, size_t offset, float value);
void set_in_traits(Farm *farm, size_t offset, float value);

const SheepSnapshot *snapshot_sheep(Farm *farm);
void run_for(Farm *farm, double seconds); /* and reads the sheep */
drove_sim_stats sim_stats(const Farm *farm);

/* Steps, and fails if any sheep or dog crosses a shut wall or leaves walkable ground. It shares no
 * geometry with the simulation but the list of walls. */
void run_checking_walls(Farm *farm, double seconds);

static inline double distance_between(Position a, Position b) {
    return hypot(a.x - b.x, a.y - b.y);
}
Position centre_of(const Farm *farm);
double spread_of(const Farm *farm); /* the mean distance to the centre */
double polarisation_of(const Farm *farm);

static inline drove_vectors at_heights(drove_vectors points, const double *z) {
    points.z = drove_strided(z, 0);
    return points;
}

#endif
