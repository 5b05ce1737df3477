/* Gives pieces their sizes and sections their addresses, in rounds, since each depends on the other. */
#include "assemble/assembly.h"

/* Nearly every program settles in the second round. Later rounds give up freedom, so that they come to an end. */
enum {
    LAST_FREE_ROUND = 8,     /* after it, no instruction shrinks */
    LAST_GROWING_ROUND = 16, /* after it, each unsettled instruction has its widest form */
    LAST_ROUND = 48,
};

/* Returns false if the program is past its size limit. */
static bool place_sections(PrismAssembly *assembly)
{
    PrismObject *object = assembly->object;
    for (unsigned i = 0; i < assembly->sections->len; i++) {
        const Section *section = assembly_section(assembly, i);
        PrismSection *placed = prism_object_section(object, i);
        placed->address = section->address;
        placed->start = section->start;
        placed->size = section->kind == PRISM_SECTION_ABSOLUTE ? 0 : section_size(section);
        placed->alignment = section->alignment;
    }
    bool fits = assembly->has_object_layout ? unlinked_place(assembly) : prism_loader_place(assembly->loader, object);
    for (unsigned i = 0; i < assembly->sections->len; i++) {
        Section *section = assembly_section(assembly, i);
        PrismSection *placed = prism_object_section(object, i);
        if (section->has_virtual_start)
            placed->segment.frame = placed->address - section->virtual_start;
        section->address = placed->address;
        section->segment = placed->segment;
    }
    assembly->moved_by = object->has_origin ? prism_object_section(object, 0)->address - object->origin : 0;
    return fits;
}

/* A jump to a label, or into its instruction: short or near within a section, and near to anywhere else, as with GNU
 * as. */
static bool size_jump(const PrismAssembly *assembly, unsigned section_index, Piece *piece, ResolvedPiece *resolved)
{
    PrismOperand *target = &resolved->instruction.operands[0];
    PrismExpression expression = prism_statement_expression(&resolved->written.statement, 0);
    uint32_t id;
    if (target->kind != PRISM_OPERAND_TARGET || (uint64_t)expression.constant >= PRISM_MAX_LENGTH ||
        !prism_expression_is_symbol(assembly->pool, &expression, &id))
        return false;
    const Symbol *label = symbols_follow(&assembly->symbols, id);
    if (label->kind != SYMBOL_LABEL)
        return false;
    bool is_left_to_linker = assembly->symbols.all[id].scope == SCOPE_PLT ||
                             label->flags & (assembly->has_object_layout ? SYMBOL_GLOBAL : SYMBOL_WEAK);
    if (assembly->has_object_layout && !is_left_to_linker && label->section != section_index &&
        unlinked_is_same_section(assembly_section(assembly, label->section), assembly_section(assembly, section_index)))
        return false;

    target->value = resolved->address;
    piece->is_settled = true;
    if (!piece_encode(resolved, false))
        return true;
    piece->size = piece->short_size = resolved->encoding.length;
    if (resolved->encoding.immediate_size > 1 || !piece_encode(resolved, true))
        return true;
    piece->near_size = resolved->encoding.length;
    if (label->section != section_index || is_left_to_linker) {
        piece->size = piece->near_size;
    } else {
        piece->kind = PIECE_JUMP;
        piece->target = (Mark){label->mark.fixed + expression.constant, label->mark.piece};
    }
    return true;
}

/* An address gets a full-width field wherever it lies. Any other value gets the field that it needs. */
static bool has_only_addresses(const ResolvedPiece *resolved)
{
    for (unsigned i = 0; i < resolved->instruction.operand_count; i++) {
        const PrismOperand *operand = &resolved->instruction.operands[i];
        bool is_address = operand->flags & (PRISM_VALUE_IS_SYMBOLIC | PRISM_VALUE_IS_ADDRESS);
        if (operand->kind == PRISM_OPERAND_TARGET || (resolved->written.statement.symbolic >> i & 1 && !is_address))
            return false;
    }
    return true;
}

/* What fails here may only fail because labels are still moving, so emitting has the last word. */
static void size_piece(const PrismAssembly *assembly, unsigned section_index, Piece *piece)
{
    const Section *section = assembly_section(assembly, section_index);
    if (piece->kind != PIECE_INSTRUCTION) {
        uint32_t size;
        piece->size = piece_make(assembly, section, piece, &size, NULL, NULL) ? size : 0;
        return;
    }

    ResolvedPiece resolved;
    if (!piece_resolve(assembly, section, piece, &resolved, NULL) ||
        size_jump(assembly, section_index, piece, &resolved) ||
        !piece_encode(&resolved, assembly->round > LAST_GROWING_ROUND))
        return;
    if (assembly->round > LAST_FREE_ROUND && resolved.encoding.length < piece->size && !piece_encode(&resolved, true))
        return;
    piece->size = resolved.encoding.length;
    piece->is_settled = has_only_addresses(&resolved);
}

/* Sizes the unsettled pieces, each with the new sizes of those before it. Returns the first that changed, or NULL.
 * Past the size limit, it returns the piece that passed it and sets `too_large`. */
static const Piece *size_section(const PrismAssembly *assembly, unsigned index, bool shortens_jumps, bool *too_large)
{
    const Section *section = assembly_section(assembly, index);
    Piece *pieces = section_pieces(section);
    const Piece *changed = NULL;
    uint32_t through = 0;
    for (unsigned i = 0; i < section->pieces->len; i++) {
        Piece *piece = &pieces[i];
        uint32_t old_size = piece->size;
        piece->through = through + old_size;
        if (shortens_jumps && piece->kind == PIECE_JUMP)
            piece->size = piece->short_size;
        else if (shortens_jumps ? piece->kind == PIECE_ALIGN : !piece->is_settled)
            size_piece(assembly, index, piece);
        piece->through = through += piece->size;
        if (piece->size != old_size && !changed)
            changed = piece;
        if (piece->fixed + through > PRISM_MAX_PROGRAM_SIZE) {
            *too_large = true;
            return piece;
        }
    }
    return changed;
}

static bool refuse_size(PrismAssembly *assembly, const Piece *piece)
{
    g_autofree char *message = problem_too_large();
    prism_problems_say(&assembly->problems, piece ? piece->line : 0, PRISM_SEVERITY_ERROR, "%s", message);
    return false;
}

/* Returns false if the program is too large or the work was cancelled. A piece that never settles is found on emitting,
 * when it turns out to have another size. */
bool assembly_lay_out(PrismAssembly *assembly)
{
    const Piece *changed = NULL;
    values_reset(assembly);
    segments_settle(assembly);
    do {
        if (!place_sections(assembly))
            return refuse_size(assembly, changed);
        values_refresh(assembly);
        if (assembly->round > LAST_ROUND)
            return true;

        changed = NULL;
        for (unsigned i = 0; i < assembly->sections->len; i++) {
            bool too_large = false;
            const Piece *piece = size_section(assembly, i, false, &too_large);
            if (!piece)
                continue;
            changed = piece;
            /* A jump may have grown only because something that it passes was larger than it is now. */
            if (!too_large && assembly->round > 1 && assembly->round <= LAST_FREE_ROUND)
                size_section(assembly, i, true, &too_large);
            if (too_large)
                return refuse_size(assembly, changed);
            section_relax(assembly, assembly_section(assembly, i));
        }
    } while (changed && assembly_go_on(assembly, 0.8));
    return !assembly->is_cancelled;
}
