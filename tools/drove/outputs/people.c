/* The table of each person's times, and their tracks for PedPy. */
#include "csv_out.h"
#include "outputs/outputs.h"

#include <math.h>

static void write_name(FILE *file, const char *name, uint32_t number) {
    if (name)
        print_text(file, name);
    else
        fprintf(file, "%u", number);
    fputc(',', file);
}

static void write_time(FILE *file, double seconds) {
    char text[MAX_NUMBER_BYTES + 1];
    char *end = isnan(seconds) ? text : put_millionths(text, seconds);
    *end++ = ',';
    fwrite(text, 1, (size_t)(end - text), file);
}

static void write_person(FILE *file, const drove_scene *scene, uint32_t id,
                         const drove_times *times) {
    write_name(file, drove_scene_person_name(scene, id), id);
    write_name(file, drove_scene_name(scene, DROVE_SCENE_GROUP, times->group), times->group);
    write_time(file, times->entered);
    write_time(file, times->started);
    write_time(file, times->arrived);
    const char *place = drove_scene_goal_name(scene, times->goal, times->place);
    if (place) print_text(file, place);
    if (times->goal == DROVE_OWN_GOAL) fputs("own", file);
    fputc('\n', file);
}

/* Those who have yet to enter are given the next ids, in the order of their groups. */
void write_people(FILE *file, const drove_sim *sim, const drove_scene *scene) {
    size_t count;
    const drove_times *times = drove_sim_times(sim, &count);
    fputs("id,group,entered,started,arrived,goal\n", file);
    uint32_t id = 0;
    for (; id < count; id++) write_person(file, scene, id, &times[id]);
    drove_entry entry;
    for (uint32_t n = 0; drove_sim_entry(sim, n, &entry, sizeof entry); n++)
        for (uint32_t left = entry.count - entry.entered; left; left--)
            write_person(file, scene, id++,
                         &(drove_times){NAN, NAN, NAN, entry.group, DROVE_NO_GOAL, 0});
}

/* PedPy takes the frame rate and the unit from these comments. */
void write_tracks_header(FILE *file, double frame_seconds) {
    fprintf(file, "# framerate: %.12g\n# id frame x/m y/m z/m\n", 1 / frame_seconds);
}

void write_track_rows(FILE *file, const Frame *frame, uint64_t number) {
    for (const Person *one = frame->people; one < frame->people + frame->people_count; one++) {
        char row[5 * (MAX_NUMBER_BYTES + 1)];
        const double place[] = {one->body.x, one->body.y, one->body.z};
        char *to = put_integer(row, one->body.id);
        *to++ = ' ';
        to = put_integer(to, number);
        for (int axis = 0; axis < 3; axis++) {
            *to++ = ' ';
            to = put_millionths(to, place[axis]);
        }
        *to++ = '\n';
        fwrite(row, 1, (size_t)(to - row), file);
    }
}
