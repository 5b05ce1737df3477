#include "figure/scene/pages.h"
#include "figure/worksheet/lesson-pages.h"
#include "figure/worksheet/questions.h"

#include <glib/gi18n-lib.h>

#define MARGIN 56

const char *const prism_paper_names[] = {"a4", "letter", NULL};

/* Whoever knows the seed can print the key, so only the key has it. */
static char *describe_origin(const PrismWorksheet *sheet)
{
    const PrismPracticeOptions *practice = &sheet->practice;
    if (sheet->lesson || (sheet->program && !sheet->answers))
        return g_strdup("");
    if (sheet->program)
        return g_strdup_printf(_("Seed %u"), practice->seed);
    return sheet->answers ? g_strdup_printf(_("%s, level %u, seed %u"), prism_topic_title(practice->topic),
                                            practice->level, practice->seed)
                          : g_strdup(prism_topic_title(practice->topic));
}

static PrismScene *heading_block(const PrismWorksheet *sheet, double width)
{
    PrismScene *scene = prism_scene_new(&sheet->look);
    const PrismPalette *palette = scene->palette;
    double aside = width - 230;
    g_string_assign(scene->title, worksheet_title(sheet));
    double y = prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_BOLD, 21, palette->ink},
                                     (PrismRect){0, 0, aside - 20, 28}, scene->title->str);

    g_autofree char *origin = describe_origin(sheet);
    prism_scene_text(scene, (PrismPen){PRISM_FACE_SANS, 13, palette->dim}, 0, y + WORKSHEET_LINE_HEIGHT / 2.0, origin);
    y += sheet->lesson ? 0 : WORKSHEET_LINE_HEIGHT;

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

static bool add_exercises(GPtrArray *blocks, const PrismWorksheet *sheet, double width, GError **error)
{
    g_autoptr(GPtrArray) exercises = worksheet_exercises(sheet, error);
    for (guint i = 0; exercises && i < exercises->len; i++)
        g_ptr_array_add(blocks, worksheet_exercise_block(sheet, exercises->pdata[i], i + 1, width));
    return exercises;
}

GPtrArray *prism_worksheet_pages(const PrismWorksheet *sheet, GError **error)
{
    /* There are 96 pixels to an inch. */
    bool is_a4 = sheet->paper == PRISM_PAPER_A4;
    PrismPageFrame frame = {is_a4 ? 210 / 25.4 * 96 : 8.5 * 96, is_a4 ? 297 / 25.4 * 96 : 11 * 96, true, MARGIN,
                            sheet->lesson ? 12 : 20};
    double width = frame.width - 2 * MARGIN;
    g_autoptr(GPtrArray) blocks = prism_scenes_new();
    g_ptr_array_add(blocks, heading_block(sheet, width));
    bool is_whole = (sheet->lesson ? worksheet_add_lesson : add_exercises)(blocks, sheet, width, error);
    return is_whole ? prism_pages_stack(blocks, &frame) : NULL;
}
