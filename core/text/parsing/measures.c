/* MASM's operators that ask about a name: type, sizeof, lengthof and their kin. */
#include "text/parsing/reading.h"

#include <glib/gi18n-lib.h>

static const char words[][9] = {
    [PRISM_MEASURE_TYPE] = "type", [PRISM_MEASURE_SIZEOF] = "sizeof", [PRISM_MEASURE_LENGTHOF] = "lengthof",
    [PRISM_MEASURE_SIZE] = "size", [PRISM_MEASURE_LENGTH] = "length", [PRISM_MEASURE_SEGMENT] = "seg",
};

const char *prism_measure_name(PrismMeasure measure)
{
    return words[measure];
}

PrismMeasure prism_lexer_measure(const PrismLexer *lexer)
{
    if (lexer->syntax == PRISM_SYNTAX_ATT || lexer->syntax == PRISM_SYNTAX_GNU_INTEL || !lexer->token.value)
        return PRISM_MEASURE_NONE;
    for (PrismMeasure measure = PRISM_MEASURE_TYPE; measure < G_N_ELEMENTS(words); measure++) {
        if (prism_token_is_keyword(&lexer->token, words[measure]))
            return prism_lexer_precedes_operand(lexer) ? measure : PRISM_MEASURE_NONE;
    }
    return PRISM_MEASURE_NONE;
}

/* measure = word (name | "(" name ")") */
bool prism_read_measure(PrismLineParse *reading, PrismMeasure measure, PrismPartialSum *term)
{
    PrismLexer *lexer = reading->lexer;
    prism_lexer_next(lexer);
    bool has_parenthesis = prism_lexer_take(lexer, '(');
    if (lexer->token.kind != PRISM_TOKEN_NAME)
        return prism_reading_expected(reading, _("expected a name"));

    unsigned size = MAX(prism_lexer_size_word(lexer), prism_registers[prism_reading_register(reading)].size);
    if (size && (measure == PRISM_MEASURE_TYPE || measure == PRISM_MEASURE_SIZEOF || measure == PRISM_MEASURE_SIZE)) {
        term->constant = size;
        prism_lexer_next(lexer);
    } else if (!prism_read_symbol(reading, measure, term)) {
        return false;
    }
    return !has_parenthesis || prism_lexer_take(lexer, ')') || prism_reading_expected(reading, _("expected ')'"));
}
