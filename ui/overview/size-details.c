#include "overview/size-details.h"

#include "figure/scene/type.h"
#include "size/words.h"

static void on_activated(PrismSession *session, GtkListBoxRow *row, GtkWidget *list)
{
    GVariant *address = g_object_get_data(G_OBJECT(row), "address");
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(list, GTK_TYPE_POPOVER)));
    if (address)
        gtk_widget_activate_action_variant(list, "win.show-address", address);
    else
        prism_session_set_current_line(session, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(row), "line")));
}

static void set_label(GtkBuilder *builder, const char *id, const char *text)
{
    g_autofree char *clean = prism_text_clean(text);
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, id)), clean);
}

/* Without a program, the places are a binary's. */
static void add_row(GtkListBox *list, const PrismSizeRow *row, const PrismProgram *program)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/asmprism/AsmPrism/size-row.ui");
    GtkListBoxRow *widget = GTK_LIST_BOX_ROW(gtk_builder_get_object(builder, "row"));
    unsigned line = row->has_address && program ? prism_program_line_at(program, row->address) : PRISM_NO_LINE;
    /* The text's line says more here than a binary's address. */
    g_autofree char *place =
        row->is_instruction && line != PRISM_NO_LINE ? prism_lines_describe(program->source, line, 0) : NULL;
    g_object_set(gtk_builder_get_object(builder, "place"), "width-chars", program ? 13 : 26, NULL);
    set_label(builder, "subject", row->subject);
    set_label(builder, "amount", row->amount);
    set_label(builder, "place", place ? place : row->place);
    gtk_widget_add_css_class(GTK_WIDGET(gtk_builder_get_object(builder, "subject")),
                             row->is_remark ? "dim-label" : "monospace");
    gtk_list_box_row_set_activatable(widget, line != PRISM_NO_LINE || (row->has_address && !program));
    if (row->has_address && !program)
        g_object_set_data_full(G_OBJECT(widget), "address", g_variant_ref_sink(g_variant_new_uint64(row->address)),
                               (GDestroyNotify)g_variant_unref);
    g_object_set_data(G_OBJECT(widget), "line", GUINT_TO_POINTER(line));
    if (row->heading) {
        set_label(builder, "heading", row->heading);
        gtk_list_box_append(list, GTK_WIDGET(gtk_builder_get_object(builder, "heading_row")));
    }
    gtk_list_box_append(list, GTK_WIDGET(widget));
}

GtkWidget *prism_size_details_new(const PrismSizeReport *report, PrismSession *session, gboolean is_whole_file)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource("/org/asmprism/AsmPrism/size-details.ui");
    g_autoptr(GArray) rows = prism_size_rows(report, prism_session_get_syntax(session));
    GtkListBox *list = GTK_LIST_BOX(gtk_builder_get_object(builder, "list"));
    for (guint i = 0; i < rows->len; i++)
        add_row(list, &g_array_index(rows, PrismSizeRow, i), is_whole_file ? NULL : prism_session_get_program(session));
    g_signal_connect_object(list, "row-activated", G_CALLBACK(on_activated), session, G_CONNECT_SWAPPED);
    return g_object_ref(GTK_WIDGET(gtk_builder_get_object(builder, "popover")));
}
