/* The CSV trace. printf would take most of a run's time, so numbers are formatted here. */
#include "csv_out.h"
#include "outputs/outputs.h"

#include <math.h>
#include <string.h>

static char *put_integer(char *to, uint64_t number) {
    char digits[20];
    int count = 0;
    do digits[count++] = (char)('0' + number % 10);
    while (number /= 10);
    while (count) *to++ = digits[--count];
    return to;
}

/* To the millionth, without trailing zeros, and a comma. */
static char *put_number(char *to, double number) {
    enum { MILLION = 1000000 };
    uint64_t millionths = (uint64_t)(fabs(number) * MILLION + 0.5);
    if (number < 0 && millionths) *to++ = '-';
    to = put_integer(to, millionths / MILLION);
    uint32_t rest = millionths % MILLION;
    if (rest) *to++ = '.';
    for (; rest; rest = rest * 10 % MILLION) *to++ = (char)('0' + rest / (MILLION / 10));
    *to++ = ',';
    return to;
}

void write_trace_header(FILE *file) { fputs("time,kind,id,x,y,z,vx,vy,state\n", file); }

void write_trace_rows(FILE *file, const Frame *frame, const drove_scene *scene) {
    char row[320];
    char *after_time = put_number(row, frame->stats.seconds);
    for (size_t a = 0; a < frame->count; a++) {
        const Animal *animal = &frame->animals[a];
        drove_dog dog;
        bool is_dog = a >= frame->sheep &&
                      drove_sim_dog(frame->sim, (uint32_t)(a - frame->sheep), &dog, sizeof dog);
        const char *name = is_dog ? NULL : drove_scene_sheep_name(scene, animal->id);
        char *start = row;
        char *to = stpcpy(after_time, is_dog ? "dog," : "sheep,");
        if (name) {
            fwrite(row, 1, (size_t)(to - row), file);
            print_text(file, name);
            start = to;
        } else {
            to = put_integer(to, animal->id);
        }
        *to++ = ',';
        double numbers[] = {animal->x, animal->y, animal->z, animal->vx, animal->vy};
        for (size_t n = 0; n < sizeof numbers / sizeof numbers[0]; n++)
            to = put_number(to, numbers[n]);
        to = stpcpy(to, is_dog ? dog.policy : frame->states[animal->state].name);
        *to++ = '\n';
        fwrite(start, 1, (size_t)(to - start), file);
    }
}
