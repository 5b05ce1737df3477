#include "figure/subjects/stepped/step-card.h"
#include "figure/pieces/chips.h"
#include "state/story.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define LINE_HEIGHT 22
#define CHIP_SIZE 12
#define CHIP_PADDING 3

bool prism_sketch_find_steps(PrismSketch *sketch, PrismStretch *steps, GError **error)
{
    const PrismHistory *history = sketch->figure->history;
    *steps = sketch->figure->steps;
    bool is_open = steps->end == PRISM_TO_THE_END;
    steps->end = is_open ? MAX(history->last, steps->first) + 1 : steps->end;
    if (steps->end - steps->first > PRISM_MOST_DRAWN_STEPS)
        return prism_sketch_refuse(error, _("A figure holds at most %d steps. Choose a shorter range."),
                                   PRISM_MOST_DRAWN_STEPS);
    if (steps->end - 1 > history->last && history->result->trace_is_whole)
        return prism_sketch_refuse(error, _("The run ends with step %u. %s"), history->last, history->result->message);
    if (steps->end - 1 > history->last)
        return prism_sketch_refuse(error, _("The recording ends with step %u."), history->last);
    sketch->is_slides = is_open || steps->end - steps->first > 1;
    return true;
}

void prism_heading_add(PrismScene *scene, const char *heading, const char *aside, double width)
{
    PrismPen pen = {PRISM_FACE_BOLD, 13, scene->palette->ink}, aside_pen = {PRISM_FACE_SANS, 12, scene->palette->dim};
    PrismRect line = {0, ceil(scene->height), width, LINE_HEIGHT};
    double aside_width = prism_scene_measure(scene, aside_pen, aside);
    bool fits = prism_scene_measure(scene, pen, heading) + 12 + aside_width <= width;
    double height = prism_scene_paragraph(scene, pen, line, heading);
    if (fits)
        prism_scene_text(scene, aside_pen, width - aside_width, line.y + LINE_HEIGHT / 2.0, aside);
    else
        prism_scene_paragraph(scene, aside_pen, (PrismRect){0, line.y + height, width, LINE_HEIGHT - 4}, aside);
    g_string_append_printf(scene->description, aside && *aside ? "%s, %s:\n" : "%s:\n", heading, aside);
}

/* Writes on from `at`, whose width is the line's. A term from a field stands on a chip of that colour. */
static void flow(PrismScene *scene, PrismRect *at, PrismPen pen, unsigned field, const char *text)
{
    double padding = field == PRISM_ANY ? 0 : CHIP_PADDING;
    g_autofree char *clean = prism_text_clean(text);
    for (const char *rest = clean; *rest;) {
        g_autofree char *word = g_strndup(rest, strspn(rest, " ") + strcspn(rest + strspn(rest, " "), " "));
        if (at->x > 0 && at->x + prism_scene_measure(scene, pen, word) + 2 * padding > at->width) {
            *at = (PrismRect){0, at->y + at->height, at->width, at->height};
            rest += strspn(rest, " ");
            continue;
        }
        g_autofree char *part = g_strndup(rest, prism_scene_break(scene, pen, at->width - at->x - 2 * padding, rest));
        double width = prism_scene_measure(scene, pen, part) + 2 * padding;
        if (field != PRISM_ANY) {
            prism_scene_tile(scene, (PrismRect){at->x, at->y + 1, width, at->height - 2}, 4,
                             prism_field_fill(scene->look.style, field));
            pen.color = prism_field_ink(scene->look.style);
        }
        prism_scene_text(scene, pen, at->x + padding, at->y + at->height / 2, part);
        at->x += width;
        rest += strlen(part);
    }
}

static void add_formula(PrismScene *scene, const PrismFormula *formula, double width)
{
    PrismRect at = {0, ceil(scene->height) + 2, width, LINE_HEIGHT};
    for (guint i = 0; i < formula->parts->len; i++) {
        const PrismFormulaPart *part = &g_array_index(formula->parts, PrismFormulaPart, i);
        flow(scene, &at, (PrismPen){PRISM_FACE_MONO, 12.5, scene->palette->ink}, part->field, part->text);
    }
    g_autofree char *remark = formula->remark ? g_strconcat("   ", formula->remark, NULL) : g_strdup("");
    flow(scene, &at, (PrismPen){PRISM_FACE_SANS, 12, scene->palette->dim}, PRISM_ANY, remark);
    scene->height = at.y + at.height;
    g_autofree char *text = prism_formula_text(formula);
    g_string_append_printf(scene->description, formula->remark ? "%s (%s)\n" : "%s\n", text, formula->remark);
}

static void add_statement(PrismScene *scene, const char *statement, const PrismAct *act, double width)
{
    PrismRect at = {0, ceil(scene->height) + 2, width, 26};
    flow(scene, &at, (PrismPen){act ? PRISM_FACE_MONO : PRISM_FACE_SANS, 17, scene->palette->ink}, PRISM_ANY,
         statement);
    scene->height = at.y + at.height;
    if (!act)
        return;
    PrismChips chips = {act->encoding.bytes, act->fields, act->field_count, CHIP_SIZE};
    double x = ceil(at.x) + 16;
    if (x + prism_chips_width(&chips, &scene->look) <= width)
        prism_chips_add(&chips, scene, x, at.y + 3, width - x);
    else
        prism_chips_add(&chips, scene, 0, scene->height + 2, width);
}

PrismScene *prism_step_card_layout(const PrismHistory *history, unsigned step, bool tells, double width,
                                   const PrismLook *look)
{
    PrismScene *scene = prism_scene_new(look);
    g_autoptr(PrismStory) story = prism_story_new(history, step);
    g_autofree char *statement = prism_text_clean(step ? story->statement : _("Before the first instruction"));
    g_autofree char *place = prism_story_place(history, step);
    g_string_printf(scene->title, _("Step %u: %s"), step, statement);

    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, step && story->outcome != PRISM_OUTCOME_FAULT ? _("After step %u") : _("At step %u"), step);
    const char *more[] = {place, prism_outcome_title(story->outcome)};
    for (size_t i = 0; i < G_N_ELEMENTS(more); i++) {
        if (more[i] && *more[i])
            g_string_append_printf(line, " · %s", more[i]);
    }
    prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 12, scene->palette->dim}, (PrismRect){0, 0, width, 18},
                          line->str);
    add_statement(scene, statement, story->act, width);
    g_string_append_printf(scene->description, "%s: %s\n", line->str, statement);

    g_autofree char *sentence = prism_story_sentence(history, step, story);
    if ((tells || story->outcome == PRISM_OUTCOME_FAULT) && *sentence) {
        prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 13.5, scene->palette->ink},
                              (PrismRect){0, ceil(scene->height) + 4, width, 20}, sentence);
        g_string_append_printf(scene->description, "%s\n", sentence);
    }
    for (guint i = 0; tells && i < story->formulas->len; i++)
        add_formula(scene, story->formulas->pdata[i], width);
    return scene;
}
