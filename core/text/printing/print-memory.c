/* Writes a memory operand. */
#include "codec/encode.h"
#include "text/printing/writing.h"

static inline char *write_noted_register(const Printer *printer, char *at, unsigned reg, PrismSpan *span)
{
    return note(printer, span, at, write_register(printer, at, reg));
}

static char *write_direct_address(const Printer *printer, char *at, int64_t address)
{
    unsigned size = printer->instruction->address_size;
    unsigned bits = size ? 8 * size : printer->options->mode;
    bool wraps = address < 0 && bits < 64 && address >= -(INT64_C(1) << (bits - 1));
    return prism_number_write_hex(at, wraps ? address + (INT64_C(1) << bits) : address);
}

/* Whether the text has, outside parentheses, an operator or a word that may bind more loosely than +. */
static bool has_loose_operator(const char *text)
{
    for (int depth = 0; *text; text++) {
        depth += (*text == '(') - (*text == ')');
        if (depth == 0 && strchr("|&^<>= ", *text) && !g_str_has_prefix(text, " wrt") && !g_str_has_prefix(text, " .."))
            return true;
    }
    return false;
}

static char *write_displacement(const Printer *printer, char *at, unsigned i, bool follows_register)
{
    const PrismOperand *memory = &printer->instruction->operands[i];
    const char *text = printer->options->values[i];
    bool has_registers = memory->reg || memory->index;
    bool is_address =
        memory->flags & PRISM_VALUE_IS_ADDRESS && prism_registers[memory->reg].group == PRISM_CLASS_POINTER;
    if (!text && !is_address && !memory->value && has_registers)
        return at;

    bool needs_parentheses = text && follows_register && has_loose_operator(text);
    if (follows_register && (text ? needs_parentheses || *text != '-' : is_address || memory->value > 0))
        *at++ = '+';
    char *start = at;
    if (needs_parentheses)
        at = write_text(write_text(write_text(at, "("), text), ")");
    else if (text)
        at = write_text(at, text);
    else if (is_address && printer->options->absolute_targets && printer->is_nasm && !follows_register)
        at = prism_number_write_hex(at, memory->value);
    else if (is_address)
        at = write_distance(printer, at, memory->value);
    else
        at = has_registers ? prism_number_write(at, memory->value) : write_direct_address(printer, at, memory->value);
    return note(printer, &printer->spans->operands[i].value, start, at);
}

static char *write_scale(const Printer *printer, char *at, unsigned i, char separator)
{
    *at++ = separator;
    unsigned scale = MAX(printer->instruction->operands[i].scale, 1);
    return note(printer, &printer->spans->operands[i].scale, at, prism_number_write_decimal(at, scale));
}

static inline char *write_segment(const Printer *printer, char *at, unsigned i)
{
    unsigned segment = printer->instruction->operands[i].segment;
    if (!segment)
        return at;
    return write_text(write_noted_register(printer, at, segment, &printer->spans->operands[i].segment), ":");
}

static char *write_att_address(const Printer *printer, char *at, unsigned i)
{
    const PrismOperand *memory = &printer->instruction->operands[i];
    PrismOperandSpans *spans = &printer->spans->operands[i];
    at = write_displacement(printer, write_segment(printer, at, i), i, false);
    if (!memory->reg && !memory->index)
        return at;

    *at++ = '(';
    if (memory->reg)
        at = write_noted_register(printer, at, memory->reg, &spans->base);
    if (memory->index) {
        at = write_noted_register(printer, write_text(at, ","), memory->index, &spans->index);
        if (memory->scale > 1 || prism_registers[memory->index].size > 2)
            at = write_scale(printer, at, i, ',');
    }
    return write_text(at, ")");
}

/* NASM itself knows no rip: it takes the address meant, which counts from the instruction's end. */
static char *write_nasm_relative(const Printer *printer, char *at, unsigned i)
{
    const PrismOperand *memory = &printer->instruction->operands[i];
    const PrismPrintOptions *options = printer->options;
    PrismOperandSpans *spans = &printer->spans->operands[i];
    PrismEncoding encoding;
    bool is_address = memory->flags & PRISM_VALUE_IS_ADDRESS;
    if (!is_address && (options->syntax != PRISM_SYNTAX_NASM || options->values[i] ||
                        prism_encode(printer->instruction, options->mode, options->address, &encoding) != PRISM_OK))
        return NULL;

    at = write_text(note(printer, &spans->base, at, write_text(at, "rel")), " ");
    if (is_address)
        return write_displacement(printer, at, i, false);
    return note(printer, &spans->value, at,
                write_distance(printer, at, options->address + encoding.length + memory->value));
}

static char *write_intel_sum(const Printer *printer, char *at, unsigned i)
{
    const PrismOperand *memory = &printer->instruction->operands[i];
    PrismOperandSpans *spans = &printer->spans->operands[i];
    char *end =
        memory->reg == PRISM_RIP && !memory->index && printer->is_nasm ? write_nasm_relative(printer, at, i) : NULL;
    if (end)
        return end;

    if (memory->reg)
        at = write_noted_register(printer, at, memory->reg, &spans->base);
    if (memory->index) {
        if (memory->reg)
            *at++ = '+';
        at = write_noted_register(printer, at, memory->index, &spans->index);
        /* Unscaled, it would be read as the base. */
        bool looks_like_base = !memory->reg || memory->index == PRISM_RSP || memory->index == PRISM_ESP;
        looks_like_base |= printer->options->assembler == PRISM_ASSEMBLER_MASM &&
                           prism_registers[memory->index].group == PRISM_CLASS_GENERAL &&
                           prism_registers[memory->index].size > 2;
        if (memory->scale > 1 || looks_like_base)
            at = write_scale(printer, at, i, '*');
    }
    return write_displacement(printer, at, i, memory->reg || memory->index);
}

static char *write_intel_address(const Printer *printer, char *at, unsigned i)
{
    const PrismOperand *memory = &printer->instruction->operands[i];
    const PrismPrintOptions *options = printer->options;
    const PrismWording *wording = &printer->wording;
    /* A string instruction's two memory operands may differ. */
    unsigned size = prism_is_far_branch(printer->instruction->mnemonic) || !wording->memory_size ? wording->memory_size
                                                                                                 : memory->size;
    const char *word = prism_size_word(size, options->syntax);
    if (word) {
        const char *after = wording->broadcast == PRISM_BROADCAST_ANY ? " bcst" : printer->is_nasm ? "" : " ptr";
        at = note(printer, &printer->spans->operands[i].size, at, write_text(write_text(at, word), after));
        *at++ = ' ';
    }
    if (!printer->is_nasm)
        at = write_segment(printer, at, i);
    /* GNU as takes a bare number in brackets for an immediate when braces follow it. */
    bool has_braces = memory->broadcast > PRISM_BROADCAST_ANY || (i == 0 && printer->instruction->mask);
    if (!printer->is_nasm && has_braces && !memory->reg && !memory->index && !memory->segment && !wording->segment &&
        options->assembler != PRISM_ASSEMBLER_NASM)
        at = write_text(at, "ds:");
    *at++ = '[';
    if (wording->bracket_size)
        at = write_word(at, prism_size_word(wording->bracket_size, options->syntax));
    if (!memory->reg && !memory->index && options->default_rel && options->values[i] && memory->segment < PRISM_FS)
        at = write_word(at, "abs");
    /* NASM would turn eax*2 into eax+eax. */
    if (!memory->reg && memory->index && memory->scale <= 2 &&
        (options->syntax == PRISM_SYNTAX_NASM || options->assembler == PRISM_ASSEMBLER_NASM))
        at = write_word(at, "nosplit");
    if (printer->is_nasm)
        at = write_segment(printer, at, i);
    at = write_intel_sum(printer, at, i);
    *at++ = ']';
    return at;
}

char *prism_write_memory(const Printer *printer, char *at, unsigned i)
{
    at = printer->is_att ? write_att_address(printer, at, i) : write_intel_address(printer, at, i);
    if (printer->wording.broadcast <= PRISM_BROADCAST_ANY)
        return at;
    char *end = write_text(prism_number_write_decimal(write_text(at, "{1to"), printer->wording.broadcast), "}");
    return note(printer, &printer->spans->operands[i].broadcast, at, end);
}

const char *prism_size_word(unsigned size, PrismSyntax syntax)
{
    bool is_nasm = prism_prints_as_nasm(syntax);
    switch (size) {
    case 1: return "byte";
    case 2: return "word";
    case 4: return "dword";
    case 6: return "fword";
    case 8: return "qword";
    case 10: return is_nasm ? "tword" : "tbyte";
    case 16: return is_nasm ? "oword" : "xmmword";
    case 32: return is_nasm ? "yword" : "ymmword";
    case 64: return is_nasm ? "zword" : "zmmword";
    default: return NULL;
    }
}
