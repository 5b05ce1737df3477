/* Short or near: every jump starts short, and grows if its label is out of reach. That moves other labels, so more
 * may have to grow. */
#include "assemble/assembly.h"

/* Compilers' output settles in a few sweeps. A chain of jumps that grow one another would need one sweep a jump. */
enum {
    MOST_SWEEPS = 16
};

static bool is_short_jump(const Piece *piece)
{
    return piece->kind == PIECE_JUMP && piece->size < piece->near_size;
}

static bool in_reach(int64_t distance)
{
    return distance >= INT8_MIN && distance <= INT8_MAX;
}

static int64_t jump_distance(const Section *section, const Piece *jump)
{
    return (int64_t)mark_offset(section, jump->target) - (jump->fixed + jump->through);
}

static unsigned next_alignment(const Section *section, unsigned from)
{
    while (from < section->pieces->len && section_pieces(section)[from].kind != PIECE_ALIGN)
        from++;
    return from;
}

/* One pass from the first piece to the last, which decides as GNU as does. Labels ahead have not moved yet: they are
 * taken to move as far as this jump has, unless an alignment lies between, which might absorb the growth. */
static bool sweep(const PrismAssembly *assembly, Section *section)
{
    Piece *pieces = section_pieces(section);
    unsigned alignment = next_alignment(section, 0);
    uint32_t through = 0;
    bool changed = false;
    for (unsigned i = 0; i < section->pieces->len; i++) {
        Piece *piece = &pieces[i];
        uint32_t size = piece->size;
        if (i == alignment) {
            size = piece_padding(piece_value(assembly, piece), piece->fixed + through);
            alignment = next_alignment(section, i + 1);
        } else if (is_short_jump(piece)) {
            int64_t moved = (int64_t)through + size - piece->through;
            int64_t distance = (int64_t)mark_offset(section, piece->target) - (piece->fixed + through + size);
            if (piece->target.piece > i)
                distance = moved < 0 || piece->target.piece <= alignment ? distance + moved : MAX(distance, 0);
            if (!in_reach(distance))
                size = piece->near_size;
        }
        changed |= size != piece->size;
        piece->size = size;
        piece->through = through += size;
    }
    return changed;
}

typedef struct {
    unsigned index;
    uint32_t offset; /* before any of them grew */
    int64_t distance;
} ShortJump;

/* With each alignment at its largest, a jump that is in reach stays so whatever the padding turns out to be. */
static GArray *list_short_jumps(const PrismAssembly *assembly, Section *section)
{
    Piece *pieces = section_pieces(section);
    uint32_t through = 0;
    for (unsigned i = 0; i < section->pieces->len; i++) {
        if (pieces[i].kind == PIECE_ALIGN) {
            const PieceValue *alignment = piece_value(assembly, &pieces[i]);
            pieces[i].size = MIN(MIN(alignment->most, alignment->expression.constant - 1), UINT8_MAX);
        }
        pieces[i].through = through += pieces[i].size;
    }

    GArray *jumps = g_array_new(FALSE, FALSE, sizeof(ShortJump));
    for (unsigned i = 0; i < section->pieces->len; i++) {
        if (is_short_jump(&pieces[i])) {
            ShortJump jump = {i, piece_offset(&pieces[i]), jump_distance(section, &pieces[i])};
            g_array_append_val(jumps, jump);
        }
    }
    return jumps;
}

/* Tells the jumps on one side of `grown` that pass over it. Only those within a short jump's reach can. */
static void tell_neighbours(Piece *pieces, GArray *jumps, unsigned grown, int step, GArray *to_grow)
{
    ShortJump *all = (ShortJump *)(void *)jumps->data;
    int growth = pieces[all[grown].index].near_size - pieces[all[grown].index].short_size;
    for (unsigned i = grown + step; i < jumps->len; i += step) {
        if (ABS((int64_t)all[i].offset - all[grown].offset) > -INT8_MIN + PRISM_MAX_LENGTH)
            break;
        bool aims_beyond = pieces[all[i].index].target.piece > all[grown].index;
        if (!in_reach(all[i].distance) || aims_beyond != (step < 0))
            continue;
        all[i].distance -= step * growth;
        if (!in_reach(all[i].distance))
            g_array_append_val(to_grow, i);
    }
}

/* Follows each growth to the few jumps that it affects, so a chain costs no more than its length. */
static void follow_growth(const PrismAssembly *assembly, Section *section)
{
    Piece *pieces = section_pieces(section);
    g_autoptr(GArray) jumps = list_short_jumps(assembly, section);
    g_autoptr(GArray) to_grow = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned i = 0; i < jumps->len; i++) {
        if (!in_reach(g_array_index(jumps, ShortJump, i).distance))
            g_array_append_val(to_grow, i);
    }
    for (unsigned next = 0; next < to_grow->len; next++) {
        unsigned grown = g_array_index(to_grow, unsigned, next);
        Piece *piece = &pieces[g_array_index(jumps, ShortJump, grown).index];
        piece->size = piece->near_size;
        tell_neighbours(pieces, jumps, grown, -1, to_grow);
        tell_neighbours(pieces, jumps, grown, +1, to_grow);
    }

    uint32_t through = 0;
    for (Piece *piece = pieces; piece < pieces + section->pieces->len; piece++) {
        if (piece->kind == PIECE_ALIGN)
            piece->size = piece_padding(piece_value(assembly, piece), piece->fixed + through);
        piece->through = through += piece->size;
    }
}

void section_relax(const PrismAssembly *assembly, Section *section)
{
    for (int i = 0; i < MOST_SWEEPS; i++) {
        if (!sweep(assembly, section))
            return;
    }
    follow_growth(assembly, section);
}
