/* Why an instruction has this form, where a shorter or a longer one suggests itself. */
#include "explain/specimen.h"

#include "codec/encode.h"
#include "explain/variant.h"

static const char *bare_notation(const PrismForm *form)
{
    const char *notation = prism_form_notation(form);
    for (const char *const *word = (const char *const[]){"REX.W ", "o16 ", "o32 ", NULL}; *word; word++) {
        if (g_str_has_prefix(notation, *word))
            return notation + strlen(*word);
    }
    return notation;
}

/* What the encoder gives when an operand has another value. The form is NULL if it refuses. */
static PrismEncoding encode_with_value(const Specimen *specimen, unsigned operand, int64_t value)
{
    PrismInstruction changed = specimen->instruction;
    changed.operands[operand].value = value;
    if (specimen_is(specimen, "movabs"))
        changed.mnemonic = prism_mnemonic_find("mov", 3);
    PrismEncoding encoding;
    return prism_encode(&changed, specimen->mode, specimen->out->address, &encoding) == PRISM_OK ? encoding
                                                                                                 : (PrismEncoding){0};
}

static const PrismForm *form_for_value(const Specimen *specimen, unsigned operand, int64_t value)
{
    return encode_with_value(specimen, operand, value).form;
}

static unsigned length_after_prefixes(const PrismEncoding *encoding)
{
    return encoding->length - prism_opcode_offset(encoding);
}

static const char *explain_immediate_choice(const Specimen *specimen, unsigned operand)
{
    const PrismSlot *slot = &specimen->form->slots[operand];
    const PrismOperand *shown = &specimen->out->instruction.operands[operand];
    const char *value = specimen->out->symbols[operand] ? specimen->out->symbols[operand] : specimen->values[operand];
    if (slot->size == 1) {
        const PrismForm *longer = slot->flags & PRISM_SLOT_SIGNED ? form_for_value(specimen, operand, 1000) : NULL;
        if (longer && specimen->form->flags & PRISM_FORM_BIT_S)
            return SAY(_("%s fits a signed byte, so s is set; opcode %02X would store it in %u bytes."), value,
                       specimen->form->opcode & ~2U, longer->slots[operand].size);
        return longer ? SAY(_("%s fits a signed byte, so the longer %s is not needed."), value, bare_notation(longer))
                      : NULL;
    }
    PrismEncoding narrow = encode_with_value(specimen, operand, 2);
    const PrismForm *shorter = narrow.form;
    if (!shorter || shorter->slots[operand].size >= slot->size) {
        bool is_small = shown->value >= INT8_MIN && shown->value <= INT8_MAX && !shown->flags;
        return is_small && specimen_is(specimen, "mov test")
                   ? SAY(_("%s cannot extend an immediate from one byte, so even %s takes %u bytes."),
                         specimen->mnemonic, value, slot->size)
                   : NULL;
    }
    if (shown->flags & PRISM_VALUE_IS_SYMBOLIC)
        return explain_full_width(specimen, value);
    if (!specimen->encoding->modrm_size && length_after_prefixes(&narrow) >= length_after_prefixes(specimen->encoding))
        return SAY(_("%s has a one-byte immediate, but with its ModRM byte it is no shorter."), bare_notation(shorter));
    if (form_for_value(specimen, operand, shown->value) == shorter)
        return SAY(_("The shorter %s would also hold %s."), bare_notation(shorter), value);
    if (shorter->slots[operand].size == 1)
        return SAY(_("%s does not fit a signed byte, so the shorter %s cannot be used."), value,
                   bare_notation(shorter));
    return SAY(_("%s does not fit 32 signed bits, so the shorter %s cannot be used."), value, bare_notation(shorter));
}

/* The form for that target when nothing but the mode sets the operand size, or NULL. */
static const PrismForm *branch_form(const Specimen *specimen, int64_t distance)
{
    PrismInstruction branch = {.mnemonic = specimen->instruction.mnemonic, .operand_count = 1};
    branch.operands[0] = (PrismOperand){.kind = PRISM_OPERAND_TARGET, .value = distance};
    PrismEncoding encoding;
    return prism_encode(&branch, specimen->mode, 0, &encoding) == PRISM_OK ? encoding.form : NULL;
}

static const char *explain_near_branch(const Specimen *specimen, const PrismForm *shorter)
{
    const PrismEncoding *own = specimen->encoding;
    int64_t distance = specimen_stored_number(specimen, own->length - own->immediate_size, own->immediate_size);
    const char *too_far =
        SAY(_("The target is too far for the short form, %s, which reaches from −128 to 127."), bare_notation(shorter));
    const char *in_reach = SAY(_("The short form, %s, would also reach the target."), bare_notation(shorter));
    /* The short form ends sooner. A number stays where it is then, and so does a label behind. */
    int64_t saved = own->opcode_size + own->immediate_size - 2;
    if (!prism_explanation_needs_program(specimen->out))
        return distance + saved >= INT8_MIN && distance + saved <= INT8_MAX ? in_reach : too_far;
    if (ABS(distance) > UINT8_MAX)
        return too_far;

    PrismInstruction unasked = variant_unasked(specimen->out);
    PrismPlacedEncoding placed;
    if (prism_explanation_is_slow_to_vary(specimen->out) || !variant_assemble(specimen->out, &unasked, &placed))
        return NULL;
    if (placed.encoding.immediate_size == 1)
        return in_reach;
    /* A jump to another section or through the PLT is near however close its label is. */
    return distance + saved < INT8_MIN || distance > INT8_MAX ? too_far : NULL;
}

static const char *explain_branch_choice(const Specimen *specimen, unsigned operand)
{
    const PrismForm *nearest = branch_form(specimen, 0);
    if (specimen->form->slots[operand].size == 1) {
        return branch_form(specimen, 1000)
                   ? _("The target is close, so the short form with a one-byte distance will do.")
                   : SAY(_("%s exists only with a one-byte distance."), specimen->mnemonic);
    }
    if (!nearest || nearest->slots[operand].size > 1)
        return SAY(_("%s has no short form."), specimen->mnemonic);
    if (specimen->out->is_unknown[operand])
        return _("The target could be anywhere, so the short form is not used.");
    return explain_near_branch(specimen, nearest);
}

static const char *list_implied(const Specimen *specimen)
{
    const char *list = NULL;
    for (unsigned i = 0; i < specimen->form->operand_count; i++) {
        PrismRole role = specimen->form->slots[i].role;
        const PrismOperand *operand = &specimen->instruction.operands[i];
        const char *name = NULL;
        if (role == PRISM_ROLE_FIXED)
            name = specimen->operands[i];
        else if (role == PRISM_ROLE_CONSTANT)
            name = SAY(_("the number %s"), specimen_number(specimen, operand->value));
        else if (role >= PRISM_ROLE_SOURCE)
            name = SAY(role == PRISM_ROLE_TABLE ? "[%s+al]" : "[%s]", register_name(operand->reg));
        if (name)
            list = list ? SAY(_("%s and %s"), list, name) : name;
    }
    return list;
}

static const char *explain_implied(const Specimen *specimen)
{
    const char *implied = list_implied(specimen);
    if (!implied)
        return NULL;
    PrismInstruction general = specimen->instruction;
    general.hints.flags = PRISM_HINT_MODRM;
    PrismEncoding encoding;
    if (!specimen->encoding->modrm_size &&
        prism_encode(&general, specimen->mode, specimen->out->address, &encoding) == PRISM_OK && encoding.modrm_size)
        return SAY(_("This form works only with %s, and so needs no ModRM byte."), implied);
    return SAY(_("The opcode itself implies %s."), implied);
}

static const char *explain_history(const Specimen *specimen)
{
    const PrismOperand *operands = specimen->instruction.operands;
    if (specimen->form->map == PRISM_MAP_ONE_BYTE && specimen->form->opcode == 0x90 && specimen_is(specimen, "nop")) {
        return specimen->mode == PRISM_MODE_64 && !has_rex_w(specimen->encoding)
                   ? _("By its bits, 90 is xchg eax, eax. That would clear the upper half of rax, so 64-bit mode makes "
                       "90 a special case that does nothing.")
                   : _("By its bits, 90 exchanges the accumulator with itself, which does nothing.");
    }
    if (specimen->mode != PRISM_MODE_64 || operands[0].kind != PRISM_OPERAND_REGISTER)
        return NULL;
    if (specimen_is(specimen, "xchg") && operands[0].reg == PRISM_EAX && operands[1].kind == PRISM_OPERAND_REGISTER &&
        operands[1].reg == PRISM_EAX)
        return _("The one-byte 90 cannot be used: it is nop, which leaves the upper half of rax alone.");
    if (specimen_is(specimen, "inc dec") && specimen->form->operand_size > 1)
        return SAY(_("64-bit mode has no one-byte %s: those opcodes became the REX prefixes."), specimen->mnemonic);
    return NULL;
}

const char *explain_form_choice(const Specimen *specimen)
{
    const char *why = specimen_join(specimen, explain_history(specimen), explain_implied(specimen));
    unsigned immediate = specimen_operand_with(specimen, PRISM_ROLE_IMMEDIATE);
    unsigned target = specimen_operand_with(specimen, PRISM_ROLE_RELATIVE);
    if (immediate != PRISM_ANY)
        return specimen_join(specimen, why, explain_immediate_choice(specimen, immediate));
    return target != PRISM_ANY ? specimen_join(specimen, why, explain_branch_choice(specimen, target)) : why;
}
