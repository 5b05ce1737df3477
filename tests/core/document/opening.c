/* Files of every kind become programs. */
#include "config.h"
#include "document/explain.h"
#include "formats/output.h"
#include "tests.h"

#include <dlfcn.h>
#include <stdio.h>

static PrismProgram *open_bytes(GBytes *contents, const char *name, const char *symbol, PrismDocumentKind kind)
{
    g_autoptr(GError) error = NULL;
    g_auto(PrismDocument) document = {0};
    prism_document_open(&document, contents, name, &(PrismDocumentOptions){.symbol = symbol}, &error);
    g_assert_no_error(error);
    g_assert_cmpint(document.kind, ==, kind);
    PrismProgram *program =
        prism_document_assemble(document.text, &(PrismDocumentOptions){.program.charset = document.charset});
    g_assert_cmpstr(program->error_count ? program->problems[0].diagnostic.message : NULL, ==, NULL);
    return program;
}

static void assert_gives(const PrismProgram *program, const char *expected)
{
    g_autoptr(GBytes) image = prism_program_image(program);
    g_autofree char *hex = support_hex(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    g_assert_cmpstr(hex, ==, expected);
}

#define CONTENTS(literal) literal, sizeof(literal) - 1

static void test_kinds(void)
{
    static const struct {
        const char *contents;
        size_t size;
        const char *name;
        PrismDocumentKind kind;
        PrismMode mode;
        const char *hex;
    } cases[] = {
        {CONTENTS(""), "a.asm", PRISM_DOCUMENT_SOURCE, 64, ""},
        {CONTENTS("\357\273\277nop\r\nret\r\n\32"), "a.asm", PRISM_DOCUMENT_SOURCE, 64, "90 c3"},
        {CONTENTS("nop ; a\u2029nop ; b\rret\n"), "a.asm", PRISM_DOCUMENT_SOURCE, 64, "90 90 c3"},
        {CONTENTS("nop\rret\r"), NULL, PRISM_DOCUMENT_SOURCE, 64, "90 c3"},
        {CONTENTS("nop ; caf\351\nret"), NULL, PRISM_DOCUMENT_SOURCE, 64, "90 c3"},
        {CONTENTS("\377\376n\0o\0p\0\r\0\n\0"), "a.txt", PRISM_DOCUMENT_SOURCE, 64, "90"},
        {CONTENTS("; run: --convention cdecl\ninc eax"), NULL, PRISM_DOCUMENT_SOURCE, 32, "40"},
        {CONTENTS("48 89 e5\n"), "a.txt", PRISM_DOCUMENT_HEX, 64, "48 89 e5"},
        {CONTENTS("\x48\x89\xe5"), NULL, PRISM_DOCUMENT_FLAT, 64, "48 89 e5"},
        {CONTENTS("\xb8\1\0\0\0"), NULL, PRISM_DOCUMENT_FLAT, 64, "b8 01 00 00 00"},
        {CONTENTS("PX"), "a.bin", PRISM_DOCUMENT_FLAT, 64, "50 58"},
        {CONTENTS("\xb4\x4c\xcd\x21"), "A.COM", PRISM_DOCUMENT_FLAT, 16, "b4 4c cd 21"},
        {CONTENTS(" | x86, bits 32\n  0x000: 40 | nop\n"), "a.yo", PRISM_DOCUMENT_RECORDS, 32, "40"},
        {CONTENTS("  0x000: 30f005000000 | irmovl $5, %eax\n"), "a.yo", PRISM_DOCUMENT_Y86, 0, "30 f0 05 00 00 00"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GBytes) contents = g_bytes_new_static(cases[i].contents, cases[i].size);
        g_autoptr(PrismProgram) program = open_bytes(contents, cases[i].name, NULL, cases[i].kind);
        assert_gives(program, cases[i].hex);
        if (cases[i].mode)
            g_assert_cmpint(program->mode, ==, cases[i].mode);
    }
}

static void test_outputs_reopen(void)
{
    static const char source[] =
        "bits 32\n; 1 | 2\ntop: mov dword [data], 1\n\n    jmp top\nsection .data\ndata: db 'abc'\n";
    static const PrismDocumentKind kinds[] = {[PRISM_OUTPUT_BINARY] = PRISM_DOCUMENT_FLAT,
                                              [PRISM_OUTPUT_HEX] = PRISM_DOCUMENT_HEX,
                                              [PRISM_OUTPUT_C] = PRISM_DOCUMENT_HEX,
                                              [PRISM_OUTPUT_RECORDS] = PRISM_DOCUMENT_RECORDS};
    g_autoptr(PrismProgram) program = prism_program_assemble(source, -1, NULL);
    for (PrismOutputFormat format = PRISM_OUTPUT_BINARY; format <= PRISM_OUTPUT_RECORDS; format++) {
        g_autoptr(GBytes) output = prism_output(program, format);
        g_autoptr(PrismProgram) reopened = open_bytes(output, NULL, NULL, kinds[format]);
        assert_gives(reopened, "c7 05 0c 00 00 00 01 00 00 00 eb f4 61 62 63");
        if (format == PRISM_OUTPUT_RECORDS)
            g_assert_cmpstr(reopened->text, ==, source);
    }
}

static void test_elf_function(void)
{
    g_autofree char *source =
        support_write("two.s", ".globl one, two, three\none: ret\ntwo: incl %eax\njmp two\nthree: nop\n", -1);
    g_autofree char *object = support_path("two.o");
    g_auto(SupportOutput) output = support_run(NULL, "as", "--32", "-o", object, source);
    g_assert_cmpint(output.status, ==, 0);
    g_autoptr(GBytes) contents = prism_document_read(object, NULL);
    g_autoptr(PrismProgram) program = open_bytes(contents, object, "two", PRISM_DOCUMENT_BINARY);
    assert_gives(program, "40 eb fd");
    g_assert_cmpint(program->mode, ==, PRISM_MODE_32);

    for (size_t size = 4; size < g_bytes_get_size(contents); size += 7) {
        g_autofree char *copy = g_malloc0(size + 1);
        g_autoptr(GBytes) cut = g_bytes_new_static(memcpy(copy, g_bytes_get_data(contents, NULL), size), size);
        g_auto(PrismDocument) document = {0};
        g_assert_false(prism_document_open(&document, cut, NULL, &(PrismDocumentOptions){.symbol = "two"}, NULL));
    }
}

static void test_c_library(void)
{
    Dl_info library;
    g_assert_true(dladdr(stdout, &library));
    g_autoptr(GBytes) contents = prism_document_read(library.dli_fname, NULL);
    g_autoptr(PrismProgram) program = open_bytes(contents, NULL, NULL, PRISM_DOCUMENT_BINARY);

    unsigned data_lines = 0;
    for (unsigned i = 0; i < program->line_count; i++)
        data_lines += program->lines[i].kind == PRISM_LINE_DATA;
    g_test_message("%u of %u lines are data", data_lines, program->line_count);
    g_assert_cmpuint(program->line_count, >, 100000);
    g_assert_cmpuint(1000 * data_lines, <, program->line_count);
}

static void test_explanations_and_fields(void)
{
    static const struct {
        const char *text, *kinds;
    } lines[] = {
        {"jmp top", "opcode rel "}, {"mov rbp, rsp", "rex opcode modrm "}, {"db 0x89, 0x04", "data "}, {NULL, "data "}};
    g_autoptr(PrismProgram) program =
        prism_program_assemble("top: jmp top\ndb 0x48, 0x89, 0xe5\ndb 0x89, 0x04\ndb 'PX'", -1, NULL);
    for (unsigned line = 0; line < G_N_ELEMENTS(lines); line++) {
        g_autoptr(GPtrArray) all = prism_document_explain(program, line, PRISM_SYNTAX_INTEL, 1);
        g_assert_cmpstr(all->len ? ((PrismExplanation *)all->pdata[0])->text : NULL, ==, lines[line].text);
        PrismField fields[PRISM_MAX_LENGTH];
        g_autoptr(GString) kinds = g_string_new(NULL);
        for (unsigned i = 0, count = prism_document_line_fields(program, line, fields, G_N_ELEMENTS(fields)); i < count;
             i++)
            g_string_append_printf(kinds, "%s ",
                                   fields[i].kind == PRISM_ANY ? "data" : prism_field_kind_name(fields[i].kind));
        g_assert_cmpstr(kinds->str, ==, lines[line].kinds);
    }
}

/* Piped text has no name to go by. */
static void test_control_characters(void)
{
    for (int character = 0; character < ' '; character++) {
        g_autoptr(GString) text = g_string_append(g_string_append_c(g_string_new("nop\nret "), character), "\nnop");
        g_autoptr(GBytes) contents = g_bytes_new_static(text->str, text->len);
        g_autoptr(GError) error = NULL;
        g_auto(PrismDocument) document = {0};
        if (!prism_document_open(&document, contents, NULL, NULL, &error)) {
            g_assert_cmpint(character, ==, 0);
            g_assert_true(g_str_has_prefix(error->message, "2:5: a NUL"));
            continue;
        }
        g_assert_cmpint(document.kind, ==, PRISM_DOCUMENT_SOURCE);
        g_autoptr(PrismProgram) program = prism_document_assemble(document.text, NULL);
        g_assert_cmpuint(program->error_count ? program->problems->diagnostic.line : 0, ==,
                         character >= '\t' && character <= '\r' ? 0 : 2);
    }
    g_autoptr(GBytes) harmless = g_bytes_new_static(CONTENTS("db '\1' ; \20\n"));
    g_autoptr(PrismProgram) program = open_bytes(harmless, NULL, NULL, PRISM_DOCUMENT_SOURCE);
    assert_gives(program, "01");
}

/* Each of these bytes is a line of over eight characters. */
static void test_disassembly_too_large(void)
{
    size_t size = PRISM_MAX_SOURCE_SIZE / 8;
    g_autoptr(GBytes) contents = g_bytes_new_take(memset(g_malloc0(size + 1), 0x50, size), size);
    g_autoptr(GError) error = NULL;
    g_auto(PrismDocument) document = {0};
    g_assert_false(prism_document_open(&document, contents, "a.bin", NULL, &error));
    g_assert_error(error, PRISM_PROGRAM_ERROR, PRISM_PROGRAM_ERROR_TOO_LARGE);
}

void add_opening_tests(void)
{
    g_test_add_func("/document/opening/control-characters", test_control_characters);
    g_test_add_func("/document/opening/disassembly-too-large", test_disassembly_too_large);
    g_test_add_func("/document/opening/kinds", test_kinds);
    g_test_add_func("/document/opening/outputs-reopen", test_outputs_reopen);
    g_test_add_func("/document/opening/explanations-and-fields", test_explanations_and_fields);
    if (PRISM_HAVE_LIBELF) {
        g_test_add_func("/document/opening/elf-function", test_elf_function);
        g_test_add_func("/document/opening/c-library", test_c_library);
    }
}
