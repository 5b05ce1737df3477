#include "figure/writers/sequence.h"

#include <glib/gstdio.h>

#define PNG_END_SIZE 12 /* the IEND chunk */

static const char *find_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, G_DIR_SEPARATOR) ? dot : path + strlen(path);
}

char *sequence_path(const char *path, unsigned number, int digits)
{
    const char *extension = find_extension(path);
    return g_strdup_printf("%.*s-%0*u%s", (int)(extension - path), path, digits, number, extension);
}

static void append_big_endian(GString *out, uint32_t number)
{
    g_string_append_len(out, (const char *)&(uint32_t){GUINT32_TO_BE(number)}, sizeof number);
}

static uint32_t png_crc(const char *bytes, size_t length)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < length * 8; i++)
        crc = (crc ^ (uint8_t)bytes[i / 8] >> i % 8) & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
    return ~crc;
}

/* A comment in that format, for the bytes that stand before it. Their number does not change its length. */
static GString *make_seal(const char *before, size_t size, PrismFormat format, unsigned number)
{
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)before, size);
    GString *seal = g_string_new(NULL);
    if (format == PRISM_FORMAT_SVG) {
        g_string_printf(seal, "<!-- AsmPrism page %u %s -->\n", number, sum);
        return seal;
    }
    g_autoptr(GString) chunk = g_string_new_len("tEXtComment", sizeof "tEXtComment");
    g_string_append_printf(chunk, "AsmPrism page %u %s", number, sum);
    append_big_endian(seal, chunk->len - strlen("tEXt"));
    g_string_append_len(seal, chunk->str, (gssize)chunk->len);
    append_big_endian(seal, png_crc(chunk->str, chunk->len));
    return seal;
}

static size_t size_after_seal(PrismFormat format)
{
    return format == PRISM_FORMAT_PNG ? PNG_END_SIZE : 0;
}

GBytes *sequence_seal(GBytes *file, PrismFormat format, unsigned number)
{
    GString *sealed = g_string_new_len(g_bytes_get_data(file, NULL), (gssize)g_bytes_get_size(file));
    size_t at = sealed->len - size_after_seal(format);
    g_autoptr(GString) seal = make_seal(sealed->str, at, format, number);
    return g_string_free_to_bytes(g_string_insert_len(sealed, (gssize)at, seal->str, (gssize)seal->len));
}

static bool is_sealed(const char *path, PrismFormat format, unsigned number)
{
    GStatBuf status;
    g_autoptr(GMappedFile) file =
        g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    g_autoptr(GString) any_seal = make_seal("", 0, format, number);
    size_t tail = any_seal->len + size_after_seal(format);
    if (!file || g_mapped_file_get_length(file) < tail)
        return false;
    const char *contents = g_mapped_file_get_contents(file);
    size_t at = g_mapped_file_get_length(file) - tail;
    g_autoptr(GString) seal = make_seal(contents, at, format, number);
    return memcmp(contents + at, seal->str, seal->len) == 0;
}

void sequence_remove_others(const char *path, PrismFormat format, const char *const *kept)
{
    g_autofree char *folder_name = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    size_t stem = find_extension(name) - name;
    g_autoptr(GDir) folder = g_dir_open(folder_name, 0, NULL);
    for (const char *other; folder && (other = g_dir_read_name(folder));) {
        if (strncmp(other, name, stem) != 0 || other[stem] != '-')
            continue;
        /* The page that would have this name, if there is one. */
        unsigned number = g_ascii_strtoull(other + stem + 1, NULL, 10);
        g_autofree char *page = sequence_path(path, number, (int)strspn(other + stem + 1, "0123456789"));
        if (g_str_has_suffix(page, other) && !g_strv_contains(kept, page) && is_sealed(page, format, number))
            g_unlink(page);
    }
}
