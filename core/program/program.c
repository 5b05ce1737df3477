#include "program/making.h"

/* Takes over what was assembled. */
static PrismProgram *program_new(const PrismAssembled *assembled, const PrismProgramOptions *options)
{
    const PrismObject *object = assembled->object;
    PrismProgram *program = g_atomic_rc_box_new(PrismProgram);
    *program = (PrismProgram){
        .text = assembled->lines->document,
        .text_length = assembled->lines->document_length,
        .options = *options,
        .mode = assembled->mode,
        .syntax = assembled->syntax,
        .mode_guessed = assembled->survey.mode_reason,
        .lines = assembled->lines->all,
        .line_count = assembled->lines->own_count,
        .source = assembled->lines,
        .object = object,
        .sections = prism_object_section(object, 0),
        .section_count = object->sections->len,
        .imports = (PrismImport *)(void *)object->imports->data,
        .import_count = object->imports->len,
        .problems = (PrismProblem *)(void *)assembled->problems->data,
        .problem_count = assembled->problems->len,
        .error_count = assembled->error_count,
        .entry = object->entry,
        .entry_name = object->entry_name,
        .assembled = *assembled,
    };
    program->options.project = options->project ? prism_project_ref(options->project) : NULL;
    program->options.progress = NULL;
    program->options.progress_data = NULL;
    return program;
}

PrismProgram *program_assemble(GBytes *text, const PrismProgramOptions *options, PrismInsertion header[2])
{
    PrismAssembled assembled;
    if (prism_assemble(text, options, header, &assembled))
        return program_new(&assembled, options);
    prism_assembled_clear(&assembled);
    return NULL;
}

PrismProgram *prism_program_assemble_bytes(GBytes *text, const PrismProgramOptions *options)
{
    return program_assemble(text, options ? options : &(PrismProgramOptions){0}, NULL);
}

PrismProgram *prism_program_assemble(const char *text, gssize length, const PrismProgramOptions *options)
{
    g_autoptr(GBytes) copy = g_string_free_to_bytes(g_string_new_len(text, length));
    return prism_program_assemble_bytes(copy, options);
}

PrismProgram *prism_program_reassemble(const PrismProgram *program, const PrismProgramOptions *options)
{
    if (program->is_records)
        return prism_program_ref(program);
    return prism_program_assemble_bytes(prism_lines_file(program->source, 0)->text, options);
}

static void place_records(PrismAssembled *assembled, const PrismPlacedBytes *records, size_t count)
{
    PrismSection *memory = prism_object_add_section(assembled->object, ".text", PRISM_SECTION_TEXT);
    memory->writable = true;
    for (size_t i = 0; i < count; i++)
        memory->size = MAX(memory->size, records[i].size ? records[i].address + records[i].size : 0);
    memory->bytes = g_malloc0(MAX(memory->size, 1));
    for (const PrismPlacedBytes *record = records; count > 0 && record < records + count; record++) {
        if (record->line >= assembled->lines->own_count)
            continue;
        PrismLine *line = &assembled->lines->all[record->line];
        line->offset = record->address;
        line->size = record->size;
        line->kind = record->kind;
        if (record->size)
            memcpy(memory->bytes + record->address, record->bytes, record->size);
    }
}

PrismProgram *prism_program_new_from_records(const char *text, gssize length, const PrismPlacedBytes *records,
                                             size_t count, PrismArchitecture architecture, int dialect, GArray *errors)
{
    g_autoptr(GBytes) copy = g_string_free_to_bytes(g_string_new_len(text, length));
    PrismAssembled assembled = {prism_lines_new(&(PrismSourceFile){.text = copy}), prism_object_new(),
                                .mode = PRISM_MODE_64};
    for (unsigned line = 0; line < assembled.lines->own_count; line++)
        prism_lines_append_to_sequence(assembled.lines, line);
    place_records(&assembled, records, count);

    PrismProblems problems;
    prism_problems_init(&problems, assembled.lines);
    for (unsigned i = 0; i < errors->len; i++) {
        PrismDiagnostic *error = &g_array_index(errors, PrismDiagnostic, i);
        prism_problems_add(&problems, CLAMP(error->line, 1, assembled.lines->own_count) - 1, error);
    }
    prism_problems_finish(&problems);
    assembled.problems = g_array_ref(problems.list);
    assembled.error_count = problems.error_count;
    prism_problems_clear(&problems);

    PrismProgram *program = program_new(&assembled, &(PrismProgramOptions){0});
    program->architecture = architecture;
    program->is_records = true;
    program->dialect = dialect;
    return program;
}

PrismProgram *prism_program_ref(const PrismProgram *program)
{
    return g_atomic_rc_box_acquire((PrismProgram *)program);
}

static void program_clear(void *data)
{
    PrismProgram *program = data;
    prism_assembled_clear(&program->assembled);
    g_clear_pointer(&program->options.project, prism_project_unref);
    g_clear_pointer(&program->by_address, g_array_unref);
}

void prism_program_unref(PrismProgram *program)
{
    g_atomic_rc_box_release_full(program, program_clear);
}

GBytes *prism_program_image(const PrismProgram *program)
{
    return prism_object_image(program->object);
}

const char *prism_program_line_text(const PrismProgram *program, unsigned line, size_t *length)
{
    PrismOrigin origin = prism_lines_origin(program->source, line);
    *length = origin.length;
    return origin.text;
}

uint64_t prism_program_line_address(const PrismProgram *program, unsigned line)
{
    return program->sections[program->lines[line].section].address + program->lines[line].offset;
}

const uint8_t *prism_program_line_bytes(const PrismProgram *program, unsigned line)
{
    const uint8_t *bytes = program->sections[program->lines[line].section].bytes;
    return bytes && program->lines[line].size ? bytes + program->lines[line].offset : NULL;
}

unsigned prism_program_source_line(const PrismProgram *program, unsigned line)
{
    return prism_lines_root(program->source, line);
}

unsigned prism_program_neighbour(const PrismProgram *program, unsigned line, int step)
{
    const PrismLines *source = program->source;
    unsigned position = line != PRISM_NO_LINE ? program->lines[line].position
                        : step > 0            ? -1U
                                              : source->sequence_length;
    while ((position += step) < source->sequence_length) {
        if (!(program->lines[source->sequence[position]].flags & PRISM_LINE_EXPANDED))
            return source->sequence[position];
    }
    return PRISM_NO_LINE;
}

static int compare_addresses(const void *a, const void *b, void *program)
{
    uint64_t first = prism_program_line_address(program, *(const unsigned *)a);
    uint64_t second = prism_program_line_address(program, *(const unsigned *)b);
    return (first > second) - (first < second);
}

/* Made at first use, as assembling alone never needs it. */
static const GArray *lines_by_address(PrismProgram *program)
{
    if (g_once_init_enter(&program->by_address)) {
        GArray *lines = g_array_new(FALSE, FALSE, sizeof(unsigned));
        bool is_in_order = true;
        uint64_t last = 0;
        for (unsigned i = 0; i < program->source->count; i++) {
            if (!program->lines[i].size || program->lines[i].flags & PRISM_LINE_EXPANDED)
                continue;
            uint64_t address = prism_program_line_address(program, i);
            is_in_order &= address >= last;
            last = address;
            g_array_append_val(lines, i);
        }
        if (!is_in_order)
            g_array_sort_with_data(lines, compare_addresses, program);
        g_once_init_leave(&program->by_address, lines);
    }
    return program->by_address;
}

unsigned prism_program_line_at(const PrismProgram *program, uint64_t address)
{
    const GArray *lines = lines_by_address((PrismProgram *)program);
    for (unsigned low = 0, high = lines->len; low < high;) {
        unsigned middle = (low + high) / 2;
        unsigned line = g_array_index(lines, unsigned, middle);
        uint64_t start = prism_program_line_address(program, line);
        if (address < start)
            high = middle;
        else if (address - start >= program->lines[line].size)
            low = middle + 1;
        else
            return line;
    }
    return PRISM_NO_LINE;
}

const PrismProblem *prism_program_line_problem(const PrismProgram *program, unsigned line)
{
    const PrismProblem *found = NULL;
    for (const PrismProblem *problem = program->problems; problem < program->problems + program->problem_count;
         problem++) {
        unsigned at = problem->line;
        while (at != line && at != PRISM_NO_LINE)
            at = prism_lines_origin(program->source, at).caller;
        if (at == line && (!found || problem->diagnostic.severity < found->diagnostic.severity))
            found = problem;
    }
    return found;
}

static PrismLineParts record_parts(const char *text, size_t length)
{
    const char *bar = memchr(text, '|', length);
    unsigned comment = bar ? (size_t)(bar - text) : length;
    unsigned start = strspn(text, " \t");
    unsigned end = comment;
    while (end > start && g_ascii_isspace(text[end - 1]))
        end--;
    return (PrismLineParts){0, 0, MIN(start, end), end, comment, length};
}

PrismLineParts prism_program_line_parts(const PrismProgram *program, unsigned line)
{
    PrismOrigin origin = prism_lines_origin(program->source, line);
    return program->is_records ? record_parts(origin.text, origin.length) : prism_lines_parts(program->source, line);
}

GArray *prism_program_list_names(const PrismProgram *program)
{
    return g_array_copy(program->object->symbols);
}

bool prism_program_find_name(const PrismProgram *program, const char *name, PrismName *found)
{
    const PrismName *symbol = prism_object_find_symbol(program->object, name);
    if (symbol)
        *found = *symbol;
    return symbol;
}

GArray *prism_program_line_instructions(const PrismProgram *program, unsigned line, unsigned most)
{
    return prism_assembly_line_instructions(program->assembled.assembly, line, most);
}

bool prism_program_line_may_be_code(const PrismProgram *program, unsigned line)
{
    return !program->is_records && prism_assembly_line_may_be_code(program->assembled.assembly, line);
}

PrismAssembler prism_program_line_assembler(const PrismProgram *program, unsigned line)
{
    return prism_assembly_line_assembler(program->assembled.assembly, line);
}

bool prism_program_line_allows(const PrismProgram *program, unsigned line, const PrismInstruction *instruction,
                               const PrismEncoding *encoding)
{
    return prism_assembly_line_allows(program->assembled.assembly, line, instruction, encoding);
}
