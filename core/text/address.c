/* Registers as operands, and as the base and index of an address. */
#include "text/reading.h"

#include <glib/gi18n-lib.h>

/* register | "st" ["(" number ")"] */
bool prism_read_register(PrismReading *reading, unsigned reg, PrismWrittenOperand *written)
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

/* A sum may name its registers in either order. The first is the base, unless only the other order can be encoded. */
bool prism_arrange_address(PrismReading *reading, PrismWrittenOperand *written)
{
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

bool prism_set_scale(PrismReading *reading, PrismWrittenOperand *written, int64_t scale)
{
    written->operand.scale = scale;
    if (scale == 1 || scale == 2 || scale == 4 || scale == 8)
        return true;
    return prism_reading_fail(reading, written->spans.scale,
                              _("the scale must be 1, 2, 4 or 8, since the SIB byte has two bits for it"));
}
