#include "formats/listings/oops.h"

#include "codec/decode.h"
#include "codec/spell.h"

#include <glib/gi18n-lib.h>

enum {
    FEWEST_UNMARKED = 8,
    FEWEST_IN_WINDOW = 21, /* before the mark; with fewer, somebody chose where the line starts */
    ODDITY = 8,            /* one odd instruction is worse than leaving so many bytes out */
};

/* A log that was copied from a screen may break the line. */
static bool read_bytes(const char *at, KernelCode *code)
{
    code->mark = MOST_KERNEL_BYTES;
    for (code->count = 0; code->count < MOST_KERNEL_BYTES; code->count++) {
        const char *word = at + strspn(at, " \t");
        word += *word == '\n' ? 1 + strspn(word + 1, " \t") : 0;
        bool is_marked = *word == '<' || *word == '(';
        const char *digits = word + is_marked, *after = digits + 2 + is_marked;
        if (!g_ascii_isxdigit(digits[0]) || !g_ascii_isxdigit(digits[1]) ||
            (is_marked && digits[2] != '>' && digits[2] != ')') || (*after && !g_ascii_isspace(*after)))
            break;
        code->bytes[code->count] = g_ascii_xdigit_value(digits[0]) << 4 | g_ascii_xdigit_value(digits[1]);
        code->mark = is_marked ? MIN(code->mark, code->count) : code->mark;
        at = after;
    }
    code->mark = MIN(code->mark, code->count);
    at += strspn(at, " \t");
    return code->mark < code->count || (code->count >= FEWEST_UNMARKED && (!*at || *at == '\n'));
}

static const char *find_last(const char *text, const char *end, const char *word)
{
    const char *found = NULL;
    for (const char *at = text; (at = memmem(at, end - at, word, strlen(word))); at++)
        found = at;
    return found;
}

/* "RIP: 0010:do_exit+0x12/0x40", "RIP: 0033:0x7f3a2c", "EIP: do_exit+0x12/0x40", older kernels'
 * "RIP: 0010:[<ffffffff8106>]  [<ffffffff8106>] do_exit+0x12/0x40", or a program's "segfault at 0 ip 000055d0". */
static void read_place(const char *text, const char *end, KernelCode *code, uint64_t *fault)
{
    const char *kernel = find_last(text, end, "IP: "), *program = find_last(text, end, " ip ");
    if (program && (!kernel || program > kernel)) {
        char *after;
        *fault = g_ascii_strtoull(program + strlen(" ip "), &after, 16);
        code->mode = after - program == strlen(" ip ") + 8 ? PRISM_MODE_32 : PRISM_MODE_64;
        return;
    }
    const char *selected = find_last(text, end, "RIP: 00");
    selected = selected ? selected : find_last(text, end, "EIP: ");
    if (!selected)
        return;
    const char *at = selected + strlen("RIP: "), *line_end = strchrnul(at, '\n');
    code->mode = *selected == 'E' || g_str_has_prefix(at, "0023:") ? PRISM_MODE_32 : PRISM_MODE_64;
    at += strspn(at, "0123456789abcdef") == 4 && at[4] == ':' ? 5 : 0;
    if (g_str_has_prefix(at, "[<") || g_str_has_prefix(at, "0x"))
        *fault = g_ascii_strtoull(at + 2, NULL, 16);
    const char *plus = memmem(at, line_end - at, "+0x", 3), *name = plus;
    while (name && name > at && name[-1] != ' ')
        name--;
    if (name != plus) {
        code->function = name;
        code->function_length = plus - name;
        code->offset = g_ascii_strtoull(plus + 1, NULL, 16);
    }
}

/* Returns the instruction's length, or 0 if there is none. The tail of one often reads as what no compiler writes. */
static unsigned step(const KernelCode *code, unsigned at, unsigned *oddities)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    if (prism_decode(code->bytes + at, code->count - at, code->mode, 0, &instruction, &encoding) != PRISM_OK)
        return 0;
    PrismInstruction plain = instruction;
    bool is_free = instruction.mnemonic == PRISM_NOP ||
                   (instruction.operands[0].kind == PRISM_OPERAND_TARGET && !prism_opcode_offset(&encoding));
    *oddities +=
        code->bytes[at] == 0 ||
        (!is_free && !(prism_spell(&instruction, &encoding, 0) && prism_instructions_equal(&instruction, &plain)));
    return encoding.length;
}

/* Sets a bit for each instruction from `first` on, as far as there are bits. Returns 0 if they pass over `goal`. */
static uint64_t list_starts(const KernelCode *code, unsigned first, unsigned goal, unsigned *oddities)
{
    uint64_t starts = 0;
    unsigned at = first, length = 1;
    for (*oddities = 0; at < goal && length; at += length) {
        starts |= at < 63 ? UINT64_C(1) << at : 0;
        length = step(code, at, oddities);
    }
    return at == goal ? starts | UINT64_C(1) << MIN(goal, 63) : 0;
}

/* The kernel shows a fixed number of bytes before the mark, wherever instructions start. The earliest reading that
 * looks like code may yet start with the tail of an instruction, so it is trusted only from where it meets the readings
 * that start in its first instruction. */
static unsigned find_first_instruction(const KernelCode *code)
{
    if (code->mark == code->count)
        return 0;
    unsigned goal = code->function && code->offset <= code->mark ? code->mark - code->offset : code->mark;
    unsigned best = goal, least = G_MAXUINT, oddities;
    for (unsigned first = 0; first < goal; first++) {
        if (list_starts(code, first, goal, &oddities) && first + ODDITY * oddities < least) {
            best = first;
            least = first + ODDITY * oddities;
        }
    }
    if (code->mark < FEWEST_IN_WINDOW || best == goal)
        return best;
    uint64_t common = UINT64_MAX;
    for (unsigned first = best, last = MIN(goal, best + step(code, best, &oddities)); first <= last; first++) {
        uint64_t starts = list_starts(code, first, goal, &oddities);
        common &= starts ? starts : common;
    }
    return goal > 63 && common == UINT64_C(1) << 63 ? goal : (unsigned)__builtin_ctzll(common);
}

bool oops_find_code(const char *text, PrismMode mode, KernelCode *code)
{
    for (const char *at = text; (at = strstr(at, "Code:")); at = strchrnul(at, '\n')) {
        const char *line = memrchr(text, '\n', at - text);
        line = line ? line + 1 : text;
        line += strspn(line, " \t");
        bool is_comment = memchr(line, ';', at - line) || *line == '#' || *line == '/' || *line == '*';
        *code = (KernelCode){.mode = PRISM_MODE_64};
        if (is_comment || (at > line && at[-1] != ' ') || !read_bytes(at + strlen("Code:"), code))
            continue;
        uint64_t fault = 0;
        read_place(text, at, code, &fault);
        code->mode = mode ? mode : code->mode;
        code->function = code->mark < code->count ? code->function : NULL;
        /* Without an address, they count from the function's start. */
        fault = fault ? fault : code->function ? code->offset : 0;
        code->address = fault >= code->mark && fault < -(uint64_t)MOST_KERNEL_BYTES ? fault - code->mark : 0;
        code->first = find_first_instruction(code);
        return true;
    }
    return false;
}

void oops_add_code(ListingDraft *draft, const KernelCode *code)
{
    uint64_t fault = code->address + code->mark;
    draft->mode = code->mode;
    draft_add_bytes(draft, code->address, code->bytes, code->count, false);
    if (code->function && code->offset <= MIN(fault, UINT16_MAX))
        draft_add_name(draft, fault - code->offset, code->function, code->function_length, code->offset > code->mark,
                       code->offset);
    if (code->first > 0)
        draft_add_remark(draft,
                         (PrismRemark){code->address, _("the line may start within an instruction"), .is_data = true});
    if (code->first > 0 && code->first < code->mark)
        draft_add_remark(draft, (PrismRemark){code->address + code->first});
    if (code->mark == code->count)
        return;

    g_autofree char *place = code->function ? g_strdup_printf("%.*s+0x%" G_GINT64_MODIFIER "x",
                                                              (int)code->function_length, code->function, code->offset)
                                            : NULL;
    g_autofree char *text =
        place ? g_strdup_printf(_("← it stopped here, at %s"), place) : g_strdup(_("← it stopped here"));
    draft_add_remark(draft, (PrismRemark){fault, text, .is_marked = true});

    PrismInstruction instruction;
    PrismEncoding encoding;
    for (unsigned at = code->mark; at < code->count; at += encoding.length) {
        PrismStatus status = prism_decode(code->bytes + at, code->count - at, code->mode, 0, &instruction, &encoding);
        if (status == PRISM_ERROR_CUT_SHORT && at > code->mark)
            draft_add_remark(
                draft, (PrismRemark){code->address + at, _("the start of the next instruction"), .is_data = true});
        if (status != PRISM_OK)
            break;
    }
}
