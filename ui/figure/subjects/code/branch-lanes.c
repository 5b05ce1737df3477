#include "figure/subjects/code/branch-lanes.h"
#include "document/branches.h"
#include "figure/scene/routes.h"
#include "figure/subjects/code/excerpt.h"

#include <math.h>

#define LANE 8.0
#define REACH 15.0 /* from the nearest lane to the tip */
#define GAP 4.0
#define MOST_LANES 32

/* Branches to one place share a lane, so one that is already taken ends the way there. */
static void take_lane(PrismLaneUse *rows, unsigned from, unsigned to, uint32_t lane)
{
    rows[from].leaving |= lane;
    rows[to].arriving |= lane;
    for (unsigned row = from; row < to && !(rows[row].below & lane); row++) {
        rows[row].below |= lane;
        rows[row + 1].above |= lane;
    }
    for (unsigned row = from; row > to && !(rows[row].above & lane); row--) {
        rows[row].above |= lane;
        rows[row - 1].below |= lane;
    }
}

static int by_lane(gconstpointer a, gconstpointer b)
{
    return (int)((const PrismBranch *)a)->lane - (int)((const PrismBranch *)b)->lane;
}

PrismBranchLanes prism_branch_lanes_plan(const PrismProgram *program, const GArray *lines, double most_width)
{
    PrismBranchLanes lanes = {g_new0(PrismLaneUse, lines->len)};
    unsigned first = g_array_index(lines, unsigned, 0), last = g_array_index(lines, unsigned, lines->len - 1);
    g_autoptr(GArray) branches = prism_document_branches(program, (PrismLineRange){first, last - first + 1});
    g_array_sort(branches, by_lane);
    unsigned count = 0, most = CLAMP((most_width - REACH - GAP) / LANE + 1, 1, MOST_LANES), latest = 0;
    for (guint i = 0; i < branches->len; i++) {
        const PrismBranch *branch = &g_array_index(branches, PrismBranch, i);
        bool is_shown = g_array_index(lines, unsigned, prism_figure_row_of(lines, branch->from)) == branch->from;
        if (!is_shown || branch->landing < first || branch->to > last ||
            program->lines[branch->from].flags & PRISM_LINE_HAS_PLACEHOLDER)
            continue;
        count += count == 0 || branch->lane != latest;
        latest = branch->lane;
        if (count > most)
            lanes.left_out++;
        else
            take_lane(lanes.rows, prism_figure_row_of(lines, branch->from), prism_figure_row_of(lines, branch->to),
                      1U << (count - 1));
    }
    lanes.width = count ? (MIN(count, most) - 1) * LANE + REACH + GAP + 1 : 0;
    return lanes;
}

void prism_branch_lanes_clear(PrismBranchLanes *lanes)
{
    g_free(lanes->rows);
}

void prism_branch_lanes_draw(const PrismBranchLanes *lanes, unsigned index, PrismScene *row, double left, double middle)
{
    const PrismLaneUse *use = &lanes->rows[index];
    double height = ceil(row->height), tip = left + lanes->width - GAP;
    double apart = use->leaving && use->arriving ? 4 : 0;
    uint32_t all = use->above | use->below | use->leaving | use->arriving;
    g_autoptr(GArray) legs = prism_legs_new();
    for (int lane = -1; (lane = g_bit_nth_lsf(all, lane)) >= 0;) {
        double x = tip - REACH - lane * LANE, top = INFINITY, bottom = 0;
        if (use->arriving >> lane & 1) {
            prism_legs_add(legs, (PrismLeg){x, middle - apart, tip, middle - apart, lane, true});
            top = bottom = middle - apart;
        }
        if (use->leaving >> lane & 1) {
            prism_legs_add(legs, (PrismLeg){x, middle + apart, tip - 2, middle + apart, lane});
            bottom = middle + apart;
            top = MIN(top, bottom);
        }
        top = use->above >> lane & 1 ? 0 : top;
        bottom = use->below >> lane & 1 ? height - 1 : bottom;
        prism_legs_add(legs, (PrismLeg){x, top, x, bottom, lane});
    }
    prism_legs_draw(legs, row, row->palette->dim);
    row->height = height;
}
