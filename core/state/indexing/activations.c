#include "state/indexing/activations.h"

#include "state/moment.h"

#define SP (1U << PRISM_CPU_SP)
#define BP (1U << PRISM_CPU_BP)
#define GENERAL 0xffffU
#define ARGUMENTS_64 (1U << PRISM_CPU_CX | 1U << PRISM_CPU_DX | 1U << PRISM_CPU_SI | 1U << PRISM_CPU_DI | 3U << 8)
#define MOST_ARGUMENT_BYTES 1024

static PrismRoutine *routine_at(PrismHistory *history, uint64_t entry)
{
    PrismRoutine *routine = g_hash_table_lookup(history->routines, &entry);
    if (routine)
        return routine;
    routine = g_new0(PrismRoutine, 1);
    routine->entry = entry;
    routine->reaches = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(history->routines, &routine->entry, routine);
    return routine;
}

static PrismActivation *enter(PrismHistory *history, unsigned step, PrismActivation *caller, uint64_t base,
                              unsigned return_size)
{
    PrismActivation *activation = g_new(PrismActivation, 1);
    *activation = (PrismActivation){caller,      NULL, caller ? caller->depth + 1 : 1, step,
                                    PRISM_NEVER, base, .return_size = return_size};
    g_ptr_array_add(history->owned, activation);
    return activation;
}

static PrismActivation *enter_routine(PrismHistory *history, unsigned step, PrismActivation *caller,
                                      unsigned return_size)
{
    uint64_t base = prism_history_stack_address(history, step, PRISM_CPU_SP);
    PrismActivation *activation = enter(history, step, caller, base, return_size);
    activation->routine = routine_at(history, prism_trace_next_address(history->trace, step));
    return activation;
}

/* An argument that is only handed on is one of the caller's too. */
static PrismActivation *leave(PrismActivation *activation, unsigned step)
{
    PrismActivation *caller = activation->caller;
    activation->end = step;
    if (!caller)
        return NULL;
    for (unsigned i = 0; i < 16 && caller->routine && activation->routine; i++) {
        if (!(caller->written >> i & 1) && !caller->routine->arguments[i])
            caller->routine->arguments[i] = activation->routine->arguments[i];
    }
    caller->written |= activation->routine ? activation->written : GENERAL;
    return caller;
}

/* A push may only save a register. */
static void note_arguments(const PrismHistory *history, PrismActivation *activation, const PrismAct *act)
{
    PrismRegisterSet candidates = history->word == 8 ? ARGUMENTS_64 : GENERAL & ~(SP | BP);
    PrismRegisterSet fresh =
        act->meaning->traits & PRISM_DOES_PUSHES ? 0 : act->reads & candidates & ~activation->written;
    for (unsigned i = 0; fresh && i < act->effects.register_count; i++) {
        PrismRegisterUse use = act->effects.registers[i];
        PrismRegisterSet set = prism_register_set(use.reg) & fresh;
        if (set && use.access & PRISM_ACCESS_READ && !activation->routine->arguments[__builtin_ctzll(set)])
            activation->routine->arguments[__builtin_ctzll(set)] = use.reg;
    }
    activation->written |= act->writes | act->may_write;
}

static void note_reach(PrismHistory *history, unsigned step, const PrismActivation *activation, unsigned operand)
{
    PrismMoment moment;
    prism_moment_init(&moment, history, step);
    const PrismOperand *memory = &moment.act->instruction.operands[operand];
    PrismRoutine *routine = activation->routine;
    bool is_by_frame_pointer = prism_register_set(memory->reg) == BP;
    if (is_by_frame_pointer &&
        activation->frame_pointer != prism_history_stack_address(history, step - 1, PRISM_CPU_BP))
        return;
    routine->lends |= moment.act->instruction.mnemonic == PRISM_LEA;
    if (memory->index || !memory->size || !(moment.act->meaning->access[operand] & ~PRISM_ACCESS_ADDRESS))
        return;
    int64_t offset = (int64_t)(prism_moment_address(&moment, operand) - activation->base);
    if (offset > MOST_ARGUMENT_BYTES || offset < INT32_MIN ||
        g_hash_table_contains(routine->reaches, GINT_TO_POINTER(offset)))
        return;
    PrismReach reach = {memory->size, is_by_frame_pointer};
    g_hash_table_insert(routine->reaches, GINT_TO_POINTER(offset), g_memdup2(&reach, sizeof reach));
    routine->lowest = MIN(routine->lowest, offset);
    routine->end = MAX(routine->end, offset + memory->size);
}

/* Once for each instruction of a routine. */
static void note_layout(PrismHistory *history, unsigned step, const PrismActivation *activation, PrismAct *act)
{
    PrismRoutine *routine = activation->routine;
    act->seen_in = routine;
    for (unsigned i = 0; i < act->instruction.operand_count; i++) {
        const PrismOperand *operand = &act->instruction.operands[i];
        PrismRegisterSet base = prism_register_set(operand->reg);
        if (operand->kind == PRISM_OPERAND_MEMORY && base & (SP | BP))
            note_reach(history, step, activation, i);
        else if (operand->kind == PRISM_OPERAND_IMMEDIATE && act->meaning->flow == PRISM_FLOW_RETURN)
            routine->end = MAX(routine->end, activation->return_size + MIN(operand->value, MOST_ARGUMENT_BYTES));
        else if (base == SP && act->meaning->access[i] == PRISM_ACCESS_READ && !(act->writes & BP))
            routine->lends = true;
    }
}

/* A jump with nothing left in the frame, to what is known as a function, is a call that returns to our caller. */
static bool is_tail_call(const PrismHistory *history, unsigned step, const PrismActivation *activation)
{
    uint64_t target = prism_trace_next_address(history->trace, step);
    const PrismLandmark *label = prism_labels_find(history->code, target);
    return activation->return_size && activation->routine && target != activation->routine->entry &&
           prism_history_stack_address(history, step, PRISM_CPU_SP) == activation->base &&
           (g_hash_table_contains(history->routines, &target) ||
            (label && label->address == target && label->is_global));
}

/* The library gives control back, or calls a function of the program. */
static PrismActivation *follow_library(PrismHistory *history, unsigned step, PrismActivation *activation,
                                       uint64_t before, uint64_t after)
{
    PrismFlow flow = history->steps[step].act->meaning->flow;
    activation->written = GENERAL;
    if (after >= before || prism_act_is_system_call(history->steps[step].act))
        return activation;
    if (flow == PRISM_FLOW_CALL && after + history->word < before)
        activation = enter(history, step, activation, before - history->word, history->word);
    return flow == PRISM_FLOW_CALL && after + history->word == before
               ? activation
               : enter_routine(history, step, activation, history->word);
}

static PrismActivation *follow_stack(PrismHistory *history, unsigned step, PrismActivation *activation)
{
    const PrismAct *act = history->steps[step].act;
    PrismFlow flow = act->meaning->flow;
    uint64_t before = prism_history_stack_address(history, step - 1, PRISM_CPU_SP);
    uint64_t after = prism_history_stack_address(history, step, PRISM_CPU_SP);
    if (flow == PRISM_FLOW_RETURN && activation->caller && !activation->caller->routine) {
        activation = leave(activation, step);
        if (after <= activation->base)
            return enter_routine(history, step, activation, history->word);
    }
    while (activation->caller && after > activation->base)
        activation = leave(activation, step);
    if (history->steps[step].outside)
        return follow_library(history, step, activation, before, after);

    uint64_t pushed = prism_low_bytes(before - after, history->word);
    if ((flow == PRISM_FLOW_CALL || flow == PRISM_FLOW_INTERRUPT) && pushed && pushed <= 3 * history->word)
        return enter_routine(history, step, activation, pushed);
    bool moves_stack = flow == PRISM_FLOW_NEXT && !(act->reads & (SP | BP)) && !(act->effects.memory);
    if (moves_stack && !activation->caller &&
        (after > activation->base || before - after > 1U << 12 || !activation->return_size || history->word == 2)) {
        PrismActivation *moved = enter(history, step, NULL, after, 0);
        moved->routine = activation->routine;
        moved->written = GENERAL;
        return moved;
    }
    return activation;
}

void activations_follow(PrismHistory *history, unsigned step, PrismAct *act)
{
    PrismHistoryStep *at = &history->steps[step];
    if (step == 0) {
        uint64_t top = prism_history_stack_address(history, 0, PRISM_CPU_SP);
        bool is_called = prism_trace_role(history->trace, 0, top) == PRISM_WRITE_RETURN_ADDRESS;
        at->activation = enter_routine(history, 0, NULL, is_called ? history->word : 0);
        return;
    }
    PrismActivation *activation = at->activation = at[-1].activation;
    if (!act)
        return;
    if (activation->routine) {
        note_arguments(history, activation, act);
        if (act->seen_in != activation->routine)
            note_layout(history, step, activation, act);
    }
    if (history->fails && step == history->last)
        return;
    if (act->writes & BP && act->reads & SP && !(act->meaning->traits & PRISM_DOES_POPS) &&
        (act->instruction.mnemonic != PRISM_MOV || !act->effects.memory))
        activation->frame_pointer = prism_history_stack_address(history, step, PRISM_CPU_BP);

    if (act->writes & (SP | prism_register_set(PRISM_SS)) || at->outside) {
        at->activation = follow_stack(history, step, activation);
    } else if (act->meaning->flow == PRISM_FLOW_JUMP && is_tail_call(history, step, activation)) {
        at->activation = enter_routine(history, step, leave(activation, step), activation->return_size);
    }
}
