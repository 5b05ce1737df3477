#include "formats/foreign.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <stdint.h>

/* What compilers write, and the shared MIME database may not know. */
static const char *compiler_output(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char magic[5], *what;
    } kinds[] = {
        {"\xce\xfa\xed\xfe", N_("Mach-O binary")}, {"\xcf\xfa\xed\xfe", N_("Mach-O binary")},
        {"\xfe\xed\xfa\xce", N_("Mach-O binary")}, {"\xfe\xed\xfa\xcf", N_("Mach-O binary")},
        {"BC\xc0\xde", N_("LLVM bitcode")},        {"\0asm", N_("WebAssembly module")},
    };
    if (size < 8)
        return NULL;
    for (unsigned i = 0; i < G_N_ELEMENTS(kinds); i++) {
        if (memcmp(bytes, kinds[i].magic, 4) == 0)
            return _(kinds[i].what);
    }
    /* Java has its version where these have their small number of parts. */
    if (memcmp(bytes, "\xca\xfe\xba\xbe\0\0\0", 7) == 0 && bytes[7] < 20)
        return _("Mach-O binary");
    /* A record with the module's name, and then a comment or a list of names. */
    size_t next = 3 + bytes[1];
    if (bytes[0] == 0x80 && bytes[2] == 0 && bytes[1] == bytes[3] + 2 && next < size &&
        (bytes[next] == 0x88 || bytes[next] == 0x96))
        return _("OMF object for DOS");
    return NULL;
}

char *foreign_describe(GBytes *contents)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(contents, &size);
    const char *known = compiler_output(bytes, size);
    if (known)
        return g_strdup(known);
    gboolean is_uncertain;
    g_autofree char *type = g_content_type_guess(NULL, bytes, size, &is_uncertain);
    if (is_uncertain || g_content_type_is_unknown(type) || g_content_type_is_a(type, "text/plain") || size == 0)
        return NULL;
    return g_content_type_get_description(type);
}
