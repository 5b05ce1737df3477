/* An offset means a variable only together with that variable's segment, which the system does not load. */
#include "run/findings/rules.h"

#include <glib/gi18n-lib.h>

static bool names_a_label(const Inquiry *inquiry, unsigned step)
{
    unsigned line = inquiry_line(inquiry, step);
    if (line == PRISM_NO_LINE)
        return false;
    g_autoptr(GArray) found = prism_program_line_instructions(inquiry->result->program, line, 1);
    const PrismInstruction *written = found->len ? &g_array_index(found, PrismLineInstruction, 0).instruction : NULL;
    for (unsigned i = 0; written && i < written->operand_count; i++) {
        const PrismOperand *operand = &written->operands[i];
        bool is_offset = step == inquiry->step || written->mnemonic == PRISM_LEA
                             ? operand->kind == PRISM_OPERAND_MEMORY
                             : operand->kind == PRISM_OPERAND_IMMEDIATE;
        if (is_offset && operand->flags & PRISM_VALUE_IS_SYMBOLIC)
            return true;
    }
    return false;
}

static bool is_unloaded(const Inquiry *inquiry, PrismRegister segment)
{
    const PrismProgram *program = inquiry->result->program;
    if ((segment != PRISM_DS && segment != PRISM_ES) || inquiry->segments_loaded >> prism_registers[segment].number & 1)
        return false;
    uint64_t base = prism_cpu_linear(inquiry->before, PRISM_MODE_16, segment, 0);
    for (unsigned i = 0; i < program->section_count; i++) {
        if (base == inquiry->image->load_base + program->sections[i].segment.frame)
            return false;
    }
    return true;
}

static void check_offset(Inquiry *inquiry, PrismRegister segment, PrismRegister offset, bool is_operand)
{
    if (!is_unloaded(inquiry, segment) ||
        !((is_operand && names_a_label(inquiry, inquiry->step)) ||
          (general_number(offset) >= 0 && names_a_label(inquiry, inquiry_setter(inquiry, offset)))))
        return;
    inquiry_tell(inquiry, inquiry_line(inquiry, inquiry->step),
                 inquiry->image->system == PRISM_SYSTEM_DOS
                     ? _("This goes through %s, which was never loaded, and so misses its data. DOS leaves the segment "
                         "of the PSP there (%04Xh).")
                     : _("This goes through %s, which was never loaded, and so misses its data. It still holds %04Xh."),
                 prism_registers[segment].name, (unsigned)prism_cpu_register(inquiry->before, segment));
    inquiry->segments_loaded |= 1U << prism_registers[segment].number;
}

void check_segments(Inquiry *inquiry)
{
    if (inquiry->word != 2)
        return;
    const PrismInstruction *instruction = &inquiry->instruction;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *memory = &instruction->operands[i];
        if (memory->kind == PRISM_OPERAND_MEMORY &&
            inquiry->meaning->access[i] & (PRISM_ACCESS_READ | PRISM_ACCESS_WRITE))
            check_offset(inquiry, prism_segment_in_force(instruction, memory), memory->reg, true);
    }
    unsigned function = prism_cpu_register(inquiry->before, PRISM_AH);
    if (inquiry_is_interrupt(inquiry, 0x21) &&
        (function == 0x09 || function == 0x0a || function == 0x3f || function == 0x40))
        check_offset(inquiry, PRISM_DS, PRISM_DX, false);
    if (inquiry_is_interrupt(inquiry, 0x10) && function == 0x13)
        check_offset(inquiry, PRISM_ES, PRISM_BP, false);
}
