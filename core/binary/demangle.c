#include "config.h"

#include "binary/binary.h"

#if PRISM_HAVE_LIBIBERTY
#define HAVE_DECL_BASENAME 1
#include PRISM_DEMANGLE_HEADER
#include <setjmp.h>

/* A short name can refer to its own parts so that it doubles with each few letters. */
enum {
    LONGEST_DEMANGLED = 1 << 14,
    MOST_REFERENCES_IN_PACK = 36,
};

typedef struct {
    GString *text;
    jmp_buf too_long;
} Demangling;

/* These demanglers keep their state on the stack, so they can be left in the middle. */
static void append(const char *part, size_t length, void *data)
{
    Demangling *self = data;
    if (self->text->len + length > LONGEST_DEMANGLED)
        longjmp(self->too_long, 1);
    g_string_append_len(self->text, part, length);
}

/* A parameter pack is searched for in all that it refers to before anything is written, so no limit on the text helps.
 */
static bool may_take_ages(const char *name)
{
    if (!strstr(name, "Dp") && !strstr(name, "sp") && !strstr(name, "sZ") && !strstr(name, "sP"))
        return false;
    unsigned references = 0;
    for (const char *at = name; (at = strchr(at, 'S')); references += *at == '_')
        at += 1 + strspn(at + 1, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return references > MOST_REFERENCES_IN_PACK;
}

static bool demangle(const char *name, int options, GString *text)
{
    Demangling self = {text};
    if (setjmp(self.too_long))
        return false;
    /* Rust's older names are also valid C++. */
    if (rust_demangle_callback(name, options, append, &self))
        return true;
    g_string_truncate(text, 0);
    if (may_take_ages(name) || !cplus_demangle_v3_callback(name, options, append, &self))
        return false;
    /* Without the parameters, a part or a copy such as ".cold" would have the name of the function itself. */
    const char *part = strchr(name, '.');
    if (!(options & DMGL_PARAMS) && part && g_ascii_islower(part[1]))
        g_string_append(text, part);
    return true;
}

char *prism_demangle(const char *name, bool with_parameters)
{
    name += g_str_has_prefix(name, "__Z") || g_str_has_prefix(name, "__R"); /* 32-bit Windows adds one */
    if (!g_str_has_prefix(name, "_Z") && !g_str_has_prefix(name, "_R"))
        return NULL;
    const char *suffix = strchrnul(name, '@');
    g_autofree char *plain = g_strndup(name, suffix - name);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!demangle(plain, DMGL_ANSI | (with_parameters ? DMGL_PARAMS : 0), text) || !prism_is_printable(text->str))
        return NULL;
    return g_string_free(g_string_append(g_steal_pointer(&text), suffix), FALSE);
}

#else

char *prism_demangle(const char *name, bool with_parameters)
{
    return NULL;
}

#endif
