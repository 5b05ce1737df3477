#include "dropdowns/register-grid.h"

#include <glib/gi18n-lib.h>

#define COLUMNS 8

struct _PrismRegisterGrid {
    GtkPopover parent;
    GtkEditable *register_search;
    GtkViewport *viewport;
    GtkInscription *remark;
    GArray *offers;     /* PrismOffer, in the grid's order */
    GPtrArray *buttons; /* one for each */
    GtkWidget *chosen;
};

G_DEFINE_FINAL_TYPE(PrismRegisterGrid, prism_register_grid, GTK_TYPE_POPOVER)

static guint picked_signal;

static bool has_number(unsigned reg)
{
    return reg != PRISM_NO_REGISTER && prism_registers[reg].group < PRISM_CLASS_POINTER;
}

/* "None" and rip come first, and APX's registers after those that every processor has. */
static int block_of(unsigned reg)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    int group = info->group == PRISM_CLASS_GENERAL && info->number >= 16 ? PRISM_CLASS_POINTER : info->group;
    return has_number(reg) ? group * 4 + info->number / COLUMNS : 0;
}

static int row_of(unsigned reg)
{
    int narrowness = 2 * (64 - prism_registers[reg].size) + prism_register_is_high_byte(reg);
    return has_number(reg) ? block_of(reg) * 256 + narrowness : 0;
}

static int by_place(const void *a, const void *b)
{
    int one = ((const PrismOffer *)a)->value, other = ((const PrismOffer *)b)->value;
    return row_of(one) != row_of(other) ? row_of(one) - row_of(other) : one - other;
}

static const PrismOffer *offer_of(PrismRegisterGrid *self, GtkWidget *button)
{
    guint at = 0;
    return g_ptr_array_find(self->buttons, button, &at) ? &g_array_index(self->offers, PrismOffer, at) : NULL;
}

static void pick(PrismRegisterGrid *self, GtkWidget *button)
{
    int value = offer_of(self, button)->value;
    gtk_popover_popdown(GTK_POPOVER(self));
    g_signal_emit(self, picked_signal, 0, value);
}

static char *describe(const PrismOffer *offer)
{
    if (offer->is_refused)
        return g_strdup(offer->note);
    if (!has_number(offer->value))
        return g_strdup("");
    return g_strdup_printf(_("%s is register number %u."), offer->text, prism_registers[offer->value].number);
}

static void remark_on(GtkEventController *controller)
{
    GtkWidget *button = gtk_event_controller_get_widget(controller);
    PrismRegisterGrid *self = PRISM_REGISTER_GRID(gtk_widget_get_ancestor(button, PRISM_TYPE_REGISTER_GRID));
    g_autofree char *words = describe(offer_of(self, button));
    gtk_inscription_set_text(self->remark, words);
}

static bool is_sought(PrismRegisterGrid *self, const char *name)
{
    const char *typed = gtk_editable_get_text(self->register_search);
    return g_ascii_strncasecmp(name, typed, strlen(typed)) == 0;
}

/* The others stay where they are, since a register is also known by its place. */
static void search(PrismRegisterGrid *self)
{
    for (guint i = 0; i < self->buttons->len; i++)
        gtk_widget_set_sensitive(self->buttons->pdata[i],
                                 is_sought(self, g_array_index(self->offers, PrismOffer, i).text));
}

static void pick_sought(PrismRegisterGrid *self)
{
    const char *typed = gtk_editable_get_text(self->register_search);
    GtkWidget *best = NULL;
    for (guint i = 0; i < self->buttons->len && *typed; i++) {
        const char *name = g_array_index(self->offers, PrismOffer, i).text;
        if (is_sought(self, name) && (!best || strlen(name) == strlen(typed)))
            best = self->buttons->pdata[i];
    }
    if (best)
        pick(self, best);
}

/* A letter goes to the search, wherever in the grid the focus is. */
static gboolean start_search(PrismRegisterGrid *self, guint key, guint code, GdkModifierType modifiers)
{
    gunichar letter = gdk_keyval_to_unicode(key);
    if (!g_unichar_isalpha(letter) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
        return GDK_EVENT_PROPAGATE;
    g_autofree char *text = g_ucs4_to_utf8(&letter, 1, NULL, NULL, NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->register_search));
    gtk_editable_set_text(self->register_search, text);
    gtk_editable_set_position(self->register_search, -1);
    return GDK_EVENT_STOP;
}

static void focus_chosen(PrismRegisterGrid *self)
{
    if (self->chosen)
        gtk_widget_grab_focus(self->chosen);
}

static GtkWidget *add_button(PrismRegisterGrid *self, const PrismOffer *offer)
{
    GtkWidget *button = gtk_button_new_with_label(offer->text);
    g_autofree char *words = describe(offer);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, words, -1);
    if (offer->is_refused)
        gtk_widget_add_css_class(button, "refused");
    GtkEventController *watchers[] = {gtk_event_controller_motion_new(), gtk_event_controller_focus_new()};
    for (size_t i = 0; i < G_N_ELEMENTS(watchers); i++) {
        g_signal_connect(watchers[i], "enter", G_CALLBACK(remark_on), NULL);
        gtk_widget_add_controller(button, watchers[i]);
    }
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(pick), self);
    g_ptr_array_add(self->buttons, button);
    return button;
}

static void add_heading(GtkGrid *grid, int column, int row, const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", column ? 0.5 : 1.0, NULL);
    gtk_widget_add_css_class(label, column ? "number" : "size");
    gtk_grid_attach(grid, label, column, row, 1, 1);
}

/* Returns the row after `row` that the register goes in, with the headings that this needs. */
static int start_row(GtkGrid *grid, int row, unsigned reg, bool starts_block)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    if (!has_number(reg))
        return row + 1;
    row += starts_block;
    for (int column = 0; starts_block && column < COLUMNS; column++) {
        g_autofree char *number = g_strdup_printf("%d", info->number / COLUMNS * COLUMNS + column);
        add_heading(grid, 1 + column, row, number);
    }
    if (starts_block && info->group == PRISM_CLASS_GENERAL && info->number >= 16)
        add_heading(grid, 0, row, "APX");
    g_autofree char *size = g_strdup_printf(_("%d-bit"), 8 * info->size);
    if (info->size)
        add_heading(grid, 0, row + 1, prism_register_is_high_byte(reg) ? _("high byte") : size);
    return row + 1;
}

void prism_register_grid_fill(PrismRegisterGrid *self, const PrismRecipe *recipe, PrismControl control)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 2, NULL);
    gtk_viewport_set_child(self->viewport, GTK_WIDGET(grid));
    g_ptr_array_set_size(self->buttons, 0);
    gtk_editable_set_text(self->register_search, "");
    g_clear_pointer(&self->offers, g_array_unref);
    self->offers = prism_recipe_choices(recipe, control);
    g_array_sort(self->offers, by_place);

    int row = -1, chosen = prism_recipe_chosen(recipe, control);
    for (guint i = 0; i < self->offers->len; i++) {
        const PrismOffer *offer = &g_array_index(self->offers, PrismOffer, i);
        if (i == 0 || row_of(offer->value) != row_of(offer[-1].value))
            row = start_row(grid, row, offer->value, i == 0 || block_of(offer->value) != block_of(offer[-1].value));
        int column = has_number(offer->value) ? prism_registers[offer->value].number % COLUMNS : (int)i;
        GtkWidget *button = add_button(self, offer);
        gtk_grid_attach(grid, button, 1 + column, row, 1, 1);
        if (offer->value == chosen) {
            gtk_widget_add_css_class(button, "suggested-action");
            self->chosen = button;
        }
    }
    GtkEventController *keys = gtk_event_controller_key_new();
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(start_search), self);
    gtk_widget_add_controller(GTK_WIDGET(grid), keys);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&PRISM_REGISTER_GRID(object)->offers, g_array_unref);
    g_ptr_array_unref(PRISM_REGISTER_GRID(object)->buttons);
    G_OBJECT_CLASS(prism_register_grid_parent_class)->finalize(object);
}

static void prism_register_grid_class_init(PrismRegisterGridClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    picked_signal = g_signal_new("picked", PRISM_TYPE_REGISTER_GRID, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 1, G_TYPE_INT);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/register-grid.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterGrid, register_search);
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterGrid, viewport);
    gtk_widget_class_bind_template_child(widget_class, PrismRegisterGrid, remark);
    gtk_widget_class_bind_template_callback(widget_class, focus_chosen);
    gtk_widget_class_bind_template_callback(widget_class, search);
    gtk_widget_class_bind_template_callback(widget_class, pick_sought);
    gtk_widget_class_bind_template_callback(widget_class, gtk_popover_popdown);
}

static void prism_register_grid_init(PrismRegisterGrid *self)
{
    self->buttons = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
