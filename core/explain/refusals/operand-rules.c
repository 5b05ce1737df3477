/* The rules about kinds and sizes of operands that people often run into. */
#include "explain/refusals/case.h"
#include "explain/refusals/repair.h"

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

/* A register of a class that no form of the mnemonic takes. */
static char *name_class_rule(const Case *c, const PrismOperand *operand)
{
    PrismRegisterClass group = operand->kind == PRISM_OPERAND_REGISTER ? prism_registers[operand->reg].group : 0;
    if (group == PRISM_CLASS_CONTROL || group == PRISM_CLASS_DEBUG)
        return is(c, "mov") && (is_class(&c->instruction.operands[0], PRISM_CLASS_GENERAL) ||
                                is_class(&c->instruction.operands[1], PRISM_CLASS_GENERAL))
                   ? NULL
                   : g_strdup_printf(_("%s can only be copied to or from a general register, with mov."),
                                     register_name(operand->reg));
    if (!group || any_form_takes(c, group))
        return NULL;
    switch (group) {
    case PRISM_CLASS_SEGMENT:
        return g_strdup(_("Only mov, push and pop take a segment register. Work on a copy in a general register."));
    case PRISM_CLASS_VECTOR:
    case PRISM_CLASS_MMX:
        return any_form_takes(c, PRISM_CLASS_VECTOR) || any_form_takes(c, PRISM_CLASS_MMX)
                   ? NULL
                   : g_strdup_printf(_("%s does not work on vector registers; they have instructions of their own."),
                                     c->mnemonic);
    case PRISM_CLASS_X87:
        return c->mnemonic[0] == 'f' ? NULL
                                     : g_strdup_printf(_("%s does not work on x87 registers; they have instructions of "
                                                         "their own, such as fld, fstp and fadd."),
                                                       c->mnemonic);
    case PRISM_CLASS_GENERAL:
        if (c->mnemonic[0] == 'f')
            return g_strdup_printf(
                _("%s cannot use a general register: values pass to and from the x87 through memory."), c->mnemonic);
        return any_form_takes(c, PRISM_CLASS_VECTOR)
                   ? g_strdup_printf(_("%s does not work on general registers."), c->mnemonic)
                   : NULL;
    default: return NULL;
    }
}

static char *name_port_rule(const Case *c)
{
    bool is_in = is(c, "in");
    const PrismOperand *port = &c->instruction.operands[is_in], *data = &c->instruction.operands[!is_in];
    const PrismRegisterInfo *info = &prism_registers[data->reg];
    if (port->kind == PRISM_OPERAND_IMMEDIATE ? (uint64_t)port->value > UINT8_MAX
                                              : port->kind != PRISM_OPERAND_REGISTER || port->reg != PRISM_DX)
        return g_strdup_printf(
            is_in
                ? _("%s takes the port as its source. The port goes in dx, unless it is a number from 0 to 255.")
                : _("%s takes the port as its destination. The port goes in dx, unless it is a number from 0 to 255."),
            c->mnemonic);
    if (!is_class(data, PRISM_CLASS_GENERAL) || info->number != 0 || info->size > 4)
        return g_strdup_printf(_("The data of %s is always in al, ax or eax."), c->mnemonic);
    return g_strdup_printf(_("%s has no form for operands of these sizes."), c->mnemonic);
}

/* Instructions whose opcode fixes a register, which people then try to choose. */
char *name_implied_operand_rule(const Case *c)
{
    const PrismOperand *operands = c->instruction.operands;
    unsigned count = c->instruction.operand_count;
    if (is(c, "in out") && count == 2)
        return name_port_rule(c);
    if (is(c, "fstsw fnstsw") && count == 1 && !c->memory)
        return g_strdup(_("The x87’s status word can be stored only in ax or in memory."));
    if (is_class(&operands[0], PRISM_CLASS_VECTOR) && is(c, "mul imul div idiv"))
        return name_class_rule(c, &operands[0]);
    if (is(c, "mul") && count > 1)
        return g_strdup(
            _("mul names only one factor. The other is always the accumulator, and the product is twice as wide."));
    if (is(c, "div idiv") && count > 1 && operands[count - 1].kind != PRISM_OPERAND_IMMEDIATE)
        return g_strdup_printf(
            _("%s names only the divisor. The dividend is twice as wide, and always in ax or in a pair such as dx:ax."),
            c->mnemonic);
    if (is(c, "imul") && (count == 3 ? operands[2].kind != PRISM_OPERAND_IMMEDIATE
                                     : count == 1 && operands[0].kind == PRISM_OPERAND_IMMEDIATE))
        return g_strdup(_("imul multiplies by a number only after a destination register, and its third operand can "
                          "only be a number."));
    if (count && !c->memory && !any_form_takes(c, PRISM_CLASS_VECTOR) &&
        (any_form_has(c, PRISM_ROLE_SOURCE) || any_form_has(c, PRISM_ROLE_DESTINATION) ||
         any_form_has(c, PRISM_ROLE_TABLE)))
        return g_strdup_printf(_("The opcode of %s fixes which registers it uses, so they are not written."),
                               c->mnemonic);
    return NULL;
}

/* A kind of operand that no form of the mnemonic has in that place. */
static char *name_kind_rule(const Case *c, const PrismOperand *first, const PrismOperand *last)
{
    if (any_form_has(c, PRISM_ROLE_RELATIVE) && !any_form_has(c, PRISM_ROLE_RM))
        return g_strdup_printf(_("%s stores a distance, so its target must be a label or an address. Only jmp and call "
                                 "take theirs from a register or from memory."),
                               c->mnemonic);
    if (is(c, "ret retf"))
        return g_strdup_printf(_("%s takes no result as operand, only a number of bytes to drop from the stack. Leave "
                                 "the result in a register beforehand."),
                               c->mnemonic);
    if (is(c, "int") && first->kind != PRISM_OPERAND_IMMEDIATE)
        return g_strdup(_(
            "int stores the interrupt’s number in the instruction, so it cannot come from a register or from memory."));
    if (is(c, "mov") && is_class(first, PRISM_CLASS_VECTOR) && last->kind == PRISM_OPERAND_IMMEDIATE)
        return g_strdup(_("No instruction puts a number straight into a vector register. Load it from memory, or pass "
                          "it through a general register."));
    for (const PrismOperand *operand = first; operand <= last; operand++) {
        char *rule = name_class_rule(c, operand);
        if (rule)
            return rule;
    }
    if (first != last && is_class(first, PRISM_CLASS_X87) && is_class(last, PRISM_CLASS_X87) &&
        first->reg != PRISM_ST0 && last->reg != PRISM_ST0)
        return g_strdup(_("An x87 instruction has bits for one register, so the other is always st0."));
    if (last->kind == PRISM_OPERAND_IMMEDIATE && !any_form_has(c, PRISM_ROLE_IMMEDIATE) &&
        (last != first || is(c, "mul div idiv") || c->mnemonic[0] == 'f'))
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
    /* As a source, an address is often meant. */
    if (!c->memory && (is_label(first) || (is_label(last) && !any_form_has(c, PRISM_ROLE_IMMEDIATE))))
        return g_strdup(_("A bare label stands for its address, which is only a number. An operand in memory is "
                          "written in brackets."));
    if (two && first->kind == PRISM_OPERAND_MEMORY && second->kind == PRISM_OPERAND_MEMORY && !is(c, "movs cmps"))
        return g_strdup(
            _("Only one operand can be memory, since ModRM has one r/m field. Load the other into a register first."));
    if (is(c, "cmp") && first->kind == PRISM_OPERAND_IMMEDIATE && second->kind != PRISM_OPERAND_IMMEDIATE)
        return g_strdup(_("cmp takes an immediate only as the operand to compare with. Swap the two, and turn the "
                          "condition round: less becomes greater."));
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
