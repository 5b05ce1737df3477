/* Immediates: numbers, counts, and the byte that names a fourth register. */
#include "explain/specimen.h"
#include "isa/meaning.h"

/* The fourth register of a VEX or XOP instruction. */
static void explain_is4(const Specimen *specimen)
{
    unsigned operand = specimen_operand_with(specimen, PRISM_ROLE_IS4);
    unsigned low = specimen_operand_with(specimen, PRISM_ROLE_IMM4);
    const char *reg = specimen->operands[operand];
    const char *why =
        SAY(_("reg, r/m and vvvv are taken, so the high half of this byte names a fourth register: %s is %s."),
            BITS(specimen_peek(specimen, 4), 4), reg);
    if (specimen_peek(specimen, 1) && specimen->mode != PRISM_MODE_64)
        why = specimen_join(specimen, why, SAY(_("%u-bit mode ignores its top bit."), specimen->mode));
    specimen_add(specimen, "is4", 4, PART(OPERAND, operand), reg, why);
    if (low == PRISM_ANY) {
        specimen_add(specimen, "unused", 4, NO_SUBJECT, "",
                     SAY(_("%s ignores the low half of this byte."), specimen->mnemonic));
    } else {
        const char *value = specimen_number(specimen, specimen_peek(specimen, 4));
        const char *meaning = SAY(_("The low half holds the immediate, %s."), value);
        why = specimen_join(specimen, why,
                            specimen_add(specimen, "imm4", 4, PART(OPERAND, low), value, meaning)->meaning);
    }
    specimen->field->why = why;
}

/* A count that the processor takes as it is may still be more than a narrow operand has bits. */
static const char *explain_long_count(const Specimen *specimen, unsigned count)
{
    unsigned width = specimen->form->operand_size * 8;
    unsigned ring = width + specimen_is(specimen, "rcl rcr");
    if (specimen_is(specimen, "rol ror rcl rcr") && count >= ring)
        return SAY(_("The rotation goes round %u bits, so %u moves them as far as %u."), ring, count, count % ring);
    if (specimen_is(specimen, "shld shrd") && count > width)
        return SAY(_("The manual leaves the result undefined for a count above %u."), width);
    return NULL;
}

static const char *explain_count(const Specimen *specimen, unsigned value)
{
    unsigned bits = specimen->form->operand_size == 8 ? 6 : 5;
    unsigned used = value & ((1U << bits) - 1);
    const char *why = used == value ? SAY(_("The count, %u, takes one byte whatever the operand size."), value)
                                    : SAY(_("The processor uses only the low %u bits of a count, so %u counts as %u."),
                                          bits, value, used);
    return specimen_join(specimen, why, explain_long_count(specimen, used));
}

static const char *explain_nesting(const Specimen *specimen, unsigned value)
{
    unsigned level = value % 32;
    const char *why = SAY(_("The nesting level is %u; only languages with nested procedures use more than 0."), level);
    return level == value ? why : specimen_join(specimen, SAY(_("The processor takes %u modulo 32."), value), why);
}

/* What the number is for, where it is more than a value to compute with. None of these has a sign. */
static const char *explain_purpose(const Specimen *specimen, unsigned operand, int64_t value, const char *number)
{
    unsigned byte = value & 0xff;
    uint64_t stored = (uint64_t)value & UINT64_MAX >> (64 - 8 * specimen->field->size);
    if (value < 0)
        number = SAY("%llu", (unsigned long long)stored);
    if (specimen->form->slots[operand].role == PRISM_ROLE_SELECTOR)
        return SAY(_("The segment, %s, is written first but stored last. It goes into cs."), number);
    if (specimen_operand_with(specimen, PRISM_ROLE_SELECTOR) != PRISM_ANY)
        return SAY(_("A far pointer starts with its offset, %s: an address, not a distance."), number);
    if (prism_form_meaning(specimen->form)->traits & PRISM_DOES_SHIFT || specimen_is(specimen, "rorx"))
        return explain_count(specimen, byte);
    if (specimen_is(specimen, "ret retf"))
        return SAY(_("After the return address, %s more bytes are taken off the stack."), SAY("%u", (unsigned)stored));
    if (specimen_is(specimen, "enter"))
        return operand == 0 ? SAY(_("The size of the local variables, %s, always takes two bytes."), number)
                            : explain_nesting(specimen, byte);
    if (specimen_is(specimen, "int"))
        return SAY(_("%s is the number of the interrupt."), number);
    if (specimen_is(specimen, "in out"))
        return SAY(_("%s is the port. One byte reaches ports 0 to 255; the others need dx."), number);
    if (specimen_is(specimen, "bt bts btr btc"))
        return SAY(_("This selects bit %u, counted from the lowest as 0."), byte % (specimen->form->operand_size * 8));
    if (specimen_is(specimen, "aam") && byte == 0)
        return _("aam divides by this number, so 0 raises a divide error.");
    if (specimen_is(specimen, "extrq insertq"))
        return operand + 1U < specimen->form->operand_count
                   ? SAY(_("The low six bits give the length of the bit field: %u."), byte % 64 ? byte % 64 : 64)
                   : SAY(_("The low six bits say where the bit field starts: at bit %u."), byte % 64);
    if (specimen_is(specimen, "aam aad"))
        return SAY(_("%s is the base of the digits, which is ten unless you give another."), number);
    return explain_vector_control(specimen, byte);
}

static const char *explain_extension(const Specimen *specimen, const PrismSlot *slot, int64_t value, const char *number)
{
    unsigned bits = specimen->form->operand_size * 8;
    unsigned stored_bits = slot->size * 8;
    if (slot->flags & PRISM_SLOT_SIGNED && stored_bits < bits) {
        const char *why =
            value < 0
                ? SAY(_("The processor extends it to %u bits by copying its top bit, 1, so it stays negative."), bits)
                : SAY(_("The processor extends %s to %u bits by copying its top bit, 0."), number, bits);
        if (slot->size == 4 && !specimen_is(specimen, "mov"))
            return specimen_join(specimen, SAY(_("%s has no 64-bit immediate."), specimen->mnemonic), why);
        return why;
    }
    if (slot->size == 8)
        return _("Only this form of mov takes a whole 64-bit immediate.");
    int64_t as_signed = specimen_stored_number(specimen, specimen->field->offset, slot->size);
    if (value > 0 && as_signed < 0 && stored_bits == bits && specimen_is(specimen, "mov add sub adc sbb cmp imul push"))
        return SAY(_("As a signed number, the same bits are %s."), specimen_number(specimen, as_signed));
    return NULL;
}

void explain_immediate(const Specimen *specimen, unsigned operand)
{
    PrismExplainedField *field = specimen->field;
    if (specimen_operand_with(specimen, PRISM_ROLE_IS4) != PRISM_ANY) {
        explain_is4(specimen);
        return;
    }
    const char *symbol = specimen->out->symbols[operand];
    if (specimen->out->is_unknown[operand] && symbol) {
        explain_placeholder(specimen, PART(OPERAND, operand));
        return;
    }
    if (explain_shuffle(specimen, operand))
        return;
    int64_t value = specimen->out->instruction.operands[operand].value;
    const char *number = specimen->values[operand];
    prism_explanation_add_number(specimen->out, PART(OPERAND, operand), number);

    const char *purpose = explain_purpose(specimen, operand, value, number);
    const char *storage = explain_storage(specimen, value, number);
    const char *extension =
        purpose ? NULL : explain_extension(specimen, &specimen->form->slots[operand], value, number);
    if (!purpose && !storage && !extension)
        storage = SAY(_("The number %s is stored in the instruction itself, in %s."), number,
                      specimen_byte_count(specimen, field->size));
    const char *why = specimen_join(specimen, symbol ? SAY(_("%s stands for %s."), symbol, number) : NULL, purpose);
    field->why = specimen_join(specimen, specimen_join(specimen, why, storage), extension);
}
