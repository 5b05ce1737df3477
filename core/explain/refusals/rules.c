#include "explain/refusals/rules.h"

#include "codec/encode.h"
#include "explain/refusals/case.h"
#include "explain/refusals/repair.h"
#include "text/number.h"

static uint64_t flags_of_all_forms(const Case *c)
{
    uint64_t flags = 0;
    for (unsigned i = 0; i < c->form_count; i++)
        flags |= c->forms[i].flags;
    return flags;
}

/* The first register, in an operand or an address, that passes the test. */
static unsigned find_register(const Case *c, bool (*test)(unsigned reg))
{
    for (unsigned i = 0; i < c->instruction.operand_count; i++) {
        const PrismOperand *operand = &c->instruction.operands[i];
        if (test(operand->reg))
            return operand->reg;
        if (test(operand->index))
            return operand->index;
    }
    return PRISM_NO_REGISTER;
}

static bool is_only_64(unsigned reg)
{
    return prism_registers[reg].only_64;
}

static bool needs_rex(unsigned reg)
{
    return prism_registers[reg].number >= 8 || prism_register_needs_bare_rex(reg);
}

static bool needs_evex(unsigned reg)
{
    return prism_registers[reg].group == PRISM_CLASS_VECTOR && prism_registers[reg].number >= 16;
}

/* APX's copies of an older instruction come into a rule only if the text shows that they are meant. */
static bool is_meant(const Case *c, const PrismForm *form)
{
    return !(form->flags & PRISM_FORM_PROMOTED) || c->forms[0].flags & PRISM_FORM_PROMOTED ||
           prism_instruction_names_apx(&c->instruction);
}

static char *name_count_rule(const Case *c)
{
    unsigned fewest = PRISM_MAX_OPERANDS, most = 0, given = c->instruction.operand_count;
    for (unsigned i = 0; i < c->form_count; i++) {
        if (!is_meant(c, &c->forms[i]))
            continue;
        fewest = MIN(fewest, c->forms[i].operand_count);
        most = MAX(most, c->forms[i].operand_count);
    }
    if (given >= fewest && given <= most)
        return NULL;
    if (most == 0)
        return g_strdup_printf(_("%s takes no operands."), c->mnemonic);
    if (fewest + 1 == most)
        return g_strdup_printf(_("%s takes %u or %u operands, not %u."), c->mnemonic, fewest, most, given);
    if (fewest < most)
        return g_strdup_printf(_("%s takes %u to %u operands, not %u."), c->mnemonic, fewest, most, given);
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s takes %u operand, not %u.", "%s takes %u operands, not %u.", most),
        c->mnemonic, most, given);
}

static char *name_count_rule_with_apx(const Case *c)
{
    g_autofree char *rule = name_count_rule(c);
    for (unsigned i = 0; rule && c->options->mode == PRISM_MODE_64 && i < c->form_count; i++)
        if (c->forms[i].operand_count == c->instruction.operand_count)
            return g_strdup_printf(_("%s Only APX has a form with one more, whose first operand is a register for the "
                                     "result."),
                                   rule);
    return g_steal_pointer(&rule);
}

static char *list_forms(const Case *c)
{
    enum {
        MOST = 4
    };
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(MOST + 1, NULL, TRUE);
    for (unsigned i = 0; i < c->form_count && names->len <= MOST; i++) {
        const char *name = prism_form_name(&c->forms[i]);
        if (c->forms[i].modes & c->options->mode && is_meant(c, &c->forms[i]) &&
            !(c->forms[i].flags & (PRISM_FORM_ALIAS | PRISM_FORM_ON_REQUEST)) &&
            !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
            g_ptr_array_add(names, (gpointer)name);
    }
    return names->len == 0 || names->len > MOST ? NULL : g_strjoinv("; ", (char **)names->pdata);
}

static char *name_form_rule(const Case *c, PrismStatus status)
{
    char *rule = name_implied_operand_rule(c);
    if (rule || (rule = name_count_rule_with_apx(c)) || (rule = name_common_rule(c)))
        return rule;
    unsigned first = size_of(&c->instruction.operands[0]), second = size_of(&c->instruction.operands[1]);
    if (status == PRISM_ERROR_WIDTH_MISMATCH && c->instruction.operand_size && first &&
        c->instruction.operand_size != first)
        return g_strdup_printf(_("The instruction is marked as %u-bit, but its operand has %u bits."),
                               c->instruction.operand_size * 8, first * 8);
    if (status == PRISM_ERROR_WIDTH_MISMATCH && second && second < 4 && first > second &&
        c->options->mode != PRISM_MODE_16 && is(c, "add sub adc sbb and or xor cmp test imul"))
        return g_strdup_printf(_("%s has one operand size for both operands, but these have %u and %u bits. Extend the "
                                 "smaller one first, with movzx or movsx."),
                               c->mnemonic, first * 8, second * 8);
    if (status == PRISM_ERROR_WIDTH_MISMATCH && first && second && first != second &&
        is(c, "mov add sub adc sbb and or xor cmp test xchg imul xadd cmpxchg"))
        return g_strdup_printf(_("%s has one operand size for both operands, but these have %u and %u bits."),
                               c->mnemonic, first * 8, second * 8);

    g_autofree char *forms = list_forms(c);
    g_autofree char *lack = status == PRISM_ERROR_WIDTH_MISMATCH
                                ? g_strdup_printf(_("%s has no form for operands of these sizes."), c->mnemonic)
                                : g_strdup_printf(_("%s has no form for these kinds of operand."), c->mnemonic);
    return forms ? g_strdup_printf(_("%s Its forms are: %s."), lack, forms) : g_steal_pointer(&lack);
}

/* The widest field that any form has for the immediate, given the other operands. */
static const PrismSlot *widest_slot(const Case *c, unsigned operand, unsigned *operand_size)
{
    const PrismSlot *widest = NULL;
    PrismInstruction small = c->instruction;
    for (unsigned i = 0; i < small.operand_count; i++) {
        if (small.operands[i].kind == PRISM_OPERAND_IMMEDIATE || small.operands[i].kind == PRISM_OPERAND_SELECTOR)
            small.operands[i].value = 2;
    }
    for (unsigned i = 0; i < c->form_count; i++) {
        PrismEncoding encoding;
        const PrismSlot *slot = &c->forms[i].slots[operand];
        if (prism_encode_as(&small, &c->forms[i], c->options->mode, c->options->address, &encoding) == PRISM_OK &&
            (!widest || slot->size > widest->size)) {
            widest = slot;
            *operand_size = c->forms[i].operand_size;
        }
    }
    return widest;
}

static char *name_immediate_rule(const Case *c)
{
    unsigned operand_size = 0;
    if (is(c, "in out"))
        return name_implied_operand_rule(c);
    const PrismSlot *slot = c->culprit ? widest_slot(c, c->culprit - c->instruction.operands, &operand_size) : NULL;
    if (!slot)
        return g_strdup(_("The number does not fit its field."));
    char number[PRISM_NUMBER_ROOM + 1];
    *prism_number_write(number, c->culprit->value) = '\0';
    unsigned bits = slot->role == PRISM_ROLE_IMM4 ? 4 : MIN(slot->size, 4) * 8;
    long long most = (1LL << bits) - 1, least = bits == 4 ? 0 : -(most + 1) / 2;
    if (!(slot->flags & PRISM_SLOT_SIGNED) || operand_size <= slot->size)
        return g_strdup_printf(_("%s does not fit: this immediate has %u bits, which hold %lld to %lld."), number, bits,
                               least, most);
    if (bits == 32)
        return g_strdup_printf(
            _("%s does not fit: this form of %s stores 32 bits and sign-extends them to 64, which gives -0x80000000 to "
              "0x7fffffff. Load the number into a register first, with mov."),
            number, c->mnemonic);
    return g_strdup_printf(
        _("%s does not fit: this immediate has %u bits and is sign-extended, so it holds %lld to %lld."), number, bits,
        least, most / 2);
}

static char *name_branch_rule(const Case *c)
{
    const PrismOperand *target = &c->instruction.operands[0];
    if (c->form_count == 1 && c->forms[0].slots[0].size == 1)
        return g_strdup_printf(
            _("The target is too far: %s has only a one-byte distance, which reaches from −128 to 127. "
              "Let it go to a nearby jmp, which reaches further."),
            c->mnemonic);
    if (target->size == 1 || c->instruction.hints.displacement_size == 1)
        return g_strdup(_("The target is too far for a short jump, whose one byte reaches from −128 to 127."));
    return g_strdup_printf(_("The target is too far for any distance that %s can store. Put its address into a "
                             "register, and branch to that."),
                           c->mnemonic);
}

static char *name_high_byte_rule(const Case *c)
{
    unsigned high = find_register(c, prism_register_is_high_byte);
    unsigned other = find_register(c, needs_rex);
    const char *meaning = register_name(PRISM_AL + prism_registers[high].number);
    if (prism_instruction_names_apx(&c->instruction) || c->refused_form->flags & PRISM_FORM_PROMOTED)
        return g_strdup_printf(_("This needs a prefix of APX, and after one, the number of %s means %s."),
                               register_name(high), meaning);
    if (!other && size_of(&c->instruction.operands[0]) == 8)
        other = c->instruction.operands[0].reg;
    if (!other)
        return g_strdup_printf(_("With a REX prefix, the number of %s means %s."), register_name(high), meaning);
    return g_strdup_printf(
        _("%s cannot be used with %s: %s needs a REX prefix, and with one, the number of %s means %s."),
        register_name(high), register_name(other), register_name(other), register_name(high), meaning);
}

static char *name_mode_rule(const Case *c)
{
    PrismMode mode = c->options->mode;
    unsigned reg = find_register(c, is_only_64);
    char *rule = name_special_register_rule(c);
    if (rule)
        return rule;
    if (prism_registers[reg].group == PRISM_CLASS_POINTER && mode != PRISM_MODE_64)
        return g_strdup_printf(_("Only in 64-bit mode can an address be based on %s."), register_name(reg));
    unsigned modes = 0;
    for (unsigned i = 0; i < c->form_count; i++)
        modes |= c->forms[i].modes;
    if (!(modes & mode))
        return mode == PRISM_MODE_64 ? g_strdup_printf(_("64-bit mode dropped %s."), c->mnemonic)
                                     : g_strdup_printf(_("%u-bit mode does not have %s."), mode, c->mnemonic);
    if (mode != PRISM_MODE_64)
        return reg ? g_strdup_printf(_("%s exists only in 64-bit mode."), register_name(reg))
                   : g_strdup_printf(_("This form of %s exists only in 64-bit mode."), c->mnemonic);
    const PrismOperand *first = &c->instruction.operands[0];
    if (c->memory && (prism_registers[c->memory->reg].size == 2 || prism_registers[c->memory->index].size == 2))
        return name_address_rule(&c->instruction, c->memory, mode, PRISM_ERROR_BAD_BASE);
    if (is(c, "push pop") && is_class(first, PRISM_CLASS_SEGMENT))
        return g_strdup_printf(_("64-bit mode can %s only the segment registers fs and gs."), c->mnemonic);
    if (is(c, "jmp call") && size_of(first) == 4)
        return g_strdup_printf(_("In 64-bit mode an address has 64 bits, so %s has no 32-bit form."), c->mnemonic);
    if (flags_of_all_forms(c) & PRISM_FORM_STACK && size_of(first) == 4)
        return g_strdup_printf(_("In 64-bit mode %s has no 32-bit form: its default is 64 bits, and 66 gives 16."),
                               c->mnemonic);
    return g_strdup_printf(_("64-bit mode dropped this form of %s."), c->mnemonic);
}

static char *name_prefix_rule(const Case *c)
{
    unsigned prefixes = c->instruction.prefixes;
    uint64_t flags = flags_of_all_forms(c);
    if (prefixes & PRISM_PREFIX_LOCK && !(flags & PRISM_FORM_LOCK))
        return g_strdup_printf(_("lock is allowed only on certain instructions that read, change and write memory, "
                                 "such as add and xchg; %s is not one."),
                               c->mnemonic);
    if (prefixes & PRISM_PREFIX_LOCK && c->instruction.operands[0].kind != PRISM_OPERAND_MEMORY)
        return g_strdup(_("lock needs a destination in memory: registers are not shared with other processors."));
    if (prefixes & (PRISM_PREFIX_REP | PRISM_PREFIX_REPNE))
        return g_strdup_printf(_("Only string instructions can be repeated; %s is not one."), c->mnemonic);
    if (prefixes & (PRISM_PREFIX_XACQUIRE | PRISM_PREFIX_XRELEASE))
        return g_strdup(_("xacquire and xrelease go with a locked write to memory."));
    if (prefixes & PRISM_PREFIX_NOTRACK)
        return g_strdup(_("notrack goes only with an indirect jmp or call."));
    if (prefixes & PRISM_PREFIX_BND)
        return g_strdup(_("bnd goes only with near branches."));
    return g_strdup_printf(_("This prefix is not allowed before %s, or would make it another instruction."),
                           c->mnemonic);
}

static char *name_mask_rule(const Case *c)
{
    const PrismInstruction *instruction = &c->instruction;
    if (instruction->mask == PRISM_K0)
        return g_strdup(_("k0 cannot be a mask: its number, 000, means “no mask”."));
    if (!instruction->mask && instruction->zeroing)
        return g_strdup(_("{z} needs a mask that says which elements to zero."));
    if (!instruction->mask)
        return g_strdup_printf(_("%s needs a mask, in which it notes the elements that are done."), c->mnemonic);
    if (instruction->zeroing && instruction->operands[0].kind == PRISM_OPERAND_MEMORY)
        return g_strdup(_("{z} cannot be used when writing to memory: elements outside the mask are left alone."));
    if (instruction->zeroing && flags_of_all_forms(c) & (PRISM_FORM_MASK | PRISM_FORM_NEEDS_MASK))
        return g_strdup_printf(_("This form of %s takes no {z}."), c->mnemonic);
    return g_strdup_printf(_("This form of %s takes no mask."), c->mnemonic);
}

static char *name_broadcast_rule(const Case *c)
{
    for (unsigned i = 0; i < c->form_count; i++) {
        if (c->forms[i].broadcast)
            return g_strdup_printf(_("%s broadcasts a source of %u bits, as many times as its vector has elements."),
                                   c->mnemonic, c->forms[i].broadcast * 8);
    }
    return g_strdup_printf(_("%s cannot broadcast its memory operand."), c->mnemonic);
}

static char *name_rounding_rule(const Case *c)
{
    uint64_t flags = flags_of_all_forms(c);
    if (!(flags & (PRISM_FORM_ROUNDING | PRISM_FORM_SAE)))
        return g_strdup_printf(_("%s takes neither a rounding mode nor {sae}."), c->mnemonic);
    if (c->memory)
        return g_strdup(
            _("Rounding and {sae} need registers only: with memory, the same bit of EVEX asks for a broadcast."));
    if (!(flags & PRISM_FORM_ROUNDING) && c->instruction.rounding != PRISM_ROUND_SAE)
        return g_strdup_printf(_("%s takes {sae} alone, with no rounding mode."), c->mnemonic);
    if (!(flags & PRISM_FORM_SAE) && c->instruction.rounding == PRISM_ROUND_SAE)
        return g_strdup_printf(_("%s takes sae only together with a rounding mode."), c->mnemonic);
    return g_strdup(
        _("Rounding and {sae} take over the bits for the vector length, so they need 512-bit vectors or scalars."));
}

static char *name_register_rule(const Case *c)
{
    unsigned high = find_register(c, needs_evex);
    if (high)
        return g_strdup_printf(
            _("%s needs five bits for its number. Only EVEX has them, and this form of %s has no EVEX form."),
            register_name(high), c->mnemonic);
    unsigned extended = find_register(c, prism_register_is_extended);
    if (extended && c->refused_form && c->refused_form->flags & PRISM_FORM_NO_REX2 &&
        c->refused_form->space != PRISM_SPACE_EVEX)
        return g_strdup_printf(_("%s needs five bits for its number. Only REX2 and EVEX have them, and this form of %s "
                                 "takes neither."),
                               register_name(extended), c->mnemonic);
    char *rule = name_special_register_rule(c);
    if (rule)
        return rule;
    if (c->culprit && c->culprit->reg)
        return g_strdup_printf(_("%s cannot use %s here."), c->mnemonic, register_name(c->culprit->reg));
    return g_strdup_printf(_("%s cannot use this register."), c->mnemonic);
}

static char *name_flag_control_rule(const Case *c)
{
    if (!c->instruction.no_flags)
        return g_strdup_printf(_("Only ccmp and ctest have default flags; %s has none."), c->mnemonic);
    if (flags_of_all_forms(c) & PRISM_FORM_TAKES_NF && c->options->mode != PRISM_MODE_64)
        return g_strdup(_("{nf} is part of APX, which only 64-bit mode has."));
    return g_strdup_printf(_("APX has no {nf} for this form of %s."), c->mnemonic);
}

static char *name_segment_rule(const Case *c)
{
    if (flags_of_all_forms(c) & (PRISM_FORM_REP | PRISM_FORM_REPE))
        return g_strdup(_("A string instruction’s operand at di, edi or rdi is always in es; no prefix changes that."));
    return g_strdup(_("An address has one segment: es, cs, ss, ds, fs or gs."));
}

char *name_broken_rule(const PrismInstruction *instruction, const PrismExplainOptions *options, PrismStatus status,
                       const PrismEncoding *refusal)
{
    const PrismMnemonicInfo *info = &prism_mnemonics[instruction->mnemonic];
    Case *c = &(Case){*instruction, options, info->name, &prism_forms[info->first_form], info->form_count};
    c->culprit = refusal->culprit < instruction->operand_count ? &c->instruction.operands[refusal->culprit] : NULL;
    c->refused_form = refusal->form;
    c->memory = c->culprit && c->culprit->kind == PRISM_OPERAND_MEMORY
                    ? c->culprit
                    : find_operand(&c->instruction, PRISM_OPERAND_MEMORY);

    switch (status) {
    case PRISM_ERROR_UNSUPPORTED_FORM:
    case PRISM_ERROR_WIDTH_MISMATCH: return name_form_rule(c, status);
    case PRISM_ERROR_SIZE_UNKNOWN:
        return c->memory ? g_strdup(_("Nothing gives the size of the memory operand, and each size is encoded "
                                      "differently. Name the size that the data has."))
                         : g_strdup(_("Nothing gives the operand size, and each size is encoded differently."));
    case PRISM_ERROR_IMMEDIATE_RANGE: return name_immediate_rule(c);
    case PRISM_ERROR_BRANCH_RANGE: return name_branch_rule(c);
    case PRISM_ERROR_DISPLACEMENT_RANGE:
    case PRISM_ERROR_BAD_SCALE:
    case PRISM_ERROR_BAD_BASE:
    case PRISM_ERROR_BAD_INDEX:
        if (c->memory)
            return name_address_rule(instruction, c->memory, options->mode, status);
        break;
    case PRISM_ERROR_BAD_SEGMENT: return name_segment_rule(c);
    case PRISM_ERROR_HIGH_BYTE_WITH_REX: return name_high_byte_rule(c);
    case PRISM_ERROR_WRONG_MODE: return name_mode_rule(c);
    case PRISM_ERROR_BAD_PREFIX: return name_prefix_rule(c);
    case PRISM_ERROR_BAD_MASK: return name_mask_rule(c);
    case PRISM_ERROR_BAD_BROADCAST: return name_broadcast_rule(c);
    case PRISM_ERROR_BAD_ROUNDING: return name_rounding_rule(c);
    case PRISM_ERROR_BAD_FLAG_CONTROL: return name_flag_control_rule(c);
    case PRISM_ERROR_BAD_REGISTER: return name_register_rule(c);
    case PRISM_ERROR_REGISTER_CLASH:
        return g_strdup_printf(_("%s needs different registers here: the processor faults if one serves twice."),
                               c->mnemonic);
    case PRISM_ERROR_BAD_HINT:
        return g_strdup_printf(_("This form of %s has no encoding of the kind that is asked for."), c->mnemonic);
    case PRISM_ERROR_TOO_LONG:
        return g_strdup(_("This would take more than 15 bytes, the most that a processor accepts."));
    default: break;
    }
    return g_strdup_printf("%s.", prism_status_message(status));
}
