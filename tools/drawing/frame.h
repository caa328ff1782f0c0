/* One moment of a simulation, copied out for writing and drawing. */
#ifndef DROVE_FRAME_H
#define DROVE_FRAME_H

#include <drove/io.h>
#include <stdbool.h>

typedef struct Animal {
    double x, y;
    float z, vx, vy, heading_x, heading_y;
    uint32_t id, state;
} Animal;

typedef struct Person {
    Animal body; /* its state is DROVE_WALKING or the like */
    float radius, idle_seconds;
    uint32_t goal;
} Person;

typedef struct Frame {
    const drove_ground *ground;
    drove_sim *sim;
    const drove_scene *scene; /* for names; may be NULL */
    drove_goal *to_pen;       /* may be NULL */
    bool live;    /* places are between the last two steps, and height is read only for one floor */
    bool is_town; /* it has people and no sheep, so its ground is drawn paved */
    bool y_runs_down; /* on the screen, so that its ground looks as it does in other programs */
    bool shows_one_floor;
    double floor; /* m: then the one nearest to this height is shown at each place */
    double floor_low, floor_high; /* m: short of the next storeys */
    bool is_built; /* its ground is level floors, with stairs or ramps between; and not hills */
    drove_sim_stats stats;
    Animal *animals; /* the sheep and then the dogs, each in order of id */
    size_t sheep, count, capacity;
    Person *people; /* in order of id */
    size_t people_count, people_capacity;
    drove_state states[DROVE_MAX_STATES];
    uint32_t state_count;
} Frame;

/* `scene` may be NULL. */
void begin_frames(Frame *frame, drove_sim *sim, const drove_scene *scene);

/* Fills in the rest from frame->sim. */
void capture_frame(Frame *frame);
void free_frame(Frame *frame);

typedef struct Colour {
    double red, green, blue;
} Colour;

Colour colour_of_state(uint32_t state);
extern const Colour dog_colour;

/* Those who walk have their goal's colour. */
enum {
    GOAL_COLOURS = 8,
    ARRIVED_COLOUR = GOAL_COLOURS,
    NO_ROUTE_COLOUR,
    WAITING_COLOUR,
    IDLE_COLOUR,
    DRIVEN_COLOUR,
    PAUSED_COLOUR,
    PERSON_COLOURS
};
extern const Colour person_colours[PERSON_COLOURS];
uint32_t colour_number_of(const Person *person);

enum { PERSON_STATES = DROVE_PAUSED + 1 };
extern const char *const person_states[PERSON_STATES];

#endif
