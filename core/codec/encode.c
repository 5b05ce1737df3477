/* Tries the forms that take the operands, in the table's order, and keeps the first that can hold them.
 * place.h and address.h fit the operands into a form; write.h makes the bytes. */
#include "codec/encode.h"

#include "codec/attempt.h"
#include "codec/candidates.h"
#include "codec/verify.h"

/* No prefix, size or hint is asked for. */
static bool is_plain(const PrismInstruction *instruction)
{
    const PrismHints *hints = &instruction->hints;
    return !(instruction->operand_size | instruction->address_size | instruction->prefixes | instruction->segment |
             hints->flags | hints->rex | hints->idle_66);
}

static unsigned operand_with(const PrismInstruction *instruction, unsigned trait)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        if ((prism_register_keys[operand->reg].traits | prism_register_keys[operand->index].traits) & trait)
            return i;
    }
    return PRISM_ANY;
}

static bool has_memory(const PrismInstruction *instruction, const PrismForm *form)
{
    unsigned in_rm = form->operand_in[PRISM_ROLE_RM];
    return in_rm != PRISM_ANY && instruction->operands[in_rm].kind == PRISM_OPERAND_MEMORY;
}

static PrismStatus check_hints(const PrismInstruction *instruction, const PrismForm *form, PrismMode mode)
{
    const PrismHints *hints = &instruction->hints;
    bool has_modrm = form->flags & PRISM_FORM_MODRM;
    bool has_digit = has_modrm && form->operand_in[PRISM_ROLE_REG] == PRISM_ANY && hints->digit < 8 &&
                     (form->digit == PRISM_ANY || form->digit == hints->digit);
    unsigned possible = PRISM_HINT_LOAD | PRISM_HINT_STORE | PRISM_HINT_PREFIXES;
    possible |= has_modrm ? PRISM_HINT_MODRM : 0;
    possible |= has_memory(instruction, form) ? PRISM_HINT_SIB : 0;
    possible |= form->space == PRISM_SPACE_VEX ? PRISM_HINT_VEX | PRISM_HINT_VEX3 : 0;
    possible |= form->space == PRISM_SPACE_EVEX ? PRISM_HINT_EVEX : 0;
    possible |= form->opcode == hints->opcode ? PRISM_HINT_OPCODE : 0;
    possible |= has_digit ? PRISM_HINT_DIGIT : 0;
    if (hints->flags & ~possible || (hints->rex && ((hints->rex & 0xf0) != REX || form->space != PRISM_SPACE_LEGACY)))
        return PRISM_ERROR_BAD_HINT;
    if (hints->rex && mode != PRISM_MODE_64)
        return PRISM_ERROR_WRONG_MODE;

    unsigned size = instruction->address_size;
    if (size && size * 8 != mode && size != other_address_size(mode))
        return PRISM_ERROR_WRONG_MODE;
    return size && form->address_size && size != form->address_size ? PRISM_ERROR_UNSUPPORTED_FORM : PRISM_OK;
}

static PrismStatus check_mask_and_rounding(const PrismInstruction *instruction, const PrismForm *form)
{
    /* Mask number 0 means "no mask". Memory keeps what is masked out; it cannot be zeroed. */
    bool mask_fits = instruction->mask ? instruction->mask > PRISM_K0 && instruction->mask <= PRISM_K7 &&
                                             form->flags & PRISM_FORM_MASK
                                       : !(form->flags & PRISM_FORM_NEEDS_MASK);
    bool can_zero =
        instruction->mask && form->flags & PRISM_FORM_ZEROING && instruction->operands[0].kind != PRISM_OPERAND_MEMORY;
    if (!mask_fits || (instruction->zeroing && !can_zero))
        return PRISM_ERROR_BAD_MASK;

    /* One bit means rounding with registers and broadcast with memory. */
    unsigned needed = instruction->rounding == PRISM_ROUND_SAE ? PRISM_FORM_SAE : PRISM_FORM_ROUNDING;
    bool can_round = instruction->rounding <= PRISM_ROUND_SAE && form->flags & needed && !has_memory(instruction, form);
    return instruction->rounding && !can_round ? PRISM_ERROR_BAD_ROUNDING : PRISM_OK;
}

/* Rules that only a few forms have. */
static PrismStatus check_rare_rules(const PrismInstruction *instruction, const PrismForm *form, PrismEncoding *encoding)
{
    unsigned in_reg = form->operand_in[PRISM_ROLE_REG];
    if (in_reg != PRISM_ANY && !is_usable(instruction->operands[in_reg].reg, in_reg == 0)) {
        encoding->culprit = in_reg;
        return PRISM_ERROR_BAD_REGISTER;
    }
    if (form->flags & (PRISM_FORM_DISTINCT | PRISM_FORM_DISTINCT_DESTINATION) &&
        registers_clash(form, instruction->operands))
        return PRISM_ERROR_REGISTER_CLASH;
    if (form->slots[0].flags & PRISM_SLOT_ONLY_RIP && !is_instruction_pointer(instruction->operands[0].reg)) {
        encoding->culprit = 0;
        return PRISM_ERROR_BAD_BASE;
    }
    return check_mask_and_rounding(instruction, form);
}

STEP PrismStatus try_form(const Request *request, const PrismForm *form, PrismEncoding *encoding)
{
    const PrismInstruction *instruction = request->instruction;
    encoding->form = form;
    encoding->culprit = PRISM_ANY;
    PrismStatus status = is_plain(instruction) ? PRISM_OK : check_hints(instruction, form, request->mode);
    if (!status && (form->pattern.has_rare_rules | instruction->mask | instruction->zeroing | instruction->rounding))
        status = check_rare_rules(instruction, form, encoding);
    if (!status)
        status = attempt_form(request, form, encoding->bytes, encoding);
    if (status == PRISM_ERROR_HIGH_BYTE_WITH_REX)
        encoding->culprit = operand_with(instruction, PRISM_TRAIT_HIGH_BYTE);
    return status;
}

/* A form that is simply not the one meant says less about a refusal than one that nearly worked. */
static unsigned relevance(PrismStatus status)
{
    switch (status) {
    case PRISM_ERROR_UNSUPPORTED_FORM: return 0;
    case PRISM_ERROR_WIDTH_MISMATCH: return 1;
    case PRISM_ERROR_BAD_HINT: return 2;
    default: return 3;
    }
}

static PrismStatus try_forms(const Request *request, PrismFormSet forms, PrismEncoding *encoding)
{
    if (request->is_ordinary)
        __builtin_unreachable();
    const PrismForm *first = &prism_forms[prism_mnemonics[request->instruction->mnemonic].first_form];
    PrismStatus best = PRISM_ERROR_UNSUPPORTED_FORM;
    const PrismForm *closest = NULL;
    unsigned culprit = PRISM_ANY;
    for (; forms; forms &= forms - 1) {
        PrismStatus status = try_form(request, first + __builtin_ctzll(forms), encoding);
        if (LIKELY(!status))
            return PRISM_OK;
        if (relevance(status) >= relevance(best)) {
            best = status;
            closest = encoding->form;
            culprit = encoding->culprit;
        }
    }
    encoding->form = closest;
    encoding->culprit = culprit;
    return best;
}

static PrismFormSet forms_in_direction(const PrismInstruction *instruction, PrismFormSet forms, unsigned direction)
{
    const PrismForm *first = &prism_forms[prism_mnemonics[instruction->mnemonic].first_form];
    for (PrismFormSet rest = forms; rest; rest &= rest - 1)
        if (direction_of(first + __builtin_ctzll(rest)) & ~direction)
            forms &= ~(rest & -rest);
    return forms;
}

/* The first form that gives an instruction which the decoder reads as the one meant. */
static PrismStatus try_and_verify(const Request *request, PrismFormSet forms, PrismEncoding *encoding)
{
    const PrismForm *first = &prism_forms[prism_mnemonics[request->instruction->mnemonic].first_form];
    PrismStatus doubt = PRISM_OK;
    for (;;) {
        PrismStatus status = try_forms(request, forms, encoding);
        if (status)
            return doubt ? doubt : status;
        doubt = prism_verify_meaning(request->instruction, encoding, request->address);
        forms &= UINT64_MAX << (encoding->form - first) << 1;
        if (!doubt || !forms)
            return doubt;
    }
}

static PrismStatus encode_with_hints(const Request *request, PrismFormSet forms, PrismEncoding *encoding)
{
    unsigned direction = request->instruction->hints.flags & (PRISM_HINT_LOAD | PRISM_HINT_STORE);
    PrismFormSet preferred = direction ? forms_in_direction(request->instruction, forms, direction) : 0;
    return preferred && !try_and_verify(request, preferred, encoding) ? PRISM_OK
                                                                      : try_and_verify(request, forms, encoding);
}

/* VEX2 has R but no B. So GNU as turns a move from a high register around, to save a byte. */
static void prefer_short_vex(const Request *request, PrismFormSet forms, PrismEncoding *encoding)
{
    const PrismInstruction *instruction = request->instruction;
    if (encoding->form->map != PRISM_MAP_0F || has_memory(instruction, encoding->form) ||
        instruction->hints.flags & (PRISM_HINT_LOAD | PRISM_HINT_STORE))
        return;
    PrismFormSet stores = forms_in_direction(instruction, forms, PRISM_HINT_STORE);
    PrismEncoding other = *encoding;
    if (stores && !try_forms(request, stores, &other) && other.length < encoding->length)
        *encoding = other;
}

static PrismStatus encode_among(const PrismInstruction *instruction, PrismFormSet allowed, PrismMode mode,
                                uint64_t address, PrismEncoding *encoding)
{
    *encoding = (PrismEncoding){.mode = mode, .culprit = PRISM_ANY};
    if (instruction->mnemonic - 1U >= PRISM_MNEMONIC_COUNT - 1 || instruction->operand_count > PRISM_MAX_OPERANDS)
        return PRISM_ERROR_UNSUPPORTED_FORM;
    if (mode != PRISM_MODE_64 && mode != PRISM_MODE_32 && mode != PRISM_MODE_16)
        return PRISM_ERROR_WRONG_MODE;
    if (mode != PRISM_MODE_64 && (encoding->culprit = operand_with(instruction, PRISM_TRAIT_ONLY_64)) != PRISM_ANY)
        return PRISM_ERROR_WRONG_MODE;

    const PrismMatch *match = &prism_matches[instruction->mnemonic];
    Request request = {instruction, mode, address};
    note_operands(&request, match, operands_of(instruction));
    PrismFormSet forms = request.forms & match->in_mode[mode / 32];
    if (!forms)
        return prism_diagnose_mismatch(&request, encoding);

    PrismStatus status = PRISM_OK;
    bool size_is_open = request.memory && (!request.memory->size || request.memory->broadcast) && forms & (forms - 1);
    if ((size_is_open || instruction->operand_size || forms & match->hidden_size) &&
        !(forms = prism_narrow_by_size(instruction, mode, forms, encoding, &status)))
        return status;

    forms &= allowed;
    status =
        is_plain(instruction) ? try_forms(&request, forms, encoding) : encode_with_hints(&request, forms, encoding);
    if (!status && encoding->extension_size == 3 && forms & (forms - 1))
        prefer_short_vex(&request, forms, encoding);
    return status;
}

PrismStatus prism_encode(const PrismInstruction *instruction, PrismMode mode, uint64_t address, PrismEncoding *encoding)
{
    bool is_bare = is_plain(instruction) && !(instruction->mask | instruction->zeroing | instruction->rounding |
                                              instruction->hints.displacement_size);
    if (mode == PRISM_MODE_64 && is_bare && instruction->operand_count <= PRISM_MAX_OPERANDS &&
        attempt_ordinary(instruction->mnemonic, operands_of(instruction), encoding->bytes, encoding))
        return PRISM_OK;
    return encode_among(instruction, UINT64_MAX, mode, address, encoding);
}

PrismStatus prism_encode_as(const PrismInstruction *instruction, const PrismForm *form, PrismMode mode,
                            uint64_t address, PrismEncoding *encoding)
{
    unsigned mnemonic = instruction->mnemonic < PRISM_MNEMONIC_COUNT ? instruction->mnemonic : PRISM_NO_MNEMONIC;
    size_t number = (size_t)(form - prism_forms) - prism_mnemonics[mnemonic].first_form;
    return encode_among(instruction, number < prism_mnemonics[mnemonic].form_count ? 1ULL << number : 0, mode, address,
                        encoding);
}
