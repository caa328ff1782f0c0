/* A router's part of a save. A simulation's and a host's are the same. */
#ifndef DROVE_SAVE_ROUTES_H
#define DROVE_SAVE_ROUTES_H

#include "nav/traveller.h"
#include "state/archive.h"

/* ---- site.c ---- */

void drove_serialize_open_gates(Archive *archive, drove_router *router);

/* The rest of the gates' settings, and the features. */
void drove_serialize_site(Archive *archive, drove_router *router);

void drove_serialize_goals(Archive *archive, drove_router *router);

/* ---- routes.c. Every target must have been joined. ---- */

/* The fields, the map of the crowd, and the work that is asked for. */
void drove_serialize_routing(Archive *archive, drove_router *router);

void drove_serialize_traveller(Archive *archive, Traveller *traveller);

#endif
