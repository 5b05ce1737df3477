#include "editor/editor.h"

#include "editor/colouring.h"
#include "editor/completion.h"
#include "editor/gutter.h"
#include "model/paste.h"

#include <glib/gi18n-lib.h>

struct _PrismEditor {
    GtkSourceView parent_instance;
    PrismSession *session;
    PrismGutter *gutter;
    int shown_line;
};

G_DEFINE_FINAL_TYPE(PrismEditor, prism_editor, GTK_SOURCE_TYPE_VIEW)

static void show_cursor(PrismEditor *self)
{
    GtkTextView *view = GTK_TEXT_VIEW(self);
    gtk_text_view_scroll_mark_onscreen(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)));
}

/* The view follows the cursor by itself while it is typed in. When another widget moves it, the line's start counts. */
static void show_current_line(PrismEditor *self)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(self));
    int line = prism_session_get_current_line(self->session);
    if (line == self->shown_line)
        return;
    self->shown_line = line;
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(buffer, &place, gtk_text_buffer_get_insert(buffer));
    if (gtk_text_iter_ends_line(&place) && !gtk_text_buffer_get_has_selection(buffer))
        gtk_text_iter_set_line_offset(&place, 0);
    gtk_text_buffer_move_mark_by_name(buffer, "shown", &place);
    gtk_text_view_scroll_mark_onscreen(GTK_TEXT_VIEW(self), gtk_text_buffer_get_mark(buffer, "shown"));
}

static void on_loaded(PrismEditor *self)
{
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self)), 0);
    self->shown_line = -1;
    show_current_line(self);
}

static void snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
    GTK_TEXT_VIEW_CLASS(prism_editor_parent_class)->snapshot_layer(view, layer, snapshot);
    int line = prism_session_get_executing_line(PRISM_EDITOR(view)->session), top = 0, height = 0;
    if (layer != GTK_TEXT_VIEW_LAYER_BELOW_TEXT || line < 0)
        return;
    GtkTextIter start;
    GdkRectangle visible;
    gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &start, line);
    gtk_text_view_get_line_yrange(view, &start, &top, &height);
    gtk_text_view_get_visible_rect(view, &visible);
    gtk_snapshot_append_color(snapshot, &PRISM_COLOR_EXECUTING_ROW,
                              &GRAPHENE_RECT_INIT(visible.x, top, visible.width, height));
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    prism_gutter_fit(PRISM_EDITOR(widget)->gutter, width);
    GTK_WIDGET_CLASS(prism_editor_parent_class)->size_allocate(widget, width, height, baseline);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
    PrismEditor *self = PRISM_EDITOR(widget);
    GtkTextIter place;
    gtk_text_view_window_to_buffer_coords(GTK_TEXT_VIEW(self), GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
    if (by_keyboard || prism_session_get_busy(self->session) ||
        !gtk_text_view_get_iter_at_location(GTK_TEXT_VIEW(self), &place, x, y))
        return FALSE;
    const PrismProblem *problem =
        prism_program_line_problem(prism_session_get_program(self->session), gtk_text_iter_get_line(&place));
    if (problem)
        gtk_tooltip_set_text(tooltip, problem->diagnostic.message);
    return problem != NULL;
}

static void paste(GObject *clipboard, GAsyncResult *result, PrismEditor *editor,
                  void (*insert)(PrismSession *, const char *))
{
    g_autoptr(PrismEditor) self = editor;
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    if (text && gtk_widget_get_root(GTK_WIDGET(self))) {
        insert(self->session, text);
        show_cursor(self);
    }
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
    g_object_unref(PRISM_EDITOR(object)->session);
    G_OBJECT_CLASS(prism_editor_parent_class)->finalize(object);
}

static void prism_editor_class_init(PrismEditorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = prism_editor_finalize;
    GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;
    GTK_WIDGET_CLASS(klass)->query_tooltip = query_tooltip;
    GTK_TEXT_VIEW_CLASS(klass)->snapshot_layer = snapshot_layer;
    GTK_TEXT_VIEW_CLASS(klass)->paste_clipboard = paste_clipboard;
}

static void prism_editor_init(PrismEditor *self)
{
    g_object_set(self, "name", "editor", "monospace", TRUE, "highlight-current-line", TRUE, "auto-indent", TRUE,
                 "smart-home-end", GTK_SOURCE_SMART_HOME_END_BEFORE, "pixels-above-lines", 5, "pixels-below-lines", 5,
                 "left-margin", 8, "right-margin", 8, "top-margin", 4, "bottom-margin", 12, "has-tooltip", TRUE,
                 "input-hints", GTK_INPUT_HINT_NO_EMOJI | GTK_INPUT_HINT_NO_SPELLCHECK, NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Program text"), -1);
}

GtkWidget *prism_editor_new(PrismSession *session)
{
    GtkTextBuffer *buffer = GTK_TEXT_BUFFER(prism_session_get_buffer(session));
    PrismEditor *self = g_object_new(PRISM_TYPE_EDITOR, "buffer", buffer, NULL);
    GtkSourceView *view = GTK_SOURCE_VIEW(self);
    self->session = g_object_ref(session);
    self->gutter = prism_gutter_new(session);
    gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT),
                             GTK_SOURCE_GUTTER_RENDERER(self->gutter), 0);
    prism_colouring_attach(view, session);
    prism_completion_attach(view, session);

    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_create_mark(buffer, "shown", &start, TRUE);
    g_signal_connect_object(session, "line-changed", G_CALLBACK(show_current_line), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "loaded", G_CALLBACK(on_loaded), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "executing-changed", G_CALLBACK(gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
