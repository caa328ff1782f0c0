/* A frame as a binary PLY cloud of points. */
#include "outputs/outputs.h"

#include <string.h>

static uint8_t *put(uint8_t *to, const void *value, size_t size) {
    return (uint8_t *)memcpy(to, value, size) + size;
}

static void write_header(FILE *file, const Frame *frame) {
    const uint16_t one = 1;
    fprintf(file, "ply\nformat binary_%s_endian 1.0\n", *(const uint8_t *)&one ? "little" : "big");
    fprintf(file, "comment drove, at %.6f s, in metres with z up\n", frame->stats.seconds);
    fputs("comment kind 0 is a sheep and 1 a dog\n", file);
    for (uint32_t s = 0; s < frame->state_count; s++)
        fprintf(file, "comment state %u is %s\n", s, frame->states[s].name);
    for (uint32_t s = 0; frame->stats.people_added && s < PERSON_STATES; s++)
        fprintf(file, "comment kind 2 is a person, whose state %u is %s\n", s, person_states[s]);
    fprintf(file, "element vertex %zu\n", frame->count + frame->people_count);
    static const char *const properties[] = {
        "double x",        "double y",        "double z",  "float vx", "float vy",
        "float heading_x", "float heading_y", "int id",    "int kind", "int state",
        "uint8 red",       "uint8 green",     "uint8 blue"};
    for (size_t p = 0; p < sizeof properties / sizeof properties[0]; p++)
        fprintf(file, "property %s\n", properties[p]);
    fputs("end_header\n", file);
}

enum { SHEEP, DOG, PERSON };

static void write_vertex(FILE *file, const Animal *animal, uint32_t kind, Colour colour) {
    double position[] = {animal->x, animal->y, animal->z};
    float motion[] = {animal->vx, animal->vy, animal->heading_x, animal->heading_y};
    uint32_t labels[] = {animal->id, kind, animal->state};
    uint8_t levels[] = {(uint8_t)(255 * colour.red), (uint8_t)(255 * colour.green),
                        (uint8_t)(255 * colour.blue)};
    uint8_t record[sizeof position + sizeof motion + sizeof labels + sizeof levels];
    uint8_t *to = put(put(record, position, sizeof position), motion, sizeof motion);
    put(put(to, labels, sizeof labels), levels, sizeof levels);
    fwrite(record, 1, sizeof record, file);
}

void write_ply(FILE *file, const Frame *frame) {
    write_header(file, frame);
    for (size_t a = 0; a < frame->sheep; a++)
        write_vertex(file, &frame->animals[a], SHEEP, colour_of_state(frame->animals[a].state));
    for (size_t a = frame->sheep; a < frame->count; a++)
        write_vertex(file, &frame->animals[a], DOG, dog_colour);
    for (const Person *one = frame->people; one < frame->people + frame->people_count; one++)
        write_vertex(file, &one->body, PERSON, person_colours[colour_number_of(one)]);
}
