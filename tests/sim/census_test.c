/* The shepherds' sample of a great flock. */
#include "farm.h"

#include "dog/policies/shepherd/census.h"
#include "sheep/step.h"

TEST(each_candidate_counts_all_the_others_near_it) {
    Farm farm = farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 600, 400))), 1);
    scatter(&farm, 30000, POSITIONS(BOX(0, 0, 500, 400)));
    succeeds(drove_sim_set_pen(farm.sim, POSITIONS(BOX(550, 0, 600, 50)), &last_error));
    add_dog_at(&farm, 540, 20, "shepherd");
    drove_sim_step(farm.sim);
    drove_bin_sheep(farm.sim);
    const Census census = drove_take_census(farm.sim);
    assert_near(census.count * census.each, 30000, 0);
    assert_below(2600, census.count); /* so that they are counted in several parts */
    const Candidate *end = census.candidates + census.count;
    for (const Candidate *own = census.candidates; own < end; own++) {
        float herd = 0;
        for (const Candidate *other = census.candidates; other < end; other++)
            herd += distance(own->at, other->at) < HERD_REACH ? census.each : 0;
        assert_near(own->herd, herd, 0);
    }
    close_farm(&farm);
}

RUN_TESTS(T(each_candidate_counts_all_the_others_near_it))
