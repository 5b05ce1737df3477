#include "disassembly.h"

#include "object/lookup.h"

char *shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *folder = support_path(".");
    g_auto(SupportOutput) output = support_run(NULL, "sh", "-c", "cd \"$0\" && eval \"$1\"", folder, command);
    if (output.status)
        g_error("%s: %s", command, output.err);
    return g_steal_pointer(&output.out);
}

PrismBinary *read_binary(const char *path)
{
    g_autofree char *own = g_path_is_absolute(path) ? g_strdup(path) : support_path(path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = prism_document_read(own, &error);
    PrismBinary *binary = contents ? prism_compiled_read(contents, 0, &error) : NULL;
    g_assert_no_error(error);
    return binary;
}

void assert_says(const char *text, const char *pattern)
{
    if (g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
        return;
    g_printerr("/%s/ is not in:\n%.3000s\n", pattern, text);
    g_test_fail();
}

static void fail_line(const PrismProgram *program, unsigned line, const char *why)
{
    size_t length;
    const char *text = prism_program_line_text(program, line, &length);
    g_printerr("%s, line %u at 0x%" G_GINT64_MODIFIER "x: %.*s: %s\n", prism_syntax_name(program->syntax), line + 1,
               prism_program_line_address(program, line), (int)MIN(length, 200), text, why);
    g_test_fail();
}

/* Returns what is wrong with the line, or NULL. */
static const char *compare_line(const PrismBinary *binary, const PrismProgram *program, unsigned line)
{
    uint64_t address = prism_program_line_address(program, line);
    unsigned size = program->lines[line].size, count = 0;
    size_t room;
    const uint8_t *ours = prism_program_line_bytes(program, line);
    const uint8_t *theirs = prism_object_bytes_at(prism_binary_object(binary), address, &room);
    bool is_gap = prism_binary_object(binary)->file->is_linked && program->lines[line].kind == PRISM_LINE_DATA &&
                  !(theirs && prism_binary_section_at(binary, address)->executable);
    if (!ours || is_gap)
        return NULL;
    if (room < size)
        return "it is outside the file's sections";
    const PrismFixup *fixups =
        prism_binary_object(binary)->file->is_linked ? NULL : prism_binary_fixups(binary, address, size, &count);
    bool is_relocated = false;
    for (unsigned i = 0; i < count; i++)
        is_relocated |= fixups[i].size > 0;
    if (is_relocated != !!(program->lines[line].flags & PRISM_LINE_HAS_PLACEHOLDER))
        return is_relocated ? "it lacks its placeholder" : "it has a placeholder";
    return memcmp(ours, theirs, size) == 0 ? NULL : "it has other bytes";
}

PrismProgram *assert_comes_back(const PrismBinary *binary, const PrismExcerpt *excerpt)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = prism_disassemble_binary(binary, excerpt, &error);
    g_assert_no_error(error);
    PrismProgram *program = prism_program_assemble(text->str, text->len, NULL);
    if (program->problem_count) {
        fail_line(program, program->problems->line, program->problems->diagnostic.message);
        return program;
    }
    uint64_t size = 0, expected = excerpt->function ? excerpt->function->size : 0;
    for (unsigned line = 0; line < program->line_count; line++) {
        const char *fault = compare_line(binary, program, line);
        if (fault) {
            fail_line(program, line, fault);
            return program;
        }
        const PrismSection *section = prism_binary_section_at(binary, prism_program_line_address(program, line));
        bool is_wanted =
            excerpt->function
                ? prism_binary_function_at(binary, prism_program_line_address(program, line)) == excerpt->function
                : section && section->executable && section->bytes;
        size += is_wanted ? program->lines[line].size : 0;
    }
    const PrismObject *object = prism_binary_object(binary);
    for (unsigned i = 0; !excerpt->function && i < object->sections->len; i++) {
        const PrismSection *section = prism_object_section(object, i);
        expected += section->executable && section->bytes ? section->size : 0;
    }
    if (size != expected)
        fail_line(program, 0, "some of the code is missing");
    return program;
}

void assert_all_comes_back(const PrismBinary *binary, unsigned step)
{
    unsigned count;
    const PrismBinaryFunction *functions = prism_binary_functions(binary, &count);
    for (PrismSyntax syntax = 0; syntax < SYNTAX_COUNT; syntax++) {
        prism_program_unref(assert_comes_back(binary, &(PrismExcerpt){syntax}));
        for (unsigned i = syntax % step; i < count; i += step)
            prism_program_unref(assert_comes_back(binary, &(PrismExcerpt){syntax, &functions[i]}));
    }
}
