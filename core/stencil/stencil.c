#include "stencil/stencil.h"
#include "stencil/blanks.h"
#include "stencil/of-form.h"

#include <glib/gi18n-lib.h>

#define SPACES " \t\r\n"

const char *const prism_stencil_names[] = {"general", "rex", "rex2", "vex", "evex", "modrm", "sib", NULL};

static void add_optional(PrismExplanation *stencil, PrismFieldKind kind)
{
    stencil->stand_ins[blank_add_field(stencil, kind, 1)->offset] = _("0 or 1");
}

static PrismExplanation *general_format(PrismMode mode)
{
    PrismExplanation *stencil = blank_stencil_new(NULL);
    bool is_64 = mode == PRISM_MODE_64;
    stencil->text = prism_explanation_printf(stencil, _("An instruction in %u-bit mode"), mode);
    stencil->summary = _("Sizes are in bytes. An instruction has at most 15.");
    blank_add_box(stencil, PRISM_FIELD_PREFIX, _("Prefixes"), _("0 to 4"));
    if (is_64)
        add_optional(stencil, PRISM_FIELD_REX);
    blank_add_box(stencil, PRISM_FIELD_OPCODE, _("Opcode"), _("1, 2 or 3"));
    add_optional(stencil, PRISM_FIELD_MODRM);
    add_optional(stencil, PRISM_FIELD_SIB);
    blank_add_box(stencil, PRISM_FIELD_DISP, _("Displacement"), is_64 ? _("0, 1, 4 or 8") : _("0, 1, 2 or 4"));
    blank_add_box(stencil, PRISM_FIELD_IMM, _("Immediate"), is_64 ? _("0, 1, 2, 4 or 8") : _("0, 1, 2 or 4"));
    for (unsigned i = 0; i < stencil->field_count; i++)
        prism_explanation_add_term(stencil, stencil->fields[i].name, stencil->fields[i].why);
    blank_finish(stencil);
    return stencil;
}

/* Under each group stand the numbers of its bits. */
static PrismExplanation *blank_field(const char *title, PrismFieldKind kind, unsigned size)
{
    PrismExplanation *stencil = blank_stencil_new(title);
    blank_add_field(stencil, kind, size);
    for (PrismBitGroup *group = stencil->groups; group < stencil->groups + stencil->group_count; group++) {
        unsigned high = 7 - group->first_bit % 8;
        group->label = group->width > 1 ? prism_explanation_printf(stencil, "%u–%u", high, high + 1 - group->width)
                                        : prism_explanation_printf(stencil, "%u", high);
        if (group->is_open)
            prism_explanation_add_term(stencil, group->name, group->meaning);
    }
    blank_finish(stencil);
    return stencil;
}

static char *squeeze(const char *text)
{
    GString *letters = g_string_new(NULL);
    for (; *text; text++) {
        if (!g_ascii_isspace(*text))
            g_string_append_c(letters, g_ascii_tolower(*text));
    }
    return g_string_free(letters, FALSE);
}

/* By a synonym such as jz, or by the manual's word, which for a far jmp is not our mnemonic. */
static bool is_form_of(const PrismForm *form, const char *text)
{
    text += strspn(text, SPACES);
    size_t length = strcspn(text, SPACES);
    const char *name = prism_form_name(form);
    const PrismMnemonicInfo *info = &prism_mnemonics[prism_mnemonic_find(text, length)];
    return (unsigned)(form - prism_forms - info->first_form) < info->form_count ||
           (strcspn(name, " ") == length && g_ascii_strncasecmp(name, text, length) == 0);
}

static const char *operands_of(const char *text)
{
    text += strspn(text, SPACES);
    return text + strcspn(text, SPACES);
}

/* A name such as "PUSH imm8" does not show the operand size, and stands for the usual one. */
static unsigned suitability(const PrismForm *form, PrismMode mode)
{
    bool is_usual = !(form->flags & PRISM_FORM_HIDDEN_SIZE) || form->operand_size == prism_natural_size(form, mode);
    return form->modes & mode ? 1 + is_usual : 0;
}

/* Of several with that name, the first that suits the mode best. */
static const PrismForm *find_form(const char *text, PrismMode mode)
{
    g_autofree char *wanted = squeeze(operands_of(text));
    const PrismForm *found = NULL;
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
        if (!is_form_of(form, text))
            continue;
        g_autofree char *operands = squeeze(operands_of(prism_form_name(form)));
        if (g_str_equal(operands, wanted) && (!found || suitability(form, mode) > suitability(found, mode)))
            found = form;
    }
    return found;
}

GPtrArray *prism_stencils_named(const char *name, PrismMode mode)
{
    static const struct {
        const char *name, *title;
        PrismFieldKind kind;
        unsigned size;
    } blanks[] = {
        {"rex", N_("The REX prefix"), PRISM_FIELD_REX, 1},
        {"rex2", N_("The REX2 prefix"), PRISM_FIELD_REX2, 2},
        {"vex", N_("The two-byte VEX prefix"), PRISM_FIELD_VEX, 2},
        {"vex", N_("The three-byte VEX prefix"), PRISM_FIELD_VEX, 3},
        {"evex", N_("The EVEX prefix"), PRISM_FIELD_EVEX, 4},
        {"modrm", N_("The ModRM byte"), PRISM_FIELD_MODRM, 1},
        {"sib", N_("The SIB byte"), PRISM_FIELD_SIB, 1},
    };
    GPtrArray *stencils = g_ptr_array_new_with_free_func((GDestroyNotify)prism_explanation_unref);
    g_autofree char *word = squeeze(name);
    if (g_str_equal(word, prism_stencil_names[0]))
        g_ptr_array_add(stencils, general_format(mode));
    for (size_t i = 0; i < G_N_ELEMENTS(blanks); i++) {
        if (g_str_equal(word, blanks[i].name))
            g_ptr_array_add(stencils, blank_field(_(blanks[i].title), blanks[i].kind, blanks[i].size));
    }
    const PrismForm *form = stencils->len ? NULL : find_form(name, mode);
    if (form)
        g_ptr_array_add(stencils, prism_stencil_of_form(form, mode));
    return stencils;
}

char *prism_stencil_suggest(const char *text, PrismMode mode)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
        if (!is_form_of(form, text))
            continue;
        bool is_usual = form->modes & mode && !(form->flags & PRISM_FORM_PROMOTED);
        if (is_usual && !g_ptr_array_find_with_equal_func(names, prism_form_name(form), g_str_equal, NULL))
            g_ptr_array_add(names, (char *)prism_form_name(form));
    }
    return names->len ? g_strjoinv("; ", (char **)names->pdata) : NULL;
}
