/* Statements of data: bytes among code that are no instruction, and the sections that an object's code uses. */
#include "program/disassembly/disassembler.h"

enum {
    BYTES_PER_LINE = 8,
    CHARACTERS_PER_LINE = 72,
    FEWEST_ZEROS = 16,
};

void prism_append_data(GString *out, const uint8_t *bytes, size_t size, PrismSyntax syntax)
{
    g_string_append(out, prism_syntax_is_gnu(syntax) ? ".byte " : "db ");
    for (size_t i = 0; i < size; i++) {
        char item[] = {',', ' ', '0', 'x', "0123456789abcdef"[bytes[i] >> 4], "0123456789abcdef"[bytes[i] & 15], 0};
        g_string_append(out, item + (i ? 0 : 2));
    }
}

static void append_address(Disassembler *self, const Stretch *stretch, const PrismFixup *fixup)
{
    static const char *const words[][2] = {{"db ", ".byte "}, {"dw ", ".word "}, {"dd ", ".long "}, {"dq ", ".quad "}};
    Mention base;
    Mention mention = mention_of_data(self, stretch, fixup, &base);
    g_string_append(self->out, words[g_bit_nth_msf(fixup->size, -1)][disassembler_is_gnu(self)]);
    mention_append(self, self->out, &mention);
    if (base.label)
        mention_append(self, g_string_append_c(self->out, '-'), &base);
    mentions_append_held(self, stretch, stretch_fixup_offset(stretch, fixup), fixup->size);
    if (mention.label && mention.label->meaning)
        comment_append(self, mention.label->meaning);
}

/* Whether the byte can join the line that starts before it. */
static bool continues(const Stretch *stretch, size_t at, size_t limit)
{
    uint8_t notes = stretch->notes[at];
    return at < limit && !(notes & (IS_TARGET | IS_BOUNDARY)) && (!stretch->is_code || notes & IS_DATA);
}

static size_t count_zeros(const Stretch *stretch, size_t at, size_t limit)
{
    size_t end = at;
    while ((end == at || continues(stretch, end, limit)) && (!stretch->bytes || !stretch->bytes[end]))
        end++;
    return end - at;
}

/* The length of the text that starts here, with its NUL, if it looks like one. */
static size_t count_text(const Stretch *stretch, size_t at, size_t limit)
{
    size_t end = at;
    while ((end == at || continues(stretch, end, limit)) && end - at < CHARACTERS_PER_LINE &&
           (g_ascii_isprint(stretch->bytes[end]) || (end > at && g_ascii_isspace(stretch->bytes[end]))))
        end++;
    bool is_ended = continues(stretch, end, limit) && !stretch->bytes[end];
    return end - at >= (is_ended ? 2 : BYTES_PER_LINE) ? end - at + is_ended : 0;
}

/* GNU as has no directive for both strings and numbers. */
static void append_gnu_text(GString *out, const uint8_t *bytes, uint32_t size)
{
    g_string_append(out, bytes[size - 1] ? ".ascii \"" : ".string \"");
    for (uint32_t i = 0; i < size - !bytes[size - 1]; i++) {
        if (bytes[i] == '\n')
            g_string_append(out, "\\n");
        else if (bytes[i] == '"' || bytes[i] == '\\')
            g_string_append_printf(out, "\\%c", bytes[i]);
        else
            g_string_append_printf(out, g_ascii_isprint(bytes[i]) ? "%c" : "\\%03o", bytes[i]);
    }
    g_string_append_c(out, '"');
}

static void append_nasm_text(GString *out, const uint8_t *bytes, uint32_t size)
{
    for (uint32_t at = 0, length; at < size; at += MAX(length, 1)) {
        length = 0;
        while (at + length < size && g_ascii_isprint(bytes[at + length]) && bytes[at + length] != '"')
            length++;
        g_string_append(out, at ? ", " : "db ");
        if (length)
            g_string_append_printf(out, "\"%.*s\"", (int)length, (const char *)bytes + at);
        else
            g_string_append_printf(out, "%u", bytes[at]);
    }
}

void prism_append_text(GString *out, const uint8_t *bytes, size_t size, PrismSyntax syntax)
{
    (prism_syntax_is_gnu(syntax) ? append_gnu_text : append_nasm_text)(out, bytes, size);
}

size_t data_append(Disassembler *self, const Stretch *stretch, size_t at)
{
    bool is_gnu = disassembler_is_gnu(self);
    const PrismFixup *fixup = stretch_next_fixup(stretch, at);
    size_t count = 1;
    while (fixup && count < fixup->size && at + count < stretch->size && !(stretch->notes[at + count] & IS_BOUNDARY))
        count++;
    if (stretch_data_fixup(stretch, at, at + count)) {
        append_address(self, stretch, fixup);
        return count;
    }

    fixup = stretch_next_fixup(stretch, at + 1);
    size_t limit = fixup ? stretch_fixup_offset(stretch, fixup) : stretch->size;
    if (!stretch->is_code && ((count = count_zeros(stretch, at, limit)) >= FEWEST_ZEROS || !stretch->bytes)) {
        g_string_append_printf(self->out, is_gnu ? ".zero %zu" : stretch->bytes ? "times %zu db 0" : "resb %zu", count);
    } else if (!stretch->is_code && (count = count_text(stretch, at, limit))) {
        prism_append_text(self->out, stretch->bytes + at, count, self->syntax);
    } else {
        for (count = 1; count < BYTES_PER_LINE && continues(stretch, at + count, limit);)
            count++;
        prism_append_data(self->out, stretch->bytes + at, count, self->syntax);
    }
    return count;
}
