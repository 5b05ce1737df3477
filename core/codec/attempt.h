/* One form, from operands to bytes. This is in headers so that it compiles into each caller: encode.c with all the
 * rules, and the quick first attempts of prism_encode() and the emitter with the rare ones dropped. */
#pragma once

#include "codec/place.h"
#include "codec/write.h"

/* 90 is nop, which would not clear the upper half of rax as "xchg eax, eax" must. */
STEP bool would_be_nop(const Parts *parts)
{
    const PrismForm *form = parts->form;
    return form->opcode == 0x90 && form->operand_in[PRISM_ROLE_OPCODE] != PRISM_ANY && parts->rm == 0 &&
           form->operand_size == 4 && parts->request->mode == PRISM_MODE_64;
}

STEP PrismStatus attempt_form(const Request *request, const PrismForm *form, uint8_t *out, PrismEncoding *encoding)
{
    Parts parts = {request, form, .address_size = request->mode / 8, .culprit = PRISM_ANY};
    if (RARELY(request, request->instruction->address_size | form->address_size))
        parts.address_size = request->instruction->address_size | form->address_size;

    PrismStatus status = place_operands(&parts);
    unsigned rex = rex_of(&parts);
    if (!status && RARELY(request, would_be_nop(&parts)))
        status = PRISM_ERROR_UNSUPPORTED_FORM;
    if (!status && RARELY(request, request->traits & PRISM_TRAIT_HIGH_BYTE) && rex)
        status = PRISM_ERROR_HIGH_BYTE_WITH_REX;
    if (LIKELY(!status))
        status = write_bytes(&parts, rex, out, encoding);
    encoding->form = form;
    encoding->mode = request->mode;
    encoding->culprit = parts.culprit;
    return status;
}

/* For a 64-bit instruction with nothing but a mnemonic and operands. Tries the first candidate, if it and the operands
 * are ordinary. False says only that prism_encode() must look closer. */
STEP bool attempt_ordinary(unsigned mnemonic, Operands operands, uint8_t *out, PrismEncoding *encoding)
{
    if (UNLIKELY(mnemonic >= PRISM_MNEMONIC_COUNT))
        return false;
    const PrismMatch *match = &prism_matches[mnemonic];
    Request request = {.mode = PRISM_MODE_64, .is_ordinary = true};
    note_operands(&request, match, operands);
    PrismFormSet forms = request.forms & match->in_mode[PRISM_MODE_64 / 32] & ~match->moffs;
    if (UNLIKELY(!(forms & -forms & match->ordinary) || request.traits & PRISM_TRAIT_HIGH_BYTE ||
                 (request.value && request.value->flags)))
        return false;

    /* Two calls make two copies, one of which has no address to carry along. */
    const PrismForm *form = first_of(mnemonic, forms);
    const PrismOperand *memory = request.memory;
    if (!memory)
        return attempt_form(&request, form, out, encoding) == PRISM_OK;
    if (UNLIKELY(memory->segment | memory->broadcast | memory->flags || (!memory->size && forms & (forms - 1))))
        return false;
    return attempt_form(&request, form, out, encoding) == PRISM_OK;
}
