/* What the type of a MASM variable means to an instruction that names it. */
#include "assemble/assembly.h"

#include "codec/encode.h"

#include <glib/gi18n-lib.h>

const Symbol *variables_find(const PrismAssembly *assembly, PrismExpression expression, PrismSpan *span)
{
    for (unsigned depth = 0; depth < PRISM_MAX_NESTING; depth++) {
        const Formula *formula = NULL;
        uint32_t id;
        for (uint32_t cursor = 0; !formula && prism_expression_next_symbol(assembly->pool, &expression, &cursor, &id,
                                                                           depth ? NULL : span);) {
            const Symbol *symbol = symbols_follow(&assembly->symbols, id);
            if (symbol->kind == SYMBOL_LABEL || symbol->kind == SYMBOL_PLACEHOLDER)
                return symbol;
            formula =
                symbol->kind == SYMBOL_FORMULA ? &g_array_index(assembly->formulas, Formula, symbol->formula) : NULL;
            formula = formula && formula->value.addresses == 1 ? formula : NULL;
        }
        if (!formula)
            break;
        expression = formula->expression;
    }
    return NULL;
}

/* In `xlat table` and `lods text`, the name gives only the size and the segment. */
static PrismRegister implied_base(PrismMnemonic mnemonic, unsigned operand)
{
    switch (mnemonic) {
    case PRISM_XLAT: return PRISM_BX;
    case PRISM_LODS:
    case PRISM_OUTS: return PRISM_SI;
    case PRISM_STOS:
    case PRISM_SCAS:
    case PRISM_INS: return PRISM_DI;
    case PRISM_MOVS: return operand == 0 ? PRISM_DI : PRISM_SI;
    case PRISM_CMPS: return operand == 0 ? PRISM_SI : PRISM_DI;
    default: return PRISM_NO_REGISTER;
    }
}

static bool can_be_encoded(const ResolvedPiece *resolved, unsigned operand, unsigned size)
{
    PrismInstruction sized = resolved->instruction;
    PrismEncoding encoding;
    sized.operands[operand].size = size;
    return prism_encode(&sized, resolved->written.mode, resolved->address, &encoding) == PRISM_OK;
}

static bool check_size(const ResolvedPiece *resolved, unsigned index, const Symbol *variable, PrismSpan span,
                       PrismDiagnostic *error)
{
    static const char *const words[] = {[1] = "byte", [2] = "word", [4] = "dword", [8] = "qword"};
    const PrismInstruction *instruction = &resolved->instruction;
    const PrismOperand *other = &instruction->operands[index == 0];
    const PrismRegisterInfo *reg = &prism_registers[other->reg];
    if (other->kind != PRISM_OPERAND_REGISTER || reg->size == variable->data_size || reg->size >= G_N_ELEMENTS(words) ||
        (reg->group != PRISM_CLASS_GENERAL && reg->group != PRISM_CLASS_SEGMENT && reg->size != 1) ||
        instruction->mnemonic == PRISM_LEA || can_be_encoded(resolved, index, variable->data_size) ||
        !can_be_encoded(resolved, index, reg->size))
        return true;
    return prism_diagnostic_set(
        error, span,
        g_dngettext(GETTEXT_PACKAGE,
                    "'%1$s' has items of %2$u byte, but %3$s has %4$u; use a register of that size, "
                    "or write '%5$s ptr %1$s'",
                    "'%1$s' has items of %2$u bytes, but %3$s has %4$u; use a register of that size, "
                    "or write '%5$s ptr %1$s'",
                    variable->data_size),
        variable->name, variable->data_size, reg->name, reg->size, words[reg->size]);
}

/* `low equ byte ptr count` has a type of its own. */
static bool has_type_of(const PrismAssembly *assembly, PrismExpression expression, const Symbol *variable)
{
    PrismValue value;
    return prism_expression_evaluate(assembly->pool, &expression, (PrismPlace){0}, &value, NULL) &&
           value.data_size == variable->data_size;
}

/* emu8086's `call far pointer` goes through the variable. */
static void branch_through_variable(const PrismAssembly *assembly, ResolvedPiece *resolved)
{
    PrismOperand *operands = resolved->instruction.operands;
    const Symbol *variable =
        variables_find(assembly, prism_statement_expression(&resolved->written.statement, 1), NULL);
    if (!variable || !(variable->flags & SYMBOL_TYPED) || variable->data_size < 2)
        return;
    operands[0] = (PrismOperand){PRISM_OPERAND_MEMORY, 4, .flags = PRISM_VALUE_IS_SYMBOLIC, .value = operands[1].value};
    operands[1] = (PrismOperand){0};
    resolved->instruction.operand_count = 1;
}

bool variables_apply(const PrismAssembly *assembly, ResolvedPiece *resolved, PrismDiagnostic *error)
{
    const PrismStatement *written = &resolved->written.statement;
    if (written->instruction.operands[0].kind == PRISM_OPERAND_SELECTOR)
        branch_through_variable(assembly, resolved);
    for (unsigned i = 0; i < written->instruction.operand_count; i++) {
        PrismOperand *operand = &resolved->instruction.operands[i];
        PrismSpan span;
        if (operand->kind != PRISM_OPERAND_MEMORY || !(operand->flags & PRISM_VALUE_IS_SYMBOLIC))
            continue;
        const Symbol *variable = variables_find(assembly, prism_statement_expression(written, i), &span);
        if (!variable)
            continue;
        unsigned size = written->instruction.operands[i].size;
        PrismRegister base = implied_base(written->instruction.mnemonic, i);
        if (base) {
            *operand = (PrismOperand){PRISM_OPERAND_MEMORY,
                                      base == PRISM_BX ? 1
                                      : size           ? size
                                                       : variable->data_size,
                                      prism_general_register(resolved->written.mode / 8, prism_registers[base].number),
                                      .segment = base == PRISM_DI ? PRISM_ES : operand->segment};
        } else if (!size && variable->flags & SYMBOL_TYPED && variable->data_size &&
                   has_type_of(assembly, prism_statement_expression(written, i), variable) &&
                   !check_size(resolved, i, variable, span, error)) {
            return false;
        }
    }
    return true;
}
