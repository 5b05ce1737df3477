#include "figure/figure.h"
#include "document/explain.h"
#include "document/machine.h"
#include "figure/scene/pages.h"
#include "figure/subjects/footer.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define CARD_GAP 26
#define FOOTER_GAP 12
#define NARROWEST_FOOTER 330
/* The height of an A4 page that is as wide as a listing. */
#define PAPER_HEIGHT 1260
/* For HTML. */
#define COLUMN_WIDTH 600
#define PHONE_WIDTH 360

const char *const prism_detail_names[] = {"bytes", "bits", "reasons", NULL};
const char *const prism_style_names[] = {"light", "dark", "print", "auto", NULL};

PrismDetail prism_figure_usual_detail(const PrismFigure *figure)
{
    /* Compared encodings have parts to name only once they show their bits. */
    bool needs_bits = figure->subject == PRISM_FIGURE_ENCODINGS && (figure->highlights || figure->notes);
    return needs_bits ? PRISM_DETAIL_BITS : prism_subjects[figure->subject].usual_detail;
}

static bool check(const PrismSketch *sketch, GError **error)
{
    const PrismFigure *figure = sketch->figure;
    const char *name = prism_subjects[figure->subject].name;
    if (prism_subject_has(figure->subject, PRISM_NEEDS_FORMS) && !prism_machine_of(sketch->program)->has_forms)
        return prism_sketch_refuse(
            error, _("Y86 has no other encodings and no such tables. Draw an instruction or the program."));
    if (figure->steps.end && !prism_subject_has(figure->subject, PRISM_TAKES_STEPS))
        return prism_sketch_refuse(error, _("The subject “%s” has no steps."), name);
    if (figure->steps.end ? !figure->history : prism_subject_has(figure->subject, PRISM_NEEDS_STEPS))
        return prism_sketch_refuse(error, _("The subject “%s” needs a step of a run, such as --step 3."), name);
    if ((figure->lines.end || figure->symbol) && !prism_subject_has(figure->subject, PRISM_TAKES_EXCERPT))
        return prism_sketch_refuse(error, _("The subject “%s” is not drawn from a function or a range of lines."),
                                   name);
    if (prism_subject_has(figure->subject, PRISM_NEEDS_INSTRUCTION) && !sketch->explanation && !figure->steps.end)
        return prism_sketch_refuse(error, _("There is no instruction to draw on this line."));
    if (prism_subject_has(figure->subject, PRISM_NEEDS_PROGRAM) && sketch->program->error_count > 0)
        return prism_sketch_refuse(error, _("The program has errors. Mend them first."));
    if (figure->reveal && figure->subject != PRISM_FIGURE_INSTRUCTION)
        return prism_sketch_refuse(error, _("Only a single instruction can be revealed field by field."));
    return true;
}

static bool check_callouts(const PrismSketch *sketch, GError **error)
{
    for (guint i = 0; i < sketch->callouts->len; i++) {
        const PrismCallout *callout = &g_array_index(sketch->callouts, PrismCallout, i);
        if (callout->is_found)
            continue;
        if (sketch->figure->subject != PRISM_FIGURE_INSTRUCTION)
            return prism_sketch_refuse(error, _("This figure shows no “%s” to highlight."), callout->place);
        g_autoptr(GString) names = g_string_new(NULL);
        for (unsigned j = 0; j < sketch->explanation->field_count; j++)
            g_string_append_printf(names, j ? ", %s" : "%s", sketch->explanation->fields[j].name);
        return prism_sketch_refuse(error, _("This instruction has no “%s” to highlight. Its fields are: %s."),
                                   callout->place, names->str);
    }
    return true;
}

/* Slides all get the size of the largest, so that nothing moves between them, and each gets the footer. */
static void add_footers(const PrismSketch *sketch)
{
    double width = 0, height = 0;
    for (guint i = 0; i < sketch->blocks->len; i++) {
        const PrismScene *block = sketch->blocks->pdata[i];
        width = MAX(width, block->width);
        height = MAX(height, block->height);
    }
    double footer_width = prism_figure_inner_width(sketch->figure, MAX(width, NARROWEST_FOOTER));
    for (guint i = sketch->is_slides ? 0 : sketch->blocks->len - 1; i < sketch->blocks->len; i++) {
        PrismScene *block = sketch->blocks->pdata[i], *footer = prism_footer_layout(sketch, footer_width);
        if (sketch->is_slides) {
            block->width = width;
            block->height = height;
        }
        /* A block that is too wide shrinks, and its footer does not. */
        if (footer && block->width > footer_width)
            prism_scene_scale(block, footer_width / block->width);
        if (footer)
            prism_scene_take(block, footer, 0, ceil(block->height) + FOOTER_GAP);
    }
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
    g_autoptr(GArray) callouts = prism_callouts_new(figure, error);
    PrismSketch sketch = {figure,   program, found && found->len > 0 ? found->pdata[0] : NULL,
                          callouts, blocks,  CARD_GAP};
    if (!callouts || !check(&sketch, error) || !prism_subjects[figure->subject].sketch(&sketch, error) ||
        !check_callouts(&sketch, error))
        return NULL;
    add_footers(&sketch);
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
