/* The manual's notation for a form, such as "ADD r/m16, imm16" and "81 /0 iw", spelled out term by term. */
#include "explain/specimen.h"

static const char *describe_class(const Specimen *specimen, unsigned first)
{
    switch (prism_registers[first].group) {
    case PRISM_CLASS_GENERAL: return SAY(_("a general register of %u bits"), prism_registers[first].size * 8);
    case PRISM_CLASS_VECTOR: return SAY(_("a vector register of %u bits"), prism_registers[first].size * 8);
    case PRISM_CLASS_SEGMENT: return _("a segment register");
    case PRISM_CLASS_CONTROL: return _("a control register");
    case PRISM_CLASS_DEBUG: return _("a debug register");
    case PRISM_CLASS_X87: return _("a register of the x87 stack");
    case PRISM_CLASS_MMX: return _("an MMX register");
    case PRISM_CLASS_MASK: return _("a mask register");
    case PRISM_CLASS_TILE: return _("a tile register");
    default: return _("a bounds register");
    }
}

static const char *describe_memory(const Specimen *specimen, const PrismSlot *slot)
{
    if (specimen->form->vector_index)
        return _("memory at several addresses, from a vector of indexes");
    if (specimen->form->broadcast)
        return SAY(_("%u bits of memory, or %u to broadcast"), slot->size * 8, specimen->form->broadcast * 8);
    return slot->size ? SAY(_("%u bits of memory"), slot->size * 8) : _("an address in memory");
}

static const char *describe_slot(const Specimen *specimen, const PrismSlot *slot)
{
    unsigned bits = slot->size * 8;
    switch (slot->role) {
    case PRISM_ROLE_FIXED: return _("always this register");
    case PRISM_ROLE_CONSTANT: return _("always this number");
    case PRISM_ROLE_IMM4: return SAY(_("a number of %u bits in the instruction"), 4);
    case PRISM_ROLE_IMMEDIATE:
        return slot->flags & PRISM_SLOT_SIGNED ? SAY(_("a number of %u bits in the instruction, sign-extended"), bits)
                                               : SAY(_("a number of %u bits in the instruction"), bits);
    case PRISM_ROLE_RELATIVE: return SAY(_("a signed distance of %u bits from the next instruction"), bits);
    case PRISM_ROLE_SELECTOR: return _("a far pointer: a segment and an offset");
    case PRISM_ROLE_MOFFS: return SAY(_("%u bits of memory, at an address that follows the opcode"), bits);
    case PRISM_ROLE_SOURCE:
    case PRISM_ROLE_DESTINATION:
    case PRISM_ROLE_TABLE: return SAY(_("%u bits of memory, at an address that the opcode implies"), bits);
    default: break;
    }
    if (!(slot->flags & PRISM_SLOT_MEMORY))
        return describe_class(specimen, slot->reg);
    if (!slot->reg)
        return describe_memory(specimen, slot);
    /* Translators: as in “a general register of 16 bits, or 16 bits of memory”. */
    return SAY(_("%s, or %s"), describe_class(specimen, slot->reg), describe_memory(specimen, slot));
}

static void add_once(const Specimen *specimen, const char *term, const char *meaning)
{
    for (unsigned i = 0; i < specimen->out->term_count; i++) {
        if (g_str_equal(specimen->out->terms[i].term, term))
            return;
    }
    if (meaning)
        prism_explanation_add_term(specimen->out, g_string_chunk_insert(specimen->out->strings, term), meaning);
}

static void explain_operand_terms(const Specimen *specimen)
{
    const char *name = specimen->out->form;
    const char *operands = strchr(name, ' ');
    g_auto(GStrv) terms = g_strsplit(operands ? operands + 1 : "", ", ", -1);
    for (unsigned i = 0; terms[i] && i < specimen->form->operand_count; i++) {
        terms[i][strcspn(terms[i], "{")] = '\0';
        add_once(specimen, g_strstrip(terms[i]), describe_slot(specimen, &specimen->form->slots[i]));
    }
    if (specimen->form->flags & (PRISM_FORM_MASK | PRISM_FORM_NEEDS_MASK))
        add_once(specimen, "{k}", _("a mask register picks the elements"));
    if (specimen->form->flags & PRISM_FORM_ZEROING)
        add_once(specimen, "{z}", _("the other elements may be zeroed"));
    if (specimen->form->flags & PRISM_FORM_ROUNDING)
        add_once(specimen, "{er}", _("the instruction may carry its own rounding"));
    else if (specimen->form->flags & PRISM_FORM_SAE)
        add_once(specimen, "{sae}", _("floating-point exceptions may be suppressed"));
}

static const char *describe_word(const Specimen *specimen, const char *word)
{
    static const struct {
        const char *word;
        const char *meaning;
    } words[] = {
        {"REX.W", N_("a REX prefix with its W bit set")},
        {"REX2.W0", N_("a REX2 prefix whose W bit is 0")},
        {"REX2.W1", N_("a REX2 prefix with its W bit set")},
        {"ND=1", N_("EVEX’s ND bit is set")},
        {"NF=0", N_("EVEX’s NF bit is 0")},
        {"NF=1", N_("EVEX’s NF bit is set")},
        {"W0", N_("the W bit is 0")},
        {"NP", N_("no 66, F2 or F3 prefix is allowed")},
        {"/r", N_("a ModRM byte follows, with operands in reg and r/m")},
        {"/x", N_("a ModRM byte follows, whose reg field is ignored")},
        {"/is4", N_("the high half of a last byte names a register")},
        {"ib", N_("an immediate byte follows")},
        {"iw", N_("an immediate word follows: 2 bytes")},
        {"id", N_("an immediate doubleword follows: 4 bytes")},
        {"io", N_("an immediate of 8 bytes follows")},
        {"cb", N_("a code offset of 1 byte follows")},
        {"cw", N_("a code offset of 2 bytes follows")},
        {"cd", N_("a code offset or far pointer of 4 bytes follows")},
        {"cp", N_("a far pointer of 6 bytes follows")},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (g_str_equal(word, words[i].word))
            return _(words[i].meaning);
    }
    if (g_str_has_prefix(word, "SCC="))
        return _("the condition, in hex, that stands in EVEX’s last four bits");
    if (word[0] == '/')
        return SAY(_("a ModRM byte follows, with %s in reg as more opcode"), word + 1);
    if (word[0] == 'o')
        return SAY(_("the operand size is %s bits, with 66 where that is not the default"), word + 1);
    if (word[0] == 'a')
        return SAY(_("the address size is %s bits, with 67 where that is not the default"), word + 1);
    if (g_str_has_suffix(word, "+x"))
        return _("the low three bits of this byte are ignored");
    return strchr(word, '+') ? _("the register’s number is added to this byte") : NULL;
}

/* VEX.256.66.0F.WIG */
static const char *describe_prefix(const Specimen *specimen, const char *word)
{
    const PrismForm *form = specimen->form;
    const char *length = form->vector_length == PRISM_ANY ? _("any length") : SAY("L = %u", form->vector_length);
    const char *prefix = form->prefix ? SAY(_("pp for %02X"), form->prefix) : "pp = 0";
    const char *w = form->w == PRISM_ANY ? _("W ignored") : SAY("W = %u", form->w);
    return SAY(_("the %.*s prefix, with %s, %s, opcode map %u and %s"), (int)strcspn(word, "."), word, length, prefix,
               form->map, w);
}

void explain_notation(const Specimen *specimen)
{
    explain_operand_terms(specimen);
    g_auto(GStrv) words = g_strsplit(specimen->out->notation, " ", -1);
    for (unsigned i = 0; words[i]; i++) {
        bool is_prefix = specimen->form->space != PRISM_SPACE_LEGACY && strchr(words[i], '.');
        add_once(specimen, words[i],
                 is_prefix ? describe_prefix(specimen, words[i]) : describe_word(specimen, words[i]));
    }
}
