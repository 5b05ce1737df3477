#include "learn/lesson/lesson.h"

static void clear_phrase(void *data)
{
    PrismPhrase *phrase = data;
    g_free(phrase->text);
    g_free(phrase->target);
    g_free(phrase->statement);
}

PrismClaim *prism_claim_new(unsigned line)
{
    PrismClaim claim = {line, NULL, g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&claim, sizeof claim);
}

void prism_claim_free(PrismClaim *claim)
{
    g_free(claim->program);
    g_ptr_array_unref(claim->quoted);
    g_ptr_array_unref(claim->statements);
    g_free(claim->result);
    g_free(claim);
}

PrismLessonPart *prism_lesson_part_new(PrismLessonPartKind kind, unsigned line)
{
    PrismLessonPart part = {kind, line, .phrases = g_array_new(FALSE, FALSE, sizeof(PrismPhrase)),
                            .claims = g_ptr_array_new_with_free_func((GDestroyNotify)prism_claim_free)};
    g_array_set_clear_func(part.phrases, clear_phrase);
    return g_memdup2(&part, sizeof part);
}

static void free_part(void *data)
{
    PrismLessonPart *part = data;
    g_free(part->marker);
    g_array_unref(part->phrases);
    g_free(part->text);
    g_free(part->language);
    g_ptr_array_unref(part->claims);
    g_free(part);
}

char *prism_lesson_part_words(const PrismLessonPart *part)
{
    GString *words = g_string_new(NULL);
    for (unsigned i = 0; i < part->phrases->len; i++)
        g_string_append(words, g_array_index(part->phrases, PrismPhrase, i).text);
    return g_string_free(words, FALSE);
}

static void clear_mistake(void *mistake)
{
    g_free(((PrismLessonMistake *)mistake)->message);
}

GArray *prism_lesson_mistakes_new(void)
{
    GArray *mistakes = g_array_new(FALSE, FALSE, sizeof(PrismLessonMistake));
    g_array_set_clear_func(mistakes, clear_mistake);
    return mistakes;
}

static int compare_mistakes(const void *one, const void *other)
{
    return (int)((const PrismLessonMistake *)one)->line - (int)((const PrismLessonMistake *)other)->line;
}

void prism_lesson_mistakes_sort(GArray *mistakes)
{
    g_array_sort(mistakes, compare_mistakes);
}

PrismLesson *prism_lesson_new(void)
{
    PrismLesson *lesson = g_atomic_rc_box_new0(PrismLesson);
    lesson->parts = g_ptr_array_new_with_free_func(free_part);
    lesson->tasks = g_ptr_array_new_with_free_func((GDestroyNotify)prism_task_free);
    lesson->comments = g_array_new(FALSE, FALSE, sizeof(PrismLineRange));
    lesson->mistakes = prism_lesson_mistakes_new();
    return lesson;
}

PrismLesson *prism_lesson_ref(const PrismLesson *lesson)
{
    return g_atomic_rc_box_acquire((PrismLesson *)lesson);
}

static void clear_lesson(void *data)
{
    PrismLesson *lesson = data;
    g_free(lesson->id);
    g_free(lesson->path);
    g_free(lesson->title);
    g_free(lesson->text);
    g_array_unref(lesson->comments);
    g_ptr_array_unref(lesson->parts);
    g_ptr_array_unref(lesson->tasks);
    g_array_unref(lesson->mistakes);
    g_clear_pointer(&lesson->program, prism_program_unref);
    g_clear_pointer(&lesson->project, prism_project_unref);
}

void prism_lesson_unref(PrismLesson *lesson)
{
    g_atomic_rc_box_release_full(lesson, clear_lesson);
}

bool prism_is_lesson_name(const char *path)
{
    const char *ending = strrchr(path, '.');
    return ending && (g_ascii_strcasecmp(ending, ".md") == 0 || g_ascii_strcasecmp(ending, ".markdown") == 0);
}
