#include "explain/reading.h"

#include "codec/decode.h"
#include "codec/spell.h"
#include "effects/effects.h"
#include "explain/specimen.h"

static const PrismExplanation *piece_at(const PrismReading *reading, unsigned index)
{
    return reading->pieces->pdata[index];
}

static PrismReading *read_again(const PrismExplanation *explanation, const uint8_t *bytes, PrismMode mode)
{
    PrismReading *reading = g_new0(PrismReading, 1);
    reading->mode = mode;
    reading->length = explanation->length;
    memcpy(reading->bytes, bytes, reading->length);
    reading->pieces = g_ptr_array_new_with_free_func((GDestroyNotify)prism_explanation_unref);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned at = 0; at < reading->length;) {
        PrismExplainOptions options = {mode, explanation->syntax, explanation->address + at};
        PrismExplanation *piece = prism_explain(bytes + at, reading->length - at, &options);
        g_autofree char *line = piece->is_spelled ? g_strdup(piece->text) : explanation_as_data(piece);
        g_ptr_array_add(reading->pieces, piece);
        g_strv_builder_add(lines, line);
        g_string_append_printf(text, "%s%s", at ? "; " : "", piece->text);
        at += piece->length;
    }
    reading->lines = g_strv_builder_end(lines);
    reading->text = g_strdup(text->str);
    return reading;
}

/* What the bytes come to, if they are not one whole instruction. */
static char *describe_split(const PrismReading *reading)
{
    const PrismExplanation *first = piece_at(reading, 0);
    if (first->status == PRISM_ERROR_CUT_SHORT)
        return g_strdup_printf(_("The instruction is now longer, so it would swallow bytes of the next one. %s"),
                               first->problem);
    if (first->problem)
        return g_strdup_printf(_("This is no instruction. %s"), first->problem);
    if (reading->pieces->len == 1)
        return NULL;
    const PrismExplanation *last = piece_at(reading, reading->pieces->len - 1);
    g_autofree char *ends =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "The instruction is now %s, and ends after %u byte.",
                                    "The instruction is now %s, and ends after %u bytes.", first->length),
                        first->text, first->length);
    if (!last->problem)
        return g_strdup_printf(_("%s The rest is read as more code: %s."), ends,
                               reading->text + strlen(first->text) + 2);
    if (last->status == PRISM_ERROR_CUT_SHORT)
        return g_strdup_printf(_("%s The rest is read as more code, which runs on into the next line."), ends);
    return g_strdup_printf(_("%s The rest is read as more code, and is not valid."), ends);
}

static bool means_the_same(const PrismExplanation *a, const PrismExplanation *b)
{
    PrismInstruction first, second;
    PrismEncoding first_encoding, second_encoding;
    return prism_decode(a->bytes, a->length, a->mode, a->address, &first, &first_encoding) == PRISM_OK &&
           prism_decode(b->bytes, b->length, b->mode, b->address, &second, &second_encoding) == PRISM_OK &&
           prism_same_meaning(&first, &first_encoding, &second, &second_encoding);
}

static bool has_field(const PrismExplanation *explanation, PrismFieldKind kind)
{
    for (unsigned i = 0; i < explanation->field_count; i++) {
        if (explanation->fields[i].kind == kind && explanation->fields[i].state <= PRISM_FIELD_PLACEHOLDER)
            return true;
    }
    return false;
}

/* The first of the differences between the modes that touches these bytes, or NULL. */
static const char *why_modes_differ(const PrismExplanation *ours, const PrismExplanation *theirs)
{
    if (has_field(ours, PRISM_FIELD_REX))
        return _("Only 64-bit mode has REX prefixes; elsewhere 40 to 4F are inc and dec.");
    if (has_field(ours, PRISM_FIELD_REX2) || has_field(theirs, PRISM_FIELD_REX2))
        return _("Only in 64-bit mode is D5 the prefix REX2; elsewhere it is aad.");
    if (theirs->mode == PRISM_MODE_64 && (theirs->bytes[prism_opcode_offset(&ours->encoding)] & 0xf0) == 0x40 &&
        !ours->encoding.extension_size)
        return _("In 64-bit mode, 40 to 4F are REX prefixes.");
    if (ours->problem || theirs->problem)
        return NULL;
    const PrismForm *our_form = ours->encoding.form, *their_form = theirs->encoding.form;
    if (our_form->space != their_form->space)
        return _("Outside 64-bit mode, C4, C5 and 62 are prefixes only if the next byte starts with 11.");
    bool has_address = false;
    for (unsigned i = 0; i < ours->instruction.operand_count; i++)
        has_address |= ours->instruction.operands[i].kind == PRISM_OPERAND_MEMORY;
    bool has_no_base = ours->encoding.modrm_size && (ours->bytes[prism_modrm_offset(&ours->encoding)] & 0xc7) == 5;
    if (has_address && has_no_base && ours->encoding.address_size > 2 && theirs->encoding.address_size > 2 &&
        MAX(ours->mode, theirs->mode) == PRISM_MODE_64)
        return _("r/m 101 with mod 00 is rip-relative in 64-bit mode, and a plain address elsewhere.");
    bool sizes_differ =
        our_form->operand_size != their_form->operand_size && our_form->operand_size && their_form->operand_size;
    if (has_address && (ours->encoding.address_size == 2) != (theirs->encoding.address_size == 2) &&
        ours->encoding.modrm_size)
        return _("16-bit addresses have a ModRM table of their own, with no SIB byte.");
    if (sizes_differ)
        return has_address ? _("The default sizes of operands and addresses are different.")
                           : _("The default operand size is different.");
    bool addresses_differ = (has_address || prism_implies_address_register(ours->encoding.form)) &&
                            ours->encoding.address_size != theirs->encoding.address_size;
    return addresses_differ ? _("The default address size is different.") : NULL;
}

PrismReading *prism_read_in_mode(const PrismExplanation *explanation, PrismMode mode)
{
    PrismReading *reading = read_again(explanation, explanation->bytes, mode);
    const PrismExplanation *first = piece_at(reading, 0);
    g_autoptr(PrismReading) own = read_again(explanation, explanation->bytes, explanation->mode);
    const char *why = why_modes_differ(explanation, first);
    if (!first->problem && g_str_equal(own->text, reading->text))
        reading->sentence =
            why ? g_strdup_printf(_("Only the text is the same. %s"), why) : g_strdup(_("The same instruction."));
    else if (first->problem)
        reading->sentence = g_strjoin(" ", why ? why : first->problem, why ? first->problem : NULL, NULL);
    else
        reading->sentence = why ? g_strdup(why) : g_strdup(_("These bytes have another meaning there."));
    return reading;
}

static char *describe_flip(const PrismExplanation *explanation, const PrismReading *reading, unsigned bit)
{
    for (unsigned f = 0; f < explanation->field_count; f++) {
        const PrismExplainedField *field = &explanation->fields[f];
        for (unsigned g = 0; g < field->group_count; g++) {
            const PrismBitGroup *group = &field->groups[g];
            if (bit < group->first_bit || bit >= group->first_bit + group->width || !group->shows_name)
                continue;
            unsigned value = group->value ^ 1U << (group->first_bit + group->width - 1 - bit);
            return g_strdup_printf(_("%s.%s went from %s to %s."), field->name, group->name,
                                   BITS(group->value, group->width), BITS(value, group->width));
        }
    }
    return g_strdup_printf(_("%02X became %02X."), explanation->bytes[bit / 8], reading->bytes[bit / 8]);
}

PrismReading *prism_read_flipped(const PrismExplanation *explanation, unsigned bit)
{
    g_return_val_if_fail(bit < 8U * explanation->length, NULL);
    uint8_t bytes[sizeof explanation->bytes];
    memcpy(bytes, explanation->bytes, sizeof bytes);
    bytes[bit / 8] ^= 0x80 >> bit % 8;
    PrismReading *reading = read_again(explanation, bytes, explanation->mode);

    g_autofree char *flip = describe_flip(explanation, reading, bit);
    g_autofree char *result = describe_split(reading);
    if (!result && means_the_same(explanation, piece_at(reading, 0)))
        result = g_strdup(_("The instruction does the same as before."));
    else if (!result)
        result = g_strdup_printf(_("The bytes now mean %s."), reading->text);
    reading->sentence = g_strjoin(" ", flip, result, NULL);
    return reading;
}

void prism_reading_free(PrismReading *reading)
{
    g_ptr_array_unref(reading->pieces);
    g_strfreev(reading->lines);
    g_free(reading->text);
    g_free(reading->sentence);
    g_free(reading);
}
