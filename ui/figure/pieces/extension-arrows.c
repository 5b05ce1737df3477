#include "figure/pieces/extension-arrows.h"
#include "figure/scene/routes.h"

#include <math.h>

#define LANE 6.0
#define LOWEST_LANE 12.0

static bool carries(const PrismCard *card, unsigned index)
{
    const PrismBitGroup *group = &card->explanation->groups[index];
    return group->extends &&
           (group->is_open || group->value != group->is_inverted || prism_has_bit(card->lit.groups, index));
}

/* In a stencil, B names both groups that it can extend. */
static uint64_t find_extended(const PrismExplanation *explanation, const char *names)
{
    uint64_t groups = 0;
    for (unsigned i = 0; i < MIN(explanation->group_count, 64); i++) {
        if (explanation->groups[i].width >= 3 && strstr(names, explanation->groups[i].name))
            groups |= UINT64_C(1) << i;
    }
    return groups;
}

PrismExtensions prism_extensions_find(const PrismCard *card)
{
    PrismExtensions found = {0};
    bool has_arrows = card->has_arrows && card->detail != PRISM_DETAIL_BYTES;
    for (unsigned i = 0; has_arrows && i < MIN(card->explanation->group_count, 64); i++) {
        uint64_t to = carries(card, i) ? find_extended(card->explanation, card->explanation->groups[i].extends) : 0;
        unsigned at = 0;
        while (at < found.count && found.each[at].to != to)
            at++;
        if (to && at < G_N_ELEMENTS(found.each)) {
            found.each[at] = (PrismExtension){found.each[at].from | UINT64_C(1) << i, to};
            found.count = MAX(found.count, at + 1);
        }
    }
    return found;
}

static const PrismPlannedByte *byte_of(const PrismFieldPlan *plan, unsigned group)
{
    return &plan->bytes[plan->explanation->groups[group].first_bit / 8];
}

static uint64_t ends_in_row(const PrismExtension *extension, const PrismFieldPlan *plan, unsigned row)
{
    uint64_t ends = extension->from | extension->to;
    for (unsigned i = 0; i < 64; i++) {
        if (prism_has_bit(ends, i) && byte_of(plan, i)->row != row)
            ends ^= UINT64_C(1) << i;
    }
    return ends;
}

static unsigned lanes_in_row(const PrismExtension *each, unsigned count, const PrismFieldPlan *plan, unsigned row)
{
    unsigned lanes = 0;
    for (unsigned i = 0; i < count; i++)
        lanes += ends_in_row(&each[i], plan, row) != 0;
    return lanes;
}

double prism_extensions_band(const PrismExtensions *extensions, const PrismFieldPlan *plan, unsigned row)
{
    unsigned lanes = lanes_in_row(extensions->each, extensions->count, plan, row);
    return lanes ? LOWEST_LANE + (lanes - 1) * LANE : 0;
}

double prism_extensions_margin(const PrismExtensions *extensions)
{
    return extensions->count ? extensions->count * LANE + 2 : 0;
}

static double middle_of(const PrismFieldPlan *plan, unsigned group)
{
    const PrismPlannedByte *byte = byte_of(plan, group);
    double x = byte->x + plan->group_widths[group] / 2;
    for (unsigned i = byte->first_group; i < group; i++)
        x += plan->group_widths[i];
    return x;
}

static bool is_revealed(const PrismExtension *extension, const PrismFieldPlan *plan)
{
    for (unsigned i = 0; i < 64; i++) {
        if (prism_has_bit(extension->from | extension->to, i) &&
            prism_has_bit(plan->card->blank_bits, byte_of(plan, i)->field))
            return false;
    }
    return true;
}

static void route(GArray *legs, const PrismExtensions *extensions, unsigned net, const PrismFieldPlan *plan,
                  const double *bits_tops)
{
    const PrismExtension *extension = &extensions->each[net];
    double side = plan->scene->width + (net + 1) * LANE, top = INFINITY, bottom = 0;
    for (unsigned row = 0; row <= plan->bytes[plan->explanation->length - 1].row; row++) {
        uint64_t ends = ends_in_row(extension, plan, row);
        if (!ends)
            continue;
        double y = bits_tops[row] - LOWEST_LANE - lanes_in_row(extensions->each, net, plan, row) * LANE;
        double left = INFINITY, right = ends == (extension->from | extension->to) ? 0 : side;
        for (unsigned i = 0; i < 64; i++) {
            if (!prism_has_bit(ends, i))
                continue;
            double x = middle_of(plan, i);
            bool is_target = prism_has_bit(extension->to, i);
            prism_legs_add(legs, (PrismLeg){x, y, x, bits_tops[row] - !is_target, net, is_target});
            left = MIN(left, x);
            right = MAX(right, x);
        }
        prism_legs_add(legs, (PrismLeg){left, y, right, y, net});
        top = MIN(top, y);
        bottom = y;
    }
    if (top < bottom)
        prism_legs_add(legs, (PrismLeg){side, top, side, bottom, net});
}

void prism_extensions_draw(const PrismExtensions *extensions, const PrismFieldPlan *plan, const double *bits_tops)
{
    g_autoptr(GArray) legs = prism_legs_new();
    for (unsigned i = 0; i < extensions->count; i++) {
        if (is_revealed(&extensions->each[i], plan))
            route(legs, extensions, i, plan, bits_tops);
    }
    prism_legs_draw(legs, plan->scene, plan->scene->palette->ink);
}
