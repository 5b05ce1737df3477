/* The rules about kinds and sizes of operands that people often run into. */
#include "explain/case.h"

static bool any_form_has(const Case *c, PrismRole role)
{
    for (const PrismForm *form = c->forms; form < c->forms + c->form_count; form++) {
        for (unsigned i = 0; i < form->operand_count; i++) {
            if (form->slots[i].role == role)
                return true;
        }
    }
    return false;
}

static bool any_form_takes(const Case *c, PrismRegisterClass group)
{
    for (const PrismForm *form = c->forms; form < c->forms + c->form_count; form++) {
        for (unsigned i = 0; i < form->operand_count; i++) {
            if (prism_registers[form->slots[i].reg].group == group)
                return true;
        }
    }
    return false;
}

static bool any_form_starts_with_memory(const Case *c)
{
    for (const PrismForm *form = c->forms; form < c->forms + c->form_count; form++) {
        if (form->operand_count == c->instruction.operand_count &&
            (form->slots[0].flags & PRISM_SLOT_MEMORY || form->slots[0].role >= PRISM_ROLE_MOFFS))
            return true;
    }
    return false;
}

char *name_special_register_rule(const Case *c)
{
    const PrismOperand *operands = c->instruction.operands;
    for (unsigned i = 0; i < c->instruction.operand_count; i++) {
        if (is_class(&operands[i], PRISM_CLASS_POINTER))
            return g_strdup_printf(
                _("%s has no register number, so it cannot be an operand. Branches change it, and in "
                  "64-bit mode an address can be based on it."),
                register_name(operands[i].reg));
    }
    if (is(c, "mov pop") && operands[0].kind == PRISM_OPERAND_REGISTER && operands[0].reg == PRISM_CS)
        return g_strdup(_("cs cannot be written like this: only a far jump, call or return changes it."));
    return NULL;
}

/* A kind of operand that no form of the mnemonic has in that place. */
static char *name_kind_rule(const Case *c, const PrismOperand *first, const PrismOperand *last)
{
    bool has_vector = is_class(first, PRISM_CLASS_VECTOR) || is_class(last, PRISM_CLASS_VECTOR);
    if (any_form_has(c, PRISM_ROLE_RELATIVE) && !any_form_has(c, PRISM_ROLE_RM))
        return g_strdup_printf(_("%s stores a distance, so its target must be a label or an address. Only jmp and call "
                                 "take theirs from a register or from memory."),
                               c->mnemonic);
    if (is(c, "ret retf"))
        return g_strdup_printf(_("%s takes no result as operand, only a number of bytes to drop from the stack. Leave "
                                 "the result in a register beforehand."),
                               c->mnemonic);
    if (has_vector && !any_form_takes(c, PRISM_CLASS_VECTOR))
        return g_strdup_printf(_("%s does not work on vector registers; they have instructions of their own."),
                               c->mnemonic);
    if (last->kind == PRISM_OPERAND_IMMEDIATE && !any_form_has(c, PRISM_ROLE_IMMEDIATE) &&
        (last != first || is(c, "mul div idiv")))
        return any_form_takes(c, PRISM_CLASS_GENERAL)
                   ? g_strdup_printf(_("%s takes no immediate. Put the number into a register first."), c->mnemonic)
                   : g_strdup_printf(_("%s takes no immediate. Put the number into memory first."), c->mnemonic);
    if (first != last && first->kind == PRISM_OPERAND_MEMORY && !any_form_starts_with_memory(c))
        return g_strdup_printf(_("%s cannot have memory in the destination’s place: that is always a register."),
                               c->mnemonic);
    if (size_of(first) == 64 && is_class(first, PRISM_CLASS_VECTOR) && strstr(c->mnemonic, "cmp") &&
        any_form_takes(c, PRISM_CLASS_MASK))
        return g_strdup_printf(_("With 512-bit vectors, %s puts its result into a mask register."), c->mnemonic);
    return NULL;
}

char *name_common_rule(const Case *c)
{
    const PrismOperand *first = &c->instruction.operands[0], *second = &c->instruction.operands[1];
    const PrismOperand *last = &c->instruction.operands[MAX(c->instruction.operand_count, 1) - 1];
    bool two = c->instruction.operand_count == 2;
    char *rule = name_special_register_rule(c);
    if (rule)
        return rule;
    if (two && first->kind == PRISM_OPERAND_MEMORY && second->kind == PRISM_OPERAND_MEMORY && !is(c, "movs cmps"))
        return g_strdup(
            _("Only one operand can be memory, since ModRM has one r/m field. Load the other into a register first."));
    if (is(c, "cmp test") && first->kind == PRISM_OPERAND_IMMEDIATE)
        return g_strdup_printf(_("%s takes an immediate only as the operand to compare with, not as the one compared."),
                               c->mnemonic);
    if (first->kind == PRISM_OPERAND_IMMEDIATE && (two || is(c, "pop inc dec neg not")) && !is(c, "out bt") &&
        c->forms[0].slots[0].reg)
        return g_strdup(_("The destination cannot be a number: there is nowhere to put the result."));
    if (is(c, "shl shr sar rol ror rcl rcr shld shrd") && last != first && last->kind != PRISM_OPERAND_IMMEDIATE &&
        last->reg != PRISM_CL)
        return g_strdup_printf(_("The count of %s is a number or cl: no bits are left to name another register."),
                               c->mnemonic);
    if (is(c, "lea") && two && !c->memory)
        return g_strdup(_("lea works out an address, so its source must be written as memory."));
    if (is(c, "mov") && two && is_class(first, PRISM_CLASS_SEGMENT) && !is_class(second, PRISM_CLASS_GENERAL) &&
        second->kind != PRISM_OPERAND_MEMORY)
        return g_strdup(_("A segment register is loaded only from a general register or from memory."));
    if (is(c, "push pop") && size_of(first) == 1)
        return g_strdup_printf(_("%s has no form for a byte: the stack moves by at least 16 bits."), c->mnemonic);
    if (is(c, "movzx") && size_of(second) == 4)
        return g_strdup(_("movzx has no 32-bit source: any write to a 32-bit register clears the upper half already."));
    if (is(c, "movzx movsx") && size_of(second) && size_of(first) && size_of(first) <= size_of(second))
        return g_strdup_printf(_("%s extends a value, so its destination must be wider than its source."), c->mnemonic);
    return name_kind_rule(c, first, last);
}
