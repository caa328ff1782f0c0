/* Stays where it is, until it is sent somewhere. */
#include "dog/dog.h"

static Order decide(drove_sim *sim, Dog *dog) {
    (void)sim;
    return (Order){.to = dog->target, .speed = INFINITY};
}

const Policy drove_still_policy = {"still", .decide = decide, .can_be_sent = true};
