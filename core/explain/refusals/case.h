/* Private to this folder: a refused instruction, as the files that name its rule see it. */
#pragma once

#include "explain/specimen.h"

typedef struct {
    PrismInstruction instruction;
    const PrismExplainOptions *options;
    const char *mnemonic;
    const PrismForm *forms;
    unsigned form_count;
    PrismOperand *culprit;         /* or NULL */
    PrismOperand *memory;          /* or NULL */
    const PrismForm *refused_form; /* the closest, or NULL */
} Case;

static inline bool is(const Case *c, const char *names)
{
    return mnemonic_is_one_of(prism_mnemonics[c->instruction.mnemonic].canonical, names);
}

static inline unsigned size_of(const PrismOperand *operand)
{
    if (operand->kind == PRISM_OPERAND_REGISTER)
        return prism_registers[operand->reg].size;
    return operand->kind == PRISM_OPERAND_MEMORY ? operand->size : 0;
}

static inline bool is_class(const PrismOperand *operand, PrismRegisterClass group)
{
    return operand->kind == PRISM_OPERAND_REGISTER && prism_registers[operand->reg].group == group;
}

/* Each gives NULL where none of its rules is broken. */
char *name_implied_operand_rule(const Case *c);
char *name_common_rule(const Case *c);
char *name_special_register_rule(const Case *c);
