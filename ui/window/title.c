/* The document's name and what it is, in the header bar and for the desktop. */
#include "document/machine.h"
#include "window/window-private.h"

#include <glib/gi18n-lib.h>

static const char *language_of(const PrismProgram *program)
{
    if (!prism_machine_of(program)->has_forms)
        return prism_machine_of(program)->name;
    switch (program->syntax) {
    case PRISM_SYNTAX_ATT: return "AT&T";
    case PRISM_SYNTAX_MASM: return "MASM";
    case PRISM_SYNTAX_NASM: return "NASM";
    default: return "Intel";
    }
}

static unsigned count_bytes(const PrismProgram *program)
{
    unsigned size = 0;
    for (unsigned i = 0; i < program->section_count; i++)
        size += program->sections[i].loaded ? program->sections[i].size : 0;
    return size;
}

static void show_title(PrismWindow *self)
{
    PrismFile *file = prism_page_get_file(self->page);
    GFile *location = prism_file_get_location(file);
    gboolean is_modified = prism_session_get_modified(self->session);
    g_autofree char *name = prism_file_dup_title(file);
    const PrismBinaryFunction *function = location ? NULL : prism_file_get_function(file);
    g_autofree char *binary_name = function ? prism_location_name(location = prism_file_get_origin(file)) : NULL;
    g_autofree char *marked = g_strconcat(is_modified ? "• " : "", function ? binary_name : name, NULL);
    g_autofree char *title = g_strconcat(is_modified ? "• " : "", name, " – AsmPrism", NULL);
    g_autofree char *path = location ? g_file_get_parse_name(location) : NULL;
    gtk_window_set_title(GTK_WINDOW(self), title);
    gtk_label_set_text(self->document_name, marked);
    if (g_strcmp0(path, gtk_widget_get_tooltip_text(GTK_WIDGET(self->document_name))) != 0)
        gtk_widget_set_tooltip_text(GTK_WIDGET(self->document_name), path);

    const PrismProgram *program = prism_session_get_program(self->session);
    unsigned size = count_bytes(program);
    g_autofree char *kind =
        function ? prism_binary_describe(prism_file_get_binary(file)) : g_strdup(language_of(program));
    g_autofree char *part =
        function ? prism_readable_name(function->name) : g_strdup_printf(ngettext("%u byte", "%u bytes", size), size);
    g_autofree char *facts = g_strjoin(" · ", kind, part, is_modified ? _("Not saved") : NULL, NULL);
    gtk_label_set_text(self->document_facts, facts);
}

void prism_window_init_title(PrismWindow *self)
{
    g_signal_connect_object(prism_page_get_file(self->page), "changed", G_CALLBACK(show_title), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->session, "program-changed", G_CALLBACK(show_title), self);
    show_title(self);
}
