#include "codec/candidates.h"

/* "push [rax]" and "jmp far [rax]" need no size word: the mode gives it. */
static bool has_usual_size(const PrismForm *form)
{
    return form->flags & PRISM_FORM_STACK || form->mnemonic == PRISM_LJMP || form->mnemonic == PRISM_LCALL;
}

static bool size_fits(const PrismInstruction *instruction, const PrismForm *form, PrismMode mode, bool has_open_size)
{
    if (instruction->operand_size) {
        /* "jmpq" is a plain jump, which may be short. */
        bool is_short_jump = form->slots[0].role == PRISM_ROLE_RELATIVE && !form->operand_size;
        return form->operand_size == instruction->operand_size || (is_short_jump && instruction->operand_size == 8);
    }
    if (!(form->flags & PRISM_FORM_HIDDEN_SIZE) && !(has_open_size && has_usual_size(form)))
        return true;
    if (!form->operand_count && form->flags & PRISM_FORM_BIT_W)
        return false; /* "stos" alone */

    /* "push imm16" and "call rel16" exist in one operand size only, so a field's width chooses that too. */
    const PrismSlot *last = &form->slots[form->operand_count - !!form->operand_count];
    unsigned width = instruction->operands[last - form->slots].size;
    bool follows_size =
        form->opcode == 0x68 || last->role == PRISM_ROLE_RELATIVE || form->slots[0].role == PRISM_ROLE_SELECTOR;
    return width && follows_size ? width == last->size : form->operand_size == prism_natural_size(form, mode);
}

static unsigned operand_of_open_size(const PrismInstruction *instruction)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        bool is_open = operand->broadcast ? operand->broadcast == PRISM_BROADCAST_ANY : !operand->size;
        if (operand->kind == PRISM_OPERAND_MEMORY && is_open)
            return i;
    }
    return PRISM_ANY;
}

PrismFormSet prism_narrow_by_size(const PrismInstruction *instruction, PrismMode mode, PrismFormSet forms,
                                  PrismEncoding *encoding, PrismStatus *status)
{
    unsigned open = operand_of_open_size(instruction);
    const PrismForm *first = NULL;
    PrismFormSet kept = 0;
    encoding->form = first_of(instruction->mnemonic, forms);
    for (PrismFormSet rest = forms; rest; rest &= rest - 1) {
        const PrismForm *form = first_of(instruction->mnemonic, rest);
        if (!size_fits(instruction, form, mode, open != PRISM_ANY))
            continue;
        /* "movd xmm0, [rax]" is not in doubt just because movd is also a way to write movq. */
        bool is_other_size = first && open != PRISM_ANY && form->slots[open].size != first->slots[open].size;
        if (is_other_size && (form->flags & ~first->flags & PRISM_FORM_ALIAS))
            continue;
        if (is_other_size) {
            encoding->culprit = open;
            *status = PRISM_ERROR_SIZE_UNKNOWN;
            return 0;
        }
        first = first ? first : form;
        kept |= rest & -rest;
    }
    *status =
        instruction->operand_size || instruction->operand_count ? PRISM_ERROR_WIDTH_MISMATCH : PRISM_ERROR_SIZE_UNKNOWN;
    return kept;
}

static PrismStatus register_mismatch(const PrismOperand *operand, const PrismSlot *slot)
{
    const PrismRegisterInfo *given = &prism_registers[operand->reg];
    const PrismRegisterInfo *wanted = &prism_registers[slot->reg];
    if (!given->group)
        return PRISM_ERROR_BAD_REGISTER;
    if (given->group != wanted->group || (slot->role == PRISM_ROLE_FIXED && given->number != wanted->number))
        return PRISM_ERROR_UNSUPPORTED_FORM;
    return given->size == wanted->size ? PRISM_ERROR_BAD_REGISTER : PRISM_ERROR_WIDTH_MISMATCH;
}

/* Why a slot does not take an operand. */
static PrismStatus mismatch(const PrismOperand *operand, const PrismSlot *slot)
{
    switch (operand->kind) {
    case PRISM_OPERAND_REGISTER: return register_mismatch(operand, slot);
    case PRISM_OPERAND_MEMORY:
        if (!(slot->flags & PRISM_SLOT_MEMORY) || (slot->role == PRISM_ROLE_MOFFS && (operand->reg || operand->index)))
            return PRISM_ERROR_UNSUPPORTED_FORM;
        return operand->broadcast ? PRISM_ERROR_BAD_BROADCAST : PRISM_ERROR_WIDTH_MISMATCH;
    case PRISM_OPERAND_IMMEDIATE:
        if (slot->role != PRISM_ROLE_IMMEDIATE && slot->role != PRISM_ROLE_IMM4)
            return PRISM_ERROR_UNSUPPORTED_FORM;
        return operand->size && operand->size != slot->size ? PRISM_ERROR_WIDTH_MISMATCH : PRISM_ERROR_IMMEDIATE_RANGE;
    default: return PRISM_ERROR_UNSUPPORTED_FORM;
    }
}

/* A wrong kind is worse than a wrong size, and that is worse than a wrong value. */
static unsigned severity(PrismStatus status)
{
    return status == PRISM_ERROR_UNSUPPORTED_FORM ? 1024 : status == PRISM_ERROR_WIDTH_MISMATCH ? 128 : 16;
}

PrismStatus prism_diagnose_mismatch(const Request *request, PrismEncoding *encoding)
{
    const PrismInstruction *instruction = request->instruction;
    const PrismMnemonicInfo *mnemonic = &prism_mnemonics[instruction->mnemonic];
    const PrismMatch *match = &prism_matches[instruction->mnemonic];
    if (request->forms) {
        encoding->form = first_of(instruction->mnemonic, request->forms);
        return PRISM_ERROR_WRONG_MODE;
    }

    PrismStatus best = PRISM_ERROR_UNSUPPORTED_FORM;
    unsigned best_distance = UINT32_MAX;
    for (unsigned n = 0; n < mnemonic->form_count; n++) {
        const PrismForm *form = &prism_forms[mnemonic->first_form + n];
        if (form->operand_count != instruction->operand_count)
            continue;
        PrismStatus worst = PRISM_OK;
        unsigned culprit = PRISM_ANY;
        unsigned distance = form->modes & request->mode ? 0 : 8;
        for (unsigned i = 0; i < form->operand_count; i++) {
            if (prism_match_rows[match->rows[i] + note_operand(&(Request){0}, &instruction->operands[i], i)] >> n & 1)
                continue;
            PrismStatus status = mismatch(&instruction->operands[i], &form->slots[i]);
            /* Between two operands that disagree, the later one takes the blame. */
            distance += severity(status) + PRISM_MAX_OPERANDS - i;
            if (!worst || severity(status) >= severity(worst)) {
                worst = status;
                culprit = i;
            }
        }
        if (worst && distance < best_distance) {
            best_distance = distance;
            best = worst;
            encoding->form = form;
            encoding->culprit = culprit;
        }
    }
    return best;
}
