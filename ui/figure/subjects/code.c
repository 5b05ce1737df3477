/* A program. */
#include "document/explain.h"
#include "figure/pieces/listing.h"
#include "figure/subjects/sketch.h"

#include <glib/gi18n-lib.h>

#define WIDEST_LISTING 860
#define MOST_ON_A_LINE 16

/* A label or a comment, which an instruction's card does not show. */
static bool says_more(const PrismProgram *program, unsigned line)
{
    PrismLineParts parts = prism_program_line_parts(program, line);
    return parts.label_end > parts.label_start || parts.comment_end > parts.comment_start;
}

static void add_program_cards(PrismSketch *sketch, GPtrArray *blocks, const PrismFigure *figure,
                              const PrismProgram *program)
{
    double width = prism_figure_inner_width(figure, WIDEST_LISTING);
    PrismScene *block = NULL; /* lines of source that go on one page with the card that follows them */
    for (unsigned line = 0, count = prism_listing_length(program); line < count; line++) {
        g_autoptr(GPtrArray) explanations = prism_document_explain(program, line, figure->syntax, MOST_ON_A_LINE);
        bool is_whole = explanations->len > 0 && explanations->len < MOST_ON_A_LINE;
        if (!is_whole || says_more(program, line)) {
            if (!block || block->height > 200)
                g_ptr_array_add(blocks, block = prism_scene_new(&figure->look));
            prism_scene_take(block, prism_source_layout(program, line, width, &figure->look), 0, block->height);
        }
        for (guint i = 0; i < explanations->len; i++, block = NULL) {
            PrismCard card = prism_sketch_card(sketch, explanations->pdata[i], line);
            card.width = width;
            if (!block)
                g_ptr_array_add(blocks, block = prism_scene_new(&figure->look));
            prism_scene_take(block, prism_card_layout(&card, &figure->look), 0, block->height ? block->height + 6 : 0);
        }
    }
    g_string_assign(((PrismScene *)blocks->pdata[0])->title, _("A program and its bytes"));
}

static bool has_bytes(const PrismProgram *program)
{
    for (unsigned i = 0; i < program->section_count; i++) {
        if (program->sections[i].size > 0)
            return true;
    }
    return false;
}

bool prism_sketch_program(PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    const PrismProgram *program = sketch->program;
    if (!has_bytes(program))
        return prism_sketch_refuse(error, _("The program has no bytes to draw."));
    unsigned most_lines = figure->detail == PRISM_DETAIL_BYTES ? PRISM_MOST_LISTED_LINES : PRISM_MOST_DETAILED_LINES;
    if (prism_listing_length(program) > most_lines)
        return prism_sketch_refuse(error, _("With this much detail, a figure holds at most %u lines of a program."),
                                   most_lines);
    if (figure->detail == PRISM_DETAIL_BYTES) {
        prism_listing_layout(sketch->blocks, program, prism_figure_inner_width(figure, WIDEST_LISTING), &figure->look);
        sketch->gap = 4;
    } else {
        add_program_cards(sketch, sketch->blocks, figure, program);
    }
    return true;
}
