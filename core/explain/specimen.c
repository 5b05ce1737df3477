#include "explain/specimen.h"

#include "codec/decode.h"
#include "codec/spell.h"
#include "text/number.h"

const char *specimen_write_bits(char *room, unsigned value, unsigned width)
{
    for (unsigned i = 0; i < width; i++)
        room[i] = '0' + (value >> (width - 1 - i) & 1);
    return room;
}

const char *specimen_join(const Specimen *specimen, const char *first, const char *second)
{
    if (first && second)
        return SAY("%s %s", first, second);
    return first ? first : second;
}

const char *specimen_name(const Specimen *specimen, const char *name)
{
    /* Translators: not a phrase, but the registers and instructions whose names are words of your language. */
    const char *words = C_("names that read as words", "in out");
    return name_is_one_of(name, words) ? SAY(C_("a name that reads as a word", "“%s”"), name) : name;
}

const char *specimen_hex(const Specimen *specimen, unsigned offset, unsigned size)
{
    g_autofree char *hex = prism_hex(specimen->out->bytes + offset, size, TRUE);
    return g_string_chunk_insert(specimen->out->strings, hex);
}

const char *specimen_number(const Specimen *specimen, int64_t value)
{
    char text[PRISM_NUMBER_ROOM + 1];
    *prism_number_write(text, value) = '\0';
    return text[0] == '-' ? SAY("−%s", text + 1) : g_string_chunk_insert(specimen->out->strings, text);
}

const char *specimen_byte_count(const Specimen *specimen, uint64_t count)
{
    return SAY(g_dngettext(GETTEXT_PACKAGE, "%llu byte", "%llu bytes", count), (unsigned long long)count);
}

int64_t specimen_stored_number(const Specimen *specimen, unsigned offset, unsigned size)
{
    const uint8_t *bytes = specimen->out->bytes + offset;
    uint64_t value = bytes[size - 1] & 0x80 ? UINT64_MAX : 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return (int64_t)value;
}

PrismBitGroup *specimen_add(const Specimen *specimen, const char *name, unsigned width, PrismSubject subject,
                            const char *label, const char *meaning)
{
    return prism_explanation_add_group(specimen->out, name, width, subject, label, meaning);
}

unsigned specimen_next_bit(const Specimen *specimen)
{
    if (specimen->out->group_count == 0)
        return 0;
    const PrismBitGroup *last = &specimen->out->groups[specimen->out->group_count - 1];
    return last->first_bit + last->width;
}

unsigned specimen_peek(const Specimen *specimen, unsigned width)
{
    unsigned bit = specimen_next_bit(specimen);
    return specimen->out->bytes[bit / 8] >> (8 - bit % 8 - width) & ((1U << width) - 1);
}

unsigned specimen_operand_with(const Specimen *specimen, PrismRole role)
{
    for (unsigned i = 0; i < specimen->form->operand_count; i++) {
        if (specimen->form->slots[i].role == role)
            return i;
    }
    return PRISM_ANY;
}

bool specimen_has_prefix(const Specimen *specimen, uint8_t byte)
{
    return memchr(specimen->encoding->bytes, byte, specimen->encoding->prefix_count) != NULL;
}

bool specimen_moves_address(const Specimen *specimen, const PrismOperand *memory)
{
    return memory->segment >= (specimen->mode == PRISM_MODE_64 ? PRISM_FS : PRISM_ES) &&
           !specimen_is(specimen, "lea nop");
}

PrismSubject specimen_size_subject(const Specimen *specimen)
{
    const PrismInstruction *instruction = &specimen->instruction;
    unsigned sized = PRISM_ANY;
    for (unsigned i = instruction->operand_count; i-- > 0;) {
        const PrismOperand *operand = &instruction->operands[i];
        if (operand->kind == PRISM_OPERAND_MEMORY && operand->size && operand->size == specimen->form->operand_size)
            return PART(SIZE, i);
        if (operand->kind == PRISM_OPERAND_REGISTER &&
            prism_registers[operand->reg].size == specimen->form->operand_size)
            sized = i;
    }
    return sized == PRISM_ANY ? WHOLE(MNEMONIC) : PART(SIZE, sized);
}

bool name_is_one_of(const char *name, const char *names)
{
    size_t length = strlen(name);
    for (const char *at = names; length > 0 && (at = strstr(at, name)); at += length) {
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    }
    return false;
}

/* Zeros follow the bytes, for a reading that needs more. The end stays where it was, and so does a branch's target. */
static Trial try_bytes(const Specimen *specimen, const uint8_t bytes[PRISM_MAX_LENGTH], unsigned removed)
{
    Trial trial = {TRIAL_INVALID};
    uint64_t address = specimen->out->address + removed;
    if (prism_decode(bytes, PRISM_MAX_LENGTH, specimen->mode, address, &trial.instruction, &trial.encoding) ==
        PRISM_OK) {
        trial.encoding.length += removed;
        bool same = trial.encoding.length == specimen->encoding->length &&
                    prism_same_meaning(&specimen->instruction, specimen->encoding, &trial.instruction, &trial.encoding);
        trial.outcome = same ? TRIAL_SAME : TRIAL_OTHER;
    }
    return trial;
}

Trial specimen_try_xor(const Specimen *specimen, unsigned offset, unsigned mask)
{
    uint8_t bytes[PRISM_MAX_LENGTH] = {0};
    memcpy(bytes, specimen->encoding->bytes, specimen->encoding->length);
    bytes[offset] ^= mask;
    return try_bytes(specimen, bytes, 0);
}

Trial specimen_try_flip(const Specimen *specimen, unsigned bit)
{
    return specimen_try_xor(specimen, bit / 8, 0x80 >> bit % 8);
}

Trial specimen_try_without(const Specimen *specimen, uint8_t prefix)
{
    const PrismEncoding *encoding = specimen->encoding;
    uint8_t bytes[PRISM_MAX_LENGTH] = {0};
    unsigned kept = 0;
    for (unsigned i = 0; i < encoding->length; i++) {
        /* A cancelled REX goes too, or it might come to stand next to the opcode. */
        if (i >= encoding->prefix_count || (encoding->bytes[i] != prefix && encoding->bytes[i] >> 4 != 4))
            bytes[kept++] = encoding->bytes[i];
    }
    return try_bytes(specimen, bytes, encoding->length - kept);
}

const char *specimen_trial_name(const Specimen *specimen, const Trial *trial)
{
    if (trial->instruction.mnemonic != specimen->instruction.mnemonic)
        return specimen_name(specimen, prism_mnemonics[trial->instruction.mnemonic].name);
    return prism_form_name(trial->encoding.form);
}

const char *prism_field_title(PrismFieldKind kind)
{
    static const char *const titles[] = {"", "REX",   "REX2", "VEX",  "XOP", "EVEX",
                                         "", "ModRM", "SIB",  "Disp", "Rel", "Imm"};
    if (kind == PRISM_FIELD_PREFIX)
        return _("Prefix");
    return kind == PRISM_FIELD_OPCODE ? _("Opcode") : titles[kind];
}
