/* The text of a fenced `asmprism` block: lines of `:name: value`, and then the instruction or program to draw. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GStrv options;      /* as the figure command takes them: "--detail=bits", "--hex" */
    char *text;         /* or NULL */
    unsigned text_line; /* from 0 */

    /* These are the document's business. Each may be NULL. */
    char *caption, *alt, *name;
    bool is_interactive;
} PrismFigureBlock;

PrismFigureBlock prism_figure_block_read(const char *contents);

void prism_figure_block_clear(PrismFigureBlock *block);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismFigureBlock, prism_figure_block_clear)
