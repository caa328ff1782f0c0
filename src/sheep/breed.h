/* Sets the traits, states and transitions. */
#ifndef DROVE_SHEEP_BREED_H
#define DROVE_SHEEP_BREED_H

#include "state/breed.h"

void drove_default_breed(Breed *breed);

/* Checks the breed and puts it in force. */
drove_status drove_apply_breed(drove_sim *sim, const Breed *breed, drove_error *error);

#endif
