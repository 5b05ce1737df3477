/* The second pass: a line for each instruction. */
#include "program/disassembly/disassembler.h"

#include "text/printer.h"

#include <glib/gi18n-lib.h>

enum {
    INDENT = 4,
    MOST_SHRINKING = 4, /* a near jump is at most so much longer than a short one */
};

/* The assembler starts with every jump short. One that is out of reach only because it, or one that it passes, is near
 * would stay short. */
static bool could_stay_short(const Stretch *stretch, size_t end, size_t target)
{
    int64_t distance = MAX(end, target) - MIN(end, target);
    for (size_t at = MIN(end, target); at < MAX(end, target); at++)
        distance -= stretch->notes[at] & MAY_SHRINK ? MOST_SHRINKING : 0;
    return distance <= (target < end ? -INT8_MIN : INT8_MAX);
}

/* Gives the instruction the hints that its bytes need once its values are written as the mentions say. */
static bool spell(const Disassembler *self, const PrismPrintOptions *print, PrismInstruction *instruction,
                  const PrismEncoding *encoding, const Mention *mentions)
{
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        PrismOperand *operand = &instruction->operands[i];
        if (operand->kind == PRISM_OPERAND_MEMORY && operand_is_relative(operand)) {
            operand->value = print->address + encoding->length + operand->value;
            operand->flags |= PRISM_VALUE_IS_ADDRESS;
        } else if (operand->kind != PRISM_OPERAND_TARGET && mention_has_label(&mentions[i])) {
            operand->flags |= PRISM_VALUE_IS_SYMBOLIC;
        }
    }
    const PrismProgram *in = self->options->in;
    return (!in || prism_program_line_allows(in, self->options->line, instruction, encoding)) &&
           prism_spell_like(print->assembler, instruction, encoding, print->address);
}

static void settle_branch(const Stretch *stretch, size_t at, PrismInstruction *instruction,
                          const PrismEncoding *encoding, const Mention *mention, bool is_relocated)
{
    uint64_t target = instruction->operands[0].value - stretch->address;
    if (is_relocated && encoding->immediate_size == 1)
        instruction->operands[0].size = 1;
    else if (is_relocated && encoding->immediate_size == (encoding->mode == PRISM_MODE_16 ? 2 : 4))
        instruction->hints.displacement_size = 0; /* a branch to an unknown place is near without being asked */
    else if (stretch->notes[at] & MAY_SHRINK && mention_has_label(mention) && target <= stretch->size &&
             could_stay_short(stretch, at + encoding->length, target))
        instruction->hints.displacement_size = encoding->immediate_size;
}

/* Only an address that is taken can be that of a string; one that is read from holds numbers. */
static void append_meaning(Disassembler *self, const PrismInstruction *instruction, const PrismOperand *operand,
                           const Mention *mention)
{
    bool is_taken = operand->kind == PRISM_OPERAND_IMMEDIATE || instruction->mnemonic == PRISM_LEA;
    bool has_address = mention->label ? mention->label->place != LABEL_EXTERNAL : !self->is_relocatable;
    uint64_t address = mention->label ? mention->label->address + mention->offset : mention->address;
    const char *string =
        self->binary && is_taken && has_address && address ? prism_binary_string_at(self->binary, address) : NULL;
    if (!mention_has_label(mention) && operand->flags & PRISM_VALUE_IS_ADDRESS && disassembler_is_gnu(self) &&
        !self->options->fragment) {
        comment_begin(self);
        g_string_append_printf(self->out, "0x%" G_GINT64_MODIFIER "x", address);
    }
    if (string)
        comment_append_string(self, string);
    else if (mention->label && mention->label->meaning)
        comment_append(self, mention->label->meaning);
}

static void append_instruction(Disassembler *self, const Stretch *stretch, size_t at)
{
    PrismInstruction instruction;
    PrismEncoding encoding;
    Mention mentions[PRISM_MAX_OPERANDS] = {0};
    stretch_decode(self, stretch, at, &instruction, &encoding);
    unsigned relocated = stretch->notes[at] & READS_ALIKE
                             ? 0
                             : mentions_of_instruction(self, stretch, at, &instruction, &encoding, mentions);
    const PrismProgram *in = self->options->in;
    PrismPrintOptions print = {
        self->syntax, self->options->mode, stretch->address + at, .mnemonic_width = MNEMONIC_WIDTH,
        .assembler = in ? prism_program_line_assembler(in, self->options->line) : PRISM_ASSEMBLER_GNU};
    if (!spell(self, &print, &instruction, &encoding, mentions)) {
        prism_append_data(self->out, encoding.bytes, encoding.length, self->syntax);
        comment_begin(self);
        print.mnemonic_width = 0;
    }

    bool is_branch = instruction.operand_count && instruction.operands[0].kind == PRISM_OPERAND_TARGET;
    if (is_branch)
        settle_branch(stretch, at, &instruction, &encoding, mentions, relocated);
    print.absolute_targets = is_branch
                                 ? self->has_origin && encoding.immediate_size > 1 && !(stretch->notes[at] & MAY_SHRINK)
                                 : !self->options->fragment && !self->is_relocatable;
    for (unsigned i = 0; i < instruction.operand_count; i++) {
        if (!mention_has_label(&mentions[i]))
            continue;
        mention_append(self, g_string_truncate(self->values[i], 0), &mentions[i]);
        print.values[i] = self->values[i]->str;
    }
    prism_print(self->out, &instruction, &print, NULL);
    if (relocated)
        mentions_append_held(self, stretch, at, encoding.length);
    for (unsigned i = 0; i < instruction.operand_count && !(stretch->notes[at] & READS_ALIKE); i++)
        append_meaning(self, &instruction, &instruction.operands[i], &mentions[i]);
}

static bool is_plain_call(const uint8_t *bytes, size_t size)
{
    return size == 5 && bytes[0] == 0xe8;
}

static uint64_t load_bytes(const uint8_t *bytes, size_t count)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return count < sizeof word ? GUINT64_FROM_LE(word) & ((UINT64_C(1) << 8 * count) - 1) : GUINT64_FROM_LE(word);
}

/* Most of a program's instructions have come before, and their text is copied. */
static void repeat_instruction(Disassembler *self, const Stretch *stretch, size_t at, size_t size)
{
    const uint64_t mixer = UINT64_C(0x9e3779b97f4a7c15); /* 2^64 over the golden ratio */
    const uint8_t *bytes = stretch->bytes + at;
    uint64_t key[2] = {load_bytes(bytes, size), load_bytes(bytes + 8, size - MIN(size, 8)) | (uint64_t)size << 56};
    if (is_plain_call(bytes, size)) {
        key[1] ^= (uint64_t)bytes[0] << 48;
        key[0] = stretch->address + at + size + prism_load_signed(bytes + 1, 4);
    }
    PrintedInstruction *earlier = &self->printed[((key[0] ^ key[1] * mixer) * mixer) >> (64 - PRINTED_BITS)];
    GString *out = self->out;
    size_t start = out->len;
    if (earlier->key[0] == key[0] && earlier->key[1] == key[1] && start + sizeof earlier->text < out->allocated_len) {
        memcpy(out->str + start, earlier->text, sizeof earlier->text);
        out->str[out->len += earlier->text_length] = '\0';
        return;
    }
    append_instruction(self, stretch, at);
    if (out->len - start <= sizeof earlier->text) {
        *earlier = (PrintedInstruction){{key[0], key[1]}, .text_length = out->len - start};
        memcpy(earlier->text, out->str + start, earlier->text_length);
    }
}

/* Returns how many bytes lie before the next line's, and gathers what is noted of them. */
static size_t measure_line(const uint8_t *notes, uint8_t *all)
{
    const uint64_t in_each_byte = UINT64_C(0x0101010101010101);
    uint64_t starts = load_bytes(notes + 1, 8) & in_each_byte * STARTS_LINE;
    size_t size = starts ? 1 + __builtin_ctzll(starts) / 8 : 9;
    uint64_t gathered = load_bytes(notes, size);
    for (size_t at = 8; !starts && (at == 8 || !(notes[at] & STARTS_LINE)); size = ++at)
        gathered |= notes[at];
    for (unsigned shift = 32; shift >= 8; shift /= 2)
        gathered |= gathered >> shift;
    *all = gathered;
    return size;
}

/* A jump to a line without a name is its mnemonic and a label, unless its length must be asked for. The mnemonic's
 * text is kept from the first jump with that opcode. */
static bool repeat_jump(Disassembler *self, const Stretch *stretch, size_t at, size_t size)
{
    const uint8_t *bytes = stretch->bytes + at;
    bool is_short = size == 2 && (bytes[0] >> 4 == 7 || bytes[0] == 0xeb);
    bool is_near = (size == 5 && bytes[0] == 0xe9) || (size == 6 && bytes[0] == 0x0f && bytes[1] >> 4 == 8);
    if ((!is_short && !is_near) || self->is_relocatable || self->options->mode != PRISM_MODE_64 || self->options->in ||
        stretch->notes[at] & (MAY_SHRINK | READS_ALIKE))
        return false;
    size_t distance_size = is_short ? 1 : 4;
    uint64_t target = at + size + prism_load_signed(bytes + size - distance_size, distance_size);
    if (target >= stretch->size || (stretch->notes[target] & (STARTS_LINE | HAS_NAME)) != STARTS_LINE)
        return false;
    char *head = self->jump_heads[bytes[size - distance_size - 1]];
    size_t start = self->out->len;
    if (*head) {
        labels_append_use(self, g_string_append_len(self->out, head, sizeof *self->jump_heads), stretch, target);
    } else {
        append_instruction(self, stretch, at);
        memcpy(head, self->out->str + start, sizeof *self->jump_heads);
    }
    return true;
}

/* A call of a name reads alike wherever it stands. */
static bool can_repeat(const Disassembler *self, const Stretch *stretch, size_t at, size_t size)
{
    if (at + 2 * sizeof(uint64_t) > stretch->size)
        return false;
    if (!is_plain_call(stretch->bytes + at, size) || self->is_relocatable || self->options->mode != PRISM_MODE_64)
        return stretch->notes[at] & READS_ALIKE;
    uint64_t target = at + size + prism_load_signed(stretch->bytes + at + 1, 4);
    return target < stretch->size ? stretch->notes[target] & HAS_NAME
                                  : self->binary && labels_at(self, stretch->address + target);
}

static void append_remark(Disassembler *self, uint64_t address)
{
    const PrismRemark *remark = stretches_remark_at(self, address);
    if (remark->is_marked)
        self->marked_at = self->out->len;
    if (remark->text)
        comment_append(self, remark->text);
}

/* A linked program's code holds its final values, but for those that depend on where the system puts it. */
static void append_loaded_fixup(Disassembler *self, const PrismFixup *fixup)
{
    if (fixup->state == PRISM_FIXUP_BOUND && fixup->type->kind != PRISM_PUTS_SEGMENT)
        return;
    const PrismName *symbol = prism_object_symbol(prism_binary_object(self->binary), fixup->symbol);
    g_autofree char *text = fixup->type->kind == PRISM_PUTS_SEGMENT
                                ? g_strdup(_("a segment: DOS adds the one at which it loads the program"))
                                : g_strdup_printf(_("the loader puts %s here"), fixup->type->formula);
    comment_append(self, text);
    if (symbol)
        comment_append(self, symbol->name);
}

static void append_indent(GString *out)
{
    if (out->len + INDENT >= out->allocated_len)
        g_string_set_size(out, out->len + INDENT)->len -= INDENT;
    memcpy(out->str + out->len, "    ", INDENT + 1);
    out->len += INDENT;
}

bool code_append_stretch(Disassembler *self, const Stretch *stretch)
{
    unsigned loaded_count = 0;
    const PrismFixup *loaded = self->binary && !self->is_relocatable
                                   ? prism_binary_fixups(self->binary, stretch->address, stretch->size, &loaded_count)
                                   : NULL;
    for (size_t at = 0, size = 0; at < stretch->size; at += size) {
        if (!disassembler_go_on(self, at))
            return false;
        uint8_t notes = stretch->notes[at];
        size = stretch->is_code ? measure_line(stretch->notes + at, &notes) : 1;
        if (notes & (HAS_NAME | IS_TARGET))
            labels_append_definition(self, stretch, at);
        append_indent(self->out);
        if (!stretch->is_code || stretch->notes[at] & IS_DATA)
            size = data_append(self, stretch, at);
        else if (can_repeat(self, stretch, at, size))
            repeat_instruction(self, stretch, at, size);
        else if (!repeat_jump(self, stretch, at, size))
            append_instruction(self, stretch, at);
        for (; loaded_count && stretch_fixup_offset(stretch, loaded) < at + size; loaded_count--)
            append_loaded_fixup(self, loaded++);
        for (size_t i = at; self->remarks && i < at + size; i++) {
            if (stretch->notes[i] & HAS_REMARK)
                append_remark(self, stretch->address + i);
        }
        g_string_append_c(self->out, '\n');
    }
    if (stretch->notes[stretch->size] & IS_TARGET)
        labels_append_definition(self, stretch, stretch->size);
    self->done += stretch->size;
    return true;
}
