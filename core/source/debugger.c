#include "source/debugger.h"

#include "text/typography.h"

#include <glib.h>
#include <string.h>

/* Every line of every source comes here, and seldom has even the first character. */
static inline bool take(const char **at, const char *end, const char *start)
{
    bool found = (size_t)(end - *at) >= strlen(start) && (**at | 0x20) == (*start | 0x20) &&
                 g_ascii_strncasecmp(*at, start, strlen(start)) == 0;
    *at += found ? strlen(start) : 0;
    return found;
}

/* A listing on a web page has no-break spaces. */
static bool take_blank(const char **at, const char *end)
{
    uint32_t length = 1;
    bool found = *at < end && ((uint8_t) * *at > 0x7f ? prism_plain_character(*at, end - *at, &length) == ' '
                                                      : g_ascii_isspace(**at));
    *at += found ? length : 0;
    return found;
}

static size_t count_of(const char *at, const char *end, GAsciiType type)
{
    size_t count = 0;
    while (at + count < end && g_ascii_table[(uint8_t)at[count]] & type)
        count++;
    return count;
}

const char *prism_debugger_skip_marks(const char *text, const char *end)
{
    while (text < end && !g_ascii_isalnum(*text) &&
           (take_blank(&text, end) || take(&text, end, "=>") || take(&text, end, "->") || take(&text, end, "│") ||
            take(&text, end, "►") || take(&text, end, "→") || take(&text, end, "|")))
        continue;
    return text;
}

static bool take_segment(const char **at, const char *end)
{
    const char *after = *at;
    take(&after, end, ".");
    size_t name = count_of(after, end, G_ASCII_ALNUM);
    after += name;
    if (name < 4 || !take(&after, end, ":") || count_of(after, end, G_ASCII_XDIGIT) < 4)
        return false;
    *at = after;
    return true;
}

static void take_digits(const char **at, const char *end, PrismDebuggerAddress *found)
{
    for (; *at < end && g_ascii_isxdigit(**at); found->digit_count++)
        found->address = found->address << 4 | g_ascii_xdigit_value(*(*at)++);
}

/* " <main+4>", whose name may have a > of its own. */
static bool take_place(const char **at, const char *end)
{
    const char *after = *at;
    if (!take_blank(&after, end) || !take(&after, end, "<"))
        return false;
    const char *close = memmem(after, end - after, ">:", 2);
    close = close ? close : memchr(after, '>', end - after);
    *at = close ? close + 1 : *at;
    return close;
}

PrismDebuggerAddress prism_debugger_read_address(const char *text, const char *end)
{
    const char *start = prism_debugger_skip_marks(text, end), *at = start;
    PrismDebuggerAddress found = {.segment = take_segment(&at, end) ? start : NULL};
    found.has_0x = take(&at, end, "0x");
    found.digits = at;
    take_digits(&at, end, &found);
    if (found.digit_count == 8 && take(&at, end, "`"))
        take_digits(&at, end, &found);
    if (found.digit_count == 0 || found.digit_count > 16)
        return (PrismDebuggerAddress){.end = text};
    found.has_place = take_place(&at, end);
    found.has_colon = take(&at, end, ":");
    found.end = at;
    return found;
}

static bool is_heading(const char *text, const char *end, const PrismDebuggerAddress *found)
{
    static const char *const starts[] = {"Dump of assembler code ", "End of assembler dump.", "(gdb)", "(lldb)",
                                         "Disassembly of section "};
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++) {
        const char *at = text, *word = starts[i];
        while (*word && (*word == ' ' ? take_blank(&at, end) : at < end && *at++ == *word))
            word++;
        if (!*word)
            return true;
    }
    /* objdump's "0000000000401126 <main>:" and "a.out:     file format elf64-x86-64", and lldb's "a.out`main:". */
    if (found->digits == text && found->digit_count >= 8 && found->has_place)
        return true;
    size_t word = MIN((size_t)(end - text), strcspn(text, " \t\r\n;#'\"\xc2"));
    const char *after = prism_debugger_skip_marks(text + word, end);
    return word > 0 && text[word - 1] == ':' &&
           (memchr(text, '`', word) ||
            (take(&after, end, "file") && take_blank(&after, end) && take(&after, end, "format")));
}

/* Tools that write a bare address before capitals also leave the h off their hex numbers, and so cannot be read as
 * source. */
PrismDebuggerPrefix prism_debugger_read(const char *text, size_t length)
{
    const char *end = text + length;
    PrismDebuggerAddress found = prism_debugger_read_address(text, end);
    if (is_heading(text, end, &found))
        return (PrismDebuggerPrefix){.is_heading = true};
    PrismDebuggerPrefix prefix = {found.end - text, found.address};
    const char *after = found.end;
    bool is_whole = found.digit_count == 8 || found.digit_count == 16;
    bool is_prefix;
    if (!found.digit_count || found.has_0x) {
        is_prefix = found.has_colon || found.has_place;
    } else if (found.segment) {
        is_prefix = g_str_has_prefix(found.segment, ".text:") && is_whole && (after == end || take_blank(&after, end));
    } else if (found.has_colon) {
        bool is_objdumps = found.digit_count == 4 && after - text == 9 && *after == '\t';
        prefix.may_be_label = !g_ascii_isdigit(*found.digits) || (found.digit_count <= 4 && !is_objdumps);
        is_prefix = true;
    } else {
        is_prefix = is_whole && g_ascii_isdigit(*found.digits) && take_blank(&after, end) && take_blank(&after, end) &&
                    g_ascii_islower(*after);
    }
    return is_prefix ? prefix : (PrismDebuggerPrefix){0};
}
