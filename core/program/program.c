#include "program/assemble.h"
#include "program/assembly.h"
#include "program/error.h"

G_DEFINE_QUARK(prism_program_error, prism_program_error)

PrismProgram *program_new(GBytes *text)
{
    PrismProgram *program = g_atomic_rc_box_new0(PrismProgram);
    program->source = g_bytes_ref(text);
    program->text = g_bytes_get_data(text, &program->text_length);
    if (program->text_length == 0 || program->text_length > PRISM_MAX_SOURCE_SIZE) {
        program->text = "";
        program->text_length = 0;
    }

    const char *end = program->text + program->text_length;
    unsigned count = 1;
    for (const char *at = program->text; (at = memchr(at, '\n', end - at)); at++)
        count++;
    program->lines = g_new0(PrismLine, count);
    program->line_count = count;
    PrismLine *line = program->lines;
    for (const char *at = program->text; (at = memchr(at, '\n', end - at));)
        (++line)->start = ++at - program->text;
    return program;
}

PrismProgram *prism_program_new_from_records(const char *text, gssize length, const PrismPlacedBytes *records,
                                             size_t count, PrismArchitecture architecture, int dialect,
                                             GArray *problems)
{
    g_autoptr(GBytes) copy = g_string_free_to_bytes(g_string_new_len(text, length));
    PrismProgram *program = program_new(copy);
    program->architecture = architecture;
    program->dialect = dialect;
    program->mode = PRISM_MODE_64;

    PrismSection memory = {g_strdup(".text"), .executable = true, .writable = true, .loaded = true};
    for (size_t i = 0; i < count; i++)
        memory.size = MAX(memory.size, records[i].size ? records[i].address + records[i].size : 0);
    memory.bytes = g_malloc0(MAX(memory.size, 1));
    program->sections = g_memdup2(&memory, sizeof memory);
    program->section_count = 1;
    for (const PrismPlacedBytes *record = records; count > 0 && record < records + count; record++) {
        if (record->line >= program->line_count)
            continue;
        PrismLine *line = &program->lines[record->line];
        line->offset = record->address;
        line->size = record->size;
        line->kind = record->kind;
        if (record->size)
            memcpy(memory.bytes + record->address, record->bytes, record->size);
    }
    if (problems)
        problems_publish(program, problems);
    return program;
}

PrismProgram *prism_program_ref(const PrismProgram *program)
{
    return g_atomic_rc_box_acquire((PrismProgram *)program);
}

static void program_clear(void *data)
{
    PrismProgram *program = data;
    for (unsigned i = 0; i < program->section_count; i++) {
        g_free(program->sections[i].name);
        g_free(program->sections[i].bytes);
    }
    for (unsigned i = 0; i < program->problem_count; i++)
        problem_clear(&program->problems[i]);
    g_free(program->lines);
    g_free(program->sections);
    g_free(program->imports);
    g_free(program->problems);
    g_bytes_unref(program->source);
    g_clear_pointer(&program->assembly, assembly_free);
    g_clear_pointer(&program->by_address, g_array_unref);
}

void prism_program_unref(PrismProgram *program)
{
    g_atomic_rc_box_release_full(program, program_clear);
}

GBytes *prism_program_image(const PrismProgram *program)
{
    const PrismSection *end = program->sections + program->section_count;
    uint64_t start = program->sections[0].address;
    size_t size = 0;
    for (const PrismSection *section = program->sections; section < end; section++)
        size = MAX(size, section->bytes && section->size ? section->address - start + section->size : 0);
    uint8_t *image = g_malloc0(MAX(size, 1));
    for (const PrismSection *section = program->sections; section < end; section++) {
        if (section->bytes && section->size)
            memcpy(image + (section->address - start), section->bytes, section->size);
    }
    return g_bytes_new_take(image, size);
}

const char *prism_program_line_text(const PrismProgram *program, unsigned line, size_t *length)
{
    size_t start = program->lines[line].start;
    size_t end = line + 1 < program->line_count ? program->lines[line + 1].start - 1 : program->text_length;
    *length = end - start - (end > start && program->text[end - 1] == '\r');
    return program->text + start;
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
    unsigned source = line;
    for (const PrismLineRange *range = program->generated; range < program->generated + 2; range++) {
        if (line - range->first < range->count)
            return PRISM_NO_LINE;
        source -= line >= range->first ? range->count : 0;
    }
    return source;
}

static int compare_addresses(const void *a, const void *b, void *program)
{
    uint64_t first = prism_program_line_address(program, *(const unsigned *)a);
    uint64_t second = prism_program_line_address(program, *(const unsigned *)b);
    return (first > second) - (first < second);
}

/* Only runs need this, so it is made at first use. */
static const GArray *lines_by_address(PrismProgram *program)
{
    if (g_once_init_enter(&program->by_address)) {
        GArray *lines = g_array_new(FALSE, FALSE, sizeof(unsigned));
        for (unsigned i = 0; i < program->line_count; i++) {
            if (program->lines[i].size)
                g_array_append_val(lines, i);
        }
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
    for (unsigned i = 0; i < program->problem_count && program->problems[i].diagnostic.line <= line + 1; i++) {
        if (program->problems[i].diagnostic.line == line + 1)
            return &program->problems[i];
    }
    return NULL;
}
