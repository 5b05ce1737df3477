/* Reading a lesson, and what needs no run: its handout, and marking its exercises. No file is read. */
#include "fuzz.h"
#include "learn/lesson/handout.h"
#include "learn/lesson/markdown.h"
#include "learn/practice/choices.h"

#include <stdlib.h>

static void check_exercise(const PrismExercise *exercise, const char *guess)
{
    prism_mark_free(prism_exercise_mark(exercise, guess));
    g_autoptr(PrismMark) mark = prism_exercise_mark(exercise, exercise->answer);
    if (mark->verdict != PRISM_MARK_RIGHT)
        g_error("%s is not right for %s: %s", exercise->answer, exercise->question, mark->message);
    if (exercise->kind == PRISM_EXERCISE_DECODE)
        g_strfreev(prism_exercise_choices(exercise));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autofree char *text = g_utf8_make_valid((const char *)data, (gssize)size);
    g_autoptr(PrismLesson) lesson = prism_lesson_parse(text, NULL, NULL);
    for (unsigned i = 0; i < MIN(lesson->tasks->len, 4); i++) {
        const PrismTask *task = lesson->tasks->pdata[i];
        if (task->exercise)
            check_exercise(task->exercise, lesson->title);
    }
    g_autofree char *handout = prism_lesson_handout(lesson);
    g_autoptr(PrismLesson) copy = prism_lesson_parse(handout, NULL, NULL);
    for (unsigned i = 0; !lesson->mistakes->len && i < copy->tasks->len; i++) {
        if (((const PrismTask *)copy->tasks->pdata[i])->trials->len)
            abort();
    }
    return 0;
}
