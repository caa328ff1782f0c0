#include "drawing/frame.h"

#include "cli/messages.h"
#include "drawing/storeys.h"

#include <stdlib.h>

void begin_frames(Frame *frame, drove_sim *sim, const drove_scene *scene) {
    frame->sim = sim;
    frame->scene = scene;
    frame->ground = drove_sim_ground(sim);
    frame->is_built = is_built(frame->ground);
    frame->y_runs_down = scene && drove_scene_y_runs_down(scene);
}

static void capture_people(Frame *frame) {
    frame->people_count = drove_sim_count_people(frame->sim);
    if (!frame->people || frame->people_count > frame->people_capacity) {
        free(frame->people);
        frame->people_capacity = 2 * frame->people_count;
        frame->people = allocate(frame->people_capacity + 1, sizeof(Person));
    }
    Person *first = frame->people;
    Animal *body = &first->body;
    drove_people people;
    drove_people_init(&people, sizeof people);
    people.count = frame->people_count;
    *(frame->live ? &people.shown : &people.position) =
        drove_doubles(&body->x, &body->y, sizeof *first);
    people.velocity = drove_floats(&body->vx, &body->vy, sizeof *first);
    people.heading = drove_floats(&body->heading_x, &body->heading_y, sizeof *first);
    people.state = drove_strided(&body->state, sizeof *first);
    if (!frame->live || frame->shows_one_floor)
        people.height = drove_strided(&body->z, sizeof *first);
    people.id = drove_strided(&body->id, sizeof *first);
    people.idle_seconds = drove_strided(&first->idle_seconds, sizeof *first);
    people.radius = drove_strided(&first->radius, sizeof *first);
    people.goal = drove_strided(&first->goal, sizeof *first);
    drove_error error;
    require(drove_sim_read_people(frame->sim, &people, &error), &error);
}

void capture_frame(Frame *frame) {
    capture_people(frame);
    drove_sim_measure(frame->sim, &frame->stats, sizeof frame->stats);
    frame->sheep = drove_sim_count(frame->sim);
    double x, y;
    frame->is_town = !frame->sheep &&
                     (frame->stats.people_added || drove_sim_goal_corner(frame->sim, 0, 0, &x, &y));
    frame->count = frame->sheep + frame->stats.dogs;
    if (!frame->animals || frame->count > frame->capacity) {
        free(frame->animals);
        frame->animals = allocate(frame->capacity = frame->count, sizeof(Animal));
    }
    Animal *first = frame->animals;
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = frame->sheep;
    *(frame->live ? &sheep.shown : &sheep.position) =
        drove_doubles(&first->x, &first->y, sizeof *first);
    sheep.velocity = drove_floats(&first->vx, &first->vy, sizeof *first);
    sheep.heading = drove_floats(&first->heading_x, &first->heading_y, sizeof *first);
    sheep.state = drove_strided(&first->state, sizeof *first);
    if (!frame->live || frame->shows_one_floor)
        sheep.height = drove_strided(&first->z, sizeof *first);
    sheep.id = drove_strided(&first->id, sizeof *first);
    drove_error error;
    require(drove_sim_read(frame->sim, &sheep, &error), &error);

    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(frame->sim, d, &dog, sizeof dog); d++)
        first[frame->sheep + d] = (Animal){frame->live ? dog.shown_x : dog.x,
                                           frame->live ? dog.shown_y : dog.y,
                                           dog.surface.height,
                                           dog.vx,
                                           dog.vy,
                                           dog.heading_x,
                                           dog.heading_y,
                                           dog.id,
                                           0};
    frame->state_count = 0;
    while (frame->state_count < DROVE_MAX_STATES &&
           drove_sim_state(frame->sim, frame->state_count, &frame->states[frame->state_count],
                           sizeof(drove_state)))
        frame->state_count++;
}

void free_frame(Frame *frame) {
    free(frame->animals);
    free(frame->people);
}

/* They differ in lightness as well as hue, for those who cannot tell red from green. */
Colour colour_of_state(uint32_t state) {
    static const Colour colours[] = {{0.98, 0.96, 0.9}, {0.98, 0.83, 0.3}, {0.86, 0.2, 0.15},
                                     {0.35, 0.7, 0.95}, {0.8, 0.47, 0.8},  {0.1, 0.3, 0.7},
                                     {0.95, 0.55, 0.1}, {0.6, 0.6, 0.6}};
    return colours[state % (sizeof colours / sizeof colours[0])];
}

const Colour dog_colour = {0.05, 0.05, 0.1};

const Colour person_colours[PERSON_COLOURS] = {{0, 0.42, 0.72},
                                               {0.87, 0.33, 0},
                                               {0, 0.58, 0.42},
                                               {0.75, 0.3, 0.6},
                                               {0.88, 0.65, 0},
                                               {0.3, 0.7, 0.92},
                                               {0.42, 0.22, 0.65},
                                               {0.55, 0.33, 0.18},
                                               [ARRIVED_COLOUR] = {0.7, 0.7, 0.7},
                                               [WAITING_COLOUR] = {0.98, 0.96, 0.88},
                                               [IDLE_COLOUR] = {0.47, 0.53, 0.6},
                                               [DRIVEN_COLOUR] = {1, 0.1, 0.1},
                                               [PAUSED_COLOUR] = {0.72, 0.62, 0.92},
                                               [NO_ROUTE_COLOUR] = {0.1, 0.1, 0.1}};

uint32_t colour_number_of(const Person *person) {
    if (person->body.state == DROVE_ARRIVED) return ARRIVED_COLOUR;
    if (person->body.state == DROVE_WAITING) return WAITING_COLOUR;
    if (person->body.state == DROVE_NO_ROUTE) return NO_ROUTE_COLOUR;
    if (person->body.state == DROVE_IDLE) return IDLE_COLOUR;
    if (person->body.state == DROVE_PAUSED) return PAUSED_COLOUR;
    if (person->body.state == DROVE_DRIVEN) return DRIVEN_COLOUR;
    return (person->goal == DROVE_OWN_GOAL ? person->body.id : person->goal) % GOAL_COLOURS;
}

const char *const person_states[PERSON_STATES] = {
    [DROVE_WALKING] = "walking",     [DROVE_ARRIVED] = "arrived", [DROVE_NO_ROUTE] = "no-route",
    [DROVE_ON_A_LINK] = "on-a-link", [DROVE_WAITING] = "waiting", [DROVE_IDLE] = "idle",
    [DROVE_DRIVEN] = "driven",       [DROVE_PAUSED] = "paused"};
