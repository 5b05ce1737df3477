/* An edit that makes a new text from the whole program. For a short text it is made at once. Otherwise a thread works
 * it out, as the session's job, and it comes as one undo step when that is done. If the user has typed meanwhile, it is
 * worked out again. */
#pragma once

#include "document/document.h"
#include "model/session.h"

typedef struct {
    const char *words;
    PrismProgram *program; /* of the text; a rewriter may put another in its place */
    const PrismDocumentOptions *options;
    /* The stretch that it is about. That shrinks to its start once the text changes. */
    int line;
    size_t offset, length;

    /* What a rewriter may fill in. */
    char *text;
    char *sentence;   /* to announce */
    int current_line; /* in the new text */
} PrismRewrite;

/* For any thread. */
typedef void (*PrismRewriter)(PrismRewrite *rewrite);

void prism_session_rewrite(PrismSession *self, PrismRewriter rewriter, const char *words, const GtkTextIter *start,
                           const GtkTextIter *end);

/* Those that are still to come. */
void prism_session_drop_rewrites(PrismSession *self);
