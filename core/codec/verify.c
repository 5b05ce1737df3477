/* Whether two encodings mean the same. */
#include "codec/verify.h"

#include "codec/bits.h"
#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/spell.h"

static bool same_operand(const PrismOperand *a, const PrismEncoding *a_encoding, const PrismOperand *b,
                         const PrismEncoding *b_encoding)
{
    if (a->kind != b->kind || a->reg != b->reg)
        return false;
    if (a->kind == PRISM_OPERAND_IMMEDIATE) {
        /* -1 from a byte and 0xffffffff from four are one 32-bit operand. */
        unsigned size = a_encoding->form->operand_size ? a_encoding->form->operand_size : 8;
        return zero_extend(a->value, size) == zero_extend(b->value, size) &&
               (a->value == b->value || (a->value ^ b->value) < 0);
    }
    if (a->kind != PRISM_OPERAND_MEMORY)
        return a->value == b->value;
    /* Two encodings at one address: a longer one needs a smaller distance to reach the same place. */
    int64_t lengths =
        prism_registers[a->reg].group == PRISM_CLASS_POINTER ? a_encoding->length - b_encoding->length : 0;
    return a->size == b->size && a->index == b->index && a->scale == b->scale && a->segment == b->segment &&
           a->broadcast == b->broadcast && (uint64_t)a->value + lengths == (uint64_t)b->value;
}

static bool same_operands(const PrismInstruction *a, const PrismEncoding *a_encoding, const PrismInstruction *b,
                          const PrismEncoding *b_encoding, bool swapped)
{
    for (unsigned i = 0; i < a->operand_count; i++)
        if (!same_operand(&a->operands[i], a_encoding, &b->operands[swapped ? 1 - i : i], b_encoding))
            return false;
    return true;
}

static unsigned prefixes_in_force(const PrismInstruction *instruction, const PrismForm *form)
{
    bool repeats = form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE);
    return instruction->prefixes & ~(repeats ? 0 : PRISM_PREFIX_REP | PRISM_PREFIX_REPNE | PRISM_PREFIX_BND);
}

/* Loops count in a register of the address size, and some instructions have an address that they do not name. */
static bool heeds_address_size(const PrismInstruction *instruction, const PrismForm *form)
{
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == PRISM_OPERAND_MEMORY)
            return true;
    bool is_loop =
        form->slots[0].role == PRISM_ROLE_RELATIVE && form->map == PRISM_MAP_ONE_BYTE && form->opcode >> 2 == 0xe0 >> 2;
    return is_loop || (form->map == PRISM_MAP_0F && (form->opcode == 0x01 || form->opcode == 0xf7));
}

static unsigned operation_of(const PrismInstruction *instruction)
{
    return instruction->mnemonic == PRISM_MOVABS ? PRISM_MOV : prism_mnemonics[instruction->mnemonic].canonical;
}

bool prism_same_meaning(const PrismInstruction *a, const PrismEncoding *a_encoding, const PrismInstruction *b,
                        const PrismEncoding *b_encoding)
{
    if (operation_of(a) != operation_of(b) || a->operand_count != b->operand_count ||
        a->operand_size != b->operand_size || a->mask != b->mask || a->zeroing != b->zeroing ||
        a->rounding != b->rounding ||
        prefixes_in_force(a, a_encoding->form) != prefixes_in_force(b, b_encoding->form) ||
        (heeds_address_size(a, a_encoding->form) && a_encoding->address_size != b_encoding->address_size))
        return false;
    bool commutes = a->mnemonic == PRISM_XCHG || a->mnemonic == PRISM_TEST;
    return same_operands(a, a_encoding, b, b_encoding, false) ||
           (commutes && same_operands(a, a_encoding, b, b_encoding, true));
}

static bool reads_whole(const PrismEncoding *written, uint64_t address, PrismInstruction *meaning, PrismEncoding *read)
{
    unsigned skipped = written->form->flags & PRISM_FORM_WAIT && written->bytes[0] == PREFIX_WAIT;
    unsigned length = written->length - skipped;
    return prism_decode(written->bytes + skipped, length, written->mode, address + skipped, meaning, read) ==
               PRISM_OK &&
           read->length == length;
}

static bool is_distance(const PrismOperand *operand)
{
    return operand->kind == PRISM_OPERAND_TARGET || is_instruction_pointer(operand->reg);
}

/* Distances are left out of it: prefixes move the end that they count from, which is no change of meaning. */
static bool means_the_same_as(PrismInstruction *plain, const PrismEncoding *encoding, uint64_t address)
{
    for (unsigned i = 0; i < plain->operand_count; i++)
        if (is_distance(&plain->operands[i]))
            plain->operands[i].value =
                plain->operands[i].flags & PRISM_VALUE_IS_ADDRESS || !plain->operands[i].reg ? (int64_t)address : 0;

    PrismEncoding plain_encoding, read, plain_read;
    PrismInstruction meaning, plain_meaning;
    if (prism_encode_as(plain, encoding->form, encoding->mode, address, &plain_encoding) != PRISM_OK ||
        !reads_whole(encoding, address, &meaning, &read) ||
        !reads_whole(&plain_encoding, address, &plain_meaning, &plain_read))
        return false;
    for (unsigned i = 0; i < meaning.operand_count; i++)
        if (is_distance(&meaning.operands[i]))
            plain_meaning.operands[i].value = meaning.operands[i].value = 0;
    plain_read.length = read.length;
    return prism_same_meaning(&meaning, &read, &plain_meaning, &plain_read);
}

PrismStatus prism_verify_meaning(const PrismInstruction *instruction, const PrismEncoding *encoding, uint64_t address)
{
    const PrismHints *hints = &instruction->hints;
    const PrismForm *form = encoding->form;
    if (form->flags & PRISM_FORM_ON_REQUEST && form->mnemonic == PRISM_NOP) {
        /* Parts of the reserved no-ops have since been given to other instructions. */
        PrismInstruction meaning;
        PrismEncoding read;
        bool is_nop = reads_whole(encoding, address, &meaning, &read) && meaning.mnemonic == PRISM_NOP;
        return is_nop ? PRISM_OK : PRISM_ERROR_BAD_HINT;
    }

    bool is_hinted = hints->rex || hints->flags & PRISM_HINT_PREFIXES;
    unsigned repeats = instruction->prefixes & (PRISM_PREFIX_REP | PRISM_PREFIX_REPNE);
    unsigned idle = form->flags & (PRISM_FORM_REP | PRISM_FORM_REPE) ? 0 : repeats;
    if (!is_hinted && !idle && !hints->idle_66)
        return PRISM_OK;

    PrismInstruction plain = *instruction;
    plain.hints.flags &= ~PRISM_HINT_PREFIXES;
    plain.hints.rex = plain.hints.idle_66 = 0;
    plain.prefixes &= ~idle;
    if (means_the_same_as(&plain, encoding, address))
        return PRISM_OK;
    return is_hinted ? PRISM_ERROR_BAD_HINT : PRISM_ERROR_BAD_PREFIX;
}
