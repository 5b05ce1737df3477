/* The first pass: where lines start, and which of them need a label. */
#include "program/disassembly/disassembler.h"

enum {
    /* A near jump is at most 4 bytes longer than a short one, which has 2. So no code shrinks below a third. */
    SURELY_FAR = 3 * 128 + PRISM_MAX_LENGTH,
};

static bool may_shrink(uint64_t address, const PrismInstruction *instruction, const PrismEncoding *encoding)
{
    uint64_t target = instruction->operands[0].value;
    return instruction->operand_count && instruction->operands[0].kind == PRISM_OPERAND_TARGET &&
           encoding->immediate_size > 1 && instruction->mnemonic != PRISM_CALL &&
           instruction->mnemonic != PRISM_XBEGIN && MIN(target - address, address - target) < SURELY_FAR;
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
    if (!stretch_decode(self, stretch, at, &instruction, &encoding) || at + encoding.length > boundary)
        return 0;
    const PrismFixup *fixup = stretch->fixup_count ? stretch_next_fixup(stretch, at) : NULL;
    bool has_fixup = fixup && stretch_fixup_offset(stretch, fixup) < at + encoding.length;
    if (has_fixup && !suits_fixups(stretch, at, &encoding, fixup))
        return 0;

    Mention mentions[PRISM_MAX_OPERANDS];
    uint64_t target = instruction.operands[0].value - stretch->address;
    if (!may_hold_address(self, &instruction) && !has_fixup)
        stretch->notes[at] |= READS_ALIKE;
    else if (instruction.operands[0].kind == PRISM_OPERAND_TARGET && target < stretch->size && !self->is_relocatable)
        stretch->notes[target] |= IS_TARGET; /* all that the commonest mention comes to */
    else
        mentions_of_instruction(self, stretch, at, &instruction, &encoding, mentions);
    if (!has_fixup && may_shrink(stretch->address + at, &instruction, &encoding))
        stretch->notes[at] |= MAY_SHRINK;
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
