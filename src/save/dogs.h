#ifndef DROVE_SAVE_DOGS_H
#define DROVE_SAVE_DOGS_H

#include "state/archive.h"

void drove_serialize_dogs(Archive *archive, drove_sim *sim);

/* How far their fields and searches have got. */
void drove_serialize_dogs_work(Archive *archive, drove_sim *sim);

void drove_serialize_detours(Archive *archive, drove_sim *sim);

#endif
