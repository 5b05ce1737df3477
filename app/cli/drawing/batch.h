/* A list of figures. Each line is read as if its words followed the command's own, which are `shared`. */
#pragma once

/* Returns an exit status. */
int cli_figure_batch(const char *path, char **shared);
