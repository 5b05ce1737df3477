#include "figure/figure.h"
#include "document/explain.h"
#include "document/machine.h"
#include "figure/scene/pages.h"

#include <glib/gi18n-lib.h>

#define CARD_GAP 26
/* The height of an A4 page that is as wide as a listing. */
#define PAPER_HEIGHT 1260
/* For HTML. */
#define COLUMN_WIDTH 600
#define PHONE_WIDTH 360

const char *const prism_detail_names[] = {"bytes", "bits", "reasons", NULL};
const char *const prism_style_names[] = {"light", "dark", "print", "auto", NULL};

static bool check(const PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    if (prism_subject_has(figure->subject, PRISM_NEEDS_FORMS) && !prism_machine_of(sketch->program)->has_forms)
        return prism_sketch_refuse(
            error, _("Y86 has no other encodings and no such tables. Draw an instruction or the program."));
    if (prism_subject_has(figure->subject, PRISM_NEEDS_INSTRUCTION) && !sketch->explanation)
        return prism_sketch_refuse(error, _("There is no instruction to draw on this line."));
    if (prism_subject_has(figure->subject, PRISM_NEEDS_PROGRAM) && sketch->program->error_count > 0)
        return prism_sketch_refuse(error, _("The program has errors. Mend them first."));
    if (figure->reveal && figure->subject != PRISM_FIGURE_INSTRUCTION)
        return prism_sketch_refuse(error, _("Only a single instruction can be revealed field by field."));
    bool has_cards = figure->subject == PRISM_FIGURE_INSTRUCTION ||
                     (prism_subject_has(figure->subject, PRISM_TAKES_DETAIL) && figure->detail != PRISM_DETAIL_BYTES);
    if (figure->highlight && !has_cards)
        return prism_sketch_refuse(error,
                                   _("A field can be highlighted only in an instruction, or where bits are shown."));
    return true;
}

static GPtrArray *stack(const PrismFigure *figure, GPtrArray *blocks, double gap)
{
    bool is_for_paper = (figure->file.format == PRISM_FORMAT_PDF || figure->file.format == PRISM_FORMAT_TEX) &&
                        prism_subject_has(figure->subject, PRISM_TAKES_PAPER);
    double height = figure->page_height ? figure->page_height : is_for_paper ? PAPER_HEIGHT : PRISM_MOST_FIGURE_SIZE;
    return prism_pages_stack(blocks, &(PrismPageFrame){figure->width, height, false, PRISM_FIGURE_MARGIN, gap});
}

static GPtrArray *slides(const PrismFigure *figure, GPtrArray *blocks)
{
    GPtrArray *pages = prism_scenes_new();
    while (blocks->len > 0) {
        g_autoptr(GPtrArray) one = prism_scenes_new();
        g_ptr_array_add(one, g_ptr_array_steal_index(blocks, 0));
        g_ptr_array_extend_and_steal(pages, stack(figure, one, 0));
        ((PrismScene *)pages->pdata[pages->len - 1])->is_moment = true;
    }
    return pages;
}

static GPtrArray *lay_out(const PrismFigure *figure, const PrismProgram *program, GError **error)
{
    g_autoptr(GPtrArray) found =
        figure->line < program->source->count ? prism_document_explain(program, figure->line, figure->syntax, 1) : NULL;
    g_autoptr(GPtrArray) blocks = prism_scenes_new();
    PrismSketch sketch = {figure, program, found && found->len > 0 ? found->pdata[0] : NULL, blocks, CARD_GAP};
    if (!check(&sketch, error) || !prism_subjects[figure->subject].sketch(&sketch, error))
        return NULL;
    return sketch.is_slides ? slides(figure, blocks) : stack(figure, blocks, sketch.gap);
}

GPtrArray *prism_figure_pages(const PrismFigure *figure, const PrismProgram *program, GError **error)
{
    PrismFigure own = *figure;
    own.look.is_pointable = figure->file.format == PRISM_FORMAT_HTML;
    GPtrArray *pages = lay_out(&own, program, error);
    PrismScene *first = pages ? pages->pdata[0] : NULL;
    while (first && own.look.is_pointable && first->width > PHONE_WIDTH) {
        /* Several pages make a large file already. */
        own.width = first->width > 1.2 * COLUMN_WIDTH && pages->len == 1 ? COLUMN_WIDTH : PHONE_WIDTH;
        first->narrow = lay_out(&own, program, NULL);
        first = first->narrow && own.width > PHONE_WIDTH ? first->narrow->pdata[0] : NULL;
    }
    return pages;
}
