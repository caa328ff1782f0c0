#include "drawing/frame.h"

#include "cli/messages.h"

#include <stdlib.h>

void capture_frame(Frame *frame) {
    drove_sim_measure(frame->sim, &frame->stats, sizeof frame->stats);
    frame->sheep = drove_sim_count(frame->sim);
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
    if (!frame->live) sheep.height = drove_strided(&first->z, sizeof *first);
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

void free_frame(Frame *frame) { free(frame->animals); }

/* They differ in lightness as well as hue, for those who cannot tell red from green. */
Colour colour_of_state(uint32_t state) {
    static const Colour colours[] = {{1, 1, 0.97},      {0.98, 0.83, 0.3}, {0.86, 0.2, 0.15},
                                     {0.35, 0.7, 0.95}, {0.8, 0.47, 0.8},  {0.1, 0.3, 0.7},
                                     {0.95, 0.55, 0.1}, {0.6, 0.6, 0.6}};
    return colours[state % (sizeof colours / sizeof colours[0])];
}

const Colour dog_colour = {0.05, 0.05, 0.1};
