#include "assemble/assembly.h"

#include <glib/gi18n-lib.h>

unsigned assembly_add_section(PrismAssembly *assembly, const char *name, PrismSectionKind kind)
{
    Section *section = g_new(Section, 1);
    *section = (Section){
        .name = g_strdup(name),
        .kind = kind,

        .fixed = g_string_new(NULL),
        .pieces = g_array_new(FALSE, FALSE, sizeof(Piece)),
        .fragment_ends = g_array_new(FALSE, FALSE, sizeof(unsigned)),
    };
    g_ptr_array_add(assembly->sections, section);
    prism_object_add_section(assembly->object, name, kind);
    return assembly->sections->len - 1;
}

bool assembly_fits_memory(const PrismAssembly *assembly)
{
    /* A packed statement stands for a piece too, and a step of an expression may become a fixup. */
    size_t size = assembly->lines->count * (sizeof(PrismLine) + sizeof(unsigned)) + assembly->packed->len * 3 / 2 +
                  assembly->values->len * (sizeof(PieceValue) + sizeof(Piece)) +
                  assembly->formulas->len * sizeof(Formula) +
                  assembly->symbols.count * (sizeof(Symbol) + 6 * sizeof(SymbolBucket) + sizeof(PrismName)) +
                  prism_expression_pool_size(assembly->pool) * 3;
    return size <= PRISM_MAX_TABLES_SIZE;
}

char *problem_too_large(void)
{
    return g_strdup_printf(_("this makes the program larger than %u MiB"), PRISM_MAX_PROGRAM_SIZE >> 20);
}

bool assembly_forgive_cut(PrismAssembly *assembly, const Section *section, unsigned line, PrismDiagnostic *error)
{
    if (!section->is_lenient)
        return false;
    g_autofree char *message = error->message;
    error->message = g_strdup_printf(_("%s, so only its low bits are kept"), message);
    error->severity = PRISM_SEVERITY_WARNING;
    prism_problems_add(&assembly->problems, line, error);
    return true;
}

Piece *assembly_add_piece(Section *section, PieceKind kind, uint32_t line, uint32_t detail, uint32_t size)
{
    Piece piece = {.fixed = section->fixed->len, .size = size, .line = line, .detail = detail, .kind = kind};
    piece.through = section_size(section) - piece.fixed + size;
    g_array_append_val(section->pieces, piece);
    return &section_pieces(section)[section->pieces->len - 1];
}

/* A statement is stored without the operands that it does not have, which would more than double its size. */
typedef struct {
    Writing writing;
    uint8_t mode, syntax, symbolic, bare, default_rel;
} PackedStatement;

#define INSTRUCTION_SIZE(count) (offsetof(PrismInstruction, operands) + (count) * sizeof(PrismOperand))

uint32_t assembly_pack_statement(PrismAssembly *assembly, const PieceStatement *statement)
{
    const PrismStatement *parsed = &statement->statement;
    unsigned count = parsed->instruction.operand_count;
    PackedStatement head = {statement->writing, statement->mode, parsed->syntax,
                            parsed->symbolic,   parsed->bare,    parsed->default_rel};
    size_t at = assembly->packed->len;
    g_string_set_size(assembly->packed, at + sizeof head + INSTRUCTION_SIZE(count) + count * sizeof *parsed->steps);
    char *out = mempcpy(assembly->packed->str + at, &head, sizeof head);
    out = mempcpy(out, &parsed->instruction, INSTRUCTION_SIZE(count));
    memcpy(out, parsed->steps, count * sizeof *parsed->steps);
    return at;
}

void assembly_unpack_statement(const PrismAssembly *assembly, const Piece *piece, PieceStatement *statement)
{
    PackedStatement head;
    const char *in = assembly->packed->str + piece->detail;
    memcpy(&head, in, sizeof head);
    in += sizeof head;
    unsigned count = (uint8_t)in[offsetof(PrismInstruction, operand_count)];

    PrismStatement *parsed = &statement->statement;
    statement->writing = head.writing;
    statement->mode = head.mode;
    parsed->syntax = head.syntax;
    parsed->symbolic = head.symbolic;
    parsed->bare = head.bare;
    parsed->mode = head.mode;
    parsed->default_rel = head.default_rel;
    memset(parsed->instruction.operands, 0, sizeof parsed->instruction.operands);
    memcpy(&parsed->instruction, in, INSTRUCTION_SIZE(count));
    memcpy(parsed->steps, in + INSTRUCTION_SIZE(count), count * sizeof *parsed->steps);
}

bool assembly_go_on(PrismAssembly *assembly, double fraction)
{
    const PrismProgramOptions *options = &assembly->options;
    if (!assembly->is_cancelled && options->progress && !options->progress(fraction, options->progress_data))
        assembly->is_cancelled = true;
    return !assembly->is_cancelled;
}

bool store_number(uint8_t *out, int64_t number, unsigned width, PrismSpan span, PrismDiagnostic *error)
{
    for (unsigned i = 0; i < width; i++)
        out[i] = number >> MIN(8 * i, 63);
    if (width < 8 && (number >> 8 * width > 0 || number >> (8 * width - 1) < -1))
        return prism_diagnostic_set(
            error, span,
            g_dngettext(GETTEXT_PACKAGE, "%lld does not fit in %u byte", "%lld does not fit in %u bytes", width),
            (long long)number, width);

    return true;
}
