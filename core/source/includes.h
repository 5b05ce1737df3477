/* Finds and reads the files that a text includes.
 *
 * A student's program must not show a teacher's files. So only regular files are read: any in the program's folder
 * tree and the -I folders, and elsewhere only assembly source, going by the name that is left when links are followed.
 */
#pragma once

#include "source/lines.h"
#include "source/project.h"

#define PRISM_MAX_INCLUDED_FILES 1000

typedef enum {
    PRISM_INCLUDE_SOURCE,        /* looked for in the program's folder first, as NASM and GNU as do */
    PRISM_INCLUDE_SOURCE_NEARBY, /* beside the file that names it first, as MASM and the C preprocessor do */
    PRISM_INCLUDE_BYTES,         /* incbin */
} PrismIncludeKind;

typedef struct PrismIncludes PrismIncludes;

/* Without a project, no file is read. */
PrismIncludes *prism_includes_new(PrismLines *lines, const PrismProject *project, GPtrArray *further_folders);
void prism_includes_free(PrismIncludes *includes);

/* The index among the lines' files of the one that the file `from` calls `name`. Each is read once. If it cannot be
 * read, the answer is -1, and `refusal` is a message that the includes keep. */
int prism_includes_open(PrismIncludes *includes, const char *name, unsigned from, PrismIncludeKind kind,
                        const char **refusal);
