/* A breakpoint is a text mark at the start of its line, so the buffer moves it through edits. */
#include "model/session-private.h"

static GtkTextIter place_of(PrismSession *self, guint index)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &place, self->breakpoints->pdata[index]);
    return place;
}

static gboolean remove_between(PrismSession *self, int first_line, int end_line)
{
    guint count = self->breakpoints->len;
    for (guint i = count; i-- > 0;) {
        GtkTextIter place = place_of(self, i);
        int line = gtk_text_iter_get_line(&place);
        if (line >= first_line && line < end_line)
            gtk_text_buffer_delete_mark(self->buffer, g_ptr_array_steal_index_fast(self->breakpoints, i));
    }
    return self->breakpoints->len < count;
}

gboolean prism_session_has_breakpoint(PrismSession *self, int line)
{
    for (guint i = 0; i < self->breakpoints->len; i++) {
        GtkTextIter place = place_of(self, i);
        if (gtk_text_iter_get_line(&place) == line)
            return TRUE;
    }
    return FALSE;
}

gboolean prism_session_take_breakpoint(PrismSession *self, int line)
{
    return remove_between(self, line, line + 1);
}

void prism_session_toggle_breakpoint(PrismSession *self, int line)
{
    if (line < 0 || line >= prism_session_get_line_count(self))
        return;
    if (!prism_session_take_breakpoint(self, line)) {
        GtkTextIter start;
        gtk_text_buffer_get_iter_at_line(self->buffer, &start, line);
        /* Right gravity: Enter at the start of the line takes the mark down with the text. */
        g_ptr_array_add(self->breakpoints, gtk_text_buffer_create_mark(self->buffer, NULL, &start, FALSE));
    }
    g_signal_emit_by_name(self, "breakpoints-changed");
}

/* A line that goes as a whole takes its breakpoint along. */
static void on_delete(PrismSession *self, GtkTextIter *start, GtkTextIter *end)
{
    int first = gtk_text_iter_get_line(start), last = gtk_text_iter_get_line(end);
    gboolean from_start = gtk_text_iter_starts_line(start);
    gboolean to_end = last > first && gtk_text_iter_ends_line(end) && !gtk_text_iter_starts_line(end);
    remove_between(self, first + !from_start, last + to_end);
}

/* Typing at the start of a line pushes its mark along it. */
static void return_to_line_starts(PrismSession *self)
{
    for (guint i = 0; i < self->breakpoints->len; i++) {
        GtkTextIter place = place_of(self, i);
        gtk_text_iter_set_line_offset(&place, 0);
        gtk_text_buffer_move_mark(self->buffer, self->breakpoints->pdata[i], &place);
    }
    if (self->breakpoints->len > 0)
        g_signal_emit_by_name(self, "breakpoints-changed");
}

static void on_loaded(PrismSession *self)
{
    remove_between(self, 0, G_MAXINT);
    g_signal_emit_by_name(self, "breakpoints-changed");
}

void prism_session_watch_breakpoints(PrismSession *self)
{
    g_signal_connect_object(self->buffer, "delete-range", G_CALLBACK(on_delete), self, G_CONNECT_SWAPPED);
    g_signal_connect(self, "program-changed", G_CALLBACK(return_to_line_starts), NULL);
    g_signal_connect(self, "loaded", G_CALLBACK(on_loaded), NULL);
}
