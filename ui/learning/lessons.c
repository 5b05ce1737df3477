#include "learning/lessons.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define NO_BREAK_SPACE 0xa0
#define LESSONS_FOLDER "/org/asmprism/AsmPrism/lessons/"

static void element_free(gpointer data)
{
    PrismElement *element = data;
    if (!element)
        return;
    g_free(element->name);
    g_free(element->text);
    g_hash_table_unref(element->attributes);
    g_free(element);
}

static void on_start(GMarkupParseContext *context, const char *name, const char **keys, const char **values,
                     gpointer elements, GError **error)
{
    PrismElement *element = g_new0(PrismElement, 1);
    element->name = g_strdup(name);
    element->attributes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; keys[i]; i++)
        g_hash_table_insert(element->attributes, g_strdup(keys[i]), g_strdup(values[i]));
    g_ptr_array_add(elements, element);
}

static void on_text(GMarkupParseContext *context, const char *text, gsize length, gpointer data, GError **error)
{
    GPtrArray *elements = data;
    PrismElement *element = elements->pdata[elements->len - 1];
    if (element->text)
        return;
    element->text = g_strchomp(g_strndup(text, length));
    if (!g_str_equal(element->name, "code")) {
        g_autoptr(GRegex) blanks = g_regex_new("[ \n]+", 0, 0, NULL);
        g_autofree char *wrapped = g_strchug(element->text);
        element->text = g_regex_replace_literal(blanks, wrapped, -1, 0, " ", 0, NULL);
    }
}

GPtrArray *prism_elements_read(const char *path)
{
    static const GMarkupParser parser = {.start_element = on_start, .text = on_text};
    GPtrArray *elements = g_ptr_array_new_with_free_func(element_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) xml = g_resources_lookup_data(path, 0, &error);
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, elements, NULL);
    if (!xml || !g_markup_parse_context_parse(context, g_bytes_get_data(xml, NULL), g_bytes_get_size(xml), &error))
        g_critical("%s: %s", path, error->message);
    return elements;
}

static void lesson_free(gpointer data)
{
    PrismLesson *lesson = data;
    g_free(lesson->chapter);
    g_free(lesson->title);
    g_ptr_array_unref(lesson->parts);
    g_free(lesson);
}

static void read_chapter(GPtrArray *lessons, const char *path)
{
    g_autoptr(GPtrArray) elements = prism_elements_read(path);
    const char *chapter = NULL;
    PrismLesson *lesson = NULL;
    for (unsigned i = 0; i < elements->len; i++) {
        const PrismElement *element = elements->pdata[i];
        gboolean is_title = g_str_equal(element->name, "title");
        if (g_str_equal(element->name, "lesson")) {
            lesson = g_new0(PrismLesson, 1);
            lesson->chapter = g_strdup(chapter);
            lesson->is_records = g_hash_table_contains(element->attributes, "records");
            lesson->parts = g_ptr_array_new_with_free_func(element_free);
            g_ptr_array_add(lessons, lesson);
        } else if (lesson && is_title) {
            lesson->title = g_strdup(_(element->text));
        } else if (lesson) {
            g_ptr_array_add(lesson->parts, g_steal_pointer(&elements->pdata[i]));
        } else if (is_title) {
            chapter = _(element->text);
        }
    }
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *prism_lessons_read(void)
{
    GPtrArray *lessons = g_ptr_array_new_with_free_func(lesson_free);
    g_auto(GStrv) names = g_resources_enumerate_children(LESSONS_FOLDER, 0, NULL);
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_strconcat(LESSONS_FOLDER, *name, NULL);
        read_chapter(lessons, path);
    }
    return lessons;
}

/* A paragraph is one line, which the editor wraps. Bytes lose their marks, and are kept together. */
static void append_comment(GString *out, char mark, const char *prose)
{
    gboolean in_bytes = FALSE;
    g_string_append_printf(out, "%c ", mark);
    for (const char *at = prose; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == u'«' || character == u'»')
            in_bytes = character == u'«';
        else
            g_string_append_unichar(out, in_bytes && character == ' ' ? NO_BREAK_SPACE : character);
    }
    g_string_append_c(out, '\n');
}

static char *prose_of(const PrismElement *part)
{
    if (g_str_equal(part->name, "notice"))
        return g_strdup_printf(_("NOTICE: %s"), _(part->text));
    if (g_str_equal(part->name, "try"))
        return g_strdup_printf(_("TRY: %s"), _(part->text));
    return g_strdup(_(part->text));
}

char *prism_lesson_text(const PrismLesson *lesson)
{
    char mark = lesson->is_records ? '|' : ';';
    GString *out = g_string_new(NULL);
    for (unsigned i = 0; i < lesson->parts->len; i++) {
        const PrismElement *part = lesson->parts->pdata[i];
        if (g_str_equal(part->name, "check"))
            continue;
        if (g_str_equal(part->name, "code")) {
            g_string_append_printf(out, "%s\n", part->text);
            continue;
        }
        g_autofree char *prose = prose_of(part);
        if (out->len > 0)
            g_string_append_c(out, '\n');
        append_comment(out, mark, prose);
    }
    return g_string_free(out, FALSE);
}
