/* The section of a save that holds what is still to happen. */
#ifndef DROVE_SAVE_TIMETABLE_H
#define DROVE_SAVE_TIMETABLE_H

#include "state/archive.h"

void drove_serialize_timetable(Archive *archive, drove_sim *sim);

#endif
