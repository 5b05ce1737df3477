#include "model/edits.h"

#include "document/explain.h"
#include "document/machine.h"
#include "model/rewrite.h"
#include "model/session-private.h"
#include "program/edit.h"
#include "program/rename.h"
#include "run/options.h"
#include "source/links.h"

#include <glib/gi18n-lib.h>

static gboolean has_line(PrismSession *self, int line)
{
    return line >= 0 && line < prism_session_get_line_count(self);
}

/* Past the last line, this is the end of the text. */
static GtkTextIter line_start(PrismSession *self, int line)
{
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(self->buffer, &start, line);
    return start;
}

static GtkTextIter line_end(PrismSession *self, int line)
{
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_line_offset(self->buffer, &end, line, G_MAXINT);
    return end;
}

static int cursor_line(PrismSession *self)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));
    return gtk_text_iter_get_line(&cursor);
}

static void go_to(PrismSession *self, int line)
{
    GtkTextIter end = line_end(self, line);
    gtk_text_buffer_place_cursor(self->buffer, &end);
}

/* The cursor stays on its line. */
static void replace_range(PrismSession *self, GtkTextIter start, GtkTextIter end, const char *text)
{
    g_autofree char *old = gtk_text_iter_get_slice(&start, &end);
    if (g_str_equal(old, text))
        return;
    int cursor = cursor_line(self), first = gtk_text_iter_get_line(&start), last = gtk_text_iter_get_line(&end);
    gboolean holds_cursor = cursor >= first && (cursor < last || (cursor == last && first == last && old[0]));

    prism_session_begin_edit(self);
    prism_session_splice(self, &start, &end, text, strlen(text));
    if (holds_cursor)
        go_to(self, cursor);
    prism_session_end_edit(self);
}

static void replace_line(PrismSession *self, int line, const char *text)
{
    gboolean is_current = cursor_line(self) == line;
    prism_session_begin_edit(self);
    replace_range(self, line_start(self, line), line_end(self, line), text);
    if (is_current)
        prism_session_set_current_line(self, line);
    prism_session_end_edit(self);
}

/* The space before the statement on this line or the nearest one with an instruction. */
static char *dup_indentation(const PrismProgram *program, int line)
{
    for (int distance = 0; distance < 50; distance++) {
        for (int near = line - distance; near <= line + distance; near += MAX(2 * distance, 1)) {
            if (near < 0 || near >= (int)program->line_count || program->lines[near].kind != PRISM_LINE_INSTRUCTION ||
                program->lines[near].flags & PRISM_LINE_HAS_LABEL)
                continue;
            size_t length = 0;
            const char *text = prism_program_line_text(program, near, &length);
            return g_strndup(text, strspn(text, " \t"));
        }
    }
    return g_strdup("");
}

/* Indents each of the statement's lines but the first. */
static char *indent_further_lines(const char *statement, const char *indentation)
{
    GString *indented = g_string_new(NULL);
    for (const char *at = statement; *at; at++) {
        g_string_append_c(indented, *at);
        if (*at == '\n')
            g_string_append(indented, indentation);
    }
    return g_string_free(indented, FALSE);
}

char *prism_lines_to_add(const PrismProgram *program, int line, const char *statement, bool *fills)
{
    size_t length = 0;
    const char *text = prism_program_line_text(program, line, &length);
    g_autofree char *indentation = dup_indentation(program, line);
    g_autofree char *indented = indent_further_lines(statement, indentation);
    *fills = strspn(text, " \t") == length && statement[0];
    return g_strconcat(*fills ? "" : "\n", indentation, indented, NULL);
}

/* While the session is busy, the current line is one of the last program's. */
static PrismProgram *ref_shown_program(PrismSession *self)
{
    return self->changed ? prism_session_ref_program(self) : prism_program_ref(self->program);
}

static char *dup_part(const PrismProgram *program, int line, unsigned start, unsigned end)
{
    return g_strndup(prism_program_line_text(program, line, &(size_t){0}) + start, end - start);
}

char *prism_session_dup_statement(PrismSession *self, int line)
{
    g_autoptr(PrismProgram) program = ref_shown_program(self);
    if ((unsigned)line >= program->source->count)
        return g_strdup("");
    PrismLineParts parts = prism_program_line_parts(program, line);
    return dup_part(program, line, parts.statement_start, parts.statement_end);
}

char *prism_session_dup_label(PrismSession *self, int line)
{
    g_autoptr(PrismProgram) program = ref_shown_program(self);
    if ((unsigned)line >= program->source->count)
        return NULL;
    PrismLineParts parts = prism_program_line_parts(program, line);
    return parts.label_end > parts.label_start ? dup_part(program, line, parts.label_start, parts.label_end) : NULL;
}

static gboolean is_blank(PrismSession *self, int line)
{
    g_autofree char *text = prism_session_dup_line(self, line);
    return text[strspn(text, " \t")] == '\0';
}

void prism_session_replace_statement(PrismSession *self, int line, const char *statement)
{
    if (!has_line(self, line))
        return;
    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    g_autofree char *indentation = dup_indentation(program, line);
    g_autofree char *indented = indent_further_lines(statement, indentation);
    g_autofree char *text = is_blank(self, line) && statement[0] ? g_strconcat(indentation, indented, NULL)
                                                                 : prism_edit_with_statement(program, line, indented);
    replace_line(self, line, text);
}

void prism_session_replace_bytes(PrismSession *self, int line, const uint8_t *bytes, size_t length)
{
    if (!has_line(self, line))
        return;
    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    g_autofree char *text = prism_document_line_with_bytes(program, line, bytes, length);
    if (text)
        replace_line(self, line, text);
}

typedef struct {
    const PrismProgram *program;
    GString *text;
    const char *copied;
} Renaming;

static void on_renamed(unsigned line, const char *text, gpointer data)
{
    Renaming *renaming = data;
    size_t length = 0;
    const char *old = prism_program_line_text(renaming->program, line, &length);
    g_string_append_len(renaming->text, renaming->copied, old - renaming->copied);
    g_string_append(renaming->text, text);
    renaming->copied = old + length;
}

static void rewrite_label(PrismRewrite *rewrite)
{
    const PrismProgram *program = rewrite->program;
    PrismLineParts parts = prism_program_line_parts(program, rewrite->line);
    Renaming renaming = {program, g_string_new(NULL), program->text};
    if (parts.label_end > parts.label_start && rewrite->words[0]) {
        prism_rename_label(program, rewrite->line, rewrite->words, on_renamed, &renaming);
    } else {
        g_autofree char *text = prism_edit_with_label(program, rewrite->line, rewrite->words);
        on_renamed(rewrite->line, text, &renaming);
    }
    rewrite->text = g_string_free(g_string_append(renaming.text, renaming.copied), FALSE);
}

void prism_session_set_label(PrismSession *self, int line, const char *name)
{
    GtkTextIter start = line_start(self, line);
    if (has_line(self, line))
        prism_session_rewrite(self, rewrite_label, name ? name : "", &start, &start);
}

void prism_session_insert_below(PrismSession *self, int line, const char *statement)
{
    if (!has_line(self, line))
        return;
    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    bool fills;
    g_autofree char *text = prism_lines_to_add(program, line, statement, &fills);

    prism_session_begin_edit(self);
    gboolean had_breakpoint = prism_line_set_remove(self->breakpoints, line);
    replace_range(self, fills ? line_start(self, line) : line_end(self, line), line_end(self, line), text);
    if (had_breakpoint)
        prism_session_toggle_breakpoint(self, line);
    go_to(self, line + !fills);
    prism_session_end_edit(self);
}

void prism_session_move_line(PrismSession *self, int line, int direction)
{
    int other = line + direction, last = prism_session_get_line_count(self) - 1;
    /* What follows the text's final line end is no line to swap with. */
    if (!has_line(self, line) || !has_line(self, other) || (MAX(line, other) == last && is_blank(self, last)))
        return;
    g_autofree char *text = prism_session_dup_line(self, line);
    g_autofree char *other_text = prism_session_dup_line(self, other);
    gboolean is_current = cursor_line(self) == line;

    prism_session_begin_edit(self);
    replace_line(self, line, other_text);
    replace_line(self, other, text);
    if (prism_session_has_breakpoint(self, line) != prism_session_has_breakpoint(self, other)) {
        prism_session_toggle_breakpoint(self, line);
        prism_session_toggle_breakpoint(self, other);
    }
    if (is_current)
        go_to(self, other);
    prism_session_end_edit(self);
}

void prism_session_delete_line(PrismSession *self, int line)
{
    if (!has_line(self, line))
        return;
    gboolean is_last = !has_line(self, line + 1), is_current = cursor_line(self) == line;
    prism_session_begin_edit(self);
    prism_line_set_remove(self->breakpoints, line);
    replace_range(self, is_last && line > 0 ? line_end(self, line - 1) : line_start(self, line),
                  line_start(self, line + 1), "");
    if (is_current) {
        int last = prism_session_get_line_count(self) - 1;
        go_to(self, line >= last && last > 0 && is_blank(self, last) ? last - 1 : line);
    }
    prism_session_end_edit(self);
}

void prism_session_set_mode(PrismSession *self, PrismMode mode)
{
    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    if (!prism_machine_of(program)->has_forms)
        return;
    g_auto(PrismEdit) edit = prism_edit_set_mode(program, mode);
    replace_range(self, line_start(self, edit.first_line), line_start(self, edit.first_line + edit.line_count),
                  edit.text);
}

void prism_session_set_assembler(PrismSession *self, PrismAssembler assembler)
{
    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    if (!prism_machine_of(program)->has_forms || assembler == prism_program_line_assembler(program, 0))
        return;
    g_auto(PrismEdit) edit = prism_edit_set_assembler(program, assembler);
    replace_range(self, line_start(self, edit.first_line), line_start(self, edit.first_line + edit.line_count),
                  edit.text);
}

static void rewrite_syntax(PrismRewrite *rewrite)
{
    g_autoptr(GError) error = NULL;
    PrismSyntax syntax = PRISM_SYNTAX_INTEL;
    prism_syntax_find(rewrite->words, &syntax);
    if (prism_machine_of(rewrite->program)->has_forms)
        rewrite->text = prism_edit_set_syntax(rewrite->program, syntax, &error);
    if (error)
        rewrite->sentence = g_strdup_printf(_("The syntax was not changed: %s"), error->message);
}

void prism_session_set_syntax(PrismSession *self, PrismSyntax syntax)
{
    GtkTextIter start = line_start(self, 0);
    prism_session_rewrite(self, rewrite_syntax, prism_syntax_name(syntax), &start, &start);
}

void prism_session_set_dialect(PrismSession *self, unsigned variant)
{
    g_autofree char *text = prism_machine_of(self->program)->text_with_variant(self->text->str, variant);
    prism_session_replace_text(self, text);
}

/* Relative, so that the program's folder can be moved or handed in. */
static char *name_from(const char *document, GFile *file)
{
    g_autoptr(GFile) folder = g_file_new_for_path(document);
    g_autoptr(GString) way = g_string_new(NULL);
    for (GFile *parent; (parent = g_file_get_parent(folder)); g_string_append(way, "../")) {
        g_object_unref(folder);
        folder = parent;
        g_autofree char *below = g_file_get_relative_path(folder, file);
        if (below)
            return g_strconcat(way->str, below, NULL);
    }
    return NULL;
}

void prism_session_link_file(PrismSession *self, GFile *file)
{
    g_autofree char *name = self->project->path ? name_from(self->project->path, file) : NULL;
    g_autofree char *words = name && g_utf8_validate(name, -1, NULL) ? prism_link_comment(name) : NULL;
    if (!words) {
        prism_session_announce(self, _("Only a source file whose name ends in .asm, .nasm or .s can be linked"));
        return;
    }
    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    int line = 0;
    for (unsigned i = 0; i < program->source->files->len; i++) {
        const PrismSourceFile *other = prism_lines_file(program->source, i);
        g_autoptr(GFile) location = other->path ? g_file_new_for_path(other->path) : NULL;
        if (location && g_file_equal(location, file)) {
            prism_session_announce(self, _("That file is part of the program already"));
            return;
        }
        line = MAX(line, (int)other->link_number);
    }
    g_autofree char *comment = g_strdup_printf("%s %s\n", prism_edit_comment_mark(program, 0), words);
    bool lacks_end = line == prism_session_get_line_count(self);
    g_autofree char *text = g_strconcat(lacks_end ? "\n" : "", comment, NULL);
    replace_range(self, line_start(self, line), line_start(self, line), text);
    prism_session_set_current_line(self, line);
}

void prism_session_set_run_comment(PrismSession *self, const char *options)
{
    size_t length = 0;
    unsigned number = 0;
    const char *old = prism_call_find_comment(self->text->str, self->text->len, &length, &number);
    int line = (int)number - 1;
    if (!options || !options[0]) {
        prism_session_delete_line(self, old ? line : -1);
        return;
    }
    if (old) {
        g_autofree char *text = prism_session_dup_line(self, line);
        g_autofree char *comment = g_strdup_printf("%.*s %s", (int)(strlen(text) - length), text, options);
        replace_line(self, line, comment);
        return;
    }
    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    const char *mark = prism_edit_comment_mark(program, 0);
    g_autofree char *comment = g_strdup_printf("%s run: %s\n", mark, options);
    replace_range(self, line_start(self, 0), line_start(self, 0), comment);
}
