#include "learn/practice/diagnosis.h"

#include <glib/gi18n-lib.h>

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
    return right->group_count == 3 && wrong->group_count == 3 && right->groups[1].value != right->groups[2].value &&
           right->groups[1].value == wrong->groups[2].value && right->groups[2].value == wrong->groups[1].value;
}

static uint64_t stored_number(const PrismExplanation *explanation, const PrismExplainedField *field)
{
    uint64_t value = 0;
    memcpy(&value, explanation->bytes + field->offset, field->size);
    return GUINT64_FROM_LE(value);
}

static const char *diagnose_number(const PrismExplanation *right, const PrismExplainedField *ours,
                                   const PrismExplanation *wrong, const PrismExplainedField *theirs)
{
    unsigned spare = 64 - 8 * ours->size;
    uint64_t wanted = stored_number(right, ours), given = stored_number(wrong, theirs);
    int64_t signed_wanted = (int64_t)(wanted << spare) >> spare;
    uint64_t in_decimal = g_ascii_strtoull(ours->label, NULL, 16);
    if (ours->size > 1 && GUINT64_SWAP_LE_BE(wanted) >> spare == given)
        return _("The bytes of the number are in the wrong order, as the low byte must come first");
    if (ours->kind == PRISM_FIELD_REL && (given - wanted - right->length) << spare == 0)
        return _("The distance counts from the end of the instruction, not from its start");
    if (signed_wanted < 0 && (given + wanted) << spare == 0)
        return _("A negative number is stored in two’s complement");
    if (signed_wanted < 0 && (given + 1 - wanted) << spare == 0)
        return _("For two’s complement, invert the bits and then add 1");
    if (ours->kind == PRISM_FIELD_DISP && ours->size == 1 && right->encoding.form->disp8_scale > 1)
        return _("EVEX multiplies a one-byte displacement by the size of the memory operand");
    if (signed_wanted > 9 && given == in_decimal)
        return _("The number was copied in decimal, but bytes are in hex");
    return NULL;
}

static char *diagnose_field(const PrismExplanation *right, const PrismExplainedField *ours,
                            const PrismExplanation *wrong, const PrismExplainedField *theirs)
{
    if (ours->kind == PRISM_FIELD_MODRM && lower_groups_swapped(ours, theirs))
        return g_strdup(_("reg and r/m are swapped"));
    if (ours->kind == PRISM_FIELD_SIB && lower_groups_swapped(ours, theirs))
        return g_strdup(_("index and base are swapped"));
    const char *slip = ours->kind >= PRISM_FIELD_DISP && ours->size == theirs->size
                           ? diagnose_number(right, ours, wrong, theirs)
                           : NULL;
    if (slip)
        return g_strdup(slip);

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
    if (faults != 1 || !faulty->shows_name)
        return g_strdup_printf(_("The %s field is wrong"), ours->name);
    if (g_str_equal(faulty->name, "vvvv") && given == (~faulty->value & 15U))
        return g_strdup(_("vvvv must be stored inverted"));
    if (g_str_equal(faulty->name, "d"))
        return g_strdup(_("The opcode’s direction bit is wrong"));
    return g_strdup_printf(_("%s.%s is wrong"), ours->name, faulty->name);
}

static bool same_field(const PrismExplanation *a, const PrismExplainedField *of_a, const PrismExplanation *b,
                       const PrismExplainedField *of_b)
{
    return of_a->size == of_b->size && memcmp(a->bytes + of_a->offset, b->bytes + of_b->offset, of_a->size) == 0;
}

static char *diagnose_prefixes(const PrismExplanation *right, const PrismExplanation *wrong)
{
    for (unsigned i = 0; i < wrong->encoding.prefix_count; i++) {
        if (wrong->fields[i].kind == PRISM_FIELD_REX)
            return g_strdup(_("REX must come last of the prefixes, right before the opcode"));
    }
    for (unsigned i = 0; i < right->encoding.prefix_count; i++) {
        if (right->fields[i].state == PRISM_FIELD_IN_USE &&
            !memchr(wrong->bytes, right->bytes[i], wrong->encoding.prefix_count))
            return g_strdup(_("A prefix is missing"));
    }
    for (unsigned i = 0; i < wrong->encoding.prefix_count; i++) {
        if (wrong->fields[i].state != PRISM_FIELD_IGNORED &&
            !memchr(right->bytes, wrong->bytes[i], right->encoding.prefix_count))
            return g_strdup_printf(_("The prefix %02X does not belong here"), wrong->bytes[i]);
    }
    const PrismExplainedField *ours = find_field(right, PRISM_FIELD_REX), *theirs = find_field(wrong, PRISM_FIELD_REX);
    if (ours && !theirs && ours->state == PRISM_FIELD_IN_USE)
        return g_strdup(_("The REX prefix is missing"));
    if (theirs && !ours && theirs->state == PRISM_FIELD_IN_USE)
        return g_strdup(_("No REX prefix belongs here"));
    return NULL;
}

char *practice_diagnose_bytes(const PrismExplanation *right, const PrismExplanation *wrong)
{
    char *slip = diagnose_prefixes(right, wrong);
    for (unsigned i = right->encoding.prefix_count; i < right->field_count && !slip; i++) {
        const PrismExplainedField *ours = &right->fields[i], *theirs = find_field(wrong, ours->kind);
        if (theirs && theirs->state == PRISM_FIELD_AT_FAULT && wrong->status == PRISM_ERROR_CUT_SHORT &&
            theirs->size < ours->size)
            break;
        if (theirs && !same_field(right, ours, wrong, theirs))
            slip = diagnose_field(right, ours, wrong, theirs);
    }
    return slip ? slip : g_strdup(_("Not quite"));
}

static bool same_place(const PrismOperand *a, const PrismOperand *b)
{
    return a->kind == b->kind && a->reg == b->reg && a->index == b->index && a->value == b->value;
}

static const char *diagnose_register(unsigned right, unsigned wrong)
{
    const PrismRegisterInfo *ours = &prism_registers[right], *theirs = &prism_registers[wrong];
    if (ours->group != theirs->group || (ours->number & 7) != (theirs->number & 7))
        return _("A register is wrong");
    if (ours->number != theirs->number)
        return _("A register’s upper bits are in the prefix");
    if (ours->size == theirs->size)
        return _("With a REX prefix, byte registers 4 to 7 are spl to dil; without, ah to bh");
    return ours->group == PRISM_CLASS_VECTOR ? _("The size is wrong; look at the L bits of the prefix")
                                             : _("The size is wrong; look at the prefixes and the opcode’s w bit");
}

static const char *diagnose_operand(const PrismOperand *right, const PrismOperand *wrong, bool has_modrm)
{
    if (right->kind != wrong->kind)
        return right->kind <= PRISM_OPERAND_MEMORY && wrong->kind <= PRISM_OPERAND_MEMORY && has_modrm
                   ? _("An operand is of the wrong kind; mod tells a register from memory")
                   : _("An operand is of the wrong kind");
    if (right->kind == PRISM_OPERAND_TARGET && right->value != wrong->value)
        return _("The target is wrong; the distance is signed, and counts from the end of the instruction");
    if (right->index && right->reg == wrong->index && right->index == wrong->reg)
        return _("index and base are swapped");
    if (right->kind == PRISM_OPERAND_MEMORY && right->reg && wrong->reg &&
        prism_registers[right->reg].size != prism_registers[wrong->reg].size)
        return _("The address size is wrong; it is that of the mode, unless there is a 67");
    if (right->reg != wrong->reg)
        return diagnose_register(right->reg, wrong->reg);
    if (right->index != wrong->index)
        return diagnose_register(right->index, wrong->index);
    if (MAX(right->scale, 1) != MAX(wrong->scale, 1))
        return _("The scale is wrong; 00, 01, 10 and 11 stand for 1, 2, 4 and 8");
    if (right->value != wrong->value)
        return _("A number is wrong; mind the byte order, the sign, and that bytes are in hex");
    if (right->kind == PRISM_OPERAND_MEMORY && right->size != wrong->size)
        return _("The size is wrong; look at the prefixes and the opcode’s w bit");
    return right->segment != wrong->segment ? _("The segment is wrong") : NULL;
}

char *practice_diagnose_text(const PrismExplanation *right, const PrismExplanation *wrong)
{
    const PrismInstruction *ours = &right->instruction, *theirs = &wrong->instruction;
    if (ours->mnemonic != theirs->mnemonic || ours->operand_count != theirs->operand_count) {
        return g_strdup(right->encoding.form->digit == PRISM_ANY
                            ? _("The opcode stands for another instruction")
                            : _("This opcode is shared, and ModRM’s reg field picks another instruction"));
    }
    if (ours->operand_count == 2 && same_place(&ours->operands[0], &theirs->operands[1]) &&
        same_place(&ours->operands[1], &theirs->operands[0]))
        return g_strdup(
            _("The operands are the wrong way round; the opcode says whether reg or r/m is the destination"));
    for (unsigned i = 0; i < ours->operand_count; i++) {
        const char *slip = diagnose_operand(&ours->operands[i], &theirs->operands[i], right->encoding.modrm_size);
        if (slip)
            return g_strdup(slip);
    }
    return g_strdup(_("The operands are right, but look at the prefixes again"));
}
