#include "tables/form-list.h"

#include "tables/reveal.h"

#include <glib/gi18n-lib.h>

struct _PrismFormList {
    AdwBin parent_instance;
    GtkScrolledWindow *scroller;
    GtkListBox *rows;
    GPtrArray *forms;
};

G_DEFINE_FINAL_TYPE(PrismFormList, prism_form_list, ADW_TYPE_BIN)

static GtkWidget *new_label(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, NULL);
    gtk_widget_add_css_class(label, style);
    return label;
}

static char *describe_encoding(const PrismForm *form)
{
    const char *notation = prism_form_notation(form);
    if (!(form->modes & PRISM_MODE_64))
        return g_strdup_printf(_("%s (not in 64-bit mode)"), notation);
    if (form->modes == PRISM_MODE_64 && !strstr(notation, "REX"))
        return g_strdup_printf(_("%s (64-bit mode)"), notation);
    return g_strdup(notation);
}

static GtkWidget *new_row(const PrismForm *form)
{
    g_autofree char *encoding = describe_encoding(form);
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 12, NULL);
    gtk_box_append(GTK_BOX(box), new_label(prism_form_name(form), "form-name"));
    gtk_box_append(GTK_BOX(box), new_label(encoding, "dim-label"));
    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, prism_form_name(form),
                                   GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, encoding, -1);
    return row;
}

static gboolean are_equal(const GPtrArray *a, const GPtrArray *b)
{
    return a->len == b->len && (a->len == 0 || memcmp(a->pdata, b->pdata, a->len * sizeof(gpointer)) == 0);
}

void prism_form_list_set_forms(PrismFormList *self, GPtrArray *forms, const PrismForm *lit)
{
    /* Rows that stay keep the keyboard's focus. */
    if (!are_equal(self->forms, forms)) {
        for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->rows, 0));)
            gtk_list_box_remove(self->rows, GTK_WIDGET(row));
        g_ptr_array_set_size(self->forms, 0);
        g_ptr_array_extend(self->forms, forms, NULL, NULL);
        for (unsigned i = 0; i < forms->len; i++)
            gtk_list_box_append(self->rows, new_row(forms->pdata[i]));
        gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
    }
    for (unsigned i = 0; i < forms->len; i++) {
        GtkWidget *row = GTK_WIDGET(gtk_list_box_get_row_at_index(self->rows, (int)i));
        (forms->pdata[i] == lit ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row, "lit");
        if (forms->pdata[i] == lit)
            prism_reveal(row);
    }
}

static void on_activated(PrismFormList *self, GtkListBoxRow *row)
{
    g_signal_emit_by_name(self, "chosen", self->forms->pdata[gtk_list_box_row_get_index(row)]);
}

static void prism_form_list_finalize(GObject *object)
{
    g_ptr_array_unref(PRISM_FORM_LIST(object)->forms);
    G_OBJECT_CLASS(prism_form_list_parent_class)->finalize(object);
}

static void prism_form_list_class_init(PrismFormListClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = prism_form_list_finalize;
    g_signal_new("chosen", PRISM_TYPE_FORM_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/form-list.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismFormList, rows);
    gtk_widget_class_bind_template_child(widget_class, PrismFormList, scroller);
    gtk_widget_class_bind_template_callback(widget_class, on_activated);
}

static void prism_form_list_init(PrismFormList *self)
{
    self->forms = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
