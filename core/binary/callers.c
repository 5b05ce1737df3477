/* Who calls a function. A quick look at all bytes finds the functions that may, and only those are decoded. */
#include "binary/known.h"

enum {
    SHORT_REACH = 128 + PRISM_MAX_LENGTH
};

typedef struct {
    const PrismBinary *binary;
    const PrismBinaryFunction *wanted;
    const char *import; /* its name, if it is a stub */
    GArray *ways;       /* uint64_t: its address, and those of the stubs and slots that lead to it */
    uint8_t *suspects;  /* for each function */
} CallerSearch;

static bool is_wanted(const CallerSearch *self, PrismReferent referent)
{
    if (self->import && (referent.kind == PRISM_REFERS_TO_STUB || referent.kind == PRISM_REFERS_TO_SLOT))
        return g_str_equal(referent.name, self->import);
    bool is_inside = referent.kind == PRISM_REFERS_TO_LABEL || referent.offset != 0;
    return referent.function == self->wanted && !is_inside;
}

static void suspect(uint64_t at, const CodeAim *aim, void *data)
{
    CallerSearch *self = data;
    bool may_call = false;
    if (aim->kind == AIM_EXTERNAL)
        may_call = prism_binary_name_of_fixup(self->binary, aim->fixup, 0).function == self->wanted;
    else if (aim->is_memory)
        may_call = is_wanted(self, prism_binary_name_at(self->binary, aim->address));
    for (unsigned i = 0; aim->kind == AIM_ADDRESS && i < self->ways->len; i++)
        may_call |= aim->address == g_array_index(self->ways, uint64_t, i);
    const PrismBinaryFunction *function = may_call ? prism_binary_function_at(self->binary, at) : NULL;
    if (function)
        self->suspects[function - (const PrismBinaryFunction *)self->binary->functions->data] = true;
}

static void add_calls(const CallerSearch *self, const PrismBinaryFunction *function, GArray *callers)
{
    CodeStep step;
    for (uint64_t at = 0; at < function->size && code_read(self->binary, function->address + at, &step);
         at += step.length) {
        bool is_jump = step.flow != PRISM_FLOW_CALL;
        if (code_is_branch(&step) && !(is_jump && function == self->wanted) &&
            is_wanted(self, prism_binary_destination(self->binary, step.address)))
            g_array_append_vals(callers, &(PrismCaller){function, step.address, is_jump}, 1);
    }
}

GArray *prism_binary_callers(const PrismBinary *binary, const PrismBinaryFunction *function)
{
    unsigned count;
    const PrismBinaryFunction *all = prism_binary_functions(binary, &count);
    PrismReferent own = prism_binary_name_at(binary, function->address);
    g_autoptr(GArray) ways = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autofree uint8_t *suspects = g_malloc0(count);
    CallerSearch self = {binary, function, own.kind == PRISM_REFERS_TO_STUB ? own.name : NULL, ways, suspects};
    g_array_append_val(ways, function->address);
    for (unsigned i = 0; i < count; i++) {
        if (all[i].is_stub && is_wanted(&self, prism_binary_name_at(binary, all[i].address)))
            g_array_append_val(ways, all[i].address);
    }
    code_scan(binary, false, suspect, &self);

    GArray *callers = g_array_new(FALSE, FALSE, sizeof(PrismCaller));
    for (unsigned i = 0; i < count; i++) {
        bool is_near = all[i].address <= function->address + SHORT_REACH &&
                       all[i].address + all[i].size + SHORT_REACH >= function->address;
        if (!all[i].is_stub && (suspects[i] || is_near || binary->mode == PRISM_MODE_16))
            add_calls(&self, &all[i], callers);
    }
    return callers;
}
