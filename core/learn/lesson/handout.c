#include "learn/lesson/handout.h"

char *prism_lesson_handout(const PrismLesson *lesson)
{
    g_auto(GStrv) lines = g_strsplit(lesson->text, "\n", -1);
    GString *text = g_string_new(NULL);
    bool parts_neighbours = false;
    for (unsigned i = 0, next = 0; lines[i]; i++) {
        const PrismLineRange *comment =
            next < lesson->comments->len ? &g_array_index(lesson->comments, PrismLineRange, next) : NULL;
        if (comment && i >= comment->first) {
            next += i + 1 == comment->first + comment->count;
            parts_neighbours = true;
            continue;
        }
        /* Where comments stood, there is one empty line. */
        bool follows_gap = !text->len || g_str_has_suffix(text->str + MAX(text->len, 2) - 2, "\n\n");
        if (parts_neighbours && !*lines[i])
            continue;
        g_string_append_printf(text, "%s%s%s", parts_neighbours && !follows_gap ? "\n" : "", lines[i],
                               lines[i + 1] ? "\n" : "");
        parts_neighbours = false;
    }
    return g_string_free(text, FALSE);
}
