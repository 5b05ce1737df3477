#include "dropdowns/control-view.h"

#include "dropdowns/mnemonic-picker.h"
#include "dropdowns/register-grid.h"

#include <glib/gi18n-lib.h>

/* A longer list gets a search box. */
#define SEARCH_FROM 12

struct _PrismControlView {
    GtkBox parent;
    PrismControl control;
    const PrismRecipe *recipe;
    PrismMnemonicPicker *picker; /* once it has been wanted */
    GtkLabel *caption;
    GtkWidget *input;
    GArray *choices;
    int chosen;

    gboolean is_updating, is_typing;
};

G_DEFINE_FINAL_TYPE(PrismControlView, prism_control_view, GTK_TYPE_BOX)

static guint chosen_signal, typed_signal;

static void on_selected(PrismControlView *self)
{
    guint at = gtk_drop_down_get_selected(GTK_DROP_DOWN(self->input));
    if (!self->is_updating && self->choices && at < self->choices->len)
        g_signal_emit(self, chosen_signal, 0, g_array_index(self->choices, PrismOffer, at).value);
}

/* Setting a tooltip asks the display server where the pointer is, even if nothing changes. */
static void set_tooltip(PrismControlView *self, const char *text)
{
    if (g_strcmp0(text, gtk_widget_get_tooltip_text(self->input)) != 0)
        gtk_widget_set_tooltip_text(self->input, text);
}

static void mark_entry(PrismControlView *self, gboolean is_good)
{
    (is_good ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(self->input, "error");
    set_tooltip(self, is_good ? NULL : _("Type a number such as 42, -8 or 0x1F, a label, or a sum of them"));
}

static void on_typed(PrismControlView *self)
{
    if (self->is_updating)
        return;
    gboolean is_good = FALSE;
    self->is_typing = TRUE;
    g_signal_emit(self, typed_signal, 0, gtk_editable_get_text(GTK_EDITABLE(self->input)), &is_good);
    self->is_typing = FALSE;
    mark_entry(self, is_good);
}

static void on_picked(PrismControlView *self, int value)
{
    g_signal_emit(self, chosen_signal, 0, value);
}

/* The popover is made when it is first wanted, which keeps it out of the window's start. */
static void prepare_picker(GtkMenuButton *button, void *data)
{
    PrismControlView *self = data;
    if (!self->picker) {
        self->picker = g_object_new(PRISM_TYPE_MNEMONIC_PICKER, NULL);
        g_signal_connect_swapped(self->picker, "picked", G_CALLBACK(on_picked), self);
        gtk_menu_button_set_popover(button, GTK_WIDGET(self->picker));
    }
    prism_mnemonic_picker_reset(self->picker, self->recipe->mode);
}

static void prepare_grid(GtkMenuButton *button, void *data)
{
    PrismControlView *self = data;
    if (!gtk_menu_button_get_popover(button)) {
        GtkWidget *grid = g_object_new(PRISM_TYPE_REGISTER_GRID, NULL);
        g_signal_connect_swapped(grid, "picked", G_CALLBACK(on_picked), self);
        gtk_menu_button_set_popover(button, grid);
    }
    prism_register_grid_fill(PRISM_REGISTER_GRID(gtk_menu_button_get_popover(button)), self->recipe, self->control);
}

PrismLevel prism_control_view_get_limit(PrismControlView *self)
{
    return self->picker ? prism_mnemonic_picker_get_limit(self->picker) : PRISM_LEVEL_NONE;
}

static void set_up_row(PrismControlView *self, GtkListItem *item)
{
    GtkWidget *note = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "hexpand", TRUE, NULL);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 18);
    gtk_widget_add_css_class(note, "note");
    gtk_box_append(GTK_BOX(row), gtk_label_new(NULL));
    gtk_box_append(GTK_BOX(row), note);
    gtk_list_item_set_child(item, row);
}

static void bind_row(PrismControlView *self, GtkListItem *item)
{
    const PrismOffer *choice = g_object_get_data(gtk_list_item_get_item(item), "choice");
    GtkWidget *row = gtk_list_item_get_child(item);
    if (!choice || !self->choices)
        return;
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), choice->text);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), choice->note ? choice->note : "");
    (choice->is_refused ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row, "refused");
    (choice->value == self->chosen ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(row, "chosen");
}

/* A closed dropdown holds only what it shows: making the rows of all forms would hold up every key press. */
static void fill_list(PrismControlView *self)
{
    GtkDropDown *dropdown = GTK_DROP_DOWN(self->input);
    GListModel *store = gtk_drop_down_get_model(dropdown);
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
    GArray *replaced = self->choices;
    guint selected = 0;
    self->choices = prism_recipe_choices(self->recipe, self->control);
    self->chosen = prism_recipe_chosen(self->recipe, self->control);
    for (guint i = 0; i < self->choices->len; i++) {
        PrismOffer *choice = &g_array_index(self->choices, PrismOffer, i);
        g_ptr_array_add(items, gtk_string_object_new(choice->text));
        g_object_set_data(items->pdata[i], "choice", choice);
        selected = choice->value == self->chosen ? i : selected;
    }

    self->is_updating = TRUE;
    g_list_store_splice(G_LIST_STORE(store), 0, g_list_model_get_n_items(store), items->pdata, items->len);
    gtk_drop_down_set_selected(dropdown, selected);
    gtk_drop_down_set_enable_search(dropdown, items->len > SEARCH_FROM);
    self->is_updating = FALSE;
    g_clear_pointer(&replaced, g_array_unref);
}

/* It asks for no room of its own. The style gives each control its width, so that none moves its neighbours. */
static GtkWidget *new_face(void)
{
    return g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                        "hexpand", TRUE, NULL);
}

static void set_up_face(PrismControlView *self, GtkListItem *item)
{
    GtkWidget *label = new_face();
    GtkExpression *string = gtk_property_expression_new(
        GTK_TYPE_STRING_OBJECT, gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"), "string");
    gtk_expression_bind(string, label, "label", item);
    gtk_list_item_set_child(item, label);
}

static GtkWidget *find_part(GtkWidget *widget, GType type)
{
    GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE(widget, type) ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_part(child, type);
    return found;
}

static void choose_searched(PrismControlView *self, GtkEditable *search)
{
    const char *text = gtk_editable_get_text(search);
    guint best = GTK_INVALID_LIST_POSITION;
    for (guint i = 0; self->choices && i < self->choices->len && *text; i++) {
        const char *offered = g_array_index(self->choices, PrismOffer, i).text;
        if (g_ascii_strcasecmp(offered, text) == 0 ||
            (best == GTK_INVALID_LIST_POSITION && g_ascii_strncasecmp(offered, text, strlen(text)) == 0))
            best = i;
    }
    if (best == GTK_INVALID_LIST_POSITION)
        return;
    gtk_editable_set_text(search, "");
    gtk_popover_popdown(GTK_POPOVER(find_part(self->input, GTK_TYPE_POPOVER)));
    gtk_drop_down_set_selected(GTK_DROP_DOWN(self->input), best);
}

/* The keys go to the search box, or else to the present choice. */
static void focus_list(PrismControlView *self, GtkWidget *popover)
{
    GtkWidget *search = find_part(popover, GTK_TYPE_SEARCH_ENTRY), *list = find_part(popover, GTK_TYPE_LIST_VIEW);
    guint chosen = 0;
    while (chosen + 1 < self->choices->len && g_array_index(self->choices, PrismOffer, chosen).value != self->chosen)
        chosen++;
    gtk_widget_activate_action(list, "list.select-item", "(ubb)", chosen, FALSE, FALSE);
    if (gtk_widget_get_mapped(search)) {
        gtk_widget_grab_focus(search);
        return;
    }
    for (GtkWidget *row = gtk_widget_get_first_child(list); row; row = gtk_widget_get_next_sibling(row))
        if (gtk_widget_get_first_child(row) && gtk_widget_has_css_class(gtk_widget_get_first_child(row), "chosen"))
            gtk_widget_grab_focus(row);
}

/* Enter takes the selected row, but Down out of the search box only moves the focus. */
static gboolean select_focused_row(GtkWidget *list, guint key)
{
    GtkWidget *row = gtk_root_get_focus(gtk_widget_get_root(list));
    gboolean takes_row = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;
    if (takes_row && row && gtk_widget_get_parent(row) == list)
        gtk_widget_activate_action(row, "listitem.select", "(bb)", FALSE, FALSE);
    return GDK_EVENT_PROPAGATE;
}

/* GtkDropDown neither gives its search box the keys nor takes Enter or a first Escape in it. */
static void make_keys_direct(PrismControlView *self, GtkWidget *dropdown)
{
    GtkWidget *search = find_part(dropdown, GTK_TYPE_SEARCH_ENTRY), *list = find_part(dropdown, GTK_TYPE_LIST_VIEW);
    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(select_focused_row), list);
    gtk_widget_add_controller(list, keys);
    g_signal_connect_swapped(search, "stop-search", G_CALLBACK(gtk_popover_popdown),
                             find_part(dropdown, GTK_TYPE_POPOVER));
    g_signal_connect_object(search, "activate", G_CALLBACK(choose_searched), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(find_part(dropdown, GTK_TYPE_POPOVER), "show", G_CALLBACK(focus_list), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static GtkWidget *make_dropdown(PrismControlView *self)
{
    GtkWidget *dropdown = gtk_drop_down_new(G_LIST_MODEL(g_list_store_new(GTK_TYPE_STRING_OBJECT)),
                                            gtk_property_expression_new(GTK_TYPE_STRING_OBJECT, NULL, "string"));
    g_autoptr(GtkListItemFactory) face = gtk_signal_list_item_factory_new();
    g_autoptr(GtkListItemFactory) rows = gtk_signal_list_item_factory_new();
    g_signal_connect_object(face, "setup", G_CALLBACK(set_up_face), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(rows, "setup", G_CALLBACK(set_up_row), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(rows, "bind", G_CALLBACK(bind_row), self, G_CONNECT_SWAPPED);

    gtk_drop_down_set_list_factory(GTK_DROP_DOWN(dropdown), rows);
    gtk_drop_down_set_factory(GTK_DROP_DOWN(dropdown), face);
    g_signal_connect_swapped(dropdown, "notify::selected", G_CALLBACK(on_selected), self);

    g_signal_connect_object(find_part(dropdown, GTK_TYPE_POPOVER), "show", G_CALLBACK(fill_list), self,
                            G_CONNECT_SWAPPED);
    make_keys_direct(self, dropdown);
    return dropdown;
}

static GtkWidget *make_menu_button(PrismControlView *self, GtkMenuButtonCreatePopupFunc prepare)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "always-show-arrow", TRUE, "child", new_face(), NULL);
    gtk_widget_set_halign(gtk_widget_get_parent(gtk_menu_button_get_child(GTK_MENU_BUTTON(button))), GTK_ALIGN_FILL);
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), prepare, self, NULL);
    return button;
}

static GtkWidget *make_input(PrismControlView *self)
{
    GtkWidget *input;
    switch (self->control.type) {
    case PRISM_CONTROL_MNEMONIC: return make_menu_button(self, prepare_picker);
    case PRISM_CONTROL_REGISTER:
    case PRISM_CONTROL_BASE:
    case PRISM_CONTROL_INDEX: return make_menu_button(self, prepare_grid);
    case PRISM_CONTROL_VALUE:
    case PRISM_CONTROL_DISPLACEMENT:
        input = g_object_new(GTK_TYPE_ENTRY, "width-chars", 1, "max-width-chars", 1, NULL);
        g_signal_connect_swapped(input, "changed", G_CALLBACK(on_typed), self);
        return input;
    default: return make_dropdown(self);
    }
}

static void update_dropdown(PrismControlView *self)
{
    const PrismRecipe *recipe = self->recipe;
    GListModel *items = gtk_drop_down_get_model(GTK_DROP_DOWN(self->input));
    GtkStringObject *shown = gtk_drop_down_get_selected_item(GTK_DROP_DOWN(self->input));
    g_autofree char *text = prism_recipe_chosen_text(recipe, self->control);
    if (!shown || !g_str_equal(text, gtk_string_object_get_string(shown))) {
        g_autoptr(GtkStringObject) item = gtk_string_object_new(text);
        g_list_store_splice(G_LIST_STORE(items), 0, g_list_model_get_n_items(items), (void **)&item, 1);
        g_clear_pointer(&self->choices, g_array_unref);
    }

    bool lacks_labels = self->control.type == PRISM_CONTROL_TARGET && !recipe->labels->len;
    bool lacks_index =
        self->control.type == PRISM_CONTROL_SCALE && !recipe->instruction.operands[self->control.operand].index;
    bool may_be_cut = self->control.type == PRISM_CONTROL_FORM || self->control.type == PRISM_CONTROL_TARGET;
    set_tooltip(self, lacks_labels ? _("Give a line a label, and it appears here") : may_be_cut ? text : NULL);
    gtk_widget_set_sensitive(self->input, !lacks_index);
}

static void update_entry(PrismControlView *self, const PrismRecipe *recipe)
{
    g_autofree char *text = prism_recipe_typed(recipe, self->control);
    if (self->is_typing)
        return;
    if (!g_str_equal(text, gtk_editable_get_text(GTK_EDITABLE(self->input))))
        gtk_editable_set_text(GTK_EDITABLE(self->input), text);
    mark_entry(self, TRUE);
}

static void set_face(PrismControlView *self, const char *text)
{
    gtk_label_set_text(GTK_LABEL(gtk_menu_button_get_child(GTK_MENU_BUTTON(self->input))), text);
}

void prism_control_view_update(PrismControlView *self, const PrismRecipe *recipe)
{
    const char *caption = prism_recipe_caption(recipe, self->control);
    /* Translators: for a screen reader, a control such as "Base" and its operand's number */
    g_autofree char *spoken = g_strdup_printf(_("%s of operand %u"), caption, self->control.operand + 1);
    gtk_label_set_text(self->caption, caption);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->input), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   self->control.type > PRISM_CONTROL_KIND ? spoken : caption, -1);

    self->recipe = recipe;
    self->is_updating = TRUE;
    if (GTK_IS_DROP_DOWN(self->input)) {
        update_dropdown(self);
    } else if (GTK_IS_ENTRY(self->input)) {
        update_entry(self, recipe);
    } else if (self->control.type != PRISM_CONTROL_MNEMONIC) {
        g_autofree char *name = prism_recipe_chosen_text(recipe, self->control);
        set_face(self, name);
    } else {
        PrismMnemonic mnemonic = recipe->instruction.mnemonic;
        set_face(self, mnemonic ? prism_mnemonics[mnemonic].name : _("Choose…"));
        set_tooltip(self, mnemonic ? prism_mnemonic_summary(mnemonic) : NULL);
    }
    self->is_updating = FALSE;
}

PrismControl prism_control_view_get_control(PrismControlView *self)
{
    return self->control;
}

static void finalize(GObject *object)
{
    PrismControlView *self = PRISM_CONTROL_VIEW(object);
    g_clear_pointer(&self->choices, g_array_unref);

    G_OBJECT_CLASS(prism_control_view_parent_class)->finalize(object);
}

static void dispose(GObject *object)
{
    PRISM_CONTROL_VIEW(object)->is_updating = TRUE; /* a dropdown loses its selection as it goes */
    G_OBJECT_CLASS(prism_control_view_parent_class)->dispose(object);
}

static void prism_control_view_class_init(PrismControlViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    chosen_signal = g_signal_new("chosen", PRISM_TYPE_CONTROL_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                                 1, G_TYPE_INT);
    typed_signal = g_signal_new("typed", PRISM_TYPE_CONTROL_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_BOOLEAN, 1, G_TYPE_STRING);
}

static void prism_control_view_init(PrismControlView *self)
{
    self->caption = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(self->caption), "control-caption");
    gtk_widget_add_css_class(GTK_WIDGET(self), "control");
    gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->caption));
}

PrismControlView *prism_control_view_new(PrismControl control)
{
    PrismControlView *self = g_object_new(PRISM_TYPE_CONTROL_VIEW, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    g_autofree char *name = prism_control_name(control);
    self->control = control;
    self->input = make_input(self);
    gtk_widget_set_name(self->input, name);
    gtk_widget_add_css_class(GTK_WIDGET(self), control.type < PRISM_CONTROL_KIND ? name : strchr(name, '-') + 1);
    if (control.type != PRISM_CONTROL_KIND)
        gtk_widget_add_css_class(GTK_WIDGET(self), "detail");
    gtk_box_append(GTK_BOX(self), self->input);
    return self;
}
