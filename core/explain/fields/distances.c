/* Numbers that locate something: displacements and branch distances. */
#include "explain/specimen.h"

const char *explain_full_width(const Specimen *specimen, const char *symbol)
{
    if (prism_syntax_is_gnu(specimen->out->syntax))
        return SAY(
            _("%s gets the full width. GNU as gives that to every address, which linking may change, and to every "
              "constant that is defined further down."),
            symbol);
    return SAY(_("%s is an address that linking may change, so it gets the full width."), symbol);
}

const char *explain_storage(const Specimen *specimen, int64_t value, const char *number)
{
    unsigned size = specimen->field->size;
    unsigned long long stored = (uint64_t)value & UINT64_MAX >> (64 - 8 * size);
    int digits = 2 * (int)size;
    if (value < 0 && size == 1)
        return SAY(_("%s is %02llX in two’s complement: 256 − %u."), number, stored, (unsigned)-value);
    if (value < 0)
        return SAY(_("%s is 0x%0*llX in two’s complement, stored low byte first."), number, digits, stored);
    if (size == 1)
        return value > 9 && number[0] != '0' ? SAY(_("%s is %02llX in hex."), number, stored) : NULL;
    if (value == 0)
        return NULL;
    if (number[0] == '0')
        return SAY(_("%s is stored low byte first."), number);
    return SAY(_("%s is 0x%0*llX, stored low byte first."), number, digits, stored);
}

static uint64_t wrap(uint64_t address, unsigned size)
{
    return address & UINT64_MAX >> (64 - 8 * size);
}

static const char *explain_from_end(const Specimen *specimen, unsigned operand, int64_t distance, uint64_t target)
{
    unsigned long long end = specimen->out->address + specimen->out->length;
    const char *symbol = specimen->out->symbols[operand];
    if (target != end + distance || (int64_t)target < 0) {
        const char *count = specimen_byte_count(specimen, ABS(distance));
        return distance < 0 ? SAY(_("The distance counts from the end of this instruction: %s back."), count)
                            : SAY(_("The distance counts from the end of this instruction: %s on."), count);
    }
    const char *sum = SAY("0x%llX − 0x%llX = %s", (unsigned long long)target, end, specimen_number(specimen, distance));
    if (symbol)
        return SAY(_("The distance to %s counts from the end of this instruction: %s."), symbol, sum);
    return SAY(_("The distance is the target’s address less that of the next instruction: %s."), sum);
}

void explain_distance(const Specimen *specimen, unsigned operand)
{
    PrismExplainedField *field = specimen->field;
    if (specimen->out->is_unknown[operand] && specimen->out->symbols[operand]) {
        explain_placeholder(specimen, PART(OPERAND, operand));
        return;
    }
    int64_t distance = specimen_stored_number(specimen, field->offset, field->size);
    prism_explanation_add_number(specimen->out, PART(OPERAND, operand), specimen_number(specimen, distance));
    field->why = specimen_join(
        specimen, explain_from_end(specimen, operand, distance, specimen->instruction.operands[operand].value),
        explain_storage(specimen, distance, field->label));
}

/* EVEX counts a one-byte displacement in units of N bytes. */
static unsigned displacement_unit(const Specimen *specimen)
{
    return specimen->memory->broadcast ? specimen->form->broadcast : specimen->form->disp8_scale;
}

static const char *explain_zero(const Specimen *specimen)
{
    const PrismOperand *memory = specimen->memory;
    const char *base = register_name(memory->reg);
    if (specimen->encoding->address_size == 2 && specimen->rm == 6)
        return _("[bp] is stored as [bp+0]: with mod 00, its r/m 110 means a plain address.");
    if (specimen->encoding->address_size == 2 || (prism_registers[memory->reg].number & 7) != 5)
        return specimen_is(specimen, "nop")
                   ? _("This displacement of 0 only makes the nop longer, which is what padding is for.")
                   : _("A displacement of 0 could be left out, with mod 00.");
    if (specimen->encoding->sib_size)
        return SAY(_("%s as base always needs a displacement, even 0: with mod 00, its bits 101 mean no base."), base);
    if (specimen->mode == PRISM_MODE_64)
        return SAY(_("%s as base always needs a displacement, even 0: with mod 00, its bits 101 mean rip-relative."),
                   base);
    return SAY(_("%s as base always needs a displacement, even 0: with mod 00, its bits 101 mean a plain address."),
               base);
}

static const char *explain_short(const Specimen *specimen, int64_t stored)
{
    unsigned unit = displacement_unit(specimen);
    const char *number = specimen_number(specimen, stored);
    if (unit > 1)
        return SAY(_("EVEX counts a one-byte displacement in units of N, here %s (disp8*N): %s × %u = %s."),
                   specimen_byte_count(specimen, unit), number, unit, specimen_number(specimen, stored * unit));
    return SAY(_("%s fits a signed byte; the processor extends it to %u bits."), number,
               specimen->encoding->address_size * 8);
}

static const char *explain_long(const Specimen *specimen, unsigned operand, int64_t value)
{
    int64_t unit = displacement_unit(specimen);
    const char *number = specimen->values[operand];
    unsigned bits = specimen->field->size * 8;
    if (specimen->out->instruction.operands[operand].flags & PRISM_VALUE_IS_SYMBOLIC)
        return explain_full_width(specimen, specimen->out->symbols[operand]);
    if (value == 0)
        return explain_zero(specimen);
    if (value % unit != 0)
        return SAY(_("EVEX would count a one-byte displacement in units of %s, and %s is no multiple of that, so it "
                     "takes %u bits."),
                   specimen_byte_count(specimen, unit), number, bits);
    if (value / unit >= -128 && value / unit <= 127)
        return SAY(_("%s takes %u bits here, though one byte would do."), number, bits);
    if (unit > 1)
        return SAY(_("Even in EVEX’s units of %s, %s does not fit a signed byte, so it takes %u bits."),
                   specimen_byte_count(specimen, unit), number, bits);
    return SAY(_("%s does not fit a signed byte (−128 to 127), so it takes %u bits."), number, bits);
}

static const char *explain_place(const Specimen *specimen, unsigned operand, int64_t stored)
{
    const PrismOperand *memory = specimen->memory;
    unsigned address_size = specimen->encoding->address_size;
    const PrismOperand *place = &specimen->instruction.operands[operand];
    if (!memory && specimen_moves_address(specimen, place))
        return SAY(_("The offset in segment %s follows the opcode, with no ModRM byte, at the full address size of %u "
                     "bits."),
                   specimen_name(specimen, register_name(place->segment)), address_size * 8);
    if (!memory)
        return SAY(_("The address itself follows the opcode, with no ModRM byte, at the full address size of %u bits."),
                   address_size * 8);
    if (prism_registers[memory->reg].group == PRISM_CLASS_POINTER) {
        uint64_t end = specimen->out->address + specimen->out->length;
        uint64_t target = wrap(end + stored, address_size);
        if (specimen->out->symbols[operand])
            return explain_from_end(specimen, operand, stored, target);
        return specimen_join(specimen,
                             SAY(_("%s is added to %s, which by then points at the next instruction."),
                                 specimen_number(specimen, stored), register_name(memory->reg)),
                             (int64_t)target < 0 && (int64_t)end >= 0
                                 ? NULL
                                 : SAY(_("That is 0x%llX, so the address is 0x%llX."), (unsigned long long)end,
                                       (unsigned long long)target));
    }
    if (specimen->mod == 1)
        return stored == 0 ? explain_zero(specimen) : explain_short(specimen, stored);
    if (specimen->mod == 2)
        return explain_long(specimen, operand, stored);
    if (memory->index && prism_registers[memory->index].group != PRISM_CLASS_NO_INDEX)
        return _("An index without a base always takes a 32-bit displacement, however small.");
    if (specimen_moves_address(specimen, memory))
        return SAY(_("This is the offset from the base of segment %s."),
                   specimen_name(specimen, register_name(memory->segment)));
    return address_size == 8 ? _("This is the address itself, which the processor sign-extends from 32 to 64 bits.")
                             : _("This is the address itself.");
}

void explain_displacement(const Specimen *specimen, unsigned operand)
{
    PrismExplainedField *field = specimen->field;
    PrismSubject subject = PART(DISPLACEMENT, operand);
    const char *symbol = specimen->out->symbols[operand];
    if (specimen->out->is_unknown[operand] && symbol) {
        explain_placeholder(specimen, subject);
        return;
    }
    const PrismOperand *memory = &specimen->instruction.operands[operand];
    int64_t stored = specimen_stored_number(specimen, field->offset, field->size);
    if (stored < 0 && memory->value > 0)
        stored = memory->value; /* a plain address, shown unsigned */
    const char *number = stored == memory->value ? specimen->values[operand] : specimen_number(specimen, stored);
    prism_explanation_add_number(specimen->out, subject, number);
    if (field->size == 1 && displacement_unit(specimen) > 1)
        field->label = field->groups[0].label = SAY("%s×%u", field->label, displacement_unit(specimen));
    field->why =
        specimen_join(specimen, explain_place(specimen, operand, stored), explain_storage(specimen, stored, number));
}
