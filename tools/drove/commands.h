/* Each command takes the words after its name and returns the exit status. */
#ifndef DROVE_COMMANDS_H
#define DROVE_COMMANDS_H

int devices_command(int count, char **args);
int forces_command(int count, char **args);
int probe_command(int count, char **args);
int run_command(int count, char **args);
int step_command(int count, char **args);
int train_command(int count, char **args);
int trials_command(int count, char **args);
int view_command(int count, char **args);

#endif
