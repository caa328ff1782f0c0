#include "cli/subcommands.h"

#include "cli/messages.h"

#include <stdio.h>
#include <string.h>

static void print_help(FILE *to, const Subcommand *commands, const char *example) {
    fprintf(to, "Usage: %s COMMAND [FLAGS]\n\nCommands:\n", program_name());
    for (const Subcommand *command = commands; command->name; command++)
        fprintf(to, "  %-8s %s\n", command->name, command->summary);
    fprintf(to,
            "\n%s COMMAND --help lists a command's flags, and %s --version prints the version.\n"
            "\nExample:\n  %s\n",
            program_name(), program_name(), example);
}

int run_subcommand(const Subcommand *commands, const char *example, int count, char **args) {
    if (count == 0) {
        print_help(stderr, commands, example);
        return EXIT_BAD_INPUT;
    }
    for (const Subcommand *command = commands; command->name; command++) {
        if (strcmp(args[0], command->name) != 0) continue;
        static char name[32];
        snprintf(name, sizeof name, "%s %s", program_name(), command->name);
        start_program(name);
        return command->run(count - 1, args + 1);
    }
    if (!strcmp(args[0], "--version"))
        printf("%s %s\n", program_name(), drove_version());
    else if (!strcmp(args[0], "--help") || !strcmp(args[0], "-h") || !strcmp(args[0], "help"))
        print_help(stdout, commands, example);
    else
        fatal(EXIT_BAD_INPUT, "there is no command '%s'; see %s --help", args[0], program_name());
    return EXIT_DONE;
}
