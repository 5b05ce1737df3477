#include "learning/glossary.h"

#include "learning/feed.h"
#include "model/observer.h"

#include <adwaita.h>

struct _PrismGlossary {
    GtkBox parent;
    GtkEditable *glossary_search;
    GtkListBox *entries;
    PrismSession *session;
};

G_DEFINE_FINAL_TYPE(PrismGlossary, prism_glossary, GTK_TYPE_BOX)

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

void prism_glossary_seek(PrismGlossary *self, const char *words)
{
    gtk_editable_set_text(self->glossary_search, words);
    gtk_editable_select_region(self->glossary_search, 0, -1);
}

static void go_back(PrismGlossary *self)
{
    PrismStudy *study = prism_session_get_study(self->session);
    gtk_editable_set_text(self->glossary_search, "");
    if (prism_study_get_lesson(study))
        prism_study_set_view(study, PRISM_STUDY_LESSON);
}

static gboolean add_entry(GtkWidget *widget, unsigned index)
{
    PrismGlossary *self = PRISM_GLOSSARY(widget);
    const GArray *all = prism_study_get_glossary(prism_session_get_study(self->session));
    if (index >= all->len)
        return FALSE;
    g_autofree char *title = g_markup_escape_text(g_array_index(all, PrismGlossaryEntry, index).term, -1);
    g_autofree char *subtitle = g_markup_escape_text(g_array_index(all, PrismGlossaryEntry, index).meaning, -1);
    gtk_list_box_append(self->entries, g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, NULL));
    return TRUE;
}

static gboolean grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(GTK_WIDGET(PRISM_GLOSSARY(widget)->glossary_search));
}

static void observe(PrismGlossary *self)
{
    prism_feed(GTK_WIDGET(self), add_entry);
}

static void prism_glossary_class_init(PrismGlossaryClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    widget_class->grab_focus = grab_focus;
    prism_class_observe_session(klass, PrismGlossary, observe);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/glossary.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismGlossary, glossary_search);
    gtk_widget_class_bind_template_child(widget_class, PrismGlossary, entries);
    gtk_widget_class_bind_template_callback(widget_class, search);
    gtk_widget_class_bind_template_callback(widget_class, go_back);
}

static void prism_glossary_init(PrismGlossary *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_list_box_set_filter_func(self->entries, filter_row, self, NULL);
    gtk_list_box_set_sort_func(self->entries, compare_rows, self, NULL);
}
