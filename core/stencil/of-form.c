#include "stencil/of-form.h"
#include "codec/encode.h"
#include "codec/sample.h"
#include "explain/explain.h"
#include "stencil/blanks.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const PrismForm *form;
    PrismMode mode;
    const PrismExplanation *example;
    PrismExplanation *stencil;
} Tracing;

/* Where a form has one operand for both, as in "imul rax, 3", reg's register is in r/m too. */
static unsigned operand_with(const PrismForm *form, PrismRole role)
{
    bool is_doubled = role == PRISM_ROLE_RM && form->operand_in[role] == PRISM_ANY && form->fixed_rm == PRISM_ANY;
    return form->operand_in[is_doubled ? PRISM_ROLE_REG : role];
}

static const PrismSlot *slot_with(const PrismForm *form, PrismRole role)
{
    static const PrismSlot none;
    return operand_with(form, role) == PRISM_ANY ? &none : &form->slots[operand_with(form, role)];
}

static bool takes_any_address(const PrismForm *form)
{
    unsigned flags = slot_with(form, PRISM_ROLE_RM)->flags;
    return flags & PRISM_SLOT_MEMORY && !(flags & PRISM_SLOT_ONLY_RIP);
}

static bool holds(const PrismForm *form, PrismRole role, unsigned class)
{
    const PrismSlot *slot = slot_with(form, role);
    return slot->reg && prism_registers[slot->reg].group == class;
}

/* Whether it takes a register of which there are more than eight. */
static bool holds_many(const PrismForm *form, PrismRole role)
{
    return holds(form, role, PRISM_CLASS_GENERAL) || holds(form, role, PRISM_CLASS_VECTOR) ||
           holds(form, role, PRISM_CLASS_CONTROL);
}

static bool is_one_of(const char *name, const char *first, const char *second)
{
    return g_str_equal(name, first) || g_str_equal(name, second);
}

static bool is_open_extension(const PrismForm *form, const char *name)
{
    bool has_address = takes_any_address(form);
    if (is_one_of(name, "R", "R3") || is_one_of(name, "R′", "R4"))
        return holds_many(form, PRISM_ROLE_REG);
    if (is_one_of(name, "X", "X3"))
        return has_address || (form->space == PRISM_SPACE_EVEX && holds(form, PRISM_ROLE_RM, PRISM_CLASS_VECTOR));
    if (g_str_equal(name, "X4"))
        return has_address && !form->vector_index;
    if (is_one_of(name, "B", "B3"))
        return has_address || holds_many(form, PRISM_ROLE_RM) || holds_many(form, PRISM_ROLE_OPCODE);
    if (g_str_equal(name, "B4"))
        return has_address || holds(form, PRISM_ROLE_RM, PRISM_CLASS_GENERAL) || holds_many(form, PRISM_ROLE_OPCODE);
    return is_one_of(name, "V′", "V4") && (form->vector_index || holds_many(form, PRISM_ROLE_VVVV));
}

/* The role of the operand that a group holds. */
static PrismRole role_of(PrismFieldKind kind, const char *name)
{
    if (g_str_equal(name, "reg"))
        return kind == PRISM_FIELD_OPCODE ? PRISM_ROLE_OPCODE : PRISM_ROLE_REG;
    return g_str_equal(name, "r/m") ? PRISM_ROLE_RM : g_str_equal(name, "vvvv") ? PRISM_ROLE_VVVV : PRISM_ROLE_NONE;
}

static bool is_open(const Tracing *tracing, PrismFieldKind kind, const PrismBitGroup *group)
{
    const PrismForm *form = tracing->form;
    const char *name = group->name;
    uint64_t rounds = form->flags & (PRISM_FORM_ROUNDING | PRISM_FORM_SAE);
    const struct {
        const char *name;
        bool is_open;
    } rules[] = {
        {"mod", takes_any_address(form)},
        {"r/m",
         slot_with(form, PRISM_ROLE_RM)->reg || (takes_any_address(form) && !(form->flags & PRISM_FORM_NEEDS_SIB))},
        {"aaa", form->flags & (PRISM_FORM_MASK | PRISM_FORM_NEEDS_MASK)},
        {"z", form->flags & PRISM_FORM_ZEROING},
        {"b", form->broadcast || rounds},
        {"L′L", rounds},
        {"NF", form->flags & PRISM_FORM_TAKES_NF},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (g_str_equal(name, rules[i].name))
            return rules[i].is_open;
    }
    if (role_of(kind, name))
        return slot_with(form, role_of(kind, name))->role;
    return group->subject.aspect == PRISM_ASPECT_FLAGS ||
           (tracing->mode == PRISM_MODE_64 && is_open_extension(form, name));
}

/* What the form's name calls the operand that an open group holds: "r/m64". */
static const char *label_of(const Tracing *tracing, PrismFieldKind kind, const char *name)
{
    const PrismForm *form = tracing->form;
    if (g_str_equal(name, "mod"))
        return slot_with(form, PRISM_ROLE_RM)->reg ? "" : _("not 11");
    const char *operands = strchr(prism_form_name(form), ' ');
    g_auto(GStrv) terms = g_strsplit(operands ? operands + 1 : "", ", ", -1);
    unsigned at = role_of(kind, name) ? operand_with(form, role_of(kind, name)) : PRISM_ANY;
    return at < g_strv_length(terms)
               ? prism_explanation_printf(tracing->stencil, "%.*s", (int)strcspn(terms[at], " {"), terms[at])
               : "";
}

static const char *copy(const Tracing *tracing, const char *text)
{
    return prism_explanation_printf(tracing->stencil, "%s", text);
}

static void trace_group(const Tracing *tracing, PrismExplainedField *field, const PrismBitGroup *real)
{
    bool open = is_open(tracing, field->kind, real);
    const char *meaning = blank_group_meaning(field->kind, real->name);
    if (!meaning)
        meaning = open ? _("The operands decide these bits.") : _("The form fixes these bits.");
    const char *label = open ? label_of(tracing, field->kind, real->name) : copy(tracing, real->label);
    PrismBitGroup *group = prism_explanation_add_group(tracing->stencil, copy(tracing, real->name), real->width,
                                                       (PrismSubject){0}, label, meaning);
    group->is_open = open;
    group->is_inverted = real->is_inverted;
    if (open && field->kind == PRISM_FIELD_OPCODE)
        tracing->stencil->stand_ins[group->first_bit / 8] =
            prism_explanation_printf(tracing->stencil, "%02X+r", tracing->form->opcode);
}

static void trace_field(const Tracing *tracing, const PrismExplainedField *real)
{
    PrismExplanation *stencil = tracing->stencil;
    PrismExplainedField *field =
        prism_explanation_add_field(stencil, real->kind, copy(tracing, real->name), real->size);
    field->why = blank_field_meaning(real->kind);
    memcpy(stencil->bytes + field->offset, tracing->example->bytes + real->offset, real->size);
    for (unsigned i = 0; i < real->group_count; i++)
        trace_group(tracing, field, &real->groups[i]);
    if (real->kind == PRISM_FIELD_PREFIX || real->kind == PRISM_FIELD_OPCODE)
        field->label = copy(tracing, real->label);
    if (real->kind == PRISM_FIELD_MODRM && (field->groups[1].is_open || field->groups[2].is_open))
        stencil->stand_ins[field->offset] =
            field->groups[1].is_open ? "/r" : prism_explanation_printf(stencil, "/%u", field->groups[1].value);
}

static void add_optional_rex(const Tracing *tracing)
{
    PrismExplainedField *field = blank_add_field(tracing->stencil, PRISM_FIELD_REX, 1);
    field->label = _("if needed");
    for (PrismBitGroup *group = field->groups; group < field->groups + field->group_count; group++) {
        group->is_open = is_open_extension(tracing->form, group->name);
        group->extends = NULL;
    }
}

static void add_address(const Tracing *tracing)
{
    bool is_short = tracing->example->encoding.address_size == 2;
    if (!is_short) {
        PrismExplainedField *sib = blank_add_field(tracing->stencil, PRISM_FIELD_SIB, 1);
        sib->label = tracing->form->flags & PRISM_FORM_NEEDS_SIB ? "" : _("if needed");
    }
    blank_add_box(tracing->stencil, PRISM_FIELD_DISP, _("Disp"),
                  is_short ? _("0, 1 or 2 bytes") : _("0, 1 or 4 bytes"));
}

static void add_number(const Tracing *tracing, const PrismExplainedField *real)
{
    PrismExplanation *stencil = tracing->stencil;
    const char *size =
        prism_explanation_printf(stencil, g_dngettext(GETTEXT_PACKAGE, "%u byte", "%u bytes", real->size), real->size);
    PrismExplainedField *field = blank_add_box(stencil, real->kind, copy(tracing, real->name), size);
    bool names_register = real->kind == PRISM_FIELD_IMM && slot_with(tracing->form, PRISM_ROLE_IS4)->role;
    field->label = names_register
                       ? "/is4"
                       : prism_explanation_printf(stencil, "%s%u", prism_field_kind_name(real->kind), 8U * real->size);
}

static void trace_fields(const Tracing *tracing)
{
    const PrismForm *form = tracing->form;
    const PrismExplanation *example = tracing->example;
    bool may_have_rex = tracing->mode == PRISM_MODE_64 && example->encoding.extension_size == 0 &&
                        (is_open_extension(form, "R") || is_open_extension(form, "B"));
    for (const PrismExplainedField *real = example->fields; real < example->fields + example->field_count; real++) {
        if (real->offset == example->encoding.prefix_count && may_have_rex)
            add_optional_rex(tracing);
        if (takes_any_address(form) && (real->kind == PRISM_FIELD_SIB || real->kind == PRISM_FIELD_DISP))
            continue;
        if (real->kind >= PRISM_FIELD_DISP && form->operand_count > 0)
            add_number(tracing, real);
        else
            trace_field(tracing, real);
        if (real->kind == PRISM_FIELD_MODRM && takes_any_address(form))
            add_address(tracing);
    }
}

PrismExplanation *prism_stencil_of_form(const PrismForm *form, PrismMode mode)
{
    if (!(form->modes & mode))
        mode = form->modes & PRISM_MODE_64   ? PRISM_MODE_64
               : form->modes & PRISM_MODE_32 ? PRISM_MODE_32
                                             : PRISM_MODE_16;
    PrismInstruction instruction;
    PrismEncoding encoding;
    prism_sample_form(form, mode, PRISM_SAMPLE_MEMORY, &instruction, &encoding);
    /* Only the longer VEX holds every case. */
    if (form->space == PRISM_SPACE_VEX) {
        instruction.hints = (PrismHints){PRISM_HINT_VEX3};
        prism_encode_as(&instruction, form, mode, 0, &encoding);
    }
    PrismExplanation *stencil = blank_stencil_new(prism_form_name(form));
    stencil->notation = prism_form_notation(form);
    stencil->summary = prism_explanation_printf(stencil, _("In %u-bit mode"), mode);

    /* To the decoder, fwait is an instruction of its own. */
    bool waits = form->flags & PRISM_FORM_WAIT;
    if (waits)
        blank_add_box(stencil, PRISM_FIELD_PREFIX, "fwait", "9B");
    g_autoptr(PrismExplanation) example =
        prism_explain(encoding.bytes + waits, encoding.length - waits, &(PrismExplainOptions){mode});
    Tracing tracing = {form, mode, example, stencil};
    trace_fields(&tracing);
    for (unsigned i = 0; i < example->term_count; i++) {
        if (strstr(stencil->text, example->terms[i].term) || strstr(stencil->notation, example->terms[i].term))
            prism_explanation_add_term(stencil, copy(&tracing, example->terms[i].term),
                                       copy(&tracing, example->terms[i].meaning));
    }
    blank_finish(stencil);
    return stencil;
}
