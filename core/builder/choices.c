/* What each dropdown offers. The offers come from the table; those that break a rule stay, with the rule. */
#include "builder/choices.h"

#include "builder/fitting.h"
#include "codec/encode.h"
#include "codec/sample.h"
#include "text/printer.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const PrismRecipe *recipe;
    PrismControl control;
    GArray *choices;
    bool is_good_now;
} Offer;

static const char *const prefix_words[] = {"lock", "rep", "repne", "xacquire", "xrelease", "bnd", "notrack"};
static const char *const flag_words[] = {"cf", "zf", "sf", "of"};

static char *words_for_bits(const char *const *words, unsigned count, unsigned bits)
{
    GString *text = g_string_new(NULL);
    for (unsigned bit = count; bit-- > 0;)
        if (bits >> bit & 1)
            g_string_append_printf(text, text->len ? " %s" : "%s", words[bit]);
    return g_string_free(text, FALSE);
}

static char *form_title(const PrismForm *form)
{
    if (!(form->flags & PRISM_FORM_HIDDEN_SIZE))
        return g_strdup(prism_form_name(form));
    /* Translators: a form of an instruction, such as RET, and its operand size */
    return g_strdup_printf(_("%s (%u-bit)"), prism_form_name(form), 8 * form->operand_size);
}

static char *text_of(const Offer *offer, int value)
{
    static const char *const kinds[] = {N_("none"),   N_("Register"), N_("Memory"),
                                        N_("Number"), N_("Label"),    N_("Segment")};
    static const char *const roundings[] = {N_("default"), "rn-sae", "rd-sae", "ru-sae", "rz-sae", "sae"};
    const PrismRecipe *recipe = offer->recipe;
    const char *word;
    switch (offer->control.type) {
    case PRISM_CONTROL_FORM: return value < 0 ? g_strdup(_("No form fits")) : form_title(&prism_forms[value]);
    case PRISM_CONTROL_KIND: return g_strdup(_(kinds[value]));
    case PRISM_CONTROL_ROUNDING: return g_strdup(value ? roundings[value] : _(roundings[0]));
    case PRISM_CONTROL_ZEROING: return g_strdup(value ? _("zeroed") : _("kept"));
    case PRISM_CONTROL_NO_FLAGS: return g_strdup(value ? _("kept") : _("changed"));
    case PRISM_CONTROL_SCALE: return g_strdup_printf("%d", value);
    case PRISM_CONTROL_TARGET:
        if (value >= 0 || recipe->values[offer->control.operand])
            return g_strdup(value >= 0 ? recipe->labels->pdata[value] : recipe->values[offer->control.operand]);
        return g_strdup_printf("$%+" G_GINT64_FORMAT,
                               (gint64)(recipe->instruction.operands[offer->control.operand].value - recipe->address));
    case PRISM_CONTROL_SIZE:
        word = value ? prism_size_word(value, recipe->syntax) : _("implied");
        return word ? g_strdup(word) : g_strdup_printf("%d", value);
    default: break;
    }
    if (!value)
        return g_strdup(_("none"));
    if (offer->control.type == PRISM_CONTROL_BROADCAST)
        return value == PRISM_BROADCAST_ANY ? g_strdup("bcst") : g_strdup_printf("1to%d", value);
    if (offer->control.type == PRISM_CONTROL_DEFAULT_FLAGS)
        return words_for_bits(flag_words, G_N_ELEMENTS(flag_words), value);
    if (offer->control.type == PRISM_CONTROL_PREFIX)
        return words_for_bits(prefix_words, G_N_ELEMENTS(prefix_words), value);
    return g_strdup(prism_registers[value].name);
}

static void add(Offer *offer, int value)
{
    const PrismRecipe *recipe = offer->recipe;
    PrismControlType type = offer->control.type;
    for (guint i = 0; i < offer->choices->len && type != PRISM_CONTROL_TARGET; i++)
        if (g_array_index(offer->choices, PrismOffer, i).value == value)
            return;

    PrismOffer choice = {value, text_of(offer, value)};
    if (type == PRISM_CONTROL_FORM) {
        choice.note = value < 0 ? NULL : prism_form_notation(&prism_forms[value]);
    } else if (type != PRISM_CONTROL_KIND && type != PRISM_CONTROL_TARGET) {
        PrismInstruction tried = recipe->instruction;
        PrismEncoding encoding;
        prism_fit_choice(&tried, offer->control, value, recipe->mode, recipe->address);
        PrismStatus status = prism_encode(&tried, recipe->mode, recipe->address, &encoding);
        /* While the line is refused for some other operand, that says nothing about this choice. */
        choice.is_refused = status && (offer->is_good_now || encoding.culprit == offer->control.operand);
        choice.note = choice.is_refused ? prism_status_message(status) : NULL;
    }
    g_array_append_val(offer->choices, choice);
}

static void add_range(Offer *offer, int first, int last)
{
    for (int value = first; value <= last; value++)
        add(offer, value);
}

static void add_register_class(Offer *offer, unsigned first, unsigned most)
{
    const PrismRegisterInfo *info = &prism_registers[first];
    for (unsigned n = 0; n < most && info[n].group == info->group && info[n].number == n; n++)
        if (offer->recipe->mode == PRISM_MODE_64 || !info[n].only_64)
            add(offer, (int)(first + n));
    if (first == PRISM_AL)
        add_range(offer, PRISM_AH, PRISM_BH);
}

/* r16 to r31 are left out while the mnemonics are limited to some processor. */
static unsigned count_in_reach(const Offer *offer, const PrismForm *form, unsigned first)
{
    bool is_evex = form->space == PRISM_SPACE_EVEX;
    if (prism_registers[first].group != PRISM_CLASS_GENERAL)
        return is_evex ? 32 : 16;
    return (is_evex || !(form->flags & PRISM_FORM_NO_REX2)) && offer->recipe->limit == PRISM_LEVEL_NONE ? 32 : 16;
}

static void add_registers(Offer *offer)
{
    unsigned counts[PRISM_REGISTER_LIMIT] = {0};
    FOR_EACH_FORM (form, offer->recipe->instruction.mnemonic, offer->recipe->mode) {
        const PrismSlot *slot = &form->slots[offer->control.operand];
        unsigned count = slot->role == PRISM_ROLE_FIXED ? 1 : count_in_reach(offer, form, slot->reg);
        counts[slot->reg] = MAX(counts[slot->reg], count);
    }
    /* The general registers come first, from the widest down, but APX's after all the older ones. */
    for (unsigned first = PRISM_RAX; first >= PRISM_AL; first -= PRISM_AX - PRISM_AL)
        if (counts[first] > 1)
            add_register_class(offer, first, 16);
    for (unsigned first = 1; first < G_N_ELEMENTS(counts); first++) {
        if (counts[first] == 1)
            add(offer, (int)first);
        else if (counts[first])
            add_register_class(offer, first, counts[first]);
    }
}

static void add_address_registers(Offer *offer, bool is_base)
{
    static const uint8_t registers_16[] = {PRISM_BX, PRISM_BP, PRISM_SI, PRISM_DI};
    PrismMode mode = offer->recipe->mode;
    add(offer, PRISM_NO_REGISTER);
    FOR_EACH_FORM (form, offer->recipe->instruction.mnemonic, mode)
        if (!is_base && form->vector_index)
            add_register_class(offer, form->vector_index, form->space == PRISM_SPACE_EVEX ? 32 : 16);
    if (offer->choices->len > 1)
        return;

    if (mode != PRISM_MODE_16)
        add_register_class(offer, mode == PRISM_MODE_64 ? PRISM_RAX : PRISM_EAX, 16);
    if (mode == PRISM_MODE_64 && is_base)
        add(offer, PRISM_RIP);
    for (size_t i = 0; i < G_N_ELEMENTS(registers_16) && mode != PRISM_MODE_64; i++)
        add(offer, registers_16[i]);
    add_register_class(offer, PRISM_EAX, 16);
    FOR_EACH_FORM (form, offer->recipe->instruction.mnemonic, mode)
        add_register_class(offer, PRISM_RAX, count_in_reach(offer, form, PRISM_RAX));
}

/* What one form adds to the controls that list the union over all forms. */
static void add_from_form(Offer *offer, const PrismForm *form)
{
    const PrismSlot *slot = &form->slots[offer->control.operand];
    PrismInstruction sample;
    PrismEncoding encoding;
    switch (offer->control.type) {
    case PRISM_CONTROL_FORM:
        if (!(form->flags & PRISM_FORM_ALIAS) &&
            prism_sample_form(form, offer->recipe->mode, PRISM_SAMPLE_REGISTERS, &sample, &encoding))
            add(offer, (int)(form - prism_forms));
        break;
    case PRISM_CONTROL_KIND:
        if (form->flags & PRISM_FORM_PROMOTED && !prism_recipe_shows_apx(offer->recipe))
            break;
        for (int kind = PRISM_OPERAND_NONE; kind <= PRISM_OPERAND_SELECTOR; kind++)
            if (prism_slot_takes(slot, kind) && (kind || form->operand_count == offer->control.operand))
                add(offer, kind);
        break;
    case PRISM_CONTROL_SIZE:
        if (slot->flags & PRISM_SLOT_MEMORY)
            add(offer,
                offer->recipe->instruction.operands[offer->control.operand].broadcast ? form->broadcast : slot->size);
        break;
    case PRISM_CONTROL_BROADCAST:
        if (form->broadcast && slot->flags & PRISM_SLOT_MEMORY)
            add(offer, slot->size / form->broadcast);
        break;
    case PRISM_CONTROL_ROUNDING:
        if (form->flags & PRISM_FORM_ROUNDING)
            add_range(offer, PRISM_ROUND_NEAREST, PRISM_ROUND_ZERO);
        if (form->flags & PRISM_FORM_SAE)
            add(offer, PRISM_ROUND_SAE);
        break;
    default:
        add(offer, form->flags & PRISM_FORM_LOCK ? PRISM_PREFIX_XACQUIRE | PRISM_PREFIX_LOCK : 0);
        add(offer, form->flags & PRISM_FORM_LOCK ? PRISM_PREFIX_XRELEASE | PRISM_PREFIX_LOCK : 0);
        add(offer, form->flags & PRISM_FORM_RELEASE ? PRISM_PREFIX_XRELEASE : 0);
        add(offer, form->flags & PRISM_FORM_BND ? PRISM_PREFIX_BND : 0);
        add(offer, form->flags & PRISM_FORM_NOTRACK ? PRISM_PREFIX_NOTRACK : 0);
    }
}

static int by_value(const void *a, const void *b)
{
    return ((const PrismOffer *)a)->value - ((const PrismOffer *)b)->value;
}

static void add_from_forms(Offer *offer)
{
    if (offer->control.type != PRISM_CONTROL_FORM && offer->control.type != PRISM_CONTROL_KIND)
        add(offer, 0);
    for (int prefix = PRISM_PREFIX_LOCK; prefix <= PRISM_PREFIX_REPNE && offer->control.type == PRISM_CONTROL_PREFIX;
         prefix *= 2)
        add(offer, prefix);
    FOR_EACH_FORM (form, offer->recipe->instruction.mnemonic, offer->recipe->mode)
        add_from_form(offer, form);
    g_array_sort(offer->choices, by_value);
}

GArray *prism_forms_choices(const PrismRecipe *recipe, PrismControl control)
{
    PrismEncoding encoding;
    Offer offer = {recipe, control, prism_offers_new(),
                   prism_encode(&recipe->instruction, recipe->mode, recipe->address, &encoding) == PRISM_OK};
    int chosen = prism_recipe_chosen(recipe, control);

    switch (control.type) {
    case PRISM_CONTROL_REGISTER: add_registers(&offer); break;
    case PRISM_CONTROL_BASE:
    case PRISM_CONTROL_INDEX: add_address_registers(&offer, control.type == PRISM_CONTROL_BASE); break;
    case PRISM_CONTROL_ZEROING:
    case PRISM_CONTROL_NO_FLAGS: add_range(&offer, false, true); break;
    case PRISM_CONTROL_DEFAULT_FLAGS: add_range(&offer, 0, 15); break;
    case PRISM_CONTROL_TARGET: add_range(&offer, MIN(chosen, 0), (int)recipe->labels->len - 1); return offer.choices;
    case PRISM_CONTROL_SCALE:
        for (int scale = 1; scale <= 8; scale *= 2)
            add(&offer, scale);
        break;
    case PRISM_CONTROL_SEGMENT:
        add(&offer, PRISM_NO_REGISTER);
        add_range(&offer, PRISM_ES, PRISM_GS);
        break;
    case PRISM_CONTROL_MASK:
        add(&offer, PRISM_NO_REGISTER);
        add_range(&offer, PRISM_K1, PRISM_K7);
        break;
    default: add_from_forms(&offer);
    }
    add(&offer, chosen);
    return offer.choices;
}

char *prism_forms_chosen_text(const PrismRecipe *recipe, PrismControl control)
{
    return text_of(&(Offer){recipe, control}, prism_recipe_chosen(recipe, control));
}
