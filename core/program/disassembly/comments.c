/* Comments, which may quote anything that a file holds. */
#include "program/disassembly/disassembler.h"

enum {
    MOST_QUOTED = 60 /* characters of a string */
};

void comment_begin(Disassembler *self)
{
    GString *out = self->out;
    g_string_append(out, out->len && out->str[out->len - 1] != '\n' ? "  " : "");
    g_string_append(out, disassembler_is_gnu(self) ? "# " : "; ");
}

/* As C writes a string. No line end gets through, nor a last backslash, which would continue the line. Returns whether
 * that was all of it. */
static bool append_escaped(GString *out, const char *text, size_t most, bool is_string)
{
    static const char specials[] = "\n\t\r\"\\";
    for (; *text && most > 0; most--) {
        if (g_ascii_isprint(*text) && *text != '"' && *text != '\\') {
            g_string_append_c(out, *text++);
            continue;
        }
        const char *special = strchr(specials, *text);
        gunichar character = g_utf8_get_char_validated(text, -1);
        bool is_shown =
            g_unichar_validate(character) && g_unichar_isprint(character) && !special && !g_unichar_isspace(character);
        size_t length = is_shown ? (size_t)(g_utf8_next_char(text) - text) : 1;
        if (is_shown || (*text == '"' && !is_string))
            g_string_append_len(out, text, length);
        else if (special && is_string)
            g_string_append_c(g_string_append_c(out, '\\'), "ntr\"\\"[special - specials]);
        else
            g_string_append_printf(out, "\\x%02x", (uint8_t)*text);
        text += length;
    }
    return !*text;
}

void comment_append(Disassembler *self, const char *text)
{
    comment_begin(self);
    if (!append_escaped(self->out, text, PRISM_MAX_LINE_SIZE / 16, false))
        g_string_append(self->out, "…");
}

void comment_append_string(Disassembler *self, const char *string)
{
    comment_begin(self);
    g_string_append_c(self->out, '"');
    g_string_append(self->out, append_escaped(self->out, string, MOST_QUOTED, true) ? "\"" : "\"…");
}

void comment_append_line(Disassembler *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    comment_append(self, text);
    g_string_append_c(self->out, '\n');
}
