/* A scene's dogs, and the pen and waypoints that only they know. */
#include "io/scene/scene.h"

static const char *read_policy(Reader *reader, const Node *node) {
    enum { MAX_POLICIES = 32 };
    const char *names[MAX_POLICIES + 1] = {0};
    for (uint32_t p = 0; p < MAX_POLICIES; p++) names[p] = drove_policy_name(p);
    return names[drove_read_choice(reader, node, "policy", names)];
}

void drove_prepare_dogs(Reader *reader, drove_scene *scene) {
    static const char *const keys[] = {"position", "policy",  "speed", "path",
                                       "loop",     "weights", NULL};
    const Node *dogs = section(reader, "dogs");
    size_t count = drove_list_length(reader, dogs, "dogs");
    if (count > DROVE_MAX_DOGS)
        drove_reader_fail(reader, dogs, "there are %zu dogs; the most is %u", count,
                          DROVE_MAX_DOGS);
    scene->networks = (drove_network **)calloc(count + 1, sizeof(drove_network *));
    drove_reader_check_alloc(reader, scene->networks != NULL);
    for (size_t d = 0; d < count && reader_ok(reader); d++, scene->dog_count++) {
        const Node *dog = drove_item(reader, dogs, d);
        drove_check_keys(reader, dog, "a dog", keys);
        const Node *weights = drove_member(reader, dog, "weights");
        if (weights &&
            strcmp(read_policy(reader, drove_member(reader, dog, "policy")), "learned") != 0)
            drove_reader_fail(reader, weights, "only a dog with 'policy: learned' uses weights");
        const char *path = drove_read_path(reader, scene, weights);
        drove_error error;
        if (path)
            drove_reader_check(reader, weights,
                               drove_weights_read(path, &scene->networks[d], &error), &error);
    }
}

static void warn_if_capped(Reader *reader, drove_scene *scene, const Node *node, const char *key,
                           float top_speed, const char *remedy) {
    double asked = drove_read_number(reader, drove_member(reader, node, key), key, 0.001, 1000, 0);
    if (!((float)asked > top_speed)) return;
    drove_error warning;
    drove_source_describe(&(Source){.name = reader->source.name, .error = &warning},
                          line_of(drove_member(reader, node, key)),
                          "%s is %g, but dogs run at no more than %g m/s here; %s", key, asked,
                          top_speed, remedy);
    drove_warn(reader, scene, warning.message);
}

/* A bare simulation with the scene's sheep settings knows dogs' top speed. Faults are reported at
 * the start.
 */
void drove_warn_of_capped_speeds(Reader *reader, drove_scene *scene) {
    if (!reader_ok(reader) || !scene->dog_count) return;
    drove_sim_options options;
    drove_sim_options_init(&options, sizeof options);
    options.grass_span = 1;
    drove_sim *sim;
    drove_reader_check_alloc(reader, drove_sim_create(&options, &sim, NULL) == DROVE_OK);
    if (!sim) return;
    Reader quiet = {reader->document, {.name = reader->source.name}, DROVE_OK, reader->changes};
    drove_start_behaviour(&quiet, sim);
    drove_sim_stats stats = stats_of(sim);
    drove_sim_destroy(sim);
    warn_if_capped(&quiet, scene, section(reader, "sheep"), "dog_speed", stats.dog_speed,
                   "that is twice the max_speed of the sheep's fastest state");
    for (size_t d = 0; d < scene->dog_count; d++)
        warn_if_capped(&quiet, scene, drove_item(reader, section(reader, "dogs"), d), "speed",
                       stats.dog_speed, "raise dog_speed under 'sheep'");
}

static void read_dog(Reader *reader, const Node *node, const drove_network *network,
                     drove_sim *sim) {
    drove_dog_options dog;
    drove_dog_options_init(&dog, sizeof dog);
    Point at = drove_read_point(reader, drove_required_member(reader, node, "a dog", "position"),
                                "position");
    dog.x = at.x;
    dog.y = at.y;
    dog.z = drove_read_floor(reader, drove_member(reader, node, "position"));
    dog.policy = read_policy(reader, drove_member(reader, node, "policy"));
    dog.speed = (float)drove_read_number(reader, drove_member(reader, node, "speed"), "speed",
                                         0.001, 1000, 0);
    dog.loop = drove_read_bool(reader, drove_member(reader, node, "loop"), "loop", false);
    Buffer path = {0};
    drove_read_points(reader, drove_member(reader, node, "path"), "path", &path);
    dog.path = view_of_points(&path, 0);
    dog.path_count = point_count(&path);
    Buffer heights = {0};
    dog.path.z = drove_read_floors(reader, drove_member(reader, node, "path"), &heights);
    if (dog.path_count && strcmp(dog.policy, "patrol") != 0)
        drove_reader_fail(reader, node, "only a dog with 'policy: patrol' follows a path");
    bool herds = strcmp(dog.policy, "patrol") != 0 && strcmp(dog.policy, "still") != 0 &&
                 strcmp(dog.policy, "player") != 0;
    if (herds && !section(reader, "pen") && !section(reader, "waypoints"))
        drove_reader_fail(reader, node,
                          "a %s dog needs a 'pen' or 'waypoints' to drive the sheep to",
                          dog.policy);
    drove_error error;
    uint32_t id = 0;
    if (reader_ok(reader))
        drove_reader_check(reader, node, drove_sim_add_dog(sim, &dog, &id, &error), &error);
    if (network && reader_ok(reader))
        drove_reader_check(reader, node, drove_sim_teach_dog(sim, id, network, &error), &error);
    free(path.bytes);
    free(heights.bytes);
}

void drove_start_dogs(Reader *reader, const drove_scene *scene, drove_sim *sim) {
    const Node *pen = section(reader, "pen");
    const Node *waypoints = section(reader, "waypoints");
    const Node *dogs = section(reader, "dogs");
    Buffer points = {0};
    drove_error error;
    drove_read_area(reader, pen, "the pen", &points);
    Extent extent = NO_EXTENT;
    extend(&extent, view_of_points(&points, 0), point_count(&points));
    if (pen && fmax(extent.high.x - extent.low.x, extent.high.y - extent.low.y) < DROVE_BODY_RADIUS)
        drove_reader_fail(reader, pen,
                          "the pen is smaller than a sheep; a scene is in metres, not degrees");
    double z = drove_read_floor(reader, pen);
    if (pen && reader_ok(reader))
        drove_reader_check(
            reader, pen,
            drove_sim_set_pen(sim, view_of_area(&points, &z), point_count(&points), &error),
            &error);
    points.length = 0;
    drove_read_points(reader, waypoints, "waypoints", &points);
    Buffer heights = {0};
    drove_vectors on_floors = view_of_points(&points, 0);
    on_floors.z = drove_read_floors(reader, waypoints, &heights);
    if (waypoints && reader_ok(reader))
        drove_reader_check(reader, waypoints,
                           drove_sim_set_waypoints(sim, on_floors, point_count(&points), &error),
                           &error);
    free(points.bytes);
    free(heights.bytes);
    for (size_t d = 0; d < drove_list_length(reader, dogs, "dogs"); d++)
        read_dog(reader, drove_item(reader, dogs, d), scene->networks[d], sim);
}
