/* Fields and the map of the crowd are laid out by this release's own rules. So each is saved with a
 * digest of its layout and its length, and a release that lays it out otherwise passes over it. */
#include "save/routes.h"

#include "save/places.h"

static void serialize_byte(Archive *archive, uint8_t *byte, uint32_t most) {
    uint32_t word = *byte;
    drove_serialize_count(archive, &word, most, 0);
    *byte = (uint8_t)word;
}

void drove_serialize_traveller(Archive *archive, Traveller *traveller) {
    uint8_t flags = (uint8_t)(traveller->is_detouring | traveller->expects_gate << 1 |
                              traveller->request << 2 | traveller->ending << 4);
    uint32_t word = traveller->count | traveller->is_left << 6 | traveller->is_hindered << 7 |
                    flags << 8 | (uint32_t)traveller->until_look << 16 |
                    (uint32_t)traveller->until_plot << 24;
    drove_serialize_word(archive, &word);
    drove_serialize_word(archive, &traveller->world);
    drove_serialize_word(archive, &traveller->goal_mark);
    flags = (uint8_t)(word >> 8);
    drove_expect(archive,
                 (word & 0x3f) <= MAX_POINTS_KEPT && (flags >> 2 & 3) < REQUESTS &&
                     flags >> 4 < ENDINGS,
                 "route");
    if (!is_valid(archive)) return;
    traveller->count = word & 0x3f;
    traveller->is_left = word & 0x40;
    traveller->is_hindered = word & 0x80;
    traveller->is_detouring = flags & 1;
    traveller->expects_gate = flags & 2;
    traveller->request = flags >> 2 & 3;
    traveller->ending = flags >> 4;
    traveller->until_look = (uint8_t)(word >> 16);
    traveller->until_plot = (uint8_t)(word >> 24);
    if (!traveller->count) return;
    drove_serialize_word(archive, &traveller->beyond);
    drove_expect(archive, traveller->beyond >= 0, "route");
    if (traveller->ending == AT_A_LINK) drove_serialize_word(archive, &traveller->link);
    for (uint32_t p = 0; p < traveller->count; p++)
        drove_serialize_corner(archive, &traveller->points[p]);
    if (traveller->is_detouring)
        drove_serialize_corner(archive, &traveller->aim);
    else
        traveller->aim = traveller->points[0];
}

/* Returns whether what follows is laid out as here. If not, it has passed over it. */
static bool serialize_layout(Archive *archive, uint64_t digest, uint32_t *words) {
    uint64_t saved = digest;
    drove_serialize_long(archive, &saved);
    drove_serialize_count(archive, words, UINT32_MAX, is_loading(archive));
    if (saved != digest) drove_skip_words(archive, *words);
    return saved == digest && is_valid(archive);
}

/* ---- Fields ---- */

/* Lists the waypoints in `flood`, in an order that is always the same, and marks each with its
 * place. */
static uint64_t rank_waypoints(Roadmap *roadmap) {
    uint32_t *ranked = roadmap->flood.items;
    uint32_t count = 0;
    uint64_t digest = 0;
    for (const Tile *tile = roadmap->tiles; tile < roadmap->tiles + tile_count(roadmap); tile++) {
        for (uint32_t n = 0; n < tile->count; n++) {
            Waypoint *waypoint =
                &roadmap->waypoints[ranked[count] = roadmap->listings[tile->first + n].waypoint];
            waypoint->marks = count++;
            digest = splitmix64(digest ^ ((uint64_t)waypoint->tag << 32 | waypoint->leg_count));
        }
    }
    return digest;
}

static bool has_leg(const Roadmap *roadmap, uint32_t from, uint32_t to) {
    for (uint32_t l = 0; l < roadmap->waypoints[from].leg_count; l++)
        if (legs_of(roadmap, &roadmap->waypoints[from])[l].to == to) return true;
    return false;
}

enum { WORDS_PER_LABEL = 3 };
#define IS_QUEUED (1u << 31) /* among the bits of its effort, which is never below 0 */

static void serialize_labels(Archive *archive, const Roadmap *roadmap, Label *labels,
                             Search *search) {
    const uint32_t *ranked = roadmap->flood.items;
    for (uint32_t n = 0; n < roadmap->live_count && is_valid(archive); n++) {
        Label *label = &labels[ranked[n]];
        uint32_t next =
            label->next < AT_THE_END ? roadmap->waypoints[label->next].marks : label->next;
        uint32_t effort = bits_of_float(label->cost.effort) |
                          (search && label->place < SETTLED_LABEL ? IS_QUEUED : 0);
        drove_serialize_word(archive, &label->cost.time);
        drove_serialize_word(archive, &effort);
        drove_serialize_word(archive, &next);
        if (!is_loading(archive)) continue;
        memcpy(&label->cost.effort, &(uint32_t){effort & ~IS_QUEUED}, sizeof effort);
        drove_expect(archive,
                     label->cost.time >= 0 && label->cost.effort >= 0 &&
                         (next >= AT_THE_END || (next < roadmap->live_count &&
                                                 has_leg(roadmap, ranked[n], ranked[next]))),
                     "field");
        if (!is_valid(archive)) return;
        label->next = next < AT_THE_END ? ranked[next] : next;
        label->place =
            label->cost.time < INFINITY && !(effort & IS_QUEUED) ? SETTLED_LABEL : UNSEEN;
        if (search && effort & IS_QUEUED) drove_queue_waypoint(search, roadmap, ranked[n]);
    }
}

static void serialize_edition(Archive *archive, struct Edition *edition) {
    drove_serialize_word(archive, &edition->world);
    if (!edition->world) return;
    drove_serialize_word(archive, &edition->goal_mark);
    drove_serialize_word(archive, &edition->round);
    drove_serialize_word(archive, &edition->saw_delays);
}

/* It is known by its target, which a load has already. */
static Field *serialize_key(Archive *archive, drove_router *router, Field *field) {
    Target target = field ? router->targets.all[field->target] : (Target){0};
    float radius = field ? field->roadmap->radius : 0;
    drove_serialize_word(archive, &target.goal);
    drove_serialize_word(archive, &radius);
    if (target.goal == DROVE_OWN_GOAL) drove_serialize_point(archive, &target.point);
    drove_expect(archive,
                 is_walker_radius(radius) &&
                     (target.goal == DROVE_OWN_GOAL || target.goal < router->goal_count),
                 "field");
    if (field || !is_valid(archive)) return field;
    uint32_t number = drove_join_target(router, target.goal, target.point, radius);
    drove_expect_memory(archive, number != NO_TARGET);
    if (number == NO_TARGET) return NULL;
    Target *own = &router->targets.all[number];
    if (own->users > 1 && !own->field) {
        field = own->field = drove_new_field(router, own->roadmap, number);
        drove_expect_memory(archive, field != NULL);
    }
    drove_leave_target(router, number);
    return field;
}

static void serialize_field(Archive *archive, drove_router *router, Field *field) {
    field = serialize_key(archive, router, field);
    Field header = field ? *field : (Field){0};
    serialize_edition(archive, &header.served);
    serialize_edition(archive, &header.sought);
    drove_serialize_word(archive, &header.work);
    const uint32_t copies = (header.served.world != 0) + (header.sought.world != 0);
    const uint32_t own_words = field ? copies * WORDS_PER_LABEL * field->roadmap->live_count : 0;
    uint32_t words = own_words;
    if (serialize_layout(archive, field ? rank_waypoints(field->roadmap) : 1, &words) && field) {
        drove_expect(archive, words == own_words, "field");
        *field = header;
        if (field->served.world) serialize_labels(archive, field->roadmap, field->labels, NULL);
        if (field->sought.world)
            serialize_labels(archive, field->roadmap, field->search.labels, &field->search);
    }
    for (uint32_t w = 0; field && w < field->roadmap->waypoint_count; w++)
        field->roadmap->waypoints[w].marks = 0;
}

/* ---- The crowd ---- */

static bool is_blank(const Congestion *map, uint32_t cell) {
    return !map->tallies[cell] && !map->delays[cell] && !map->next_delays[cell];
}

static uint32_t next_in_use(const Congestion *map, uint32_t cell) {
    const uint32_t size = map->columns * map->rows;
    while (cell < size && (!map->is_busy[cell / STRIP] || is_blank(map, cell)))
        cell = map->is_busy[cell / STRIP] ? cell + 1 : (cell / STRIP + 1) * STRIP;
    return cell;
}

static void serialize_congestion(Archive *archive, Congestion *map) {
    enum { WORDS_PER_CELL = 3 };
    const uint32_t size = map->columns * map->rows;
    uint32_t words = 0;
    for (uint32_t cell = next_in_use(map, 0); cell < size; cell = next_in_use(map, cell + 1))
        words += WORDS_PER_CELL;
    uint8_t flags = (uint8_t)(map->has_delays | map->next_has_delays << 1);
    serialize_byte(archive, &flags, 3);
    const uint64_t corner =
        (uint64_t)bits_of_float(map->corner.x) << 32 | bits_of_float(map->corner.y);
    if (!serialize_layout(archive, splitmix64(corner) + map->columns + ((uint64_t)map->rows << 32),
                          &words))
        return;
    drove_expect(archive, words % WORDS_PER_CELL == 0 && (size || !flags), "map of the crowd");
    for (uint32_t n = 0, cell = 0; n < words / WORDS_PER_CELL && is_valid(archive); n++, cell++) {
        if (!is_loading(archive)) cell = next_in_use(map, cell);
        drove_serialize_word(archive, &cell);
        drove_expect(archive, cell < size, "map of the crowd");
        if (!is_valid(archive)) return;
        uint32_t delays = map->delays[cell] | (uint32_t)map->next_delays[cell] << 8;
        drove_serialize_word(archive, &map->tallies[cell]);
        drove_serialize_word(archive, &delays);
        map->delays[cell] = (uint8_t)delays;
        map->next_delays[cell] = (uint8_t)(delays >> 8);
        map->is_busy[cell / STRIP] = 1;
    }
    map->has_delays = is_valid(archive) && flags & 1;
    map->next_has_delays = is_valid(archive) && flags & 2;
}

void drove_serialize_routing(Archive *archive, drove_router *router) {
    enum { WORDS_PER_FIELD = 8 };
    uint32_t count = router->fields.count;
    drove_serialize_count(archive, &count, UINT32_MAX, is_loading(archive) * WORDS_PER_FIELD);
    for (uint32_t f = 0; f < count && is_valid(archive); f++)
        serialize_field(archive, router,
                        is_loading(archive) ? NULL : ((Field **)router->fields.items)[f]);
    serialize_congestion(archive, &router->crowd);
    uint32_t words = 2 * (REQUESTS - ROUTINE) * router->period;
    if (!serialize_layout(archive, router->period, &words)) return;
    for (uint32_t turn = 0; turn < router->period; turn++)
        for (Request request = ROUTINE; request < REQUESTS; request++)
            drove_serialize_long(archive, &router->demand[turn][request]);
}
