/* Keeps an output's name from promising a format that it is not in. */
#ifndef DROVE_CLI_EXTENSIONS_H
#define DROVE_CLI_EXTENSIONS_H

/* `format` is the usual extension of what is written, such as "csv". It quits if the name has that
 * of another well-known format, and warns of one that it does not know. */
void check_extension(const char *flag, const char *name, const char *format);

#endif
