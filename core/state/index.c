#include "state/index.h"

#include "state/flags.h"
#include "state/indexing/activations.h"
#include "state/indexing/allocations.h"
#include "state/indexing/labels.h"
#include "state/moment.h"

#include <seccomp.h>
#include <stdlib.h>

#define LINUX_INTERRUPT 0x80

typedef struct {
    GHashTable *by_address;
    uint64_t low, high; /* all that were read lie between */
} Acts;

static void note_uses(PrismHistory *history, const PrismAct *act)
{
    /* A system call names more registers than a program has a use for. */
    history->used |= prism_act_is_system_call(act) ? 1 << PRISM_CPU_AX : act->reads | act->writes | act->may_write;
    for (unsigned i = 0; i < act->instruction.operand_count; i++) {
        const PrismOperand *operand = &act->instruction.operands[i];
        const PrismRegisterInfo *base = &prism_registers[operand->reg];
        if (operand->kind == PRISM_OPERAND_MEMORY && base->group == PRISM_CLASS_GENERAL && base->number < 16 &&
            act->instruction.mnemonic != PRISM_LEA && llabs(operand->value) < 0x80)
            history->segment_of[base->number] = prism_segment_in_force(&act->instruction, operand);
    }
}

static PrismAct *act_at(PrismHistory *history, Acts *acts, unsigned step)
{
    uint64_t address = prism_trace_next_address(history->trace, step - 1);
    PrismAct *act = g_hash_table_lookup(acts->by_address, GSIZE_TO_POINTER(address));
    if (act || !(act = prism_act_new(history->result, step)))
        return act;
    g_hash_table_insert(acts->by_address, GSIZE_TO_POINTER(address), act);
    g_ptr_array_add(history->owned, act);
    acts->low = MIN(acts->low, address);
    acts->high = MAX(acts->high, address + act->encoding.length);
    note_uses(history, act);
    return act;
}

/* Code may rewrite itself. */
static void forget_overwritten(const PrismHistory *history, Acts *acts, unsigned step)
{
    unsigned count = 0;
    const PrismWrite *writes = prism_trace_writes(history->trace, step, &count);
    for (unsigned i = 0; i < count; i++) {
        uint64_t start = writes[i].address;
        uint64_t end = MIN(start + writes[i].length, acts->high);
        for (uint64_t at = MAX(start - MIN(start, PRISM_MAX_LENGTH), acts->low); at < end; at++) {
            const PrismAct *act = g_hash_table_lookup(acts->by_address, GSIZE_TO_POINTER(at));
            if (act && at + act->encoding.length > start)
                g_hash_table_remove(acts->by_address, GSIZE_TO_POINTER(at));
        }
    }
}

static const char *name_system_call(const PrismHistory *history, unsigned step, const PrismAct *act)
{
    bool is_interrupt = act->meaning->flow == PRISM_FLOW_INTERRUPT;
    if (history->word == 2 || (is_interrupt && act->instruction.operands[0].value != LINUX_INTERRUPT)) {
        bool has_handler = prism_history_stack_address(history, step, PRISM_CPU_SP) + UINT64_C(3) * history->word ==
                           prism_history_stack_address(history, step - 1, PRISM_CPU_SP);
        return has_handler ? NULL : "int";
    }
    uint32_t number = prism_trace_word(history->trace, step - 1, PRISM_CPU_AX);
    char *name = number <= INT32_MAX
                     ? seccomp_syscall_resolve_num_arch(is_interrupt ? SCMP_ARCH_X86 : SCMP_ARCH_X86_64, (int)number)
                     : NULL;
    const char *kept = g_intern_string(name ? name : "");
    free(name);
    return kept;
}

static const char *name_import(const PrismHistory *history, unsigned step, const PrismAct *act)
{
    const PrismProgram *program = history->result->program;
    const PrismOperand *operand = &act->instruction.operands[0];
    uint64_t target = operand->value;
    uint64_t slot = 0;
    if (operand->kind != PRISM_OPERAND_TARGET) {
        PrismMoment moment;
        prism_moment_init(&moment, history, step);
        slot = operand->kind == PRISM_OPERAND_MEMORY ? prism_moment_address(&moment, 0) : 0;
        prism_moment_value(&moment, 0, &target);
    }
    for (unsigned i = 0; i < program->import_count && !program->imports[i].size; i++) {
        if (program->imports[i].address == target || (slot && program->imports[i].slot == slot))
            return program->imports[i].name;
    }
    bool went_there = PRISM_TRACE_WORD(history->trace, step, pc) == prism_low_bytes(target, history->word);
    if (went_there || step == history->last || act->meaning->traits & PRISM_DOES_FAR)
        return NULL;
    /* A routine of a built-in include runs as one step too, and has a label. */
    uint64_t code_base =
        prism_trace_next_address(history->trace, step - 1) - PRISM_TRACE_WORD(history->trace, step - 1, pc);
    const PrismLandmark *label = prism_labels_find(history->code, code_base + target);
    return label && label->address == code_base + target ? label->name : "";
}

static const char *find_outside(const PrismHistory *history, unsigned step, const PrismAct *act)
{
    PrismFlow flow = act->meaning->flow;
    if (prism_act_is_system_call(act))
        return name_system_call(history, step, act);
    bool may_leave = flow == PRISM_FLOW_CALL || (flow == PRISM_FLOW_JUMP && history->result->program->import_count);
    return may_leave ? name_import(history, step, act) : NULL;
}

/* An instruction that runs on into data has done its own work. One that goes nowhere has not. */
static bool is_at_fault(const PrismHistory *history, const PrismAct *act)
{
    const PrismRunResult *result = history->result;
    bool is_fault = result->status == PRISM_RUN_FAULT || result->status == PRISM_RUN_BLOCKED ||
                    result->status == PRISM_RUN_UNSUPPORTED;
    if (!is_fault || !result->trace_is_whole)
        return false;
    uint64_t before = PRISM_TRACE_WORD(history->trace, history->last - 1, pc);
    return !act || PRISM_TRACE_WORD(history->trace, history->last, pc) != before + act->encoding.length ||
           (prism_act_is_system_call(act) && result->status != PRISM_RUN_FAULT);
}

static bool has_home_space(const PrismTrace *trace)
{
    unsigned count = 0;
    const PrismWrite *writes = prism_trace_writes(trace, 0, &count);
    while (count && writes[count - 1].role != PRISM_WRITE_HOME_SPACE)
        count--;
    return count;
}

static void free_routine(void *routine)
{
    g_hash_table_unref(((PrismRoutine *)routine)->reaches);
    g_free(routine);
}

PrismHistory *prism_history_new(PrismRunResult *result)
{
    PrismHistory *history = g_new0(PrismHistory, 1);
    history->result = prism_run_result_ref(result);
    history->trace = result->trace;
    history->last = prism_trace_length(result->trace);
    history->word = result->bits / 8;
    history->is_y86 = result->engine == PRISM_ENGINE_Y86;
    history->is_win64 = has_home_space(result->trace);
    history->steps = g_new0(PrismHistoryStep, history->last + 1);
    history->outside_steps = g_array_new(FALSE, FALSE, sizeof(unsigned));
    history->allocations = g_ptr_array_new_with_free_func(g_free);
    history->owned = g_ptr_array_new_with_free_func(g_free);
    history->routines = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_routine);
    labels_list(history);

    g_autoptr(GHashTable) by_address = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) live = g_hash_table_new(g_int64_hash, g_int64_equal);
    Acts acts = {by_address, UINT64_MAX};
    Allocator allocator = {live};
    activations_follow(history, 0, NULL);
    for (unsigned step = 1; step <= history->last; step++) {
        PrismHistoryStep *at = &history->steps[step];
        PrismAct *act = act_at(history, &acts, step);
        at->act = act;
        at->outside = act ? find_outside(history, step, act) : NULL;
        history->fails = step == history->last && is_at_fault(history, act);
        activations_follow(history, step, act);
        if (at->outside) {
            g_array_append_val(history->outside_steps, step);
            allocations_follow(history, &allocator, step);
        }
        forget_overwritten(history, &acts, step);
    }
    prism_flags_note_setters(history);
    return history;
}

void prism_history_free(PrismHistory *history)
{
    g_free(history->steps);
    g_free(history->flag_setters);
    g_array_unref(history->outside_steps);
    g_array_unref(history->code);
    g_array_unref(history->data);
    g_ptr_array_unref(history->allocations);
    g_ptr_array_unref(history->owned);
    g_hash_table_unref(history->routines);
    prism_run_result_unref(history->result);
    g_free(history);
}
