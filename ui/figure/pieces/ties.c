#include "figure/pieces/ties.h"
#include "figure/scene/scene.h"

static char *name_group(const PrismExplanation *explanation, const PrismBitGroup *group)
{
    const char *field = explanation->fields[prism_field_at(explanation, group->first_bit)].name;
    g_autofree char *text = prism_group_text(group);
    return group->shows_name ? g_strconcat(field, ".", text, NULL)
                             : g_strconcat(field, text + strlen(group->name), NULL);
}

static void join_bits(GArray *regions, const PrismExplanation *explanation)
{
    for (guint i = 0; i < regions->len; i++) {
        PrismRegion *first = &g_array_index(regions, PrismRegion, i);
        if (first->kind != PRISM_REGION_BIT)
            continue;
        const PrismBitGroup *group = &explanation->groups[prism_group_at(explanation, first->index)];
        PrismRect last = first[group->width - 1].rect;
        first->rect.width = last.x + last.width - first->rect.x;
        g_free(first->name);
        first->name = name_group(explanation, group);
        g_array_remove_range(regions, i + 1, group->width - 1);
    }
}

static PrismLit lit_by(const PrismRegion *region, const PrismExplanation *explanation)
{
    switch (region->kind) {
    case PRISM_REGION_SPAN: return prism_lit_subject(explanation, explanation->links[region->index].subject);
    case PRISM_REGION_BIT: return prism_lit_group(explanation, prism_group_at(explanation, region->index));
    case PRISM_REGION_FIELD:
    case PRISM_REGION_REASON: return prism_lit_field(explanation, region->index);
    default: return (PrismLit){0};
    }
}

static bool is_lit(const PrismRegion *region, const PrismExplanation *explanation, PrismLit lit)
{
    switch (region->kind) {
    case PRISM_REGION_SPAN: return prism_has_bit(lit.links, region->index);
    case PRISM_REGION_BIT: return prism_has_bit(lit.groups, prism_group_at(explanation, region->index));
    case PRISM_REGION_FIELD:
    case PRISM_REGION_REASON: return prism_has_bit(lit.fields, region->index);
    default: return false;
    }
}

/* A part of the text means what its bits do; a number, or one whose bits are not shown, what its field does. A blank
 * gives nothing away. */
static void describe_span(PrismRegion *span, const PrismExplanation *explanation)
{
    int field = explanation->links[span->index].field;
    bool is_number = field >= 0 && explanation->fields[field].kind >= PRISM_FIELD_DISP;
    g_autoptr(GString) bits = g_string_new(NULL);
    const char *why = NULL;
    for (guint i = 0; i < span->lights->len; i++) {
        const PrismRegion *other = span + g_array_index(span->lights, int, i);
        if (other->kind == PRISM_REGION_BIT && !is_number)
            g_string_append_printf(bits, bits->len ? " %s" : "%s", other->description);
        else if (other->kind == PRISM_REGION_FIELD && (int)other->index == field)
            why = other->description;
    }
    g_free(span->description);
    span->description = g_strdup(bits->len ? bits->str : why);
}

void prism_regions_tie(GArray *regions, const PrismExplanation *explanation)
{
    join_bits(regions, explanation);
    for (int i = 0; i < (int)regions->len; i++) {
        PrismRegion *region = &g_array_index(regions, PrismRegion, i);
        PrismLit lit = lit_by(region, explanation);
        region->lights = g_array_new(FALSE, FALSE, sizeof(int));
        for (int distance = -i; i + distance < (int)regions->len; distance++) {
            if (distance != 0 && is_lit(region + distance, explanation, lit))
                g_array_append_val(region->lights, distance);
        }
        if (region->kind == PRISM_REGION_SPAN)
            describe_span(region, explanation);
    }
}
