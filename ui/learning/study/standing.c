#include "learning/study/standing.h"

static char *state_name(const PrismTask *task)
{
    return g_strconcat(task->id, ".state", NULL);
}

PrismStanding prism_standing_of(PrismProgress *progress, const PrismLesson *lesson, const PrismTask *task)
{
    g_autofree char *name = state_name(task);
    const char *state = prism_progress_get(progress, lesson->id, name);
    return (PrismStanding){prism_progress_get(progress, lesson->id, task->id), state != NULL,
                           g_strcmp0(state, "done") == 0};
}

void prism_standing_note(PrismProgress *progress, const PrismLesson *lesson, const PrismTask *task, const char *answer,
                         gboolean is_right)
{
    g_autofree char *name = state_name(task);
    if (!prism_standing_of(progress, lesson, task).is_done)
        prism_progress_set(progress, lesson->id, name, is_right ? "done" : "tried");
    if (is_right || task->kind != PRISM_TASK_PROGRAM)
        prism_progress_set(progress, lesson->id, task->id, answer);
    g_signal_emit_by_name(progress, "task-marked");
}

unsigned prism_standing_count_done(PrismProgress *progress, const PrismLesson *lesson)
{
    unsigned count = 0;
    for (guint i = 0; i < lesson->tasks->len; i++)
        count += prism_standing_of(progress, lesson, lesson->tasks->pdata[i]).is_done;
    return count;
}

gboolean prism_standing_is_finished(PrismProgress *progress, const PrismLesson *lesson)
{
    return lesson->tasks->len ? prism_standing_count_done(progress, lesson) == lesson->tasks->len
                              : prism_progress_get_number(progress, lesson->id, "read") > 0;
}

void prism_standing_note_read(PrismProgress *progress, const PrismLesson *lesson)
{
    prism_progress_set_number(progress, lesson->id, "read", 1);
}

void prism_standing_clear(PrismProgress *progress, const PrismLesson *lesson)
{
    prism_progress_set(progress, lesson->id, "read", NULL);
    for (guint i = 0; i < lesson->tasks->len; i++) {
        const PrismTask *task = lesson->tasks->pdata[i];
        g_autofree char *name = state_name(task);
        prism_progress_set(progress, lesson->id, name, NULL);
        prism_progress_set(progress, lesson->id, task->id, NULL);
    }
}

static char *checksum_of(const PrismLesson *lesson)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, lesson->text, -1);
}

void prism_standing_note_text(PrismProgress *progress, const PrismLesson *lesson)
{
    g_autofree char *checksum = lesson->path ? checksum_of(lesson) : NULL;
    prism_progress_set(progress, lesson->id, "text-sha1", checksum);
}

void prism_standing_follow_move(PrismProgress *progress, const PrismLesson *lesson)
{
    if (!lesson->path || prism_progress_get(progress, lesson->id, "text-sha1"))
        return;
    g_autofree char *checksum = checksum_of(lesson);
    g_autoptr(GPtrArray) paths = prism_progress_find_groups(progress, "text-sha1", checksum);
    for (guint i = 0; i < paths->len; i++) {
        if (!g_file_test(paths->pdata[i], G_FILE_TEST_EXISTS)) {
            prism_progress_rename_group(progress, paths->pdata[i], lesson->id);
            return;
        }
    }
}

PrismReview prism_standing_review(PrismProgress *progress)
{
    const char *owed = prism_progress_get(progress, "practice", "owed");
    return prism_review_from_string(owed ? owed : "");
}

void prism_standing_note_first_try(PrismProgress *progress, const PrismExercise *exercise, const PrismMark *mark)
{
    PrismReview review = prism_standing_review(progress);
    prism_review_note(&review, exercise, mark);
    g_autofree char *owed = prism_review_to_string(&review);
    prism_progress_set(progress, "practice", "owed", owed);
}
