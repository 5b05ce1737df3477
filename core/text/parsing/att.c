/* Operands and suffixes in AT&T syntax. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

static bool check_register(PrismLineParse *reading)
{
    const PrismLexer *lexer = reading->lexer;
    if (lexer->token.kind != PRISM_TOKEN_REGISTER)
        return prism_reading_expected(reading, _("expected a register, such as %rax"));
    return lexer->token.value || prism_reading_fail(reading, lexer->token.span, _("there is no register '%.*s'"),
                                                    PRISM_QUOTE(lexer, lexer->token.span));
}

/* PRISM_NO_REGISTER after an error. */
static unsigned take_register(PrismLineParse *reading, PrismSpan *span)
{
    if (!check_register(reading))
        return PRISM_NO_REGISTER;
    unsigned reg = reading->lexer->token.value;
    *span = reading->lexer->token.span;
    prism_lexer_next(reading->lexer);
    return reg;
}

/* registers = "(" [base] ["," index ["," [scale]]] ")", where "(,1)" stands for none */
static bool read_registers(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismLexer *lexer = reading->lexer;
    PrismOperand *memory = &written->operand;
    prism_lexer_next(lexer);
    if (lexer->token.kind != ',' && !(memory->reg = take_register(reading, &written->spans.base)))
        return false;

    bool has_index = prism_lexer_take(lexer, ',');
    if (has_index && lexer->token.kind == PRISM_TOKEN_NUMBER && lexer->token.value == 1) {
        prism_lexer_next(lexer);
    } else if (has_index) {
        if (!(memory->index = take_register(reading, &written->spans.index)))
            return false;
        memory->scale = 1;
        if (prism_lexer_take(lexer, ',') && lexer->token.kind != ')') {
            uint32_t start = lexer->token.span.start;
            int64_t scale;
            if (!prism_read_scale(reading, &scale))
                return false;
            written->spans.scale = prism_reading_since(reading, start);
            if (!prism_set_scale(reading, written, scale))
                return false;
        }
    }
    return prism_lexer_take(lexer, ')') || prism_reading_expected(reading, _("expected ')'"));
}

static bool opens_registers(const PrismLexer *lexer)
{
    int next = lexer->token.kind == '(' ? prism_lexer_peek(lexer) : PRISM_TOKEN_END;
    return next == PRISM_TOKEN_REGISTER || next == ',';
}

/* memory = [expression] [registers], one at least */
static bool read_memory(PrismLineParse *reading, PrismWrittenOperand *written)
{
    written->operand.kind = PRISM_OPERAND_MEMORY;
    if (!opens_registers(reading->lexer) && !prism_read_value(reading, written))
        return false;
    if (reading->lexer->token.kind == '(')
        return read_registers(reading, written);

    bool is_indirect = written->marks & PRISM_MARK_STAR || written->operand.segment ||
                       prism_is_far_branch(reading->instruction->mnemonic);
    if (reading->is_branch && !is_indirect)
        written->operand.kind = PRISM_OPERAND_TARGET;
    return true;
}

/* operand = "$" expression | ["*"] (register | [segment ":"] memory) */
bool prism_read_att_operand(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismLexer *lexer = reading->lexer;
    if (prism_lexer_take(lexer, '$')) {
        written->operand.kind = PRISM_OPERAND_IMMEDIATE;
        return prism_read_value(reading, written);
    }
    if (lexer->token.kind == '*') {
        if (!reading->is_branch)
            return prism_reading_expected(reading, _("'*' is only for indirect jumps and calls"));
        written->marks |= PRISM_MARK_STAR;
        prism_lexer_next(lexer);
    }
    if (lexer->token.kind != PRISM_TOKEN_REGISTER)
        return read_memory(reading, written);

    if (!check_register(reading))
        return false;
    unsigned reg = lexer->token.value;
    if (prism_registers[reg].group != PRISM_CLASS_SEGMENT || prism_lexer_peek(lexer) != ':')
        return prism_read_register(reading, reg, written);
    written->operand.segment = take_register(reading, &written->spans.segment);
    prism_lexer_next(lexer);
    return read_memory(reading, written);
}

static void reverse_operands(PrismLineParse *reading)
{
    for (unsigned i = 0; i < reading->count / 2; i++) {
        PrismWrittenOperand kept = reading->operands[i];
        reading->operands[i] = reading->operands[reading->count - 1 - i];
        reading->operands[reading->count - 1 - i] = kept;
    }
}

static bool has_register_of(const PrismLineParse *reading, PrismRegisterClass group)
{
    for (unsigned i = 0; i < reading->count; i++) {
        const PrismOperand *operand = &reading->operands[i].operand;
        if (operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == group)
            return true;
    }
    return false;
}

/* Some names are both a mnemonic and another one with a suffix; the operands tell which. */
static void settle_mnemonic(PrismLineParse *reading)
{
    PrismInstruction *instruction = reading->instruction;
    PrismMnemonic mnemonic = instruction->mnemonic;
    const PrismOperand *first = &reading->operands[0].operand;

    if (mnemonic == PRISM_MOVQ && !has_register_of(reading, PRISM_CLASS_VECTOR) &&
        !has_register_of(reading, PRISM_CLASS_MMX)) {
        instruction->mnemonic = PRISM_MOV;
        reading->name.suffix = 'q';
    } else if ((mnemonic == PRISM_MOVSB || mnemonic == PRISM_MOVSW) && reading->count == 2 &&
               first->kind == PRISM_OPERAND_REGISTER) {
        instruction->mnemonic = PRISM_MOVSX;
        reading->name.source_size = mnemonic == PRISM_MOVSB ? 1 : 2;
    } else if (prism_is_x87(mnemonic)) {
        instruction->mnemonic = prism_att_x87_name(mnemonic, reading->count, first);
    }
}

/* A port may be written (%dx), and its accumulator left to the suffix. */
static void settle_ports(PrismLineParse *reading)
{
    PrismMnemonic mnemonic = reading->instruction->mnemonic;
    for (unsigned i = 0; i < reading->count; i++) {
        PrismWrittenOperand *written = &reading->operands[i];
        PrismOperand *port = &written->operand;
        if (port->kind == PRISM_OPERAND_MEMORY && port->reg == PRISM_DX && !port->index && !written->spans.value.length)
            *port = (PrismOperand){PRISM_OPERAND_REGISTER, .reg = PRISM_DX};
    }
    unsigned size = prism_suffix_size(reading->name.suffix);
    if ((mnemonic != PRISM_IN && mnemonic != PRISM_OUT) || reading->count != 1 || !size)
        return;
    reading->operands[reading->count++] =
        (PrismWrittenOperand){{PRISM_OPERAND_REGISTER, .reg = prism_general_register(size, 0)}};
    if (mnemonic == PRISM_IN)
        reverse_operands(reading);
}

static PrismSpan suffix_span(const PrismLineParse *reading)
{
    return (PrismSpan){prism_span_end(reading->spans->mnemonic) - 1, 1};
}

static bool give_size(PrismLineParse *reading, PrismWrittenOperand *written, unsigned size)
{
    PrismOperand *operand = &written->operand;
    if (operand->kind == PRISM_OPERAND_MEMORY) {
        operand->size = operand->broadcast ? 0 : size;
        written->spans.size = suffix_span(reading);
        return true;
    }
    if (operand->kind != PRISM_OPERAND_REGISTER || prism_registers[operand->reg].size == size)
        return true;
    return prism_reading_fail(reading, written->spans.whole, _("'%.*s' asks for %u bits here, but %%%s has %u"),
                              PRISM_QUOTE(reading->lexer, reading->spans->mnemonic), 8 * size,
                              prism_registers[operand->reg].name, 8 * prism_registers[operand->reg].size);
}

/* The operand whose size the suffix names: as a rule the first that is memory or a general register. */
static PrismWrittenOperand *suffixed_operand(PrismLineParse *reading, unsigned size)
{
    PrismMnemonic mnemonic = reading->instruction->mnemonic;
    bool skips_first = mnemonic == PRISM_OUT || mnemonic == PRISM_OUTS || mnemonic == PRISM_CRC32 || size > 10;
    for (unsigned i = skips_first; i < reading->count; i++) {
        const PrismOperand *operand = &reading->operands[i].operand;
        unsigned wanted = size > 10 ? PRISM_CLASS_VECTOR : PRISM_CLASS_GENERAL;
        if (operand->kind == PRISM_OPERAND_MEMORY ||
            (operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == wanted))
            return &reading->operands[i];
    }
    return NULL;
}

static bool apply_suffix(PrismLineParse *reading)
{
    PrismInstruction *instruction = reading->instruction;
    PrismMnemonic mnemonic = instruction->mnemonic;
    PrismMode mode = reading->parser->mode;
    unsigned size = prism_att_suffix_size(mnemonic, reading->name.suffix);
    PrismWrittenOperand *written = suffixed_operand(reading, size);

    if (prism_is_far_branch(mnemonic) && written)
        return give_size(reading, written, 2 + (size ? size : prism_default_operand_size(mode)));
    if (!size)
        return true;
    if (prism_is_loop(mnemonic))
        instruction->address_size = size;
    else if (written && !prism_memory_hides_size(mnemonic))
        return give_size(reading, written, size);
    else if (prism_is_x87(mnemonic) && !written)
        return reading->name.suffix == 'l' ||
               prism_reading_fail(reading, suffix_span(reading), _("this suffix sizes memory, but there is none here"));
    else if (!prism_is_usual_stack_size(mnemonic, size, mode))
        instruction->operand_size = size;
    return true;
}

bool prism_finish_att(PrismLineParse *reading)
{
    PrismMnemonic mnemonic = reading->instruction->mnemonic;
    bool is_far_pointer = reading->count == 2 && prism_is_far_branch(prism_far_branch(mnemonic)) &&
                          reading->operands[0].operand.kind == PRISM_OPERAND_IMMEDIATE;
    if (is_far_pointer)
        prism_make_far_pointer(reading);
    else if (prism_att_reverses(mnemonic))
        reverse_operands(reading);

    settle_mnemonic(reading);
    settle_ports(reading);
    if (reading->name.source_size && reading->count == 2 &&
        !give_size(reading, &reading->operands[1], reading->name.source_size))
        return false;
    return apply_suffix(reading);
}
