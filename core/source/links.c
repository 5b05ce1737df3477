#include "source/links.h"
#include "source/includes.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* People also write comments such as "; link: ld -o hello hello.o", and addresses on the web. */
static bool is_source_name(const char *name)
{
    static const char *const endings[] = {".asm", ".nasm", ".s", NULL};
    const char *dot = strrchr(name, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    return g_strv_contains(endings, ending) && !strstr(name, "://") && !strpbrk(name, "\"\r\n");
}

char *prism_link_comment(const char *name)
{
    const char *quote = strpbrk(name, " \t") ? "\"" : "";
    return is_source_name(name) ? g_strconcat(PRISM_LINK_WORD " ", quote, name, quote, NULL) : NULL;
}

/* `comment` is without its mark, and is changed. */
static const char *name_in(char *comment)
{
    if (g_ascii_strncasecmp(comment, PRISM_LINK_WORD, strlen(PRISM_LINK_WORD)) != 0)
        return NULL;
    char *name = g_strstrip(comment + strlen(PRISM_LINK_WORD));
    bool is_quoted = name[0] == '"' && name[1] && g_str_has_suffix(name, "\"");
    if (is_quoted)
        name[strlen(name) - 1] = '\0';
    return (is_quoted || !strpbrk(name, " \t")) && is_source_name(name + is_quoted) ? name + is_quoted : NULL;
}

static bool has_file(const PrismLines *lines, const char *path)
{
    g_autofree char *wanted = realpath(path, NULL);
    for (unsigned file = 0; file < lines->files->len; file++) {
        const char *other = prism_lines_file(lines, file)->path;
        g_autofree char *real = other ? realpath(other, NULL) : NULL;
        if (g_strcmp0(real, wanted) == 0)
            return true;
    }
    return false;
}

static void add_file(PrismLines *lines, const PrismProject *project, GPtrArray *further_folders,
                     PrismProblems *problems, unsigned line, const char *name)
{
    /* Opened aside, since the assembler reads every file that the lines have when it starts. */
    g_autoptr(GBytes) nothing = g_bytes_new_static("", 0);
    const PrismSourceFile *document = prism_lines_file(lines, 0);
    PrismLines *aside = prism_lines_new(&(PrismSourceFile){document->path, nothing, document->charset});
    PrismIncludes *includes = prism_includes_new(aside, project, further_folders);
    const char *refusal;
    int found = prism_includes_open(includes, name, 0, PRISM_INCLUDE_SOURCE, &refusal);
    if (found < 0) {
        PrismDiagnostic error = {.severity = PRISM_SEVERITY_ERROR, .message = g_strdup(refusal), .column = 1};
        error.length = prism_lines_origin(lines, line).length;
        prism_problems_add(problems, line, &error);
        problems->lacks_definitions = true;
    } else if (!has_file(lines, prism_lines_file(aside, found)->path)) {
        unsigned file = prism_lines_add_file(lines, prism_lines_file(aside, found));
        ((PrismSourceFile *)lines->files->pdata[file])->link_number = line + 1;
    }
    prism_includes_free(includes);
    prism_lines_free(aside);
}

void prism_links_add_files(PrismLines *lines, const PrismProject *project, GPtrArray *further_folders,
                           PrismProblems *problems)
{
    unsigned count = 0;
    for (unsigned line = 0; line < lines->own_count; line++) {
        g_autofree char *comment = prism_lines_copy_comment(lines, line);
        if (!comment)
            return;
        const char *name = name_in(comment);
        if (name && ++count > PRISM_MAX_LINKED_FILES) {
            prism_problems_say(problems, line, PRISM_SEVERITY_ERROR, _("a program can link at most %d files"),
                               PRISM_MAX_LINKED_FILES);
            return;
        }
        if (name)
            add_file(lines, project, further_folders, problems, line, name);
    }
}
