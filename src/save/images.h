/* The part of a save that says which other layers each body looks into. */
#ifndef DROVE_SAVE_IMAGES_H
#define DROVE_SAVE_IMAGES_H

#include "state/archive.h"

void drove_serialize_images(Archive *archive, drove_sim *sim);

#endif
