/* Contacts between bodies of different kinds. The kernel parts those of one kind. A dog presses a
 * little way into a sheep, and the sheep gives way. People and animals stop at one another. */
#ifndef DROVE_STATE_CONTACTS_H
#define DROVE_STATE_CONTACTS_H

#include "state/sim.h"

enum { MAX_CONTACTS = 32 };

typedef struct Contact {
    Vec at;
    float apart; /* m between the centres, to be clear of it */
    bool is_sheep;
    uint32_t place; /* in its flock, if it has one */
} Contact;

/* The bodies that are nearest to one body, as seen from its layer. */
typedef struct Contacts {
    Vec centre;
    float radius, range; /* m: the latter to the centre of one of a sheep's size */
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

/* Of a flock that is binned, with `radii` by place, or NULL for sheep. */
void drove_add_near_members(const drove_ground *ground, const drove_flock *flock,
                            VectorColumns positions, const float *radii, float widest,
                            Contacts *near);

/* Only during a step, and the second only once the dogs have run. */
void drove_add_near_sheep(const drove_sim *sim, Contacts *near);
void drove_add_near_dogs(const drove_sim *sim, Contacts *near);

/* One pass that takes a body out of each in turn, turning every push by the unit vector `veer`. One
 * that is right on another leaves along `heading`. */
Vec drove_pushed_out(const Contacts *near, Vec at, Vec heading, Vec veer);

/* The same for one that has come from `from`. One that has stayed there, and is not pressed deeper
 * than `share_allowed`, is left: its own kind may have taken its move back. */
Vec drove_kept_out(const Contacts *near, Vec from, Vec at, Vec heading, float share_allowed);

/* Whether a move leaves it in one of them, and deeper than it was. */
bool drove_goes_deeper(const Contacts *near, Vec from, Vec to, float share_allowed);

#define NO_VEER ((Vec){1, 0})

/* Puts a body where it was held to, and takes away its velocity into whatever held it. */
void drove_hold_body(const drove_arrays *a, uint32_t i, Vec at);

#endif
