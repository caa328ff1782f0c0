#include "cli/messages.h"
#include "commands.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *summary;
    int (*run)(int count, char **args);
} commands[] = {
    {"run", "run a scene of sheep, dogs or people, and write traces and pictures", run_command},
    {"view", "watch a scene live, or be the dog", view_command},
    {"trials", "run a scene from many seeds, and compare how policies pen the sheep",
     trials_command},
    {"train", "teach a network to herd, from recorded demonstrations", train_command},
    {"probe", "measure how sheep answer a dog at each bearing and distance", probe_command},
    {"forces", "print the three flocking rules for each agent in a CSV file", forces_command},
    {"step", "step the agents in a CSV file and print where they end up", step_command},
};
enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static void print_help(FILE *to) {
    fputs("Usage: drove COMMAND [FLAGS]\n\nCommands:\n", to);
    for (int c = 0; c < COMMAND_COUNT; c++)
        fprintf(to, "  %-8s %s\n", commands[c].name, commands[c].summary);
    fputs(
        "\ndrove COMMAND --help lists a command's flags, and drove --version prints the version.\n"
        "\nExample:\n  drove run scene.yaml --picture end.png\n",
        to);
}

static int run(int count, char **args) {
    if (count == 0) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    for (int c = 0; c < COMMAND_COUNT; c++) {
        if (strcmp(args[0], commands[c].name) != 0) continue;
        static char name[32];
        snprintf(name, sizeof name, "drove %s", commands[c].name);
        start_program(name);
        return commands[c].run(count - 1, args + 1);
    }
    if (!strcmp(args[0], "--version"))
        printf("drove %s\n", drove_version());
    else if (!strcmp(args[0], "--help") || !strcmp(args[0], "-h") || !strcmp(args[0], "help"))
        print_help(stdout);
    else
        fatal(EXIT_BAD_INPUT, "there is no command '%s'; see drove --help", args[0]);
    return EXIT_DONE;
}

int main(int argc, char **argv) { return finish_program(run(argc - 1, argv + 1)); }
