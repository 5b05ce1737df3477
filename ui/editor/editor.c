#include "editor/editor.h"

#include "editor/byte-room.h"
#include "editor/colouring.h"
#include "editor/completion.h"
#include "editor/gutter.h"
#include "editor/header-rows.h"
#include "editor/prose.h"
#include "editor/record-colours.h"
#include "model/paste.h"

#include <glib/gi18n-lib.h>

#define TEXT_GAP 8
/* Assumed until the first frame tells. */
#define USUAL_WIDTH 500

struct _PrismEditor {
    GtkSourceView parent_instance;
    PrismSession *session;
    PrismGutter gutter;
    PrismProgram *wrapped; /* with the lines of --header, or NULL */
    guint margin_tick, room_tick;
    GtkTextMark *scroll_target;
    int scrolled_height;
    int shown_line;
};

G_DEFINE_FINAL_TYPE(PrismEditor, prism_editor, GTK_SOURCE_TYPE_VIEW)

static gboolean scroll(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PrismEditor *self = PRISM_EDITOR(widget);
    int height = gtk_widget_get_height(widget);
    /* A view that has no size yet would scroll the whole text out of sight. */
    if (height == 0)
        return G_SOURCE_CONTINUE;
    /* Once more whenever the last frame brought a new height, as when the run panel opens. */
    if (height == self->scrolled_height) {
        self->scroll_target = NULL;
        return G_SOURCE_REMOVE;
    }
    self->scrolled_height = height;
    double margin = prism_session_get_executing_line(self->session) >= 0 ? 0.15 : 0;
    gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self), self->scroll_target, margin, FALSE, 0, 0);
    return G_SOURCE_CONTINUE;
}

static void show_mark(PrismEditor *self, const char *name)
{
    if (!self->scroll_target)
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll, NULL, NULL);
    self->scroll_target = gtk_text_buffer_get_mark(gtk_text_view_get_buffer(GTK_TEXT_VIEW(self)), name);
    self->scrolled_height = 0;
}

static void show_current_line(PrismEditor *self)
{
    int line = prism_session_get_current_line(self->session);
    gboolean has_moved = line != self->shown_line;
    self->shown_line = line;
    if (has_moved)
        show_mark(self, "insert");
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* An example is read from its first line. */
static void on_loaded(PrismEditor *self)
{
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self)), 0);
    show_mark(self, prism_session_get_example_title(self->session) ? "top" : "insert");
}

static void snapshot_executing_line(GtkTextView *view, int line, GtkSnapshot *snapshot)
{
    int top = 0, height = 0;
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, line);
    gtk_text_view_get_line_yrange(view, &start, &top, &height);
    gtk_snapshot_append_color(snapshot, &PRISM_COLOR_EXECUTING_ROW,
                              &GRAPHENE_RECT_INIT(0, top, gtk_widget_get_width(GTK_WIDGET(view)), height));
}

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
    PrismEditor *self = PRISM_EDITOR(view);
    int executing_line = prism_session_get_executing_line(self->session);
    GTK_TEXT_VIEW_CLASS(prism_editor_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer == GTK_TEXT_VIEW_LAYER_BELOW_TEXT) {
        if (executing_line >= 0)
            snapshot_executing_line(view, executing_line, snapshot);
        return;
    }
    prism_gutter_snapshot(&self->gutter, snapshot);
    if (self->wrapped)
        prism_header_rows_snapshot(&self->gutter, self->wrapped, gtk_text_view_get_left_margin(view), snapshot);
}

/* GtkTextView catches up on its layout as it draws. That can move the scrollbar's slider after this frame's sizes
 * were given out, and GTK would then warn and leave the scrollbar undrawn. */
static void snapshot_view(GtkWidget *widget, GtkSnapshot *snapshot)
{
    GTK_WIDGET_CLASS(prism_editor_parent_class)->snapshot(widget, snapshot);
    GtkWidget *scrollbar = gtk_scrolled_window_get_vscrollbar(GTK_SCROLLED_WINDOW(gtk_widget_get_parent(widget)));
    if (gtk_widget_get_mapped(scrollbar)) {
        GtkAllocation place;
        gtk_widget_get_allocation(scrollbar, &place);
        gtk_widget_size_allocate(scrollbar, &place, -1);
    }
}

static gboolean make_room(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PRISM_EDITOR(widget)->room_tick = 0;
    prism_byte_room_make(&PRISM_EDITOR(widget)->gutter);
    return G_SOURCE_REMOVE;
}

static void queue_room(PrismEditor *self)
{
    if (!self->room_tick)
        self->room_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), make_room, NULL, NULL);
}

static void follow_scrolling(PrismEditor *self)
{
    GtkAdjustment *place = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self));
    if (place)
        g_signal_connect_object(place, "value-changed", G_CALLBACK(queue_room), self, G_CONNECT_SWAPPED);
}

static void place_header(PrismEditor *self)
{
    prism_header_rows_place(&self->gutter, &self->wrapped);
}

static gboolean set_margin(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PrismEditor *self = PRISM_EDITOR(widget);
    self->margin_tick = 0;
    gtk_text_view_set_left_margin(GTK_TEXT_VIEW(self), self->gutter.width + TEXT_GAP);
    place_header(self);
    queue_room(self);
    return G_SOURCE_REMOVE;
}

/* This is called while sizes are being given out, when none may change, so the margin waits for the next frame. */
static void refit(PrismEditor *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    prism_gutter_fit(&self->gutter, gtk_widget_get_width(widget) > 0 ? gtk_widget_get_width(widget) : USUAL_WIDTH);
    if (!self->margin_tick && gtk_text_view_get_left_margin(GTK_TEXT_VIEW(self)) != self->gutter.width + TEXT_GAP)
        self->margin_tick = gtk_widget_add_tick_callback(widget, set_margin, NULL, NULL);
    queue_room(self);
    gtk_widget_queue_draw(widget);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GTK_WIDGET_CLASS(prism_editor_parent_class)->size_allocate(widget, width, height, baseline);
    refit(PRISM_EDITOR(widget));
}

/* Also turns the widget's coordinates into the buffer's. */
static int gutter_line_at(PrismEditor *self, int *x, int *y)
{
    gtk_text_view_window_to_buffer_coords(GTK_TEXT_VIEW(self), GTK_TEXT_WINDOW_WIDGET, *x, *y, x, y);
    return prism_gutter_line_at(&self->gutter, *x, *y);
}

static void on_pressed(PrismEditor *self, int presses, double widget_x, double widget_y, GtkGesture *click)
{
    int x = (int)widget_x, y = (int)widget_y, line = gutter_line_at(self, &x, &y);
    gtk_gesture_set_state(click, line >= 0 ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (line >= 0) {
        prism_gutter_click(&self->gutter, x, line);
        gtk_widget_grab_focus(GTK_WIDGET(self));
    }
}

static void on_motion(PrismEditor *self, double widget_x, double widget_y)
{
    int x = (int)widget_x, y = (int)widget_y;
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), gutter_line_at(self, &x, &y) >= 0 ? "default" : "text");
}

static char *describe_text(PrismEditor *self, int x, int y)
{
    GtkTextIter place;
    if (prism_session_get_busy(self->session) || !gtk_text_view_get_iter_at_location(GTK_TEXT_VIEW(self), &place, x, y))
        return NULL;
    const PrismProblem *problem =
        prism_program_line_problem(prism_session_get_program(self->session), gtk_text_iter_get_line(&place));
    return problem ? g_strdup(problem->diagnostic.message) : NULL;
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    PrismEditor *self = PRISM_EDITOR(widget);
    if (by_keyboard)
        return FALSE;
    int line = gutter_line_at(self, &x, &y);
    g_autofree char *text = line >= 0 ? prism_gutter_describe(&self->gutter, x, line) : describe_text(self, x, y);
    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void paste(GObject *clipboard, GAsyncResult *result, PrismEditor *editor,
                  void (*insert)(PrismSession *, const char *))
{
    g_autoptr(PrismEditor) self = editor;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    if (text)
        insert(self->session, text);
    else
        prism_session_announce(self->session, _("The clipboard holds no text"));
    show_mark(self, "insert");
}

static void on_text_read(GObject *clipboard, GAsyncResult *result, gpointer self)
{
    paste(clipboard, result, self, prism_session_paste);
}

static void on_bytes_read(GObject *clipboard, GAsyncResult *result, gpointer self)
{
    paste(clipboard, result, self, prism_session_paste_bytes);
}

static void paste_clipboard(GtkTextView *view)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(view)), NULL, on_text_read, g_object_ref(view));
}

void prism_editor_paste_bytes(PrismEditor *self)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(GTK_WIDGET(self)), NULL, on_bytes_read, g_object_ref(self));
}

static void prism_editor_finalize(GObject *object)
{
    g_clear_pointer(&PRISM_EDITOR(object)->wrapped, prism_program_unref);
    g_object_unref(PRISM_EDITOR(object)->session);
    G_OBJECT_CLASS(prism_editor_parent_class)->finalize(object);
}

static void prism_editor_class_init(PrismEditorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_editor_finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot_view;
    GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;
    GTK_WIDGET_CLASS(klass)->query_tooltip = query_tooltip;
    GTK_TEXT_VIEW_CLASS(klass)->snapshot_layer = snapshot_layer;
    GTK_TEXT_VIEW_CLASS(klass)->paste_clipboard = paste_clipboard;
}

static void prism_editor_init(PrismEditor *self)
{
    g_object_set(self, "name", "editor", "monospace", TRUE, "highlight-current-line", TRUE, "auto-indent", TRUE,
                 "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE, "pixels-above-lines", 5, "pixels-below-lines", 5,
                 "pixels-inside-wrap", 6, "wrap-mode", GTK_WRAP_WORD_CHAR, "indent", -16, "right-margin", 8,
                 "top-margin", 8, "bottom-margin", 12, "has-tooltip", TRUE, "input-hints",
                 GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Program text"), -1);

    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), click);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
}

GtkWidget *prism_editor_new(PrismSession *session)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(session));
    PrismEditor *self = g_object_new(PRISM_TYPE_EDITOR, "buffer", buffer, NULL);
    GtkSourceView *view = GTK_SOURCE_VIEW(self);
    self->session = g_object_ref(session);
    self->gutter = (PrismGutter){GTK_TEXT_VIEW(self), session};
    refit(self);
    prism_colouring_attach(view, session);
    prism_prose_attach(GTK_TEXT_VIEW(view), session);
    prism_record_colours_attach(GTK_TEXT_VIEW(view), session);
    prism_completion_attach(view, session);

    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_create_mark(buffer, "top", &start, TRUE);
    g_signal_connect(self, "notify::vadjustment", G_CALLBACK(follow_scrolling), NULL);
    g_signal_connect_object(session, "line-changed", G_CALLBACK(show_current_line), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "program-changed", G_CALLBACK(place_header), self, G_CONNECT_SWAPPED);
    static const char *const signals[] = {"program-changed", "breakpoints-changed", "executing-changed",
                                          "notify::busy"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_object(session, signals[i], G_CALLBACK(refit), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
