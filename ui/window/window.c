#include "dialogs/toast.h"
#include "dropdowns/builder.h"
#include "inspector/inspector.h"
#include "inspector/presentation.h"
#include "inspector/selection.h"
#include "learning/learn-page.h"
#include "learning/lesson/glance.h"
#include "learning/lesson/stepper.h"
#include "machine/machine-page.h"
#include "running/run-panel.h"
#include "tables/table-slide.h"
#include "tables/tables-page.h"
#include "window/deferred.h"
#include "window/window-private.h"

G_DEFINE_FINAL_TYPE(PrismWindow, prism_window, ADW_TYPE_APPLICATION_WINDOW)

PrismPage *prism_window_get_page(PrismWindow *self)
{
    return self->page;
}

/* As a menu closes, GTK 4.8 turns it back to its first page, which takes the focus, and with it every key. */
static gboolean rescue_focus(GtkWidget *window, GdkFrameClock *clock, gpointer unused)
{
    PrismWindow *self = PRISM_WINDOW(window);
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self)), *editor = prism_page_get_editor(self->page);
    if (focus && !gtk_widget_get_visible(GTK_WIDGET(gtk_widget_get_native(focus))))
        gtk_window_set_focus(GTK_WINDOW(self), gtk_widget_get_mapped(editor) ? editor : NULL);
    return G_SOURCE_REMOVE;
}

static void on_focus_moved(GtkWindow *self)
{
    GtkWidget *focus = gtk_window_get_focus(self);
    if (focus && GTK_IS_POPOVER(gtk_widget_get_native(focus)))
        gtk_widget_add_tick_callback(GTK_WIDGET(self), rescue_focus, NULL, NULL);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    prism_window_follow_size(PRISM_WINDOW(widget), width);
    GTK_WIDGET_CLASS(prism_window_parent_class)->size_allocate(widget, width, height, baseline);
}

static void close_window(PrismPage *page, gpointer self)
{
    prism_window_remember_layout(self);
    prism_page_forget_draft(page);
    gtk_window_destroy(self);
}

static gboolean on_close_request(PrismWindow *self)
{
    prism_page_secure_work(self->page, close_window, self, NULL);
    return GDK_EVENT_STOP;
}

static void prism_window_dispose(GObject *object)
{
    g_signal_handlers_disconnect_by_data(PRISM_WINDOW(object)->session, object);
    G_OBJECT_CLASS(prism_window_parent_class)->dispose(object);
}

static void prism_window_finalize(GObject *object)
{
    g_object_unref(PRISM_WINDOW(object)->session);
    g_object_unref(PRISM_WINDOW(object)->settings);
    G_OBJECT_CLASS(prism_window_parent_class)->finalize(object);
}

static void prism_window_class_init(PrismWindowClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = prism_window_dispose;
    G_OBJECT_CLASS(klass)->finalize = prism_window_finalize;
    widget_class->size_allocate = size_allocate;

    g_type_ensure(PRISM_TYPE_BUILDER);
    g_type_ensure(PRISM_TYPE_DEFERRED);
    g_type_ensure(PRISM_TYPE_GLANCE);
    g_type_ensure(PRISM_TYPE_INSPECTOR);
    g_type_ensure(PRISM_TYPE_LEARN_PAGE);
    g_type_ensure(PRISM_TYPE_MACHINE_PAGE);
    g_type_ensure(PRISM_TYPE_PAGE);
    g_type_ensure(PRISM_TYPE_PRESENTATION);
    g_type_ensure(PRISM_TYPE_RUN_PANEL);
    g_type_ensure(PRISM_TYPE_SELECTION_CARD);
    g_type_ensure(PRISM_TYPE_STEPPER);
    g_type_ensure(PRISM_TYPE_TABLE_SLIDE);
    g_type_ensure(PRISM_TYPE_TABLES_PAGE);
    gtk_widget_class_set_template_from_resource(widget_class, "/org/asmprism/AsmPrism/window.ui");
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, page);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, open_button);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, learn);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, glance);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, mode_button);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, step_button);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, run_or_stop);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, new_button);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, document_name);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, document_facts);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, x86_menu);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, recent_menu);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, toasts);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, views);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, presentation);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, presented_machine);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, table_slide);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, tables);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, slides);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, columns);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, flap);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, rows);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, run_panel);
    gtk_widget_class_bind_template_child(widget_class, PrismWindow, pages);
    gtk_widget_class_bind_template_child_full(widget_class, "new_menu", FALSE, 0);
    gtk_widget_class_bind_template_child_full(widget_class, "main_button", FALSE, 0);
    gtk_widget_class_bind_template_child_full(widget_class, "main_menu", FALSE, 0);
    gtk_widget_class_bind_template_callback(widget_class, on_close_request);
    gtk_widget_class_bind_template_callback(widget_class, on_focus_moved);
    gtk_widget_class_bind_template_callback(widget_class, prism_window_show_program);
}

static void fill_menu(GtkMenuButton *button, gpointer menu)
{
    if (!gtk_menu_button_get_menu_model(button))
        gtk_menu_button_set_menu_model(button, menu);
}

/* A menu's widgets are made when it is first opened. */
static void defer_menu(PrismWindow *self, const char *button, const char *menu)
{
    gtk_menu_button_set_create_popup_func(
        GTK_MENU_BUTTON(gtk_widget_get_template_child(GTK_WIDGET(self), PRISM_TYPE_WINDOW, button)), fill_menu,
        gtk_widget_get_template_child(GTK_WIDGET(self), PRISM_TYPE_WINDOW, menu), NULL);
}

static void prism_window_init(PrismWindow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    defer_menu(self, "new_button", "new_menu");
    defer_menu(self, "main_button", "main_menu");
    self->session = g_object_ref(prism_page_get_session(self->page));
    g_signal_connect_object(self->session, "announced", G_CALLBACK(prism_toast_show), self->toasts, G_CONNECT_SWAPPED);
    gtk_window_set_focus(GTK_WINDOW(self), prism_page_get_editor(self->page));

    prism_page_add_actions(self->page, G_ACTION_MAP(self));
    prism_window_init_flap(self);
    prism_window_init_title(self);
    prism_window_init_pages(self);
    prism_window_init_running(self);
    prism_window_init_mode(self);
    prism_window_init_other_files(self);
}
