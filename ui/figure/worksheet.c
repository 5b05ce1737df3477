#include "figure/worksheet.h"
#include "document/explain.h"
#include "figure/pieces/card.h"
#include "figure/scene/pages.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MARGIN 56
#define INDENT 30
#define LINE_HEIGHT 20
/* Cards are made for screens, and a little large for paper. */
#define CARD_SCALE 0.85

const char *const prism_paper_names[] = {"a4", "letter", NULL};

static bool add_own_exercises(GPtrArray *exercises, const PrismWorksheet *sheet, GError **error)
{
    const PrismProgram *program = sheet->program;
    if (program->error_count > 0) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("The program has errors. Mend them first."));
        return false;
    }
    for (unsigned line = 0; line < program->line_count && exercises->len <= PRISM_MOST_EXERCISES; line++) {
        g_autoptr(GPtrArray) found = prism_document_explain(program, line, sheet->practice.syntax, 16);
        for (guint i = 0; i < found->len; i++) {
            PrismExplanation *solution = found->pdata[i];
            if (solution->is_x86 && !solution->problem)
                g_ptr_array_add(exercises, prism_exercise_new_for(solution, &sheet->practice, exercises->len, -1));
        }
    }
    if (exercises->len > 0 && exercises->len <= PRISM_MOST_EXERCISES)
        return true;
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("A worksheet needs from 1 to %d x86 instructions."),
                PRISM_MOST_EXERCISES);
    return false;
}

static PrismScene *heading_block(const PrismWorksheet *sheet, double width)
{
    PrismScene *scene = prism_scene_new(&sheet->look);
    const PrismPalette *palette = scene->palette;
    double aside = width - 230;
    g_string_assign(scene->title, sheet->title ? sheet->title : _("Encoding x86 Instructions"));
    double y = prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_BOLD, 21, palette->ink},
                                     (PrismRect){0, 0, aside - 20, 28}, scene->title->str);

    const PrismPracticeOptions *practice = &sheet->practice;
    g_autofree char *origin = sheet->program
                                  ? g_strdup_printf(_("Seed %u"), practice->seed)
                                  : g_strdup_printf(_("%s, level %u, seed %u"), prism_topic_title(practice->topic),
                                                    practice->level, practice->seed);
    y += prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 13, palette->dim},
                               (PrismRect){0, y, width, LINE_HEIGHT}, origin);

    if (sheet->answers) {
        PrismPen pen = {PRISM_FACE_BOLD, 17, palette->bad};
        prism_scene_text(scene, pen, width - prism_scene_measure(scene, pen, _("Answer Key")), 14, _("Answer Key"));
    } else {
        double x =
            aside + prism_scene_text(scene, (PrismPen){PRISM_FACE_SANS, 13, palette->ink}, aside, 16, _("Name:"));
        prism_scene_fill(scene, (PrismRect){x + 6, 23, width - x - 6, 1}, 0, palette->dim);
    }
    prism_scene_fill(scene, (PrismRect){0, y + 8, width, 1.5}, 0, palette->ink);
    return scene;
}

static PrismCard question_card(const PrismExercise *exercise, PrismCard card)
{
    uint32_t all = (1U << exercise->solution->field_count) - 1;
    if (exercise->kind == PRISM_EXERCISE_DECODE) {
        card.blank_bits = all;
        card.blank_text = card.hides_form = true;
    } else {
        card.blank_bytes = card.blank_bits = exercise->hidden_field >= 0 ? 1U << exercise->hidden_field : all;
    }
    return card;
}

static PrismScene *exercise_block(const PrismWorksheet *sheet, const PrismExercise *exercise, unsigned number,
                                  double width)
{
    PrismScene *scene = prism_scene_new(&sheet->look);
    g_autofree char *label = g_strdup_printf("%u.", number);
    prism_scene_text(scene, (PrismPen){PRISM_FACE_BOLD, 13, scene->palette->ink}, 0, LINE_HEIGHT / 2.0, label);
    double top = 4 + prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 13, scene->palette->ink},
                                           (PrismRect){INDENT, 0, width - INDENT, LINE_HEIGHT}, exercise->prompt);
    g_string_append_printf(scene->description, "%s %s\n", label, exercise->prompt);

    PrismCard solved = {exercise->solution, PRISM_DETAIL_BITS, (width - INDENT) / CARD_SCALE, .fills = true};
    PrismCard asked = question_card(exercise, solved);
    if (exercise->hidden_field >= 0)
        solved.lit.fields = 1U << exercise->hidden_field;
    PrismScene *shown = prism_card_layout(sheet->answers ? &solved : &asked, &sheet->look);
    g_autoptr(PrismScene) other = prism_card_layout(sheet->answers ? &asked : &solved, &sheet->look);
    shown->height = MAX(shown->height, other->height);
    prism_scene_scale(shown, CARD_SCALE);
    prism_scene_take(scene, shown, INDENT, top);
    return scene;
}

GPtrArray *prism_worksheet_pages(const PrismWorksheet *sheet, GError **error)
{
    g_autoptr(GPtrArray) exercises = g_ptr_array_new_with_free_func((GDestroyNotify)prism_exercise_free);
    if (sheet->program && !add_own_exercises(exercises, sheet, error))
        return NULL;
    for (unsigned i = 0; !sheet->program && i < sheet->count; i++)
        g_ptr_array_add(exercises, prism_exercise_new(&sheet->practice, i));

    /* There are 96 pixels to an inch. */
    bool is_a4 = sheet->paper == PRISM_PAPER_A4;
    PrismPageFrame frame = {is_a4 ? 210 / 25.4 * 96 : 8.5 * 96, is_a4 ? 297 / 25.4 * 96 : 11 * 96, true, MARGIN, 20};
    double width = frame.width - 2 * MARGIN;
    g_autoptr(GPtrArray) blocks = prism_scenes_new();
    g_ptr_array_add(blocks, heading_block(sheet, width));
    for (guint i = 0; i < exercises->len; i++)
        g_ptr_array_add(blocks, exercise_block(sheet, exercises->pdata[i], i + 1, width));
    return prism_pages_stack(blocks, &frame);
}
