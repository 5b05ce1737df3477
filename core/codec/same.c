#include "codec/same.h"

#include "codec/bits.h"
#include "codec/rules.h"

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

/* maskmovq, monitor and their kin have an address that they do not name. */
static bool has_unnamed_address(const PrismInstruction *instruction, const PrismForm *form)
{
    return form->map == PRISM_MAP_0F && !has_memory_in_rm(instruction, form) &&
           (form->opcode == 0x01 || form->opcode == 0xf7 || form->address_size);
}

/* Loops count in a register of the address size. */
static bool heeds_address_size(const PrismInstruction *instruction, const PrismForm *form)
{
    for (unsigned i = 0; i < instruction->operand_count; i++)
        if (instruction->operands[i].kind == PRISM_OPERAND_MEMORY)
            return true;
    bool is_loop =
        form->slots[0].role == PRISM_ROLE_RELATIVE && form->map == PRISM_MAP_ONE_BYTE && form->opcode >> 2 == 0xe0 >> 2;
    return is_loop || has_unnamed_address(instruction, form);
}

static unsigned segment_in_force(const PrismInstruction *instruction, const PrismEncoding *encoding)
{
    bool is_ignored = encoding->mode == PRISM_MODE_64 && instruction->segment < PRISM_FS;
    return instruction->segment && !is_ignored && has_unnamed_address(instruction, encoding->form)
               ? instruction->segment
               : PRISM_DS;
}

static bool has_other_target_width(const PrismEncoding *encoding)
{
    return heeds_66_without_a_size(encoding->form, encoding->mode) &&
           memchr(encoding->bytes, PREFIX_OPERAND_SIZE, encoding->prefix_count);
}

PrismMnemonic prism_plain_mnemonic(PrismMnemonic mnemonic)
{
    return mnemonic == PRISM_MOVABS ? PRISM_MOV : prism_mnemonics[mnemonic].canonical;
}

bool prism_same_meaning(const PrismInstruction *a, const PrismEncoding *a_encoding, const PrismInstruction *b,
                        const PrismEncoding *b_encoding)
{
    if (prism_plain_mnemonic(a->mnemonic) != prism_plain_mnemonic(b->mnemonic) ||
        a->operand_count != b->operand_count || a->operand_size != b->operand_size || a->mask != b->mask ||
        a->zeroing != b->zeroing || a->rounding != b->rounding || a->no_flags != b->no_flags ||
        a->default_flags != b->default_flags ||
        prefixes_in_force(a, a_encoding->form) != prefixes_in_force(b, b_encoding->form) ||
        segment_in_force(a, a_encoding) != segment_in_force(b, b_encoding) ||
        has_other_target_width(a_encoding) != has_other_target_width(b_encoding) ||
        (heeds_address_size(a, a_encoding->form) && a_encoding->address_size != b_encoding->address_size))
        return false;
    bool commutes = a->mnemonic == PRISM_XCHG || a->mnemonic == PRISM_TEST;
    return same_operands(a, a_encoding, b, b_encoding, false) ||
           (commutes && same_operands(a, a_encoding, b, b_encoding, true));
}
