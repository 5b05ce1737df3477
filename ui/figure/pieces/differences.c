#include "figure/pieces/differences.h"

#include <glib/gi18n-lib.h>

static bool has_same_bytes(const PrismExplanation *a, const PrismExplainedField *one, const PrismExplanation *b,
                           const PrismExplainedField *other)
{
    return one->size == other->size && memcmp(a->bytes + one->offset, b->bytes + other->offset, one->size) == 0;
}

/* The field of `b` that does the job which `field` does in `a`. A prefix has only its equal. */
static const PrismExplainedField *find_counterpart(const PrismExplanation *a, const PrismExplainedField *field,
                                                   const PrismExplanation *b)
{
    unsigned earlier = 0;
    for (const PrismExplainedField *own = a->fields; own < field; own++)
        earlier += own->kind == field->kind;
    for (const PrismExplainedField *other = b->fields; other < b->fields + b->field_count; other++)
        if (other->kind == field->kind &&
            (field->kind == PRISM_FIELD_PREFIX ? has_same_bytes(a, field, b, other) : earlier-- == 0))
            return other;
    return NULL;
}

static void add_word(GString *list, const char *word)
{
    g_string_append_printf(list, list->len ? ", %s" : "%s", word);
}

/* Marks the bits, and names the field with the groups that differ if they all have names: "ModRM (reg, r/m)". */
static void mark_change(PrismComparedRow *row, const PrismExplainedField *field, const uint8_t *before, GString *list)
{
    for (unsigned i = 0; before && i < field->size; i++)
        row->differing_bits[field->offset + i] = row->bytes[field->offset + i] ^ before[i];
    g_autoptr(GString) groups = g_string_new(NULL);
    bool names_all = field->kind < PRISM_FIELD_DISP;
    for (const PrismBitGroup *group = field->groups; group < field->groups + field->group_count; group++) {
        if (prism_compared_group_differs(row, group)) {
            names_all &= group->shows_name;
            add_word(groups, group->name);
        }
    }
    add_word(list, field->name);
    if (groups->len && names_all)
        g_string_append_printf(list, " (%s)", groups->str);
}

static void mark_differences(PrismComparedRow *row, const PrismExplanation *first, GString *caption)
{
    const PrismExplanation *own = row->explanation;
    g_autoptr(GString) changed = g_string_new(NULL);
    g_autoptr(GString) added = g_string_new(NULL);
    g_autoptr(GString) lacking = g_string_new(NULL);
    for (const PrismExplainedField *field = own->fields; field < own->fields + own->field_count; field++) {
        const PrismExplainedField *other = find_counterpart(own, field, first);
        if (other && has_same_bytes(own, field, first, other))
            continue;
        row->marked |= 1U << field->offset;
        if (other)
            mark_change(row, field, other->size == field->size ? first->bytes + other->offset : NULL, changed);
        else
            add_word(added, field->name);
    }
    for (const PrismExplainedField *field = first->fields; field < first->fields + first->field_count; field++)
        if (!find_counterpart(first, field, own))
            add_word(lacking, field->name);

    const GString *lists[] = {changed, added, lacking};
    /* Translators: each is followed by names of fields, such as "REX, ModRM (reg)". */
    const char *words[] = {_("differs in"), _("adds"), _("lacks")};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i]->len)
            g_string_append_printf(caption, " · %s %s", words[i], lists[i]->str);
    if (changed->len + added->len + lacking->len == 0)
        g_string_append_printf(caption, " · %s", _("the same fields"));
}

void prism_compared_rows_add_against(GArray *rows, PrismExplanation *explanation, const char *place,
                                     const PrismExplanation *first)
{
    unsigned length = explanation->length;
    PrismComparedRow row = {.code = g_strdup(explanation->text), .explanation = prism_explanation_ref(explanation)};
    memcpy(row.bytes, explanation->bytes, length);
    row.field_count = prism_chip_fields(explanation, 0, row.fields);

    GString *caption = g_string_new(place);
    g_string_append(caption, " · ");
    g_string_append_printf(caption, g_dngettext(GETTEXT_PACKAGE, "%u byte", "%u bytes", length), length);
    if (first)
        mark_differences(&row, first, caption);
    row.caption = g_string_free(caption, FALSE);
    g_array_append_val(rows, row);
}
