#include "table.h"

#include <math.h>
#include <stdio.h>

typedef struct Text {
    char text[32];
} Text;

static Text with_commas(double number) {
    char digits[24];
    Text out;
    int length = snprintf(digits, sizeof digits, "%.0f", number);
    int used = 0;
    for (int d = 0; d < length && digits[d]; d++) {
        if (d > 0 && (length - d) % 3 == 0) out.text[used++] = ',';
        out.text[used++] = digits[d];
    }
    out.text[used] = '\0';
    return out;
}

static double to_three_figures(double number) {
    double unit = pow(10, floor(log10(number)) - 2);
    return round(number / unit) * unit;
}

static Text duration(double ns) {
    static const char *const units[] = {"ns", "us", "ms", "s "};
    double value = to_three_figures(ns);
    int unit = 0;
    for (; value >= 1000 && unit < 3; unit++) value /= 1000;
    Text out;
    snprintf(out.text, sizeof out.text, "%.*f %s", (value < 10) + (value < 100), value,
             units[unit]);
    return out;
}

static bool same_heading(const Point *a, const Point *b) {
    return a->scenario == b->scenario && a->peer == b->peer && a->isa == b->isa &&
           a->neighbours == b->neighbours && a->paced == b->paced;
}

static void print_heading(const Point *point) {
    printf("\n%s", point->scenario->name);
    if (point->scenario->has_density) printf(", %g sheep within sight", point->neighbours);
    printf(", %s%s\n", point->peer ? point->peer->name : drove_isa_name(point->isa),
           point->paced ? ", paced at 60 Hz" : "");
    printf("%11s %8s %14s %18s %15s\n", "sheep", "threads", "time per step", "ns per sheep-step",
           "sheep at 60 Hz");
}

void print_row(Table *table, const Point *point, uint32_t workers, double ns_per_sheep_step) {
    if (!table->started)
        printf("drove %s on %s, %u of %zu CPUs by default\n", drove_version(),
               processor_name(table->machine), table->machine->all_threads, table->machine->cpus);
    if (!table->started || !same_heading(point, &table->heading)) print_heading(point);
    table->heading = *point;
    table->started = true;
    printf("%11s %8u %14s %18.1f %15s\n", with_commas(point->sheep).text, workers,
           duration(ns_per_sheep_step * point->sheep).text, ns_per_sheep_step,
           with_commas(to_three_figures(1e9 / 60 / ns_per_sheep_step)).text);
}

void print_footer(const Table *table) {
    if (!table->started) return;
    puts("\n\"Sheep at 60 Hz\" is how many would fill a whole frame at that row's cost and "
         "density,\n"
         "so go by the largest flock. Small flocks use fewer threads by themselves.");
}
