#include "model/mirror.h"

/* U+2029, which ends a line for GTK. */
#define PARAGRAPH_SEPARATOR "\xe2\x80\xa9"

static size_t offset_of(const GString *text, const GtkTextIter *place)
{
    const char *line = text->str;
    for (int count = gtk_text_iter_get_line(place); count > 0; count--)
        line = strchr(line, '\n') + 1;
    return line - text->str + gtk_text_iter_get_line_index(place);
}

static GString *with_plain_line_ends(const char *text, int length)
{
    GString *plain = g_string_sized_new(length);
    for (int i = 0; i < length; i++) {
        if (text[i] == '\r') {
            i += i + 1 < length && text[i + 1] == '\n';
            g_string_append_c(plain, '\n');
        } else {
            g_string_append_c(plain, text[i]);
        }
    }
    g_string_replace(plain, PARAGRAPH_SEPARATOR, "\n", 0);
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
    g_string_insert_len(text, offset_of(text, place), inserted, length);
}

static void on_delete(GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end, GString *text)
{
    size_t from = offset_of(text, start);
    g_string_erase(text, from, offset_of(text, end) - from);
}

static void free_text(gpointer text)
{
    g_string_free(text, TRUE);
}

const GString *prism_mirror_attach(GtkTextBuffer *buffer)
{
    GString *text = g_string_new(NULL);
    g_object_set_data_full(G_OBJECT(buffer), "prism-mirror", text, free_text);
    g_signal_connect(buffer, "insert-text", G_CALLBACK(on_insert), text);
    g_signal_connect(buffer, "delete-range", G_CALLBACK(on_delete), text);
    return text;
}
