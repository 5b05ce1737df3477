#include "helpers.h"

static void assert_ran(SupportOutput output, const char *source)
{
    if (output.status != 0)
        g_error("%s\nin:\n%.2000s", output.err, source);
    support_output_clear(&output);
}

static char *file_hex(const char *path)
{
    g_autofree char *bytes = NULL;
    size_t size;
    g_assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return support_hex((const uint8_t *)bytes, size);
}

char *nasm_gives(const char *source)
{
    g_autofree char *input = support_write("nasm.asm", source, -1);
    g_autofree char *output = support_path("nasm.bin");
    assert_ran(support_run(NULL, "nasm", "-f", "bin", "-o", output, input), source);
    return file_hex(output);
}

char *gnu_as_gives(const char *source)
{
    g_autofree char *input = support_write("gnu.s", source, -1);
    g_autofree char *object = support_path("gnu.o");
    g_autofree char *output = support_path("gnu.bin");
    g_autofree char *script = support_write("gnu.ld", "SECTIONS { .text 0 : { *(.text) } /DISCARD/ : { *(*) } }", -1);
    assert_ran(support_run(NULL, "as", "--64", "-o", object, input), source);
    assert_ran(support_run(NULL, "ld", "-T", script, "--oformat", "binary", "-o", output, object), source);
    return file_hex(output);
}

void assert_assembles(const PrismProgram *program)
{
    for (unsigned i = 0; i < program->problem_count; i++) {
        const PrismDiagnostic *problem = &program->problems[i].diagnostic;
        if (problem->severity == PRISM_SEVERITY_ERROR)
            g_error("line %u: %s\nin:\n%.2000s", problem->line, problem->message, program->text);
    }
}

char *image_hex(const PrismProgram *program)
{
    g_autoptr(GBytes) image = prism_program_image(program);
    assert_assembles(program);
    return support_hex(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
}

char *we_give(const char *source)
{
    g_autoptr(PrismProgram) program = prism_program_assemble(source, -1, NULL);
    return image_hex(program);
}
