#include "jit/convention.h"

#include "jit/operands.h"

bool prism_convention_fits(PrismConvention convention, PrismMode mode)
{
    if (convention == PRISM_CONVENTION_CALLI)
        return mode == PRISM_MODE_32;
    return (convention == PRISM_CONVENTION_SYSV || convention == PRISM_CONVENTION_WIN64) == (mode == PRISM_MODE_64);
}

unsigned prism_frame_prologue(PrismMode mode, PrismInstruction out[PRISM_MAX_FRAME_INSTRUCTIONS])
{
    PrismOperand stack_pointer = prism_reg(prism_general_register(mode / 8, PRISM_RSP - PRISM_RAX));
    PrismOperand frame_pointer = prism_reg(prism_general_register(mode / 8, PRISM_RBP - PRISM_RAX));
    out[0] = (PrismInstruction){PRISM_PUSH, 1, .operands = {frame_pointer}};
    out[1] = (PrismInstruction){PRISM_MOV, 2, .operands = {frame_pointer, stack_pointer}};
    return 2;
}

unsigned prism_frame_epilogue(const PrismFrame *frame, PrismInstruction out[PRISM_MAX_FRAME_INSTRUCTIONS])
{
    bool is_calli = frame->convention == PRISM_CONVENTION_CALLI;
    unsigned count = 0;
    if (is_calli)
        out[count++] = (PrismInstruction){PRISM_XOR, 2, .operands = {prism_reg(PRISM_ECX), prism_reg(PRISM_ECX)}};
    if (is_calli && !frame->is_void)
        out[count++] = (PrismInstruction){PRISM_POP, 1, .operands = {prism_reg(PRISM_EAX)}};
    out[count++] = (PrismInstruction){PRISM_LEAVE};

    /* calli writes the size even when it is 0. */
    bool pops_arguments = is_calli || (frame->convention == PRISM_CONVENTION_STDCALL && frame->argument_bytes);
    out[count++] = pops_arguments ? (PrismInstruction){PRISM_RET, 1, .operands = {prism_imm(frame->argument_bytes)}}
                                  : (PrismInstruction){PRISM_RET};
    return count;
}
