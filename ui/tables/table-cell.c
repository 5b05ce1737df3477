#include "tables/table-cell.h"

#include "figure/scene/colors.h"

GtkWidget *prism_table_cell_new(const PrismTableCell *cell)
{
    if (cell->role < PRISM_CELL_VALUE)
        return g_object_new(GTK_TYPE_LABEL, "xalign", cell->columns > 1 ? 1.0 : 0.5, NULL);
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "justify", GTK_JUSTIFY_CENTER, NULL);
    return g_object_new(GTK_TYPE_BUTTON, "child", label, "focusable", FALSE, "accessible-role",
                        GTK_ACCESSIBLE_ROLE_GRID_CELL, NULL);
}

static void show_text(GtkLabel *label, const PrismTableCell *cell)
{
    g_autofree char *markup = cell->detail
                                  ? g_markup_printf_escaped("%s\n<span size='78%%' face='sans' alpha='80%%'>%s</span>",
                                                            cell->text, cell->detail)
                                  : g_markup_escape_text(cell->text, -1);
    if (g_str_equal(gtk_label_get_label(label), markup))
        return;
    /* A long list of operands must not widen its column. */
    gtk_label_set_ellipsize(label, cell->detail ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE);
    gtk_label_set_width_chars(label, cell->detail ? (int)MAX(strlen(cell->text), 5) : -1);
    gtk_label_set_max_width_chars(label, cell->detail ? 1 : -1);
    gtk_label_set_markup(label, markup);
}

void prism_table_cell_show(GtkWidget *widget, const PrismTableCell *cell)
{
    static const char *const roles[] = {"title-cell", "bits-cell", "heading-cell", "value-cell", "other-cell"};
    const char *classes[5] = {roles[cell->role]};
    unsigned count = 1;
    if (cell->field >= 0)
        classes[count++] = prism_field_kind_name(cell->field);
    if (cell->lit)
        classes[count++] = "lit";
    if (cell->special)
        classes[count++] = "special";
    /* Setting the same classes again would restyle hundreds of cells at each key press. */
    g_auto(GStrv) old = gtk_widget_get_css_classes(widget);
    gboolean is_same = g_strv_length(old) == count;
    for (unsigned i = 0; i < count; i++)
        is_same &= g_strv_contains((const char *const *)old, classes[i]);
    if (!is_same)
        gtk_widget_set_css_classes(widget, classes);

    if (GTK_IS_LABEL(widget)) {
        show_text(GTK_LABEL(widget), cell);
        return;
    }
    g_autofree char *name = g_strdup_printf("cell-%02X", cell->value);
    gtk_widget_set_name(widget, name);
    show_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(widget))), cell);
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, cell->text,
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, cell->description, -1);
    gtk_accessible_update_state(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_STATE_SELECTED, (int)cell->lit, -1);
}

void prism_table_cell_define_colors(void)
{
    g_autoptr(GString) css = g_string_new(NULL);
    for (unsigned kind = PRISM_FIELD_PREFIX; kind <= PRISM_FIELD_SIB; kind++) {
        const char *name = prism_field_kind_name(kind);
        guint32 color = prism_field_color(kind);
        g_string_append_printf(css,
                               ".table-grid button.%s { background-color: alpha(#%06x, 0.26); }"
                               ".table-grid button.%s:hover, .table-grid button.%s.lit"
                               "{ background-color: #%06x; color: #%06x; }",
                               name, color, name, name, color, PRISM_COLOR_ON_FIELD);
    }
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, css->str, -1);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(provider),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION + 1);
}
