#include "learn/practice/diagnosis.h"

#include <glib/gi18n-lib.h>

static const PracticeSlip no_slip;

static PracticeSlip slip(PrismSkill skill, const char *clause)
{
    return (PracticeSlip){skill, g_strdup(clause)};
}

static const PrismExplainedField *find_field(const PrismExplanation *explanation, PrismFieldKind kind)
{
    for (unsigned i = 0; i < explanation->field_count; i++) {
        if (explanation->fields[i].kind == kind && explanation->fields[i].state != PRISM_FIELD_UNREAD)
            return &explanation->fields[i];
    }
    return NULL;
}

static bool lower_groups_swapped(const PrismExplainedField *right, const PrismExplainedField *wrong)
{
    if (right->group_count < 2 || right->group_count != wrong->group_count)
        return false;
    if (right->group_count > 2 && right->groups[0].value != wrong->groups[0].value)
        return false;
    const PrismBitGroup *ours = right->groups + right->group_count - 2,
                        *theirs = wrong->groups + wrong->group_count - 2;
    return ours[0].value != ours[1].value && ours[0].value == theirs[1].value && ours[1].value == theirs[0].value;
}

static uint64_t stored_number(const PrismExplanation *explanation, const PrismExplainedField *field)
{
    uint64_t value = 0;
    memcpy(&value, explanation->bytes + field->offset, field->size);
    return GUINT64_FROM_LE(value);
}

static PracticeSlip diagnose_number(const PrismExplanation *right, const PrismExplainedField *ours,
                                    const PrismExplanation *wrong, const PrismExplainedField *theirs)
{
    unsigned spare = 64 - 8 * ours->size;
    uint64_t wanted = stored_number(right, ours), given = stored_number(wrong, theirs);
    int64_t signed_wanted = (int64_t)(wanted << spare) >> spare;
    uint64_t in_decimal = g_ascii_strtoull(ours->label, NULL, 16);
    if (ours->size > 1 && GUINT64_SWAP_LE_BE(wanted) >> spare == given)
        return slip(PRISM_SKILL_BYTE_ORDER,
                    _("The bytes of the number are in the wrong order, as the low byte must come first"));
    if (right->is_x86 && ours->kind == PRISM_FIELD_REL && (given - wanted - right->length) << spare == 0)
        return slip(PRISM_SKILL_DISTANCE, _("The distance counts from the end of the instruction, not from its start"));
    if (signed_wanted < 0 && (given + wanted) << spare == 0)
        return slip(PRISM_SKILL_NEGATIVE, _("A negative number is stored in two’s complement"));
    if (signed_wanted < 0 && (given + 1 - wanted) << spare == 0)
        return slip(PRISM_SKILL_NEGATIVE, _("For two’s complement, invert the bits and then add 1"));
    if (ours->kind == PRISM_FIELD_DISP && ours->size == 1 && right->encoding.form->disp8_scale > 1)
        return slip(PRISM_SKILL_VEX, _("EVEX multiplies a one-byte displacement by the size of the memory operand"));
    if (signed_wanted > 9 && given == in_decimal)
        return slip(PRISM_SKILL_NUMBERS, _("The number was copied in decimal, but bytes are in hex"));
    return no_slip;
}

static PracticeSlip diagnose_field(const PrismExplanation *right, const PrismExplainedField *ours,
                                   const PrismExplanation *wrong, const PrismExplainedField *theirs)
{
    if (ours->kind == PRISM_FIELD_MODRM && lower_groups_swapped(ours, theirs))
        return slip(PRISM_SKILL_DIRECTION, right->is_x86 ? _("reg and r/m are swapped") : _("rA and rB are swapped"));
    if (ours->kind == PRISM_FIELD_SIB && lower_groups_swapped(ours, theirs))
        return slip(PRISM_SKILL_SIB, _("index and base are swapped"));
    PracticeSlip found = ours->kind >= PRISM_FIELD_DISP && ours->size == theirs->size
                             ? diagnose_number(right, ours, wrong, theirs)
                             : no_slip;
    if (found.clause)
        return found;

    /* The wrong bytes' own groups may be cut differently, or not at all. */
    const PrismBitGroup *faulty = NULL;
    unsigned faults = 0, given = 0;
    for (const PrismBitGroup *group = ours->groups;
         group < ours->groups + ours->group_count && ours->size == theirs->size; group++) {
        unsigned byte = wrong->bytes[theirs->offset + group->first_bit / 8 - ours->offset];
        unsigned value = byte >> (8 - group->first_bit % 8 - group->width) & ((1U << group->width) - 1);
        if (value != group->value && faults++ == 0) {
            faulty = group;
            given = value;
        }
    }
    PrismSkill skill = prism_skill_of_field(right, ours);
    if (faults != 1 || !faulty->shows_name)
        return (PracticeSlip){skill, g_strdup_printf(_("The %s field is wrong"), ours->name)};
    if (g_str_equal(faulty->name, "vvvv") && given == (~faulty->value & 15U))
        return slip(PRISM_SKILL_VEX, _("vvvv must be stored inverted"));
    if (g_str_equal(faulty->name, "d"))
        return slip(PRISM_SKILL_DIRECTION, _("The opcode’s direction bit is wrong"));
    if (faulty->subject.aspect == PRISM_ASPECT_SIZE && skill != PRISM_SKILL_VEX)
        skill = PRISM_SKILL_SIZE;
    return (PracticeSlip){skill, g_strdup_printf(right->is_x86 ? _("%s.%s is wrong") : _("In %s, %s is wrong"),
                                                 ours->name, faulty->name)};
}

static bool same_field(const PrismExplanation *a, const PrismExplainedField *of_a, const PrismExplanation *b,
                       const PrismExplainedField *of_b)
{
    return of_a->size == of_b->size && memcmp(a->bytes + of_a->offset, b->bytes + of_b->offset, of_a->size) == 0;
}

static PracticeSlip diagnose_prefixes(const PrismExplanation *right, const PrismExplanation *wrong)
{
    for (unsigned i = 0; i < wrong->encoding.prefix_count; i++) {
        if (wrong->fields[i].kind == PRISM_FIELD_REX)
            return slip(PRISM_SKILL_REX, _("REX must come last of the prefixes, right before the opcode"));
    }
    for (unsigned i = 0; i < right->encoding.prefix_count; i++) {
        if (right->fields[i].state == PRISM_FIELD_IN_USE &&
            !memchr(wrong->bytes, right->bytes[i], wrong->encoding.prefix_count))
            return slip(PRISM_SKILL_PREFIXES, _("A prefix is missing"));
    }
    for (unsigned i = 0; i < wrong->encoding.prefix_count; i++) {
        if (wrong->fields[i].state != PRISM_FIELD_IGNORED &&
            !memchr(right->bytes, wrong->bytes[i], right->encoding.prefix_count))
            return (PracticeSlip){PRISM_SKILL_PREFIXES,
                                  g_strdup_printf(_("The prefix %02X does not belong here"), wrong->bytes[i])};
    }
    const PrismExplainedField *ours = find_field(right, PRISM_FIELD_REX), *theirs = find_field(wrong, PRISM_FIELD_REX);
    if (ours && !theirs && ours->state == PRISM_FIELD_IN_USE)
        return slip(PRISM_SKILL_REX, _("The REX prefix is missing"));
    if (theirs && !ours && theirs->state == PRISM_FIELD_IN_USE)
        return slip(PRISM_SKILL_REX, _("No REX prefix belongs here"));
    return no_slip;
}

PracticeSlip practice_diagnose_bytes(const PrismExplanation *right, const PrismExplanation *wrong)
{
    PracticeSlip found = diagnose_prefixes(right, wrong);
    for (unsigned i = right->encoding.prefix_count; i < right->field_count && !found.clause; i++) {
        const PrismExplainedField *ours = &right->fields[i], *theirs = find_field(wrong, ours->kind);
        if (theirs && theirs->state == PRISM_FIELD_AT_FAULT && wrong->status == PRISM_ERROR_CUT_SHORT &&
            theirs->size < ours->size)
            break;
        if (theirs && !same_field(right, ours, wrong, theirs))
            found = diagnose_field(right, ours, wrong, theirs);
    }
    return found.clause ? found : slip(PRISM_SKILL_NONE, _("Not quite"));
}

static bool same_place(const PrismOperand *a, const PrismOperand *b)
{
    return a->kind == b->kind && a->reg == b->reg && a->index == b->index && a->value == b->value;
}

static PracticeSlip diagnose_register(unsigned right, unsigned wrong)
{
    const PrismRegisterInfo *ours = &prism_registers[right], *theirs = &prism_registers[wrong];
    if (ours->group != theirs->group || (ours->number & 7) != (theirs->number & 7))
        return slip(PRISM_SKILL_REGISTERS, _("A register is wrong"));
    if (ours->number != theirs->number)
        return slip(PRISM_SKILL_REX, _("A register’s upper bits are in the prefix"));
    if (ours->size == theirs->size)
        return slip(PRISM_SKILL_REX, _("With a REX prefix, byte registers 4 to 7 are spl to dil; without, ah to bh"));
    return ours->group == PRISM_CLASS_VECTOR
               ? slip(PRISM_SKILL_VEX, _("The size is wrong; look at the L bits of the prefix"))
               : slip(PRISM_SKILL_SIZE, _("The size is wrong; look at the prefixes and the opcode’s w bit"));
}

static PracticeSlip diagnose_operand(const PrismOperand *right, const PrismOperand *wrong, bool has_modrm)
{
    if (right->kind != wrong->kind)
        return right->kind <= PRISM_OPERAND_MEMORY && wrong->kind <= PRISM_OPERAND_MEMORY && has_modrm
                   ? slip(PRISM_SKILL_ADDRESS, _("An operand is of the wrong kind; mod tells a register from memory"))
                   : slip(PRISM_SKILL_OPCODE, _("An operand is of the wrong kind"));
    if (right->kind == PRISM_OPERAND_TARGET && right->value != wrong->value)
        return slip(PRISM_SKILL_DISTANCE,
                    _("The target is wrong; the distance is signed, and counts from the end of the instruction"));
    if (right->index && right->reg == wrong->index && right->index == wrong->reg)
        return slip(PRISM_SKILL_SIB, _("index and base are swapped"));
    if (right->kind == PRISM_OPERAND_MEMORY && right->reg && wrong->reg &&
        prism_registers[right->reg].size != prism_registers[wrong->reg].size)
        return slip(PRISM_SKILL_PREFIXES, _("The address size is wrong; it is that of the mode, unless there is a 67"));
    if (right->reg != wrong->reg)
        return diagnose_register(right->reg, wrong->reg);
    if (right->index != wrong->index)
        return diagnose_register(right->index, wrong->index);
    if (MAX(right->scale, 1) != MAX(wrong->scale, 1))
        return slip(PRISM_SKILL_SIB, _("The scale is wrong; 00, 01, 10 and 11 stand for 1, 2, 4 and 8"));
    if (right->value != wrong->value)
        return slip(PRISM_SKILL_NUMBERS,
                    _("A number is wrong; mind the byte order, the sign, and that bytes are in hex"));
    if (right->kind == PRISM_OPERAND_MEMORY && right->size != wrong->size)
        return slip(PRISM_SKILL_SIZE, _("The size is wrong; look at the prefixes and the opcode’s w bit"));
    return right->segment != wrong->segment ? slip(PRISM_SKILL_PREFIXES, _("The segment is wrong")) : no_slip;
}

PracticeSlip practice_diagnose_text(const PrismExplanation *right, const PrismExplanation *wrong)
{
    const PrismInstruction *ours = &right->instruction, *theirs = &wrong->instruction;
    if (ours->mnemonic != theirs->mnemonic || ours->operand_count != theirs->operand_count) {
        return slip(PRISM_SKILL_OPCODE,
                    right->encoding.form->digit == PRISM_ANY
                        ? _("The opcode stands for another instruction")
                        : _("This opcode is shared, and ModRM’s reg field picks another instruction"));
    }
    if (ours->operand_count == 2 && same_place(&ours->operands[0], &theirs->operands[1]) &&
        same_place(&ours->operands[1], &theirs->operands[0]))
        return slip(PRISM_SKILL_DIRECTION,
                    _("The operands are the wrong way round; the opcode says whether reg or r/m is the destination"));
    for (unsigned i = 0; i < ours->operand_count; i++) {
        PracticeSlip found = diagnose_operand(&ours->operands[i], &theirs->operands[i], right->encoding.modrm_size);
        if (found.clause)
            return found;
    }
    return slip(PRISM_SKILL_PREFIXES, _("The operands are right, but look at the prefixes again"));
}
