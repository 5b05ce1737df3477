#include "editor/scrolling.h"

/* Lines get their heights only as they come into view, so reaching one can take a few frames. */
#define MOST_TRIES 300
/* Lines above it may still be measured then, and a panel may open. A later change is the user's doing. */
#define SETTLING_TIME G_USEC_PER_SEC

static GtkTextBuffer *buffer_of(const PrismScrolling *self)
{
    return gtk_text_view_get_buffer(self->gutter->view);
}

static GtkTextIter target_of(const PrismScrolling *self)
{
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(buffer_of(self), &place, self->target);
    return place;
}

static bool is_on_row(const PrismScrolling *self)
{
    PrismSession *session = self->gutter->session;
    return prism_session_get_current_line(session) >= (int)prism_session_get_program(session)->line_count;
}

static double margin_of(const PrismScrolling *self)
{
    return prism_session_get_executing_line(self->gutter->session) >= 0 ? 0.15 : 0;
}

/* GTK puts a scroll off until it has measured all lines, which can take seconds, or until one of them changes. */
static void scroll_to_target(const PrismScrolling *self)
{
    GtkTextIter start, end;
    gtk_text_view_scroll_to_mark(self->gutter->view, self->target, margin_of(self), FALSE, 0, 0);
    gtk_text_buffer_get_start_iter(buffer_of(self), &start);
    gtk_text_buffer_get_iter_at_offset(buffer_of(self), &end, 1);
    gtk_text_buffer_remove_tag_by_name(buffer_of(self), "nudge", &start, &end);
}

static GtkAdjustment *place_of(const PrismScrolling *self)
{
    return gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->gutter->view));
}

/* GTK alone falls short where lines grow on the way, and knows neither a row nor a place past a gap in its line.
 * Returns whether it was in view already. */
static bool bring_into_view(const PrismScrolling *self)
{
    GtkTextView *view = self->gutter->view;
    GtkTextIter target = target_of(self);
    PrismLineRange shown = prism_gutter_lines_in_view(self->gutter);
    if ((unsigned)gtk_text_iter_get_line(&target) - shown.first >= shown.count) {
        scroll_to_target(self);
        return false;
    }
    GdkRectangle wanted, visible;
    PrismPlacedRow row;
    if (!is_on_row(self))
        gtk_text_view_get_cursor_locations(view, &target, &wanted, NULL);
    else if (prism_rows_find(self->rows, prism_session_get_current_line(self->gutter->session), &row))
        wanted = (GdkRectangle){.y = row.top, .height = row.height};
    else
        return true;
    gtk_text_view_get_visible_rect(view, &visible);
    int margin = (int)(margin_of(self) * visible.height);
    int top = MIN(MAX(visible.y, wanted.y + wanted.height + margin - visible.height), wanted.y - margin);
    GtkAdjustment *place = place_of(self);
    gtk_adjustment_set_value(place, gtk_adjustment_get_value(place) + top - visible.y);
    return wanted.y >= visible.y && wanted.y + wanted.height <= visible.y + visible.height;
}

static void come_to_rest(PrismScrolling *self)
{
    GtkAdjustment *place = place_of(self);
    self->reached = g_steal_pointer(&self->target);
    self->reached_at = g_get_monotonic_time();
    self->rest = gtk_adjustment_get_value(place);
    self->end = gtk_adjustment_get_upper(place) - gtk_adjustment_get_page_size(place);
}

static gboolean on_frame(GtkWidget *view, GdkFrameClock *clock, gpointer data)
{
    PrismScrolling *self = data;
    int height = gtk_widget_get_height(view);
    /* A view that has no size yet would scroll the whole text out of sight. */
    if (height == 0)
        return G_SOURCE_CONTINUE;
    if (!bring_into_view(self) && ++self->tries < MOST_TRIES) {
        self->height = 0;
        return G_SOURCE_CONTINUE;
    }
    /* Once more whenever the last frame brought a new height, as when the run panel opens. */
    if (height == self->height) {
        come_to_rest(self);
        return G_SOURCE_REMOVE;
    }
    self->height = height;
    return G_SOURCE_CONTINUE;
}

static void show_mark(PrismScrolling *self, const char *name)
{
    if (!self->target)
        gtk_widget_add_tick_callback(GTK_WIDGET(self->gutter->view), on_frame, self, NULL);
    self->target = gtk_text_buffer_get_mark(buffer_of(self), name);
    self->height = self->tries = 0;
}

void prism_scrolling_show_cursor(PrismScrolling *self)
{
    show_mark(self, "insert");
}

void prism_scrolling_show_top(PrismScrolling *self)
{
    show_mark(self, "top");
}

void prism_scrolling_keep(PrismScrolling *self)
{
    GtkTextMark *reached = g_steal_pointer(&self->reached);
    double position = gtk_adjustment_get_value(place_of(self));
    /* GTK moves the view along as lines above it grow, but no further than the text's former end. */
    bool has_stayed = position == self->rest || position == self->end;
    if (reached && !self->target && has_stayed && g_get_monotonic_time() - self->reached_at < SETTLING_TIME)
        show_mark(self, gtk_text_mark_get_name(reached));
}

void prism_scrolling_init(PrismScrolling *self, const PrismGutter *gutter, const PrismRows *rows)
{
    *self = (PrismScrolling){gutter, rows};
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer_of(self), &start);
    gtk_text_buffer_create_mark(buffer_of(self), "top", &start, TRUE);
    gtk_text_buffer_create_tag(buffer_of(self), "nudge", "rise", 0, NULL);
}
