#include "explain/alternatives.h"

#include "codec/decode.h"
#include "codec/encode.h"
#include "codec/same.h"
#include "explain/equivalents.h"
#include "explain/habits.h"
#include "explain/refusals/repair.h"
#include "explain/specimen.h"
#include "explain/variant.h"

typedef struct {
    const PrismExplanation *explanation;
    PrismInstruction plain; /* with symbols, but without hints or field widths */
    PrismInstruction decoded;
    bool follows_label; /* it is a branch that we search with a target in every form's reach */
    GArray *tried;      /* PrismEncoding */
    GPtrArray *found;
} AlternativeSearch;

static void free_alternative(gpointer data)
{
    PrismAlternative *alternative = data;
    g_free(alternative->text);
    g_free(alternative->why);
    g_free(alternative);
}

static uint16_t differing_bytes(const PrismEncoding *from, const PrismEncoding *to)
{
    PrismField old[PRISM_MAX_LENGTH], now[PRISM_MAX_LENGTH];
    unsigned old_count = prism_encoding_fields(from, old);
    unsigned now_count = prism_encoding_fields(to, now);
    uint16_t differing = 0;
    for (unsigned n = 0; n < now_count; n++) {
        bool kept = false;
        for (unsigned o = 0; o < old_count && !kept; o++) {
            kept = old[o].kind == now[n].kind && old[o].size == now[n].size &&
                   memcmp(from->bytes + old[o].offset, to->bytes + now[n].offset, now[n].size) == 0;
        }
        if (!kept)
            differing |= ((1U << now[n].size) - 1) << now[n].offset;
    }
    return differing;
}

static const PrismSlot *slot_with(const PrismForm *form, PrismRole role)
{
    for (unsigned i = 0; i < form->operand_count; i++) {
        if (form->slots[i].role == role)
            return &form->slots[i];
    }
    return NULL;
}

static const char *name_extension(const PrismEncoding *from, const PrismEncoding *to)
{
    if (!to->extension_size)
        return from->extension_size == 1 ? _("no REX prefix") : _("no REX2 or EVEX prefix, and so no need for APX");
    switch (prism_extension_kind(to)) {
    case PRISM_FIELD_REX:
        return from->extension_size ? _("a REX prefix, and so no need for APX")
                                    : _("a REX prefix that changes nothing");
    case PRISM_FIELD_REX2:
        return to->form->map == PRISM_MAP_0F ? _("a REX2 prefix in place of 0F, which needs APX")
                                             : _("a REX2 prefix, which needs APX");
    case PRISM_FIELD_EVEX:
        return to->form->flags & PRISM_FORM_PROMOTED ? _("an EVEX prefix, which needs APX")
                                                     : _("an EVEX prefix, which needs AVX-512");
    default: return to->extension_size == 2 ? _("the two-byte VEX prefix") : _("the three-byte VEX prefix");
    }
}

static void describe_extension(GPtrArray *phrases, const PrismEncoding *from, const PrismEncoding *to)
{
    /* EVEX has bits of its own for 66, F2 and F3. */
    if (from->prefix_count > to->prefix_count && from->form->space == to->form->space)
        g_ptr_array_add(phrases, g_strdup(_("no idle prefix")));
    else if (from->prefix_count == to->prefix_count && from->form->prefix == to->form->prefix &&
             memcmp(from->bytes, to->bytes, to->prefix_count) != 0)
        g_ptr_array_add(phrases, g_strdup(_("the prefixes in another order")));
    else if (from->prefix_count < to->prefix_count && from->form == to->form)
        g_ptr_array_add(phrases, g_strdup(_("a prefix that changes nothing")));
    if (from->form->operand_size == 4 && to->form->operand_size == 8 && to->form->mnemonic == PRISM_MOV)
        g_ptr_array_add(phrases, g_strdup(_("all 64 bits of the register, with REX.W")));
    else if (from->extension_size != to->extension_size)
        g_ptr_array_add(phrases, g_strdup(name_extension(from, to)));
}

static void describe_form(GPtrArray *phrases, const PrismEncoding *from, const PrismEncoding *to)
{
    const PrismForm *form = to->form;
    const PrismSlot *fixed = slot_with(form, PRISM_ROLE_FIXED);
    const PrismSlot *distance = slot_with(form, PRISM_ROLE_RELATIVE);
    bool same_opcode = form->opcode == from->form->opcode &&
                       ((form->map == from->form->map && form->prefix == from->form->prefix) ||
                        (form->map == PRISM_MAP_INTEGER) != (from->form->map == PRISM_MAP_INTEGER));
    char *phrase = NULL;
    if (distance && distance->size != from->immediate_size)
        phrase = g_strdup_printf(distance->size == 1 ? _("the short form, with a distance of %u bits")
                                                     : _("the near form, with a distance of %u bits"),
                                 distance->size * 8);
    else if (to->modrm_size && !from->modrm_size)
        phrase = g_strdup(_("the general form, with a ModRM byte"));
    else if (from->modrm_size && !to->modrm_size && slot_with(form, PRISM_ROLE_OPCODE))
        phrase = g_strdup(_("the register inside the opcode, with no ModRM byte"));
    else if (from->modrm_size && !to->modrm_size && fixed)
        phrase = g_strdup_printf(_("the form for %s alone, with no ModRM byte"), register_name(fixed->reg));
    else if (form->operand_in[PRISM_ROLE_RM] != from->form->operand_in[PRISM_ROLE_RM] && form->w != from->form->w &&
             same_opcode)
        phrase = g_strdup(_("the other W bit, with two sources changing places"));
    else if (form->operand_in[PRISM_ROLE_RM] != from->form->operand_in[PRISM_ROLE_RM] && !same_opcode)
        phrase = g_strdup_printf(_("the other direction: opcode %02X, with reg and r/m swapped"), form->opcode);
    else if (!same_opcode && to->immediate_size == from->immediate_size)
        phrase = g_strdup_printf(_("another opcode, %s"), prism_form_notation(form));
    if (phrase)
        g_ptr_array_add(phrases, phrase);

    if (distance || to->immediate_size == from->immediate_size)
        return;
    if (to->immediate_size == 0)
        phrase = g_strdup(_("an opcode that implies the number"));
    else if (to->immediate_size == 1)
        phrase = g_strdup(_("an 8-bit immediate"));
    else
        phrase = g_strdup_printf(_("a %u-bit immediate"), to->immediate_size * 8);
    g_ptr_array_add(phrases, phrase);
}

static void describe_address(GPtrArray *phrases, const PrismEncoding *from, const PrismEncoding *to)
{
    unsigned size = to->displacement_size;
    if (to->sib_size > from->sib_size && from->modrm_size)
        g_ptr_array_add(phrases, g_strdup(_("a SIB byte that is not needed")));
    if (to->sib_size < from->sib_size && to->modrm_size)
        g_ptr_array_add(phrases, g_strdup(_("no SIB byte")));
    if (size == from->displacement_size)
        return;
    if (!to->modrm_size || !from->modrm_size)
        g_ptr_array_add(phrases, g_strdup_printf(_("a %u-bit address"), size * 8));
    else if (size == 0)
        g_ptr_array_add(phrases, g_strdup(_("no displacement (mod 00)")));
    else if (size == 1)
        g_ptr_array_add(phrases, g_strdup(_("an 8-bit displacement (mod 01)")));
    else
        g_ptr_array_add(phrases, g_strdup_printf(_("a %u-bit displacement (mod 10)"), size * 8));
}

static char *describe(const PrismEncoding *from, const PrismEncoding *to)
{
    g_autoptr(GPtrArray) phrases = g_ptr_array_new_null_terminated(4, g_free, TRUE);
    describe_form(phrases, from, to);
    describe_extension(phrases, from, to);
    describe_address(phrases, from, to);
    if (phrases->len > 0)
        return g_strjoinv("; ", (char **)phrases->pdata);
    unsigned modrm = prism_modrm_offset(to);
    unsigned before = from->bytes[prism_modrm_offset(from)];
    if (to->modrm_size && slot_with(to->form, PRISM_ROLE_REG) && before != to->bytes[modrm] &&
        (before & 7) == (to->bytes[modrm] >> 3 & 7U) && before >> 6 == 3)
        return g_strdup(_("reg and r/m swapped, since the order makes no difference"));
    return g_strdup(_("other values in bits that make no difference"));
}

static bool is_known(const AlternativeSearch *search, const PrismEncoding *encoding)
{
    for (unsigned i = 0; i < search->found->len; i++) {
        if (variant_same_bytes(encoding, &((const PrismAlternative *)search->found->pdata[i])->encoding))
            return true;
    }
    return variant_same_bytes(encoding, &search->explanation->encoding);
}

/* An unknown value needs all of its field, and an unknown distance cannot be corrected for another length. */
static bool suits_placeholders(const PrismExplanation *explanation, const PrismEncoding *candidate)
{
    const PrismEncoding *ours = &explanation->encoding;
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        if (field->state != PRISM_FIELD_PLACEHOLDER)
            continue;
        bool is_displacement = field->kind == PRISM_FIELD_DISP;
        unsigned size = is_displacement ? candidate->displacement_size : candidate->immediate_size;
        unsigned start = prism_displacement_offset(candidate) + (is_displacement ? 0 : candidate->displacement_size);
        if (size != (is_displacement ? ours->displacement_size : ours->immediate_size) ||
            memcmp(candidate->bytes + start, ours->bytes + field->offset, field->size) != 0)
            return false;
    }
    return true;
}

static bool is_first_try(const AlternativeSearch *search, const PrismEncoding *encoding)
{
    for (unsigned i = 0; i < search->tried->len; i++) {
        if (variant_same_bytes(encoding, &g_array_index(search->tried, PrismEncoding, i)))
            return false;
    }
    g_array_append_vals(search->tried, encoding, 1);
    return search->follows_label || !variant_same_bytes(encoding, &search->explanation->encoding);
}

/* Lists the instruction with the bytes that it gets in its place, unless those are known. */
static PrismAlternative *add(const AlternativeSearch *search, const PrismInstruction *instruction)
{
    PrismPlacedEncoding placed;
    if (!variant_assemble(search->explanation, instruction, &placed) || is_known(search, &placed.encoding))
        return NULL;
    PrismAlternative *alternative = g_new0(PrismAlternative, 1);
    alternative->instruction = *instruction;
    alternative->encoding = placed.encoding;
    alternative->address = placed.address;
    alternative->text = explanation_print(search->explanation, instruction);
    alternative->differing = differing_bytes(&search->explanation->encoding, &placed.encoding);
    g_ptr_array_add(search->found, alternative);
    return alternative;
}

/* Lists the bytes, which decode to `instruction`, if some text selects them. */
static void add_encoding(const AlternativeSearch *search, PrismInstruction *instruction, const PrismEncoding *encoding)
{
    const PrismExplanation *explanation = search->explanation;
    if (!search->follows_label)
        explanation_restore(explanation, instruction);
    bool is_spelled = prism_spell_like(explanation->assembler, instruction, encoding, explanation->address);
    PrismAlternative *alternative = is_spelled ? add(search, instruction) : NULL;
    if (!alternative)
        return;
    g_autofree char *difference = describe(&explanation->encoding, &alternative->encoding);
    g_autofree char *choosers = habits_name_choosers(explanation, encoding);
    alternative->why = g_strjoin("; ", difference, choosers, NULL);
}

/* Lists the bytes if the decoder confirms that they mean the same. */
static void consider(const AlternativeSearch *search, const PrismEncoding *candidate)
{
    const PrismExplanation *explanation = search->explanation;
    PrismInstruction instruction;
    PrismEncoding encoding;
    if (!is_first_try(search, candidate) || !suits_placeholders(explanation, candidate) ||
        !variant_keeps_prefixes(explanation, candidate) ||
        prism_decode(candidate->bytes, candidate->length, explanation->mode, explanation->address, &instruction,
                     &encoding) != PRISM_OK)
        return;
    if (prism_same_meaning(&search->decoded, &explanation->encoding, &instruction, &encoding))
        add_encoding(search, &instruction, &encoding);
}

/* Where an assembler has changed the instruction itself, as NASM does with `mov rax, 1`, the original is listed too. */
static void try_assemblers(const AlternativeSearch *search)
{
    const PrismExplanation *explanation = search->explanation;
    for (PrismAssembler each = PRISM_ASSEMBLER_GNU; each < PRISM_ASSEMBLER_COUNT && !search->follows_label; each++) {
        PrismInstruction instruction;
        PrismEncoding chosen, encoding;
        if (!habits_encode(explanation, each, &chosen) ||
            prism_decode(chosen.bytes, chosen.length, explanation->mode, explanation->address, &instruction,
                         &encoding) != PRISM_OK ||
            encoding.length != chosen.length)
            continue;
        bool was_changed = each == PRISM_ASSEMBLER_GNU && prism_assembler_has_habits(explanation->assembler);
        if (!was_changed)
            consider(search, &chosen);
        else if (is_first_try(search, &chosen) && suits_placeholders(explanation, &chosen))
            add_encoding(search, &instruction, &encoding);
    }
}

static void try_forms(const AlternativeSearch *search)
{
    const PrismExplanation *explanation = search->explanation;
    const PrismMnemonicInfo *info = &prism_mnemonics[search->plain.mnemonic];
    for (unsigned i = 0; i < info->form_count; i++) {
        const PrismForm *form = &prism_forms[info->first_form + i];
        PrismEncoding encoding;
        /* One of APX's copies is enough for an instruction that is none itself: try_hints() finds it. */
        if (!(form->flags & (PRISM_FORM_ON_REQUEST | (PRISM_FORM_PROMOTED & ~explanation->encoding.form->flags))) &&
            prism_encode_as(&search->plain, form, explanation->mode, explanation->address, &encoding) == PRISM_OK)
            consider(search, &encoding);
    }
}

static void try_hints(const AlternativeSearch *search)
{
    static const PrismHints hints[] = {
        {.displacement_size = 1},   {.displacement_size = 2},   {.displacement_size = 4},
        {.flags = PRISM_HINT_SIB},  {.flags = PRISM_HINT_VEX3}, {.rex = 0x40},
        {.flags = PRISM_HINT_REX2}, {.flags = PRISM_HINT_EVEX},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
        /* REX2 and EVEX are worth comparing with a prefix of their kind. Elsewhere they would only be clutter. */
        if (hints[i].flags & (PRISM_HINT_REX2 | PRISM_HINT_EVEX) && !search->explanation->encoding.extension_size)
            continue;
        PrismInstruction hinted = search->plain;
        hinted.hints = hints[i];
        PrismEncoding encoding;
        if (prism_encode(&hinted, search->explanation->mode, search->explanation->address, &encoding) == PRISM_OK)
            consider(search, &encoding);
    }
}

static void try_equivalents(const AlternativeSearch *search, unsigned shortest)
{
    const PrismExplanation *explanation = search->explanation;
    for (unsigned rule = 0; rule < PRISM_EQUIVALENT_RULES; rule++) {
        PrismInstruction other = search->plain;
        g_autofree char *why = prism_find_equivalent(rule, &other, explanation->mode);
        PrismEncoding encoding;
        if (!why || prism_encode(&other, explanation->mode, explanation->address, &encoding) != PRISM_OK ||
            encoding.length >= shortest || is_known(search, &encoding) || !suits_placeholders(explanation, &encoding))
            continue;
        PrismOperand *memory = find_operand(&other, PRISM_OPERAND_MEMORY);
        const PrismOperand *shown = memory ? &explanation->instruction.operands[memory - other.operands] : NULL;
        if (memory && memory->flags & ~shown->flags & PRISM_VALUE_IS_ADDRESS) {
            if (explanation->symbols[memory - other.operands])
                continue; /* a named distance from rip would lead elsewhere */
            memory->flags = 0;
            memory->value -= (int64_t)(explanation->address + encoding.length);
        }
        PrismAlternative *alternative = add(search, &other);
        if (!alternative)
            continue;
        alternative->is_other_instruction = true;
        alternative->why = g_strdup_printf(_("%s is shorter and has the same effect. %s"), alternative->text, why);
        PrismEncoding nasm;
        if (explanation->assembler != PRISM_ASSEMBLER_NASM && habits_encode(explanation, PRISM_ASSEMBLER_NASM, &nasm) &&
            variant_same_bytes(&nasm, &encoding)) {
            g_autofree char *sentences = alternative->why;
            alternative->why = g_strjoin(" ", sentences, _("NASM chooses it unasked."), NULL);
        }
    }
}

static int compare_lengths(gconstpointer a, gconstpointer b)
{
    return (*(const PrismAlternative *const *)a)->encoding.length -
           (*(const PrismAlternative *const *)b)->encoding.length;
}

/* A rip-relative operand must reach the same place, however long the instruction becomes. */
static void pin_address(PrismInstruction *instruction, const PrismExplanation *explanation)
{
    PrismOperand *memory = find_operand(instruction, PRISM_OPERAND_MEMORY);
    if (memory && prism_registers[memory->reg].group == PRISM_CLASS_POINTER &&
        !(memory->flags & PRISM_VALUE_IS_ADDRESS)) {
        memory->flags |= PRISM_VALUE_IS_ADDRESS;
        memory->value += (int64_t)(explanation->address + explanation->length);
    }
}

static GPtrArray *find(const PrismExplanation *explanation, bool with_encodings)
{
    g_autoptr(GArray) tried = g_array_new(FALSE, FALSE, sizeof(PrismEncoding));
    AlternativeSearch search = {explanation, .tried = tried, .found = g_ptr_array_new_with_free_func(free_alternative)};
    PrismEncoding again, usual;
    if (!explanation->is_x86 || explanation->problem ||
        prism_decode(explanation->bytes, explanation->length, explanation->mode, explanation->address, &search.decoded,
                     &again) != PRISM_OK)
        return search.found;
    search.plain = search.decoded;
    explanation_restore(explanation, &search.plain);
    pin_address(&search.plain, explanation);
    /* Whether a form reaches a label is for the assembler to say, since the label moves with the form's length. */
    search.follows_label = search.plain.operands[0].kind == PRISM_OPERAND_TARGET &&
                           prism_explanation_needs_program(explanation) && !explanation->site->keeps_length &&
                           !explanation->is_unknown[0];
    if (search.follows_label)
        search.plain.operands[0].value = search.decoded.operands[0].value = (int64_t)explanation->address;
    variant_drop_idle_prefixes(explanation, &search.plain);
    if (mnemonic_is_one_of(search.plain.mnemonic, "movabs"))
        search.plain.mnemonic = prism_mnemonic_find("mov", 3);
    if (prism_encode(&search.plain, explanation->mode, explanation->address, &usual) != PRISM_OK)
        return search.found;

    if (with_encodings) {
        try_assemblers(&search);
        consider(&search, &usual);
        try_forms(&search);
        try_hints(&search);
        g_ptr_array_sort(search.found, compare_lengths);
    }
    try_equivalents(&search, MIN(usual.length, explanation->length));
    return search.found;
}

GPtrArray *prism_alternatives(const PrismExplanation *explanation)
{
    return find(explanation, true);
}

GPtrArray *prism_shorter_instructions(const PrismExplanation *explanation)
{
    return find(explanation, false);
}

PrismExplanation *prism_alternative_explain(const PrismExplanation *own, const PrismAlternative *alternative)
{
    PrismExplainOptions options = {own->mode,
                                   own->syntax,
                                   alternative->address,
                                   .default_rel = own->default_rel,
                                   .site = own->site,
                                   .assembler = own->assembler};
    memcpy(options.symbols, own->symbols, sizeof options.symbols);
    memcpy(options.is_unknown, own->is_unknown, sizeof options.is_unknown);
    PrismInstruction written = alternative->instruction;
    written.mnemonic = PRISM_NO_MNEMONIC; /* the user did not choose it */
    options.written = &written;
    return prism_explain(alternative->encoding.bytes, alternative->encoding.length, &options);
}
