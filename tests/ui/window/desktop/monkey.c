/* Random keys and clicks must bring no crash and no critical. ASMPRISM_SEED chooses others. */
#include "desktop.h"

#include "ui/support/leaks.h"
#include "window/window.h"

enum {
    INPUTS = 2000,
    MOST_WINDOWS = 2
};

#define PICK(random, choices) ((choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))])

static const char *const texts[] = {"m o v space e a x comma 1 Return",
                                    "a d d space r a x comma r c x Return",
                                    "t o p colon Return",
                                    "j n z space t o p Return",
                                    "r e t Return",
                                    "d b space 4 8 comma 9 0 Return",
                                    "4 8 8 9 e 5",
                                    "v p a",
                                    "b i t s space 1 6 Return",
                                    "semicolon space x",
                                    "bracketleft r s p plus 8 bracketright"};
static const char *const moves[] = {"Up",         "Down",   "Left",     "Right",  "Home",   "End",       "Tab",
                                    "shift+Tab",  "Return", "space",    "Escape", "Escape", "BackSpace", "Delete",
                                    "shift+Down", "ctrl+a", "ctrl+c",   "ctrl+x", "ctrl+v", "ctrl+z",    "ctrl+shift+z",
                                    "ctrl+space", "alt+Up", "alt+Down", "Next",   "Prior",  "Menu",      "F10"};

/* A file chooser could replace any file, and the About window links to the web, so no input reaches them. */
static gboolean is_out_of_bounds(gpointer window)
{
    return GTK_IS_FILE_CHOOSER(window) || ADW_IS_ABOUT_WINDOW(window);
}

static unsigned presses_heard;

static gboolean on_event(GtkEventController *controller, GdkEvent *event)
{
    GdkEventType type = gdk_event_get_event_type(event);
    gboolean is_press = type == GDK_KEY_PRESS || type == GDK_BUTTON_PRESS;
    presses_heard += is_press;
    return is_press && is_out_of_bounds(gtk_event_controller_get_widget(controller));
}

static void guard(GtkWidget *window)
{
    GtkEventController *first = gtk_event_controller_legacy_new();
    gtk_event_controller_set_propagation_phase(first, GTK_PHASE_CAPTURE);
    g_signal_connect(first, "event", G_CALLBACK(on_event), NULL);
    gtk_widget_add_controller(window, first);
}

static void guard_new_windows(GListModel *windows, guint position, guint removed, guint added)
{
    for (guint i = position; i < position + added; i++) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        /* It is still being built, and not yet of its final type. */
        g_signal_connect(window, "realize", G_CALLBACK(guard), NULL);
    }
}

static gulong start_guarding(void)
{
    return g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(guard_new_windows), NULL);
}

static void add_targets(GtkWidget *widget, GPtrArray *targets)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    if ((gtk_widget_get_focusable(widget) || !gtk_widget_get_first_child(widget)) && gtk_widget_get_width(widget) > 0)
        g_ptr_array_add(targets, widget);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child; child = gtk_widget_get_next_sibling(child))
        add_targets(child, targets);
}

/* Mostly within an open menu, since a click beside it only closes it. */
static GtkWidget *any_widget(GRand *random, GtkWindow *window)
{
    GtkWidget *focus = gtk_window_get_focus(window);
    gboolean stays = focus && gtk_widget_get_mapped(focus) && g_rand_int_range(random, 0, 5) > 0;
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    add_targets(stays ? GTK_WIDGET(gtk_widget_get_native(focus)) : GTK_WIDGET(window), targets);
    return targets->len > 0 ? targets->pdata[g_rand_int_range(random, 0, targets->len)] : GTK_WIDGET(window);
}

static char *aim_into(GRand *random, GtkWidget *target)
{
    double across = g_rand_double(random);
    return desktop_aim(target, across, g_rand_double(random));
}

/* As xdotool spells it. */
static char *any_shortcut(GRand *random)
{
    GtkApplication *application = GTK_APPLICATION(g_application_get_default());
    g_auto(GStrv) actions = gtk_application_list_action_descriptions(application);
    const char *action = actions[g_rand_int_range(random, 0, g_strv_length(actions))];
    g_auto(GStrv) keys = gtk_application_get_accels_for_action(application, action);
    GString *key = g_string_new(keys[0]);
    g_string_replace(key, "<", "", 0);
    g_string_replace(key, ">", "+", 0);
    return g_string_free(key, FALSE);
}

/* Returns how many keys and clicks it sent. */
static unsigned act(GRand *random, GtkWindow *window)
{
    int kind = g_rand_int_range(random, 0, 100);
    int times = g_rand_int_range(random, 0, 4) ? 1 : g_rand_int_range(random, 2, 12);
    g_autofree char *shortcut = any_shortcut(random);
    GtkWidget *target = any_widget(random, window);
    g_autofree char *aim = aim_into(random, target);
    /* GDK cannot place a menu for a window that was dragged off the screen. */
    gboolean may_drag = !gtk_widget_get_ancestor(target, GTK_TYPE_WINDOW_HANDLE);
    /* A window takes long to make. */
    int shortcut_times = g_str_has_suffix(shortcut, "+n") ? 1 : times;
    if (kind < 20) {
        const char *text = PICK(random, texts);
        g_auto(GStrv) keys = g_strsplit(text, " ", -1);
        desktop_send("key --delay 0 %s", text);
        return g_strv_length(keys);
    }
    if (kind < 45) {
        desktop_send("key --delay 0 --repeat %d %s", times, PICK(random, moves));
    } else if (kind < 62) {
        desktop_send("key --delay 0 --repeat %d %s", times = shortcut_times, shortcut);
    } else if (kind < 63) {
        /* Long enough for the server to repeat it. */
        const char *held = g_rand_boolean(random) && !g_str_has_suffix(shortcut, "+n") ? shortcut : PICK(random, moves);
        desktop_send("keydown %s sleep 0.8 keyup %s", held, held);
        return 1;
    } else if (kind < 66 && may_drag) {
        g_autofree char *to = aim_into(random, any_widget(random, window));
        desktop_send("%s mousedown 1 %s", aim, to);
        desktop_send("mouseup 1");
        return 1;
    } else {
        static const int buttons[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 4, 5};
        desktop_send("%s click --delay 0 --repeat %d %d", aim, times = MIN(times, 3), PICK(random, buttons));
    }
    return times;
}

static void answer(GRand *random, GtkWindow *window)
{
    static const char *const names[] = {NULL, "a.asm", "b.asm", "c.bin"};
    const char *name = PICK(random, names);
    if (!GTK_IS_FILE_CHOOSER(window)) {
        gtk_window_close(window);
        harness_settle();
        return;
    }
    gboolean wants_file =
        gtk_file_chooser_get_action(GTK_FILE_CHOOSER(window)) != GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
    g_autofree char *path = name && wants_file ? support_path(name) : NULL;
    harness_choose_file(path);
}

/* The newest window, once the choosers are answered, a dialog has had its time, and the main windows are neither none
 * nor too many. */
static GtkWindow *tidy_up(GRand *random)
{
    GList *all = gtk_application_get_windows(GTK_APPLICATION(g_application_get_default()));
    if (g_list_length(all) > MOST_WINDOWS)
        desktop_close_all();
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i > 0; i--) {
        g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i - 1);
        if (!gtk_widget_get_mapped(GTK_WIDGET(window)))
            continue;
        gboolean lingers = !PRISM_IS_WINDOW(window) && g_rand_int_range(random, 0, 12) == 0;
        if (!is_out_of_bounds(window) && !lingers)
            return window;
        answer(random, window);
        return tidy_up(random);
    }
    return desktop_open_window(NULL);
}

static void test_choosers_are_guarded(void)
{
    gulong guarding = start_guarding();
    GtkWindow *window = desktop_open_window("nop");
    harness_activate(window, "win.save");
    GtkWindow *chooser = harness_find_chooser();
    harness_wait_until(gtk_window_is_active(chooser));
    desktop_send("key x Return alt+s Escape");
    desktop_click(harness_find(chooser, "Save"));
    g_autofree char *name = gtk_file_chooser_get_current_name(GTK_FILE_CHOOSER(chooser));
    g_assert_cmpstr(name, ==, "program.asm");
    g_assert_true(gtk_widget_get_visible(GTK_WIDGET(chooser)));
    harness_choose_file(NULL);
    g_signal_handler_disconnect(gtk_window_get_toplevels(), guarding);
    desktop_close_all();
}

/* GDK 4.8 finds no monitor for a menu whose button was scrolled off the screen, says so, and goes on. */
static gboolean is_fatal(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    return !g_str_has_prefix(message, "gdk_monitor_get_");
}

static void log_if_fatal(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    g_log_default_handler(domain, is_fatal(domain, level, message, data) ? level : G_LOG_LEVEL_MESSAGE, message, data);
}

static void test_monkey(void)
{
    const char *seed = g_getenv("ASMPRISM_SEED");
    g_autoptr(GRand) random = g_rand_new_with_seed(seed ? g_ascii_strtoull(seed, NULL, 10) : 1);
    g_free(support_write("a.asm", "top: dec ecx ; z\xe4hlen\r\njnz top\r\nret\r\n", -1));
    g_free(support_write("b.asm", "  0x000: 30f005000000 | irmovl $5, %eax\n  0x006: 00           | halt\n", -1));
    g_free(support_write("c.bin", "\x48\x89\xe5\xc3", -1));
    /* GTK warns about its own bookkeeping when input comes this fast. */
    GLogLevelFlags fatal = g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
    guint handler = g_log_set_handler("Gdk", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_if_fatal, NULL);
    g_test_log_set_fatal_handler(is_fatal, NULL);
    /* A window that is minimized would get no more input. */
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", TRUE, "gtk-decoration-layout", ":close",
                 "gtk-titlebar-right-click", "none", "gtk-titlebar-double-click", "none", NULL);
    gulong guarding = start_guarding();

    leaks_excuse_all();
    unsigned edited = 0;
    /* A click on what is scrolled out of view arrives nowhere, so it may take more. */
    for (unsigned sent = 0; sent < (presses_heard > INPUTS / 2 ? INPUTS : 2 * INPUTS);) {
        GtkWindow *window = tidy_up(random);
        edited += PRISM_IS_WINDOW(window) && prism_session_get_modified(harness_get_session(window));
        sent += act(random, window);
    }
    /* The keys did arrive. */
    g_assert_cmpuint(edited, >, 0);
    g_test_message("%u presses arrived", presses_heard);
    g_assert_cmpuint(presses_heard, >, INPUTS / 2);

    tidy_up(random);
    g_signal_handler_disconnect(gtk_window_get_toplevels(), guarding);
    desktop_close_all();
    leaks_count_again();
    g_log_remove_handler("Gdk", handler);
    g_log_set_always_fatal(fatal);
}

void add_monkey_tests(void)
{
    g_test_add_func("/monkey/choosers-are-guarded", test_choosers_are_guarded);
    g_test_add_func("/monkey/keys-and-clicks", test_monkey);
}
