/* The harness's environment, windows and waiting. Finding and using widgets is in widgets.c. */
#include "ui/support/harness.h"

#include "config.h"
#include "formats/output.h"
#include "learning/study/progress-file.h"
#include "ui/support/leaks.h"
#include "window/application.h"
#include "window/window.h"

static GtkApplication *application;

static void keep_off_the_desktop(void)
{
    static const char *const variables[][2] = {
        {"ADW_DISABLE_PORTAL", "1"},
        {"DBUS_SESSION_BUS_ADDRESS", "disabled:"},
        {"GDK_BACKEND", "x11"},
        {"GIO_USE_VFS", "local"},
        {"GIO_USE_VOLUME_MONITOR", "unix"},
        {"GSETTINGS_BACKEND", "memory"},
        {"GSK_RENDERER", "cairo"},
        {"GTK_A11Y", "test"},
        {"GTK_IM_MODULE", "simple"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        g_setenv(variables[i][0], variables[i][1], TRUE);
}

void harness_init(int *argc, char ***argv)
{
    keep_off_the_desktop();
    support_init(argc, argv);

    g_autoptr(GError) error = NULL;
    application = prism_application_new(HARNESS_DATA_FOLDER, &error);
    g_assert_no_error(error);
    g_application_set_flags(G_APPLICATION(application), G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
    g_application_register(G_APPLICATION(application), NULL, &error);
    g_assert_no_error(error);
    leaks_excuse_file_choosers();
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink", FALSE, NULL);
}

static void present(GtkWindow *window)
{
    gtk_window_present(window);
    harness_wait_until(gtk_widget_get_width(GTK_WIDGET(window)) > 0);
    harness_settle();
}

GtkWindow *harness_open_window(const char *text)
{
    GSettings *settings = prism_application_get_settings(PRISM_APPLICATION(application));
    g_autoptr(GSettingsSchema) schema = NULL;
    g_object_get(settings, "settings-schema", &schema, NULL);
    g_auto(GStrv) keys = g_settings_schema_list_keys(schema);
    for (char **key = keys; *key && !gtk_application_get_windows(application); key++)
        g_settings_reset(settings, *key);

    PrismWindow *window = prism_window_new(application, settings);
    if (text)
        prism_session_load(prism_page_get_session(prism_window_get_page(window)), text);
    present(GTK_WINDOW(window));
    return GTK_WINDOW(window);
}

PrismSession *harness_get_session(GtkWindow *window)
{
    return prism_page_get_session(prism_window_get_page(PRISM_WINDOW(window)));
}

void harness_forget_progress(void)
{
    g_autofree char *path = prism_progress_file_path();
    unlink(path);
}

PrismSession *harness_new_session(const char *text)
{
    PrismSession *session = prism_session_new();
    prism_session_load(session, text);
    return session;
}

GtkWindow *harness_show(GtkWidget *widget)
{
    GtkWindow *window = GTK_WINDOW(gtk_window_new());
    gtk_window_set_default_size(window, 780, 700);
    gtk_window_set_child(window, widget);
    present(window);
    return window;
}

static void count_down(gpointer alive, GObject *freed)
{
    --*(int *)alive;
}

/* GTK keeps pointers to many widgets, so LeakSanitizer does not see when one is lost. */
static void count_widgets(GtkWidget *widget, int *alive)
{
    /* GTK itself loses a widget that is hidden while it has the focus, as the builder's controls can be. */
    const char *type = G_OBJECT_TYPE_NAME(widget);
    if (GTK_IS_WINDOW(widget) || (g_str_has_prefix(type, "Prism") && !g_str_equal(type, "PrismControlView"))) {
        ++*alive;
        g_object_weak_ref(G_OBJECT(widget), count_down, alive);
    }
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        count_widgets(child, alive);
}

void harness_close(GtkWindow *window)
{
    if (PRISM_IS_WINDOW(window))
        prism_page_forget_draft(prism_window_get_page(PRISM_WINDOW(window)));
    int widgets_alive = 0;
    count_widgets(GTK_WIDGET(window), &widgets_alive);
    gtk_window_destroy(window);
    harness_wait_until(widgets_alive == 0);
}

static gboolean wake(gpointer data)
{
    return G_SOURCE_CONTINUE;
}

void harness_keep_waiting(gint64 start, const char *what)
{
    if (g_get_monotonic_time() - start > G_TIME_SPAN_MINUTE)
        g_error("waited in vain: %s", what);
    /* Some conditions, such as a file's contents, change with no event. */
    guint timer = g_timeout_add(20, wake, NULL);
    g_main_context_iteration(NULL, TRUE);
    g_source_remove(timer);
}

static gboolean doze(gpointer data)
{
    g_usleep(1000);
    return G_SOURCE_CONTINUE;
}

guint harness_pause_measuring(void)
{
    return g_idle_add_full(GTK_TEXT_VIEW_PRIORITY_VALIDATE - 1, doze, NULL, NULL);
}

static void drain(void)
{
    /* Bounded, since an animation or a long job may never leave the loop empty. */
    for (int i = 0; i < 1000 && g_main_context_iteration(NULL, FALSE); i++)
        continue;
}

static void count_frame(int *frames)
{
    ++*frames;
}

static void wait_for_frame(GtkWidget *window)
{
    g_autoptr(GdkFrameClock) clock = g_object_ref(gtk_widget_get_frame_clock(window));
    int frames = 0;
    gulong handler = g_signal_connect_swapped(clock, "after-paint", G_CALLBACK(count_frame), &frames);
    gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    harness_wait_until(frames > 0 || !gtk_widget_get_mapped(window));
    if (g_signal_handler_is_connected(clock, handler))
        g_signal_handler_disconnect(clock, handler);
}

void harness_settle(void)
{
    drain();
    GList *windows = gtk_window_list_toplevels();
    g_list_foreach(windows, (GFunc)(GCallback)g_object_ref, NULL);
    for (GList *link = windows; link; link = link->next)
        if (gtk_widget_get_mapped(link->data))
            wait_for_frame(link->data);
    g_list_free_full(windows, g_object_unref);
    drain();
}

void harness_assert_text(PrismSession *session, const char *expected)
{
    g_autofree char *text = prism_session_dup_text(session);
    g_assert_cmpstr(text, ==, expected);
}

void harness_assert_bytes(PrismSession *session, const char *expected_hex)
{
    prism_session_catch_up(session);
    const PrismProgram *program = prism_session_get_program(session);
    if (program->error_count > 0)
        g_error("line %u: %s, in:\n%s", program->problems[0].diagnostic.line, program->problems[0].diagnostic.message,
                program->text);
    g_autoptr(GBytes) bytes = prism_output(program, PRISM_OUTPUT_BINARY);
    g_autofree char *hex = support_hex(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_assert_cmpstr(hex, ==, expected_hex);
}

void harness_resize(GtkWindow *window, int width, int height)
{
    /* With no window manager, a size is only taken up as the window appears. */
    gtk_widget_hide(GTK_WIDGET(window));
    gtk_window_set_default_size(window, width, height);
    present(window);
    harness_settle();
}

static GskRenderNode *snapshot_widget(GtkWidget *widget)
{
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(widget);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, gdk_paintable_get_intrinsic_width(paintable),
                           gdk_paintable_get_intrinsic_height(paintable));
    return gtk_snapshot_free_to_node(snapshot);
}

void harness_screenshot(gpointer widget, const char *path)
{
    g_autoptr(GskRenderNode) node = NULL;
    harness_settle();
    harness_settle();
    harness_wait_until((node = snapshot_widget(widget)) != NULL);
    GskRenderer *renderer = gtk_native_get_renderer(gtk_widget_get_native(widget));
    g_autoptr(GdkTexture) texture = gsk_renderer_render_texture(renderer, node, NULL);
    g_assert_true(gdk_texture_save_to_png(texture, path));
}
