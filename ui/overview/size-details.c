#include "overview/size-details.h"

#include "figure/scene/type.h"
#include "size/words.h"

static void on_activated(PrismSession *session, GtkListBoxRow *row, GtkWidget *list)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(list, GTK_TYPE_POPOVER)));
    prism_session_set_current_line(session, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(row), "line")));
}

static void set_label(GtkBuilder *builder, const char *id, const char *text)
{
    g_autofree char *clean = prism_text_clean(text);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, id)), clean);
}

static void add_row(GtkListBox *list, const PrismSizeRow *row, const PrismProgram *program)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/asmprism/AsmPrism/size-row.ui");
    GtkListBoxRow *widget = GTK_LIST_BOX_ROW(gtk_builder_get_object(builder, "row"));
    unsigned line = row->has_address ? prism_program_line_at(program, row->address) : PRISM_NO_LINE;
    /* The text's line says more here than a binary's address. */
    g_autofree char *place =
        row->is_instruction && line != PRISM_NO_LINE ? prism_lines_describe(program->source, line, 0) : NULL;
    set_label(builder, "subject", row->subject);
    set_label(builder, "amount", row->amount);
    set_label(builder, "place", place ? place : row->place);
    gtk_widget_add_css_class(GTK_WIDGET(gtk_builder_get_object(builder, "subject")),
                             row->is_remark ? "dim-label" : "monospace");
    gtk_list_box_row_set_activatable(widget, line != PRISM_NO_LINE);
    g_object_set_data(G_OBJECT(widget), "line", GUINT_TO_POINTER(line));
    if (row->heading) {
        set_label(builder, "heading", row->heading);
        gtk_list_box_append(list, GTK_WIDGET(gtk_builder_get_object(builder, "heading_row")));
    }
    gtk_list_box_append(list, GTK_WIDGET(widget));
}

GtkWidget *prism_size_details_new(const PrismSizeReport *report, PrismSession *session)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/asmprism/AsmPrism/size-details.ui");
    g_autoptr(GArray) rows = prism_size_rows(report, prism_session_get_syntax(session));
    GtkListBox *list = GTK_LIST_BOX(gtk_builder_get_object(builder, "list"));
    for (guint i = 0; i < rows->len; i++)
        add_row(list, &g_array_index(rows, PrismSizeRow, i), prism_session_get_program(session));
    g_signal_connect_object(list, "row-activated", G_CALLBACK(on_activated), session, G_CONNECT_SWAPPED);
    return g_object_ref(GTK_WIDGET(gtk_builder_get_object(builder, "popover")));
}
