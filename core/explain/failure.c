/* Bytes that are no instruction: how far they could be read, and what is wrong there. */
#include "explain/specimen.h"

#include "codec/decode.h"

char *explanation_as_data(const PrismExplanation *explanation)
{
    GString *text = g_string_new(prism_syntax_is_gnu(explanation->syntax) ? ".byte" : "db");
    for (unsigned i = 0; i < explanation->length; i++)
        g_string_append_printf(text, "%s 0x%02x", i ? "," : "", explanation->bytes[i]);
    return g_string_free(text, FALSE);
}

static bool is_after_rex2(const PrismEncoding *encoding)
{
    return encoding->extension_size && prism_extension_kind(encoding) == PRISM_FIELD_REX2;
}

static const char *why_cut_short(const Specimen *specimen)
{
    const PrismEncoding *encoding = specimen->encoding;
    unsigned length = specimen->out->length;
    unsigned displacement = prism_displacement_offset(encoding);
    unsigned end = displacement + encoding->displacement_size;
    if (length < prism_opcode_offset(encoding))
        return SAY(_("The bytes end inside the %s prefix, which takes %s."),
                   prism_field_title(prism_extension_kind(encoding)),
                   specimen_byte_count(specimen, encoding->extension_size));
    if (length == prism_opcode_offset(encoding))
        return _("The bytes end after a prefix, where an opcode must follow.");
    if (length < prism_modrm_offset(encoding))
        return _("The bytes end after an escape, where the rest of the opcode must follow.");
    if (length == prism_modrm_offset(encoding) && encoding->modrm_size)
        return _("The bytes end after the opcode, which needs a ModRM byte.");
    if (length < displacement)
        return _("The bytes end after ModRM, whose r/m 100 asks for a SIB byte.");
    if (length < end)
        return SAY(_("The bytes end too soon: the address needs a displacement of %s."),
                   specimen_byte_count(specimen, encoding->displacement_size));
    if (!specimen->form || specimen->form->map == PRISM_MAP_3DNOW)
        return _("The bytes end before the last one, where 3DNow! keeps its opcode.");
    const char *size = specimen_byte_count(specimen, encoding->immediate_size);
    if (specimen->form->slots[0].role == PRISM_ROLE_RELATIVE)
        return SAY(_("The bytes end too soon: this form of %s needs a distance of %s."), specimen->mnemonic, size);
    return SAY(_("The bytes end too soon: this form of %s needs an immediate of %s."), specimen->mnemonic, size);
}

static const char *why_wrong_mode(const Specimen *specimen)
{
    const PrismEncoding *encoding = specimen->encoding;
    const char *opcode = specimen_hex(specimen, prism_opcode_offset(encoding), encoding->opcode_size);
    /* Without its prefixes, some of which the other mode might not know, and with room for longer operands. */
    unsigned start = encoding->extension_size == 1 ? prism_opcode_offset(encoding) : 0;
    uint8_t bytes[PRISM_MAX_LENGTH] = {0};
    memcpy(bytes, specimen->out->bytes + start, specimen->out->length - start);
    PrismInstruction other;
    PrismEncoding other_encoding;
    PrismMode other_mode = specimen->mode == PRISM_MODE_64 ? PRISM_MODE_32 : PRISM_MODE_64;
    if (prism_decode(bytes, sizeof bytes, other_mode, 0, &other, &other_encoding) != PRISM_OK)
        return SAY(_("Opcode %s does not exist like this in %u-bit mode."), opcode, specimen->mode);
    const char *name = prism_form_name(other_encoding.form);
    if (specimen->mode == PRISM_MODE_64)
        return SAY(_("Opcode %s is %s in 16- and 32-bit mode, but 64-bit mode dropped it."), opcode, name);
    return SAY(_("Opcode %s is %s here, which exists only in 64-bit mode."), opcode, name);
}

static const char *why_unknown(const Specimen *specimen, unsigned at)
{
    const PrismEncoding *encoding = specimen->encoding;
    const char *prefix = encoding->extension_size ? prism_field_title(prism_extension_kind(encoding)) : "";
    unsigned start = prism_opcode_offset(encoding);
    unsigned byte = specimen->out->bytes[at];
    if (at < start)
        return SAY(_("This %s prefix selects opcode map %u, which has no instructions."), prefix,
                   byte & (encoding->extension_size == 4 ? 7 : 31));
    const char *opcode = specimen_hex(specimen, start, encoding->opcode_size);
    if (at == prism_modrm_offset(encoding) && encoding->modrm_size) {
        if (encoding->extension_size > 1 || (encoding->prefix_count && encoding->opcode_size > 1))
            return SAY(_("After these prefixes, opcode %s has no instruction for ModRM %02X: mod %s with reg %s."),
                       opcode, byte, BITS(byte >> 6, 2), BITS(byte >> 3 & 7, 3));
        return byte >> 6 == 3 ? SAY(_("Opcode %s has no instruction for ModRM %02X: a register (mod 11) with reg %s."),
                                    opcode, byte, BITS(byte >> 3 & 7, 3))
                              : SAY(_("Opcode %s has no instruction for ModRM %02X: memory (mod %s) with reg %s."),
                                    opcode, byte, BITS(byte >> 6, 2), BITS(byte >> 3 & 7, 3));
    }
    if (at > prism_modrm_offset(encoding))
        return SAY(_("The last byte is the 3DNow! opcode, and %02X is none."), byte);
    if (is_after_rex2(encoding))
        return SAY(_("No instruction has opcode %s in the map that REX2 chooses, with these prefixes. No further "
                     "prefix or escape may follow REX2."),
                   opcode);
    if (encoding->extension_size > 1)
        return SAY(_("No instruction has opcode %s with the map, pp, L and W of this %s prefix."), opcode, prefix);
    return encoding->prefix_count ? SAY(_("No instruction has opcode %s with these prefixes."), opcode)
                                  : SAY(_("No instruction has opcode %s by itself."), opcode);
}

static const char *why_bad_prefix(const Specimen *specimen, unsigned byte)
{
    const PrismEncoding *encoding = specimen->encoding;
    if (is_after_rex2(encoding) && byte == 0xd5)
        return SAY(_("APX does not allow REX2 before opcode %s."),
                   specimen_hex(specimen, prism_opcode_offset(encoding), encoding->opcode_size));
    if (is_after_rex2(encoding) && byte >> 4 == 4)
        return SAY(_("%02X is a REX prefix, which may not come right before REX2."), byte);
    if (encoding->extension_size > 1 && !is_after_rex2(encoding))
        return SAY(_("%02X may not come before %s, which has its own bits for REX, 66, F2 and F3, and allows no lock."),
                   byte, prism_field_title(prism_extension_kind(encoding)));
    if (byte != 0xf0 || !specimen->form)
        return SAY(_("Opcode %s is an instruction by itself, but not after %02X."),
                   specimen_hex(specimen, prism_opcode_offset(encoding), encoding->opcode_size), byte);
    if (specimen->form->flags & PRISM_FORM_LOCK)
        return SAY(_("F0 is lock, which needs a destination in memory; this form of %s has a register."),
                   specimen->mnemonic);
    return SAY(_("F0 is lock, which is not allowed before this form of %s."), specimen->mnemonic);
}

/* The last byte of an EVEX for integers: 0 0 0 ND V4 NF 0 0. */
static const char *why_reserved_without_vectors(const Specimen *specimen, unsigned byte)
{
    if (byte >> 5)
        return _("With no vectors, there is no z or L′L: the top three bits of EVEX’s last byte must be 000.");
    if (!specimen->form)
        return SAY(_("Opcode %s of map 4 has no such instruction with ND %u."),
                   specimen_hex(specimen, prism_opcode_offset(specimen->encoding), 1), byte >> 4 & 1);
    if (byte & 3)
        return _("With no vectors, there is no mask: the low two bits of EVEX’s last byte must be 00.");
    return SAY(_("This form of %s has no register in vvvv, so EVEX.V4 must be stored as 1."), specimen->mnemonic);
}

static const char *why_reserved(const Specimen *specimen, unsigned at)
{
    unsigned place = at - specimen->encoding->prefix_count;
    unsigned byte = specimen->out->bytes[at];
    bool is_evex = specimen->encoding->extension_size == 4;
    bool has_x4 = is_evex && place == 2 && !(byte & 4);
    if (is_evex && (place == 1 || has_x4) && specimen->mode != PRISM_MODE_64)
        return SAY(_("EVEX.%s asks for one of r16 to r31, which %u-bit mode does not have."), has_x4 ? "X4" : "B4",
                   specimen->mode);
    if (has_x4 && specimen->out->bytes[prism_modrm_offset(specimen->encoding)] >> 6 == 3)
        return _("EVEX.X4 extends an index. With a register in r/m there is none, and it must be stored as 1.");
    if (is_evex && place == 3 && specimen->mode == PRISM_MODE_64 &&
        (!specimen->form || specimen->form->flags & PRISM_FORM_PROMOTED))
        return why_reserved_without_vectors(specimen, byte);
    if (place < 3)
        return SAY(_("This form of %s has no register in vvvv, so those bits must be 1111."), specimen->mnemonic);
    if (!(byte & 8) && specimen->mode != PRISM_MODE_64)
        return SAY(_("EVEX.V′ asks for a register from 16 on, which %u-bit mode does not have."), specimen->mode);
    return byte & 8 || specimen->form->operand_in[PRISM_ROLE_VVVV] != PRISM_ANY || specimen->form->vector_index
               ? _("EVEX.L′L is 11, which is no vector length.")
               : SAY(_("This form of %s has no register in vvvv, so EVEX.V′ must be stored as 1."), specimen->mnemonic);
}

static const char *why_bad_mask(const Specimen *specimen, unsigned byte)
{
    bool has_mask = byte & 7;
    if (!has_mask && specimen->form->flags & PRISM_FORM_NEEDS_MASK)
        return SAY(_("%s needs a mask, but EVEX.aaa is 000."), specimen->mnemonic);
    if (has_mask && !(specimen->form->flags & PRISM_FORM_MASK))
        return SAY(_("This form of %s takes no mask, so EVEX.aaa must be 000."), specimen->mnemonic);
    return has_mask
               ? SAY(_("This form of %s cannot zero the elements left out, so EVEX.z must be 0."), specimen->mnemonic)
               : _("EVEX.z asks for zeroing, but there is no mask.");
}

static const char *find_problem(const Specimen *specimen)
{
    unsigned at = MIN(specimen->encoding->culprit, specimen->out->length - 1);
    unsigned byte = specimen->out->bytes[at];
    const char *mnemonic = specimen->mnemonic;
    switch (specimen->out->status) {
    case PRISM_ERROR_CUT_SHORT: return why_cut_short(specimen);
    case PRISM_ERROR_TOO_LONG:
        return _("The instruction would be longer than 15 bytes, the most that a processor accepts.");
    case PRISM_ERROR_WRONG_MODE: return why_wrong_mode(specimen);
    case PRISM_ERROR_UNKNOWN_OPCODE: return why_unknown(specimen, at);
    case PRISM_ERROR_BAD_PREFIX: return why_bad_prefix(specimen, byte);
    case PRISM_ERROR_RESERVED_BITS: return why_reserved(specimen, at);
    case PRISM_ERROR_BAD_MASK: return why_bad_mask(specimen, byte);
    case PRISM_ERROR_BAD_ROUNDING:
        return SAY(_("With registers, EVEX.b asks for rounding or sae, which this form of %s does not take."),
                   mnemonic);
    case PRISM_ERROR_BAD_FLAG_CONTROL: return SAY(_("NF must be 0: %s takes no {nf}."), mnemonic);
    case PRISM_ERROR_BAD_BROADCAST:
        return SAY(_("With memory, EVEX.b asks for a broadcast, which this form of %s does not take."), mnemonic);
    case PRISM_ERROR_BAD_INDEX:
        return SAY(_("%s needs a SIB byte, and so r/m 100 and an address of 32 or 64 bits."), mnemonic);
    case PRISM_ERROR_BAD_BASE: return SAY(_("%s does not take this kind of address."), mnemonic);
    case PRISM_ERROR_REGISTER_CLASH:
        return SAY(_("%s needs different registers here, but one serves twice."), mnemonic);
    case PRISM_ERROR_BAD_REGISTER:
        return SAY(_("These bits name a register that does not exist, or that %s may not use."),
                   prism_form_name(specimen->form));
    default: return SAY("%s.", prism_status_message(specimen->out->status));
    }
}

static const char *describe_part(PrismFieldKind kind)
{
    switch (kind) {
    case PRISM_FIELD_OPCODE: return _("This is read as the opcode.");
    case PRISM_FIELD_MODRM: return _("This is read as the ModRM byte.");
    case PRISM_FIELD_SIB: return _("This is read as the SIB byte.");
    case PRISM_FIELD_DISP: return _("This is read as the displacement.");
    case PRISM_FIELD_REL: return _("This is read as the branch’s distance.");
    case PRISM_FIELD_IMM: return _("This is read as the immediate.");
    default: return _("This is read as a prefix.");
    }
}

static PrismExplainedField *add_part(const Specimen *specimen, PrismFieldKind kind, unsigned size, const char *why)
{
    PrismExplanation *out = specimen->out;
    unsigned start = specimen_next_bit(specimen) / 8;
    size = MIN(size, out->length - start);
    if (size == 0)
        return NULL;
    PrismExplainedField *field = prism_explanation_add_field(out, kind, prism_field_title(kind), size);
    unsigned culprit = MIN(specimen->encoding->culprit, out->length - 1);
    field->why = why ? why : describe_part(kind);
    if (culprit >= start && culprit < start + size) {
        field->state = PRISM_FIELD_AT_FAULT;
        field->why = out->problem;
    }
    if (kind == PRISM_FIELD_MODRM) {
        specimen_add(specimen, "mod", 2, NO_SUBJECT, "", field->why);
        specimen_add(specimen, "reg", 3, NO_SUBJECT, "", field->why);
        specimen_add(specimen, "r/m", 3, NO_SUBJECT, "", field->why);
        return field;
    }
    for (unsigned i = 0; i < size; i++)
        specimen_add(specimen, "byte", 8, NO_SUBJECT, "", field->why);
    return field;
}

void explain_failure(PrismExplanation *out)
{
    const PrismEncoding *encoding = &out->encoding;
    const PrismForm *form = encoding->form;
    Specimen *specimen = &(Specimen){.out = out, .encoding = encoding, .form = form, .mode = out->mode};
    specimen->mnemonic = form ? prism_mnemonics[form->mnemonic].name : "";
    out->problem = find_problem(specimen);
    g_autofree char *data = explanation_as_data(out);
    out->text = g_string_chunk_insert(out->strings, data);

    for (unsigned i = 0; i < encoding->prefix_count; i++)
        add_part(specimen, encoding->bytes[i] >> 4 == 4 ? PRISM_FIELD_REX : PRISM_FIELD_PREFIX, 1, NULL);
    if (encoding->extension_size)
        add_part(specimen, prism_extension_kind(encoding), encoding->extension_size, NULL);
    add_part(specimen, PRISM_FIELD_OPCODE, encoding->opcode_size, NULL);
    add_part(specimen, PRISM_FIELD_MODRM, encoding->modrm_size, NULL);
    add_part(specimen, PRISM_FIELD_SIB, encoding->sib_size, NULL);
    add_part(specimen, PRISM_FIELD_DISP, encoding->displacement_size, NULL);
    add_part(specimen, form && form->slots[0].role == PRISM_ROLE_RELATIVE ? PRISM_FIELD_REL : PRISM_FIELD_IMM,
             encoding->immediate_size, NULL);

    PrismExplainedField *rest =
        add_part(specimen, PRISM_FIELD_IMM, PRISM_MAX_LENGTH, _("The processor does not get this far."));
    if (rest) {
        rest->name = _("Rest");
        rest->state = rest->state ? rest->state : PRISM_FIELD_UNREAD;
    }
}
