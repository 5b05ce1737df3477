/* Reads an instruction in the order of its bytes, and then works out what its prefixes mean for it.
 * The steps are in decoder/. Bytes past the end read as zeros, and the length is checked once, last. */
#include "codec/decode.h"

#include "codec/decoder/decoding.h"

static PrismStatus read_instruction(Decoding *decoding, uint64_t address, PrismInstruction *instruction)
{
    read_legacy_prefixes(decoding);
    PrismStatus status = read_extension(decoding);
    if (!status)
        status = read_opcode(decoding);
    if (status)
        return status;

    const PrismForm *form = decoding->encoding->form;
    instruction->mnemonic = form->mnemonic;
    instruction->operand_count = form->operand_count;
    if (form->flags & PRISM_FORM_HIDDEN_SIZE && form->operand_size != prism_natural_size(form, decoding->mode))
        instruction->operand_size = form->operand_size;

    status = read_operands(decoding, address, instruction);
    if (!status && decoding->space != PRISM_SPACE_LEGACY)
        status = apply_vector_prefix(decoding, instruction);
    if (!status && decoding->encoding->prefix_count)
        status = apply_legacy_prefixes(decoding, instruction);
    return status;
}

/* Compiled as one piece, which keeps its state in registers. */
__attribute__((flatten)) PrismStatus prism_decode(const uint8_t *bytes, size_t length, PrismMode mode, uint64_t address,
                                                  PrismInstruction *instruction, PrismEncoding *encoding)
{
    *instruction = prism_blank_instruction;
    *encoding = (PrismEncoding){.mode = mode, .culprit = PRISM_ANY};
    if (!prism_is_mode(mode))
        return PRISM_ERROR_WRONG_MODE;
    if (length > PRISM_MAX_LENGTH)
        memcpy(encoding->bytes, bytes, PRISM_MAX_LENGTH + 1);
    else if (length)
        memcpy(encoding->bytes, bytes, length);

    Decoding decoding = {encoding, mode};
    PrismStatus status = read_instruction(&decoding, address, instruction);
    encoding->length = decoding.at;
    encoding->address_size = decoding.address_size;
    if (encoding->length <= PRISM_MAX_LENGTH && encoding->length <= length)
        return status;
    encoding->length = length < PRISM_MAX_LENGTH ? length : PRISM_MAX_LENGTH;
    encoding->culprit = encoding->length;
    return length < PRISM_MAX_LENGTH ? PRISM_ERROR_CUT_SHORT : PRISM_ERROR_TOO_LONG;
}
