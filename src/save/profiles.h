/* The part of a save that holds the profiles that a host gave to people. */
#ifndef DROVE_SAVE_PROFILES_H
#define DROVE_SAVE_PROFILES_H

#include "state/archive.h"

void drove_serialize_profiles(Archive *archive, drove_sim *sim);

#endif
