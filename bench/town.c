#include "town.h"

#include "cli/messages.h"

#include <math.h>
#include <stdlib.h>

enum { GOALS_ACROSS = 4 };

Town town_for(uint32_t people) {
    const double density = 0.322; /* people per m^2 of street */
    const double street = 12;     /* m */
    const double block = 28;      /* m */
    /* A town of the usual blocks would hold more or fewer, so it is then scaled to fit. */
    double pitch = street + block;
    double blocks =
        fmax(round(sqrt(people / density / (pitch * pitch - block * block))), GOALS_ACROSS - 1);
    double streets = pow(blocks * pitch + street, 2) - pow(blocks * block, 2);
    double scale = fmax(sqrt(people / density / streets), 0.25);
    return (Town){(uint32_t)blocks, (float)(scale * street), (float)(scale * pitch),
                  (float)(scale * (blocks * pitch + street))};
}

static float crossing_of(const Town *town, uint32_t number) {
    uint32_t crossing = (2 * number + 1) * (town->blocks + 1) / (2 * GOALS_ACROSS);
    return town->pitch * (float)crossing;
}

Square goal_in(const Town *town, uint32_t goal) {
    return (Square){crossing_of(town, goal % GOALS_ACROSS), crossing_of(town, goal / GOALS_ACROSS),
                    town->street};
}

drove_vectors corners_of(Square square, Corners *room) {
    float right = square.x + square.side;
    float top = square.y + square.side;
    *room = (Corners){{{square.x, square.y}, {right, square.y}, {right, top}, {square.x, top}}};
    return drove_floats(&room->at[0][0], &room->at[0][1], sizeof room->at[0]);
}

static bool is_along_a_street(const Town *town, float coordinate) {
    float across = fmodf(coordinate, town->pitch);
    return across > DROVE_WALKER_RADIUS && across < town->street - DROVE_WALKER_RADIUS;
}

void spot_in_a_street(const Town *town, uint64_t *random, float spot[2]) {
    const double room = town->side - 2 * DROVE_WALKER_RADIUS;
    do {
        for (int axis = 0; axis < 2; axis++)
            spot[axis] = (float)(DROVE_WALKER_RADIUS + room * next_random(random));
    } while (!is_along_a_street(town, spot[0]) && !is_along_a_street(town, spot[1]));
}

Scene town_scene(uint32_t people, uint64_t seed) {
    Town town = town_for(people);
    Scene scene = {.agents = allocate(people, sizeof(Agent)), .count = people, .side = town.side};
    uint64_t random = seed * 0x9e3779b97f4a7c15u;
    for (Agent *one = scene.agents; one < scene.agents + people; one++) {
        float spot[2];
        spot_in_a_street(&town, &random, spot);
        *one = (Agent){.x = spot[0], .y = spot[1]};
    }
    return scene;
}

drove_ground *town_ground(const Town *town) {
    size_t count = 1 + (size_t)town->blocks * town->blocks;
    drove_shape *shapes = allocate(count, sizeof *shapes);
    Corners *corners = allocate(count, sizeof *corners);
    shapes[0] =
        (drove_shape){DROVE_FIELD, 4, corners_of((Square){0, 0, town->side}, corners), NULL};
    for (uint32_t row = 0, s = 1; row < town->blocks; row++) {
        for (uint32_t column = 0; column < town->blocks; column++, s++) {
            Square block = {town->street + town->pitch * (float)column,
                            town->street + town->pitch * (float)row, town->pitch - town->street};
            shapes[s] = (drove_shape){DROVE_OBSTACLE, 4, corners_of(block, corners + s), NULL};
        }
    }
    drove_ground_plan plan;
    drove_ground_plan_init(&plan, sizeof plan);
    plan.shapes = shapes;
    plan.shape_count = count;
    drove_ground *ground;
    drove_error error;
    require(drove_ground_create(&plan, &ground, &error), &error);
    free(shapes);
    free(corners);
    return ground;
}
