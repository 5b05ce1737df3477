#include "tables/reference.h"

#include "builder/search.h"
#include "tables/form-list.h"

#include <glib/gi18n-lib.h>

struct _PrismReference {
    GtkBox parent_instance;
    GtkEditable *reference_search;
    GtkStack *results;
    GtkListView *mnemonic_list;
    GtkSingleSelection *selection;
    GtkStringList *names;
    GtkLabel *mnemonic;
    GtkLabel *summary;
    PrismFormList *forms;

    const PrismForm *lit;
    gboolean is_filled;
};

G_DEFINE_FINAL_TYPE(PrismReference, prism_reference, GTK_TYPE_BOX)

static PrismMnemonic find(const char *name)
{
    return prism_mnemonic_find(name, strlen(name));
}

static void show_selected(PrismReference *self)
{
    GtkStringObject *selected = gtk_single_selection_get_selected_item(self->selection);
    gtk_stack_set_visible_child_name(self->results, selected ? "found" : "nothing");
    if (!selected)
        return;
    PrismMnemonic mnemonic = find(gtk_string_object_get_string(selected));
    const PrismMnemonicInfo *info = &prism_mnemonics[mnemonic];
    g_autofree char *title = info->canonical == mnemonic ? g_strdup(info->name)
                                                         : g_strdup_printf(_("%s, another name for %s"), info->name,
                                                                           prism_mnemonics[info->canonical].name);
    g_autofree char *summary =
        g_strdup_printf("%s · %s", prism_family_name(info->family), prism_mnemonic_summary(mnemonic));
    gtk_label_set_text(self->mnemonic, title);
    gtk_label_set_text(self->summary, summary);

    g_autoptr(GPtrArray) forms = g_ptr_array_new();
    for (unsigned i = 0; i < info->form_count; i++)
        g_ptr_array_add(forms, (gpointer)&prism_forms[info->first_form + i]);
    prism_form_list_set_forms(self->forms, forms, self->lit);
}

static void search(PrismReference *self)
{
    g_autoptr(GArray) found =
        prism_find_mnemonics(gtk_editable_get_text(self->reference_search), PRISM_FAMILY_ALL, 0, PRISM_LEVEL_NONE);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < found->len; i++)
        g_ptr_array_add(names, (gpointer)prism_mnemonics[g_array_index(found, uint16_t, i)].name);
    g_ptr_array_add(names, NULL);

    self->is_filled = TRUE;
    /* The list can only scroll among rows that have been laid out, so this goes before the change. */
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->mnemonic_list)), 0);
    gtk_string_list_splice(self->names, 0, g_list_model_get_n_items(G_LIST_MODEL(self->names)),
                           (const char *const *)names->pdata);
    if (names->len > 1)
        gtk_single_selection_set_selected(self->selection, 0);
    show_selected(self);
}

/* GTK 4.8's list.scroll-to-item leaves rows blank when the list has not been laid out yet. */
static gboolean center_selection(GtkWidget *list, GdkFrameClock *clock, gpointer search_entry)
{
    if (*gtk_editable_get_text(search_entry))
        return G_SOURCE_REMOVE;
    GtkSelectionModel *selection = gtk_list_view_get_model(GTK_LIST_VIEW(list));
    GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
    double page = gtk_adjustment_get_page_size(adjustment);
    if (page == 0)
        return gtk_widget_get_mapped(list);
    double share = (gtk_single_selection_get_selected(GTK_SINGLE_SELECTION(selection)) + 0.5) /
                   MAX(g_list_model_get_n_items(G_LIST_MODEL(selection)), 1);
    gtk_adjustment_set_value(adjustment, share * gtk_adjustment_get_upper(adjustment) - page / 2);
    return G_SOURCE_REMOVE;
}

void prism_reference_follow(PrismReference *self, const PrismForm *form)
{
    if (!self->is_filled)
        search(self);
    gboolean turns = form && form != self->lit && !*gtk_editable_get_text(self->reference_search);
    self->lit = form;
    for (unsigned i = 0; turns && i < g_list_model_get_n_items(G_LIST_MODEL(self->names)); i++) {
        if (g_str_equal(gtk_string_list_get_string(self->names, i), prism_mnemonics[form->mnemonic].name)) {
            gtk_single_selection_set_selected(self->selection, i);
            gtk_widget_add_tick_callback(GTK_WIDGET(self->mnemonic_list), center_selection, self->reference_search,
                                         NULL);
        }
    }
    show_selected(self);
}

static void pass_on(PrismReference *self, const PrismForm *form)
{
    g_signal_emit_by_name(self, "chosen", form);
}

static void prism_reference_class_init(PrismReferenceClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(PRISM_TYPE_FORM_LIST);
    g_signal_new("chosen", PRISM_TYPE_REFERENCE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/reference.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismReference, reference_search);
    gtk_widget_class_bind_template_child(widget_class, PrismReference, results);
    gtk_widget_class_bind_template_child(widget_class, PrismReference, mnemonic_list);
    gtk_widget_class_bind_template_child(widget_class, PrismReference, selection);
    gtk_widget_class_bind_template_child(widget_class, PrismReference, names);
    gtk_widget_class_bind_template_child(widget_class, PrismReference, mnemonic);
    gtk_widget_class_bind_template_child(widget_class, PrismReference, summary);
    gtk_widget_class_bind_template_child(widget_class, PrismReference, forms);
    gtk_widget_class_bind_template_callback(widget_class, search);
    gtk_widget_class_bind_template_callback(widget_class, show_selected);
    gtk_widget_class_bind_template_callback(widget_class, pass_on);
}

static void set_up_row(GtkListItemFactory *factory, GtkListItem *item)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "width-chars", 11, NULL);
    GtkWidget *summary = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(name, "monospace");
    gtk_box_append(GTK_BOX(box), name);
    gtk_box_append(GTK_BOX(box), summary);
    gtk_list_item_set_child(item, box);
}

static void bind_row(GtkListItemFactory *factory, GtkListItem *item)
{
    const char *name = gtk_string_object_get_string(gtk_list_item_get_item(item));
    GtkWidget *box = gtk_list_item_get_child(item);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(box)), name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)), prism_mnemonic_summary(find(name)));
}

static void prism_reference_init(PrismReference *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    gtk_list_view_set_factory(self->mnemonic_list, factory);
}
