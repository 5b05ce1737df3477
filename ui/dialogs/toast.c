/* Not an AdwToast: libadwaita 1.2 uses freed memory if one is dismissed while it is still sliding in. */
#include "dialogs/toast.h"

#define SECONDS_SHOWN 5
#define KEY "prism-toast"

#define PRISM_TYPE_TOAST (prism_toast_get_type())
G_DECLARE_FINAL_TYPE(PrismToast, prism_toast, PRISM, TOAST, AdwBin)

struct _PrismToast {
    AdwBin parent_instance;
    GtkRevealer *revealer;
    GtkLabel *label;
    guint timer;
};

G_DEFINE_FINAL_TYPE(PrismToast, prism_toast, ADW_TYPE_BIN)

static void dismiss(PrismToast *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    gtk_revealer_set_reveal_child(self->revealer, FALSE);
}

static gboolean on_timer(gpointer self)
{
    if (gtk_widget_get_state_flags(self) & GTK_STATE_FLAG_PRELIGHT)
        return G_SOURCE_CONTINUE;
    dismiss(self);
    return G_SOURCE_REMOVE;
}

static gboolean on_escape(GtkWidget *overlay, GVariant *arguments, gpointer self)
{
    gboolean was_shown = PRISM_TOAST(self)->timer != 0;
    dismiss(self);
    return was_shown;
}

static void prism_toast_dispose(GObject *object)
{
    g_clear_handle_id(&PRISM_TOAST(object)->timer, g_source_remove);
    G_OBJECT_CLASS(prism_toast_parent_class)->dispose(object);
}

static void prism_toast_class_init(PrismToastClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = prism_toast_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/toast.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismToast, revealer);
    gtk_widget_class_bind_template_child(widget_class, PrismToast, label);
    gtk_widget_class_bind_template_callback(widget_class, dismiss);
}

static void prism_toast_init(PrismToast *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static void attach(GtkOverlay *overlay)
{
    GtkWidget *self = g_object_new(PRISM_TYPE_TOAST, NULL);
    gtk_overlay_add_overlay(overlay, self);
    g_object_set_data(G_OBJECT(overlay), KEY, self);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0), gtk_callback_action_new(on_escape, self, NULL)));
    gtk_widget_add_controller(GTK_WIDGET(overlay), keys);
}

void prism_toast_show(GtkOverlay *overlay, const char *sentence)
{
    if (!g_object_get_data(G_OBJECT(overlay), KEY))
        attach(overlay);
    PrismToast *self = g_object_get_data(G_OBJECT(overlay), KEY);
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add_seconds(SECONDS_SHOWN, on_timer, self);
    gtk_label_set_text(self->label, sentence);
    /* GTK lays a label that wraps out dozens of times, to find its width. */
    gtk_label_set_wrap(self->label, g_utf8_strlen(sentence, -1) > gtk_label_get_max_width_chars(self->label));
    gtk_revealer_set_reveal_child(self->revealer, TRUE);
}
