/* What an operand or an item of data points to, and how that is written. */
#include "program/disassembly/disassembler.h"

#include "habits/comment.h"
#include "text/number.h"

/* No label can stand within an item that has a fixup. */
static size_t find_item(const Stretch *stretch, size_t at)
{
    for (size_t start = at - MIN(at, sizeof(uint64_t) - 1); start < at; start++) {
        const PrismFixup *fixup = stretch_data_fixup(stretch, start, stretch->size);
        if (fixup && start + fixup->size > at)
            return start;
    }
    return at;
}

static Mention mention_line(Disassembler *self, const Stretch *stretch, uint64_t meant)
{
    size_t at = stretch->is_code ? meant - stretch->address : find_item(stretch, meant - stretch->address);
    uint64_t address = stretch->address + at;
    if (!stretch->is_code && !(stretch->notes[at] & HAS_NAME) && at < stretch->size && !self->out) {
        g_autofree char *name = g_strdup_printf("data_%" G_GINT64_MODIFIER "x", address);
        labels_add(self, name, address, LABEL_IN_TEXT);
        stretch->notes[at] |= HAS_NAME;
    }
    if (stretch->notes[at] & HAS_NAME)
        return (Mention){labels_at(self, address), .address = meant, meant - address};
    stretch->notes[at] |= IS_TARGET;
    return (Mention){.stretch = stretch, address};
}

static Mention mention_outside(Disassembler *self, uint64_t address)
{
    TextLabel *known = labels_at(self, address);
    PrismReferent referent = known ? (PrismReferent){0} : prism_binary_name_at(self->binary, address);
    if (referent.kind == PRISM_REFERS_TO_NOTHING || referent.kind == PRISM_REFERS_TO_SECTION ||
        (referent.function && referent.function->is_unnamed && !prism_binary_object(self->binary)->file))
        return (Mention){known, .address = address};

    const PrismObjectFile *file = prism_binary_object(self->binary)->file;
    g_autofree char *slot = referent.kind != PRISM_REFERS_TO_SLOT     ? NULL
                            : file && file->format == PRISM_FORMAT_PE ? g_strconcat("__imp_", referent.name, NULL)
                                                                      : g_strconcat(referent.name, "@got", NULL);
    const char *name = slot                                    ? slot
                       : referent.kind == PRISM_REFERS_TO_STUB ? prism_binary_function_at(self->binary, address)->name
                                                               : referent.name;
    /* A range may end within its function. */
    TextLabel *label = labels_at(self, referent.address);
    if (!label && stretches_at(self, referent.address))
        return (Mention){.address = address};
    return (Mention){label ? label : labels_add(self, name, referent.address, LABEL_OUTSIDE), .address = address,
                     referent.offset};
}

/* For a field that holds its final value. Before linking, that can only lead into the same section. */
static Mention mention_address(Disassembler *self, const Stretch *from, uint64_t address)
{
    if (address - from->address < from->size)
        return mention_line(self, from, address);
    bool is_near =
        self->binary && (!self->is_relocatable || prism_binary_section_at(self->binary, address) == from->section);
    const Stretch *other = !is_near               ? NULL
                           : self->is_relocatable ? stretches_require(self, address)
                                                  : stretches_at(self, address);
    if (other)
        return mention_line(self, other, address);
    /* The first pass only has to know whether the end needs a label. */
    bool is_asked = self->out || self->is_relocatable || address - from->address == from->size;
    Mention outside = is_near && is_asked ? mention_outside(self, address) : (Mention){.address = address};
    return !outside.label && address - from->address == from->size ? mention_line(self, from, address) : outside;
}

static Mention mention_external(Disassembler *self, const char *name, int64_t offset)
{
    return (Mention){labels_add(self, name ? name : "absolute", 0, LABEL_EXTERNAL), .offset = offset};
}

static Mention mention_referent(Disassembler *self, const PrismSection *from, PrismReferent referent)
{
    if (referent.kind == PRISM_REFERS_TO_EXTERNAL && referent.function &&
        g_str_equal(referent.function->name, referent.name))
        referent.address = referent.function->address;
    else if (referent.kind == PRISM_REFERS_TO_EXTERNAL || referent.kind == PRISM_REFERS_TO_NOTHING)
        return mention_external(self, referent.name, referent.offset);

    uint64_t meant = referent.address + referent.offset;
    const PrismSection *section = prism_binary_section_at(self->binary, referent.address);
    bool is_within = section && meant - section->address < section->size;
    bool goes_by_place =
        referent.kind == PRISM_REFERS_TO_SECTION || (referent.function && referent.offset && section != from);
    uint64_t place = goes_by_place && is_within ? meant : referent.address;
    const Stretch *stretch = stretches_require(self, place);
    /* In the second pass, a name may have come into the text that had no room in the first. */
    if (!stretch || (!goes_by_place && !(stretch->notes[place - stretch->address] & HAS_NAME)))
        return mention_external(self, referent.name, referent.offset);

    Mention mention = goes_by_place
                          ? mention_line(self, stretch, place)
                          : (Mention){labels_add(self, referent.name, place, LABEL_IN_TEXT), .address = place};
    mention.offset += meant - place;
    return mention;
}

static Mention mention_fixup(Disassembler *self, const Stretch *from, const PrismFixup *fixup, unsigned to_end)
{
    PrismReferent referent = prism_binary_name_of_fixup(self->binary, fixup, to_end);
    PrismRelocationKind kind = fixup->type->kind;
    const char *suffix =
        kind == PRISM_PUTS_STUB_DISTANCE || kind == PRISM_PUTS_GOT_DISTANCE ? NULL : fixup->type->suffix;
    /* The assembler cannot work these out, so it must not know the name's address. */
    bool stays_open = kind >= PRISM_PUTS_IMAGE_OFFSET || kind == PRISM_PUTS_GOT_DISTANCE;
    Mention mention = stays_open ? mention_external(self, referent.name, referent.offset)
                                 : mention_referent(self, from->section, referent);
    mention.suffix = suffix;
    if (!suffix && fixup->is_relative && mention.label && mention.label->place == LABEL_IN_TEXT &&
        prism_binary_section_at(self->binary, mention.label->address) == from->section) {
        mention.label->is_relocated = true;
        mention.suffix = mention.label->is_reached_directly ? "plt" : NULL;
    }
    return mention;
}

/* In a program that is linked for one place, a number that is moved or pushed is an address if it hits a name or a
 * string. So is a displacement. */
static Mention mention_number(Disassembler *self, const PrismInstruction *instruction, const PrismOperand *operand)
{
    uint64_t address = self->options->mode == PRISM_MODE_32 ? (uint32_t)operand->value : (uint64_t)operand->value;
    bool is_memory = operand->kind == PRISM_OPERAND_MEMORY;
    PrismMnemonic mnemonic = instruction->mnemonic;
    if (address < self->lowest || address >= self->highest || operand->segment >= PRISM_FS ||
        !(is_memory || mnemonic == PRISM_MOV || mnemonic == PRISM_MOVABS || mnemonic == PRISM_PUSH))
        return (Mention){0};
    PrismReferent referent = prism_binary_name_at(self->binary, address);
    if (!referent.kind || referent.kind == PRISM_REFERS_TO_SECTION ||
        (referent.offset && (!is_memory || referent.function)))
        return (Mention){.address = address};
    const Stretch *stretch = stretches_at(self, address);
    return stretch ? mention_line(self, stretch, address) : mention_outside(self, address);
}

static unsigned mention_fixups(Disassembler *self, const Stretch *stretch, size_t at,
                               const PrismInstruction *instruction, const PrismEncoding *encoding, Mention *mentions)
{
    PrismField fields[PRISM_MAX_LENGTH];
    unsigned count = prism_encoding_fields(encoding, fields);
    unsigned relocated = 0;
    for (const PrismField *field = fields; field < fields + count; field++) {
        const PrismFixup *fixup =
            field->operand < PRISM_MAX_OPERANDS ? stretch_next_fixup(stretch, at + field->offset) : NULL;
        if (!fixup || stretch_fixup_offset(stretch, fixup) != at + field->offset)
            continue;
        Mention *mention = &mentions[field->operand];
        bool is_relative = operand_is_relative(&instruction->operands[field->operand]);
        *mention = mention_fixup(self, stretch, fixup, is_relative ? encoding->length - field->offset : 0);
        if (fixup->is_relative && !is_relative) {
            mention->offset -= field->offset;
            mention->origin = fixup->type->kind == PRISM_PUTS_GOT_DISTANCE ? FROM_HERE_TO_GOT : FROM_HERE;
        }
        relocated |= 1 << field->operand;
    }
    return relocated;
}

unsigned mentions_of_instruction(Disassembler *self, const Stretch *stretch, size_t at,
                                 const PrismInstruction *instruction, const PrismEncoding *encoding,
                                 Mention mentions[PRISM_MAX_OPERANDS])
{
    unsigned relocated = stretch->fixup_count ? mention_fixups(self, stretch, at, instruction, encoding, mentions) : 0;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const PrismOperand *operand = &instruction->operands[i];
        if (relocated >> i & 1)
            continue;
        if (operand_is_relative(operand)) {
            uint64_t from = operand->kind == PRISM_OPERAND_TARGET ? 0 : stretch->address + at + encoding->length;
            mentions[i] = mention_address(self, stretch, from + operand->value);
            if (mentions[i].label)
                mentions[i].label->is_reached_directly = true;
        } else {
            mentions[i] = self->highest && operand->kind != PRISM_OPERAND_REGISTER
                              ? mention_number(self, instruction, operand)
                              : (Mention){0};
        }
    }
    return relocated;
}

static GArray *list_data_bases(const Disassembler *self)
{
    const PrismObject *object = prism_binary_object(self->binary);
    GArray *bases = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (unsigned i = 0; i < object->fixups->len; i++) {
        const PrismFixup *fixup = &g_array_index(object->fixups, PrismFixup, i);
        if (!prism_object_section(object, fixup->section)->executable)
            continue;
        PrismReferent referent = prism_binary_name_of_fixup(self->binary, fixup, fixup->size);
        uint64_t address = referent.address + referent.offset;
        if (referent.kind == PRISM_REFERS_TO_DATA || referent.kind == PRISM_REFERS_TO_SECTION)
            g_array_append_val(bases, address);
    }
    g_array_sort(bases, disassembler_compare_addresses);
    return bases;
}

/* An entry of a jump table is the distance from the table to a case. The file says only how far the case is from the
 * entry, less the entry's place in the table. The table starts where code last points. */
static bool find_table(Disassembler *self, const Stretch *stretch, uint64_t entry, uint64_t *table)
{
    if (!self->data_bases)
        self->data_bases = list_data_bases(self);
    unsigned count = disassembler_count_up_to(self->data_bases, entry);
    *table = count ? g_array_index(self->data_bases, uint64_t, count - 1) : 0;
    return count && *table >= stretch->address && !stretch->is_code;
}

Mention mention_of_data(Disassembler *self, const Stretch *stretch, const PrismFixup *fixup, Mention *base)
{
    uint64_t entry = stretch->address + stretch_fixup_offset(stretch, fixup), table;
    PrismFixup from_table = *fixup;
    *base = (Mention){0};
    if (fixup->is_relative && !fixup->type->suffix && find_table(self, stretch, entry, &table)) {
        from_table.addend -= entry - table;
        *base = mention_line(self, stretch, table);
    }
    Mention mention = mention_fixup(self, stretch, &from_table, 0);
    mention.origin = fixup->is_relative && !base->label ? FROM_HERE : FROM_ZERO;
    return mention;
}

void mention_append(Disassembler *self, GString *out, const Mention *mention)
{
    int64_t offset = mention->offset;
    if (mention->label) {
        g_string_append(out, mention->label->spelling);
    } else {
        size_t at = mention->address - mention->stretch->address;
        for (; mention->stretch->is_code && !(mention->stretch->notes[at] & STARTS_LINE); at--)
            offset++;
        labels_append_use(self, out, mention->stretch, at);
    }
    if (mention->suffix)
        g_string_append(g_string_append_c(out, '@'), mention->suffix);
    if (offset) {
        char number[PRISM_NUMBER_ROOM];
        g_string_append(out, offset > 0 ? "+" : "");
        g_string_append_len(out, number, prism_number_write(number, offset) - number);
    }
    /* GNU as counts the GOT's distance from the instruction without being told, and NASM from the section's start. */
    if (mention->origin == FROM_HERE)
        g_string_append(out, disassembler_is_gnu(self) ? "-." : "-$");
    else if (mention->origin == FROM_HERE_TO_GOT && !disassembler_is_gnu(self))
        g_string_append(out, "+$$-$");
}

void mentions_append_held(Disassembler *self, const Stretch *stretch, size_t at, size_t size)
{
    size_t start = self->out->len, count = 0, end = at + size;
    bool holds_any = false;
    for (const PrismFixup *fixup; (fixup = stretch_next_fixup(stretch, at)); count++) {
        size_t offset = stretch_fixup_offset(stretch, fixup);
        if (offset + fixup->size > end)
            break;
        int64_t held = prism_load_signed(stretch->bytes + offset, fixup->size);
        char number[PRISM_NUMBER_ROOM];
        if (!count)
            comment_begin(self);
        g_string_append(self->out, count ? ", " : PRISM_LAYOUT_HOLDS " ");
        g_string_append_len(self->out, number, prism_number_write(number, held) - number);
        holds_any |= held != 0;
        at = offset + MAX(fixup->size, 1);
    }
    if (!holds_any)
        g_string_truncate(self->out, start);
}
