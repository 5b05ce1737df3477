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

uint64_t prism_cpu_offset(const PrismCpu *cpu, const PrismOperand *memory, unsigned address_size, uint64_t next_pc)
{
    uint64_t sum = (uint64_t)memory->value;
    if (prism_registers[memory->reg].group != PRISM_CLASS_POINTER)
        sum += prism_cpu_register(cpu, memory->reg);
    else if (!(memory->flags & PRISM_VALUE_IS_ADDRESS))
        sum += next_pc;
    sum += prism_cpu_register(cpu, memory->index) * (memory->scale ? memory->scale : 1);
    return prism_low_bytes(sum, address_size);
}

PrismRegister prism_segment_in_force(const PrismInstruction *instruction, const PrismOperand *memory)
{
    if (memory->segment)
        return memory->segment;
    return instruction->segment ? instruction->segment : prism_default_segment(memory);
}
