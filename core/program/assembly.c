#include "program/assembly.h"

#include "program/reader.h"

static void section_free(void *data)
{
    Section *section = data;
    g_free(section->name);
    g_string_free(section->fixed, TRUE);
    g_array_unref(section->pieces);
    g_free(section);
}

static void add_section(PrismAssembly *assembly, const char *name, SectionKind kind)
{
    Section *section = g_new(Section, 1);
    *section = (Section){
        .name = g_strdup(name),
        .kind = kind,
        .alignment = 1,
        .fixed = g_string_new(NULL),
        .pieces = g_array_new(FALSE, FALSE, sizeof(Piece)),
    };
    g_ptr_array_add(assembly->sections, section);
}

static const char *symbol_name(void *assembly, uint32_t id)
{
    return ((PrismAssembly *)assembly)->symbols.all[id].name;
}

PrismAssembly *assembly_new(PrismProgram *program)
{
    PrismAssembly *assembly = g_new(PrismAssembly, 1);
    PrismSymbols callbacks = {reader_intern, values_look_up, values_describe_undefined, assembly, symbol_name};
    *assembly = (PrismAssembly){
        .program = program,
        .pool = prism_expression_pool_new(&callbacks),
        .sections = g_ptr_array_new_with_free_func(section_free),
        .packed = g_string_new(NULL),
        .values = g_array_new(FALSE, FALSE, sizeof(PieceValue)),
        .formulas = g_array_new(FALSE, FALSE, sizeof(Formula)),
        .imports = g_array_new(FALSE, FALSE, sizeof(Import)),
        .problems = g_array_new(FALSE, FALSE, sizeof(PrismProblem)),
        .entry = PRISM_NO_SYMBOL,
        .first_code = PRISM_NO_SYMBOL,
    };
    g_array_set_clear_func(assembly->problems, problem_clear);
    symbols_init(&assembly->symbols);
    add_section(assembly, ".text", SECTION_TEXT);
    return assembly;
}

void assembly_free(PrismAssembly *assembly)
{
    symbols_clear(&assembly->symbols);
    prism_expression_pool_free(assembly->pool);
    g_clear_pointer(&assembly->section_indexes, g_hash_table_unref);
    g_ptr_array_unref(assembly->sections);
    g_string_free(assembly->packed, TRUE);
    g_array_unref(assembly->values);
    g_array_unref(assembly->formulas);
    g_array_unref(assembly->imports);
    g_clear_pointer(&assembly->problems, g_array_unref);
    g_free(assembly);
}

int assembly_section_index(PrismAssembly *assembly, const char *name, SectionKind kind)
{
    if (g_ascii_strcasecmp(name, ".text") == 0)
        return 0;
    if (!assembly->section_indexes)
        assembly->section_indexes = g_hash_table_new(g_str_hash, g_str_equal);
    int index = GPOINTER_TO_INT(g_hash_table_lookup(assembly->section_indexes, name));
    if (index)
        return index;

    index = assembly->sections->len;
    if (assembly->reader && index >= MAX_SECTIONS)
        return -1;
    add_section(assembly, name, kind);
    g_hash_table_insert(assembly->section_indexes, assembly_section(assembly, index)->name, GINT_TO_POINTER(index));
    return index;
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
    Origin origin;
    uint8_t mode, syntax, symbolic, bare, default_rel;
} PackedStatement;

#define INSTRUCTION_SIZE(count) (offsetof(PrismInstruction, operands) + (count) * sizeof(PrismOperand))

uint32_t assembly_pack_statement(PrismAssembly *assembly, const PieceStatement *statement)
{
    const PrismStatement *parsed = &statement->statement;
    unsigned count = parsed->instruction.operand_count;
    PackedStatement head = {statement->origin, statement->mode, parsed->syntax,
                            parsed->symbolic,  parsed->bare,    parsed->default_rel};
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
    statement->origin = head.origin;
    statement->mode = head.mode;
    parsed->syntax = prism_syntax_is_gnu(head.syntax) ? head.syntax : assembly->intel;
    parsed->symbolic = head.symbolic;
    parsed->bare = parsed->syntax == PRISM_SYNTAX_NASM ? 0 : head.bare;
    parsed->mode = head.mode;
    parsed->default_rel = head.default_rel;
    memset(parsed->instruction.operands, 0, sizeof parsed->instruction.operands);
    memcpy(&parsed->instruction, in, INSTRUCTION_SIZE(count));
    memcpy(parsed->steps, in + INSTRUCTION_SIZE(count), count * sizeof *parsed->steps);
}

bool assembly_go_on(PrismAssembly *assembly, double fraction)
{
    const PrismProgramOptions *options = &assembly->program->options;
    if (!assembly->is_cancelled && options->progress && !options->progress(fraction, options->progress_data))
        assembly->is_cancelled = true;
    return !assembly->is_cancelled;
}
