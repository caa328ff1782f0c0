#include "horde.h"

#include <math.h>

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const drove_status tried = (call);                                                         \
        if (tried != DROVE_OK) return tried;                                                       \
    } while (0)

enum { PLAYER = 0, MOST_HIT = 2048, MOST_KILLED = 40 };

typedef struct Spot {
    float x, y, z;
} Spot;

static drove_vectors view_of(const Spot *spots) {
    return drove_floats3(&spots->x, &spots->y, &spots->z, sizeof *spots);
}

static drove_status locate(drove_sim *sim, const uint32_t *ids, size_t count, Spot *spots,
                           drove_error *error) {
    const drove_people people = {sizeof people, count, .position = view_of(spots)};
    return drove_sim_read_chosen_people(sim, ids, &people, error);
}

/* The nearest die, and as many spawn elsewhere. The rest are thrown back, unless a wall shields
 * them.
 */
static drove_status blast(drove_sim *sim, Spot player, drove_error *error) {
    static drove_hit hits[MOST_HIT];
    static uint32_t ids[MOST_HIT];
    static Spot spots[MOST_HIT];
    static const uint32_t goals[MOST_KILLED] = {0};
    drove_query query;
    drove_query_init(&query, sizeof query);
    query.count = 1;
    query.position = view_of(&player);
    query.range = 10;
    query.in_sight = 1;
    query.except = drove_strided(&(uint32_t){PLAYER}, 0);
    query.most = MOST_HIT;
    query.hits = hits;
    TRY(drove_sim_find_people(sim, &query, error));
    size_t count = 0, killed = 0;
    for (; count < MOST_HIT && hits[count].id != DROVE_NOBODY; count++) {
        ids[count] = hits[count].id;
        killed += count < MOST_KILLED && hits[count].distance < 2;
    }
    TRY(locate(sim, ids, count, spots, error));
    for (size_t n = 0; n < count; n++) {
        const float x = spots[n].x - player.x, y = spots[n].y - player.y;
        const float strength =
            1.5f * (query.range - hits[n].distance) / (0.01f + sqrtf(x * x + y * y));
        spots[n] = (Spot){strength * x, strength * y, 0};
    }
    TRY(drove_sim_push_people(sim, ids, count, drove_floats(&spots->x, &spots->y, sizeof *spots),
                              error));
    TRY(drove_sim_remove_people(sim, ids, killed, error));
    const drove_people spawned = {sizeof spawned, killed, .goal = drove_strided(goals, 0)};
    return drove_sim_scatter_people(sim, &spawned, (drove_vectors){0}, 0, error);
}

/* Behind the player. It pushes out those who stand there, and falls after ten seconds. */
static drove_status build(drove_sim *sim, Spot player, const float run[2], drove_error *error) {
    const float x = player.x - (run[0] < 0 ? -6.0f : 6.0f),
                y = player.y - (run[1] < 0 ? -6.0f : 6.0f);
    const Spot corners[] = {{x - 3, y - 3, player.z},
                            {x + 3, y - 3, player.z},
                            {x + 3, y + 3, player.z},
                            {x - 3, y + 3, player.z}};
    drove_sim_stats stats;
    drove_sim_measure(sim, &stats, sizeof stats);
    drove_feature building;
    drove_feature_init(&building, sizeof building);
    building.corners = view_of(corners);
    building.corner_count = 4;
    building.until_seconds = stats.seconds + 10;
    return drove_router_add(drove_sim_router(sim), &building, NULL, error);
}

drove_status play_horde(drove_sim *sim, Controls controls, drove_error *error) {
    const uint32_t id = PLAYER;
    Spot player;
    TRY(locate(sim, &id, 1, &player, error));
    TRY(drove_sim_drive_people(sim, &id, 1, drove_floats(controls.run, controls.run + 1, 0),
                               error));
    TRY(drove_sim_set_goal(sim, 0, view_of(&player), 1, error));
    if (controls.blasts) TRY(blast(sim, player, error));
    if (controls.builds) TRY(build(sim, player, controls.run, error));
    return DROVE_OK;
}
