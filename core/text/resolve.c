/* Gives a statement its values, and settles what had to wait for them. */
#include "codec/encode.h"
#include "text/parser.h"
#include "text/spelling.h"
#include "text/steps.h"

#include <glib/gi18n-lib.h>

static bool has_memory_operand(const PrismInstruction *instruction)
{
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == PRISM_OPERAND_MEMORY)
            return true;
    return false;
}

static bool takes_immediate(const PrismInstruction *instruction, unsigned operand)
{
    PrismMnemonic mnemonic = instruction->mnemonic;
    for (const PrismForm *form = prism_first_form(mnemonic); form < prism_forms_end(mnemonic); form++)
        if (form->operand_count == instruction->operand_count && form->slots[operand].role == PRISM_ROLE_IMMEDIATE)
            return true;
    return false;
}

static bool refuse_bare_address(const PrismExpressionPool *pool, const PrismExpression *expression,
                                PrismDiagnostic *error)
{
    uint32_t cursor = 0;
    uint32_t symbol = 0;
    PrismSpan span = {0};
    prism_expression_next_symbol(pool, expression, &cursor, &symbol, &span);
    const char *name = pool->symbols.name && error ? pool->symbols.name(pool->symbols.data, symbol) : "label";
    return prism_diagnostic_set(error, span,
                                _("a bare '%s' is the address in NASM but the contents in MASM; write 'offset %s' for "
                                  "the address, or '[%s]' for the contents"),
                                name, name, name);
}

/* In MASM, `call pointer` goes through a variable, and one that is wider than an address is a far pointer. */
static void branch_through_variable(PrismInstruction *instruction, PrismMode mode, unsigned size)
{
    instruction->operands[0].size = size;
    if (8 * size > mode)
        instruction->mnemonic = prism_far_branch(instruction->mnemonic);
}

/* MASM takes an operand's size from its label's declaration. Here that only fills a gap, and never contradicts. */
static void borrow_size(const PrismStatement *statement, PrismInstruction *instruction, PrismOperand *memory,
                        unsigned size)
{
    PrismMnemonic mnemonic = instruction->mnemonic;
    bool is_masm = statement->syntax == PRISM_SYNTAX_MASM;
    PrismEncoding encoding;
    if (is_masm && size > 1 && (mnemonic == PRISM_JMP || mnemonic == PRISM_CALL))
        branch_through_variable(instruction, statement->mode, size);
    else if ((is_masm && size > 1 && (mnemonic == PRISM_PUSH || mnemonic == PRISM_POP)) ||
             prism_encode(instruction, statement->mode, 0, &encoding) == PRISM_ERROR_SIZE_UNKNOWN)
        memory->size = size;
}

static void mark_address(const PrismStatement *statement, unsigned i, PrismOperand *operand)
{
    if (operand->kind == PRISM_OPERAND_TARGET)
        return;
    operand->flags |= PRISM_VALUE_IS_SYMBOLIC;
    if (operand->kind != PRISM_OPERAND_MEMORY)
        return;
    if (statement->default_rel >> i & 1)
        operand->reg = PRISM_RIP;
    if (prism_registers[operand->reg].group == PRISM_CLASS_POINTER)
        operand->flags |= PRISM_VALUE_IS_ADDRESS;
}

static bool is_bare_memory(const PrismStatement *statement, const PrismInstruction *instruction, unsigned i,
                           const PrismValue *value)
{
    if (instruction->operands[i].kind == PRISM_OPERAND_TARGET)
        return statement->syntax == PRISM_SYNTAX_MASM && value->data_size > 1 &&
               (instruction->mnemonic == PRISM_JMP || instruction->mnemonic == PRISM_CALL);
    return statement->syntax != PRISM_SYNTAX_INTEL || !takes_immediate(instruction, i);
}

bool prism_statement_resolve(const PrismStatement *statement, const PrismExpressionPool *pool, PrismPlace place,
                             PrismInstruction *instruction, PrismDiagnostic *error)
{
    PrismOperand *typed = NULL;
    unsigned type = 0;
    *instruction = statement->instruction;

    for (unsigned rest = statement->symbolic; rest; rest &= rest - 1) {
        unsigned i = __builtin_ctz(rest);
        PrismOperand *operand = &instruction->operands[i];
        PrismExpression expression = prism_statement_expression(statement, i);
        PrismValue value;
        if (!prism_expression_evaluate(pool, &expression, place, &value, error))
            return false;
        operand->value = value.number;
        if (value.addresses && statement->bare >> i & 1) {
            if (is_bare_memory(statement, instruction, i, &value))
                *operand = (PrismOperand){PRISM_OPERAND_MEMORY, .value = value.number};
            /* Beside a memory operand, only NASM's reading can be encoded. */
            else if (operand->kind == PRISM_OPERAND_IMMEDIATE && !has_memory_operand(instruction))
                return refuse_bare_address(pool, &expression, error);
        }
        if (value.addresses)
            mark_address(statement, i, operand);
        if (operand->kind == PRISM_OPERAND_MEMORY && !operand->size && value.data_size) {
            typed = operand;
            type = value.data_size;
        }
    }
    if (typed && (statement->syntax == PRISM_SYNTAX_MASM || statement->syntax == PRISM_SYNTAX_INTEL))
        borrow_size(statement, instruction, typed, type);
    return true;
}
