/* Comments such as "; link: io.asm", before a text's first statement, which name the further files of its program. */
#pragma once

#include "source/problems.h"

#define PRISM_LINK_WORD "link:"
#define PRISM_MAX_LINKED_FILES 100

/* Adds those files to the lines', under the rules for included ones. A file that is there already is passed over. */
void prism_links_add_files(PrismLines *lines, const PrismProject *project, GPtrArray *further_folders,
                           PrismProblems *problems);

/* What such a comment says after its mark. NULL if the name is not that of assembly source, or cannot be written. */
char *prism_link_comment(const char *name);
