/* The CSV trace. */
#include "csv_out.h"
#include "outputs/outputs.h"

#include <string.h>

static char *put_number(char *to, double number) {
    to = put_millionths(to, number);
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
    char time[MAX_NUMBER_BYTES];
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
