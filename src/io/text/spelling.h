/* Finds the word that someone probably meant. */
#ifndef DROVE_IO_TEXT_SPELLING_H
#define DROVE_IO_TEXT_SPELLING_H

/* The one that is the fewest edits away, ignoring case, or NULL if none is near. `words` ends with
 * NULL and is not empty. */
const char *drove_nearest_word(const char *typed, const char *const *words);

#endif
