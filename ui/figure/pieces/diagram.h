/* The picture of what an instruction does: its sources and its result as rows of cells, with arrows between them. */
#pragma once

#include "diagram/diagram.h"
#include "figure/scene/scene.h"

PrismScene *prism_diagram_layout(const PrismDiagram *diagram, double width, const PrismLook *look);
