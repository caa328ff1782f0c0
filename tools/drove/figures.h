/* What a run's counting lines, areas and gates came to. */
#ifndef DROVE_RUN_FIGURES_H
#define DROVE_RUN_FIGURES_H

#include <drove/io.h>
#include <stdio.h>

/* One line for each. */
void print_figures(const drove_scene *scene, const drove_sim *sim, FILE *to);

/* Members of an object that is open on standard output, each after a comma. */
void print_figures_as_json(const drove_scene *scene, const drove_sim *sim);

#endif
