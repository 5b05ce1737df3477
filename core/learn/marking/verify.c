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

/* An exercise or a prediction must have an answer, and the same one each time. */
static char *try_own_answer(const PrismLesson *lesson, const PrismTask *task, const PrismMarkOptions *options)
{
    g_autofree char *solution = prism_task_solve(lesson, task, options);
    g_autoptr(PrismTaskMark) mark = prism_task_mark(lesson, task, solution ? solution : "", options);
    if (!solution)
        return g_strdup_printf(_("this has no answer. %s"), mark->message);
    return mark->verdict == PRISM_MARK_RIGHT ? NULL : g_strdup(_("the answer differs from run to run"));
}

/* Without a sample, only the lesson's own program can show that the tests can be passed. */
static void try_opening_program(PrismVerification *verification, const PrismLesson *lesson, const PrismTask *task,
                                const PrismMarkOptions *options)
{
    g_autoptr(PrismTaskMark) mark =
        prism_task_mark(lesson, task, lesson->program ? lesson->program->text : "", options);
    if (mark->verdict == PRISM_MARK_RIGHT) {
        prism_verification_note(verification, task->line, NULL);
        return;
    }
    char *doubt = g_strdup_printf(_("no right answer follows these tests, and the program that opens passes %u of %u"),
                                  mark->passed, mark->reports->len);
    g_array_append_val(verification->doubts, ((PrismLessonMistake){task->line, doubt}));
}

static void verify_task(PrismVerification *verification, const PrismLesson *lesson, const PrismTask *task,
                        const PrismMarkOptions *options)
{
    if (task->kind != PRISM_TASK_PROGRAM)
        prism_verification_note(verification, task->line, try_own_answer(lesson, task, options));
    else if (!prism_task_sample_solution(task))
        try_opening_program(verification, lesson, task, options);
    for (unsigned i = 0; i < task->trials->len; i++) {
        const PrismTrialAnswer *trial = &g_array_index(task->trials, PrismTrialAnswer, i);
        prism_verification_note(verification, trial->line, try_answer(lesson, task, trial, options));
    }
}

/* Reads the glossary when it is first needed. */
static char *look_up(GArray **glossary, const char *id)
{
    if (!*glossary)
        *glossary = prism_glossary_read();
    return prism_glossary_find(*glossary, id) ? NULL : g_strdup_printf(_("the glossary has no term “%s”"), id);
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
    g_autoptr(GArray) glossary = NULL;
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismLessonPart *part = lesson->parts->pdata[i];
        if (part->task)
            verify_task(&verification, lesson, part->task, &all);
        if (part->claims->len)
            prism_verification_note(&verification, part->line, prism_claims_check(lesson, part, &all));
        for (unsigned j = 0; j < part->phrases->len; j++) {
            const PrismPhrase *phrase = &g_array_index(part->phrases, PrismPhrase, j);
            if (phrase->sense == PRISM_MEANS_TERM)
                prism_verification_note(&verification, part->line, look_up(&glossary, phrase->target));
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
