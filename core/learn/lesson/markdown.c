#include "learn/lesson/markdown.h"

#include "document/document.h"
#include "document/figure-block.h"
#include "learn/lesson/blocks.h"
#include "learn/lesson/phrases.h"
#include "learn/lesson/references.h"
#include "learn/lesson/statements.h"
#include "program/error.h"
#include "source/text-file.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MOST_DEPTH 8

typedef struct {
    Manuscript *manuscript;
    char **lines;
    cmark_node *program; /* its block */
    GArray *numbers;     /* for each open list, that of its next item; -1 for bullets */
    char *marker;        /* of the item that has just begun */
    unsigned quotes;
} Outline;

static const char *const usual_fence[] = {"asm", NULL};
/* As editors and sites that colour code name it. */
static const char *const other_fences[] = {"nasm",         "masm", "tasm",   "yasm",     "gas",
                                           "gnuassembler", "s",    "x86asm", "assembly", "assembler",
                                           "x86-64",       "x86",  "y86",    "ys",       NULL};

/* The first word after a block's fence, in lower case. */
static char *language_of(cmark_node *node)
{
    const char *info = cmark_node_get_fence_info(node);
    return g_ascii_strdown(info, (gssize)strcspn(info, " \t"));
}

static cmark_node *find_code(cmark_node *root, const char *const *languages)
{
    cmark_node *found = NULL;
    cmark_iter *walk = cmark_iter_new(root);
    while (!found && cmark_iter_next(walk) != CMARK_EVENT_DONE) {
        cmark_node *node = cmark_iter_get_node(walk);
        g_autofree char *language = cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK ? language_of(node) : NULL;
        found = language && g_strv_contains(languages, language) ? node : NULL;
    }
    cmark_iter_free(walk);
    return found;
}

static PrismProject *new_project(const Manuscript *manuscript)
{
    PrismProject *project = prism_project_new(manuscript->lesson->path);
    project->within = g_ptr_array_new_with_free_func(g_free);
    return project;
}

static void read_program(Manuscript *manuscript, cmark_node *node)
{
    PrismLesson *lesson = manuscript->lesson;
    g_autoptr(PrismProject) project = new_project(manuscript);
    if (manuscript->folder)
        g_ptr_array_add(project->within, g_strdup(manuscript->folder));
    g_autoptr(GBytes) text = g_string_free_to_bytes(g_string_new(cmark_node_get_literal(node)));
    const PrismProgram *program = lesson->program =
        prism_document_assemble(text, &(PrismDocumentOptions){{.project = project}});
    unsigned fence = cmark_node_get_start_line(node);
    lesson->program_line = fence + 1;
    prism_statements_add(manuscript->statements, program);

    bool may_be_wrong = g_str_has_suffix(cmark_node_get_fence_info(node), " unfinished");
    for (unsigned i = 0; i < program->problem_count && !may_be_wrong; i++) {
        const PrismDiagnostic *diagnostic = &program->problems[i].diagnostic;
        if (diagnostic->severity == PRISM_SEVERITY_ERROR)
            manuscript_complain(manuscript, fence + diagnostic->line, "%s", diagnostic->message);
    }
    g_autoptr(GError) error = NULL;
    unsigned line = 0;
    if (!prism_call_read_comment(&manuscript->call, program->text, program->text_length, &line, &error)) {
        manuscript_complain(manuscript, fence + line, "%s", error->message);
        prism_call_clear(&manuscript->call);
    }
    for (unsigned i = 1; program->source && i < program->source->files->len; i++) {
        const PrismSourceFile *file = prism_lines_file(program->source, i);
        char *real = file->path && !file->is_built_in ? prism_real_path_within(file->path, manuscript->folder) : NULL;
        if (real)
            g_ptr_array_add(lesson->project->within, real);
    }
}

static GBytes *read_text_file(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = prism_document_read(path, error);
    GBytes *text = NULL;
    if (contents && g_bytes_get_size(contents) > PRISM_MAX_LESSON_SIZE)
        g_set_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE, _("the file is larger than %u MiB"),
                    PRISM_MAX_LESSON_SIZE >> 20);
    else if (contents && !(text = prism_text_file_decode(contents, &(const char *){NULL})))
        g_set_error_literal(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_REFUSED, _("this is not a text file"));
    return text;
}

static const char *text_of(GBytes *text)
{
    return g_bytes_get_size(text) ? g_bytes_get_data(text, NULL) : "";
}

/* Puts the text of its file into the block, so that whoever draws it needs none. */
static void read_figure(Manuscript *manuscript, unsigned fence, const char *contents)
{
    g_auto(PrismFigureBlock) block = prism_figure_block_read(contents);
    const char *name = NULL;
    for (char **option = block.options; *option; option++)
        name = g_str_has_prefix(*option, "--file=") ? *option + strlen("--file=") : name;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = name && !block.text ? manuscript_find_file(manuscript, fence, name) : NULL;
    g_autoptr(GBytes) source = path ? read_text_file(path, &error) : NULL;
    if (source && (manuscript->copied += g_bytes_get_size(source)) > PRISM_MAX_SOURCE_SIZE)
        manuscript_complain(manuscript, fence, _("the lesson’s checks and figures hold too much text"));
    else if (error || (name && block.text))
        manuscript_complain(manuscript, fence, "%s",
                            error ? error->message : _("give either an instruction or --file"));
    else if (source || !name) {
        g_autoptr(GRegex) option = g_regex_new("^\\s*:file:.*\n", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
        g_autofree char *rest = g_regex_replace_literal(option, contents, -1, 0, "", 0, NULL);
        manuscript_add_part(manuscript, PRISM_LESSON_FIGURE, fence)->text =
            g_strconcat(rest, source ? text_of(source) : "", NULL);
    }
}

static void add_code(Manuscript *manuscript, PrismLessonPartKind kind, unsigned line, const char *text,
                     const char *language)
{
    PrismLessonPart *part = manuscript_add_part(manuscript, kind, line);
    part->text = g_strchomp(g_strdup(text));
    part->language = g_strdup(g_strv_contains(other_fences, language) ? "asm" : language);
}

/* Returns false if the block is of no such kind. */
static bool read_tasks(Manuscript *manuscript, unsigned fence, const char *language, const char *text)
{
    static const char *const kinds[] = {"test", "encode", "decode", "fill", "predict"};
    for (unsigned i = 0; i < G_N_ELEMENTS(kinds); i++) {
        /* "tests" or "encoding" would silently be plain code. */
        if (strncmp(language, kinds[i], MIN(strlen(kinds[i]), 5)) != 0)
            continue;
        manuscript->latest_task = manuscript->lesson->tasks->len;
        if (!g_str_equal(language, kinds[i]))
            manuscript_complain(manuscript, fence, _("there is no block “%s”; did you mean “%s”?"), language, kinds[i]);
        else if (g_str_equal(language, "test"))
            blocks_read_tests(manuscript, fence + 1, text);
        else if (g_str_equal(language, "predict"))
            blocks_read_predictions(manuscript, fence + 1, text);
        else
            blocks_read_exercises(manuscript, fence + 1, text, (PrismExerciseKind)i);
        return true;
    }
    return false;
}

/* A block of tasks that stands in code would silently be lost. One who means to quote it uses a longer fence. */
static void check_for_lost_tasks(const Outline *outline, unsigned line, const char *text)
{
    const char *fence = outline->lines[line - 1];
    if (!strstr(text, "```") || strstr(fence, "````") || strstr(fence, "~~~"))
        return;
    if (g_regex_match_simple("^[ \\t]*```(test|encode|decode|fill|predict)\\b", text, G_REGEX_MULTILINE | G_REGEX_RAW,
                             0))
        manuscript_complain(outline->manuscript, line,
                            _("a block of tasks would only be shown as code here; end the block before it with ```, "
                              "and do not indent it"));
}

static void read_code(Outline *outline, cmark_node *node, unsigned line)
{
    Manuscript *manuscript = outline->manuscript;
    g_autofree char *language = language_of(node);
    const char *text = cmark_node_get_literal(node), *info = cmark_node_get_fence_info(node);
    check_for_lost_tasks(outline, line, text);
    if (g_str_equal(language, "asmprism"))
        read_figure(manuscript, line, text);
    else if (!read_tasks(manuscript, line, language, text))
        add_code(manuscript, node == outline->program ? PRISM_LESSON_PROGRAM : PRISM_LESSON_CODE, line, text, language);
    else if (info[strlen(language)])
        manuscript_complain(manuscript, line, _("nothing may follow “%s” on this line"), language);
}

/* CommonMark has no tables. As code, their columns at least stay apart. */
static void read_table(Outline *outline, cmark_node *node, unsigned line)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = line - 1; outline->lines[i] && i < (unsigned)cmark_node_get_end_line(node); i++)
        g_string_append_printf(text, "%s\n", outline->lines[i]);
    add_code(outline->manuscript, PRISM_LESSON_CODE, line, text->str, "");
}

static void read_prose(Outline *outline, cmark_node *node, unsigned line)
{
    PrismLesson *lesson = outline->manuscript->lesson;
    unsigned index = lesson->parts->len, level = cmark_node_get_heading_level(node);
    PrismLessonPart *part =
        manuscript_add_part(outline->manuscript, level ? PRISM_LESSON_HEADING : PRISM_LESSON_PARAGRAPH, line);
    part->level = level;
    phrases_read(outline->manuscript, part, node);
    bool is_title = level && index == 0 && !lesson->title && part->phrases->len;
    if (is_title)
        lesson->title = prism_lesson_part_words(part);
    if (is_title || !part->phrases->len)
        g_ptr_array_remove_index(lesson->parts, index);
}

static void read_leaf(Outline *outline, cmark_node *node, cmark_node_type type)
{
    Manuscript *manuscript = outline->manuscript;
    GPtrArray *parts = manuscript->lesson->parts;
    unsigned line = cmark_node_get_start_line(node), first = parts->len;
    const char *html = type == CMARK_NODE_HTML_BLOCK ? cmark_node_get_literal(node) : NULL;
    if (type == CMARK_NODE_CODE_BLOCK)
        read_code(outline, node, line);
    else if (html && g_str_has_prefix(html + strspn(html, " \t"), "<!--"))
        blocks_read_comments(manuscript, line, html);
    else if (html)
        manuscript_complain(manuscript, line, _("a lesson cannot show HTML; write this in Markdown"));
    else if (type == CMARK_NODE_THEMATIC_BREAK)
        manuscript_add_part(manuscript, PRISM_LESSON_RULE, line);
    else if (outline->lines[line - 1][0] == '|')
        read_table(outline, node, line);
    else
        read_prose(outline, node, line);

    for (unsigned i = first; i < parts->len; i++) {
        PrismLessonPart *part = parts->pdata[i];
        part->depth = MIN(outline->numbers->len, MOST_DEPTH);
        part->is_quoted = outline->quotes > 0;
        part->marker = g_steal_pointer(&outline->marker);
    }
}

static void read_node(Outline *outline, cmark_node *node, bool enters)
{
    cmark_node_type type = cmark_node_get_type(node);
    GArray *numbers = outline->numbers;
    if (type == CMARK_NODE_BLOCK_QUOTE) {
        outline->quotes += enters ? 1 : -1;
    } else if (type == CMARK_NODE_LIST && enters) {
        int start = cmark_node_get_list_type(node) == CMARK_ORDERED_LIST ? cmark_node_get_list_start(node) : -1;
        g_array_append_val(numbers, start);
    } else if (type == CMARK_NODE_LIST) {
        g_array_set_size(numbers, numbers->len - 1);
    } else if (type == CMARK_NODE_ITEM) {
        int *number = &g_array_index(numbers, int, numbers->len - 1);
        g_clear_pointer(&outline->marker, g_free);
        if (enters)
            outline->marker = *number < 0 ? g_strdup("•") : g_strdup_printf("%d.", (*number)++);
    } else if (enters && type != CMARK_NODE_DOCUMENT && type <= CMARK_NODE_LAST_BLOCK) {
        read_leaf(outline, node, type);
    }
}

/* Site generators start a file with settings between two lines of dashes. */
static void blank_front_matter(char **lines)
{
    if (!lines[0] || !g_str_equal(lines[0], "---") || !lines[1] || !g_regex_match_simple("^\\w+:", lines[1], 0, 0))
        return;
    unsigned end = 1;
    while (lines[end] && !g_str_equal(lines[end], "---"))
        end++;
    for (unsigned i = 0; lines[end] && i <= end; i++)
        *lines[i] = '\0';
}

static void read_markdown(Manuscript *manuscript, const char *text)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        if (*at != '\r' || at[1] != '\n')
            g_string_append_c(plain, *at == '\r' ? '\n' : *at);
    }
    manuscript->lesson->text = g_string_free(plain, FALSE);
    g_auto(GStrv) lines = g_strsplit(manuscript->lesson->text, "\n", -1);
    blank_front_matter(lines);
    g_autofree char *markdown = g_strjoinv("\n", lines);
    cmark_node *root = cmark_parse_document(markdown, strlen(markdown), CMARK_OPT_DEFAULT);

    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
    cmark_node *program = find_code(root, usual_fence);
    Outline outline = {manuscript, lines, program ? program : find_code(root, other_fences), numbers};
    if (outline.program)
        read_program(manuscript, outline.program);
    cmark_iter *walk = cmark_iter_new(root);
    for (cmark_event_type event; (event = cmark_iter_next(walk)) != CMARK_EVENT_DONE;)
        read_node(&outline, cmark_iter_get_node(walk), event == CMARK_EVENT_ENTER);
    cmark_iter_free(walk);
    cmark_node_free(root);
}

PrismLesson *prism_lesson_parse(const char *text, const char *path, const char *id)
{
    PrismLesson *lesson = prism_lesson_new();
    g_autofree char *named_folder = path ? g_path_get_dirname(path) : NULL;
    g_autofree char *folder = path ? realpath(named_folder, NULL) : NULL;
    g_autofree char *name = path ? g_path_get_basename(path) : g_strdup("");
    g_autoptr(GHashTable) ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) statements = prism_statements_new();
    Manuscript manuscript = {lesson, folder, .ids = ids, statements};
    lesson->id = id ? g_strdup(id) : g_build_filename(folder ? folder : "", name, NULL);
    lesson->path = g_strdup(path);
    lesson->project = new_project(&manuscript);

    read_markdown(&manuscript, text);
    references_check(&manuscript);
    if (!lesson->title)
        lesson->title = g_filename_display_name(name);
    prism_lesson_mistakes_sort(lesson->mistakes);
    prism_call_clear(&manuscript.call);
    return lesson;
}

PrismLesson *prism_lesson_read(const char *path, GError **error)
{
    g_autoptr(GBytes) text = read_text_file(path, error);
    return text ? prism_lesson_parse(text_of(text), path, NULL) : NULL;
}
