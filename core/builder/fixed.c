/* The instruction's `mnemonic` counts from 1 among the machine's words, and its operands stand as they are written. */
#include "builder/fixed.h"

#include "document/machine.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const PrismProgram *program;
    GArray *offers;
} Gathering;

static void take_mnemonic(void *data, const char *word, const char *summary)
{
    Gathering *all = data;
    if (prism_machine_of(all->program)->operands_of(all->program->dialect, word))
        g_array_append_val(all->offers, ((PrismOffer){(int)all->offers->len + 1, g_strdup(word), summary}));
}

static void take_register(void *data, const char *word, const char *summary)
{
    Gathering *all = data;
    g_array_append_val(all->offers, ((PrismOffer){prism_register_find(word, strlen(word)), g_strdup(word)}));
}

static GArray *list_words(const PrismRecipe *recipe, bool are_registers)
{
    Gathering all = {recipe->program, prism_offers_new()};
    prism_machine_of(all.program)
        ->list_words(all.program->dialect, are_registers, are_registers ? take_register : take_mnemonic, &all);
    return all.offers;
}

static char *dup_mnemonic(const PrismRecipe *recipe)
{
    g_autoptr(GArray) all = list_words(recipe, false);
    unsigned number = recipe->instruction.mnemonic;
    return g_strdup(number ? g_array_index(all, PrismOffer, number - 1).text : "");
}

static const char *letters_of(const PrismRecipe *recipe)
{
    g_autofree char *mnemonic = dup_mnemonic(recipe);
    return *mnemonic ? prism_machine_of(recipe->program)->operands_of(recipe->program->dialect, mnemonic) : "";
}

static PrismOperandKind kind_of(char letter)
{
    switch (letter) {
    case 'V': return PRISM_OPERAND_IMMEDIATE;
    case 'M': return PRISM_OPERAND_MEMORY;
    case 'T': return PRISM_OPERAND_TARGET;
    default: return PRISM_OPERAND_REGISTER;
    }
}

static char letter_at(const PrismRecipe *recipe, PrismControl control)
{
    return letters_of(recipe)[control.operand];
}

/* One decimal or hex number, or one name. */
static bool is_value(const char *text)
{
    return g_regex_match_simple("^(-?[0-9]+|0x[0-9a-f]+|[a-z_][a-z0-9_]*)$", text,
                                G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0);
}

/* operand: "%" register | ["$"] value | [value] "(%" register ")" */
static bool read_operand(PrismRecipe *recipe, unsigned at, char *text)
{
    char *name = strchr(text, '%');
    if (name) {
        size_t length = strcspn(++name, ") \t");
        recipe->instruction.operands[at].reg = prism_register_find(name, length);
        if (!recipe->instruction.operands[at].reg || name[length + strspn(name + length, ") \t")])
            return false;
    }
    text[strcspn(text, "(%")] = '\0';
    const char *value = g_strchomp(text + strspn(text, "$ \t"));
    recipe->values[at] = *value ? g_strdup(value) : NULL;
    return !*value || is_value(value);
}

static bool read_line(PrismRecipe *recipe, unsigned line, const char *statement, bool is_open)
{
    if (is_open)
        return true;
    g_autoptr(GArray) all = list_words(recipe, false);
    g_autofree char *word = g_strndup(statement, strcspn(statement, " \t%$("));
    for (guint i = 0; i < all->len; i++)
        if (g_ascii_strcasecmp(word, g_array_index(all, PrismOffer, i).text) == 0)
            recipe->instruction.mnemonic = i + 1;

    const char *letters = letters_of(recipe);
    g_auto(GStrv) operands = g_strsplit(statement + strlen(word), ",", -1);
    bool is_whole = recipe->instruction.mnemonic && g_strv_length(operands) == strlen(letters);
    for (unsigned at = 0; is_whole && letters[at]; at++) {
        recipe->instruction.operands[recipe->instruction.operand_count++].kind = kind_of(letters[at]);
        is_whole = read_operand(recipe, at, operands[at]);
    }
    return is_whole;
}

static char *write_text(const PrismRecipe *recipe)
{
    g_autofree char *mnemonic = dup_mnemonic(recipe);
    GString *text = g_string_new(mnemonic);
    for (unsigned at = 0; at < recipe->instruction.operand_count; at++) {
        const PrismOperand *operand = &recipe->instruction.operands[at];
        const char *value = recipe->values[at] ? recipe->values[at] : operand->reg ? "" : "0";
        bool is_number = operand->kind == PRISM_OPERAND_IMMEDIATE && !g_ascii_isalpha(*value) && *value != '_';
        g_string_append_printf(text, "%s%s%s", at ? ", " : " ", is_number ? "$" : "", value);
        if (operand->reg)
            g_string_append_printf(text, operand->kind == PRISM_OPERAND_MEMORY ? "(%%%s)" : "%%%s",
                                   prism_registers[operand->reg].name);
    }
    return g_string_free(text, FALSE);
}

static bool has_control(const PrismRecipe *recipe, PrismControl control)
{
    unsigned kind = control.operand < recipe->instruction.operand_count
                        ? recipe->instruction.operands[control.operand].kind
                        : PRISM_OPERAND_NONE;
    switch (control.type) {
    case PRISM_CONTROL_OPERATION: return control.operand == 0;
    case PRISM_CONTROL_REGISTER: return kind == PRISM_OPERAND_REGISTER || kind == PRISM_OPERAND_MEMORY;
    case PRISM_CONTROL_VALUE: return kind == PRISM_OPERAND_IMMEDIATE || kind == PRISM_OPERAND_MEMORY;
    case PRISM_CONTROL_TARGET: return kind == PRISM_OPERAND_TARGET;
    default: return false;
    }
}

static const char *find_caption(const PrismRecipe *recipe, PrismControl control)
{
    if (control.type == PRISM_CONTROL_OPERATION)
        return _("Instruction");
    switch (letter_at(recipe, control)) {
    case 'A': return _("Register rA");
    case 'B': return _("Register rB");
    case 'M': return control.type == PRISM_CONTROL_VALUE ? _("Displacement") : _("Base rB");
    case 'V': return _("Value");
    default: return _("Label");
    }
}

/* The destination is written last, and subjects count from it. */
static PrismSubject find_subject(const PrismRecipe *recipe, PrismControl control)
{
    if (control.type == PRISM_CONTROL_OPERATION)
        return (PrismSubject){PRISM_ASPECT_MNEMONIC, PRISM_ANY};
    PrismAspect of_memory = control.type == PRISM_CONTROL_VALUE ? PRISM_ASPECT_DISPLACEMENT : PRISM_ASPECT_BASE;
    bool is_memory = recipe->instruction.operands[control.operand].kind == PRISM_OPERAND_MEMORY;
    return (PrismSubject){is_memory ? of_memory : PRISM_ASPECT_OPERAND,
                          (int)(recipe->instruction.operand_count - 1 - control.operand)};
}

static int find_chosen(const PrismRecipe *recipe, PrismControl control)
{
    if (control.type == PRISM_CONTROL_OPERATION)
        return recipe->instruction.mnemonic;
    return control.type == PRISM_CONTROL_TARGET ? prism_recipe_chosen_label(recipe, control.operand)
                                                : recipe->instruction.operands[control.operand].reg;
}

static char *dup_chosen_text(const PrismRecipe *recipe, PrismControl control)
{
    int chosen = find_chosen(recipe, control);
    if (control.type == PRISM_CONTROL_TARGET)
        return prism_recipe_typed(recipe, control);
    if (control.type == PRISM_CONTROL_OPERATION)
        return chosen ? dup_mnemonic(recipe) : g_strdup(_("Choose…"));
    return g_strdup(chosen ? prism_registers[chosen].name : _("none"));
}

static GArray *list_choices(const PrismRecipe *recipe, PrismControl control)
{
    bool is_target = control.type == PRISM_CONTROL_TARGET, is_register = control.type == PRISM_CONTROL_REGISTER;
    GArray *offers = is_target ? prism_offers_new() : list_words(recipe, is_register);
    for (guint i = 0; is_target && i < recipe->labels->len; i++)
        g_array_append_val(offers, ((PrismOffer){(int)i, g_strdup(recipe->labels->pdata[i])}));
    int chosen = find_chosen(recipe, control);
    if (is_register && letter_at(recipe, control) == 'M')
        g_array_prepend_val(offers, ((PrismOffer){PRISM_NO_REGISTER, g_strdup(_("none"))}));
    else if (chosen < (is_target ? 0 : 1))
        g_array_prepend_val(offers, ((PrismOffer){chosen, dup_chosen_text(recipe, control)}));
    return offers;
}

/* Each register stays in its field, rA or rB, and the value stays unless it would change its meaning. */
static void change_mnemonic(PrismRecipe *recipe, int mnemonic)
{
    g_autoptr(GArray) registers = list_words(recipe, true);
    unsigned a = g_array_index(registers, PrismOffer, 0).value, b = g_array_index(registers, PrismOffer, 3).value;
    g_autofree char *value = NULL;
    const char *old = letters_of(recipe);
    for (unsigned at = 0; old[at]; at++) {
        unsigned reg = recipe->instruction.operands[at].reg;
        if (reg)
            *(old[at] == 'A' ? &a : &b) = reg;
        if (recipe->values[at])
            value = g_steal_pointer(&recipe->values[at]);
    }

    recipe->instruction = (PrismInstruction){.mnemonic = mnemonic};
    const char *letters = letters_of(recipe);
    for (unsigned at = 0; letters[at]; at++) {
        char letter = letters[at];
        unsigned reg = letter == 'A' ? a : letter == 'B' || letter == 'M' ? b : PRISM_NO_REGISTER;
        recipe->instruction.operands[recipe->instruction.operand_count++] =
            (PrismOperand){.kind = kind_of(letter), .reg = reg};
        if (strchr(old, letter) && strchr("VMT", letter))
            recipe->values[at] = g_steal_pointer(&value);
        else if (letter == 'T' && recipe->labels->len)
            recipe->values[at] = g_strdup(recipe->labels->pdata[0]);
    }
}

static void choose(PrismRecipe *recipe, PrismControl control, int value)
{
    if (value == find_chosen(recipe, control))
        return;
    if (control.type == PRISM_CONTROL_OPERATION) {
        change_mnemonic(recipe, value);
    } else if (control.type == PRISM_CONTROL_TARGET) {
        g_free(recipe->values[control.operand]);
        recipe->values[control.operand] = g_strdup(recipe->labels->pdata[value]);
    } else {
        recipe->instruction.operands[control.operand].reg = value;
    }
}

static bool type_value(PrismRecipe *recipe, PrismControl control, const char *text)
{
    g_autofree char *value = g_strchomp(g_strdup(text + strspn(text, "$ \t")));
    bool is_absent = letter_at(recipe, control) == 'M' && (!*value || g_str_equal(value, "0"));
    if (!is_absent && !is_value(value))
        return false;
    g_free(recipe->values[control.operand]);
    recipe->values[control.operand] = is_absent ? NULL : g_steal_pointer(&value);
    return true;
}

const PrismRecipeRules prism_fixed_rules = {
    .read = read_line,
    .text = write_text,
    .has_control = has_control,
    .caption = find_caption,
    .subject = find_subject,
    .choices = list_choices,
    .chosen = find_chosen,
    .chosen_text = dup_chosen_text,
    .choose = choose,
    .type = type_value,
};
