/* ModRM (mod, reg, r/m) and SIB (scale, index, base). */
#include "explain/specimen.h"

static bool has_register(unsigned reg)
{
    return reg && prism_registers[reg].group != PRISM_CLASS_NO_INDEX;
}

static const char *explain_memory_mod(const Specimen *specimen, unsigned operand)
{
    unsigned bits = specimen->encoding->displacement_size * 8;
    const char *label = bits ? SAY("d%u", bits) : _("mem");
    const char *meaning = _("mod 00: memory, with no displacement.");
    if (specimen->mod == 1)
        meaning = _("mod 01: memory, and an 8-bit displacement follows.");
    else if (specimen->mod == 2)
        meaning = SAY(_("mod 10: memory, and a %u-bit displacement follows."), bits);
    else if (bits && specimen->encoding->sib_size)
        meaning = _("mod 00: memory. A displacement follows only because the SIB byte has no base.");
    else if (bits)
        meaning = SAY(_("mod 00: memory, in a special case that r/m %s selects."), BITS(specimen->rm, 3));
    return specimen_add(specimen, "mod", 2, PART(OPERAND, operand), label, meaning)->meaning;
}

static const char *explain_mod(const Specimen *specimen, unsigned operand)
{
    if (specimen->memory)
        return explain_memory_mod(specimen, operand);
    if (specimen->form->flags & PRISM_FORM_IGNORES_MOD)
        return specimen_add(specimen, "mod", 2, NO_SUBJECT, _("any"),
                            SAY(_("This form of %s ignores mod: r/m is always a register."), specimen->mnemonic))
            ->meaning;
    if (operand == PRISM_ANY)
        return specimen_add(specimen, "mod", 2, WHOLE(MNEMONIC), "",
                            SAY(_("mod 11 is part of the opcode of %s."), specimen->mnemonic))
            ->meaning;
    return specimen_add(specimen, "mod", 2, PART(OPERAND, operand), _("reg"), _("mod 11: r/m is a register."))->meaning;
}

/* For reg or r/m where it names no operand. */
static const char *explain_spare_bits(const Specimen *specimen, const char *name, bool is_opcode)
{
    unsigned value = specimen_peek(specimen, 3);
    if (!is_opcode)
        return specimen_add(specimen, name, 3, NO_SUBJECT, _("any"),
                            SAY(_("%s has no use for %s, and ignores it."), specimen->mnemonic, name))
            ->meaning;
    if (g_str_equal(name, "r/m"))
        return specimen_add(specimen, name, 3, WHOLE(MNEMONIC), "",
                            SAY(_("r/m %s is part of the opcode of %s."), BITS(value, 3), specimen->mnemonic))
            ->meaning;
    return specimen_add(specimen, name, 3, WHOLE(MNEMONIC), SAY("/%u", value),
                        SAY(_("reg %s is no register here: it selects %s."), BITS(value, 3), specimen->mnemonic))
        ->meaning;
}

static const char *explain_address_bits(const Specimen *specimen, unsigned operand)
{
    const PrismOperand *memory = specimen->memory;
    const char *bits = BITS(specimen->rm, 3);
    const char *base = register_name(memory->reg);
    PrismSubject subject = PART(BASE, operand);
    const char *label = base;
    const char *meaning;
    if (specimen->encoding->sib_size) {
        subject = PART(OPERAND, operand);
        label = "SIB";
        meaning = _("r/m 100: a SIB byte follows.");
    } else if (prism_registers[memory->reg].group == PRISM_CLASS_POINTER) {
        meaning = SAY(_("r/m 101 with mod 00 means %s plus a 32-bit displacement, not [%s]."), base,
                      register_name(prism_general_register(specimen->encoding->address_size, 5)));
    } else if (!memory->reg && !memory->index) {
        subject = PART(DISPLACEMENT, operand);
        label = _("direct");
        meaning = SAY(_("r/m %s with mod 00 means a plain %u-bit address, not [%s]."), bits,
                      specimen->encoding->address_size * 8,
                      register_name(prism_general_register(specimen->encoding->address_size, 5)));
    } else if (specimen->encoding->address_size == 2) {
        if (memory->reg && memory->index)
            subject = PART(OPERAND, operand);
        label = SAY("%s%s%s", base, memory->reg && memory->index ? "+" : "", register_name(memory->index));
        meaning = SAY(_("r/m %s is %s in the table of eight 16-bit addresses."), bits, label);
    } else if (prism_registers[memory->reg].number >= 8) {
        meaning = SAY(_("r/m %s: the low three bits of the base, %s (%s)."), bits, base,
                      BITS(prism_registers[memory->reg].number, prism_register_is_extended(memory->reg) ? 5 : 4));
    } else {
        meaning = SAY(_("r/m %s: the base is %s."), bits, base);
    }
    return specimen_add(specimen, "r/m", 3, subject, label, meaning)->meaning;
}

void explain_modrm(const Specimen *specimen)
{
    const PrismOperand *operands = specimen->instruction.operands;
    unsigned in_reg = specimen_operand_with(specimen, PRISM_ROLE_REG);
    unsigned in_rm = specimen_operand_with(specimen, PRISM_ROLE_RM);
    const char *mod = explain_mod(specimen, in_rm);
    const char *reg =
        in_reg == PRISM_ANY
            ? explain_spare_bits(specimen, "reg", specimen->form->digit != PRISM_ANY)
            : explain_register_bits(specimen, "reg", PART(OPERAND, in_reg), operands[in_reg].reg)->meaning;
    const char *rm;
    if (in_rm == PRISM_ANY)
        rm = explain_spare_bits(specimen, "r/m", specimen->form->fixed_rm != PRISM_ANY);
    else if (specimen->memory)
        rm = explain_address_bits(specimen, in_rm);
    else
        rm = explain_register_bits(specimen, "r/m", PART(OPERAND, in_rm), operands[in_rm].reg)->meaning;

    if (in_reg == PRISM_ANY && specimen->form->fixed_rm != PRISM_ANY && specimen->form->digit != PRISM_ANY)
        specimen->field->why = SAY(_("This ModRM byte names no operand. All of it is opcode: %s selects %s."),
                                   specimen_hex(specimen, specimen->field->offset, 1), specimen->mnemonic);
    else
        specimen->field->why = SAY("%s %s %s", mod, reg, rm);
}

static const char *write_address(const Specimen *specimen, unsigned operand)
{
    const PrismOperand *memory = specimen->memory;
    const char *symbol = specimen->out->symbols[operand];
    g_autoptr(GString) sum = g_string_new(register_name(memory->reg));
    if (has_register(memory->index)) {
        g_string_append_printf(sum, "%s%s", sum->len ? " + " : "", register_name(memory->index));
        if (memory->scale > 1)
            g_string_append_printf(sum, " × %u", memory->scale);
    }
    if (sum->len == 0)
        g_string_append(sum, symbol ? symbol : specimen->values[operand]);
    else if (symbol)
        g_string_append_printf(sum, " + %s", symbol);
    else if (memory->value)
        g_string_append_printf(sum, " %s %s", memory->value < 0 ? "−" : "+",
                               specimen_number(specimen, ABS(memory->value)));
    /* Two quadwords fill an xmm register, so they need only two of four doubleword indexes. */
    bool needs_two = specimen->form->vector_length == 0 &&
                     (g_str_has_suffix(specimen->mnemonic, "dq") || g_str_has_suffix(specimen->mnemonic, "dpd"));
    if (specimen->form->vector_index && needs_two)
        return SAY(_("One address for each of the low two elements of %s: %s."), register_name(memory->index),
                   sum->str);
    if (specimen->form->vector_index)
        return SAY(_("One address for each element of %s: %s."), register_name(memory->index), sum->str);
    if (specimen->form->flags & PRISM_FORM_NEEDS_SIB)
        return has_register(memory->index)
                   ? _("The base and displacement give the first row, and the scaled index the distance between rows.")
                   : _("With no index to give the distance between rows, all rows have the same address.");
    if (specimen_is(specimen, "bndldx bndstx"))
        return _("The base and displacement say where a pointer is kept. The index is not added: it is that pointer.");
    if (specimen_moves_address(specimen, memory))
        return SAY(_("Address = %s base + %s."), specimen_name(specimen, register_name(memory->segment)), sum->str);
    return SAY(_("Address = %s."), sum->str);
}

static const char *why_sib(const Specimen *specimen)
{
    const PrismOperand *memory = specimen->memory;
    bool base_is_100 = memory->reg && (prism_registers[memory->reg].number & 7) == 4;
    if (specimen->form->flags & PRISM_FORM_NEEDS_SIB)
        return SAY(_("%s always has a SIB byte."), specimen->mnemonic);
    if (has_register(memory->index) && base_is_100)
        return SAY(_("An index register always needs a SIB byte, and so does %s as base."), register_name(memory->reg));
    if (has_register(memory->index))
        return _("An index register always needs a SIB byte.");
    if (base_is_100)
        return SAY(_("%s as base needs a SIB byte: its number ends in 100, which in r/m means “a SIB byte follows”."),
                   register_name(memory->reg));
    if (!memory->reg && specimen->mode == PRISM_MODE_64)
        return _("In 64-bit mode a plain address needs a SIB byte with no base and no index, since the shorter "
                 "r/m 101 now means rip-relative.");
    return _("This SIB byte is not needed: ModRM alone could give the same address.");
}

/* Returns the sentence if it is a special case. */
static const char *explain_index(const Specimen *specimen, unsigned operand)
{
    unsigned index = specimen->memory->index;
    const char *stack_pointer = register_name(prism_general_register(specimen->encoding->address_size, 4));
    if (!has_register(index)) {
        specimen_add(specimen, "index", 3, PART(INDEX, operand), _("none"),
                     SAY(_("index 100 means no index, which is why %s can never be one."), stack_pointer));
        return _("index 100 means no index.");
    }
    PrismBitGroup *group = explain_register_bits(specimen, "index", PART(INDEX, operand), index);
    if (group->value != 4 || specimen->form->vector_index)
        return NULL;
    const char *number = BITS(prism_registers[index].number, prism_register_is_extended(index) ? 5 : 4);
    group->meaning =
        SAY(_("index 100 alone means no index, but the prefix makes it %s: %s can be an index, though %s cannot."),
            number, register_name(index), stack_pointer);
    return group->meaning;
}

void explain_sib(const Specimen *specimen)
{
    const PrismOperand *memory = specimen->memory;
    unsigned operand = specimen_operand_with(specimen, PRISM_ROLE_RM);
    unsigned scale = specimen_peek(specimen, 2);
    if (has_register(memory->index))
        specimen_add(specimen, "ss", 2, PART(SCALE, operand), SAY("×%u", 1U << scale),
                     SAY(_("Scale %s multiplies %s by %u, which is 2 to the power of %u."), BITS(scale, 2),
                         register_name(memory->index), 1U << scale, scale));
    else
        specimen_add(specimen, "ss", 2, NO_SUBJECT, "", _("With no index, the scale has nothing to multiply."));

    const char *why = specimen_join(specimen, write_address(specimen, operand), why_sib(specimen));
    const char *index = explain_index(specimen, operand);
    if (memory->reg) {
        explain_register_bits(specimen, "base", PART(BASE, operand), memory->reg);
        why = specimen_join(specimen, why, index);
    } else {
        const char *base = _("base 101 with mod 00 means no base, and a 32-bit displacement instead.");
        specimen_add(specimen, "base", 3, PART(BASE, operand), _("none"), base);
        if (has_register(memory->index))
            why = specimen_join(specimen, specimen_join(specimen, why, index), base);
    }
    specimen->field->why = why;
}
