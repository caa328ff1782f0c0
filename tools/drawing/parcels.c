/* A picture of fields that lie far apart: a panel for each cluster, and a map of where those are.
 */
#include "cli/messages.h"
#include "drawing/canvas.h"

#include <stdlib.h>

typedef struct Cluster {
    Region box;
    size_t animals;
} Cluster;

static double side_of(Region box) { return fmax(box.max_x - box.min_x, box.max_y - box.min_y); }

static Region merged(Region a, Region b) {
    return (Region){fmin(a.min_x, b.min_x), fmin(a.min_y, b.min_y), fmax(a.max_x, b.max_x),
                    fmax(a.max_y, b.max_y)};
}

static bool are_near(Region a, Region b, double gap) {
    return a.min_x - gap <= b.max_x && b.min_x - gap <= a.max_x && a.min_y - gap <= b.max_y &&
           b.min_y - gap <= a.max_y;
}

/* The last cluster takes in those that it has come near. Returns how many are left. */
static size_t absorb_neighbours(Cluster *clusters, size_t count) {
    const double gap = 150; /* m */
    Cluster last = clusters[--count];
    for (size_t c = count; c-- > 0;) {
        if (!are_near(clusters[c].box, last.box, gap)) continue;
        last.box = merged(last.box, clusters[c].box);
        clusters[c] = clusters[--count];
        c = count;
    }
    clusters[count] = last;
    return count + 1;
}

/* An outline's walls come in order round it. Returns 0 if there are more than `most`. */
static size_t cluster_fields(const drove_ground *ground, Cluster *clusters, size_t most) {
    size_t count = 0;
    drove_wall first = {0};
    drove_wall wall;
    bool is_open = false;
    for (size_t w = 0; drove_ground_wall(ground, w, &wall); w++) {
        if (wall.kind != DROVE_FIELD) continue;
        Region point = {wall.x1, wall.y1, wall.x1, wall.y1};
        if (!is_open && count == most) return 0;
        if (!is_open) {
            first = wall;
            clusters[count++] = (Cluster){point, 0};
        }
        clusters[count - 1].box = merged(clusters[count - 1].box, point);
        is_open = wall.x1 != first.x0 || wall.y1 != first.y0;
        if (!is_open) count = absorb_neighbours(clusters, count);
    }
    return count;
}

static size_t count_within(const Frame *frame, Region box) {
    size_t count = 0;
    for (size_t n = 0; n < frame->count + frame->people_count; n++) {
        const Animal *one =
            n < frame->count ? &frame->animals[n] : &frame->people[n - frame->count].body;
        count += are_near(box, (Region){one->x, one->y, one->x, one->y}, 0);
    }
    return count;
}

static int fullest_first(const void *left, const void *right) {
    const Cluster *a = left;
    const Cluster *b = right;
    if (a->animals != b->animals) return a->animals < b->animals ? 1 : -1;
    return (a->box.min_x > b->box.min_x) - (a->box.min_x < b->box.min_x);
}

static int columns_for(const Picture *picture) {
    return (int)ceil(sqrt((double)picture->panel_count + 1));
}
static int cell_for(const Picture *picture) { return picture->width / columns_for(picture); }

bool find_parcels(Picture *picture, const Frame *frame) {
    enum { MAX_CLUSTERS = 2000 };
    const double speck = 1.0 / 12; /* of the whole picture's side */
    Cluster *clusters = allocate(MAX_CLUSTERS, sizeof *clusters);
    size_t count = cluster_fields(frame->ground, clusters, MAX_CLUSTERS);
    for (size_t c = 0; c < count; c++) clusters[c].animals = count_within(frame, clusters[c].box);
    qsort(clusters, count, sizeof *clusters, fullest_first);
    while (count && !clusters[count - 1].animals) count--;
    Region all = clusters[0].box;
    double widest = 0;
    for (size_t c = 0; c < count; c++) {
        all = merged(all, clusters[c].box);
        widest = fmax(widest, side_of(clusters[c].box));
        if (c < MAX_PARCEL_PANELS) picture->panels[c] = clusters[c].box;
    }
    free(clusters);
    if (count < 2 || widest > speck * side_of(all)) return false;
    picture->cluster_count = count;
    picture->panel_count = count < MAX_PARCEL_PANELS ? count : MAX_PARCEL_PANELS;
    picture->region = all;
    picture->width = picture->pixels / 2 * 2;
    picture->height =
        ((int)picture->panel_count / columns_for(picture) + 1) * cell_for(picture) / 2 * 2;
    return true;
}

/* Panel 0 is the map of where the others are. */
static Canvas begin_parcel(const Picture *picture, const Canvas *whole, int number, Region box) {
    const PanelGrid grid = {columns_for(picture), cell_for(picture), cell_for(picture)};
    return begin_panel(whole, grid, number, box, 1.12);
}

static void draw_overview(const Picture *picture, const Canvas *whole) {
    Canvas canvas = begin_parcel(picture, whole, 0, picture->region);
    const double label = 15; /* pixels */
    char text[64];
    use_colour(&canvas, (Colour){0.93, 0.94, 0.9}, 1);
    cairo_paint(canvas.cairo);
    use_colour(&canvas, (Colour){0.1, 0.25, 0.1}, 1);
    for (size_t p = 0; p < picture->panel_count; p++) {
        double x = to_pixel_x(&canvas, (picture->panels[p].min_x + picture->panels[p].max_x) / 2);
        double y = to_pixel_y(&canvas, (picture->panels[p].min_y + picture->panels[p].max_y) / 2);
        cairo_new_path(canvas.cairo);
        cairo_arc(canvas.cairo, x, y, 2.5, 0, TWO_PI);
        cairo_fill(canvas.cairo);
        bool is_crowded = false;
        for (size_t other = 0; other < p; other++)
            is_crowded |=
                are_near(picture->panels[other], picture->panels[p], label / canvas.scale);
        if (is_crowded) continue;
        snprintf(text, sizeof text, "%zu", p + 1);
        cairo_move_to(canvas.cairo, x + (x > canvas.width - 24 ? -20 : 4), y + 4);
        cairo_show_text(canvas.cairo, text);
    }
    snprintf(text, sizeof text, "%zu of %zu", picture->panel_count, picture->cluster_count);
    end_panel(&canvas, picture->panel_count < picture->cluster_count ? text : "all");
}

void draw_parcels(const Picture *picture, const Canvas *whole) {
    use_colour(whole, (Colour){1, 1, 1}, 1);
    cairo_paint(whole->cairo);
    draw_overview(picture, whole);
    for (size_t p = 0; p < picture->panel_count; p++) {
        Canvas canvas = begin_parcel(picture, whole, (int)p + 1, picture->panels[p]);
        Land land;
        open_land(&land, canvas.width, canvas.height);
        canvas.land = &land;
        draw_map(&canvas);
        char number[24];
        snprintf(number, sizeof number, "%zu", p + 1);
        end_panel(&canvas, number);
        close_land(&land);
    }
}
