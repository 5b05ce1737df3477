/* The ModRM, SIB, register and opcode tables. */
#include "figure/pieces/grid.h"
#include "figure/subjects/sketch.h"

#include <math.h>

static PrismScene *table_block(const PrismFigure *figure, PrismMode mode, const PrismExplanation *explanation)
{
    const PrismEncoding *current = explanation && !explanation->problem ? &explanation->encoding : NULL;
    PrismTableRequest request = {.mode = explanation ? explanation->mode : mode, figure->syntax, .current = current};
    bool has_short_addresses = current ? current->address_size == 2 : mode == PRISM_MODE_16;
    if (figure->subject == PRISM_FIGURE_MODRM)
        request.kind = has_short_addresses ? PRISM_TABLE_MODRM_16 : PRISM_TABLE_MODRM;
    else if (figure->subject == PRISM_FIGURE_SIB)
        request.kind = PRISM_TABLE_SIB;
    else
        request.kind = figure->subject == PRISM_FIGURE_REGISTERS ? PRISM_TABLE_REGISTERS : PRISM_TABLE_OPCODES;
    if (current) {
        request.space = current->form->space;
        request.map = current->form->map;
    }
    g_autoptr(PrismTable) table = prism_table_new(&request);
    return prism_grid_layout(table, prism_figure_inner_width(figure, INFINITY), &figure->look);
}

bool prism_sketch_reference(PrismSketch *sketch, GError **error)
{
    g_ptr_array_add(sketch->blocks, table_block(sketch->figure, sketch->program->mode, sketch->explanation));
    return true;
}
