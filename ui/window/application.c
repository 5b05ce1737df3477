#include "window/application.h"

#include "config.h"
#include "dialogs/dialogs.h"
#include "editor/colouring.h"
#include "model/draft.h"
#include "window/accessible-names.h"
#include "window/head-start.h"
#include "window/help.h"
#include "window/shortcuts.h"
#include "window/window.h"

#include <glib/gi18n-lib.h>

struct _PrismApplication {
    AdwApplication parent_instance;
    GSettings *settings;
    char *style_folder;
    GtkCssProvider *zoom_style;
};

G_DEFINE_FINAL_TYPE(PrismApplication, prism_application, ADW_TYPE_APPLICATION)

GSettings *prism_application_get_settings(PrismApplication *self)
{
    return self->settings;
}

static PrismWindow *new_window(PrismApplication *self)
{
    return prism_window_new(GTK_APPLICATION(self), self->settings);
}

/* A window for each piece of work that a crash left behind. */
static void recover(PrismApplication *self)
{
    while (prism_draft_has_orphan()) {
        PrismWindow *window = new_window(self);
        prism_page_recover(prism_window_get_page(window));
        gtk_window_present(GTK_WINDOW(window));
    }
}

static void activate(GApplication *application)
{
    PrismApplication *self = PRISM_APPLICATION(application);
    recover(self);
    GtkWindow *window = gtk_application_get_active_window(GTK_APPLICATION(self));
    if (!window) {
        window = GTK_WINDOW(new_window(self));
        prism_window_greet(PRISM_WINDOW(window));
    }
    gtk_window_present(window);
}

static PrismWindow *find_work_on(PrismApplication *self, GFile *file)
{
    for (GList *link = gtk_application_get_windows(GTK_APPLICATION(self)); link; link = link->next)
        if (PRISM_IS_WINDOW(link->data) && prism_page_has_work_on(prism_window_get_page(link->data), file))
            return link->data;
    return NULL;
}

/* Unsaved work on a file is newer than the file, so its window stands for it. */
static void open_files(GApplication *application, GFile **files, int count, const char *hint)
{
    PrismApplication *self = PRISM_APPLICATION(application);
    recover(self);
    for (int i = 0; i < count; i++) {
        PrismWindow *window = find_work_on(self, files[i]);
        if (!window) {
            window = new_window(self);
            prism_session_load(prism_page_get_session(prism_window_get_page(window)), "");
            prism_page_open(prism_window_get_page(window), files[i], 0);
        }
        gtk_window_present(GTK_WINDOW(window));
    }
}

static void on_new_window(GSimpleAction *action, GVariant *target, gpointer self)
{
    gtk_window_present(GTK_WINDOW(new_window(self)));
}

static void on_zoom(GSimpleAction *action, GVariant *target, gpointer application)
{
    static const int steps[] = {70, 80, 90, 100, 110, 125, 150, 175, 200, 250, 300};
    PrismApplication *self = application;
    int direction = g_variant_get_int32(target), zoom = g_settings_get_int(self->settings, "zoom");
    int last = G_N_ELEMENTS(steps) - 1, step = 0;
    while (step < last && steps[step] < zoom)
        step++;
    g_settings_set_int(self->settings, "zoom", direction ? steps[CLAMP(step + direction, 0, last)] : 100);
}

static void on_help(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_help_show(gtk_application_get_active_window(self), "guide");
}

static void on_shortcuts(GSimpleAction *action, GVariant *target, gpointer self)
{
    prism_help_show(gtk_application_get_active_window(self), "keys");
}

static void on_about(GSimpleAction *action, GVariant *target, gpointer self)
{
    if (gtk_application_get_active_window(self))
        prism_dialog_show_about(GTK_WIDGET(gtk_application_get_active_window(self)));
}

/* Each window asks about its own unsaved work. */
static void on_quit(GSimpleAction *action, GVariant *target, gpointer self)
{
    g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(self));
    for (GList *link = windows; link; link = link->next)
        gtk_window_close(link->data);
}

static void follow_zoom(PrismApplication *self)
{
    int zoom = g_settings_get_int(self->settings, "zoom");
    g_autofree char *css = g_strdup_printf(".zoomed { font-size: %d%%; -gtk-icon-size: %dpx; }", zoom, 16 * zoom / 100);
    gtk_css_provider_load_from_data(self->zoom_style, css, -1);
}

static void follow_style(PrismApplication *self)
{
    g_autofree char *style = g_settings_get_string(self->settings, "style");
    adw_style_manager_set_color_scheme(adw_style_manager_get_default(),
                                       g_str_equal(style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                       : g_str_equal(style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

static void startup(GApplication *application)
{
    static const GActionEntry actions[] = {
        {"new-window", on_new_window}, {"zoom", on_zoom, "i"}, {"shortcuts", on_shortcuts}, {"help", on_help},
        {"about", on_about},           {"quit", on_quit},
    };
    PrismApplication *self = PRISM_APPLICATION(application);
    GThread *fonts = prism_head_start_begin();
    G_APPLICATION_CLASS(prism_application_parent_class)->startup(application);
    prism_colouring_init(self->style_folder);
    prism_names_install();

    g_autoptr(GAction) style = g_settings_create_action(self->settings, "style");
    g_action_map_add_action(G_ACTION_MAP(self), style);
    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    prism_shortcuts_install(GTK_APPLICATION(self));

    self->zoom_style = gtk_css_provider_new();
    g_signal_connect_object(self->settings, "changed::zoom", G_CALLBACK(follow_zoom), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->settings, "changed::style", G_CALLBACK(follow_style), self, G_CONNECT_SWAPPED);
    follow_zoom(self);
    follow_style(self);
    gtk_style_context_add_provider_for_display(gdk_display_get_default(), GTK_STYLE_PROVIDER(self->zoom_style),
                                               GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    prism_head_start_end(fonts);
}

static int handle_local_options(GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("asmprism %s\n", PRISM_VERSION);
    return 0;
}

static void prism_application_finalize(GObject *object)
{
    g_clear_object(&PRISM_APPLICATION(object)->settings);
    g_clear_object(&PRISM_APPLICATION(object)->zoom_style);
    g_free(PRISM_APPLICATION(object)->style_folder);
    G_OBJECT_CLASS(prism_application_parent_class)->finalize(object);
}

static void prism_application_class_init(PrismApplicationClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_application_finalize;
    G_APPLICATION_CLASS(klass)->startup = startup;
    G_APPLICATION_CLASS(klass)->activate = activate;
    G_APPLICATION_CLASS(klass)->open = open_files;
    G_APPLICATION_CLASS(klass)->handle_local_options = handle_local_options;
}

static void prism_application_init(PrismApplication *self)
{
    GApplication *application = G_APPLICATION(self);
    g_application_add_main_option(application, "version", 0, 0, G_OPTION_ARG_NONE, _("Show the version"), NULL);
    g_application_set_option_context_parameter_string(application, _("[FILE…]"));
    g_application_set_option_context_summary(application, _("See why an x86 instruction has the bytes it has"));
}

GtkApplication *prism_application_new(const char *data_folder, GError **error)
{
    prism_head_start_prepare();
    g_autoptr(GSettingsSchemaSource) source =
        g_settings_schema_source_new_from_directory(data_folder, NULL, FALSE, error);
    if (!source)
        return NULL;
    g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, PRISM_APP_ID, FALSE);
    PrismApplication *self =
        g_object_new(PRISM_TYPE_APPLICATION, "application-id", PRISM_APP_ID, "flags", G_APPLICATION_HANDLES_OPEN, NULL);
    self->settings = g_settings_new_full(schema, NULL, NULL);
    self->style_folder = g_build_filename(data_folder, "styles", NULL);
    return GTK_APPLICATION(self);
}
