/* The texts of our own lessons and of the glossary, from the program's resources. */
#pragma once

#include <glib.h>

#define PRISM_LESSONS_RESOURCE "/org/asmprism/AsmPrism/course"

/* A resource's Markdown with each line of prose translated, or NULL if there is none. */
char *prism_built_in_markdown(const char *resource);

typedef struct {
    char *id; /* the English term in lower case */
    char *term;
    char *meaning;
} PrismGlossaryEntry;

/* Of PrismGlossaryEntry: translated, and in the order of their terms. */
GArray *prism_glossary_read(void);
const PrismGlossaryEntry *prism_glossary_find(const GArray *glossary, const char *id);
