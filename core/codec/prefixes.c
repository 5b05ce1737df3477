#include "codec/prefixes.h"

#include "codec/bits.h"

/* Room for the longest hint; anything past 15 bytes is refused afterwards. */
typedef struct {
    uint8_t bytes[UINT8_MAX + 8];
    unsigned count;
} PrefixList;

static void add(PrefixList *list, unsigned byte, unsigned times)
{
    memset(list->bytes + list->count, (int)byte, times);
    list->count += times;
}

static bool are_allowed(const PrismInstruction *instruction, const PrismForm *form)
{
    unsigned asked = instruction->prefixes;
    unsigned in_rm = form->operand_in[PRISM_ROLE_RM];
    bool has_memory = in_rm != PRISM_ANY && instruction->operands[in_rm].kind == PRISM_OPERAND_MEMORY;
    bool is_locked = can_elide_lock(form, asked & PRISM_PREFIX_LOCK, has_memory);

    unsigned allowed = form->space == PRISM_SPACE_LEGACY ? PRISM_PREFIX_REP | PRISM_PREFIX_REPNE : 0;
    allowed |= form->flags & PRISM_FORM_LOCK && has_memory ? PRISM_PREFIX_LOCK : 0;
    allowed |= is_locked ? PRISM_PREFIX_XACQUIRE | PRISM_PREFIX_XRELEASE : 0;
    allowed |= form->flags & PRISM_FORM_RELEASE && has_memory ? PRISM_PREFIX_XRELEASE : 0;
    allowed |= form->flags & PRISM_FORM_BND ? PRISM_PREFIX_BND : 0;
    allowed |= form->flags & PRISM_FORM_NOTRACK ? PRISM_PREFIX_NOTRACK : 0;
    /* These are all F2 or F3, of which only one counts. */
    unsigned repeats = asked & ~(PRISM_PREFIX_LOCK | PRISM_PREFIX_NOTRACK);
    return !(asked & ~allowed) && !(repeats & (repeats - 1));
}

/* In GNU as's order. The processor takes any. */
static void list_prefixes(const PrefixRequest *request, PrefixList *list)
{
    static const uint8_t segment_prefixes[] = {0x26, 0x2e, 0x36, 0x3e, 0x64, 0x65};
    const PrismInstruction *instruction = request->instruction;
    unsigned asked = instruction->prefixes;
    unsigned segment = request->segment ? request->segment : instruction->segment;
    unsigned mandatory = request->form->space == PRISM_SPACE_LEGACY ? request->form->prefix : 0;
    unsigned count_66 =
        needs_66(request->form, request->mode) + (mandatory == PREFIX_OPERAND_SIZE) + instruction->hints.idle_66;

    add(list, PREFIX_WAIT, !!(request->form->flags & PRISM_FORM_WAIT));
    /* GNU as takes no second 66. Those in compilers' padding come first. */
    add(list, PREFIX_OPERAND_SIZE, count_66 > 1 ? count_66 : 0);
    add(list, PREFIX_NOTRACK, asked & PRISM_PREFIX_NOTRACK && segment != PRISM_DS);
    if (segment)
        add(list, segment_prefixes[segment - PRISM_ES], 1);
    add(list, PREFIX_ADDRESS_SIZE, request->address_size * 8 != request->mode);
    add(list, PREFIX_OPERAND_SIZE, count_66 == 1);
    add(list, PREFIX_REP, !!(asked & (PRISM_PREFIX_REP | PRISM_PREFIX_XRELEASE)));
    add(list, PREFIX_REPNE, !!(asked & (PRISM_PREFIX_REPNE | PRISM_PREFIX_XACQUIRE | PRISM_PREFIX_BND)));
    add(list, mandatory, mandatory == PREFIX_REP || mandatory == PREFIX_REPNE);
    add(list, PREFIX_LOCK, !!(asked & PRISM_PREFIX_LOCK));
}

PrismStatus prism_write_legacy_prefixes(const PrefixRequest *request, unsigned *rex, PrismEncoding *encoding)
{
    const PrismInstruction *instruction = request->instruction;
    const PrismHints *hints = &instruction->hints;
    if (instruction->segment && prism_registers[instruction->segment].group != PRISM_CLASS_SEGMENT)
        return PRISM_ERROR_BAD_SEGMENT;
    /* notrack is the ds override's byte, and another segment would cancel it. */
    unsigned segment = request->segment | instruction->segment;
    bool cancels_notrack = instruction->prefixes & PRISM_PREFIX_NOTRACK && segment && segment != PRISM_DS;
    if (cancels_notrack || !are_allowed(instruction, request->form))
        return PRISM_ERROR_BAD_PREFIX;

    PrefixList list;
    list.count = 0;
    if (hints->flags & PRISM_HINT_PREFIXES) {
        if (hints->prefix_count > sizeof hints->prefixes)
            return PRISM_ERROR_TOO_LONG;
        memcpy(list.bytes, hints->prefixes, list.count = hints->prefix_count);
        bool ends_in_rex = request->mode == PRISM_MODE_64 && list.count && (list.bytes[list.count - 1] & 0xf0) == REX;
        *rex = ends_in_rex ? list.bytes[--list.count] : 0;
        if (ends_in_rex && request->form->space != PRISM_SPACE_LEGACY)
            return PRISM_ERROR_BAD_HINT;
    } else {
        list_prefixes(request, &list);
    }
    if (list.count >= PRISM_MAX_LENGTH)
        return PRISM_ERROR_TOO_LONG;
    memcpy(encoding->bytes, list.bytes, encoding->prefix_count = list.count);
    return PRISM_OK;
}
