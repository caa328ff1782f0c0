/* Figures that a simulation keeps of its people. Nothing in a step depends on them. */
#ifndef DROVE_PEOPLE_MEASURE_MEASURES_H
#define DROVE_PEOPLE_MEASURE_MEASURES_H

#include "people/people.h"

typedef struct CountingLine {
    Outline ends;    /* two points, on its floor */
    Wall wall;       /* between them, as seen from above in the first layer */
    Bounds bounds;   /* of that */
    float low, high; /* m: the heights of that floor along it */
    uint64_t count;
    double first, last;           /* s */
    uint32_t crossed, taken_back; /* in this substep */
} CountingLine;

typedef struct CountingArea {
    Outline outline;
    Areas inside;
    Bounds bounds; /* as seen from above in the first layer */
    uint64_t steps, total;
    uint32_t now, most;
    uint32_t counted; /* in this step */
} CountingArea;

/* The last two lines that someone crossed, the later first. */
typedef struct Crossings {
    uint32_t line[2]; /* its number plus 1, or 0 */
    float walked[2];  /* m, by then */
} Crossings;

/* The map of density is of squares, in tiles that are made when someone first comes near. */
enum { TILE_SIDE = 16, TILE_SQUARES = TILE_SIDE * TILE_SIDE, SAMPLES_A_SECOND = 2 };
enum { DENSITY_SAMPLES = SAMPLES_A_SECOND * DROVE_DENSITY_SECONDS };

typedef struct DensityTile {
    uint8_t counts[DENSITY_SAMPLES][TILE_SQUARES]; /* a ring */
    uint16_t peaks[TILE_SQUARES];                  /* of the sum over that */
    uint16_t sums[TILE_SQUARES];
    uint64_t seen[TILE_SQUARES]; /* a bit for each part that counts; 0 until it is needed */
} DensityTile;

typedef struct ListedTile {
    uint64_t key;
    DensityTile *tile;
} ListedTile;

typedef struct Measures {
    CountingLine *lines;
    uint32_t line_count, line_capacity;
    Crossings *crossings; /* by record */
    uint32_t crossings_capacity;
    CountingArea *areas;
    uint32_t area_count, area_capacity;
    drove_times *times; /* by id */
    uint32_t times_count, times_capacity, most_times;
    double density_since; /* s, or NaN */
    ListedTile *tiles;    /* by rising key */
    uint32_t tile_count, tile_capacity;
    uint32_t lacked_memory; /* for a tile */
    bool is_stepping;
} Measures;

static inline bool has_lines(const drove_sim *sim) {
    return sim->measures && sim->measures->line_count;
}

/* What happens in a step counts as at its end. */
static inline double time_of_event(const drove_sim *sim) {
    return (double)(sim->steps + sim->measures->is_stepping) * sim->step_seconds;
}

static inline float to_first_layer(const drove_ground *ground, Vec at) {
    return layer_numbered(ground, 0).shift - shift_at(ground, at);
}

static inline Vec in_first_layer(const drove_ground *ground, Vec at) {
    return shifted(at, to_first_layer(ground, at));
}

/* A few lie together in the arrays, so one box tells whether any of them is near something. */
enum { MAX_CLUSTERS = 32 };
typedef struct Clusters {
    uint32_t count;
    Bounds box; /* round them all */
    struct {
        Range places;
        Bounds box;
    } each[MAX_CLUSTERS];
} Clusters;

/* ---- measures.c ---- */

drove_status drove_start_measures(drove_sim *sim, drove_error *error);
void drove_free_measures(drove_sim *sim);

/* For when so many are about to be added. False if there is no memory. */
bool drove_reserve_measures(drove_sim *sim, uint32_t more);

/* After the people have moved and decided, and before any leaves. */
void drove_measure_step(drove_sim *sim);

/* After a substep. Safe from many threads. */
void drove_watch_moves(const drove_sim *sim, const drove_arrays *arrays, Range places,
                       bool ends_step);

/* ---- lines.c and areas.c. The outline becomes theirs, even if there is no memory. ---- */

bool drove_reserve_crossings(drove_sim *sim, uint32_t more);
bool drove_keep_line(drove_sim *sim, Outline ends);
bool drove_keep_area(drove_sim *sim, Outline outline);

/* For that, of some who are in this box. */
void drove_watch_lines(const drove_sim *sim, const drove_arrays *arrays, const Clusters *clusters);
void drove_watch_areas(const drove_sim *sim, const drove_arrays *arrays, const Clusters *clusters);

/* Of one who leaves a little short of their goal. Safe from many threads. */
void drove_watch_last_stride(const Walker *walker, Vec to);

/* Adds up what was seen in a substep that ends at this time. */
void drove_count_at_lines(const drove_sim *sim, double seconds);
void drove_count_in_areas(const drove_sim *sim);

/* ---- times.c ---- */

bool drove_reserve_times(drove_sim *sim, uint32_t more);
void drove_measure_entrance(const drove_sim *sim, const Person *person);
void drove_measure_start(const drove_sim *sim, const Person *person);

/* ---- density.c ---- */

/* Makes it if there is none. NULL if there is no memory. */
DensityTile *drove_tile_with_key(drove_sim *sim, uint64_t key);

void drove_sample_density(drove_sim *sim);

#endif
