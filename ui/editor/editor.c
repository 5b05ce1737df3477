#include "editor/editor.h"

#include "editor/branch-arrows.h"
#include "editor/byte-room.h"
#include "editor/colouring.h"
#include "editor/completion.h"
#include "editor/gutter.h"
#include "editor/indenting.h"
#include "editor/long-lines.h"
#include "editor/row-drawing.h"
#include "editor/row-keys.h"
#include "editor/scrolling.h"
#include "model/observer.h"
#include "model/paste.h"
#include "model/walk.h"
#include "program/outline.h"

#include <glib/gi18n-lib.h>

/* Assumed until the first frame tells. */
#define USUAL_WIDTH 500

struct _PrismEditor {
    GtkSourceView parent_instance;
    PrismSession *session;
    PrismGutter gutter;
    PrismBranchArrows arrows;
    PrismRows *rows;
    PrismScrolling scrolling;
    char *sought;
    guint margin_tick, room_tick;
    int shown_line;
};

G_DEFINE_FINAL_TYPE(PrismEditor, prism_editor, GTK_SOURCE_TYPE_VIEW)

static void show_current_line(PrismEditor *self)
{
    int line = prism_session_get_current_line(self->session);
    gboolean has_moved = line != self->shown_line;
    self->shown_line = line;
    if (has_moved)
        prism_scrolling_show_cursor(&self->scrolling);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Also if the cursor was there already, since the first step may take some of the view's room. */
static void show_executing_line(PrismEditor *self)
{
    if (prism_session_get_executing_line(self->session) >= 0)
        prism_scrolling_show_cursor(&self->scrolling);
}

/* GTK scrolls to where the cursor would be if its line had no gaps. */
static void follow_cursor(PrismEditor *self, GParamSpec *spec, GtkTextBuffer *buffer)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
    if (prism_long_lines_is_past_gap(&cursor))
        prism_scrolling_show_cursor(&self->scrolling);
}

/* An example is read from its first line. */
static void on_loaded(PrismEditor *self)
{
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self)), 0);
    (prism_session_get_example_title(self->session) ? prism_scrolling_show_top
                                                    : prism_scrolling_show_cursor)(&self->scrolling);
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
    if (executing_line >= prism_session_get_line_count(self->session))
        executing_line = (int)prism_outline_root(prism_session_get_program(self->session), executing_line);
    GTK_TEXT_VIEW_CLASS(prism_editor_parent_class)->snapshot_layer(view, layer, snapshot);
    if (layer == GTK_TEXT_VIEW_LAYER_BELOW_TEXT) {
        if (executing_line >= 0 && prism_gutter_is_executing(&self->gutter, executing_line))
            snapshot_executing_line(view, executing_line, snapshot);
        return;
    }
    prism_gutter_snapshot(&self->gutter, snapshot);
    prism_rows_snapshot(self->rows, &self->gutter, snapshot);
    prism_long_lines_snapshot(view, prism_gutter_lines_in_view(&self->gutter), snapshot);
    prism_branch_arrows_snapshot(&self->arrows, &self->gutter, snapshot);
}

/* GtkTextView catches up on its layout as it draws. That can move the scrollbar's slider after this frame's sizes
 * were given out, and GTK would then warn and leave the scrollbar undrawn. */
static void snapshot_view(GtkWidget *widget, GtkSnapshot *snapshot)
{
    PrismEditor *self = PRISM_EDITOR(widget);
    prism_colouring_update(self->session, prism_gutter_lines_in_view(&self->gutter), self->sought);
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
    PrismEditor *self = PRISM_EDITOR(widget);
    self->room_tick = 0;
    prism_byte_room_make(&self->gutter);
    return G_SOURCE_REMOVE;
}

static void queue_room(PrismEditor *self)
{
    if (!self->room_tick)
        self->room_tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), make_room, NULL, NULL);
}

static void keep_place(PrismEditor *self)
{
    prism_scrolling_keep(&self->scrolling);
}

static void follow_scrolling(PrismEditor *self)
{
    GtkAdjustment *place = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self));
    if (!place)
        return;
    g_signal_connect_object(place, "value-changed", G_CALLBACK(queue_room), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(place, "changed", G_CALLBACK(keep_place), self, G_CONNECT_SWAPPED);
}

static void place_rows(PrismEditor *self)
{
    prism_rows_update(self->rows);
}

static int wanted_margin(PrismEditor *self)
{
    return self->gutter.width + prism_gutter_arrow_width(&self->gutter);
}

static gboolean set_margin(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PrismEditor *self = PRISM_EDITOR(widget);
    self->margin_tick = 0;
    gtk_text_view_set_left_margin(GTK_TEXT_VIEW(self), wanted_margin(self));
    if (!prism_session_get_busy(self->session))
        place_rows(self);
    queue_room(self);
    return G_SOURCE_REMOVE;
}

/* This is called while sizes are being given out, when none may change, so the margin waits for the next frame. */
static void refit(PrismEditor *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    prism_gutter_fit(&self->gutter, gtk_widget_get_width(widget) > 0 ? gtk_widget_get_width(widget) : USUAL_WIDTH);
    if (!self->margin_tick && gtk_text_view_get_left_margin(GTK_TEXT_VIEW(self)) != wanted_margin(self))
        self->margin_tick = gtk_widget_add_tick_callback(widget, set_margin, NULL, NULL);
    queue_room(self);
    gtk_widget_queue_draw(widget);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GTK_WIDGET_CLASS(prism_editor_parent_class)->size_allocate(widget, width, height, baseline);
    refit(PRISM_EDITOR(widget));
}

/* What the pointer is on, if that is not the text. */
typedef struct {
    int x, y;             /* in the buffer */
    int line;             /* or -1 */
    PrismPlacedRow found; /* without a program in the gutter of the text's own line */
} Target;

static Target target_at(PrismEditor *self, int widget_x, int widget_y)
{
    Target target = {.found.text_x = wanted_margin(self)};
    gtk_text_view_window_to_buffer_coords(GTK_TEXT_VIEW(self), GTK_TEXT_WINDOW_WIDGET, widget_x, widget_y, &target.x,
                                          &target.y);
    g_autoptr(GArray) rows = prism_rows_between(self->rows, target.y, target.y + 1);
    if (rows->len == 0) {
        target.line = prism_gutter_line_at(&self->gutter, target.x, target.y);
        return target;
    }
    target.found = g_array_index(rows, PrismPlacedRow, 0);
    bool is_live = !prism_row_is_header(target.found.row) && !prism_session_get_busy(self->session);
    target.line = is_live ? (int)target.found.row.line : -1;
    return target;
}

static void on_pressed(PrismEditor *self, int presses, double x, double y, GtkGesture *click)
{
    Target target = target_at(self, (int)x, (int)y);
    /* The view's own menu opens for the line that was clicked. */
    if (gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click)) != GDK_BUTTON_PRIMARY) {
        prism_session_set_current_line(self->session, target.line);
        gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_DENIED);
        return;
    }
    gtk_gesture_set_state(click, target.line >= 0 ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
    if (target.line < 0)
        return;
    gtk_widget_grab_focus(GTK_WIDGET(self));
    if (presses == 2 && target.x >= target.found.text_x)
        prism_session_go_to_written(self->session, target.line);
    else
        prism_gutter_click(&self->gutter, target.x, target.line, target.found.text_x);
}

static void on_motion(PrismEditor *self, double x, double y)
{
    gtk_widget_set_cursor_from_name(GTK_WIDGET(self), target_at(self, (int)x, (int)y).line >= 0 ? "default" : "text");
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
    Target target = target_at(self, x, y);
    g_autofree char *text = NULL;
    if (target.line >= 0 && target.x < target.found.text_x)
        text = prism_gutter_describe(&self->gutter, target.x, target.line, target.found.text_x);
    else
        text =
            target.found.row.program ? prism_row_describe(target.found.row) : describe_text(self, target.x, target.y);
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
    prism_scrolling_show_cursor(&self->scrolling);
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

/* As plain text: GTK would build a second buffer. */
static void copy_clipboard(GtkTextView *view)
{
    GtkTextIter start, end;
    if (gtk_text_buffer_get_selection_bounds(gtk_text_view_get_buffer(view), &start, &end)) {
        g_autofree char *text = gtk_text_iter_get_slice(&start, &end);
        gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(view)), text);
    }
}

static void cut_clipboard(GtkTextView *view)
{
    copy_clipboard(view);
    gtk_text_buffer_delete_selection(gtk_text_view_get_buffer(view), TRUE, gtk_text_view_get_editable(view));
    prism_scrolling_show_cursor(&PRISM_EDITOR(view)->scrolling);
}

void prism_editor_set_sought(PrismEditor *self, const char *sought)
{
    g_free(self->sought);
    self->sought = g_strdup(sought);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* The view's place is a mark, which goes to the start of what is replaced. */
static void on_delete(PrismEditor *self, const GtkTextIter *start, const GtkTextIter *end)
{
    int first = gtk_text_iter_get_line(start), last = gtk_text_iter_get_line(end);
    if (first < last && first < (int)prism_gutter_lines_in_view(&self->gutter).first)
        prism_scrolling_show_cursor(&self->scrolling);
}

static void prism_editor_finalize(GObject *object)
{
    prism_branch_arrows_clear(&PRISM_EDITOR(object)->arrows);
    prism_rows_free(PRISM_EDITOR(object)->rows);
    g_free(PRISM_EDITOR(object)->sought);
    G_OBJECT_CLASS(prism_editor_parent_class)->finalize(object);
}

static void observe(PrismEditor *self)
{
    PrismSession *session = self->session;
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(session));
    prism_long_lines_attach(buffer);
    gtk_text_view_set_buffer(GTK_TEXT_VIEW(self), buffer);
    GtkSourceView *view = GTK_SOURCE_VIEW(self);
    self->gutter = (PrismGutter){GTK_TEXT_VIEW(self), session};
    self->rows = prism_rows_new(&self->gutter);
    prism_scrolling_init(&self->scrolling, &self->gutter, self->rows);
    refit(self);
    prism_row_keys_attach(&self->gutter, self->rows);
    prism_indenting_attach(GTK_TEXT_VIEW(view), session);
    prism_colouring_attach(GTK_TEXT_VIEW(view));
    prism_completion_attach(view, session);

    g_signal_connect_object(buffer, "notify::cursor-position", G_CALLBACK(follow_cursor), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(buffer, "delete-range", G_CALLBACK(on_delete), self, G_CONNECT_SWAPPED);
    g_signal_connect(self, "notify::vadjustment", G_CALLBACK(follow_scrolling), NULL);
    follow_scrolling(self);
    g_signal_connect_object(session, "line-changed", G_CALLBACK(show_current_line), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "executing-changed", G_CALLBACK(show_executing_line), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "program-changed", G_CALLBACK(place_rows), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "folds-changed", G_CALLBACK(place_rows), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(prism_session_get_walk(session), "changed", G_CALLBACK(refit), self, G_CONNECT_SWAPPED);
    static const char *const signals[] = {"program-changed", "breakpoints-changed", "executing-changed",
                                          "folds-changed", "notify::busy"};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        g_signal_connect_object(session, signals[i], G_CALLBACK(refit), self, G_CONNECT_SWAPPED);
}

static void prism_editor_class_init(PrismEditorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_editor_finalize;
    GTK_WIDGET_CLASS(klass)->snapshot = snapshot_view;
    GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;
    GTK_WIDGET_CLASS(klass)->query_tooltip = query_tooltip;
    GTK_TEXT_VIEW_CLASS(klass)->snapshot_layer = snapshot_layer;
    GTK_TEXT_VIEW_CLASS(klass)->copy_clipboard = copy_clipboard;
    GTK_TEXT_VIEW_CLASS(klass)->cut_clipboard = cut_clipboard;
    GTK_TEXT_VIEW_CLASS(klass)->paste_clipboard = paste_clipboard;
    prism_class_observe_session(klass, PrismEditor, observe);
}

static void prism_editor_init(PrismEditor *self)
{
    g_object_set(self, "name", "editor", "monospace", TRUE, "highlight-current-line", TRUE, "auto-indent", TRUE,
                 "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE, "pixels-above-lines", 5, "pixels-below-lines", 5,
                 "pixels-inside-wrap", 6, "wrap-mode", GTK_WRAP_WORD_CHAR, "indent", -16, "right-margin", 8,
                 "top-margin", 8, "bottom-margin", 12, "has-tooltip", TRUE, "input-hints",
                 GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK, NULL);
    self->sought = g_strdup("");

    GtkEventController *click = GTK_EVENT_CONTROLLER(gtk_gesture_click_new());
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), 0);
    gtk_event_controller_set_propagation_phase(click, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_pressed), self);
    gtk_widget_add_controller(GTK_WIDGET(self), click);
    GtkEventController *motion = gtk_event_controller_motion_new();
    g_signal_connect_swapped(motion, "motion", G_CALLBACK(on_motion), self);
    gtk_widget_add_controller(GTK_WIDGET(self), motion);
}
