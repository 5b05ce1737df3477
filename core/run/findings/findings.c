#include "run/findings/findings.h"

#include "codec/decode.h"
#include "run/findings/rules.h"
#include "run/findings/unset.h"
#include "run/steps/step.h"

static void watch_for(const PrismProgram *program, unsigned line, bool *divides, bool *loops, bool *calls_linux)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    const uint8_t *bytes = prism_program_line_bytes(program, line);
    if (program->lines[line].kind != PRISM_LINE_INSTRUCTION || !bytes ||
        prism_decode(bytes, program->lines[line].size, program->mode, 0, &instruction, &encoding) != PRISM_OK)
        return;
    *divides |= is_division(instruction.mnemonic);
    *loops |= is_loop(instruction.mnemonic);
    *calls_linux |= instruction.mnemonic == PRISM_SYSCALL;
}

bool prism_findings_need_more_steps(const PrismProgram *program)
{
    if (program->import_count || program->mode != PRISM_MODE_64)
        return true;
    bool divides = false, loops = false, calls_linux = false;
    PRISM_FOR_EACH_STATEMENT (line, program)
        watch_for(program, line, &divides, &loops, &calls_linux);
    return divides || (loops && calls_linux);
}

bool prism_findings_need_last_steps(const PrismWireReport *report)
{
    static const uint8_t ret = 0xc3;
    return report->end == PRISM_END_DIVIDE || (report->end == PRISM_END_PROTECTION && report->code[0] == ret);
}

static const char *find_callee(const Inquiry *inquiry)
{
    const PrismProgram *program = inquiry->result->program;
    uint64_t target;
    if ((inquiry->meaning->flow != PRISM_FLOW_CALL && inquiry->meaning->flow != PRISM_FLOW_JUMP) ||
        !program->import_count)
        return NULL;
    const PrismOperand *operand = &inquiry->instruction.operands[0];
    uint64_t slot = operand->kind == PRISM_OPERAND_MEMORY ? inquiry_operand_address(inquiry, operand) : 0;
    inquiry_operand_value(inquiry, operand, &target);
    for (unsigned i = 0; i < program->import_count; i++) {
        if (program->imports[i].address == target || (slot && program->imports[i].slot == slot))
            return program->imports[i].name;
    }
    return NULL;
}

/* Whether the step ended somewhere else than its instruction leads to, because unrecorded code ran in between. */
static bool is_served(const Inquiry *inquiry)
{
    uint64_t target;
    switch (inquiry->meaning->flow) {
    case PRISM_FLOW_SYSTEM_CALL:
    case PRISM_FLOW_INTERRUPT: return true;
    case PRISM_FLOW_RETURN:
        return inquiry_read(inquiry, inquiry_stack_pointer(inquiry, inquiry->before), inquiry->word, &target) &&
               target != inquiry->after->pc;
    case PRISM_FLOW_CALL:
    case PRISM_FLOW_JUMP:
        return inquiry->callee || !inquiry_operand_value(inquiry, &inquiry->instruction.operands[0], &target) ||
               (inquiry->word > 2 && target != inquiry->after->pc);
    default: return false;
    }
}

static void remember_registers(Inquiry *inquiry)
{
    for (unsigned i = 0; i < inquiry->effects.register_count; i++) {
        PrismRegister reg = inquiry->effects.registers[i].reg;
        if (!(inquiry->effects.registers[i].access & PRISM_ACCESS_WRITE))
            continue;
        if (prism_registers[reg].group == PRISM_CLASS_SEGMENT)
            inquiry->segments_loaded |= 1U << prism_registers[reg].number;
        unsigned first = prism_register_is_high_byte(reg);
        for (unsigned k = first; general_number(reg) >= 0 && k < MIN(first + prism_registers[reg].size, 2); k++)
            inquiry->setters[general_number(reg)][k] = inquiry->step;
    }
    if (!inquiry->is_served)
        return;
    inquiry->last_service = inquiry->step;
    for (unsigned i = 0; i < 16; i++) {
        for (unsigned k = 0; k < 2; k++) {
            /* A result may be what the register held already. */
            bool may_be_result = inquiry->callee ? i == PRISM_CPU_AX || i == PRISM_CPU_DX : inquiry->word == 2;
            if ((uint8_t)((inquiry->before->general[i] ^ inquiry->after->general[i]) >> 8 * k) ||
                (may_be_result && !inquiry->setters[i][k]))
                inquiry->setters[i][k] = inquiry->step;
        }
    }
}

static void remember_calls(Inquiry *inquiry)
{
    uint64_t pointer = inquiry_stack_pointer(inquiry, inquiry->after);
    for (const Activation *last; (last = inquiry_activation(inquiry)) && last->slot < pointer;) {
        if (inquiry->meaning->flow == PRISM_FLOW_RETURN && last->counter != inquiry->after->general[PRISM_CPU_CX]) {
            inquiry->counter_call = *last;
            inquiry->counter_return = inquiry->step;
        }
        g_array_set_size(inquiry->activations, inquiry->activations->len - 1);
    }
    bool enters =
        !inquiry->step || (inquiry->meaning->flow && pointer < inquiry_stack_pointer(inquiry, inquiry->before));
    if (enters && (inquiry->step || prism_trace_role(inquiry->result->trace, 0, pointer) == PRISM_WRITE_RETURN_ADDRESS))
        g_array_append_val(inquiry->activations,
                           ((Activation){pointer, inquiry->step, inquiry->after->general[PRISM_CPU_CX]}));
}

static void examine(Inquiry *inquiry, Unset *unset)
{
    inquiry->meaning = prism_form_meaning(inquiry->encoding.form);
    prism_effects(&inquiry->instruction, &inquiry->encoding, &inquiry->effects);
    inquiry->callee = find_callee(inquiry);
    inquiry->is_served = is_served(inquiry);
    static const Arguments none;
    Arguments found;
    const Arguments *arguments = inquiry->is_served ? &found : &none;
    if (inquiry->is_served)
        arguments_find(inquiry, &found);

    check_executed_data(inquiry);
    check_segments(inquiry);
    unset_follow(unset, inquiry, arguments);
    check_counter(inquiry);
    check_division(inquiry);
    check_return(inquiry);
    check_strings(inquiry, arguments);
    check_printed_floats(inquiry, arguments);
    check_windows_arguments(inquiry);
    check_system_call(inquiry);

    remember_registers(inquiry);
    remember_calls(inquiry);
    inquiry->ran_on = inquiry->after->pc == inquiry->before->pc + inquiry->encoding.length;
}

static void walk(Inquiry *inquiry)
{
    const PrismTrace *trace = inquiry->result->trace;
    PrismCpu states[2] = {};
    prism_trace_general(trace, 0, &states[0]);
    inquiry->before = inquiry->after = &states[0];
    remember_calls(inquiry);
    g_autoptr(Unset) unset = unset_new(inquiry);
    for (unsigned step = 1; step <= prism_trace_length(trace); step++) {
        prism_trace_general(trace, step, &states[step % 2]);
        inquiry->step = step;
        inquiry->before = inquiry->after;
        inquiry->after = &states[step % 2];
        /* What code outside the recorded memory did to the registers is not known. */
        if (inquiry->is_astray || !prism_step_decode(inquiry->result, step, &inquiry->instruction, &inquiry->encoding))
            return;
        examine(inquiry, unset);
    }
    unset_check_value(unset, inquiry);
}

void prism_findings_add(PrismRunResult *result, const PrismWireReport *report, const PrismImage *image)
{
    if (result->status == PRISM_RUN_REFUSED)
        return;
    g_autoptr(GArray) activations = g_array_new(FALSE, FALSE, sizeof(Activation));
    g_autoptr(GArray) told = g_array_new(FALSE, FALSE, sizeof(Told));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    Inquiry inquiry = {result,
                       report,
                       image,
                       image->mode / 8,
                       .meaning = &(const PrismMeaning){},
                       .ran_on = true,
                       .activations = activations,
                       .told = told,
                       .texts = texts};
    walk(&inquiry);
    check_reported_call(&inquiry);
    check_exit_code(&inquiry);
}
