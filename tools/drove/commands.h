/* Each command takes the words after its name and returns the exit status. */
#ifndef DROVE_COMMANDS_H
#define DROVE_COMMANDS_H

int forces_command(int count, char **words);
int probe_command(int count, char **words);
int run_command(int count, char **words);
int step_command(int count, char **words);
int train_command(int count, char **words);
int trials_command(int count, char **words);
int view_command(int count, char **words);

#endif
