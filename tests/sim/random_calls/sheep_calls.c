/* The functions of <drove/sim.h> for sheep, their behaviour, time and saving. */
#include "calls.h"

enum { MAX_SHEEP = 60 };

static void add_sheep(World *world) {
    if (drove_sim_count(world->sim) + 4 > MAX_SHEEP) return;
    Position at[2];
    uint32_t states[2];
    for (int n = 0; n < 2; n++) {
        at[n] = any_spot(world);
        states[n] = below(world, 4);
    }
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = below(world, 3);
    sheep.position = view_of_pairs(&at->x);
    if (below(world, 2)) sheep.state = drove_strided(states, 0);
    if (below(world, 2)) sheep.velocity = sheep.position;
    note_status(world, drove_sim_add(world->sim, &sheep, &last_error));
}

/* Always on walkable ground, since an area with none takes a million tries to refuse. */
static void scatter_sheep(World *world) {
    size_t count = below(world, 20);
    if (drove_sim_count(world->sim) + count > MAX_SHEEP) return;
    const double area[] = {BOX(2, 2, 12, 30)};
    succeeds(drove_sim_scatter(world->sim, count, view_of_pairs(area), below(world, 2) ? 4 : 0,
                               &last_error));
}

static void remove_sheep(World *world) {
    uint32_t ids[2];
    for (int n = 0; n < 2; n++) ids[n] = below(world, MAX_SHEEP);
    note_status(world, drove_sim_remove(world->sim, ids, below(world, 3), &last_error));
}

static void read_sheep(World *world) {
    SheepSnapshot flock[MAX_AGENTS];
    memset(flock, 0, sizeof flock);
    drove_sheep sheep;
    drove_sheep_init(&sheep, sizeof sheep);
    sheep.count = drove_sim_count(world->sim);
    sheep.position = drove_doubles(&flock->at.x, &flock->at.y, sizeof *flock);
    sheep.velocity = drove_floats(&flock->vx, &flock->vy, sizeof *flock);
    sheep.heading = drove_floats(&flock->heading_x, &flock->heading_y, sizeof *flock);
    sheep.state = drove_strided(&flock->state, sizeof *flock);
    sheep.alarm = drove_strided(&flock->alarm, sizeof *flock);
    sheep.id = drove_strided(&flock->id, sizeof *flock);
    sheep.height = drove_strided(&flock->height, sizeof *flock);
    sheep.normal = drove_strided(flock->normal, sizeof *flock);
    if (below(world, 2))
        sheep.shown = drove_doubles(&flock->shown.x, &flock->shown.y, sizeof *flock);
    succeeds(drove_sim_read(world->sim, &sheep, &last_error));
    note_bytes(world, flock, sizeof flock);

    drove_change changes[MAX_SHEEP];
    size_t count = drove_sim_changes(world->sim, below(world, 20), changes, MAX_SHEEP);
    for (size_t c = 0; c < count; c++) note(world, (double)changes[c].step + changes[c].to);
}

static void explain_a_sheep(World *world) {
    drove_explanation why;
    if (!drove_sim_explain(world->sim, below(world, drove_sim_count(world->sim) + 1), &why,
                           sizeof why))
        return;
    note_bytes(world, &why, sizeof why);
}

static void search_the_flock(World *world) {
    Position at = any_spot(world);
    size_t found = 0;
    note_status(world, drove_flock_query(drove_sim_flock(world->sim), at.x, at.y, 9, NULL, NULL, 0,
                                         &found, &last_error));
    note(world, (double)found);
}

static void change_traits(World *world) {
    drove_traits traits;
    drove_sim_traits(world->sim, &traits, sizeof traits);
    traits.flee_gain = (float)below(world, 7);
    traits.ray_length = (float)between(world, 1, 8);
    traits.dog_range = (float)between(world, 1, 40);
    traits.regrow_seconds = (float)between(world, 1, 100);
    note_status(world, drove_sim_set_traits(world->sim, &traits, &last_error));
}

static void change_a_state(World *world) {
    drove_state state;
    if (!drove_sim_state(world->sim, below(world, 5), &state, sizeof state)) return;
    uint32_t index = below(world, 6);
    state.name[0] = (char)('a' + index);
    state.sight = (float)between(world, 0, 12);
    state.max_speed = (float)below(world, 9);
    note_status(world, drove_sim_set_state(world->sim, index, &state, &last_error));
}

static void change_transitions(World *world) {
    drove_transition transitions[3];
    for (uint32_t t = 0; t < 3; t++) {
        drove_transition *transition = &transitions[t];
        if (drove_sim_transition(world->sim, below(world, 9), transition, sizeof *transition))
            continue;
        drove_transition_init(transition, sizeof *transition);
        transition->from = DROVE_ANY_STATE;
        transition->to = below(world, 4);
        transition->min_room = (float)below(world, 3);
    }
    note_status(world,
                drove_sim_set_transitions(world->sim, transitions, below(world, 4), &last_error));
}

static void step(World *world) {
    for (uint32_t steps = below(world, 12); steps; steps--) drove_sim_step(world->sim);
}

static void advance(World *world) {
    note_status(world, drove_sim_advance(world->sim, between(world, -0.05, 0.4), &last_error));
}

static void measure(World *world) {
    drove_sim_stats stats;
    drove_sim_measure(world->sim, &stats, sizeof stats);
    note(world, stats.seconds + stats.dogs + (double)stats.decided + stats.dog_speed);
    assert_true(stats.bin_seconds >= 0);
    drove_sim_time_phases(world->sim, (int)below(world, 2));
}

/* A host's policy is not saved, so the twin that never reloads must not have one either. */
static bool has_guided_dog(const drove_sim *sim) {
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(sim, d, &dog, sizeof dog); d++)
        if (!strcmp(dog.policy, "host")) return true;
    return false;
}

static void save_and_load(World *world) {
    size_t length = drove_sim_save(world->sim, NULL, 0);
    void *bytes = allocate(length, 1);
    drove_sim_save(world->sim, bytes, length);
    note_bytes(world, bytes, length);
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.ground = world->ground;
    options.kernel = &world->options;
    drove_sim *loaded;
    succeeds(drove_sim_load(&options, bytes, length, &loaded, &last_error));
    free(bytes);
    assert_true(drove_sim_hash(loaded) == drove_sim_hash(world->sim));
    assert_true(drove_sim_label(loaded, 0) == drove_sim_label(world->sim, 0));
    assert_int_equal(drove_sim_count_goals(loaded), drove_sim_count_goals(world->sim));
    succeeds(drove_sim_set_label(loaded, 0, length, &last_error));
    if (world->will_roll_back || has_guided_dog(loaded)) {
        drove_sim_destroy(loaded);
        return;
    }
    drove_goal_destroy(world->goal);
    world->goal = NULL;
    drove_sim_destroy(world->sim);
    world->sim = loaded;
}

const Call sheep_calls[] = {
    {add_sheep, false},
    {scatter_sheep, false},
    {remove_sheep, false},
    {change_traits, false},
    {change_a_state, false},
    {change_transitions, false},
    {step, false},
    {advance, false},
    {read_sheep, true},
    {explain_a_sheep, true},
    {search_the_flock, true},
    {measure, true},
    {save_and_load, true},
    {0},
};
