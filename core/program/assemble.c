/* Runs the assembler's steps, again if the text turns out to be meant in another syntax or mode. */
#include "program/assemble.h"

#include "program/reader.h"

typedef struct {
    PrismProgram *program; /* NULL if it was cancelled */
    unsigned signs;
} Attempt;

typedef struct {
    GBytes *text;
    const PrismProgramOptions *options;
    const PrismLineRange *generated;
} Source;

static Attempt attempt(const Source *source, PrismMode mode, PrismSyntax syntax)
{
    PrismProgram *program = program_new(source->text);
    PrismAssembly *assembly = program->assembly = assembly_new(program);
    program->options = *source->options;
    for (unsigned i = 0; source->generated && i < G_N_ELEMENTS(program->generated); i++) {
        program->generated[i] = source->generated[i];
        for (unsigned n = 0; n < source->generated[i].count; n++)
            program->lines[source->generated[i].first + n].flags |= PRISM_LINE_GENERATED;
    }
    if (program->text_length < g_bytes_get_size(source->text))
        problem_say(assembly, 0, PRISM_SEVERITY_ERROR, _("the text is larger than %u MiB"),
                    PRISM_MAX_SOURCE_SIZE >> 20);

    unsigned signs = reader_read(assembly, mode, syntax);
    if (!assembly->is_cancelled) {
        assembly_link(assembly);
        assembly_emit(assembly, assembly_lay_out(assembly));
    }
    if (assembly->is_cancelled)
        g_clear_pointer(&program, prism_program_unref);
    return (Attempt){program, signs};
}

/* Keeps `other` in place of `best` if it is better, or if it was cancelled. */
static bool choose(Attempt *best, Attempt other, bool is_better)
{
    prism_program_unref(is_better || !other.program ? best->program : other.program);
    if (is_better || !other.program)
        *best = other;
    return is_better;
}

static unsigned errors_of(Attempt attempted)
{
    return attempted.program ? attempted.program->assembly->error_count : G_MAXUINT;
}

static bool has_register_as_name(const PrismProgram *program)
{
    const SymbolTable *symbols = &program->assembly->symbols;
    for (const Symbol *symbol = symbols->all; symbol < symbols->all + symbols->count; symbol++) {
        if (prism_register_find(symbol->name, strlen(symbol->name)))
            return true;
    }
    return false;
}

/* `pushq $1` and `call puts` have no register to show their syntax. */
static void try_att(const Source *source, PrismMode mode, Attempt *best, PrismSyntax *syntax)
{
    bool is_gnu = best->signs & SIGN_GNU;
    unsigned settled = SIGN_REGISTER | SIGN_NASM | SIGN_MASM | SIGN_SYNTAX | HINT_NASM;
    if (*syntax != PRISM_SYNTAX_INTEL || best->signs & settled || !(is_gnu || best->signs & SIGN_UNREADABLE))
        return;
    Attempt att = attempt(source, mode, PRISM_SYNTAX_ATT);
    if (choose(best, att, errors_of(att) == 0 && !has_register_as_name(att.program)))
        *syntax = PRISM_SYNTAX_ATT;
}

static unsigned first_instruction_line(const PrismProgram *program)
{
    unsigned line = 0;
    while (line + 1 < program->line_count && program->lines[line].kind != PRISM_LINE_INSTRUCTION)
        line++;
    return line;
}

static bool is_boot_sector(const PrismProgram *program)
{
    const PrismSection *text = program->sections;
    return program->section_count > 0 && text->bytes && prism_is_boot_sector(text->bytes, text->size);
}

static void try_other_mode(const Source *source, PrismSyntax syntax, Attempt *best)
{
    const PrismAssembly *assembly = best->program->assembly;
    bool by_origin = best->signs & SIGN_REAL_MODE;
    bool by_signature = is_boot_sector(best->program);
    if (source->options->mode || source->options->keep_mode || best->signs & SIGN_MODE ||
        !(assembly->wants_32 || by_origin || by_signature))
        return;
    PrismMode mode = assembly->wants_16 || by_origin || by_signature ? PRISM_MODE_16 : PRISM_MODE_32;
    Attempt other = attempt(source, mode, syntax);
    if (!choose(best, other, other.program && !other.program->assembly->wants_64))
        return;

    PrismProgram *program = best->program;
    program->mode_guessed = true;
    problem_say(program->assembly, first_instruction_line(program), PRISM_SEVERITY_NOTE,
                by_origin ? _("the text names no mode, and its origin is that of %d-bit code, so it is taken as that")
                : by_signature ? _("the text names no mode and makes a boot sector, so it is taken as %d-bit code")
                               : _("the text names no mode and is not 64-bit code, so it is taken as %d-bit code"),
                mode);
}

static void finish(PrismProgram *program)
{
    PrismAssembly *assembly = program->assembly;
    if (assembly->error_count > MAX_LISTED_ERRORS) {
        unsigned more = assembly->error_count - MAX_LISTED_ERRORS;
        problem_say(assembly, program->line_count - 1, PRISM_SEVERITY_NOTE,
                    g_dngettext(GETTEXT_PACKAGE, "%u more error is not listed", "%u more errors are not listed", more),
                    more);
    }
    problems_publish(program, g_steal_pointer(&assembly->problems));
    program->options.progress = NULL;
    program->options.progress_data = NULL;
    if (program->generated[0].count)
        program->entry = prism_program_line_address(program, program->generated[0].first);
}

PrismProgram *program_assemble(GBytes *text, const PrismProgramOptions *options, const PrismLineRange generated[2])
{
    Source source = {text, options ? options : &(PrismProgramOptions){0}, generated};
    PrismMode mode = source.options->mode ? source.options->mode : PRISM_MODE_64;
    PrismSyntax syntax = source.options->syntax;
    size_t length;
    const char *characters = g_bytes_get_data(text, &length);
    if (syntax == PRISM_SYNTAX_INTEL && length > 0 && dialect_is_att(characters, length))
        syntax = PRISM_SYNTAX_ATT;

    Attempt best = attempt(&source, mode, syntax);
    if (best.program)
        try_att(&source, mode, &best, &syntax);
    if (best.program)
        try_other_mode(&source, syntax, &best);
    if (best.program)
        finish(best.program);
    return best.program;
}

PrismProgram *prism_program_assemble_bytes(GBytes *text, const PrismProgramOptions *options)
{
    return program_assemble(text, options, NULL);
}

PrismProgram *prism_program_assemble(const char *text, gssize length, const PrismProgramOptions *options)
{
    g_autoptr(GBytes) copy = g_string_free_to_bytes(g_string_new_len(text, length));
    return program_assemble(copy, options, NULL);
}

PrismProgram *prism_program_reassemble(const PrismProgram *program, const PrismProgramOptions *options)
{
    return program->assembly ? program_assemble(program->source, options, program->generated)
                             : prism_program_ref(program);
}
