#include "figure/pieces/lit.h"
#include "explain/placeholder.h"

#include <glib/gi18n-lib.h>

int prism_group_at(const PrismExplanation *explanation, unsigned bit)
{
    for (unsigned i = 0; i < explanation->group_count; i++) {
        if (bit - explanation->groups[i].first_bit < explanation->groups[i].width)
            return (int)i;
    }
    return -1;
}

int prism_field_at(const PrismExplanation *explanation, unsigned bit)
{
    for (unsigned i = 0; i < explanation->field_count; i++) {
        if (bit / 8 - explanation->fields[i].offset < explanation->fields[i].size)
            return (int)i;
    }
    return -1;
}

static void light_group(PrismLit *lit, const PrismExplanation *explanation, unsigned group)
{
    int field = prism_field_at(explanation, explanation->groups[group].first_bit);
    lit->groups |= UINT64_C(1) << group;
    if (field >= 0)
        lit->fields |= 1U << field;
}

PrismLit prism_lit_subject(const PrismExplanation *explanation, PrismSubject subject)
{
    PrismLit lit = {0};
    if (subject.aspect == PRISM_ASPECT_NONE)
        return lit;
    for (unsigned i = 0; i < explanation->group_count; i++) {
        if (prism_subject_covers(subject, explanation->groups[i].subject))
            light_group(&lit, explanation, i);
    }
    /* What has no bits of its own, such as a register that the opcode implies, lights the field that decides it. */
    bool has_bits = lit.groups != 0;
    for (unsigned i = 0; i < explanation->link_count; i++) {
        const PrismTextLink *link = &explanation->links[i];
        if (!prism_subject_covers(subject, link->subject))
            continue;
        lit.links |= 1U << i;
        if (!has_bits && link->field >= 0)
            lit.fields |= 1U << link->field;
    }
    return lit;
}

PrismLit prism_lit_field(const PrismExplanation *explanation, unsigned field)
{
    PrismLit lit = {.fields = 1U << field};
    for (unsigned i = 0; i < explanation->link_count; i++) {
        if (explanation->links[i].field == (int)field)
            lit.links |= 1U << i;
    }
    return lit;
}

PrismLit prism_lit_group(const PrismExplanation *explanation, unsigned group)
{
    PrismSubject subject = explanation->groups[group].subject;
    PrismLit lit = {.links = prism_lit_subject(explanation, subject).links};
    for (unsigned i = 0; i < explanation->group_count; i++) {
        PrismSubject other = explanation->groups[i].subject;
        if (i == group ||
            (subject.aspect != PRISM_ASPECT_NONE && other.aspect == subject.aspect && other.operand == subject.operand))
            light_group(&lit, explanation, i);
    }
    return lit;
}

PrismLit prism_lit_named(const PrismExplanation *explanation, const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, ".", 2);
    PrismLit lit = {0};
    for (unsigned i = 0; parts[0] && i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        if (prism_explanation_find_field(explanation, parts[0], i) != (int)i)
            continue;
        if (!parts[1]) {
            lit.fields |= 1U << i;
            lit.links |= prism_lit_field(explanation, i).links;
        }
        /* EVEX has both a B and a b. */
        bool has_exact = false;
        for (unsigned j = 0; parts[1] && j < field->group_count; j++)
            has_exact |= g_str_equal(parts[1], field->groups[j].name);
        for (unsigned j = 0; parts[1] && j < field->group_count; j++) {
            const char *own = field->groups[j].name;
            if (has_exact ? g_str_equal(own, parts[1]) : prism_name_is_typed_as(own, parts[1]))
                light_group(&lit, explanation, (unsigned)(field->groups - explanation->groups) + j);
        }
    }
    return lit;
}

char *prism_byte_text(const PrismExplanation *explanation, unsigned offset)
{
    bool is_open = explanation->fields[prism_field_at(explanation, 8 * offset)].state == PRISM_FIELD_PLACEHOLDER;
    return explanation->stand_ins[offset] ? g_strdup(explanation->stand_ins[offset])
                                          : prism_shown_hex(is_open ? NULL : explanation->bytes + offset, 1);
}

char *prism_field_text(const PrismExplanation *explanation, const PrismExplainedField *field)
{
    GString *text = g_string_new(field->name);
    g_string_append_c(text, ':');
    for (unsigned offset = field->offset; offset < field->offset + field->size; offset++) {
        g_autofree char *byte = prism_byte_text(explanation, offset);
        g_string_append_printf(text, " %s", byte);
    }
    return g_string_free(text, FALSE);
}

char *prism_group_text(const PrismBitGroup *group)
{
    GString *text = g_string_new(group->name);
    if (group->is_open) {
        g_string_append(text, ": ");
        g_string_append_printf(text, g_dngettext(GETTEXT_PACKAGE, "%u bit", "%u bits", group->width), group->width);
        return g_string_free(text, FALSE);
    }
    g_string_append(text, " = ");
    for (unsigned bit = group->width; bit-- > 0;)
        g_string_append_c(text, prism_has_bit(group->value, bit) ? '1' : '0');
    return g_string_free(text, FALSE);
}
