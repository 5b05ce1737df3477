/* What surrounds a document: where it lies, and what is included, defined and linked with it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *path;           /* as messages name it; NULL for a document without a file */
    GBytes *text;         /* a NUL follows it, uncounted */
    const char *charset;  /* in which its strings become bytes. Static; NULL is UTF-8. */
    unsigned link_number; /* from 1, of the document's line that links it; or 0 */
    bool is_built_in;
} PrismSourceFile;

/* An array of PrismSourceFile, which keeps copies of those that are added. */
GPtrArray *prism_source_files_new(void);
void prism_source_files_add(GPtrArray *files, const PrismSourceFile *file);

/* Fill it in, and change nothing once a program has it: threads then share it. */
typedef struct {
    char *path;               /* of the document, or NULL */
    GPtrArray *folders;       /* -I */
    GPtrArray *definitions;   /* -D: "NAME" or "NAME=VALUE" */
    GPtrArray *linked;        /* PrismSourceFile: further files of the program */
    bool uses_working_folder; /* included files are looked for there too, as a command's user expects */
    GPtrArray *within;        /* if set, the real paths of the only files and folders that may be included from */
} PrismProject;

PrismProject *prism_project_new(const char *path);
PrismProject *prism_project_ref(PrismProject *project);
void prism_project_unref(PrismProject *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismProject, prism_project_unref)

/* The path with all links followed, if that is `place` or lies below it; otherwise NULL. `place` may be NULL. */
char *prism_real_path_within(const char *path, const char *place);
