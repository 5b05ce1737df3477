/* The first pass: where lines start, and which of them need a label. */
#include "program/disassembly/disassembler.h"

enum {
    /* A near jump is at most 4 bytes longer than a short one, which has 2. So no code shrinks below a third. */
    SURELY_FAR = 3 * 128 + PRISM_MAX_LENGTH,
};

static bool is_branch(const PrismInstruction *instruction)
{
    return instruction->operand_count && instruction->operands[0].kind == PRISM_OPERAND_TARGET;
}

static bool is_near_jump(const PrismInstruction *instruction, const PrismEncoding *encoding)
{
    return is_branch(instruction) && encoding->immediate_size > 1 && instruction->mnemonic != PRISM_CALL &&
           instruction->mnemonic != PRISM_XBEGIN;
}

static bool is_close(uint64_t a, uint64_t b)
{
    return MIN(a - b, b - a) < SURELY_FAR;
}

static KnownHead *head_slot(const Disassembler *self, const uint8_t *bytes, unsigned size, uint32_t *head)
{
    memcpy(head, bytes, sizeof *head);
    *head = GUINT32_FROM_LE(*head) & UINT32_MAX >> 8 * (sizeof *head - size);
    return &self->heads[(*head + size) * UINT32_C(0x9e3779b1) >> (32 - HEAD_BITS)]; /* 2^32 over the golden ratio */
}

/* A branch's distance can wrap in a smaller mode, and the last byte of a 3DNow! instruction is its opcode. */
static void learn_head(Disassembler *self, const PrismInstruction *instruction, const PrismEncoding *encoding)
{
    uint32_t head;
    unsigned size = prism_displacement_offset(encoding);
    bool is_3dnow = memcmp(encoding->bytes + prism_opcode_offset(encoding), "\x0f\x0f", 2) == 0;
    if (size > sizeof head || is_3dnow ||
        (is_branch(instruction) && (encoding->mode != PRISM_MODE_64 || encoding->prefix_count)))
        return;
    KnownHead *known = head_slot(self, encoding->bytes, size, &head);
    *known = (KnownHead){head, size, encoding->length, is_branch(instruction) ? encoding->immediate_size : 0,
                         is_near_jump(instruction, encoding)};
}

/* Most instructions start as an earlier one did, and need no decoding. Returns the length, or 0. */
static size_t scan_by_head(const Disassembler *self, Stretch *stretch, size_t at, size_t boundary)
{
    for (unsigned size = 1; size <= sizeof(uint32_t) && at + sizeof(uint32_t) <= stretch->size; size++) {
        uint32_t head;
        const KnownHead *known = head_slot(self, stretch->bytes + at, size, &head);
        size_t end = at + known->length;
        if (known->head != head || known->head_size != size || end > boundary)
            continue;
        if (!known->distance_size) {
            stretch->notes[at] |= READS_ALIKE;
            return known->length;
        }
        uint64_t target = end + prism_load_signed(stretch->bytes + end - known->distance_size, known->distance_size);
        if (target >= stretch->size)
            return 0;
        stretch->notes[target] |= IS_TARGET;
        stretch->notes[at] |= known->may_be_shortened && is_close(at, target) ? MAY_SHRINK : 0;
        return known->length;
    }
    return 0;
}

static bool may_hold_address(Disassembler *self, const PrismInstruction *instruction)
{
    bool may = false;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        const PrismRegisterInfo *reg = &prism_registers[operand->reg];
        self->shows_64_bits |=
            reg->size == 8 && (reg->group == PRISM_CLASS_GENERAL || reg->group == PRISM_CLASS_POINTER);
        may |= operand_is_relative(operand) ||
               (self->highest && (uint32_t)(operand->value - self->lowest) < self->highest - self->lowest);
    }
    return may;
}

/* Whether each fixup that starts in the instruction is exactly the field of one of its values. */
static bool suits_fixups(const Stretch *stretch, size_t at, const PrismEncoding *encoding, const PrismFixup *fixup)
{
    PrismField fields[PRISM_MAX_LENGTH];
    unsigned count = prism_encoding_fields(encoding, fields);
    for (const PrismField *field = fields; fixup && field < fields + count; field++) {
        size_t start = stretch_fixup_offset(stretch, fixup), end = at + field->offset + field->size;
        if (start >= end)
            continue;
        if (field->operand >= PRISM_MAX_OPERANDS || start != at + field->offset || fixup->size != field->size)
            return false;
        fixup = stretch_next_fixup(stretch, end);
    }
    return true;
}

/* Returns the instruction's length, or 0 if none stands there. */
static size_t scan_instruction(Disassembler *self, Stretch *stretch, size_t at, size_t boundary)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    size_t length = scan_by_head(self, stretch, at, boundary);
    if (length)
        return length;
    if (!stretch_decode(self, stretch, at, &instruction, &encoding) || at + encoding.length > boundary)
        return 0;
    const PrismFixup *fixup = stretch->fixup_count ? stretch_next_fixup(stretch, at) : NULL;
    bool has_fixup = fixup && stretch_fixup_offset(stretch, fixup) < at + encoding.length;
    if (has_fixup && !suits_fixups(stretch, at, &encoding, fixup))
        return 0;

    Mention mentions[PRISM_MAX_OPERANDS];
    bool reads_alike = !may_hold_address(self, &instruction) && !has_fixup;
    if (reads_alike)
        stretch->notes[at] |= READS_ALIKE;
    else
        mentions_of_instruction(self, stretch, at, &instruction, &encoding, mentions);
    if (!has_fixup && is_near_jump(&instruction, &encoding) &&
        is_close(stretch->address + at, instruction.operands[0].value))
        stretch->notes[at] |= MAY_SHRINK;
    bool is_plain_number = !self->highest || encoding.displacement_size + encoding.immediate_size < 4;
    if (!self->is_relocatable && (reads_alike ? is_plain_number : is_branch(&instruction)))
        learn_head(self, &instruction, &encoding);
    return encoding.length;
}

static size_t scan_data(Disassembler *self, Stretch *stretch, size_t at, size_t boundary)
{
    const PrismFixup *fixup = stretch_data_fixup(stretch, at, boundary);
    stretch->notes[at] |= IS_DATA;
    if (!fixup)
        return 1;
    mention_of_data(self, stretch, fixup, &(Mention){0});
    return fixup->size;
}

bool scan_stretch(Disassembler *self, Stretch *stretch)
{
    for (unsigned i = 0; !stretch->is_code && i < stretch->fixup_count; i++) {
        if (stretch->fixups[i].size)
            mention_of_data(self, stretch, &stretch->fixups[i], &(Mention){0});
    }
    for (size_t at = 0, boundary = 0; stretch->is_code && at < stretch->size;) {
        if (!disassembler_go_on(self, at))
            return false;
        if (at == boundary) {
            for (boundary = self->binary ? at + 1 : stretch->size;
                 boundary < stretch->size && !(stretch->notes[boundary] & IS_BOUNDARY);)
                boundary++;
        }
        stretch->notes[at] |= STARTS_LINE;
        size_t length = stretch->notes[at] & IS_DATA ? 0 : scan_instruction(self, stretch, at, boundary);
        at += length ? length : scan_data(self, stretch, at, boundary);
    }
    stretch->notes[stretch->size] |= STARTS_LINE;
    self->done += stretch->size;
    return true;
}
