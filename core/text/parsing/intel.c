/* Operands in NASM's, MASM's and GNU's Intel syntax. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

#define DISTANCE_MARKS (PRISM_MARK_SHORT | PRISM_MARK_NEAR | PRISM_MARK_FAR)

static bool has_memory_operand(const PrismLineParse *reading)
{
    for (unsigned i = 0; i < reading->count; i++)
        if (reading->operands[i].operand.kind == PRISM_OPERAND_MEMORY)
            return true;
    return false;
}

/* With no register beside it, the width of NASM's [dword 0x1234] is the address size. */
static void settle_direct_width(PrismLineParse *reading)
{
    PrismInstruction *instruction = reading->instruction;
    unsigned width = instruction->hints.displacement_size;
    if (width < 2 || (width == 4 && reading->parser->mode == PRISM_MODE_64))
        return;
    instruction->hints.displacement_size = 0;
    if (8 * width != reading->parser->mode)
        instruction->address_size = width;
    if (width == 8 && instruction->mnemonic == PRISM_MOV)
        instruction->mnemonic = PRISM_MOVABS;
}

/* clang sizes the memory of a gather or scatter by all its elements together, and everyone else by one. */
static void size_gathered_element(const PrismLineParse *reading, PrismOperand *memory)
{
    const PrismForm *form = prism_first_form(reading->instruction->mnemonic);
    if (form->vector_index)
        memory->size = form->slots[form->operand_in[PRISM_ROLE_RM]].size;
}

static bool make_memory(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismOperand *operand = &written->operand;
    operand->kind = PRISM_OPERAND_MEMORY;
    operand->size = written->size_word;

    if (reading->instruction->hints.displacement_size == 8 &&
        (reading->register_count || written->marks & PRISM_MARK_REL))
        return prism_reading_fail(reading, written->spans.value,
                                  _("only an address without registers can be 64 bits wide; for the size of the data, "
                                    "write qword before the bracket"));
    if (!operand->value && !written->step_count && reading->register_count)
        written->spans.value.length = 0;
    if (operand->size >= 8)
        size_gathered_element(reading, operand);
    if (reading->register_count && written->marks & PRISM_MARK_REL)
        reading->parser->warning = _("'rel' has no effect here, since an address with a register cannot be relative to "
                                     "rip; load the label's address with lea first");
    if (reading->register_count)
        return prism_arrange_address(reading, written);

    /* objdump marks a direct address with ds:, even after another segment's prefix word. */
    if (reading->instruction->segment && operand->segment == PRISM_DS)
        operand->segment = PRISM_NO_REGISTER;
    if (written->marks & PRISM_MARK_REL && reading->parser->mode == PRISM_MODE_64) {
        operand->reg = reading->instruction->address_size == 4 ? PRISM_EIP : PRISM_RIP;
        operand->flags = PRISM_VALUE_IS_ADDRESS;
    } else if (reading->instruction->hints.displacement_size) {
        settle_direct_width(reading);
    }
    return true;
}

/* A value is memory if it has brackets or a segment, or is a label after `ptr`. */
static bool classify_value(PrismLineParse *reading, PrismWrittenOperand *written)
{
    unsigned marks = written->marks;
    bool is_named = (marks & (PRISM_MARK_SYMBOL | PRISM_MARK_OFFSET)) == PRISM_MARK_SYMBOL && written->step_count;
    /* MASM reads `lea dx, offset message` as if there were no `offset`, and NASM needs no brackets there. */
    bool is_nasm_source = reading->lexer->syntax == PRISM_SYNTAX_NASM && reading->count == 1;
    if (reading->instruction->mnemonic == PRISM_LEA && (marks & PRISM_MARK_OFFSET || is_nasm_source))
        return make_memory(reading, written);
    if (reading->register_count || (marks & (PRISM_MARK_MEMORY | PRISM_MARK_OFFSET)) == PRISM_MARK_MEMORY ||
        (is_named && marks & PRISM_MARK_PTR && !has_memory_operand(reading)))
        return make_memory(reading, written);

    written->operand.kind = reading->is_branch ? PRISM_OPERAND_TARGET : PRISM_OPERAND_IMMEDIATE;
    written->operand.segment = PRISM_NO_REGISTER;
    if (is_named && !(marks & (DISTANCE_MARKS | PRISM_MARK_STRICT)) && reading->lexer->syntax != PRISM_SYNTAX_NASM)
        written->marks |= PRISM_MARK_BARE;
    if (reading->is_branch && reading->count == 0 && reading->lexer->token.kind == ':')
        written->marks |= PRISM_MARK_SELECTOR;
    return true;
}

static bool read_sized_register(PrismLineParse *reading, unsigned reg, PrismWrittenOperand *written)
{
    PrismSpan span = reading->lexer->token.span;
    unsigned size = written->size_word;
    if (written->marks & PRISM_MARK_MEMORY)
        return prism_reading_fail(reading, span, _("after a segment, write the register in brackets, as in es:[di]"));
    if (size && prism_registers[reg].group == PRISM_CLASS_SEGMENT && reading->instruction->mnemonic != PRISM_MOV)
        reading->instruction->operand_size = size;
    else if (size && size != prism_registers[reg].size)
        return prism_reading_fail(reading, written->spans.size, _("'%.*s' is not the size of %s"),
                                  PRISM_QUOTE(reading->lexer, written->spans.size), prism_registers[reg].name);
    return prism_read_register(reading, reg, written);
}

/* Unless the instruction is x87's, `st` may be somebody's label. */
static inline bool at_stack_top(const PrismLineParse *reading)
{
    return prism_lexer_is(reading->lexer, "st") && prism_is_x87(reading->instruction->mnemonic) &&
           prism_lexer_peek(reading->lexer) != '[';
}

/* operand = {word} (register | expression) */
bool prism_read_intel_operand(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismLexer *lexer = reading->lexer;
    reading->current = written;
    reading->open_brackets = 0;
    reading->register_count = 0;
    reading->adds_numbers = false;
    if (lexer->token.kind == PRISM_TOKEN_NAME || lexer->token.kind == PRISM_TOKEN_REGISTER) {
        if (!prism_read_intel_words(reading, NULL))
            return false;
        if (written->operand.reg || at_stack_top(reading))
            return read_sized_register(reading, written->operand.reg ? written->operand.reg : PRISM_ST0, written);
    }
    return prism_read_value(reading, written) && classify_value(reading, written);
}

static unsigned operand_width(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_REGISTER ? prism_registers[operand->reg].size : operand->size;
}

/* A size before an immediate may be that of the operation, as in `mov [rax], dword 5`, or of the field. */
static void size_immediate(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismInstruction *instruction = reading->instruction;
    PrismOperand *first = &reading->operands[0].operand;
    unsigned size = written->size_word;
    bool is_strict = written->marks & PRISM_MARK_STRICT;

    if (instruction->mnemonic == PRISM_PUSH) {
        if (size > 1 && !(size == 4 && reading->parser->mode == PRISM_MODE_64))
            instruction->operand_size = size;
        if (size == 1 || is_strict)
            written->operand.size = MIN(size, 4);
        return;
    }
    if (first->kind == PRISM_OPERAND_MEMORY && !first->size && !instruction->operand_size && reading->count == 2)
        first->size = size;

    unsigned width = operand_width(first);
    bool is_move = instruction->mnemonic == PRISM_MOV || instruction->mnemonic == PRISM_MOVABS;
    /* To NASM, `mov rax, dword 5` asks for the sign-extended field. */
    is_strict |= is_move && width == 8 && size == 4 && reading->parser->assembler == PRISM_ASSEMBLER_NASM;
    if (is_strict && width == 8 && size == 8 && !(is_move && first->kind == PRISM_OPERAND_REGISTER))
        written->operand.size = 4;
    else if (is_strict || !(size == width || (size == 4 && width == 8)))
        written->operand.size = size;
}

/* MASM's size is the whole pointer's (fword ptr), and NASM's the offset's (far dword). */
static void size_indirect_branch(PrismLineParse *reading, PrismWrittenOperand *written)
{
    PrismInstruction *instruction = reading->instruction;
    PrismOperand *memory = &written->operand;
    PrismMode mode = reading->parser->mode;
    bool has_ptr = written->marks & PRISM_MARK_PTR;
    bool is_far = written->marks & PRISM_MARK_FAR || prism_is_far_branch(instruction->mnemonic);
    bool is_dword_pointer = has_ptr && memory->size == 4 && mode != PRISM_MODE_32 &&
                            !(written->marks & PRISM_MARK_NEAR) && !instruction->operand_size;
    if (!is_far && !is_dword_pointer && memory->size != 6 && memory->size != 10)
        return;

    instruction->mnemonic = prism_far_branch(instruction->mnemonic);
    if (!memory->size && !instruction->operand_size)
        memory->size = 2 + (reading->lexer->syntax == PRISM_SYNTAX_NASM ? mode / 8 : prism_default_operand_size(mode));
    else if (!has_ptr && (memory->size == 2 || memory->size == 4 || memory->size == 8))
        memory->size += 2;
}

/* MASM's `call far ptr label` is `call segment:label`. */
static void add_code_segment(PrismLineParse *reading)
{
    const PrismParser *parser = reading->parser;
    if (!parser->code_segment || parser->mode != PRISM_MODE_16 || parser->lexer.syntax != PRISM_SYNTAX_MASM)
        return;
    reading->operands[reading->count++] = reading->operands[0];
    reading->operands[0] = (PrismWrittenOperand){{PRISM_OPERAND_TARGET, .value = parser->code_segment}};
}

static bool finish_branch(PrismLineParse *reading)
{
    PrismInstruction *instruction = reading->instruction;
    PrismWrittenOperand *first = &reading->operands[0];
    PrismOperand *second = &reading->operands[1].operand;
    bool can_be_far = prism_is_far_branch(prism_far_branch(instruction->mnemonic));

    if (first->operand.kind == PRISM_OPERAND_MEMORY && can_be_far)
        size_indirect_branch(reading, first);
    if (first->operand.kind != PRISM_OPERAND_TARGET)
        return !(first->marks & PRISM_MARK_SHORT) ||
               prism_reading_fail(reading, first->spans.whole, _("only a branch to a label can be short"));

    if (first->marks & PRISM_MARK_FAR && first->step_count && reading->count == 1 && can_be_far)
        add_code_segment(reading);
    if (reading->count == 2 && second->kind == PRISM_OPERAND_TARGET && can_be_far) {
        prism_make_far_pointer(reading);
        if (first->size_word || reading->operands[1].size_word)
            instruction->operand_size = MAX(first->size_word, reading->operands[1].size_word);
        return true;
    }
    if (first->marks & PRISM_MARK_FAR)
        return prism_reading_fail(reading, first->spans.whole,
                                  _("a far branch needs a segment too, as in jmp 8:label"));

    /* NASM's `loop again, cx` names the counter, and so the address size. */
    if (reading->count == 2 && prism_is_loop(instruction->mnemonic) && second->kind == PRISM_OPERAND_REGISTER &&
        (second->reg == PRISM_CX || second->reg == PRISM_ECX || second->reg == PRISM_RCX)) {
        instruction->address_size = prism_registers[second->reg].size;
        reading->count = 1;
    }

    unsigned size = first->size_word ? first->size_word : instruction->operand_size;
    if (first->marks & PRISM_MARK_SHORT)
        first->operand.size = 1;
    else if (first->size_word || first->marks & PRISM_MARK_NEAR)
        first->operand.size = size ? MIN(size, 4) : prism_default_operand_size(reading->parser->mode);
    return true;
}

/* NASM's `fadd to st1` is `fadd st1, st0`. */
static void add_stack_top(PrismLineParse *reading)
{
    reading->operands[reading->count++] = (PrismWrittenOperand){{PRISM_OPERAND_REGISTER, .reg = PRISM_ST0}};
}

bool prism_finish_intel(PrismLineParse *reading)
{
    if (reading->is_branch)
        return reading->count == 0 || finish_branch(reading);

    if (reading->lexer->syntax <= PRISM_SYNTAX_NASM)
        prism_complete_like_nasm(reading);

    for (unsigned i = 0; i < reading->count; i++) {
        PrismWrittenOperand *written = &reading->operands[i];
        if (written->marks & DISTANCE_MARKS)
            return prism_reading_fail(reading, written->spans.whole,
                                      _("short, near and far are only for jumps and calls"));
        if (written->marks & PRISM_MARK_TO && reading->count == 1 && prism_is_x87(reading->instruction->mnemonic))
            add_stack_top(reading);
        else if (written->marks & PRISM_MARK_TO)
            return prism_reading_fail(reading, written->spans.whole,
                                      _("'to' is only for x87 arithmetic, as in fadd to st1"));
        if (written->size_word && written->operand.kind == PRISM_OPERAND_IMMEDIATE)
            size_immediate(reading, written);
    }
    return true;
}
