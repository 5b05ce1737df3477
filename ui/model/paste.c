#include "model/paste.h"

#include "document/machine.h"
#include "formats/hex.h"
#include "model/edits.h"
#include "model/rewrite.h"
#include "program/disassemble.h"
#include "program/edit.h"

#include <glib/gi18n-lib.h>

static gboolean is_blank(const GtkTextIter *start, const GtkTextIter *end)
{
    g_autofree char *text = gtk_text_iter_get_slice(start, end);
    return text[strspn(text, " \t")] == '\0';
}

/* Whether new lines are what the user can mean here: on a line that the paste leaves blank, or, for more than a lone
 * number, after a finished instruction. */
static gboolean wants_lines(PrismSession *self, const char *text)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(GTK_TEXT_BUFFER(prism_session_get_buffer(self)), &start, &end);
    GtkTextIter line_start = start, line_end = end;
    gtk_text_iter_set_line_offset(&line_start, 0);
    if (!gtk_text_iter_ends_line(&end) && (gtk_text_iter_equal(&start, &end) || !gtk_text_iter_starts_line(&end)))
        gtk_text_iter_forward_to_line_end(&line_end);
    if (!is_blank(&end, &line_end))
        return FALSE;
    if (is_blank(&line_start, &start))
        return TRUE;

    g_autoptr(PrismProgram) program = prism_session_ref_program(self);
    const PrismLine *line = &program->lines[gtk_text_iter_get_line(&start)];
    PrismLineParts parts = prism_program_line_parts(program, gtk_text_iter_get_line(&start));
    g_autofree char *pasted = g_strstrip(g_strdup(text));
    return gtk_text_iter_equal(&start, &end) && parts.comment_start == parts.comment_end &&
           (line->kind == PRISM_LINE_INSTRUCTION || line->kind == PRISM_LINE_EMPTY) &&
           !(line->flags & PRISM_LINE_HAS_ERROR) && (strpbrk(pasted, " ,\\\n") || strlen(pasted) > 4);
}

static void take_text(PrismRewrite *rewrite, GString *text)
{
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
    prism_program_unref(rewrite->program);
    rewrite->program = prism_document_assemble(bytes, rewrite->options);
}

/* The selection's last line stays, blank, for the new ones. */
static void remove_selection(PrismRewrite *rewrite)
{
    const PrismProgram *program = rewrite->program;
    size_t length =
        rewrite->length - (rewrite->length > 0 && program->text[rewrite->offset + rewrite->length - 1] == '\n');
    if (length > 0)
        take_text(rewrite, g_string_erase(g_string_new(program->text), (gssize)rewrite->offset, (gssize)length));
}

/* An empty program takes the mode that a pasted listing shows. */
static void adopt_mode(PrismRewrite *rewrite)
{
    const PrismProgram *program = rewrite->program;
    if (program->sections[0].size || program->error_count)
        return;
    PrismMode shown = prism_hex_mode(rewrite->words, -1, program->mode);
    if (shown == program->mode)
        return;
    g_auto(PrismEdit) edit = prism_edit_set_mode(program, shown);
    take_text(rewrite, prism_edit_apply(program, &edit));
    rewrite->line = (int)rewrite->program->line_count - 1;
}

/* Without a file's columns: the lines are indented like their neighbours. */
static char *dup_statements(const GByteArray *bytes, const PrismProgram *program, int line)
{
    PrismDisassemblyOptions options = {
        .mode = program->lines[line].mode,
        .syntax = program->lines[line].syntax,
        .address = prism_program_line_address(program, line) + program->lines[line].size,
        .fragment = true,
        .in = program,
        .line = line,
    };
    g_autoptr(GString) lines = prism_disassemble(bytes->data, bytes->len, &options);
    GString *statements = g_string_new(NULL);
    for (const char *at = g_strchomp(lines->str); *at;) {
        at += strspn(at, " ");
        size_t word = strcspn(at, " \n"), gap = strspn(at + word, " ");
        g_string_append_len(statements, at, (gssize)(word + (gap > 0)));
        at += word + gap;
        size_t rest = strcspn(at, "\n");
        rest += at[rest] == '\n';
        g_string_append_len(statements, at, (gssize)rest);
        at += rest;
    }
    return g_string_free(statements, FALSE);
}

/* A listing with names is a whole program, so it takes the place of a text that has nothing else. */
static bool rewrite_with_listing(PrismRewrite *rewrite)
{
    const char *text = rewrite->program->text, *after = text + rewrite->offset + rewrite->length;
    if (strspn(text, " \t\n") < rewrite->offset || after[strspn(after, " \t\n")] ||
        !prism_listing_recognize(rewrite->words))
        return false;
    g_autoptr(GBytes) contents = g_bytes_new(rewrite->words, strlen(rewrite->words) + 1);
    g_autoptr(GBytes) pasted = g_bytes_new_from_bytes(contents, 0, strlen(rewrite->words));
    g_autoptr(GError) error = NULL;
    g_auto(PrismDocument) document = {0};
    PrismDocumentOptions options = {.program.syntax = rewrite->program->syntax, .as_bytes = true};
    if (!prism_document_open(&document, pasted, NULL, &options, &error)) {
        rewrite->sentence = g_strdup_printf(_("The clipboard holds no bytes: %s"), error->message);
        return true;
    }
    rewrite->text = g_strdup(g_bytes_get_data(document.text, NULL));
    rewrite->current_line = (int)document.line;
    rewrite->sentence = g_strdup(_("Read the listing with its names"));
    return true;
}

static void rewrite_with_bytes(PrismRewrite *rewrite)
{
    if (rewrite_with_listing(rewrite))
        return;
    g_auto(PrismDiagnostic) refusal = {0};
    g_autoptr(GByteArray) bytes = prism_hex_read(rewrite->words, -1, NULL, &refusal);
    if (!bytes) {
        rewrite->sentence = g_strdup_printf(_("The clipboard holds no bytes: %s"), refusal.message);
        return;
    }
    remove_selection(rewrite);
    adopt_mode(rewrite);

    const PrismProgram *program = rewrite->program;
    bool fills;
    size_t length = 0;
    const char *line = prism_program_line_text(program, rewrite->line, &length);
    g_autofree char *statements = dup_statements(bytes, program, rewrite->line);
    g_autofree char *added = prism_lines_to_add(program, rewrite->line, statements, &fills);
    g_autofree char *before = g_strndup(program->text, line - program->text + (fills ? 0 : length));
    rewrite->text = g_strconcat(before, added, line + length, NULL);
    rewrite->current_line = rewrite->line + !fills;
    rewrite->sentence =
        g_strdup_printf(ngettext("Read %u byte as %d-bit code", "Read %u bytes as %d-bit code", bytes->len), bytes->len,
                        program->lines[rewrite->line].mode);
}

void prism_session_paste_bytes(PrismSession *self, const char *text)
{
    if (!prism_session_may_edit(self))
        return;
    if (!prism_machine_of(prism_session_get_program(self))->has_forms) {
        prism_session_announce(self, _("In a Y86 file, paste bytes as text after a record’s address"));
        return;
    }
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(GTK_TEXT_BUFFER(prism_session_get_buffer(self)), &start, &end);
    prism_session_rewrite(self, rewrite_with_bytes, text, &start, &end);
}

void prism_session_paste(PrismSession *self, const char *text)
{
    if (!prism_session_may_edit(self))
        return;
    if (prism_machine_of(prism_session_get_program(self))->has_forms &&
        (prism_hex_recognize(text, -1) || prism_listing_recognize(text)) && wants_lines(self, text)) {
        prism_session_paste_bytes(self, text);
        return;
    }
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(self));
    prism_session_begin_edit(self);
    gtk_text_buffer_delete_selection(buffer, TRUE, TRUE);
    gtk_text_buffer_insert_at_cursor(buffer, text, -1);
    prism_session_end_edit(self);
}
