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
    fprintf(file, "element vertex %zu\n", frame->count);
    static const char *const properties[] = {
        "double x",        "double y",        "double z",  "float vx", "float vy",
        "float heading_x", "float heading_y", "int id",    "int kind", "int state",
        "uint8 red",       "uint8 green",     "uint8 blue"};
    for (size_t p = 0; p < sizeof properties / sizeof properties[0]; p++)
        fprintf(file, "property %s\n", properties[p]);
    fputs("end_header\n", file);
}

void write_ply(FILE *file, const Frame *frame) {
    write_header(file, frame);
    for (size_t a = 0; a < frame->count; a++) {
        const Animal *animal = &frame->animals[a];
        Colour colour = a < frame->sheep ? colour_of_state(animal->state) : dog_colour;
        double position[] = {animal->x, animal->y, animal->z};
        float motion[] = {animal->vx, animal->vy, animal->heading_x, animal->heading_y};
        uint32_t labels[] = {animal->id, a >= frame->sheep, animal->state};
        uint8_t levels[] = {(uint8_t)(255 * colour.red), (uint8_t)(255 * colour.green),
                            (uint8_t)(255 * colour.blue)};
        uint8_t record[sizeof position + sizeof motion + sizeof labels + sizeof levels];
        uint8_t *to = put(put(record, position, sizeof position), motion, sizeof motion);
        put(put(to, labels, sizeof labels), levels, sizeof levels);
        fwrite(record, 1, sizeof record, file);
    }
}
