#include "cli/messages.h"
#include "cli/subcommands.h"
#include "commands.h"

static const Subcommand commands[] = {
    {"run", "run a scene of sheep, dogs or people, and write traces and pictures", run_command},
    {"view", "watch a scene live, or be the dog", view_command},
    {"trials", "run a scene from many seeds, and compare how policies pen the sheep",
     trials_command},
    {"train", "teach a network to herd, from recorded demonstrations", train_command},
    {"probe", "measure how sheep answer a dog at each bearing and distance", probe_command},
    {"forces", "print the three flocking rules for each agent in a CSV file", forces_command},
    {"step", "step the agents in a CSV file and print where they end up", step_command},
    {"devices", "list the GPUs and other OpenCL devices that a flock can run on", devices_command},
    {.name = NULL},
};

int main(int argc, char **argv) {
    return finish_program(
        run_subcommand(commands, "drove run scene.yaml --picture end.png", argc - 1, argv + 1));
}
