#include "figure/worksheet/questions.h"

#include "document/explain.h"
#include "figure/order/fulfil.h"
#include "learn/marking/mark.h"
#include "program/error.h"

#include <glib/gi18n-lib.h>

/* Cards are made for screens, and a little large for paper. */
#define CARD_SCALE 0.85

static bool add_own_exercises(GPtrArray *exercises, const PrismWorksheet *sheet, GError **error)
{
    const PrismProgram *program = sheet->program;
    if (program->error_count > 0) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("The program has errors. Mend them first."));
        return false;
    }
    PrismPracticeOptions options = sheet->practice;
    options.y86_dialect = program->dialect;
    for (unsigned line = 0; line < program->line_count && exercises->len <= PRISM_MOST_EXERCISES; line++) {
        g_autoptr(GPtrArray) found = prism_document_explain(program, line, sheet->practice.syntax, 16);
        for (guint i = 0; i < found->len; i++) {
            PrismExplanation *solution = found->pdata[i];
            if ((solution->is_x86 || program->lines[line].kind == PRISM_LINE_INSTRUCTION) && !solution->problem)
                g_ptr_array_add(exercises, prism_exercise_new_for(solution, &options, exercises->len, -1));
        }
    }
    if (exercises->len > 0 && exercises->len <= PRISM_MOST_EXERCISES)
        return true;
    g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _("A worksheet needs from 1 to %d instructions."),
                PRISM_MOST_EXERCISES);
    return false;
}

GPtrArray *worksheet_exercises(const PrismWorksheet *sheet, GError **error)
{
    g_autoptr(GPtrArray) exercises = g_ptr_array_new_with_free_func((GDestroyNotify)prism_exercise_free);
    if (sheet->program && !add_own_exercises(exercises, sheet, error))
        return NULL;
    for (unsigned i = 0; !sheet->program && i < sheet->count; i++)
        g_ptr_array_add(exercises, prism_exercise_new(&sheet->practice, i));
    return g_steal_pointer(&exercises);
}

const char *worksheet_title(const PrismWorksheet *sheet)
{
    if (sheet->title || sheet->lesson)
        return sheet->title ? sheet->title : sheet->lesson->title;
    bool is_y86 = sheet->program ? sheet->program->architecture == PRISM_ARCHITECTURE_Y86
                                 : sheet->practice.topic == PRISM_TOPIC_Y86;
    return is_y86 ? _("Encoding Y86 Instructions") : _("Encoding x86 Instructions");
}

PrismScene *worksheet_card(const PrismExercise *exercise, bool is_solved, double width, const PrismLook *look)
{
    PrismCard card = {exercise->solution, PRISM_DETAIL_BITS, width, .fills = true};
    uint32_t all = (1U << exercise->solution->field_count) - 1;
    uint32_t hidden = exercise->hidden_field >= 0 ? 1U << exercise->hidden_field : 0;
    if (is_solved) {
        card.lit.fields = hidden;
    } else if (exercise->kind == PRISM_EXERCISE_DECODE) {
        card.blank_bits = all;
        card.blank_text = card.hides_form = true;
    } else {
        card.blank_bytes = card.blank_bits = hidden ? hidden : all;
    }
    return prism_card_layout(&card, look);
}

PrismScene *worksheet_prompt_block(const PrismWorksheet *sheet, unsigned number, const char *prompt, double width)
{
    PrismScene *scene = prism_scene_new(&sheet->look);
    g_autofree char *label = g_strdup_printf("%u.", number);
    prism_scene_text(scene, (PrismPen){PRISM_FACE_BOLD, 13, scene->palette->ink}, 0, WORKSHEET_LINE_HEIGHT / 2.0,
                     label);
    PrismRect line = {WORKSHEET_INDENT, 0, width - WORKSHEET_INDENT, WORKSHEET_LINE_HEIGHT};
    scene->height = prism_scene_paragraph(scene, (PrismPen){PRISM_FACE_SANS, 13, scene->palette->ink}, line, prompt);
    g_string_append_printf(scene->description, "%s %s\n", label, prompt);
    return scene;
}

PrismScene *worksheet_exercise_block(const PrismWorksheet *sheet, const PrismExercise *exercise, unsigned number,
                                     double width)
{
    PrismScene *scene = worksheet_prompt_block(sheet, number, exercise->prompt, width);
    double room = (width - WORKSHEET_INDENT) / CARD_SCALE;
    PrismScene *shown = worksheet_card(exercise, sheet->answers, room, &sheet->look);
    g_autoptr(PrismScene) other = worksheet_card(exercise, !sheet->answers, room, &sheet->look);
    shown->height = MAX(shown->height, other->height);
    prism_scene_scale(shown, CARD_SCALE);
    prism_scene_take(scene, shown, WORKSHEET_INDENT, scene->height + 4);
    return scene;
}

char *worksheet_tests(const PrismTask *task)
{
    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < task->tests->len; i++) {
        const PrismTaskTest *test = &g_array_index(task->tests, PrismTaskTest, i);
        if (!test->is_hidden)
            g_string_append_printf(text, "%s\n", test->text);
    }
    return g_string_free(text, FALSE);
}

static void *refuse_at(unsigned line, const char *message, GError **error)
{
    prism_program_error_at(error, &(PrismDiagnostic){line, 1, .message = (char *)message});
    return NULL;
}

GPtrArray *worksheet_figure_pages(const PrismLessonPart *part, int width, const PrismLook *look, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(PrismFigureOrder) order = prism_figure_order_from_block(part->text, &fault);
    if (!order || !prism_figure_order_run(order, NULL, &fault))
        return refuse_at(part->line, fault->message, error);
    PrismFigure figure = order->figure;
    figure.look = *look;
    figure.width = figure.width ? MIN(figure.width, width) : width;
    GPtrArray *pages = prism_figure_pages(&figure, order->program, &fault);
    return pages ? pages : refuse_at(part->line, fault->message, error);
}

char *worksheet_solve_prediction(const PrismLesson *lesson, const PrismTask *task, GError **error)
{
    g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, task, "", NULL);
    return mark->truth ? g_steal_pointer(&mark->truth) : refuse_at(task->line, mark->message, error);
}
