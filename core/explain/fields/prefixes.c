/* The legacy prefixes. Most have several jobs, and any of them may be idle. */
#include "effects/effects.h"
#include "explain/specimen.h"

/* They take an address from a register that no operand shows as memory. */
#define HIDDEN_ADDRESS "maskmovq maskmovdqu vmaskmovdqu monitor monitorx umonitor clzero"

/* The layout of their operand depends on the operand size. */
#define X87_STATE "fldenv fstenv fnstenv fsave fnsave frstor"

/* VIA's instructions for cryptography, which work like string instructions. */
static bool is_padlock(const PrismForm *form)
{
    return form->map == PRISM_MAP_0F && (form->opcode == 0xa6 || form->opcode == 0xa7);
}

static void in_use(const Specimen *specimen, PrismSubject subject, const char *label, const char *why)
{
    specimen->field->label = label;
    specimen->field->why = why;
    specimen_add(specimen, "prefix", 8, subject, label, why);
}

static void ignored(const Specimen *specimen, const char *why)
{
    specimen->field->state = PRISM_FIELD_IGNORED;
    in_use(specimen, NO_SUBJECT, _("ignored"), why);
}

static bool comes_later(const Specimen *specimen, uint8_t byte)
{
    unsigned next = specimen->field->offset + 1;
    return memchr(specimen->encoding->bytes + next, byte, specimen->encoding->prefix_count - next) != NULL;
}

static void explain_mandatory(const Specimen *specimen, uint8_t byte)
{
    const char *why =
        byte == 0x66
            ? SAY(_("Here 66 sets no size. It is part of the opcode, and selects %s."), specimen->mnemonic)
            : SAY(_("Here %02X repeats nothing. It is part of the opcode, and selects %s."), byte, specimen->mnemonic);
    Trial trial = specimen_try_without(specimen, byte);
    if (trial.outcome == TRIAL_OTHER)
        why = specimen_join(specimen, why,
                            SAY(_("Without it, this would be %s."), specimen_trial_name(specimen, &trial)));
    in_use(specimen, WHOLE(MNEMONIC), _("opcode"), why);
}

static const char *why_66_is_idle(const Specimen *specimen)
{
    const PrismForm *form = specimen->form;
    bool rex_w = has_rex_w(specimen->encoding);
    bool is_relative = specimen_operand_with(specimen, PRISM_ROLE_RELATIVE) != PRISM_ANY;
    if (rex_w && is_relative)
        return _("With REX.W, 66 cannot make a branch 16-bit, so it only adds a byte.");
    if (rex_w && form->operand_size == 8)
        return _("66 asks for 16 bits and REX.W for 64. REX.W wins, so 66 is ignored.");
    if (rex_w && (form->flags & PRISM_FORM_SIZE_PREFIX || specimen_is(specimen, X87_STATE)))
        return SAY(_("REX.W overrules 66, though %s has no 64-bit form and stays at 32 bits."), specimen->mnemonic);
    if (specimen->mode == PRISM_MODE_64 && is_relative)
        return _("Processors differ here. In 64-bit mode Intel’s ignore 66 before a relative branch, as shown; "
                 "AMD’s make the branch 16-bit.");
    if (form->operand_size == 1)
        return SAY(_("66 switches between 16 and 32 bits, but this form of %s works on bytes, so it is ignored."),
                   specimen->mnemonic);
    if (form->prefix)
        return SAY(
            _("%02X outranks 66 in choosing the instruction, and this form of %s has only one size, so 66 is ignored."),
            form->prefix, specimen->mnemonic);
    return SAY(_("66 switches the operand size, but this form of %s has only one size, so it is ignored."),
               specimen->mnemonic);
}

static void explain_operand_size(const Specimen *specimen)
{
    const PrismForm *form = specimen->form;
    unsigned bits = specimen->mode == PRISM_MODE_16 ? 32 : 16;
    bool on_stack = specimen->mode == PRISM_MODE_64 && form->flags & PRISM_FORM_STACK;
    unsigned usual = on_stack ? 64 : 48 - bits;
    const char *label = SAY(_("%u-bit"), bits);

    bool has_that_size = form->flags & PRISM_FORM_SIZE_PREFIX && form->operand_size * 8U == bits;

    if (specimen_is(specimen, X87_STATE) && !has_rex_w(specimen->encoding)) {
        in_use(specimen, WHOLE(MNEMONIC), label,
               SAY(_("66 selects the %u-bit layout of the x87 state in memory."), bits));
    } else if (has_that_size && specimen_is(specimen, "sgdt sidt")) {
        ignored(specimen,
                SAY(_("%s stores all 32 bits of the table’s address at either operand size, so 66 is ignored."),
                    specimen->mnemonic));
    } else if (has_that_size && specimen_is(specimen, "lgdt lidt")) {
        in_use(specimen, WHOLE(MNEMONIC), label,
               SAY(_("66 makes %s load %u bits of the table’s address, not %u."), specimen->mnemonic,
                   bits == 32 ? 32 : 24, bits == 32 ? 24 : 32));
    } else if (has_that_size && specimen_is(specimen, "crc32")) {
        in_use(specimen, PART(SIZE, 1), label,
               SAY(_("66 makes the source %u bits wide. The checksum has 32 bits either way."), bits));
    } else if (has_that_size) {
        const char *why =
            SAY(_("%u-bit operands need 66: the default size in %u-bit mode is %u bits."), bits, specimen->mode, usual);
        if (on_stack || form->flags & PRISM_FORM_HIDDEN_SIZE)
            why = SAY(_("66 makes this form of %s work with %u bits, where its default in %u-bit mode is %u."),
                      specimen->mnemonic, bits, specimen->mode, usual);
        if (on_stack && specimen_is(specimen, "call jmp ret"))
            why =
                specimen_join(specimen, why, _("Processors differ here: AMD’s do so, and Intel’s ignore the prefix."));
        in_use(specimen, specimen_size_subject(specimen), label, why);
    } else if (specimen->mode != PRISM_MODE_64 && specimen_operand_with(specimen, PRISM_ROLE_RELATIVE) != PRISM_ANY) {
        in_use(specimen, WHOLE(MNEMONIC), label,
               SAY(_("66 makes the branch work out its target in %u bits, not %u."), bits, usual));
    } else if (!has_rex_w(specimen->encoding) && specimen_try_without(specimen, 0x66).outcome != TRIAL_SAME) {
        in_use(specimen, WHOLE(MNEMONIC), label,
               SAY(_("66 selects the %u-bit version of %s."), bits, specimen->mnemonic));
    } else {
        ignored(specimen, why_66_is_idle(specimen));
        specimen->field->processors_differ =
            form->slots[0].role == PRISM_ROLE_RELATIVE && !has_rex_w(specimen->encoding);
    }
}

static unsigned first_memory_operand(const Specimen *specimen, bool skip_destination)
{
    for (unsigned i = 0; i < specimen->instruction.operand_count; i++) {
        if (specimen->instruction.operands[i].kind == PRISM_OPERAND_MEMORY &&
            !(skip_destination && specimen->form->slots[i].role == PRISM_ROLE_DESTINATION))
            return i;
    }
    return PRISM_ANY;
}

static const char *counter_name(unsigned address_size)
{
    return register_name(prism_general_register(address_size, 1));
}

static void explain_address_size(const Specimen *specimen)
{
    unsigned bits = specimen->encoding->address_size * 8;
    const PrismForm *form = specimen->form;
    unsigned memory = first_memory_operand(specimen, false);
    const char *label = SAY(_("addr %u"), bits);
    const char *why = SAY(_("A %u-bit address needs 67: the default in %u-bit mode is %u bits."), bits, specimen->mode,
                          specimen->mode);

    if (specimen->form->flags & PRISM_FORM_NO_WIDE_ADDRESS && specimen->mode == PRISM_MODE_64) {
        ignored(specimen,
                SAY(_("In 64-bit mode %s always uses 64-bit addresses, so 67 is ignored."), specimen->mnemonic));
    } else if (prism_implies_address_register(form) && prism_form_meaning(form)->flow == PRISM_FLOW_BRANCH) {
        in_use(specimen, WHOLE(MNEMONIC), counter_name(bits / 8),
               SAY(_("The address size also picks the counter: with 67 it is %s, not %s."), counter_name(bits / 8),
                   counter_name(specimen->mode / 8)));
    } else if (memory != PRISM_ANY) {
        if (specimen->memory && specimen->mode != PRISM_MODE_64)
            why = specimen_join(specimen, why, SAY(_("It also switches ModRM to the %u-bit table."), bits));
        in_use(specimen, PART(OPERAND, memory), label, why);
    } else if (prism_implies_address_register(form)) {
        in_use(specimen, WHOLE(MNEMONIC), label,
               SAY(_("%s takes an address from a register, and 67 makes that address %u bits wide."),
                   specimen->mnemonic, bits));
    } else {
        ignored(specimen,
                SAY(_("67 switches the address size, but this form of %s has no memory operand, so it is ignored."),
                    specimen->mnemonic));
    }
}

static PrismRegister segment_of(uint8_t byte)
{
    if (byte == 0x64 || byte == 0x65)
        return PRISM_FS + (byte & 1);
    return (byte & 0xe7) == 0x26 ? PRISM_ES + (byte >> 3 & 3) : PRISM_NO_REGISTER;
}

static PrismRegister later_segment(const Specimen *specimen)
{
    PrismRegister lowest = specimen->mode == PRISM_MODE_64 ? PRISM_FS : PRISM_ES;
    for (unsigned i = specimen->encoding->prefix_count; i-- > specimen->field->offset + 1U;) {
        if (segment_of(specimen->encoding->bytes[i]) >= lowest)
            return segment_of(specimen->encoding->bytes[i]);
    }
    return PRISM_NO_REGISTER;
}

static const char *why_segment_is_idle(const Specimen *specimen, uint8_t byte, unsigned memory)
{
    const char *name = specimen_name(specimen, register_name(segment_of(byte)));
    if (specimen_is(specimen, "nop"))
        return SAY(_("%02X names the segment %s, but nop reads no memory. It only makes the padding a byte longer."),
                   byte, name);
    if (specimen->mode == PRISM_MODE_64 && segment_of(byte) < PRISM_FS)
        return SAY(_("%02X names the segment %s, but 64-bit mode heeds only fs and gs."), byte, name);
    if (later_segment(specimen) && (memory != PRISM_ANY || specimen_is(specimen, HIDDEN_ADDRESS)))
        return SAY(_("%02X names the segment %s, but the later prefix for %s takes its place."), byte, name,
                   specimen_name(specimen, register_name(later_segment(specimen))));
    if (specimen_is(specimen, "lea"))
        return SAY(_("%02X names the segment %s, but lea works out only the offset, so it is ignored."), byte, name);
    if (memory != PRISM_ANY || specimen_is(specimen, HIDDEN_ADDRESS))
        return NULL;
    if (specimen_operand_with(specimen, PRISM_ROLE_DESTINATION) != PRISM_ANY)
        return SAY(_("%02X names the segment %s, but %s always uses es, so it is ignored."), byte, name,
                   specimen->mnemonic);
    return SAY(_("%02X names the segment %s, but this form of %s has no memory operand, so it is ignored."), byte, name,
               specimen->mnemonic);
}

static void explain_hint(const Specimen *specimen, uint8_t byte)
{
    if (comes_later(specimen, byte ^ (0x2e ^ 0x3e)))
        ignored(specimen, _("The opposite hint follows this one. The manual does not say what two hints mean."));
    else
        in_use(specimen, WHOLE(PREFIX), _("hint"),
               byte == 0x3e
                   ? _("Before a conditional jump, 3E hints that it is usually taken. Most processors ignore hints.")
                   : _("Before a conditional jump, 2E hints that it is seldom taken. Most processors ignore hints."));
}

static const char *explain_override(const Specimen *specimen, uint8_t byte, PrismRegister usual)
{
    const char *name = specimen_name(specimen, register_name(segment_of(byte)));
    const char *why = specimen->mode == PRISM_MODE_64
                          ? SAY(_("%02X adds the base of segment %s to the address."), byte, name)
                          : SAY(_("%02X puts the address in segment %s. Without it, it would be in %s."), byte, name,
                                register_name(usual));
    unsigned destination = specimen_operand_with(specimen, PRISM_ROLE_DESTINATION);
    if (destination != PRISM_ANY)
        return specimen_join(
            specimen, why,
            SAY(_("It does not act on [%s]."), register_name(specimen->instruction.operands[destination].reg)));
    if (byte == 0x3e && specimen->form->flags & PRISM_FORM_NOTRACK)
        return specimen_join(specimen, why, _("With branch tracking on, it also serves as notrack."));
    return why;
}

static void explain_segment(const Specimen *specimen, uint8_t byte)
{
    bool is_jcc =
        specimen->form->flags & PRISM_FORM_BITS_CC && specimen_operand_with(specimen, PRISM_ROLE_RELATIVE) != PRISM_ANY;
    if (is_jcc && (byte == 0x2e || byte == 0x3e)) {
        explain_hint(specimen, byte);
        return;
    }
    unsigned memory = first_memory_operand(specimen, true);
    const char *idle = why_segment_is_idle(specimen, byte, memory);
    const char *name = register_name(segment_of(byte));
    PrismRegister usual =
        memory == PRISM_ANY ? PRISM_DS : prism_default_segment(&specimen->instruction.operands[memory]);
    if (!idle && (specimen->mode == PRISM_MODE_64 || usual != segment_of(byte)))
        in_use(specimen, memory == PRISM_ANY ? WHOLE(PREFIX) : PART(SEGMENT, memory), name,
               explain_override(specimen, byte, usual));
    else if (byte == 0x3e && specimen->instruction.prefixes & PRISM_PREFIX_NOTRACK)
        in_use(specimen, WHOLE(PREFIX), "notrack",
               SAY(_("Before an indirect %s, 3E is notrack: with branch tracking on, the target need not be an endbr."),
                   specimen->mnemonic));
    else
        ignored(specimen,
                idle ? idle : SAY(_("%02X names the segment %s, which this address uses anyway."), byte, name));
}

static void explain_repeat(const Specimen *specimen, uint8_t byte)
{
    unsigned prefixes = specimen->instruction.prefixes;
    const char *mnemonic = specimen->mnemonic;
    const char *counter = counter_name(specimen->encoding->address_size);
    if (specimen->form->flags & PRISM_FORM_REPE && byte == 0xf3)
        in_use(specimen, WHOLE(PREFIX), "repe",
               SAY(_("F3 is repe here: %s repeats while the values are equal, at most %s times."), mnemonic, counter));
    else if (specimen->form->flags & PRISM_FORM_REPE)
        in_use(specimen, WHOLE(PREFIX), "repne",
               SAY(_("F2 is repne: %s repeats while the values differ, at most %s times."), mnemonic, counter));
    else if (specimen->form->flags & PRISM_FORM_REP && byte == 0xf3)
        in_use(specimen, WHOLE(PREFIX), "rep",
               SAY(_("F3 is rep: %s repeats, counting %s down to 0."), mnemonic, counter));
    else if (specimen->form->flags & PRISM_FORM_REP)
        in_use(specimen, WHOLE(PREFIX), "repne",
               SAY(_("F2 is repne, but %s compares nothing. The manual leaves this undefined; processors treat it as "
                     "rep."),
                   mnemonic));
    else if (prefixes & PRISM_PREFIX_XACQUIRE)
        in_use(specimen, WHOLE(PREFIX), "xacquire",
               _("Here F2 is xacquire, a hint that this takes a lock. A processor without lock elision ignores it."));
    else if (prefixes & PRISM_PREFIX_XRELEASE)
        in_use(specimen, WHOLE(PREFIX), "xrelease",
               _("Here F3 is xrelease, a hint that this frees a lock. A processor without lock elision ignores it."));
    else if (prefixes & PRISM_PREFIX_BND && specimen_is(specimen, "jmp") && specimen->encoding->immediate_size == 1)
        in_use(specimen, WHOLE(PREFIX), "bnd",
               _("F2 is bnd, but a short jmp keeps MPX’s bounds registers even without it."));
    else if (prefixes & PRISM_PREFIX_BND)
        in_use(specimen, WHOLE(PREFIX), "bnd",
               SAY(_("Before %s, F2 is bnd: it keeps MPX’s bounds registers. A processor without MPX ignores it."),
                   mnemonic));
    else if (byte == 0xf3 && specimen_is(specimen, "ret") && !specimen->instruction.operand_count)
        ignored(specimen,
                _("ret ignores F3. Compilers added it because old AMD processors predicted a one-byte ret badly."));
    else
        ignored(specimen, SAY(_("%02X repeats only string instructions. Before %s it is ignored, though the manual "
                                "reserves this use."),
                              byte, mnemonic));
}

static void explain_lock(const Specimen *specimen)
{
    if (specimen_is(specimen, "mov"))
        in_use(specimen, PART(OPERAND, specimen_operand_with(specimen, PRISM_ROLE_REG)), "cr8",
               _("Processors differ here. On AMD’s, F0 locks nothing but turns cr0 into cr8, which lets code without "
                 "REX reach it. Intel’s refuse these bytes."));
    else if (specimen_is(specimen, "xchg"))
        in_use(specimen, WHOLE(PREFIX), "lock", _("F0 is lock, but xchg with memory is atomic even without it."));
    else
        in_use(specimen, WHOLE(PREFIX), "lock",
               SAY(_("F0 is lock: no other processor can touch the memory between %s’s read and its write."),
                   specimen->mnemonic));
}

void explain_prefix(const Specimen *specimen)
{
    uint8_t byte = specimen->encoding->bytes[specimen->field->offset];
    bool repeats = byte == 0xf2 || byte == 0xf3;
    if (comes_later(specimen, byte))
        ignored(specimen,
                SAY(_("%02X comes again later. Repeating a prefix only makes the instruction longer."), byte));
    else if (repeats && comes_later(specimen, byte ^ 1))
        ignored(specimen,
                SAY(_("Of F2 and F3 only the last counts, so the later %02X takes the place of this one."), byte ^ 1));
    else if (byte == 0xf3 && is_padlock(specimen->form))
        in_use(specimen, WHOLE(MNEMONIC), "rep",
               SAY(_("F3 is rep, with which VIA’s %s works through a whole buffer."), specimen->mnemonic));
    else if (byte == specimen->form->prefix)
        explain_mandatory(specimen, byte);
    else if (repeats)
        explain_repeat(specimen, byte);
    else if (byte == 0x66)
        explain_operand_size(specimen);
    else if (byte == 0x67)
        explain_address_size(specimen);
    else if (byte == 0xf0)
        explain_lock(specimen);
    else
        explain_segment(specimen, byte);
}
