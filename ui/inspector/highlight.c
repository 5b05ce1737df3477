#include "inspector/highlight.h"

static PrismHighlight for_subject(PrismSubject subject)
{
    PrismHighlight highlight = PRISM_NO_HIGHLIGHT;
    if (subject.aspect != PRISM_ASPECT_NONE) {
        highlight.operand = subject.operand == PRISM_ANY ? -1 : subject.operand;
        highlight.part = subject.aspect;
    }
    return highlight;
}

/* A field stands for the one thing that its bits encode, or for the one operand that they all belong to. */
static PrismHighlight for_field(const PrismExplanation *explanation, unsigned index)
{
    const PrismExplainedField *field = &explanation->fields[index];
    PrismSubject shared = {PRISM_ASPECT_NONE};
    for (unsigned i = 0; i < field->group_count; i++) {
        PrismSubject subject = field->groups[i].subject;
        if (subject.aspect == PRISM_ASPECT_NONE || memcmp(&subject, &shared, sizeof subject) == 0)
            continue;
        if (shared.aspect == PRISM_ASPECT_NONE) {
            shared = subject;
        } else if (subject.operand == shared.operand && subject.operand != PRISM_ANY) {
            shared.aspect = PRISM_ASPECT_OPERAND;
        } else {
            shared.aspect = field->kind == PRISM_FIELD_OPCODE ? PRISM_ASPECT_MNEMONIC : PRISM_ASPECT_NONE;
            shared.operand = PRISM_ANY;
            break;
        }
    }
    PrismHighlight highlight = for_subject(shared);
    highlight.field = (int)index;
    return highlight;
}

static PrismHighlight for_bit(const PrismExplanation *explanation, unsigned bit)
{
    int group = prism_group_at(explanation, bit), field = prism_field_at(explanation, bit);
    if (group < 0 || field < 0)
        return PRISM_NO_HIGHLIGHT;
    PrismHighlight highlight = for_subject(explanation->groups[group].subject);
    highlight.field = field;
    highlight.group = (int)(explanation->groups + group - explanation->fields[field].groups);
    return highlight;
}

PrismHighlight prism_highlight_for_region(const PrismExplanation *explanation, const PrismRegion *region)
{
    if (!explanation || !region)
        return PRISM_NO_HIGHLIGHT;
    if (region->kind == PRISM_REGION_BIT)
        return for_bit(explanation, region->index);
    if (region->kind == PRISM_REGION_SPAN && region->index < explanation->link_count)
        return for_subject(explanation->links[region->index].subject);
    bool is_field = region->kind == PRISM_REGION_FIELD || region->kind == PRISM_REGION_REASON;
    return is_field && region->index < explanation->field_count ? for_field(explanation, region->index)
                                                                : PRISM_NO_HIGHLIGHT;
}

PrismLit prism_highlight_lit(const PrismExplanation *explanation, PrismHighlight highlight)
{
    if (highlight.field >= 0 && highlight.field < (int)explanation->field_count) {
        const PrismExplainedField *field = &explanation->fields[highlight.field];
        if (highlight.group < 0 || highlight.group >= field->group_count)
            return prism_lit_field(explanation, highlight.field);
        return prism_lit_group(explanation, field->groups - explanation->groups + highlight.group);
    }
    int aspect = highlight.part >= 0 ? highlight.part : highlight.operand >= 0 ? PRISM_ASPECT_OPERAND : 0;
    return prism_lit_subject(explanation,
                             (PrismSubject){aspect, highlight.operand < 0 ? PRISM_ANY : highlight.operand});
}

/* The field is named once, and each group where its sentence does not name it. */
static void append_groups(GString *meaning, const PrismExplainedField *field, uint32_t groups)
{
    for (int i = 0; i < field->group_count; i++) {
        const PrismBitGroup *group = &field->groups[i];
        if (!(groups >> i & 1))
            continue;
        g_string_append(meaning, meaning->len ? " " : "");
        if (group->shows_name && !g_str_has_prefix(group->meaning, group->name))
            g_string_append_printf(meaning, "%s.%s: ", field->name, group->name);
        else if (i == g_bit_nth_lsf(groups, -1))
            g_string_append_printf(meaning, "%s: ", field->name);
        g_string_append(meaning, group->meaning);
    }
}

char *prism_highlight_meaning(const PrismExplanation *explanation, PrismHighlight highlight)
{
    PrismLit lit = prism_highlight_lit(explanation, highlight);
    g_autoptr(GString) meaning = g_string_new(NULL);
    for (unsigned i = 0; i < explanation->field_count; i++) {
        const PrismExplainedField *field = &explanation->fields[i];
        uint32_t groups = 0;
        for (int j = 0; j < field->group_count; j++) {
            bool is_meant = highlight.group < 0 || (highlight.field == (int)i && highlight.group == j);
            groups |= (uint32_t)(is_meant && prism_has_bit(lit.groups, field->groups + j - explanation->groups)) << j;
        }
        /* A number's groups are only its bytes. */
        bool is_number = field->kind >= PRISM_FIELD_DISP && field->kind <= PRISM_FIELD_IMM;
        if (is_number && groups & (groups - 1))
            g_string_append_printf(meaning, "%s%s: %s", meaning->len ? " " : "", field->name, field->why);
        else
            append_groups(meaning, field, groups);
    }
    return meaning->len ? prism_text_clean(meaning->str) : NULL;
}
