/* A message about a place in the source. */
#pragma once

#include "text/syntax.h"

#include <glib.h>

typedef enum {
    PRISM_SEVERITY_ERROR,
    PRISM_SEVERITY_WARNING,
    PRISM_SEVERITY_NOTE,
} PrismSeverity;

typedef struct {
    uint32_t line;   /* from 1. This folder sees one line at a time, and leaves it to the caller. */
    uint32_t column; /* in bytes, from 1 */
    uint32_t length; /* in bytes; 0 points between two characters */
    PrismSeverity severity;
    char *message;          /* owned and translated; NULL while there is nothing to say */
    const char *suggestion; /* a word that was probably meant in place of the one pointed at, or NULL; not owned */
} PrismDiagnostic;

/* Makes it an error at `span`, unless it has a message already. Returns false, for the caller to pass on. */
bool prism_diagnostic_set(PrismDiagnostic *diagnostic, PrismSpan span, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* The column in characters, as people count it. `line` is the text of its line. */
uint32_t prism_diagnostic_character_column(const PrismDiagnostic *diagnostic, const char *line, size_t length);

void prism_diagnostic_clear(PrismDiagnostic *diagnostic);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismDiagnostic, prism_diagnostic_clear)
