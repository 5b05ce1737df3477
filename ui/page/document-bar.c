#include "page/document-bar.h"

#include <glib/gi18n-lib.h>

struct _PrismDocumentBar {
    AdwBin parent_instance;
    GtkMenuButton *charset_button;
    GMenuModel *charsets;
    GtkWidget *disk_notice;
};

G_DEFINE_FINAL_TYPE(PrismDocumentBar, prism_document_bar, ADW_TYPE_BIN)

static void update(PrismDocumentBar *self, PrismFile *file)
{
    PrismSession *session = prism_file_get_session(file);
    const char *charset = prism_session_get_charset(session);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->charset_button)), charset != NULL);
    if (charset)
        gtk_menu_button_set_label(self->charset_button, charset);
    if (charset && !gtk_menu_button_get_menu_model(self->charset_button))
        gtk_menu_button_set_menu_model(self->charset_button, self->charsets);
    gtk_widget_set_visible(self->disk_notice, prism_file_get_changed_on_disk(file));
}

static void set_file(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    g_signal_connect_object(g_value_get_object(value), "changed", G_CALLBACK(update), object, G_CONNECT_SWAPPED);
    update(PRISM_DOCUMENT_BAR(object), g_value_get_object(value));
}

static void prism_document_bar_class_init(PrismDocumentBarClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->set_property = set_file;
    g_object_class_install_property(
        G_OBJECT_CLASS(klass), 1,
        g_param_spec_object("file", NULL, NULL, PRISM_TYPE_FILE, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/document-bar.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismDocumentBar, charset_button);
    gtk_widget_class_bind_template_child(widget_class, PrismDocumentBar, charsets);
    gtk_widget_class_bind_template_child(widget_class, PrismDocumentBar, disk_notice);
}

static void prism_document_bar_init(PrismDocumentBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
