/* --blocks, which the pandoc filter and the Sphinx extension call. docs/authors.md describes what it prints. */
#pragma once

/* `words` are the whole command: the options that all blocks share, "--", and three for each block. */
int cli_figure_blocks(const char *folder, char **words);
