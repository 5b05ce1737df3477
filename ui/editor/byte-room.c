#include "editor/byte-room.h"

#define TAG_PREFIX "byte-room-"

static GtkTextTag *tag_for(GtkTextView *view, int room)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    g_autofree char *name = g_strdup_printf(TAG_PREFIX "%d", room);
    GtkTextTag *tag = gtk_text_tag_table_lookup(gtk_text_buffer_get_tag_table(buffer), name);
    if (!tag) {
        tag = gtk_text_buffer_create_tag(buffer, name, "pixels-below-lines",
                                         gtk_text_view_get_pixels_below_lines(view) + room, NULL);
        g_object_set_data(G_OBJECT(tag), TAG_PREFIX, tag);
        /* The room for generated rows counts for more. */
        gtk_text_tag_set_priority(tag, 0);
    }
    return tag;
}

static void set_room(GtkTextView *view, const GtkTextIter *start, const GtkTextIter *end, int room)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    GtkTextTag *wanted = room > 0 ? tag_for(view, room) : NULL;
    g_autoptr(GSList) tags = gtk_text_iter_get_tags(start);
    for (GSList *link = tags; link; link = link->next)
        if (link->data != wanted && g_object_get_data(link->data, TAG_PREFIX))
            gtk_text_buffer_remove_tag(buffer, link->data, start, end);
    if (wanted && !g_slist_find(tags, wanted))
        gtk_text_buffer_apply_tag(buffer, wanted, start, end);
}

static void make_room(const PrismGutter *gutter, int line)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(gutter->view);
    GtkTextIter start, end;
    GdkRectangle first, last;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, line, G_MAXINT);
    gtk_text_view_get_iter_location(gutter->view, &start, &first);
    gtk_text_view_get_cursor_locations(gutter->view, &end, &last, NULL);
    PrismGutterRow row = {first.y + first.height / 2.0,
                          last.y + last.height + gtk_text_view_get_pixels_below_lines(gutter->view)};
    set_room(gutter->view, &start, &end, prism_gutter_missing_height(gutter, line, row));
}

void prism_byte_room_make(const PrismGutter *gutter)
{
    PrismLineRange lines = prism_gutter_lines_in_view(gutter);
    for (unsigned i = 0; i < lines.count && !prism_session_get_busy(gutter->session); i++)
        make_room(gutter, (int)(lines.first + i));
}
