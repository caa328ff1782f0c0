/* Navmeshes as engines export them. */
#include "farm.h"

typedef struct Soup {
    float corners[12000][3];
    size_t count;
} Soup;
static Soup soup;

static void add_quad(float x0, float y0, float x1, float y1, float (*height)(float, float)) {
    const float xs[] = {x0, x1, x1, x0, x0, x1};
    const float ys[] = {y0, y0, y1, y0, y1, y1}; /* wound both ways */
    for (int c = 0; c < 6; c++)
        memcpy(soup.corners[soup.count++], (float[]){xs[c], ys[c], height(xs[c], ys[c])},
               sizeof(float[3]));
}

/* Empties the soup for the next test. */
static drove_ground_plan plan_of_soup(void) {
    drove_ground_plan plan = plan_of(NULL, 0);
    plan.vertex_count = soup.count;
    plan.triangle_count = soup.count / 3;
    plan.vertices = drove_floats(&soup.corners[0][0], &soup.corners[0][1], sizeof soup.corners[0]);
    plan.heights = drove_strided(&soup.corners[0][2], sizeof soup.corners[0]);
    soup.count = 0;
    return plan;
}

static Farm farm_on_soup(void) {
    drove_ground_plan plan = plan_of_soup();
    return farm_on(&plan, 1);
}

static double length_of_walls(const Farm *farm) {
    double sum = 0;
    drove_wall wall;
    for (size_t w = 0; drove_ground_wall(farm->ground, w, &wall); w++)
        sum += hypot(wall.x1 - wall.x0, wall.y1 - wall.y0);
    return sum;
}

static float level(float x, float y) { return 0 * x * y; }
static float kerb(float x, float y) { return level(x, y) + 0.2f; }
static float plateau(float x, float y) { return level(x, y) + 3; }
static float hill(float x, float y) { return 2 * sinf(x / 6) * cosf(y / 7); }

TEST(sheep_cross_unwelded_hills_and_know_their_height_and_normal) {
    for (int x = 0; x < 60; x++)
        for (int y = 0; y < 16; y++) add_quad(x, y, x + 1, y + 1, hill);
    Farm farm = farm_on_soup();
    assert_near(length_of_walls(&farm), 2 * (60 + 16), 1e-3);
    scatter(&farm, 20, POSITIONS(BOX(8, 5, 14, 11)));
    add_patrol_dog(&farm, 1, POSITIONS(1, 8, 40, 8));
    for (int second = 0; second < 35; second++) {
        run_checking_walls(&farm, 1);
        for (const SheepSnapshot *snapshot = farm.sheep; snapshot < farm.sheep + farm.count;
             snapshot++) {
            double x = snapshot->shown.x;
            double y = snapshot->shown.y;
            assert_near(snapshot->height, hill(x, y), 0.03);
            assert_near(-snapshot->normal[0] / snapshot->normal[2], cos(x / 6) * cos(y / 7) / 3,
                        0.07);
            assert_near(-snapshot->normal[1] / snapshot->normal[2],
                        -2 * sin(x / 6) * sin(y / 7) / 7, 0.07);
            assert_near(
                hypotf(hypotf(snapshot->normal[0], snapshot->normal[1]), snapshot->normal[2]), 1,
                1e-5);
        }
        drove_dog dog = dog_of(&farm, 0);
        assert_near(dog.surface.height, hill(dog.x, dog.y), 0.03);
    }
    assert_below(38, centre_of(&farm).x);
    close_farm(&farm);
}

TEST(cracks_are_not_walls_but_cliffs_and_gaps_are) {
    static const struct {
        float start;
        float (*height)(float, float);
        double walls;
    } joins[] = {{10, level, 60}, {10.005f, level, 60}, {8, level, 60},
                 {10, kerb, 60},  {10, plateau, 80},    {10.5f, level, 79}};
    for (size_t j = 0; j < sizeof joins / sizeof joins[0]; j++) {
        add_quad(0, 0, 10, 10, level);
        add_quad(joins[j].start, 0, 20, 3.3f, joins[j].height); /* a T-junction */
        add_quad(joins[j].start, 3.3f, 20, 10, joins[j].height);
        Farm farm = farm_on_soup();
        assert_near(length_of_walls(&farm), joins[j].walls + (joins[j].start == 8 ? 4 : 0), 0.1);
        scatter(&farm, 10, POSITIONS(BOX(5, 3, 7, 7)));
        add_dog_at(&farm, 2, 5, "still");
        run_checking_walls(&farm, 10);
        assert_int_equal(centre_of(&farm).x > 11, joins[j].walls == 60);
        close_farm(&farm);
    }
}

TEST(the_edge_is_avoided_like_a_fence) {
    add_quad(0, 0, 30, 20, level);
    Farm farms[] = {farm_on_soup(), farm_of(SHAPES(SHAPE(DROVE_FIELD, BOX(0, 0, 30, 20))), 1)};
    for (int f = 0; f < 2; f++) {
        add_sheep_at(&farms[f], 24, 8, 2, 0.5f, DROVE_STRESSED);
        add_patrol_dog(&farms[f], 2, POSITIONS(18, 7, 28, 8));
        run_checking_walls(&farms[f], 5);
    }
    assert_near(distance_between(farms[0].sheep->at, farms[1].sheep->at), 0, 1e-3);
    close_farm(&farms[0]);
    close_farm(&farms[1]);
}

TEST(s12_a_bridge_and_the_path_under_it_are_both_kept) {
    add_quad(0, 4, 40, 5, level);
    add_quad(27, -20, 29, 12, plateau);
    drove_ground_plan plan = plan_of_soup();
    Farm farm = farm_on(&plan, 1);
    assert_near(drove_ground_surface(farm.ground, 28, 4.5, 0).height, 0, 0);
    assert_near(drove_ground_surface(farm.ground, 28, 4.5, 3).height, 3, 0);
    close_farm(&farm);
}

TEST(bad_meshes_are_refused) {
    add_quad(0, 0, 1, 1, level);
    drove_ground_plan plan = plan_of_soup();
    drove_ground *ground;
    plan.triangles = (const uint32_t[]){0, 1, 2, 3, 4, 6};
    fails(drove_ground_create(&plan, &ground, &last_error), DROVE_BAD_INPUT,
          "triangle 1 uses vertex 6, but there are only 6");
    plan.triangles = (const uint32_t[]){0, 1, 1, 0, 3, 2};
    fails(drove_ground_create(&plan, &ground, &last_error), DROVE_BAD_INPUT,
          "no triangle has any area");
    soup.corners[4][2] = NAN;
    fails(drove_ground_create(&plan, &ground, &last_error), DROVE_BAD_INPUT,
          "vertex 4 has height nan");
}

static float ramp(float x, float y) { return level(x, y) + 0.1f * y - 1; }

TEST(a_cliff_beside_thin_triangles_is_a_wall_only_where_it_is_high) {
    add_quad(0, 0, 4, 30, level);
    add_quad(4, 0, 8, 30, ramp);
    Farm farm = farm_on_soup();
    /* The step is under 0.3 m for 6 m. The rest is an edge of both sides. */
    assert_near(length_of_walls(&farm), 2 * (8 + 30) + 2 * 24, 0.5);
    assert_near(drove_sim_free_run(farm.sim, 2, 10, 6, 10), 4, 1e-3);
    assert_near(drove_sim_free_run(farm.sim, 2, 20, 6, 20), 2, 1e-3);
    close_farm(&farm);
}

RUN_TESTS(T(a_cliff_beside_thin_triangles_is_a_wall_only_where_it_is_high),
          T(sheep_cross_unwelded_hills_and_know_their_height_and_normal),
          T(cracks_are_not_walls_but_cliffs_and_gaps_are), T(the_edge_is_avoided_like_a_fence),
          T(s12_a_bridge_and_the_path_under_it_are_both_kept), T(bad_meshes_are_refused))
