/* Contacts between bodies of different kinds. The kernel parts those of one kind. A dog presses a
 * little way into a sheep, the sheep gives way to the dog, and a person gives way to both. */
#ifndef DROVE_STATE_CONTACTS_H
#define DROVE_STATE_CONTACTS_H

#include "state/sim.h"

enum { MAX_CONTACTS = 32 };

typedef struct Contact {
    Vec at;
    float apart; /* m between the centres, to be clear of it */
    bool is_sheep;
} Contact;

/* The animals that are nearest to one body, as seen from its layer. */
typedef struct Contacts {
    Vec centre;
    float radius, range; /* m */
    uint32_t most, count;
    Contact list[MAX_CONTACTS];
} Contacts;

static inline void begin_contacts(Contacts *near, Vec centre, float radius, float range,
                                  uint32_t most) {
    near->centre = centre;
    near->radius = radius;
    near->range = range;
    near->most = most;
    near->count = 0;
}

/* If it is in range, and nearer than one that is listed or there is room. */
void drove_add_contact(Contacts *near, Vec at, bool is_sheep);

/* Only during a step, and the second only once the dogs have run. */
void drove_add_near_sheep(const drove_sim *sim, Contacts *near);
void drove_add_near_dogs(const drove_sim *sim, Contacts *near);

/* One pass that takes a body out of each in turn, turning every push by the unit vector `veer`. One
 * that is right on another leaves along `heading`. */
Vec drove_pushed_out(const Contacts *near, Vec at, Vec heading, Vec veer);

#define NO_VEER ((Vec){1, 0})

/* Puts a body where it was held to, and takes away its velocity into whatever held it. */
void drove_hold_body(const drove_arrays *a, uint32_t i, Vec at);

#endif
