#include "source/text-file.h"

#include "source/line-ends.h"
#include "text/charset.h"

#include <glib/gi18n-lib.h>
#include <stdint.h>

#define DOS_END '\x1a'

typedef struct {
    const char *bytes;
    const char *charset; /* NULL after UTF-8's mark, which editors also leave before other bytes */
} ByteOrderMark;

static ByteOrderMark find_mark(GBytes *contents)
{
    static const ByteOrderMark marks[] = {{"\xef\xbb\xbf"}, {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}};
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    for (const ByteOrderMark *mark = marks; mark < marks + G_N_ELEMENTS(marks); mark++) {
        if (size >= strlen(mark->bytes) && memcmp(bytes, mark->bytes, strlen(mark->bytes)) == 0)
            return *mark;
    }
    return (ByteOrderMark){""};
}

/* All that follows the mark, in UTF-8. NULL unless that gives the same bytes back. */
static char *read_as(GBytes *contents, const char *charset)
{
    ByteOrderMark mark = find_mark(contents);
    size_t size = g_bytes_get_size(contents) - strlen(mark.bytes);
    const char *bytes = size ? (const char *)g_bytes_get_data(contents, NULL) + strlen(mark.bytes) : "";
    charset = mark.charset ? mark.charset : charset;
    if (!mark.charset && strnlen(bytes, size) < size)
        return NULL;
    if (!charset)
        return g_utf8_validate_len(bytes, size, NULL) ? g_strndup(bytes, size) : NULL;

    g_autofree char *text = g_convert(bytes, size, "UTF-8", charset, NULL, NULL, NULL);
    g_autoptr(GByteArray) again = g_byte_array_new();
    bool is_exact = text && !prism_charset_append(again, text, strlen(text), charset) && again->len == size &&
                    (size == 0 || memcmp(again->data, bytes, size) == 0);
    return is_exact ? g_steal_pointer(&text) : NULL;
}

static char *find_dos_end(char *text)
{
    char *end = text + strlen(text);
    while (end > text && end[-1] == DOS_END)
        end--;
    return end;
}

/* GLib 2.74 looks at every byte by itself, which is a twentieth of the time to assemble. */
static size_t skip_ascii(const char *bytes, size_t size)
{
    const uint64_t ones = UINT64_MAX / UINT8_MAX;
    size_t at = 0;
    for (uint64_t word; size - at >= sizeof word; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        if ((word | (word - ones)) & ones << 7) /* a byte over 127, or a NUL */
            break;
    }
    return at;
}

GBytes *prism_text_file_decode(GBytes *contents, const char **charset)
{
    /* Most files are their own text. */
    size_t size;
    const char *bytes = g_bytes_get_data(contents, &size);
    size_t ascii = skip_ascii(bytes, size);
    if (size > 0 && bytes[size - 1] == '\n' && !*find_mark(contents).bytes &&
        g_utf8_validate_len(bytes + ascii, size - ascii, NULL) && line_ends_are_plain(bytes)) {
        *charset = NULL;
        return g_bytes_ref(contents);
    }
    /* The last two have a character for every byte. */
    const char *const candidates[] = {NULL, *charset, "WINDOWS-1252", "CP437", "ISO-8859-1"};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        char *text = read_as(contents, candidates[i]);
        if (!text)
            continue;
        *charset = candidates[i];
        *find_dos_end(text) = '\0';
        line_ends_make_plain(text);
        return g_bytes_new_take(text, strlen(text));
    }
    return NULL;
}

/* Cuts the first line off `*text`, and returns its end, or NULL if it has none. */
static const char *cut_line(char **text)
{
    static const char *const ends[] = {"\n", "\r\n", "\r", "\u2029"};
    for (char *at = *text; (at = strpbrk(at, "\n\r\xe2")); at++) {
        for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
            if (g_str_has_prefix(at, ends[i])) {
                *at = '\0';
                *text = at + strlen(ends[i]);
                return ends[i];
            }
        }
    }
    return NULL;
}

/* A line that the model has too keeps its end, and a new one ends like the line before it. Cuts up both texts. */
static GString *end_lines_like(char *text, char *model)
{
    g_autoptr(GHashTable) ends = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_queue_free);
    const char *last = NULL;
    for (const char *line = model, *end; (end = cut_line(&model)); line = model) {
        if (!g_hash_table_contains(ends, line))
            g_hash_table_insert(ends, (char *)line, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(ends, line), (char *)end);
        last = last ? last : end;
    }

    GString *out = g_string_new(NULL);
    last = last ? last : "\n";
    for (const char *line = text; cut_line(&text); line = text) {
        GQueue *known = g_hash_table_lookup(ends, line);
        const char *end = known && known->length ? g_queue_pop_head(known) : last;
        bool would_join = !*line && g_str_equal(last, "\r") && g_str_equal(end, "\n");
        last = would_join ? last : end;
        g_string_append(out, line);
        g_string_append(out, last);
    }
    return g_string_append(out, text);
}

GBytes *prism_text_file_encode(const char *text, GBytes *model, const char *charset, GError **error)
{
    g_autofree char *old = read_as(model, charset);
    old = old ? old : g_strdup("");
    g_autofree char *lines = g_strdup(text);
    const char *dos_end = find_dos_end(old);
    g_autoptr(GString) whole = g_string_append(end_lines_like(lines, old), dos_end);

    ByteOrderMark mark = find_mark(model);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_byte_array_append(bytes, (const guint8 *)mark.bytes, strlen(mark.bytes));
    gunichar lacking = prism_charset_append(bytes, whole->str, whole->len, mark.charset ? mark.charset : charset);
    if (!lacking)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));

    unsigned line = 1;
    for (const char *at = text, *place = g_utf8_strchr(text, -1, lacking); at < place; at++)
        line += *at == '\n';
    g_autofree char *reason = prism_charset_describe_lack(charset, lacking);
    g_set_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE, _("line %u: %s"), line, reason);
    return NULL;
}
