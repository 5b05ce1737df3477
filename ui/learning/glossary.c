#include "learning/glossary.h"

#include "learning/lessons.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

G_DECLARE_FINAL_TYPE(PrismGlossary, prism_glossary, PRISM, GLOSSARY, AdwWindow)

struct _PrismGlossary {
    AdwWindow parent_instance;
    GtkEditable *glossary_search;
    GtkListBox *entries;
};

G_DEFINE_FINAL_TYPE(PrismGlossary, prism_glossary, ADW_TYPE_WINDOW)

static const char *term_of(GtkListBoxRow *row)
{
    return adw_preferences_row_get_title(ADW_PREFERENCES_ROW(row));
}

static gboolean is_sought(PrismGlossary *self, const char *text)
{
    return g_str_match_string(gtk_editable_get_text(self->glossary_search), text, TRUE);
}

static gboolean filter_row(GtkListBoxRow *row, gpointer self)
{
    return is_sought(self, term_of(row)) || is_sought(self, adw_action_row_get_subtitle(ADW_ACTION_ROW(row)));
}

/* The term that was asked for comes before those that only mention it. */
static int compare_rows(GtkListBoxRow *a, GtkListBoxRow *b, gpointer self)
{
    int by_match = is_sought(self, term_of(b)) - is_sought(self, term_of(a));
    g_autofree char *first = g_utf8_casefold(term_of(a), -1);
    g_autofree char *second = g_utf8_casefold(term_of(b), -1);
    return by_match ? by_match : g_utf8_collate(first, second);
}

static void search(PrismGlossary *self)
{
    gtk_list_box_invalidate_filter(self->entries);
    gtk_list_box_invalidate_sort(self->entries);
}

static void prism_glossary_class_init(PrismGlossaryClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/glossary.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismGlossary, glossary_search);
    gtk_widget_class_bind_template_child(widget_class, PrismGlossary, entries);
    gtk_widget_class_bind_template_callback(widget_class, search);
    gtk_widget_class_bind_template_callback(widget_class, gtk_window_close);
    gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void prism_glossary_init(PrismGlossary *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GPtrArray) elements = prism_elements_read("/org/asmprism/AsmPrism/glossary.xml");
    for (unsigned i = 1; i + 1 < elements->len; i += 2) {
        const PrismElement *term = elements->pdata[i], *meaning = elements->pdata[i + 1];
        g_autofree char *title = g_markup_escape_text(_(term->text), -1);
        g_autofree char *subtitle = g_markup_escape_text(_(meaning->text), -1);
        gtk_list_box_append(self->entries,
                            g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL));
    }
    gtk_list_box_set_filter_func(self->entries, filter_row, self, NULL);
    gtk_list_box_set_sort_func(self->entries, compare_rows, self, NULL);
}

void prism_glossary_show(GtkWidget *parent)
{
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(parent));
    GListModel *windows = gtk_window_get_toplevels();
    for (unsigned i = 0; i < g_list_model_get_n_items(windows); i++) {
        g_autoptr(GtkWindow) other = g_list_model_get_item(windows, i);
        if (PRISM_IS_GLOSSARY(other) && gtk_window_get_transient_for(other) == window) {
            gtk_window_present(other);
            return;
        }
    }
    gtk_window_present(g_object_new(prism_glossary_get_type(), "transient-for", window, NULL));
}
