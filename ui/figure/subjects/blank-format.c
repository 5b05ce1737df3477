/* The general format, a blank field, or a form as a template. */
#include "figure/subjects/sketch.h"
#include "stencil/of-form.h"
#include "stencil/stencil.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define PROSE_WIDTH 560
#define NARROWEST_MEANING 220
#define LINE_HEIGHT 19

static GPtrArray *find_stencils(const PrismSketch *sketch, GError **error)
{
    const char *name = sketch->figure->stencil;
    const PrismExplanation *example = sketch->explanation;
    PrismMode mode = sketch->program->mode;
    if (!name && example && example->problem) {
        prism_sketch_refuse(error, "%s", example->problem);
        return NULL;
    }
    if (!name && example) {
        GPtrArray *one = g_ptr_array_new_with_free_func((GDestroyNotify)prism_explanation_unref);
        g_ptr_array_add(one, prism_stencil_of_form(example->encoding.form, example->mode));
        return one;
    }
    g_autoptr(GPtrArray) stencils = prism_stencils_named(name ? name : prism_stencil_names[0], mode);
    if (stencils->len > 0)
        return g_steal_pointer(&stencils);
    g_autofree char *clean = g_strstrip(prism_text_clean(name)), *forms = prism_stencil_suggest(clean, mode);
    g_autofree char *names = g_strjoinv(", ", (char **)prism_stencil_names);
    if (forms)
        prism_sketch_refuse(error, _("“%s” is neither an instruction nor one of these forms: %s."), clean, forms);
    else
        prism_sketch_refuse(error, _("“%s” is no instruction, no form such as “ADD r/m64, imm32”, and none of: %s."),
                            clean, names);
    return NULL;
}

static void add_terms(PrismScene *scene, const PrismExplanation *stencil, double width)
{
    PrismPen term_pen = {PRISM_FACE_BOLD, 13, scene->palette->ink}, pen = {PRISM_FACE_SANS, 13, scene->palette->ink};
    double indent = 0;
    for (unsigned i = 0; i < stencil->term_count; i++)
        indent = MAX(indent, ceil(prism_scene_measure(scene, term_pen, stencil->terms[i].term)) + 14);
    indent = width - indent >= NARROWEST_MEANING ? indent : 0;
    prism_scene_fill(scene, (PrismRect){0, ceil(scene->height) + 12, width, 1}, 0, scene->palette->rule);
    scene->height += 4;
    for (unsigned i = 0; i < stencil->term_count; i++) {
        PrismRect line = {0, ceil(scene->height) + 5, width, LINE_HEIGHT};
        double height = prism_scene_paragraph(scene, term_pen, line, stencil->terms[i].term);
        prism_scene_paragraph(scene, pen,
                              (PrismRect){indent, line.y + (indent ? 0 : height), width - indent, LINE_HEIGHT},
                              stencil->terms[i].meaning);
    }
}

static PrismScene *stencil_layout(PrismSketch *sketch, const PrismExplanation *stencil, bool has_terms)
{
    const PrismFigure *figure = sketch->figure;
    PrismCard card = prism_sketch_card(sketch, stencil, figure->line);
    card.detail = MIN(card.detail, PRISM_DETAIL_BITS);
    card.is_prose = !*stencil->notation;
    card.fills |= card.is_prose && stencil->field_count == 1;
    card.remark = *stencil->summary ? stencil->summary : NULL;
    card.remark_color = prism_palette(figure->look.style)->dim;
    PrismScene *scene = prism_card_layout(&card, &figure->look);
    if (card.is_prose)
        g_string_assign(scene->title, stencil->text);
    if (card.remark)
        g_string_append_printf(scene->description, "%s\n", card.remark);
    if (has_terms && figure->detail == PRISM_DETAIL_REASONS && stencil->term_count > 0)
        add_terms(scene, stencil, prism_figure_inner_width(figure, MAX(scene->width, PROSE_WIDTH)));
    for (unsigned i = 0; has_terms && i < stencil->term_count; i++)
        g_string_append_printf(scene->description, "%s: %s\n", stencil->terms[i].term, stencil->terms[i].meaning);
    return scene;
}

bool prism_sketch_format(PrismSketch *sketch, GError **error)
{
    g_autoptr(GPtrArray) stencils = find_stencils(sketch, error);
    /* The longer VEX has all the groups of the shorter. */
    for (guint i = 0; stencils && i < stencils->len; i++)
        g_ptr_array_add(sketch->blocks, stencil_layout(sketch, stencils->pdata[i], i + 1 == stencils->len));
    return stencils != NULL;
}
