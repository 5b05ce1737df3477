#include "learn/lesson/built-in.h"

#include "learn/lesson/markdown.h"

#include <gio/gio.h>

#define GLOSSARY_RESOURCE "/org/asmprism/AsmPrism/glossary.md"

/* Each heading, paragraph and item of ours is one line. tools/lesson_messages.py finds the same ones. */
static char *read_resource(const char *resource, bool translates)
{
    g_autoptr(GBytes) contents = g_resources_lookup_data(resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    if (!contents)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(g_bytes_get_data(contents, NULL), "\n", -1);
    g_autoptr(GRegex) lead = g_regex_new("^(?: *(?:#+|[->]|\\d+\\.|:caption:|:alt:) )* *", 0, 0, NULL);
    GString *text = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        int end = 0;
        if (g_regex_match(lead, *line, 0, &match))
            g_match_info_fetch_pos(match, 0, NULL, &end);
        const char *prose = *line + end;
        g_string_append_printf(text, "%.*s%s\n", end, *line,
                               translates && *prose ? g_dpgettext2(GETTEXT_PACKAGE, "lesson", prose) : prose);
    }
    return g_string_free(text, FALSE);
}

char *prism_built_in_markdown(const char *resource)
{
    return read_resource(resource, true);
}

static void clear_entry(void *data)
{
    PrismGlossaryEntry *entry = data;
    g_free(entry->id);
    g_free(entry->term);
    g_free(entry->meaning);
}

static int compare_entries(const void *one, const void *other)
{
    g_autofree char *first = g_utf8_casefold(((const PrismGlossaryEntry *)one)->term, -1);
    g_autofree char *second = g_utf8_casefold(((const PrismGlossaryEntry *)other)->term, -1);
    return g_utf8_collate(first, second);
}

static PrismLesson *read_glossary(bool translates)
{
    g_autofree char *text = read_resource(GLOSSARY_RESOURCE, translates);
    return prism_lesson_parse(text ? text : "", NULL, NULL);
}

/* It is a heading and a paragraph for each term. */
GArray *prism_glossary_read(void)
{
    g_autoptr(PrismLesson) english = read_glossary(false);
    g_autoptr(PrismLesson) shown = read_glossary(true);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(PrismGlossaryEntry));
    g_array_set_clear_func(entries, clear_entry);
    for (unsigned i = 0; i + 1 < MIN(english->parts->len, shown->parts->len); i += 2) {
        g_autofree char *term = prism_lesson_part_words(english->parts->pdata[i]);
        PrismGlossaryEntry entry = {g_ascii_strdown(term, -1), prism_lesson_part_words(shown->parts->pdata[i]),
                                    prism_lesson_part_words(shown->parts->pdata[i + 1])};
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_entries);
    return entries;
}

const PrismGlossaryEntry *prism_glossary_find(const GArray *glossary, const char *id)
{
    for (unsigned i = 0; i < glossary->len; i++) {
        const PrismGlossaryEntry *entry = &g_array_index(glossary, PrismGlossaryEntry, i);
        if (g_str_equal(entry->id, id))
            return entry;
    }
    return NULL;
}
