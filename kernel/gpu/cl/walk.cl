/* One agent's candidates, in the CPU's order: row by row round its own cell, and then the same from
 * each of its images. grid/images.h says what those are. */

enum { WINDOW_ROWS = DIMENSIONS == 3 ? 9 : 3, WINDOW_COLUMNS = 2 * COLUMNS_PER_REACH + 1 };
enum { IMAGES = 27, UNMOVED_IMAGE = IMAGES / 2 };

typedef struct Image {
    Lines lines;
    Vectors observer_down, candidate_down;
} Image;

ALWAYS_INLINE Image image_at(const Flock *f, uint number) {
    const int3 by = (int3)((int)number % 3, (int)number / 3 % 3, (int)number / 9) - 1;
    const Vectors period = PARTS_OF(f->job.period);
    return (Image){{{by.x * f->job.lines_per_period[AXIS_X], by.y * f->job.lines_per_period[AXIS_Y],
                     by.z * f->job.lines_per_period[AXIS_Z]}},
                   {by.x < 0 ? period.x : 0, by.y < 0 ? period.y : 0, IF_3D(by.z < 0 ? period.z : 0)},
                   {by.x > 0 ? period.x : 0, by.y > 0 ? period.y : 0, IF_3D(by.z > 0 ? period.z : 0)}};
}

/* Of down, unmoved and up, a bit for each that comes within `margin` lines of the world. The bits are
 * `apart` places apart. */
static inline uint images_along(int line, int period, int margin, uint apart) {
    uint down = period && line >= period - margin;
    uint up = period && line <= margin;
    return down | 1u << apart | up << 2 * apart;
}

ALWAYS_INLINE uint images_within(const Flock *f, Lines cell, Lines margin) {
    return images_along(cell.on[AXIS_X], f->job.lines_per_period[AXIS_X], margin.on[AXIS_X], 1) *
               images_along(cell.on[AXIS_Y], f->job.lines_per_period[AXIS_Y], margin.on[AXIS_Y], 3) *
               images_along(cell.on[AXIS_Z], f->job.lines_per_period[AXIS_Z], margin.on[AXIS_Z], 9) ^
           1u << UNMOVED_IMAGE;
}

static inline uint take_lowest(uint *set) {
    uint number = 31 - clz(*set & -*set);
    *set &= *set - 1;
    return number;
}

static inline Vectors offset_across(const Image *image, Vectors observer, Vectors candidate) {
    return difference(difference(observer, image->observer_down),
                      difference(candidate, image->candidate_down));
}

typedef struct Walk {
    uint begin, end; /* the places of the present span */
    bool may_wrap;   /* a constant, so that a kernel for open worlds has none of that code */
    bool is_across;  /* a seam */
    Image image;
    uint images_left;
    uint own_slot, slot; /* of the agent, and of the image that it looks from */
    uint row;            /* the next */
    uint rest;           /* the end of a span that goes on from the table's start; else 0 */
} Walk;

ALWAYS_INLINE Walk walk_from(const Flock *f, Vectors at, bool may_wrap) {
    Lines cell = lines_at(f, at);
    uint slot = slot_of(f, cell);
    uint images = may_wrap ? images_within(f, cell, (Lines){{COLUMNS_PER_REACH, 1, 1}}) : 0;
    return (Walk){.may_wrap = may_wrap, .images_left = images, .own_slot = slot, .slot = slot};
}

/* False if there are no more. */
ALWAYS_INLINE bool next_span(Walk *walk, const Flock *f) {
    if (walk->rest) {
        walk->begin = 0;
        walk->end = walk->rest;
        walk->rest = 0;
        return true;
    }
    if (walk->row == WINDOW_ROWS) {
        if (!walk->may_wrap || !walk->images_left) return false;
        walk->image = image_at(f, take_lowest(&walk->images_left));
        walk->is_across = true;
        walk->slot = walk->own_slot + slot_of(f, walk->image.lines);
        walk->row = 0;
    }
    int row = (int)walk->row++;
    Lines corner = {{-COLUMNS_PER_REACH, (DIMENSIONS == 3 ? row % 3 : row) - 1, IF_3D(row / 3 - 1)}};
    uint first = (walk->slot + slot_of(f, corner)) & f->job.table.mask;
    uint past = (first + WINDOW_COLUMNS) & f->job.table.mask;
    walk->begin = start_of(f, first);
    walk->end = start_of(f, past);
    if (past < first) {
        walk->rest = walk->end;
        walk->end = f->job.count;
    }
    return true;
}

/* From the candidate to the observer. */
ALWAYS_INLINE Vectors offset_in(const Walk *walk, Vectors observer, Vectors candidate) {
    return walk->may_wrap ? offset_across(&walk->image, observer, candidate)
                          : difference(observer, candidate);
}
