/* The output of `objdump -d` or `-dr`, GNU's or LLVM's. Only the bytes, the names and the relocations count, so the
 * syntax does not matter. */
#include "formats/listings/parsers.h"

#include "program/error.h"
#include "source/debugger.h"

#include <glib/gi18n-lib.h>

/* "5c: R_X86_64_PLT32  puts-0x4". With -w, several may follow an instruction on its line. `draft` may be NULL. Returns
 * where the first starts, or NULL. */
static const char *read_relocations(ListingDraft *draft, const char *text, const char *end)
{
    const char *first = NULL;
    for (const char *colon = text; (colon = memchr(colon, ':', end - colon)); colon++) {
        HexReader rest = {.at = colon + 1, .end = end};
        const char *digits = colon;
        while (digits > text && g_ascii_isxdigit(digits[-1]))
            digits--;
        skip_space(&rest);
        char word[40];
        size_t length = MIN(strcspn(rest.at, " \t\n\xc2"), sizeof word - 1);
        *(char *)mempcpy(word, rest.at, length) = '\0';
        const PrismRelocation *type = digits < colon && length > 4 ? prism_relocation_named(word) : NULL;
        if (!type)
            continue;
        first = first ? first : digits;
        rest.at += length;
        skip_space(&rest);
        const char *name_end = rest.at + strcspn(rest.at, "\t\n");
        while (name_end > rest.at && name_end[-1] == ' ')
            name_end--;
        const char *sign = name_end;
        while (sign > rest.at && g_ascii_isalnum(sign[-1]))
            sign--;
        bool has_addend = sign > rest.at + 1 && (sign[-1] == '+' || sign[-1] == '-') && g_str_has_prefix(sign, "0x");
        uint64_t addend = has_addend ? g_ascii_strtoull(sign, NULL, 16) : 0;
        if (draft)
            draft_add_relocation(draft, g_ascii_strtoull(digits, NULL, 16), type, rest.at,
                                 (has_addend ? sign - 1 : name_end) - rest.at,
                                 (int64_t)(has_addend && sign[-1] == '-' ? -addend : addend));
        colon = MAX(colon, name_end - 1);
    }
    return first;
}

bool objdump_recognize(const char *text)
{
    bool has_names = false, has_rows = false;
    const char *end = text + strlen(text);
    for (HexReader line = {0}; !(has_names && has_rows) && next_line(&line, text, end);) {
        uint64_t address;
        bool has_bytes;
        if (!rows_starts_row(&line, &address, &has_bytes)) {
            has_names |= rows_read_heading(NULL, &line);
            continue;
        }
        has_rows |= has_bytes && (has_names || memchr(line.at, '\t', line.end - line.at));
        has_names |= has_bytes ? line.end[-1] == '>' : read_relocations(NULL, line.at, line.end) != NULL;
    }
    return has_names && has_rows;
}

/* "a.o:     file format elf64-x86-64" */
static bool read_format(ListingDraft *draft, const HexReader *line, unsigned number, GError **error)
{
    const char *format = memmem(line->at, line->end - line->at, "file format ", strlen("file format "));
    if (!format || !memchr(line->at, ':', format - line->at))
        return true;
    format += strlen("file format ");
    g_autofree char *name = g_strstrip(g_strndup(format, MIN(line->end - format, 40)));
    draft->member++;
    if (strstr(name, "x86-64") || strstr(name, "i386") || g_str_equal(name, "binary"))
        return true;
    g_auto(PrismDiagnostic) refusal = {number};
    prism_diagnostic_set(&refusal, (PrismSpan){format - line->line, strlen(name)},
                         _("this listing is of %s code, and AsmPrism reads only x86"), name);
    return prism_program_error_at(error, &refusal);
}

static bool leaves_zeros_out(HexReader line)
{
    skip_space(&line);
    return take(&line, "...") && line.at == line.end;
}

bool objdump_read(ListingDraft *draft, const char *text, GError **error)
{
    const char *end = text + strlen(text);
    draft->mode = draft->mode ? draft->mode : prism_hex_mode(text, -1, PRISM_MODE_64);
    bool follows_zeros = false;
    /* In an object file, a call of a function elsewhere looks like one of the next instruction. */
    bool hides_relocations = !strstr(text, " R_") && !strstr(text, "IMAGE_REL") && !strstr(text, "DISP32");
    HexReader line = {0};
    for (unsigned number = 1; next_line(&line, text, end); number++) {
        uint64_t address;
        bool has_bytes;
        if (!rows_starts_row(&line, &address, &has_bytes)) {
            follows_zeros |= leaves_zeros_out(line);
            if (!rows_read_heading(draft, &line) && !read_format(draft, &line, number, error))
                return false;
            continue;
        }
        const char *rest = has_bytes ? rows_read_bytes(draft, &line, number, follows_zeros, error) : line.at;
        if (!rest)
            return false;
        const char *relocations = read_relocations(draft, rest, line.end);
        if (has_bytes && hides_relocations && draft->mode == PRISM_MODE_64 &&
            memmem(line.at, rest - line.at, "e8 00 00 00 00", 14))
            draft_add_remark(draft,
                             (PrismRemark){address, _("probably a placeholder; 'objdump -dr' shows what is called")});
        if (has_bytes)
            rows_read_mention(draft, rest, relocations ? relocations : line.end);
        follows_zeros &= !has_bytes;
    }
    return true;
}
