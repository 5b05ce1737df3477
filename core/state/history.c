#include "state/history.h"

#include "run/steps/registers.h"
#include "run/steps/step.h"

#include <glib/gi18n-lib.h>

uint64_t prism_history_stack_address(const PrismHistory *history, unsigned step, unsigned number)
{
    uint64_t offset = prism_low_bytes(prism_trace_word(history->trace, step, number), history->word);
    /* A 16-bit stack that starts at the end of its segment is empty at 0. */
    if (history->word == 2 && number == PRISM_CPU_SP && !offset)
        offset = 0x10000;
    return history->word == 2 ? PRISM_TRACE_WORD(history->trace, step, segments[PRISM_SS - PRISM_ES]) * 16 + offset
                              : offset;
}

bool prism_history_read(const PrismHistory *history, unsigned step, uint64_t address, unsigned size, uint64_t *value)
{
    *value = 0;
    return size && size <= sizeof *value && prism_trace_read(history->trace, step, address, value, size) == size;
}

bool prism_history_went_outside(const PrismHistory *history, unsigned from, unsigned to)
{
    const GArray *steps = history->outside_steps;
    unsigned low = 0;
    for (unsigned high = steps->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(steps, unsigned, middle) <= from)
            low = middle + 1;
        else
            high = middle;
    }
    return low < steps->len && g_array_index(steps, unsigned, low) <= to;
}

static bool changes(const PrismHistory *history, unsigned step, PrismRegister reg)
{
    if (prism_registers[reg].group == PRISM_CLASS_GENERAL) {
        unsigned number = __builtin_ctzll(prism_register_set(reg));
        return prism_trace_word(history->trace, step - 1, number) != prism_trace_word(history->trace, step, number);
    }
    PrismCpu before;
    PrismCpu after;
    prism_trace_cpu(history->trace, step - 1, &before);
    prism_trace_cpu(history->trace, step, &after);
    return prism_register_differs(&before, &after, reg);
}

unsigned prism_history_register_writer(const PrismHistory *history, unsigned step, unsigned since, PrismRegister reg)
{
    PrismRegisterSet set = prism_register_set(reg);
    for (; step > since; step--) {
        const PrismHistoryStep *at = &history->steps[step];
        if (!at->act)
            continue;
        bool is_answer = at->outside && at->act->instruction.mnemonic == PRISM_SYSCALL && set == 1 << PRISM_CPU_AX;
        if (is_answer || (at->act->writes & set && !at->outside))
            return step;
        if ((at->act->may_write & set || at->outside) && changes(history, step, reg))
            return step;
    }
    return 0;
}

const PrismLandmark *prism_labels_find(const GArray *labels, uint64_t address)
{
    unsigned low = 0;
    for (unsigned high = labels->len; low < high;) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(labels, PrismLandmark, middle).address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &g_array_index(labels, PrismLandmark, low - 1) : NULL;
}

char *prism_history_name_step(const PrismHistory *history, unsigned step)
{
    unsigned line = prism_line_number(history->result->program, prism_step_line(history->result, step));
    return line ? g_strdup_printf(_("line %u"), line) : g_strdup_printf(_("step %u"), step);
}
