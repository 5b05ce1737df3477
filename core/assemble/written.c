#include "assemble/written.h"

static uint32_t intern_anything(void *data, const PrismReference *reference)
{
    return 0;
}

static bool look_up_anything(void *data, uint32_t symbol, PrismValue *value)
{
    value->number = 1; /* so that it can be a scale */
    return true;
}

bool statement_can_be_read(const char *text, const PrismLine *line)
{
    PrismStatement statement;
    g_autoptr(PrismExpressionPool) pool = prism_expression_pool_new(&(PrismSymbols){intern_anything, look_up_anything});
    PrismParser parser = {.pool = pool, .mode = line->mode};
    prism_lexer_init(&parser.lexer, text, strlen(text), line->syntax);
    bool parsed = prism_parse_instruction(&parser, &statement) == PRISM_PARSED;
    prism_diagnostic_clear(&parser.error);
    return parsed;
}

PrismParser written_parser(const PrismAssembly *assembly, unsigned line)
{
    const PrismLines *lines = assembly->lines;
    PrismParser parser = {.mode = lines->all[line].mode,
                          .assembler = manner_at(assembly, line)->assembler,
                          .taken_names = manner_at(assembly, line)->taken_names,
                          .default_rel = lines->all[line].flags & PRISM_LINE_DEFAULT_REL,
                          .charset = prism_lines_file(lines, prism_lines_origin(lines, line).file)->charset};
    prism_lines_start_statement(lines, line, &parser.lexer);
    return parser;
}

void written_values_read(WrittenValues *values, const PrismAssembly *assembly, unsigned line,
                         const PieceStatement *written)
{

    PrismSpans spans;
    PrismStatement statement;
    g_autoptr(PrismExpressionPool) pool = prism_expression_pool_new(&(PrismSymbols){intern_anything, look_up_anything});
    PrismParser parser = written_parser(assembly, line);
    parser.pool = pool;
    parser.mode = written->mode;
    parser.spans = &spans;
    prism_lexer_seek(&parser.lexer, written->writing.span.start);
    bool parsed = prism_parse_instruction(&parser, &statement) == PRISM_PARSED;
    prism_diagnostic_clear(&parser.error);
    if (!parsed)
        return;

    PrismSyntax syntax = parser.lexer.syntax;
    prism_value_texts(parser.lexer.text + written->writing.span.start, written->writing.span.length, syntax, syntax,
                      written->mode, parser.taken_names, values->texts);
    for (unsigned i = 0; i < PRISM_MAX_OPERANDS; i++) {
        if (i < statement.instruction.operand_count)
            values->operands[i] = spans.operands[i].whole;
        PrismExpression expression = prism_statement_expression(&written->statement, i);
        /* The target of a rip-relative operand stays as it is written, though it is a number. */
        const PrismOperand *operand = &written->statement.instruction.operands[i];
        bool is_target = operand->reg == PRISM_RIP && (operand->flags & PRISM_VALUE_IS_ADDRESS || expression.count);
        if (!is_target &&
            !prism_expression_next_symbol(assembly->pool, &expression, &(uint32_t){0}, &(uint32_t){0}, NULL))
            g_clear_pointer(&values->texts[i], g_free);
    }
}

void written_values_clear(WrittenValues *values)
{
    for (unsigned i = 0; i < PRISM_MAX_OPERANDS; i++)
        g_free(values->texts[i]);
}
