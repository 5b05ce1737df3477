#include "run/findings/inquiry.h"

#include "run/steps/step.h"

#include <glib/gi18n-lib.h>

#define MOST_FINDINGS 8

unsigned inquiry_line(const Inquiry *inquiry, unsigned step)
{
    return prism_step_line(inquiry->result, step);
}

const char *inquiry_place(Inquiry *inquiry, unsigned line)
{
    if (line == PRISM_NO_LINE)
        return _("code that has no line");
    const PrismLines *lines = inquiry->result->program->source;
    g_autofree char *place = prism_lines_describe(lines, prism_lines_outside_macros(lines, line), 0);
    return g_string_chunk_insert_const(inquiry->texts, place);
}

static bool is_news(const Inquiry *inquiry, unsigned line, const char *format)
{
    for (unsigned i = 0; i < inquiry->told->len; i++) {
        const Told *told = &g_array_index(inquiry->told, Told, i);
        if (told->line == line && told->format == format)
            return false;
    }
    return line != PRISM_NO_LINE && inquiry->told->len < MOST_FINDINGS;
}

void inquiry_tell(Inquiry *inquiry, unsigned line, const char *format, ...)
{
    if (!is_news(inquiry, line, format))
        return;
    g_array_append_val(inquiry->told, ((Told){line, format}));
    GString *note = g_string_new(inquiry_place(inquiry, line));
    note->str[0] = g_ascii_toupper(note->str[0]);
    g_string_append(note, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(note, format, arguments);
    va_end(arguments);
    g_ptr_array_add(inquiry->result->notes, g_string_free(note, FALSE));
}

bool inquiry_read(const Inquiry *inquiry, uint64_t address, unsigned size, uint64_t *value)
{
    *value = 0;
    return size <= 8 && prism_trace_read(inquiry->result->trace, inquiry->step - 1, address, value, size) == size;
}

bool inquiry_operand_value(const Inquiry *inquiry, const PrismOperand *operand, uint64_t *value)
{
    if (operand->kind == PRISM_OPERAND_MEMORY)
        return inquiry_read(inquiry, inquiry_operand_address(inquiry, operand), operand->size, value);
    *value = operand->kind == PRISM_OPERAND_REGISTER ? prism_cpu_register(inquiry->before, operand->reg)
                                                     : (uint64_t)operand->value;
    return true;
}

uint64_t inquiry_operand_address(const Inquiry *inquiry, const PrismOperand *memory)
{
    return prism_cpu_address(inquiry->before, inquiry->image->mode, &inquiry->instruction, &inquiry->encoding, memory);
}

uint64_t inquiry_stack_pointer(const Inquiry *inquiry, const PrismCpu *cpu)
{
    return prism_cpu_linear(cpu, inquiry->image->mode, PRISM_SS,
                            prism_low_bytes(cpu->general[PRISM_CPU_SP], inquiry->word));
}

unsigned inquiry_writer(const Inquiry *inquiry, uint64_t address)
{
    const PrismTrace *trace = inquiry->result->trace;
    for (unsigned step = inquiry->step; step > 0;) {
        step = prism_trace_last_write(trace, step - 1, address, 1);
        if (step == PRISM_NEVER)
            break;
        if (prism_trace_role(trace, step, address) != PRISM_WRITE_LEFTOVER)
            return step;
    }
    return 0;
}

unsigned inquiry_setter(const Inquiry *inquiry, PrismRegister reg)
{
    return inquiry->setters[general_number(reg)][prism_register_is_high_byte(reg)];
}

PrismInstruction inquiry_instruction_at(const Inquiry *inquiry, unsigned step)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    return prism_step_decode(inquiry->result, step, &instruction, &encoding) ? instruction
                                                                             : (PrismInstruction){PRISM_NOP};
}
