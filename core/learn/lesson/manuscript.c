#include "learn/lesson/manuscript.h"

#include <glib/gi18n-lib.h>

#define MOST_MISTAKES 100

bool manuscript_complain(Manuscript *manuscript, unsigned line, const char *format, ...)
{
    if (manuscript->lesson->mistakes->len < MOST_MISTAKES) {
        va_list arguments;
        va_start(arguments, format);
        PrismLessonMistake mistake = {line, g_strdup_vprintf(format, arguments)};
        va_end(arguments);
        g_array_append_val(manuscript->lesson->mistakes, mistake);
    }
    return false;
}

PrismLessonPart *manuscript_add_part(Manuscript *manuscript, PrismLessonPartKind kind, unsigned line)
{
    PrismLessonPart *part = prism_lesson_part_new(kind, line);
    g_ptr_array_add(manuscript->lesson->parts, part);
    return part;
}

void manuscript_add_task(Manuscript *manuscript, PrismTask *task, const char *word, const char *essence)
{
    if (manuscript->lesson->tasks->len == PRISM_MAX_TASKS) {
        manuscript_complain(manuscript, task->line, _("a lesson can have at most %d tasks"), PRISM_MAX_TASKS);
        prism_task_free(task);
        return;
    }
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA1, essence, -1);
    char *id = g_strdup_printf("%s-%.8s", word, sum);
    unsigned twins = GPOINTER_TO_UINT(g_hash_table_lookup(manuscript->ids, id));
    task->id = twins ? g_strdup_printf("%s-%u", id, twins + 1) : g_strdup(id);
    g_hash_table_replace(manuscript->ids, id, GUINT_TO_POINTER(twins + 1));
    g_ptr_array_add(manuscript->lesson->tasks, task);
    manuscript_add_part(manuscript, PRISM_LESSON_TASK, task->line)->task = task;
}

char *manuscript_find_file(Manuscript *manuscript, unsigned line, const char *name)
{
    g_autofree char *path =
        manuscript->folder && !g_path_is_absolute(name) ? g_build_filename(manuscript->folder, name, NULL) : NULL;
    char *real = path ? prism_real_path_within(path, manuscript->folder) : NULL;
    if (real && g_file_test(real, G_FILE_TEST_IS_REGULAR))
        return real;
    g_free(real);
    manuscript_complain(manuscript, line, _("there is no file “%s” in the lesson’s folder"), name);
    return NULL;
}

void manuscript_read_lines(Manuscript *manuscript, unsigned first, const char *block, ManuscriptLineTaker *take,
                           void *data)
{
    g_auto(GStrv) lines = g_strsplit(block, "\n", -1);
    for (unsigned i = 0; lines[i] && manuscript->lesson->mistakes->len < MOST_MISTAKES; i++) {
        char *text = g_strstrip(lines[i]);
        if (*text && *text != '#')
            take(manuscript, first + i, text, data);
    }
}

char *manuscript_after(char *text, const char *words)
{
    size_t length = strlen(words);
    if (g_ascii_strncasecmp(text, words, length) != 0 || (text[length] && !g_ascii_isspace(text[length])))
        return NULL;
    return text + length + strspn(text + length, " \t");
}
