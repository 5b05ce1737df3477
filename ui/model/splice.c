#include "model/splice.h"

#include "model/mirror.h"
#include "model/session-private.h"

/* One edit of the buffer costs as much as some twenty lines in an edit. */
#define MOST_HUNKS 200

/* Bytes of the old text, and those of the new one that take their place. */
typedef struct {
    size_t offset, old_length;
    const char *text;
    size_t length;
} Hunk;

void prism_session_begin_edit(PrismSession *self)
{
    self->edit_depth++;
    gtk_text_buffer_begin_user_action(self->buffer);
}

void prism_session_end_edit(PrismSession *self)
{
    self->edit_depth--;
    gtk_text_buffer_end_user_action(self->buffer);
}

void prism_session_splice(PrismSession *self, GtkTextIter *start, GtkTextIter *end, const char *text, size_t length)
{
    bool is_lone = length == 0 || gtk_text_iter_equal(start, end);
    prism_session_begin_edit(self);
    gtk_text_buffer_delete(self->buffer, start, end);
    gtk_text_buffer_insert(self->buffer, end, text, (int)length);
    /* GTK joins a lone insertion or deletion to the typing around it. Spaces that come and go make this edit an
     * undo step of its own: two, as one would look like a key to the completion. */
    if (is_lone)
        gtk_text_buffer_insert(self->buffer, end, "  ", 2);
    *start = *end;
    gtk_text_iter_backward_chars(start, is_lone ? 2 : 0);
    gtk_text_buffer_delete(self->buffer, start, end);
    prism_session_end_edit(self);
}

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void trim_start(Hunk *hunk, const char *old, bool by_lines)
{
    size_t same = 0;
    for (old += hunk->offset; same < MIN(hunk->old_length, hunk->length) && old[same] == hunk->text[same];)
        same++;
    while (same > 0 && (by_lines ? old[same - 1] != '\n' : continues_character(old[same])))
        same--;
    *hunk = (Hunk){hunk->offset + same, hunk->old_length - same, hunk->text + same, hunk->length - same};
}

static void trim_end(Hunk *hunk, const char *old)
{
    const char *old_end = old + hunk->offset + hunk->old_length, *end = hunk->text + hunk->length;
    size_t same = 0;
    while (same < MIN(hunk->old_length, hunk->length) && *(old_end - same - 1) == *(end - same - 1))
        same++;
    while (same > 0 && continues_character(*(end - same)))
        same--;
    hunk->old_length -= same;
    hunk->length -= same;
}

/* Whole lines go first, so that a new line is not taken for a change to the one that it starts like. */
static void add_hunk(GArray *hunks, const char *old, Hunk hunk)
{
    trim_start(&hunk, old, true);
    trim_end(&hunk, old);
    trim_start(&hunk, old, false);
    if (hunk.old_length > 0 || hunk.length > 0)
        g_array_append_val(hunks, hunk);
}

/* One for each line that differs if those are few and no line comes or goes. Otherwise one for all. */
static GArray *list_hunks(const GString *old, const char *text)
{
    GArray *hunks = g_array_new(FALSE, FALSE, sizeof(Hunk));
    for (const char *from = old->str, *to = text; hunks->len <= MOST_HUNKS;) {
        const char *from_end = strchrnul(from, '\n'), *to_end = strchrnul(to, '\n');
        add_hunk(hunks, old->str, (Hunk){from - old->str, from_end - from, to, to_end - to});
        if (*from_end != *to_end)
            break;
        if (!*from_end)
            return hunks;
        from = from_end + 1;
        to = to_end + 1;
    }
    add_hunk(g_array_set_size(hunks, 0), old->str, (Hunk){0, old->len, text, strlen(text)});
    return hunks;
}

static void apply(PrismSession *self, const Hunk *hunk)
{
    GtkTextIter start = prism_mirror_place_of(self->buffer, hunk->offset);
    GtkTextIter end = prism_mirror_place_of(self->buffer, hunk->offset + hunk->old_length), cursor;
    gtk_text_buffer_get_iter_at_mark(self->buffer, &cursor, gtk_text_buffer_get_insert(self->buffer));
    bool loses_cursor = gtk_text_iter_in_range(&cursor, &start, &end);
    int lines_below = prism_session_get_line_count(self) - gtk_text_iter_get_line(&cursor);
    prism_session_splice(self, &start, &end, hunk->text, hunk->length);
    /* Directives come and go at the top, so the cursor's line is best found from the bottom. */
    if (loses_cursor) {
        int line = MAX(prism_session_get_line_count(self) - lines_below, 0);
        gtk_text_buffer_get_iter_at_line_offset(self->buffer, &cursor, line, G_MAXINT);
        gtk_text_buffer_place_cursor(self->buffer, &cursor);
    }
}

void prism_session_replace_text(PrismSession *self, const char *text)
{
    g_autoptr(GArray) hunks = list_hunks(self->text, text);
    /* Even an empty edit would empty the redo stack. */
    if (hunks->len == 0)
        return;
    prism_session_begin_edit(self);
    for (guint i = hunks->len; i-- > 0;)
        apply(self, &g_array_index(hunks, Hunk, i));
    prism_session_end_edit(self);
}
