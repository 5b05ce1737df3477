/* glibc's entry code clears ebp, passes `main` first to __libc_start_main, and halts if that returns. A stripped static
 * program names none of these, so it is known by that shape. */
#include "binary/known.h"

enum {
    LONGEST_START_UP = 32 /* instructions */
};

/* What a mov, lea or push gives, or 0. */
static uint64_t value_of(const PrismBinary *binary, const CodeStep *step, unsigned operand)
{
    CodeAim aim = code_aim(binary, step, operand, PRISM_EBX);
    if (aim.kind != AIM_ADDRESS)
        return 0;
    return aim.is_memory && step->instruction.mnemonic != PRISM_LEA ? code_pointer_at(binary, aim.address)
                                                                    : aim.address;
}

uint64_t start_up_main(const PrismBinary *binary)
{
    uint64_t address = binary->object->entry;
    uint64_t in_eax = 0;
    uint64_t first_argument = 0;
    bool clears_frame = false;
    CodeStep step;
    for (unsigned i = 0; i < LONGEST_START_UP && code_read(binary, address, &step); i++, address += step.length) {
        PrismMnemonic mnemonic = step.instruction.mnemonic;
        const PrismOperand *first = &step.instruction.operands[0];
        PrismRegister to = first->kind == PRISM_OPERAND_REGISTER ? first->reg : PRISM_NO_REGISTER;
        bool loads = mnemonic == PRISM_MOV || mnemonic == PRISM_LEA;
        if (!code_goes_on(&step))
            return clears_frame && step.flow == PRISM_FLOW_HALT ? first_argument : 0;
        if (mnemonic == PRISM_XOR && to == PRISM_EBP)
            clears_frame = true;
        else if (loads && to == PRISM_EAX)
            in_eax = value_of(binary, &step, 1);
        else if (binary->mode == PRISM_MODE_64 && loads && (to == PRISM_RDI || to == PRISM_EDI))
            first_argument = value_of(binary, &step, 1);
        else if (binary->mode == PRISM_MODE_32 && mnemonic == PRISM_PUSH)
            first_argument = to == PRISM_EAX ? in_eax : value_of(binary, &step, 0);
    }
    return 0;
}
