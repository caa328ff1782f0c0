/* Several maps in one picture, and a panel for each storey of a building. */
#include "drawing/canvas.h"

Canvas begin_panel(const Canvas *whole, PanelGrid grid, int number, Region box, double margin) {
    const int row = number / grid.columns;
    Canvas canvas = *whole;
    canvas.width = (int)fmax(grid.width - PANEL_GAP, 1);
    canvas.height = (int)fmax(grid.height - CAPTION_HEIGHT, 1);
    canvas.scale =
        fmin(canvas.width / (box.max_x - box.min_x), canvas.height / (box.max_y - box.min_y)) /
        margin;
    double half_x = canvas.width / canvas.scale / 2;
    double half_y = canvas.height / canvas.scale / 2;
    double x = (box.min_x + box.max_x) / 2;
    double y = (box.min_y + box.max_y) / 2;
    canvas.region = (Region){x - half_x, y - half_y, x + half_x, y + half_y};
    cairo_save(canvas.cairo);
    cairo_translate(canvas.cairo, number % grid.columns * grid.width + PANEL_GAP / 2.0,
                    row * grid.height);
    cairo_save(canvas.cairo);
    cairo_rectangle(canvas.cairo, 0, 0, canvas.width, canvas.height);
    cairo_clip(canvas.cairo);
    return canvas;
}

void end_panel(const Canvas *canvas, const char *caption) {
    const double middle = canvas->height + CAPTION_HEIGHT / 2.0;
    cairo_restore(canvas->cairo);
    cairo_new_path(canvas->cairo);
    draw_scale_bar(canvas, canvas->width - 4, middle);
    cairo_move_to(canvas->cairo, 2, middle + 4.5);
    cairo_show_text(canvas->cairo, caption);
    cairo_new_path(canvas->cairo);
    cairo_restore(canvas->cairo);
}

/* ---- Storeys ---- */

/* Of the numbers of columns, the one that draws them largest. */
static PanelGrid grid_for(const Picture *picture) {
    const Region *box = &picture->region;
    const double shape = (box->max_y - box->min_y) / (box->max_x - box->min_x);
    const int count = (int)picture->storey_count;
    PanelGrid best = {1, PANEL_GAP + 1, CAPTION_HEIGHT + 1};
    for (int columns = 1; columns <= count; columns++) {
        const int rows = (count + columns - 1) / columns;
        const double wide = fmin((double)picture->pixels / columns - PANEL_GAP,
                                 ((double)picture->pixels / rows - CAPTION_HEIGHT) / shape);
        if ((int)wide + PANEL_GAP > best.width)
            best =
                (PanelGrid){columns, (int)wide + PANEL_GAP, (int)(wide * shape) + CAPTION_HEIGHT};
    }
    return best;
}

bool find_storeys(Picture *picture, const Frame *frame) {
    if (frame->shows_one_floor || !has_stacked_floors(frame->ground)) return false;
    const size_t count = list_storeys(frame, picture->storeys, MAX_STOREYS);
    if (count < 2) return false;
    picture->storey_count = count;
    const PanelGrid grid = grid_for(picture);
    const int rows = ((int)picture->storey_count + grid.columns - 1) / grid.columns;
    picture->width =
        ((int)fmax(grid.columns * grid.width, fmin(MIN_WIDTH, picture->pixels)) + 1) / 2 * 2;
    picture->height = (rows * grid.height + 1) / 2 * 2;
    return true;
}

/* Those on a stair count for the nearer floor. */
static size_t count_in_storey(const Picture *picture, const Frame *frame, size_t number) {
    const Storey *it = &picture->storeys[number];
    const double low = number ? (it[-1].floor + it->floor) / 2 : -INFINITY;
    const double high =
        number + 1 < picture->storey_count ? (it->floor + it[1].floor) / 2 : INFINITY;
    size_t count = 0;
    for (size_t n = 0; n < frame->people_count; n++)
        count += frame->people[n].body.z >= low && frame->people[n].body.z < high;
    return count;
}

void draw_storeys(Picture *picture, const Canvas *whole) {
    use_colour(whole, (Colour){1, 1, 1}, 1);
    cairo_paint(whole->cairo);
    for (size_t n = 0; n < picture->storey_count; n++) {
        const Storey *storey = &picture->storeys[n];
        Land *land = &picture->storey_lands[n];
        Frame frame = *whole->frame;
        frame.shows_one_floor = true;
        frame.floor = storey->floor;
        frame.floor_low = storey->low;
        frame.floor_high = storey->high;
        Canvas canvas = begin_panel(whole, grid_for(picture), (int)n, picture->region,
                                    picture->fixed ? 1 : 1.03);
        if (!land->image) open_land(land, canvas.width, canvas.height);
        canvas.land = land;
        canvas.frame = &frame;
        draw_map(&canvas);
        char caption[64];
        const int length = snprintf(caption, sizeof caption, "floor at %.1f m",
                                    fabs(storey->floor) < 0.05 ? 0 : storey->floor);
        if (frame.people_count)
            snprintf(caption + length, sizeof caption - (size_t)length, ": %zu people",
                     count_in_storey(picture, &frame, n));
        end_panel(&canvas, caption);
    }
}
