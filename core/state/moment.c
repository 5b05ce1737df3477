#include "state/moment.h"

void prism_moment_init(PrismMoment *moment, const PrismHistory *history, unsigned step)
{
    moment->history = history;
    moment->step = step;
    moment->act = history->steps[step].act;
    prism_trace_cpu(history->trace, step - 1, &moment->before);
    prism_trace_cpu(history->trace, step, &moment->after);
}

uint64_t prism_moment_offset(const PrismMoment *moment, unsigned operand)
{
    return prism_cpu_offset(&moment->before, &moment->act->encoding, &moment->act->instruction.operands[operand]);
}

uint64_t prism_moment_address(const PrismMoment *moment, unsigned operand)
{
    const PrismInstruction *instruction = &moment->act->instruction;
    return prism_cpu_address(&moment->before, moment->history->result->bits, instruction, &moment->act->encoding,
                             &instruction->operands[operand]);
}

unsigned prism_moment_size(const PrismMoment *moment, unsigned operand)
{
    const PrismOperand *it = &moment->act->instruction.operands[operand];
    unsigned operand_size = moment->act->encoding.form->operand_size;
    if (it->kind == PRISM_OPERAND_REGISTER)
        return prism_registers[it->reg].size;
    if (it->kind == PRISM_OPERAND_MEMORY)
        return it->size;
    return operand_size && !moment->history->is_y86 ? operand_size : moment->history->word;
}

bool prism_moment_value(const PrismMoment *moment, unsigned operand, uint64_t *value)
{
    const PrismOperand *it = &moment->act->instruction.operands[operand];
    PrismRegisterClass group = prism_registers[it->reg].group;
    if (it->kind == PRISM_OPERAND_MEMORY)
        return prism_history_read(moment->history, moment->step - 1, prism_moment_address(moment, operand), it->size,
                                  value);
    if (it->kind == PRISM_OPERAND_REGISTER) {
        *value = prism_cpu_register(&moment->before, it->reg);
        return group == PRISM_CLASS_GENERAL || group == PRISM_CLASS_SEGMENT;
    }
    *value = prism_low_bytes(it->value, prism_moment_size(moment, operand));
    return true;
}

bool prism_moment_is_idle(const PrismMoment *moment)
{
    const PrismAct *act = moment->act;
    return prism_repeats(&act->instruction, act->encoding.form) &&
           !prism_low_bytes(moment->before.general[PRISM_CPU_CX], act->encoding.address_size);
}

uint64_t prism_moment_argument(const PrismMoment *moment, unsigned index)
{
    const PrismHistory *history = moment->history;
    PrismFlow flow = moment->act->meaning->flow;
    const PrismRegister *registers = flow == PRISM_FLOW_SYSTEM_CALL ? prism_syscall_arguments
                                     : flow == PRISM_FLOW_INTERRUPT ? prism_int80_arguments
                                     : history->word == 8           ? prism_function_arguments
                                                                    : NULL;
    unsigned in_registers = registers ? PRISM_REGISTER_ARGUMENTS : 0;
    if (index < in_registers)
        return prism_cpu_register(&moment->before, registers[index]);
    /* After a jump, a return address lies on top of the arguments. */
    uint64_t slot = index - in_registers + (flow != PRISM_FLOW_CALL);
    uint64_t top = prism_history_stack_address(history, moment->step - 1, PRISM_CPU_SP);
    uint64_t value = 0;
    prism_history_read(history, moment->step - 1, top + slot * history->word, history->word, &value);
    return value;
}
