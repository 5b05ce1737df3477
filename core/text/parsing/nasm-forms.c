/* What NASM lets a text leave out or write loosely, where other assemblers refuse it. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

static bool lacks_first_source(const PrismLineParse *reading)
{
    PrismMnemonic mnemonic = reading->instruction->mnemonic;
    unsigned count = reading->count + reading->name.has_predicate;
    bool fits_one_more = false;
    for (const PrismForm *form = prism_first_form(mnemonic); form < prism_forms_end(mnemonic); form++) {
        if (form->operand_count == count || form->space == PRISM_SPACE_LEGACY)
            return false;
        fits_one_more |= form->operand_count == count + 1 && form->operand_in[PRISM_ROLE_VVVV] <= 1;
    }
    /* A fused multiply-add reads its destination too, so none of its operands is implied. */
    const char *name = prism_mnemonics[mnemonic].name;
    return fits_one_more && !g_str_has_prefix(name, "vfm") && !g_str_has_prefix(name, "vfnm");
}

/* NASM's `vpxor xmm0, xmm1` is `vpxor xmm0, xmm0, xmm1`. */
static void repeat_destination(PrismLineParse *reading)
{
    memmove(reading->operands + 1, reading->operands, reading->count++ * sizeof *reading->operands);
    reading->operands[1].marks = 0;
}

static bool is_register_of(const PrismOperand *operand, PrismRegisterClass group)
{
    return operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == group;
}

static void size_memory(PrismOperand *operand, unsigned size)
{
    if (operand->kind == PRISM_OPERAND_MEMORY && !operand->size)
        operand->size = size;
}

/* The instruction takes only the low byte of a register that the manual writes with 32 bits. */
static void widen_low_byte(PrismOperand *operand)
{
    const PrismRegisterInfo *info = &prism_registers[operand->reg];
    if (is_register_of(operand, PRISM_CLASS_GENERAL) && info->size == 1 && !prism_register_is_high_byte(operand->reg))
        operand->reg = prism_general_register(4, info->number);
}

static void fill_in(PrismLineParse *reading)
{
    PrismOperand *first = &reading->operands[0].operand, *second = &reading->operands[1].operand;
    PrismOperand *last = &reading->operands[MAX(reading->count, 1) - 1].operand;
    bool is_pair = reading->count == 2;
    switch (reading->instruction->mnemonic) {
    case PRISM_FFREE:
    case PRISM_FFREEP:
    case PRISM_FLD:
    case PRISM_FST:
    case PRISM_FSTP:
        if (!reading->count)
            reading->operands[reading->count++] = (PrismWrittenOperand){{PRISM_OPERAND_REGISTER, .reg = PRISM_ST1}};
        break;
    case PRISM_MOVSX:
    case PRISM_MOVZX:
        if (is_pair && is_register_of(first, PRISM_CLASS_GENERAL) && prism_registers[first->reg].size == 2)
            size_memory(second, 1);
        break;
    case PRISM_CVTSI2SD:
    case PRISM_CVTSI2SS:
    case PRISM_VCVTSI2SD:
    case PRISM_VCVTSI2SS:
        if (reading->count)
            size_memory(last, 4);
        break;
    case PRISM_KMOVB:
    case PRISM_VPBROADCASTB:
        if (is_pair)
            widen_low_byte(second);
        break;
    case PRISM_PINSRB:
    case PRISM_VPINSRB:
        if (reading->count > 2)
            widen_low_byte(&reading->operands[reading->count - 2].operand);
        break;
    /* These also have a form with two operands, of other kinds. */
    case PRISM_VMOVSD:
    case PRISM_VMOVSH:
    case PRISM_VMOVSS:
        if (is_pair && is_register_of(first, PRISM_CLASS_VECTOR) && is_register_of(second, PRISM_CLASS_VECTOR))
            repeat_destination(reading);
        break;
    case PRISM_VMOVHPD:
    case PRISM_VMOVHPS:
    case PRISM_VMOVLPD:
    case PRISM_VMOVLPS:
        if (is_pair && is_register_of(first, PRISM_CLASS_VECTOR) && second->kind == PRISM_OPERAND_MEMORY)
            repeat_destination(reading);
        break;
    default: break;
    }
}

void prism_complete_like_nasm(PrismLineParse *reading)
{
    if (reading->count >= 2 && is_register_of(&reading->operands[0].operand, PRISM_CLASS_VECTOR) &&
        lacks_first_source(reading))
        repeat_destination(reading);
    if (reading->lexer->syntax == PRISM_SYNTAX_NASM)
        fill_in(reading);
}
