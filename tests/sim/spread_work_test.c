/* Long searches and fills, which are spread over steps by a count of work. */
#include "farm.h"

#include "dog/dog.h"
#include "people/people.h"

/* A fence across a field of 300 m, with a gate near each end. */
static Farm divided_farm(void) {
    return farm_of(
        SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 300, 300)), SHAPE(DROVE_FENCE, 150, 0, 150, 20),
               SHAPE(DROVE_GATE, 150, 20, 150, 24), SHAPE(DROVE_FENCE, 150, 24, 150, 280),
               SHAPE(DROVE_GATE, 150, 280, 150, 281.1), SHAPE(DROVE_FENCE, 150, 281.1, 150, 300)),
        1);
}

static void set_gate(Farm *farm, uint32_t gate, int open) {
    succeeds(drove_sim_set_gate(farm->sim, gate, open, &last_error));
}

static void add_everyone(Farm *farm) {
    scatter(farm, 30, POSITIONS(BOX(135, 15, 148, 30)));
    succeeds(drove_sim_set_pen(farm->sim, POSITIONS(BOX(200, 10, 230, 40)), &last_error));
    add_dog_at(farm, 130, 20, "shepherd");
    add_dog_at(farm, 155, 30, "learned");
    add_patrol_dog(farm, 0, POSITIONS(145, 200, 160, 210));
    add_patrol_dog(farm, 0, POSITIONS(155, 100, 140, 110));
    succeeds(drove_sim_set_goal(farm->sim, 0, POSITIONS(170, 22), &last_error));
    succeeds(drove_sim_set_goal(farm->sim, 1, POSITIONS(BOX(160, 270, 170, 290)), &last_error));
    drove_people people;
    drove_people_init(&people, sizeof people);
    uint32_t goals[20];
    for (uint32_t n = 0; n < 20; n++) goals[n] = n % 2;
    people.count = 20;
    people.goal = drove_strided(goals, 0);
    succeeds(drove_sim_scatter_people(farm->sim, &people, POSITIONS(BOX(120, 32, 148, 50)),
                                      &last_error));
}

static Farm loaded_copy(const Farm *farm) {
    static uint8_t saved[1 << 20];
    size_t length = drove_sim_save(farm->sim, saved, sizeof saved);
    assert_in_range(length, 1, sizeof saved);
    Farm copy = {0};
    drove_sim_options options = options_on(farm->ground, 1);
    succeeds(drove_sim_load(&options, saved, length, &copy.sim, &last_error));
    return copy;
}

static bool is_searching(const drove_router *router) {
    for (uint32_t f = 0; f < router->fields.count; f++)
        if (((Field **)router->fields.items)[f]->sought.world) return true;
    return false;
}

/* Enough corners that a field takes several steps. */
static void add_posts(Farm *farm) {
    drove_feature post;
    drove_feature_init(&post, sizeof post);
    post.corner_count = 4;
    for (int n = 0; n < 400; n++) {
        const int row = n / 20;
        const double x = 7 + 14.6 * (n % 20);
        const double y = 55 + 7 * row;
        const double corners[] = {BOX(x, y, x + 1, y + 1)};
        post.corners = drove_doubles(corners, corners + 1, 2 * sizeof(double));
        succeeds(drove_router_add(drove_sim_router(farm->sim), &post, NULL, &last_error));
    }
}

TEST(a_field_is_renewed_over_several_steps_and_ends_as_if_made_at_once) {
    Farm farms[2];
    for (int is_late = 0; is_late < 2; is_late++) {
        Farm *farm = &farms[is_late];
        *farm = divided_farm();
        add_posts(farm);
        if (!is_late) set_gate(farm, 1, 1);
        add_everyone(farm);
        drove_sim_step(farm->sim);
        set_gate(farm, 1, 1);
        int searching = 0;
        for (int step = 0; step < 100; step++) {
            drove_sim_step(farm->sim);
            searching += is_searching(&farm->sim->router);
        }
        assert_in_range(searching, 3 * is_late, 60 * is_late);
        assert_int_equal(sim_stats(farm).without_route, 0);
    }
    for (uint32_t f = 0; f < 2; f++) {
        double sums[2] = {0, 0};
        for (int n = 0; n < 2; n++) {
            const Field *field = ((Field **)farms[n].sim->router.fields.items)[f];
            for (uint32_t w = 0; w < field->roadmap->waypoint_count; w++)
                sums[n] += isinf(field->labels[w].cost.effort) ? 0 : field->labels[w].cost.effort;
        }
        assert_below(1000, sums[0]);
        assert_near(sums[0], sums[1], 1e-3);
    }
    close_farm(&farms[0]);
    close_farm(&farms[1]);
}

TEST(a_save_in_the_midst_of_that_work_goes_on_to_the_same_bits) {
    skip_if_brief();
    Farm farm = divided_farm();
    add_posts(&farm);
    add_everyone(&farm);
    unsigned caught = 0;
    for (int round = 0; round < 10; round++) {
        caught |= is_searching(&farm.sim->router) | farm.sim->keeps_order << 1;
        Farm copy = loaded_copy(&farm);
        for (Farm *each = &farm; each; each = each == &farm ? &copy : NULL) {
            run_for(each, 1.1);
            set_gate(each, round % 2, round % 4 < 2);
            run_for(each, round % 3 * 0.1);
        }
        assert_true(drove_sim_hash(copy.sim) == drove_sim_hash(farm.sim));
        assert_memory_equal(copy.sheep, farm.sheep, farm.count * sizeof(SheepSnapshot));
        close_farm(&copy);
    }
    assert_int_equal(caught, 3);
    close_farm(&farm);
}

TEST(gates_that_never_rest_do_not_starve_the_dogs_field) {
    Farm farm = divided_farm();
    add_everyone(&farm);
    set_gate(&farm, 0, 1);
    for (int step = 0; step < 150; step++) {
        set_gate(&farm, 1, step % 2);
        drove_sim_step(farm.sim);
    }
    Vec west = to_local(farm.ground->origin, (Point){100, 22});
    assert_below(drove_route_from(farm.sim->pack->goal, west).distance, 200);
    close_farm(&farm);
}

TEST(the_links_round_a_moved_gate_are_as_if_found_afresh) {
    Farm farm = divided_farm();
    add_dog_at(&farm, 1, 1, "still");
    const LinkFinder finder = {barriers_of(farm.sim), farm.sim->router.link_cache};
    assert_non_null(finder.cache);
    HexPatch patch = drove_patch_over(widened(farm.ground->gate_bounds[1], 12));
    for (int open = 0; open < 3; open++) {
        set_gate(&farm, 0, open % 2);
        for (uint32_t n = 0; n < size_of_patch(&patch); n++) {
            HexLinks cached = drove_links_at(&finder, hex_in(&patch, n));
            HexLinks fresh = drove_links_at(&(LinkFinder){finder.barriers}, hex_in(&patch, n));
            assert_int_equal(cached.links, fresh.links);
            assert_near(cached.room, fresh.room, 0);
        }
    }
    close_farm(&farm);
}

TEST(a_dog_that_is_shut_out_holds_up_no_other) {
    Farm farm =
        farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 600, 600)),
                       SHAPE(DROVE_FENCE, 300, 0, 300, 600), SHAPE(DROVE_FENCE, 100, 0, 100, 60)),
                1);
    add_dog_at(&farm, 295, 300, "still");
    add_dog_at(&farm, 95, 5, "still");
    for (int second = 0; second < 45; second++) {
        succeeds(drove_sim_send_dog(farm.sim, 0, 305, 300 + 4 * second, &last_error));
        if (second == 10) succeeds(drove_sim_send_dog(farm.sim, 1, 105, 5, &last_error));
        run_for(&farm, 1);
    }
    assert_near(dog_of(&farm, 1).x, 105, 0.01);
    assert_near(dog_of(&farm, 0).x, 299, 1);
    close_farm(&farm);
}

RUN_TESTS(T(a_field_is_renewed_over_several_steps_and_ends_as_if_made_at_once),
          T(a_save_in_the_midst_of_that_work_goes_on_to_the_same_bits),
          T(gates_that_never_rest_do_not_starve_the_dogs_field),
          T(the_links_round_a_moved_gate_are_as_if_found_afresh),
          T(a_dog_that_is_shut_out_holds_up_no_other))
