/* Where NASM 2.16, at its default level of optimization, chooses otherwise than GNU as. */
#include "habits/assembler.h"

#define REX_WITH_W 0x48

/* Writing a 32-bit register clears the upper half, so a number below 2^32 needs no REX.W. An address may lie anywhere,
 * and gets all 64 bits. */
static void size_move(PrismInstruction *move, PrismMode mode)
{
    PrismOperand *to = &move->operands[0], *from = &move->operands[1];
    if (!is_general(to) || prism_registers[to->reg].size != 8 || from->kind != PRISM_OPERAND_IMMEDIATE || from->size)
        return;
    if (from->flags & PRISM_VALUE_IS_SYMBOLIC)
        from->size = 8;
    else if ((uint64_t)from->value <= UINT32_MAX && !move->operand_size && mode == PRISM_MODE_64)
        to->reg = prism_general_register(4, prism_registers[to->reg].number);
}

/* A segment that is written gets its prefix, even if it is the address's own. */
static void keep_segment(PrismInstruction *instruction)
{
    const PrismForm *form = &prism_forms[prism_mnemonics[instruction->mnemonic].first_form];
    bool is_string = form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE) || form->mnemonic == PRISM_XLAT;
    for (unsigned i = 0; i < instruction->operand_count && !instruction->segment && !is_string; i++) {
        if (instruction->operands[i].kind == PRISM_OPERAND_MEMORY)
            instruction->segment = instruction->operands[i].segment;
    }
}

static bool is_stack_top(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_REGISTER && operand->reg == PRISM_ST0;
}

/* With registers for all its sources, an FMA4 or XOP instruction may have either value of W. */
static void choose_w(PrismInstruction *instruction)
{
    const PrismForm *form = &prism_forms[prism_mnemonics[instruction->mnemonic].first_form];
    if (instruction->mnemonic == PRISM_VPPERM)
        instruction->hints.flags |= PRISM_HINT_LOAD;
    else if (form->space == PRISM_SPACE_VEX && form->operand_in[PRISM_ROLE_IS4] != PRISM_ANY)
        instruction->hints.flags |= PRISM_HINT_STORE;
}

static void choose_form(PrismInstruction *instruction, PrismMode mode)
{
    const PrismOperand *operands = instruction->operands;
    switch (instruction->mnemonic) {
    case PRISM_MOV: size_move(instruction, mode); break;
    case PRISM_INT: ask_for_opcode(instruction, 0xcd); break;
    case PRISM_XCHG:
        exchange_into_reg(instruction);
        if (has_two_general_registers(instruction) && operands[0].reg == PRISM_RAX && operands[1].reg == PRISM_RAX)
            instruction->hints.rex |= REX_WITH_W;
        break;
    case PRISM_EXTRACTPS:
    case PRISM_INVPCID:
    case PRISM_MOVMSKPD:
    case PRISM_MOVMSKPS:
    case PRISM_STR:
        if (is_general(&operands[0]) && prism_registers[operands[0].reg].size == 8)
            instruction->hints.rex |= REX_WITH_W;
        break;
    case PRISM_FADD:
    case PRISM_FDIV:
    case PRISM_FDIVR:
    case PRISM_FMUL:
    case PRISM_FSUB:
    case PRISM_FSUBR:
        if (instruction->operand_count == 2 && is_stack_top(&operands[0]) && is_stack_top(&operands[1]))
            ask_for_opcode(instruction, 0xdc);
        break;
    case PRISM_VPEXTRW:
        if (prism_registers[operands[1].reg].number >= 16 || instruction->hints.flags & PRISM_HINT_EVEX)
            ask_for_opcode(instruction, 0x15);
        break;
    case PRISM_FSETPM: instruction->mnemonic = PRISM_FNSETPM; break;
    /* It does not turn a move around for the sake of the shorter VEX prefix. */
    case PRISM_VMOVAPD:
    case PRISM_VMOVAPS:
    case PRISM_VMOVDQA:
    case PRISM_VMOVDQU:
    case PRISM_VMOVQ:
    case PRISM_VMOVSD:
    case PRISM_VMOVSS:
    case PRISM_VMOVUPD:
    case PRISM_VMOVUPS: instruction->hints.flags |= PRISM_HINT_LOAD; break;
    default: choose_w(instruction); break;
    }
}

static void rewrite(PrismInstruction *instruction, PrismMode mode)
{
    keep_segment(instruction);
    if (leaves_form_open(instruction))
        choose_form(instruction, mode);
}

const Habits nasm_habits = {
    rewrite,
    {KIND_WAIT, KIND_REPEAT, KIND_LOCK, KIND_SEGMENT, KIND_OPERAND_SIZE, KIND_ADDRESS_SIZE, KIND_MANDATORY_66,
     KIND_MANDATORY_REPEAT},
};
