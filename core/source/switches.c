#include "source/switches.h"

#include "source/links.h"

#include <glib/gi18n-lib.h>

#define WORD "options:"

static bool starts_with_word(const char *comment, const char *word)
{
    return g_ascii_strncasecmp(comment, word, strlen(word)) == 0;
}

static bool is_switch(const char *word)
{
    return g_str_has_prefix(word, "-I") || g_str_has_prefix(word, "-D");
}

static gboolean define_one_name(const void *a, const void *b)
{
    size_t length = strcspn(a, "=");
    return length == strcspn(b, "=") && memcmp(a, b, length) == 0;
}

/* A text without a folder has none that is near it, and may name no file. */
static void add_folder(PrismSwitches *switches, const PrismProject *project, const char *name)
{
    if (!project || !(project->path || project->uses_working_folder))
        return;
    g_autofree char *own = g_path_get_dirname(project->path ? project->path : "");
    g_ptr_array_add(switches->folders, g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(own, name, NULL));
}

/* Returns false at a word that is neither a switch with its value, nor that value. */
static bool add_words(PrismSwitches *switches, const PrismProject *project, char **words, unsigned *count)
{
    for (; *words && ++*count <= PRISM_MAX_SWITCHES; words++) {
        if (!is_switch(*words))
            return false;
        bool is_folder = (*words)[1] == 'I';
        const char *value = (*words)[2] ? *words + 2 : *++words;
        if (!value || !*value || is_switch(value) || (!is_folder && *value == '='))
            return false;
        if (is_folder)
            add_folder(switches, project, value);
        else if (!g_ptr_array_find_with_equal_func(switches->definitions, value, define_one_name, NULL))
            g_ptr_array_add(switches->definitions, g_strdup(value));
    }
    return true;
}

PrismSwitches prism_switches_read(const PrismLines *lines, const PrismProject *project, PrismProblems *problems)
{
    PrismSwitches switches = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    for (unsigned i = 0; project && i < project->definitions->len; i++)
        g_ptr_array_add(switches.definitions, g_strdup(project->definitions->pdata[i]));
    unsigned count = 0;
    for (unsigned line = 0; line < lines->own_count && count <= PRISM_MAX_SWITCHES; line++) {
        g_autofree char *comment = prism_lines_copy_comment(lines, line);
        if (!comment)
            break;
        if (!starts_with_word(comment, WORD) || !is_switch(g_strchug(comment + strlen(WORD))))
            continue;
        g_auto(GStrv) words = NULL;
        if (!g_shell_parse_argv(comment + strlen(WORD), NULL, &words, NULL) ||
            !add_words(&switches, project, words, &count))
            prism_problems_say(problems, line, PRISM_SEVERITY_ERROR, "%s",
                               _("this comment can have only -I FOLDER and -D NAME[=VALUE], quoted as in a shell"));
        else if (count > PRISM_MAX_SWITCHES)
            prism_problems_say(problems, line, PRISM_SEVERITY_ERROR, _("comments can give at most %d options"),
                               PRISM_MAX_SWITCHES);
    }
    return switches;
}

void prism_switches_clear(PrismSwitches *switches)
{
    g_ptr_array_unref(switches->folders);
    g_ptr_array_unref(switches->definitions);
}

unsigned prism_switches_end(const PrismLines *lines)
{
    unsigned end = 0;
    for (unsigned line = 0; line < lines->own_count; line++) {
        g_autofree char *comment = prism_lines_copy_comment(lines, line);
        if (!comment)
            break;
        if (starts_with_word(comment, WORD) || starts_with_word(comment, PRISM_LINK_WORD))
            end = line + 1;
    }
    return end;
}
