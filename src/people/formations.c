/* Lays out a squad's slots, and sends it there. */
#include "base/errors.h"
#include "base/float_mode.h"
#include "base/sized.h"
#include "people/batch.h"
#include "people/matching.h"
#include "people/spacing.h"

drove_status drove_formation_init(drove_formation *formation, size_t size) {
    const drove_formation defaults = {size, .z = MAIN_FLOOR};
    return drove_export_sized(formation, size, &defaults, sizeof defaults);
}

typedef struct Order {
    double x, y, z;
    Vec facing;
} Order;

/* People and slots are offsets from the formation's middle, as seen from above: ahead, and left. */
typedef struct Squad {
    drove_sim *sim;
    drove_formation formation;
    uint32_t count;
    Vec middle, facing;
    float widest, spacing; /* m */
    Order *orders;         /* by the host's order; one block with the rest */
    Numbered *people, *slots;
    Vec *spots; /* by slot: where it is on the ground */
    Spacing taken;
} Squad;

static drove_status measure_squad(Squad *squad, const uint32_t *ids, drove_error *error) {
    const drove_sim *sim = squad->sim;
    Point sum = {0, 0};
    for (uint32_t n = 0; n < squad->count; n++) {
        drove_arrays arrays;
        const uint32_t place = drove_place_of_member(&sim->people, ids[n], &arrays);
        const Walker walker = walker_at(sim, &arrays, place, 0);
        const Vec at = offset_in_plan(sim->ground, squad->middle, where_is(&walker));
        squad->people[n] = (Numbered){at, n};
        squad->widest = greatest(squad->widest, walker.person->radius);
        sum = (Point){sum.x + at.x, sum.y + at.y};
    }
    const Vec mean = {(float)(sum.x / squad->count), (float)(sum.y / squad->count)};
    if (is_zero(squad->facing))
        squad->facing = norm(mean) > CRACK ? unit(times(mean, -1)) : (Vec){1, 0};
    for (Numbered *one = squad->people; one < squad->people + squad->count; one++)
        one->at = turned(minus(one->at, mean), (Vec){squad->facing.x, -squad->facing.y});
    squad->spacing = squad->formation.spacing > 0 ? squad->formation.spacing : 5 * squad->widest;
    if (squad->spacing >= 1.999f * squad->widest) return DROVE_OK;
    return drove_fail(error, DROVE_BAD_INPUT,
                      "spacing is %g m, but the widest person is %g m across", squad->spacing,
                      2 * squad->widest);
}

static uint32_t count_columns(const Squad *squad) {
    if (squad->formation.shape == DROVE_LINE) return squad->count;
    return squad->formation.columns ? min_u32(squad->formation.columns, squad->count)
                                    : (uint32_t)ceil(sqrt(squad->count));
}

/* A last rank that is short stands in the middle. */
static Vec ideal_slot(const Squad *squad, uint32_t n) {
    if (squad->formation.shape == DROVE_AS_THEY_STAND) return squad->people[n].at;
    const uint32_t columns = count_columns(squad);
    const uint32_t rank = n / columns;
    const uint32_t skipped = (columns - min_u32(squad->count - rank * columns, columns)) / 2;
    return times((Vec){(float)(divide_up(squad->count, columns) - 1) / 2 - (float)rank,
                       (float)(columns - 1) / 2 - (float)(n % columns + skipped)},
                 squad->spacing);
}

/* Only if one could slide there from the middle. */
static bool take_slot(Squad *squad, uint32_t n, Vec offset) {
    const drove_ground *ground = squad->sim->ground;
    const Barriers barriers = barriers_of(squad->sim);
    const Vec flat = plus(squad->middle, turned(offset, squad->facing));
    const Point point = to_world(in_world(ground, squad->middle), turned(offset, squad->facing));
    if (!in_range(ground->origin, point) ||
        (!has_floors(ground) && !drove_is_walkable(ground, flat)))
        return false;
    const Vec spot = drove_slide_towards(barriers, squad->widest, squad->middle, point);
    if (norm(offset_in_plan(ground, spot, on_floor(ground, point, MAIN_FLOOR))) >
            squad->widest / 4 ||
        !drove_is_walkable(ground, spot) ||
        room_for(barriers, squad->widest, spot) < CLEAR_SHARE * squad->widest)
        return false;
    squad->slots[n] = (Numbered){offset, n};
    squad->spots[n] = spot;
    drove_add_disc(&squad->taken, (Disc){offset, 0.49f * squad->spacing});
    return true;
}

/* Ring by ring round the middle. Any for whom there is no room make for the middle itself. */
static void replace_slots(Squad *squad, uint32_t made, Vec corner) {
    const int32_t most = (int32_t)fmin(32 + 2.0 * squad->count, 32 + 8 * sqrt(squad->count));
    for (int32_t ring = 0; ring <= most && made < squad->count; ring++)
        for (int32_t n = 0; n < (ring ? 8 * ring : 1) && made < squad->count; n++) {
            static const Vec sides[] = {{-1, 0}, {0, 1}, {0, -1}, {1, 0}};
            const int32_t nth = n / 4;
            const int32_t from_its_middle = nth % 2 ? (nth + 1) / 2 : -nth / 2;
            const Vec offset =
                along(corner, turned((Vec){(float)ring, (float)from_its_middle}, sides[n % 4]),
                      squad->spacing);
            if (!drove_overlaps_a_disc(&squad->taken, (Disc){offset, 0.49f * squad->spacing}))
                made += take_slot(squad, made, offset);
        }
    for (; made < squad->count; made++) {
        squad->slots[made] = (Numbered){{0, 0}, made};
        squad->spots[made] = squad->middle;
    }
}

static void lay_out_slots(Squad *squad) {
    uint32_t made = 0;
    Vec nearest = ideal_slot(squad, 0);
    for (uint32_t n = 0; n < squad->count; n++) {
        made += take_slot(squad, made, ideal_slot(squad, n));
        if (norm(ideal_slot(squad, n)) < norm(nearest)) nearest = ideal_slot(squad, n);
    }
    if (made == squad->count && squad->formation.shape == DROVE_AS_THEY_STAND) return;
    replace_slots(squad, made, no_longer_than(nearest, squad->spacing));
    drove_match_points(squad->people, squad->slots, squad->count);
}

static drove_status send_to_slots(const Squad *squad, const uint32_t *ids, drove_error *error) {
    const drove_ground *ground = squad->sim->ground;
    Order *orders = squad->orders;
    for (uint32_t n = 0; n < squad->count; n++) {
        const Vec spot = squad->spots[squad->slots[n].number];
        const Point point = in_world(ground, spot);
        orders[squad->people[n].number] =
            (Order){point.x, point.y, surface_at(&ground->mesh, spot).height, squad->facing};
    }
    const drove_people people = {
        sizeof people, squad->count,
        .own_goal = drove_doubles3(&orders->x, &orders->y, &orders->z, sizeof *orders),
        .facing = drove_floats(&orders->facing.x, &orders->facing.y, sizeof *orders)};
    drove_status status = drove_sim_send_people(squad->sim, ids, &people, error);
    for (uint32_t n = 0; status == DROVE_OK && squad->formation.slots.x && n < squad->count; n++)
        give_point(&squad->formation.slots, squad->people[n].number, ground,
                   squad->spots[squad->slots[n].number]);
    return status;
}

static drove_status check_formation(Squad *squad, drove_error *error) {
    const float widest_spacing = 100; /* m */
    drove_formation *given = &squad->formation;
    if (given->shape > DROVE_AS_THEY_STAND)
        return drove_fail(error, DROVE_BAD_INPUT, "shape is %u; it must be at most %u",
                          given->shape, DROVE_AS_THEY_STAND);
    if (!(given->spacing >= 0 && given->spacing <= widest_spacing))
        return drove_fail(error, DROVE_BAD_INPUT, "spacing is %g; it must be from 0 to %g",
                          given->spacing, widest_spacing);
    ViewCheck check = {squad->count, error,
                       drove_take_direction((Point){given->facing_x, given->facing_y},
                                            "the formation", SIZE_MAX, "facing", &squad->facing,
                                            error)};
    drove_check_vectors3(&check, "slots", &given->slots);
    if (check.status != DROVE_OK) return check.status;
    return drove_take_walkable_point(squad->sim->ground, (Point){given->x, given->y}, given->z,
                                     "the middle of the formation", SIZE_MAX, &squad->middle,
                                     error);
}

static drove_status form_up(Squad *squad, const uint32_t *ids, drove_error *error) {
    Heap *heap = &squad->sim->heap;
    const uint64_t each = sizeof(Order) + 2 * sizeof(Numbered) + sizeof(Vec);
    squad->orders = drove_heap_allocate(heap, squad->count * each);
    if (!squad->orders) return drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the squad");
    squad->people = (Numbered *)(squad->orders + squad->count);
    squad->slots = squad->people + squad->count;
    squad->spots = (Vec *)(squad->slots + squad->count);
    drove_status status = measure_squad(squad, ids, error);
    if (status == DROVE_OK &&
        !drove_make_spacing(&squad->taken, heap, squad->count, squad->spacing))
        status = drove_fail(error, DROVE_OUT_OF_MEMORY, "no memory for the squad");
    if (status == DROVE_OK) {
        lay_out_slots(squad);
        status = send_to_slots(squad, ids, error);
    }
    drove_heap_free(heap, squad->taken.slots);
    drove_heap_free(heap, squad->orders);
    return status;
}

drove_status drove_sim_send_squad(drove_sim *sim, const uint32_t *ids, size_t count,
                                  const drove_formation *formation, drove_error *error) {
    if (!sim || !formation) return drove_fail_null(error, sim ? "formation" : "sim");
    Squad squad = {sim, .count = (uint32_t)count};
    drove_formation_init(&squad.formation, sizeof squad.formation);
    FloatMode mode = drove_float_mode_enter();
    drove_status status = drove_import_sized(&squad.formation, SIZED(drove_formation), formation,
                                             formation->size, error);
    if (status == DROVE_OK) status = drove_check_ids(&sim->people, ids, count, error);
    if (status == DROVE_OK) status = check_formation(&squad, error);
    if (status == DROVE_OK && count) status = form_up(&squad, ids, error);
    drove_float_mode_leave(mode);
    return status;
}
