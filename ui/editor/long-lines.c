#include "editor/long-lines.h"

/* In characters. */
#define MOST_SHOWN 2000
#define SHOWN_AT_ENDS 200
#define SHOWN_BESIDE_CURSOR 400
/* More than a row, so that no key takes the cursor across a gap. */
#define LEAST_BESIDE_CURSOR 180

#define SIGN_WIDTH 28
#define PLAIN_TEXT "text/plain;charset=utf-8"

static GtkTextTag *tag_at(const GtkTextIter *place, const char *name)
{
    return gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(gtk_text_iter_get_buffer(place)), name);
}

void prism_long_lines_pass_hidden(GtkTextIter *place)
{
    if (gtk_text_iter_has_tag(place, tag_at(place, "hidden")))
        gtk_text_iter_forward_to_tag_toggle(place, tag_at(place, "hidden"));
}

/* Moves to the start of the next gap, if its line has one. */
static bool find_gap(GtkTextIter *place, int line)
{
    GtkTextTag *hidden = tag_at(place, "hidden");
    return (gtk_text_iter_has_tag(place, hidden) || gtk_text_iter_forward_to_tag_toggle(place, hidden)) &&
           gtk_text_iter_get_line(place) == line;
}

bool prism_long_lines_is_past_gap(const GtkTextIter *place)
{
    GtkTextIter gap = *place;
    gtk_text_iter_set_line_offset(&gap, 0);
    return find_gap(&gap, gtk_text_iter_get_line(place)) && gtk_text_iter_compare(&gap, place) < 0;
}

/* Gaps stay where they are for as long as they will do, or the text would jump at every key. */
static bool has_fitting_gaps(GtkTextIter place, int length, int cursor)
{
    int line = gtk_text_iter_get_line(&place), shown = length;
    while (find_gap(&place, line)) {
        int start = gtk_text_iter_get_line_offset(&place);
        bool has_sign = gtk_text_iter_ends_tag(&place, tag_at(&place, "gap-sign"));
        prism_long_lines_pass_hidden(&place);
        int end = gtk_text_iter_get_line_offset(&place);
        if (!has_sign || length <= MOST_SHOWN || gtk_text_iter_get_line(&place) != line || end == length ||
            (cursor > start - LEAST_BESIDE_CURSOR && cursor < end + LEAST_BESIDE_CURSOR))
            return false;
        shown -= end - start;
    }
    return shown <= MOST_SHOWN;
}

/* Text that is dragged, or pasted with the middle button, would bring its gaps along. */
static void refuse_gaps(GtkTextBuffer *buffer, GtkTextTag *tag, const GtkTextIter *start)
{
    if (tag == tag_at(start, "hidden") || tag == tag_at(start, "gap-sign"))
        g_signal_stop_emission_by_name(buffer, "apply-tag");
}

/* The first character stays, to make room for the sign. */
static void hide(GtkTextBuffer *buffer, int line, int from, int to)
{
    if (to - from < 2)
        return;
    GtkTextIter sign, start, end;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &sign, line, from);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &start, line, from + 1);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, line, to);
    g_signal_handlers_block_by_func(buffer, refuse_gaps, NULL);
    gtk_text_buffer_apply_tag_by_name(buffer, "gap-sign", &sign, &start);
    gtk_text_buffer_apply_tag_by_name(buffer, "hidden", &start, &end);
    g_signal_handlers_unblock_by_func(buffer, refuse_gaps, NULL);
}

static void show(GtkTextBuffer *buffer, const GtkTextIter *start, const GtkTextIter *end)
{
    gtk_text_buffer_remove_tag_by_name(buffer, "gap-sign", start, end);
    gtk_text_buffer_remove_tag_by_name(buffer, "hidden", start, end);
}

static void fit_line(GtkTextBuffer *buffer, int line)
{
    GtkTextIter start, end, place;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, line, G_MAXINT);
    gtk_text_buffer_get_iter_at_mark(buffer, &place, gtk_text_buffer_get_insert(buffer));
    int length = gtk_text_iter_get_line_offset(&end);
    int cursor = gtk_text_iter_get_line(&place) == line ? gtk_text_iter_get_line_offset(&place) : -MOST_SHOWN;
    if (has_fitting_gaps(start, length, cursor))
        return;
    gtk_text_iter_forward_char(&end);
    show(buffer, &start, &end);
    if (length > MOST_SHOWN) {
        hide(buffer, line, SHOWN_AT_ENDS, cursor - SHOWN_BESIDE_CURSOR);
        hide(buffer, line, MAX(SHOWN_AT_ENDS, cursor + SHOWN_BESIDE_CURSOR), length - SHOWN_AT_ENDS);
    }
}

static void on_inserted(GtkTextBuffer *buffer, const GtkTextIter *end, const char *text, int length)
{
    int line = gtk_text_iter_get_line(end);
    fit_line(buffer, line);
    const char *line_end = memrchr(text, '\n', length);
    if (!line_end)
        return;
    /* Lines that come into a gap are hidden with it. */
    GtkTextIter start = *end;
    gtk_text_iter_set_line_offset(&start, 0);
    GtkTextIter last = start;
    if (gtk_text_iter_backward_char(&start) && gtk_text_iter_has_tag(&start, tag_at(end, "hidden"))) {
        gtk_text_iter_backward_to_tag_toggle(&start, tag_at(end, "hidden"));
        show(buffer, &start, &last);
    }
    for (const char *before; line_end; line_end = before) {
        before = memrchr(text, '\n', line_end - text);
        line--;
        if (!before || line_end - before > MOST_SHOWN)
            fit_line(buffer, line);
    }
}

static void on_deleted(GtkTextBuffer *buffer, const GtkTextIter *place)
{
    fit_line(buffer, gtk_text_iter_get_line(place));
}

static void on_mark_set(GtkTextBuffer *buffer, const GtkTextIter *place, GtkTextMark *mark)
{
    if (mark == gtk_text_buffer_get_insert(buffer))
        fit_line(buffer, gtk_text_iter_get_line(place));
}

void prism_long_lines_attach(GtkTextBuffer *buffer)
{
    gtk_text_buffer_create_tag(buffer, "hidden", "invisible", TRUE, NULL);
    gtk_text_buffer_create_tag(buffer, "gap-sign", "letter-spacing", SIGN_WIDTH * PANGO_SCALE, NULL);
    g_signal_connect_after(buffer, "insert-text", G_CALLBACK(on_inserted), NULL);
    g_signal_connect_after(buffer, "delete-range", G_CALLBACK(on_deleted), NULL);
    g_signal_connect(buffer, "mark-set", G_CALLBACK(on_mark_set), NULL);
    g_signal_connect(buffer, "apply-tag", G_CALLBACK(refuse_gaps), NULL);
    for (int line = 0; line < gtk_text_buffer_get_line_count(buffer); line++)
        fit_line(buffer, line);
}

static void snapshot_sign(GtkTextView *view, GtkTextIter gap, GtkSnapshot *snapshot)
{
    static const GdkRGBA ground = {0.42F, 0.42F, 0.45F, 1}, ink = {1, 1, 1, 1};
    GdkRectangle place, after;
    gtk_text_view_get_cursor_locations(view, &gap, &after, NULL);
    gtk_text_iter_backward_char(&gap);
    gtk_text_view_get_cursor_locations(view, &gap, &place, NULL);
    place.width = after.y == place.y ? after.x - place.x : SIGN_WIDTH;
    graphene_rect_t box = GRAPHENE_RECT_INIT(place.x, place.y, place.width, place.height);
    GskRoundedRect outline;
    gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &box, 3));
    gtk_snapshot_append_color(snapshot, &ground, &box);
    for (int dot = -1; dot <= 1; dot++)
        gtk_snapshot_append_color(
            snapshot, &ink,
            &GRAPHENE_RECT_INIT(place.x + (place.width >> 1) + 6 * dot - 1, place.y + (place.height >> 1) - 1, 3, 3));
    gtk_snapshot_pop(snapshot);
}

void prism_long_lines_snapshot(GtkTextView *view, PrismLineRange lines, GtkSnapshot *snapshot)
{
    for (int line = (int)lines.first; line < (int)(lines.first + lines.count); line++) {
        GtkTextIter place;
        gtk_text_buffer_get_iter_at_line(gtk_text_view_get_buffer(view), &place, line);
        for (; find_gap(&place, line); prism_long_lines_pass_hidden(&place))
            snapshot_sign(view, place, snapshot);
    }
}

static void on_written(GObject *stream, GAsyncResult *result, gpointer serializer)
{
    GError *error = NULL;
    if (g_output_stream_write_all_finish(G_OUTPUT_STREAM(stream), result, NULL, &error))
        gdk_content_serializer_return_success(serializer);
    else
        gdk_content_serializer_return_error(serializer, error);
}

/* GTK's own would leave the gaps out of a selection that goes to another program. */
static void write_selection(GdkContentSerializer *serializer)
{
    GtkTextIter start, end;
    gtk_text_buffer_get_selection_bounds(g_value_get_object(gdk_content_serializer_get_value(serializer)), &start,
                                         &end);
    char *text = gtk_text_iter_get_text(&start, &end);
    gdk_content_serializer_set_task_data(serializer, text, g_free);
    g_output_stream_write_all_async(gdk_content_serializer_get_output_stream(serializer), text, strlen(text),
                                    gdk_content_serializer_get_priority(serializer),
                                    gdk_content_serializer_get_cancellable(serializer), on_written, serializer);
}

void prism_long_lines_init(void)
{
    /* The class registers its own. Of several, GTK takes the first before 4.20, and since then the last. */
    gdk_content_register_serializer(GTK_TYPE_TEXT_BUFFER, PLAIN_TEXT, write_selection, NULL, NULL);
    g_type_class_unref(g_type_class_ref(GTK_TYPE_TEXT_BUFFER));
    gdk_content_register_serializer(GTK_TYPE_TEXT_BUFFER, PLAIN_TEXT, write_selection, NULL, NULL);
}
