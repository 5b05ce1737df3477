/* The legacy prefixes: which are there, and, once the instruction is known, what they mean. */
#include "codec/decoder/decoding.h"

static const bool is_legacy_prefix[256] = {
    [PREFIX_ES] = true,   [PREFIX_CS] = true,    [PREFIX_SS] = true,           [PREFIX_DS] = true,
    [PREFIX_FS] = true,   [PREFIX_GS] = true,    [PREFIX_OPERAND_SIZE] = true, [PREFIX_ADDRESS_SIZE] = true,
    [PREFIX_LOCK] = true, [PREFIX_REPNE] = true, [PREFIX_REP] = true,
};

/* 64-bit mode ignores es, cs, ss and ds. */
static bool segment_has_effect(const Decoding *decoding, unsigned segment)
{
    return decoding->mode != PRISM_MODE_64 || segment == PRISM_FS || segment == PRISM_GS;
}

/* The last override counts, but one that is ignored does not cancel one that is not. */
static void note_segment(Decoding *decoding, unsigned segment)
{
    if (segment_has_effect(decoding, segment) || !segment_has_effect(decoding, decoding->segment))
        decoding->segment = segment;
}

static void note_prefix(Decoding *decoding, unsigned byte)
{
    switch (byte) {
    case PREFIX_OPERAND_SIZE: decoding->has_66 = true; break;
    case PREFIX_ADDRESS_SIZE: decoding->has_67 = true; break;
    case PREFIX_LOCK: decoding->has_lock = true; break;
    case PREFIX_REP:
    case PREFIX_REPNE: decoding->repeat = byte; break;
    case PREFIX_ES: note_segment(decoding, PRISM_ES); break;
    case PREFIX_CS: note_segment(decoding, PRISM_CS); break;
    case PREFIX_SS: note_segment(decoding, PRISM_SS); break;
    case PREFIX_FS: note_segment(decoding, PRISM_FS); break;
    case PREFIX_GS: note_segment(decoding, PRISM_GS); break;
    case PREFIX_DS:
        note_segment(decoding, PRISM_DS);
        decoding->has_3e = true;
        break;
    default: break;
    }
}

/* A REX counts only right before the opcode. One that another prefix follows is passed over with the legacy ones. */
static bool at_cancelled_rex(const Decoding *decoding)
{
    unsigned next = peek_byte(decoding, 1);
    return (is_legacy_prefix[next] || is_rex(next)) && is_rex(peek_byte(decoding, 0)) &&
           decoding->mode == PRISM_MODE_64;
}

void read_legacy_prefixes(Decoding *decoding)
{
    PrismEncoding *encoding = decoding->encoding;
    while (is_legacy_prefix[peek_byte(decoding, 0)] || at_cancelled_rex(decoding))
        note_prefix(decoding, take_byte(decoding));
    encoding->prefix_count = decoding->at;
    decoding->address_size = decoding->has_67 ? other_address_size(decoding->mode) : decoding->mode / 8;
}

/* F2 and F3 have several meanings. Where none applies, they are an idle repne and rep. */
static unsigned meaning_of_repeat(unsigned byte, unsigned meaningful)
{
    if (byte == PREFIX_REP)
        return meaningful & PRISM_PREFIX_XRELEASE ? PRISM_PREFIX_XRELEASE : PRISM_PREFIX_REP;
    if (meaningful & PRISM_PREFIX_XACQUIRE)
        return PRISM_PREFIX_XACQUIRE;
    return meaningful & PRISM_PREFIX_BND ? PRISM_PREFIX_BND : PRISM_PREFIX_REPNE;
}

/* An override goes on the operand that it changes. One that changes nothing stays a word of its own. */
static void apply_segment(const Decoding *decoding, PrismInstruction *instruction)
{
    for (unsigned at = 0; at < instruction->operand_count && segment_has_effect(decoding, decoding->segment); at++) {
        PrismOperand *memory = &instruction->operands[at];
        if (memory->kind == PRISM_OPERAND_MEMORY && !memory->segment &&
            decoding->segment != prism_default_segment(memory)) {
            memory->segment = decoding->segment;
            return;
        }
    }
    if (!(instruction->prefixes & PRISM_PREFIX_NOTRACK))
        instruction->segment = decoding->segment;
}

/* Whether a register, or the mnemonic as in jecxz, tells the address size. */
static bool shows_address_size(const PrismInstruction *instruction, const PrismForm *form)
{
    for (unsigned at = 0; at < instruction->operand_count; at++) {
        const PrismOperand *memory = &instruction->operands[at];
        if (memory->kind == PRISM_OPERAND_MEMORY && (memory->reg || (memory->index && !form->vector_index)))
            return true;
        if (form->slots[at].role == PRISM_ROLE_MOFFS)
            return false;
    }
    return form->address_size;
}

/* On AMD's processors, lock turns cr0 into cr8, for code that has no REX.R to reach it. */
static void apply_lock(const PrismForm *form, PrismInstruction *instruction)
{
    unsigned in_reg = form->operand_in[PRISM_ROLE_REG];
    if (in_reg != PRISM_ANY && instruction->operands[in_reg].reg == PRISM_CR0)
        instruction->operands[in_reg].reg = PRISM_CR8;
    else
        instruction->prefixes = PRISM_PREFIX_LOCK;
}

PrismStatus apply_legacy_prefixes(Decoding *decoding, PrismInstruction *instruction)
{
    const PrismEncoding *encoding = decoding->encoding;
    const PrismForm *form = encoding->form;
    if (decoding->has_lock)
        apply_lock(form, instruction);
    unsigned meaningful = meaningful_prefixes(instruction, form);
    if (instruction->prefixes & ~meaningful) {
        const uint8_t *lock = memchr(encoding->bytes, PREFIX_LOCK, encoding->prefix_count);
        return reject(decoding, lock - encoding->bytes, PRISM_ERROR_BAD_PREFIX);
    }
    if (decoding->repeat && decoding->repeat != form->prefix)
        instruction->prefixes |= meaning_of_repeat(decoding->repeat, meaningful);

    bool counts_3e =
        decoding->segment == PRISM_DS || (decoding->has_3e && !segment_has_effect(decoding, decoding->segment));
    if (counts_3e && meaningful & PRISM_PREFIX_NOTRACK)
        instruction->prefixes |= PRISM_PREFIX_NOTRACK;
    if (decoding->segment)
        apply_segment(decoding, instruction);
    if (decoding->address_size * 8 != decoding->mode && !shows_address_size(instruction, form))
        instruction->address_size = decoding->address_size;
    return PRISM_OK;
}
