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

/* `name` is NULL for one that goes by its number. */
static void write_row(FILE *file, const char *time, const char *kind, const char *name,
                      const Animal *animal, const char *state) {
    char row[320];
    char *start = row;
    char *to = stpcpy(stpcpy(row, time), kind);
    *to++ = ',';
    if (name) {
        fwrite(row, 1, (size_t)(to - row), file);
        print_text(file, name);
        start = to;
    } else {
        to = put_integer(to, animal->id);
    }
    *to++ = ',';
    double numbers[] = {animal->x, animal->y, animal->z, animal->vx, animal->vy};
    for (size_t n = 0; n < sizeof numbers / sizeof numbers[0]; n++) to = put_number(to, numbers[n]);
    to = stpcpy(to, state);
    *to++ = '\n';
    fwrite(start, 1, (size_t)(to - start), file);
}

void write_trace_rows(FILE *file, const Frame *frame, const drove_scene *scene) {
    char time[32];
    *put_number(time, frame->stats.seconds) = '\0';
    for (const Animal *sheep = frame->animals; sheep < frame->animals + frame->sheep; sheep++)
        write_row(file, time, "sheep", drove_scene_sheep_name(scene, sheep->id), sheep,
                  frame->states[sheep->state].name);
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(frame->sim, d, &dog, sizeof dog); d++)
        write_row(file, time, "dog", NULL, &frame->animals[frame->sheep + d], dog.policy);
    for (const Person *one = frame->people; one < frame->people + frame->people_count; one++)
        write_row(file, time, "person", drove_scene_person_name(scene, one->body.id), &one->body,
                  person_states[one->body.state]);
}
