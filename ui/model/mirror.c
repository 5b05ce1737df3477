#include "model/mirror.h"

#include <stdbool.h>

#define MIRROR_KEY "prism-mirror"
/* U+2029, which ends a line for GTK. */
#define PARAGRAPH_SEPARATOR "\xe2\x80\xa9"

typedef struct {
    GString *text;
    /* The line that was last asked for, since the next is mostly near it. */
    int line;
    size_t start;
} Mirror;

static void go_up(Mirror *mirror)
{
    const char *end = memrchr(mirror->text->str, '\n', mirror->start - 1);
    mirror->start = end ? end + 1 - mirror->text->str : 0;
    mirror->line--;
}

static const char *line_end(const Mirror *mirror)
{
    return strchrnul(mirror->text->str + mirror->start, '\n');
}

static void go_down(Mirror *mirror)
{
    mirror->start = line_end(mirror) + 1 - mirror->text->str;
    mirror->line++;
}

size_t prism_mirror_offset_of(const GtkTextIter *place)
{
    Mirror *mirror = g_object_get_data(G_OBJECT(gtk_text_iter_get_buffer(place)), MIRROR_KEY);
    for (int line = gtk_text_iter_get_line(place); mirror->line != line;)
        (mirror->line > line ? go_up : go_down)(mirror);
    return mirror->start + gtk_text_iter_get_line_index(place);
}

GtkTextIter prism_mirror_place_of(GtkTextBuffer *buffer, size_t offset)
{
    Mirror *mirror = g_object_get_data(G_OBJECT(buffer), MIRROR_KEY);
    while (mirror->start > offset)
        go_up(mirror);
    while (line_end(mirror) < mirror->text->str + offset)
        go_down(mirror);
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_line_index(buffer, &place, mirror->line, (int)(offset - mirror->start));
    return place;
}

static GString *with_plain_line_ends(const char *text, int length)
{
    GString *plain = g_string_sized_new(length);
    for (int i = 0; i < length; i++) {
        bool is_separator = length - i >= 3 && memcmp(text + i, PARAGRAPH_SEPARATOR, 3) == 0;
        g_string_append_c(plain, is_separator || text[i] == '\r' ? '\n' : text[i]);
        i += is_separator ? 2 : text[i] == '\r' && i + 1 < length && text[i + 1] == '\n';
    }
    return plain;
}

static void on_insert(GtkTextBuffer *buffer, GtkTextIter *place, const char *inserted, int length, GString *text)
{
    if (memchr(inserted, '\r', length) || memmem(inserted, length, PARAGRAPH_SEPARATOR, strlen(PARAGRAPH_SEPARATOR))) {
        g_autoptr(GString) plain = with_plain_line_ends(inserted, length);
        g_signal_stop_emission_by_name(buffer, "insert-text");
        gtk_text_buffer_insert(buffer, place, plain->str, plain->len);
        return;
    }
    g_string_insert_len(text, prism_mirror_offset_of(place), inserted, length);
}

/* The start is asked for last, as the lines after it move. */
static void on_delete(GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end, GString *text)
{
    size_t to = prism_mirror_offset_of(end);
    size_t from = prism_mirror_offset_of(start);
    g_string_erase(text, from, to - from);
}

static void free_mirror(gpointer mirror)
{
    g_string_free(((Mirror *)mirror)->text, TRUE);
    g_free(mirror);
}

const GString *prism_mirror_attach(GtkTextBuffer *buffer)
{
    Mirror *mirror = g_new(Mirror, 1);
    *mirror = (Mirror){g_string_new(NULL)};
    g_object_set_data_full(G_OBJECT(buffer), MIRROR_KEY, mirror, free_mirror);
    g_signal_connect(buffer, "insert-text", G_CALLBACK(on_insert), mirror->text);
    g_signal_connect(buffer, "delete-range", G_CALLBACK(on_delete), mirror->text);
    return mirror->text;
}
