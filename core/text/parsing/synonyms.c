/* Spellings that stand for another instruction: rep nop for pause, movsb with operands for movs. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

/* Debuggers and clang write movsb with its operands, which is movs with a size. */
static void size_string_operands(PrismLineParse *reading)
{
    unsigned size;
    PrismMnemonic plain = prism_plain_string_mnemonic(reading->instruction->mnemonic, &size);
    for (unsigned i = 0; i < reading->count; i++) {
        const PrismOperand *operand = &reading->operands[i].operand;
        bool is_vector =
            operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == PRISM_CLASS_VECTOR;
        if (!plain || is_vector || (operand->kind == PRISM_OPERAND_MEMORY && operand->size && operand->size != size))
            return;
    }
    reading->instruction->mnemonic = plain;
    for (unsigned i = 0; i < reading->count; i++)
        if (reading->operands[i].operand.kind == PRISM_OPERAND_MEMORY)
            reading->operands[i].operand.size = size;
}

static bool has_quadword_register(const PrismLineParse *reading)
{
    for (unsigned i = 0; i < reading->count; i++) {
        const PrismOperand *operand = &reading->operands[i].operand;
        if (operand->kind == PRISM_OPERAND_REGISTER && operand->reg >= PRISM_RAX && operand->reg <= PRISM_R31)
            return true;
    }
    return false;
}

static void replace_repeated(PrismInstruction *instruction, PrismMnemonic replacement)
{
    if (instruction->prefixes & PRISM_PREFIX_REP) {
        instruction->prefixes &= ~PRISM_PREFIX_REP;
        instruction->mnemonic = replacement;
    }
}

/* objdump writes a far pointer with a 64-bit offset as rex.W before one with 32 bits. */
static void widen_far_pointer(PrismLineParse *reading)
{
    PrismOperand *pointer = &reading->operands[0].operand;
    if (reading->count == 1 && pointer->size == 6 && reading->instruction->hints.rex & 8)
        pointer->size = 10;
}

/* data16 is idle before a short branch, but GNU as's way to give a near one the other width. */
static void size_branch_by_prefix(PrismLineParse *reading)
{
    PrismInstruction *instruction = reading->instruction;
    PrismMode mode = reading->parser->mode;
    unsigned other = mode == PRISM_MODE_16 ? 4 : 2;
    bool is_near = instruction->hints.displacement_size > 1 || instruction->mnemonic == PRISM_CALL;
    bool is_cancelled = instruction->hints.rex & 8; /* by REX.W */
    if (!instruction->operand_size && !reading->operands[0].operand.size && !is_cancelled &&
        (instruction->mnemonic == PRISM_XBEGIN || (is_near && mode != PRISM_MODE_64))) {
        instruction->hints.idle_66--;
        instruction->hints.displacement_size = 0;
        reading->operands[0].operand.size = other;
    }
}

static bool names_apx(const PrismLineParse *reading)
{
    PrismInstruction written = *reading->instruction;
    for (; written.operand_count < reading->count; written.operand_count++)
        written.operands[written.operand_count] = reading->operands[written.operand_count].operand;
    return prism_instruction_names_apx(&written) || written.hints.flags & PRISM_HINT_EVEX;
}

/* LLVM leaves out the count of a shift by one into a new destination. Unless something shows that APX is meant,
 * `shl eax, edx` is the old mistake of a count that is not in cl. */
static void add_count_of_one(PrismLineParse *reading)
{
    const PrismOperand *source = &reading->operands[1].operand;
    bool has_source = reading->count == 2 && (source->kind == PRISM_OPERAND_MEMORY ||
                                              (source->kind == PRISM_OPERAND_REGISTER && source->reg != PRISM_CL));
    if (has_source && (reading->parser->is_from_llvm || names_apx(reading)))
        reading->operands[reading->count++] = (PrismWrittenOperand){{PRISM_OPERAND_IMMEDIATE, .value = 1}};
}

void prism_replace_synonyms(PrismLineParse *reading)
{
    PrismInstruction *instruction = reading->instruction;
    switch (instruction->mnemonic) {
    case PRISM_BSF: replace_repeated(instruction, PRISM_TZCNT); break;
    case PRISM_BSR: replace_repeated(instruction, PRISM_LZCNT); break;
    case PRISM_NOP:
        if (!reading->count)
            replace_repeated(instruction, PRISM_PAUSE);
        break;
    case PRISM_MOVD: instruction->mnemonic = has_quadword_register(reading) ? PRISM_MOVQ : PRISM_MOVD; break;
    case PRISM_VMOVD: instruction->mnemonic = has_quadword_register(reading) ? PRISM_VMOVQ : PRISM_VMOVD; break;
    case PRISM_ROL:
    case PRISM_ROR:
    case PRISM_RCL:
    case PRISM_RCR:
    case PRISM_SAL:
    case PRISM_SAR:
    case PRISM_SHL:
    case PRISM_SHR: add_count_of_one(reading); break;
    case PRISM_MONTMUL:
    case PRISM_XSHA1:
    case PRISM_XSHA256:
    case PRISM_XCRYPTCBC ... PRISM_XCRYPTOFB: replace_repeated(instruction, instruction->mnemonic); break;
    case PRISM_LJMP:
    case PRISM_LCALL: widen_far_pointer(reading); break;
    case PRISM_MOVSD:
    case PRISM_CMPSD:
        if (reading->count)
            size_string_operands(reading);
        break;
    default:
        if (instruction->hints.idle_66 && reading->count && reading->operands[0].operand.kind == PRISM_OPERAND_TARGET)
            size_branch_by_prefix(reading);
        else if (reading->count && prism_first_form(instruction->mnemonic)->operand_count == 0)
            size_string_operands(reading);
    }
}
