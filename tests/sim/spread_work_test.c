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
    people.count = 4;
    people.goal = drove_strided((const uint32_t[]){0, 1, 0, 1}, 0);
    succeeds(drove_sim_scatter_people(farm->sim, &people, POSITIONS(BOX(140, 40, 148, 50)),
                                      &last_error));
}

static Farm loaded_copy(const Farm *farm) {
    static uint8_t saved[1 << 16];
    size_t length = drove_sim_save(farm->sim, saved, sizeof saved);
    assert_in_range(length, 1, sizeof saved);
    Farm copy = {0};
    drove_sim_options options = options_on(farm->ground, 1);
    succeeds(drove_sim_load(&options, saved, length, &copy.sim, &last_error));
    return copy;
}

static void assert_same_fields(const drove_sim *a, const drove_sim *b) {
    const March *march = &a->pack->goal->march;
    assert_memory_equal(march->value, b->pack->goal->march.value,
                        size_of_patch(&march->patch) * sizeof(float));
    for (uint32_t f = 0; f < a->crowd->router.field_count; f++) {
        const RouteField *own = &a->crowd->router.fields[f];
        const RouteField *other = &b->crowd->router.fields[f];
        const Roadmap *roadmap = own->roadmap;
        assert_memory_equal(own->distance, other->distance,
                            (roadmap->hex_count + roadmap->passage_count) * sizeof(float));
        assert_memory_equal(own->direction, other->direction,
                            roadmap->hex_count * sizeof(uint16_t));
        assert_memory_equal(roadmap->links, other->roadmap->links, size_of_patch(&roadmap->nodes));
    }
}

/* What one step adds to a count that may also have started again. */
static uint64_t added(uint64_t before, uint64_t after) {
    return after >= before ? after - before : after;
}

TEST(no_step_does_much_of_the_work_and_the_fields_end_as_if_made_at_once) {
    const uint64_t most = 250000;
    Farm farm = divided_farm();
    add_everyone(&farm);
    const Pack *pack = farm.sim->pack;
    const Router *router = &farm.sim->crowd->router;
    int filling = 0;
    int searching = 0;
    for (int step = 0; step < 600; step++) {
        if (step == 100 || step == 110) set_gate(&farm, step == 100, 1);
        uint64_t goal = pack->next_goal->fill.work.done;
        uint64_t search = pack->long_search.work.done;
        uint64_t route = router->refill.fill.work.done;
        drove_sim_step(farm.sim);
        filling += is_filling(pack->next_goal);
        searching += pack->long_search.stage != SEARCH_IDLE;
        if (is_filling(pack->next_goal))
            assert_in_range(added(goal, pack->next_goal->fill.work.done), 1, most);
        assert_in_range(added(search, pack->long_search.work.done), 0, most);
        assert_in_range(added(route, router->refill.fill.work.done), 0, most);
    }
    assert_in_range(filling, 50, 400);
    assert_in_range(searching, 20, 400);
    assert_int_equal(sim_stats(&farm).without_route, 0);

    Farm fresh = divided_farm();
    set_gate(&fresh, 0, 1);
    set_gate(&fresh, 1, 1);
    add_everyone(&fresh);
    assert_same_fields(farm.sim, fresh.sim);
    close_farm(&fresh);
    close_farm(&farm);
}

TEST(a_save_in_the_midst_of_that_work_goes_on_to_the_same_bits) {
    skip_if_brief();
    Farm farm = divided_farm();
    add_everyone(&farm);
    unsigned caught = 0;
    for (int round = 0; round < 10; round++) {
        const drove_sim *sim = farm.sim;
        caught |= is_filling(sim->pack->next_goal) | is_refilling(&sim->crowd->router) << 1 |
                  (sim->pack->long_search.stage != SEARCH_IDLE) << 2 | sim->keeps_order << 3 |
                  (is_filling(sim->pack->next_goal) &&
                   !has_gates_as(barriers_of(sim), sim->pack->next_goal->gates))
                      << 4;
        Farm copy = loaded_copy(&farm);
        for (Farm *each = &farm; each; each = each == &farm ? &copy : NULL) {
            run_for(each, 1.1);
            set_gate(each, round % 2, round % 4 < 2);
            run_for(each, round % 3 * 0.1);
        }
        assert_true(drove_sim_hash(copy.sim) == drove_sim_hash(farm.sim));
        assert_memory_equal(copy.sheep, farm.sheep, farm.count * sizeof(SheepSnapshot));
        assert_same_fields(farm.sim, copy.sim);
        close_farm(&copy);
    }
    assert_int_equal(caught, 31);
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
    const Navigator *navigator = &farm.sim->navigator;
    HexPatch patch = drove_patch_over(widened(farm.ground->gate_bounds[1], 12));
    const uint8_t shut[3] = {0};
    for (int open = 0; open < 3; open++) {
        set_gate(&farm, 0, open % 2);
        const LinkFinder finders[] = {drove_link_finder(navigator, farm.sim->gate_open),
                                      drove_link_finder(navigator, shut)};
        for (uint32_t n = 0; n < 2 * size_of_patch(&patch); n++) {
            HexLinks cached = drove_links_at(&finders[n % 2], hex_in(&patch, n / 2));
            HexLinks fresh =
                drove_links_at(&(LinkFinder){finders[n % 2].barriers}, hex_in(&patch, n / 2));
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

RUN_TESTS(T(no_step_does_much_of_the_work_and_the_fields_end_as_if_made_at_once),
          T(a_save_in_the_midst_of_that_work_goes_on_to_the_same_bits),
          T(gates_that_never_rest_do_not_starve_the_dogs_field),
          T(the_links_round_a_moved_gate_are_as_if_found_afresh),
          T(a_dog_that_is_shut_out_holds_up_no_other))
