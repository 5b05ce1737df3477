#include "page/trail.h"

#include "model/destination.h"
#include "model/edits.h"
#include "overview/path-bar.h"
#include "page/page-private.h"

#include <glib/gi18n-lib.h>

#define BUTTON_BACK 8
#define BUTTON_FORWARD 9

typedef enum {
    BACK = -1,
    STAY,
    FORWARD,
    ONWARD, /* to a new visit, in place of those ahead */
} TrailStep;

struct PrismTrail {
    PrismPage *page;
    GActionMap *actions; /* the window's */
    GArray *visits;      /* PrismDestination; the one at `current` is out of date until it is left */
    unsigned current;

    /* The move that is under way. It counts once the text is there, since the user may keep edits instead. */
    TrailStep step;
    PrismDestination left;
    PrismDestination wanted;
    gboolean is_loading, awaits_program;
};

static void enable(PrismTrail *self, const char *action, gboolean is_enabled)
{
    g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(self->actions, action)), is_enabled);
}

static void show_ways(PrismTrail *self)
{
    enable(self, "back", self->current > 0);
    enable(self, "forward", self->current + 1 < self->visits->len);
    enable(self, "callers", prism_file_get_function(self->page->file) != NULL);
}

static void go_to_wanted_line(PrismTrail *self)
{
    PrismSession *session = self->page->session;
    if (!self->awaits_program || prism_session_get_busy(session))
        return;
    self->awaits_program = FALSE;
    int line = self->wanted.line;
    if (line < 0)
        line = (int)prism_program_line_at(prism_session_get_program(session), self->wanted.address);
    prism_session_set_current_line(session, line);
}

static void arrive(PrismTrail *self)
{
    g_array_index(self->visits, PrismDestination, self->current) = self->left;
    self->current += self->step == ONWARD ? 1 : self->step;
    if (self->step == ONWARD)
        g_array_set_size(self->visits, self->current + 1);
    self->awaits_program = TRUE;
    go_to_wanted_line(self);
    show_ways(self);
    gtk_widget_grab_focus(self->page->editor);
}

/* By its address where that holds, since a function may come back in another syntax. */
static PrismDestination current_place(PrismPage *page)
{
    int line = prism_session_get_current_line(page->session);
    return (PrismDestination){prism_file_get_function(page->file),
                              prism_program_line_address(prism_session_get_program(page->session), line),
                              prism_file_is_as_compiled(page->file) ? -1 : line};
}

static void load_function(PrismPage *page, gpointer opening)
{
    page->trail->is_loading = TRUE;
    prism_file_adopt(page->file, opening);
    page->trail->is_loading = FALSE;
    arrive(page->trail);
}

/* Within a text that was edited, an address is found by showing the function afresh. */
static void move(PrismTrail *self, PrismDestination wanted, TrailStep step)
{
    PrismPage *page = self->page;
    self->step = step;
    self->wanted = wanted;
    self->left = current_place(page);
    prism_job_drop(&page->opening);
    prism_page_show(page);
    if (!wanted.function ||
        (wanted.function == self->left.function && (wanted.line >= 0 || prism_file_is_as_compiled(page->file))))
        arrive(self);
    else
        prism_page_open_function(page, wanted.function, prism_session_get_syntax(page->session), load_function);
}

gboolean prism_trail_follow(PrismTrail *self)
{
    PrismDestination destination;
    if (!prism_find_destination(self->page->file, &destination))
        return FALSE;
    move(self, destination, ONWARD);
    return TRUE;
}

void prism_page_set_syntax(PrismPage *self, PrismSyntax syntax)
{
    if (!prism_file_is_as_compiled(self->file)) {
        prism_session_set_syntax(self->session, syntax);
        return;
    }
    self->trail->step = STAY;
    self->trail->wanted = current_place(self);
    prism_page_open_function(self, prism_file_get_function(self->file), syntax, load_function);
}

static void on_follow(GSimpleAction *action, GVariant *target, gpointer data)
{
    PrismTrail *self = data;
    if (!prism_trail_follow(self))
        prism_session_announce(self->page->session, _("This line leads to no code that is here"));
}

static void on_show_address(GSimpleAction *action, GVariant *target, gpointer data)
{
    PrismTrail *self = data;
    PrismBinary *binary = prism_file_get_binary(self->page->file);
    uint64_t address = g_variant_get_uint64(target);
    const PrismBinaryFunction *function = binary ? prism_binary_function_at(binary, address) : NULL;
    if (function)
        move(self, (PrismDestination){function, address, -1}, ONWARD);
}

static void on_step(GSimpleAction *action, GVariant *target, gpointer data)
{
    PrismTrail *self = data;
    TrailStep step = g_str_equal(g_action_get_name(G_ACTION(action)), "back") ? BACK : FORWARD;
    move(self, g_array_index(self->visits, PrismDestination, self->current + step), step);
}

static void on_callers(GSimpleAction *action, GVariant *target, gpointer data)
{
    PrismPage *page = ((PrismTrail *)data)->page;
    prism_page_show(page);
    prism_path_bar_show_callers(PRISM_PATH_BAR(adw_bin_get_child(page->path_bar)));
}

static void on_loaded(PrismTrail *self)
{
    PrismPage *page = self->page;
    if (prism_file_get_binary(page->file) && !adw_bin_get_child(page->path_bar))
        adw_bin_set_child(page->path_bar, GTK_WIDGET(prism_path_bar_new(page->file)));
    self->awaits_program = FALSE;
    if (self->is_loading)
        return;
    g_array_set_size(self->visits, 1);
    self->current = 0;
    show_ways(self);
}

static void follow_at(PrismTrail *self, GtkWidget *from, double x, double y)
{
    GtkTextView *view = GTK_TEXT_VIEW(self->page->editor);
    graphene_point_t point;
    GtkTextIter line;
    int buffer_y;
    if (!gtk_widget_compute_point(from, GTK_WIDGET(view), &GRAPHENE_POINT_INIT((float)x, (float)y), &point))
        return;
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, 0, (int)point.y, NULL, &buffer_y);
    gtk_text_view_get_line_at_y(view, &line, buffer_y, NULL);
    prism_session_set_current_line(self->page->session, gtk_text_iter_get_line(&line));
    on_follow(NULL, NULL, self);
}

static void on_pressed(PrismTrail *self, int presses, double x, double y, GtkEventController *click)
{
    guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));
    bool steps = button == BUTTON_BACK || button == BUTTON_FORWARD;
    bool follows =
        button == GDK_BUTTON_PRIMARY && gtk_event_controller_get_current_event_state(click) & GDK_CONTROL_MASK;
    gtk_gesture_set_state(GTK_GESTURE(click),
                          steps || follows ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (steps)
        g_action_group_activate_action(G_ACTION_GROUP(self->actions), button == BUTTON_BACK ? "back" : "forward", NULL);
    else if (follows)
        follow_at(self, gtk_event_controller_get_widget(click), x, y);
}

PrismTrail *prism_trail_new(PrismPage *page, GActionMap *map)
{
    static const GActionEntry actions[] = {
        {"follow", on_follow},   {"show-address", on_show_address, "t"}, {"back", on_step}, {"forward", on_step},
        {"callers", on_callers},
    };
    PrismTrail *self = g_new(PrismTrail, 1);
    *self = (PrismTrail){page, map, g_array_new(FALSE, TRUE, sizeof(PrismDestination))};
    g_action_map_add_action_entries(map, actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(page->session, "loaded", G_CALLBACK(on_loaded), self);
    g_signal_connect_data(page->session, "line-changed", G_CALLBACK(go_to_wanted_line), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    GtkGesture *click = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(gtk_widget_get_parent(page->editor), GTK_EVENT_CONTROLLER(click));
    on_loaded(self);
    return self;
}

void prism_trail_free(PrismTrail *self)
{
    g_signal_handlers_disconnect_by_data(self->page->session, self);
    g_array_unref(self->visits);
    g_free(self);
}
