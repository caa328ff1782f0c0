/* Making a ground that has floors. */
#ifndef DROVE_GROUND_FLOORS_LAYOUT_H
#define DROVE_GROUND_FLOORS_LAYOUT_H

#include "ground/dynamic_array.h"
#include "ground/floors/floors.h"

/* layout.c. Replaces the ground's mesh with its layers, and its bounds with theirs. */
drove_status drove_lay_out_floors(drove_ground *ground, float max_step, drove_error *error);
void drove_free_floors(Floors *floors, Heap *heap);

/* laid_walls.c. Appends a wall of the plan as it stands in a layer, and in that layer's copies. */
void drove_lay_wall(drove_ground *ground, const Layer *layer, Wall wall, DynamicArray *walls);

/* Fills floors.walls from the ground's. False if there is no memory. */
bool drove_list_drawn_walls(drove_ground *ground);

#endif
