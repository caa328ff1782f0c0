#include "outputs/demonstration.h"

#include "cli/messages.h"
#include "session.h"

#include <string.h>

static bool has_player(const drove_sim *sim) {
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(sim, d, &dog, sizeof dog); d++)
        if (!strcmp(dog.policy, "player")) return true;
    return false;
}

void record_observations(Observations *observations, drove_sim *sim) {
    bool only_players = has_player(sim);
    observations->seconds = sim_stats(sim).seconds;
    observations->count = 0;
    drove_dog dog;
    for (uint32_t d = 0; drove_sim_dog(sim, d, &dog, sizeof dog); d++) {
        bool herds = strcmp(dog.policy, "still") != 0 && strcmp(dog.policy, "patrol") != 0;
        if (only_players ? strcmp(dog.policy, "player") != 0 : !herds) continue;
        Observation *observation = &observations->of[observations->count];
        observation->dog = d;
        observations->count +=
            (uint32_t)drove_sim_lesson(sim, d, &observation->shown, observation->centre);
    }
}

void record_targets(Observations *observations, const drove_sim *sim) {
    for (Observation *observation = observations->of;
         observation < observations->of + observations->count; observation++) {
        drove_dog dog;
        drove_sim_dog(sim, observation->dog, &dog, sizeof dog);
        observation->shown.whole.target_x = (float)(dog.target_x - observation->centre[0]);
        observation->shown.whole.target_y = (float)(dog.target_y - observation->centre[1]);
    }
}

void write_demonstration_header(FILE *file, drove_sim *sim) {
    drove_demonstration shown;
    double centre[2];
    if (!drove_sim_demonstration(sim, 0, &shown, centre))
        fatal(EXIT_BAD_INPUT, "--record needs a scene with sheep, a dog, and a pen or waypoints");
    fputs("time,dog,policy,dog_x,dog_y,way_x,way_y,target_x,target_y,rear_x,rear_y,"
          "rear_way_x,rear_way_y,group_x,group_y,group_vx,group_vy,group_spread,group_depth,"
          "group_share,at_gate",
          file);
    for (uint32_t r = 0; r < DROVE_LESSON_RAYS; r++) fprintf(file, ",room_%u", r);
    fputc('\n', file);
}

static void write_group(FILE *file, const drove_lesson *row) {
    fprintf(file, ",%.4f,%.4f,%.6f,%.6f,%.4f,%.4f,%.3f,%.3f,%.3f,%.3f,%.4g,%g", row->rear_x,
            row->rear_y, row->rear_way_x, row->rear_way_y, row->group_x, row->group_y,
            row->group_vx, row->group_vy, row->spread, row->depth, row->share, row->at_gate);
    for (uint32_t r = 0; r < DROVE_LESSON_RAYS; r++) fprintf(file, ",%.3g", row->room[r]);
    fputc('\n', file);
}

void write_demonstration_rows(FILE *file, Observations *observations, const drove_sim *sim) {
    record_targets(observations, sim);
    for (const Observation *observation = observations->of;
         observation < observations->of + observations->count; observation++) {
        drove_dog dog;
        drove_sim_dog(sim, observation->dog, &dog, sizeof dog);
        const drove_demonstration *row = &observation->shown.whole;
        fprintf(file, "%.4f,%u,%s,%.4f,%.4f,%.6f,%.6f,%.4f,%.4f", observations->seconds, dog.id,
                dog.policy, row->dog_x, row->dog_y, row->way_x, row->way_y, row->target_x,
                row->target_y);
        write_group(file, &observation->shown);
    }
}
