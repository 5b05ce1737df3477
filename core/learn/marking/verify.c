#include "learn/marking/verify.h"

#include "learn/lesson/built-in.h"
#include "learn/marking/claims.h"

#include <glib/gi18n-lib.h>

void prism_verification_note(PrismVerification *verification, unsigned line, char *failure)
{
    verification->total++;
    verification->passed += !failure;
    if (failure)
        g_array_append_val(verification->mistakes, ((PrismLessonMistake){line, failure}));
}

static char *fault_right_answer(const PrismTaskMark *mark)
{
    if (mark->truth)
        return g_strdup_printf(_("this answer is not right; the run shows %s"), mark->truth);
    for (unsigned i = 0; i < mark->reports->len && !mark->fails_as_whole; i++) {
        const PrismTestReport *report = &g_array_index(mark->reports, PrismTestReport, i);
        if (report->failure)
            return g_strdup_printf(_("this answer fails the test on line %u. %s"), report->test->line, report->failure);
    }
    return g_strdup_printf(_("this answer is not right. %s"), mark->message);
}

static char *try_answer(const PrismLesson *lesson, const PrismTask *task, const PrismTrialAnswer *trial,
                        const PrismMarkOptions *options)
{
    g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, task, trial->text, options);
    if (trial->is_right)
        return mark->verdict == PRISM_MARK_RIGHT ? NULL : fault_right_answer(mark);
    if (mark->verdict == PRISM_MARK_RIGHT)
        return g_strdup(_("this answer is meant to be wrong, but it passes"));
    /* It would show nothing about the task. */
    if (mark->verdict == PRISM_MARK_UNREADABLE || mark->has_error)
        return g_strdup_printf(_("this is no attempt at an answer. %s"), mark->message);
    return NULL;
}

static void verify_task(PrismVerification *verification, const PrismLesson *lesson, const PrismTask *task,
                        const PrismMarkOptions *options)
{
    g_autofree char *solution = prism_task_solve(lesson, task, options);
    if (task->kind != PRISM_TASK_PROGRAM) {
        g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, task, solution ? solution : "", options);
        bool is_unsteady = solution && mark->verdict != PRISM_MARK_RIGHT;
        prism_verification_note(verification, task->line,
                                is_unsteady ? g_strdup(_("the answer differs from run to run"))
                                : solution  ? NULL
                                            : g_strdup_printf(_("this has no answer. %s"), mark->message));
    } else if (!solution) {
        g_autoptr(PrismTaskMark) mark =
            prism_task_mark(lesson, task, lesson->program ? lesson->program->text : "", options);
        PrismLessonMistake doubt = {task->line,
                                    g_strdup_printf(_("no right answer follows these tests, and the program "
                                                      "that opens passes %u of %u"),
                                                    mark->passed, mark->reports->len)};
        if (mark->verdict == PRISM_MARK_RIGHT) {
            prism_verification_note(verification, task->line, NULL);
            g_free(doubt.message);
        } else {
            g_array_append_val(verification->doubts, doubt);
        }
    }
    for (unsigned i = 0; i < task->trials->len; i++) {
        const PrismTrialAnswer *trial = &g_array_index(task->trials, PrismTrialAnswer, i);
        prism_verification_note(verification, trial->line, try_answer(lesson, task, trial, options));
    }
}

static char *look_up(const GArray *glossary, const char *id)
{
    for (unsigned i = 0; i < glossary->len; i++) {
        if (g_str_equal(g_array_index(glossary, PrismGlossaryEntry, i).id, id))
            return NULL;
    }
    return g_strdup_printf(_("the glossary has no term “%s”"), id);
}

PrismVerification prism_lesson_verify(const PrismLesson *lesson, const PrismMarkOptions *options)
{
    PrismVerification verification = {.mistakes = prism_lesson_mistakes_new(), prism_lesson_mistakes_new()};
    PrismMarkOptions all = options ? *options : (PrismMarkOptions){0};
    all.runs_hidden_tests = true;
    for (unsigned i = 0; i < lesson->mistakes->len; i++) {
        const PrismLessonMistake *mistake = &g_array_index(lesson->mistakes, PrismLessonMistake, i);
        prism_verification_note(&verification, mistake->line, g_strdup(mistake->message));
    }
    if (!lesson->parts->len && !lesson->mistakes->len)
        prism_verification_note(&verification, 1, g_strdup(_("this lesson is empty")));
    g_autoptr(GArray) glossary = prism_glossary_read();
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismLessonPart *part = lesson->parts->pdata[i];
        if (part->task)
            verify_task(&verification, lesson, part->task, &all);
        if (part->claims->len)
            prism_verification_note(&verification, part->line, prism_claims_check(lesson, part, &all));
        for (unsigned j = 0; j < part->phrases->len; j++) {
            const PrismPhrase *phrase = &g_array_index(part->phrases, PrismPhrase, j);
            if (phrase->sense == PRISM_MEANS_TERM)
                prism_verification_note(&verification, part->line, look_up(glossary, phrase->target));
        }
    }
    prism_lesson_mistakes_sort(verification.mistakes);
    return verification;
}

void prism_verification_clear(PrismVerification *verification)
{
    g_clear_pointer(&verification->mistakes, g_array_unref);
    g_clear_pointer(&verification->doubts, g_array_unref);
}
