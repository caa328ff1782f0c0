/* Dogs, and the policies that tell them where to run. */
#ifndef DROVE_DOG_H
#define DROVE_DOG_H

#include "ground/outline.h"

#include <drove/sim.h>

/* Where to run, and at most how fast. */
typedef struct Order {
    Vec to;
    float speed;
    bool passing; /* it need not stop there */
} Order;

typedef struct Dog Dog;

typedef struct Policy {
    const char *name;
    Order (*decide)(const drove_sim *sim, Dog *dog);
} Policy;

struct Dog {
    uint32_t id;
    const Policy *policy;
    Vec at, was_at, heading, velocity;
    Vec target;
    float top_speed; /* 0 for that of all dogs */
    Outline path;
    uint32_t loops, leg;
    struct FleeField *flee; /* NULL on ground without walls */
};

typedef struct Pack {
    Dog *dogs; /* in order of id */
    uint32_t count, capacity, next_id;
} Pack;

/* NULL if there is none. */
const Policy *drove_find_policy(const char *name);

/* One more dog, blank but for its field; NULL if there is no memory. */
Dog *drove_new_dog(drove_sim *sim);
void drove_free_pack(Pack *pack, Heap *heap);

/* One step of every dog. */
void drove_run_dogs(drove_sim *sim);

Order drove_patrol(const drove_sim *sim, Dog *dog);

#endif
