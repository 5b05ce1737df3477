/* Reads a file and turns it into text on a thread, since disassembling a large one takes a while. */
#pragma once

#include "document/document.h"
#include "model/job.h"

/* Reference-counted. */
typedef struct {
    /* What is asked for. */
    GFile *location;
    PrismMode mode;      /* in which to read machine code, or 0 */
    const char *charset; /* in which to read text that is not Unicode, or NULL */
    int line;            /* to go to, from 1; or 0 */

    PrismSyntax syntax; /* in which to write a binary's function */

    /* Given for another function of a binary that is open already; otherwise found, if the file is one. */
    PrismBinary *binary;
    const PrismBinaryFunction *function;

    /* What was found. */
    PrismDocument document;
    GBytes *contents; /* NULL for a binary */
    char *checksum;   /* of those */
} PrismOpening;

PrismOpening *prism_opening_new(GFile *location, PrismMode mode);
PrismOpening *prism_opening_ref(PrismOpening *opening);
void prism_opening_unref(PrismOpening *opening);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismOpening, prism_opening_unref)

void prism_opening_start(PrismOpening *opening, PrismJob *job, GAsyncReadyCallback done, gpointer data);
PrismOpening *prism_opening_finish(GAsyncResult *result, GError **error);

/* Whether the text is the file's own, and not made from its bytes. */
gboolean prism_opening_is_text(const PrismOpening *opening);

/* The file's path; refuses one that has none. */
const char *prism_location_path(GFile *location, GError **error);
char *prism_location_name(GFile *location);

/* Also through a link. Either may be NULL. */
gboolean prism_location_is_same(GFile *a, GFile *b);

char *prism_contents_checksum(GBytes *contents);
