#include "run/cpu.h"

uint64_t prism_cpu_register(const PrismCpu *cpu, PrismRegister reg)
{
    const PrismRegisterInfo *info = &prism_registers[reg];
    if (prism_register_is_high_byte(reg))
        return cpu->general[reg - PRISM_AH] >> 8 & 0xff;
    if (info->group == PRISM_CLASS_GENERAL)
        return prism_low_bytes(cpu->general[info->number], info->size);
    return info->group == PRISM_CLASS_SEGMENT ? cpu->segments[info->number] : 0;
}

uint64_t prism_cpu_linear(const PrismCpu *cpu, PrismMode mode, PrismRegister segment, uint64_t offset)
{
    if (mode == PRISM_MODE_16)
        return prism_cpu_register(cpu, segment) * 16 + offset;
    if (segment == PRISM_FS)
        return cpu->fs_base + offset;
    return segment == PRISM_GS ? cpu->gs_base + offset : offset;
}

PrismRegister prism_segment_in_force(const PrismInstruction *instruction, const PrismOperand *memory)
{
    if (memory->segment)
        return memory->segment;
    return instruction->segment ? instruction->segment : prism_default_segment(memory);
}

uint64_t prism_cpu_offset(const PrismCpu *cpu, const PrismEncoding *encoding, const PrismOperand *memory)
{
    uint64_t sum = (uint64_t)memory->value;
    if (prism_registers[memory->reg].group != PRISM_CLASS_POINTER)
        sum += prism_cpu_register(cpu, memory->reg);
    else if (!(memory->flags & PRISM_VALUE_IS_ADDRESS))
        sum += cpu->pc + encoding->length;
    sum += prism_cpu_register(cpu, memory->index) * (memory->scale ? memory->scale : 1);
    if (encoding->form->slots[0].role == PRISM_ROLE_TABLE)
        sum += prism_cpu_register(cpu, PRISM_AL);
    /* pop works out an address based on the stack pointer after moving it. */
    if (prism_form_meaning(encoding->form)->traits & PRISM_DOES_POPS &&
        (memory->reg == PRISM_RSP || memory->reg == PRISM_ESP))
        sum += memory->size;
    return prism_low_bytes(sum, encoding->address_size);
}

uint64_t prism_cpu_address(const PrismCpu *cpu, PrismMode mode, const PrismInstruction *instruction,
                           const PrismEncoding *encoding, const PrismOperand *memory)
{
    return prism_cpu_linear(cpu, mode, prism_segment_in_force(instruction, memory),
                            prism_cpu_offset(cpu, encoding, memory));
}

const PrismRegister prism_function_arguments[] = {PRISM_RDI, PRISM_RSI, PRISM_RDX, PRISM_RCX, PRISM_R8, PRISM_R9};
const PrismRegister prism_syscall_arguments[] = {PRISM_RDI, PRISM_RSI, PRISM_RDX, PRISM_R10, PRISM_R8, PRISM_R9};
const PrismRegister prism_int80_arguments[] = {PRISM_EBX, PRISM_ECX, PRISM_EDX, PRISM_ESI, PRISM_EDI, PRISM_EBP};
