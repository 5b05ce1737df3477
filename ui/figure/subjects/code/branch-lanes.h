/* The arrows from branches to their labels. Each row draws its own share, so that a page may end after any. */
#pragma once

#include "figure/scene/scene.h"
#include "program/program.h"

/* Bit n of each stands for lane n, of which 0 is nearest to the text. */
typedef struct {
    uint32_t above, below; /* the lanes that go on past the row's top and bottom */
    uint32_t leaving, arriving;
} PrismLaneUse;

typedef struct {
    PrismLaneUse *rows;
    double width;
    unsigned left_out; /* branches for which there was no lane */
} PrismBranchLanes;

/* `lines` are the rows, as unsigned. Branches that lead elsewhere get no arrow. */
PrismBranchLanes prism_branch_lanes_plan(const PrismProgram *program, const GArray *lines, double most_width);
void prism_branch_lanes_clear(PrismBranchLanes *lanes);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PrismBranchLanes, prism_branch_lanes_clear)

/* For a row that has its full height. Arrows leave and arrive at the height `middle`. */
void prism_branch_lanes_draw(const PrismBranchLanes *lanes, unsigned index, PrismScene *row, double left,
                             double middle);
