/* Registers as operands, and as the base and index of an address. */
#include "text/parsing/reading.h"
#include "text/spelling.h"

#include <glib/gi18n-lib.h>

/* register | "st" ["(" number ")"] */
bool prism_read_register(PrismLineParse *reading, unsigned reg, PrismWrittenOperand *written)
{
    PrismLexer *lexer = reading->lexer;
    written->operand.kind = PRISM_OPERAND_REGISTER;
    written->operand.reg = reg;
    prism_lexer_next(lexer);
    if (reg != PRISM_ST0 || !prism_lexer_take(lexer, '('))
        return true;

    if (lexer->token.kind != PRISM_TOKEN_NUMBER || lexer->token.value > 7)
        return prism_reading_expected(reading, _("the x87 registers are st(0) to st(7)"));
    written->operand.reg += lexer->token.value;
    prism_lexer_next(lexer);
    return prism_lexer_take(lexer, ')') || prism_reading_expected(reading, _("expected ')'"));
}

static bool must_be_index(const PrismAddressRegister *candidate)
{
    unsigned group = prism_registers[candidate->reg].group;
    return candidate->is_scaled || group == PRISM_CLASS_VECTOR || group == PRISM_CLASS_NO_INDEX;
}

static bool cannot_be_index(const PrismAddressRegister *candidate)
{
    unsigned reg = candidate->reg;
    return !candidate->is_scaled && (reg == PRISM_RSP || reg == PRISM_ESP || reg == PRISM_BX || reg == PRISM_BP);
}

static bool is_wide_general(const PrismAddressRegister *candidate)
{
    return prism_registers[candidate->reg].group == PRISM_CLASS_GENERAL && prism_registers[candidate->reg].size > 2;
}

/* An index without a base costs four bytes of displacement, so NASM makes eax+eax of eax*2, and eax of eax*1. */
static void split_as_nasm(PrismLineParse *reading, bool has_nosplit)
{
    PrismAddressRegister *only = &reading->registers[0];
    PrismMnemonic mnemonic = reading->instruction->mnemonic;
    /* To these, the index is not just added. */
    bool keeps_index = prism_first_form(mnemonic)->flags & PRISM_FORM_NEEDS_SIB || mnemonic == PRISM_BNDMK ||
                       mnemonic == PRISM_BNDLDX || mnemonic == PRISM_BNDSTX;
    bool is_always_base = only->scale == 1 && prism_registers[only->reg].number % 8 == 4;
    if (!is_always_base && (keeps_index || has_nosplit || (only->scale != 1 && only->scale != 2)))
        return;
    only->is_scaled = false;
    if (only->scale == 2) {
        only->scale = 1;
        reading->registers[reading->register_count++] = *only;
    }
}

/* NASM forgets the written order once it has added two numbers, and then goes by the alphabet. */
static bool nasm_takes_second_as_base(const PrismLineParse *reading)
{
    const PrismAddressRegister *both = reading->registers;
    if (reading->adds_numbers)
        return strcmp(prism_registers[both[1].reg].name, prism_registers[both[0].reg].name) < 0;
    return both[0].is_scaled;
}

/* Puts first the register that the text's own assembler takes as base, where either could be. {sib} keeps the order. */
static void follow_habits(PrismLineParse *reading, const PrismWrittenOperand *written)
{
    PrismAddressRegister *both = reading->registers;
    bool is_nasm = reading->parser->assembler == PRISM_ASSEMBLER_NASM;
    if (!is_wide_general(&both[0]) || reading->instruction->hints.flags & PRISM_HINT_SIB)
        return;
    if (reading->register_count == 1) {
        if (is_nasm)
            split_as_nasm(reading, written->marks & PRISM_MARK_NOSPLIT);
        return;
    }
    if (!is_wide_general(&both[1]) || both[0].scale != 1 || both[1].scale != 1 ||
        (!is_nasm && (both[0].is_scaled || both[1].is_scaled)))
        return;
    bool swaps = !is_nasm || nasm_takes_second_as_base(reading);
    PrismAddressRegister base = both[swaps], index = both[!swaps];
    base.is_scaled = index.is_scaled = false;
    both[0] = base;
    both[1] = index;
}

/* A sum may name its registers in either order. The first is the base, unless only the other order can be encoded. */
bool prism_arrange_address(PrismLineParse *reading, PrismWrittenOperand *written)
{
    if (prism_assembler_has_habits(reading->parser->assembler))
        follow_habits(reading, written);
    PrismAddressRegister *base = &reading->registers[0];
    PrismAddressRegister *index = &reading->registers[1];
    if (reading->register_count == 1) {
        index = must_be_index(base) ? base : NULL;
        /* eax*5 is eax+eax*4. */
        if (index && (index->scale == 3 || index->scale == 5 || index->scale == 9))
            index->scale--;
        else if (index)
            base = NULL;
    } else if (base->scale != 1 && index->scale != 1) {
        return prism_reading_fail(reading, index->span, _("only one register of an address, the index, can be scaled"));
    } else if (index->scale == 1 &&
               (base->scale != 1 || (must_be_index(base) && !must_be_index(index)) || cannot_be_index(index))) {
        base = &reading->registers[1];
        index = &reading->registers[0];
    }

    if (base) {
        written->operand.reg = base->reg;
        written->spans.base = base->span;
    }
    if (!index)
        return true;
    written->operand.index = index->reg;
    written->spans.index = index->span;
    written->spans.scale = index->scale_span;
    return prism_set_scale(reading, written, index->scale);
}

bool prism_set_scale(PrismLineParse *reading, PrismWrittenOperand *written, int64_t scale)
{
    written->operand.scale = scale;
    if (scale == 1 || scale == 2 || scale == 4 || scale == 8)
        return true;
    return prism_reading_fail(reading, written->spans.scale,
                              _("the scale must be 1, 2, 4 or 8, since the SIB byte has two bits for it"));
}

void prism_make_far_pointer(PrismLineParse *reading)
{
    reading->instruction->mnemonic = prism_far_branch(reading->instruction->mnemonic);
    for (unsigned i = 0; i < 2; i++) {
        PrismWrittenOperand *written = &reading->operands[i];
        if (written->operand.kind == PRISM_OPERAND_TARGET || written->operand.kind == PRISM_OPERAND_IMMEDIATE)
            written->operand.kind = i == 0 ? PRISM_OPERAND_SELECTOR : PRISM_OPERAND_IMMEDIATE;
        written->marks &= ~PRISM_MARK_BARE;
    }
}
