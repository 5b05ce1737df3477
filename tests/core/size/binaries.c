#include "suites.h"

#include "codec/decode.h"
#include "core/oracles/zydis.h"
#include "document/document.h"
#include "explain/alternatives.h"
#include "explain/explain.h"
#include "formats/compiled/compiled.h"
#include "size/shorter.h"

static PrismBinary *read_binary(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = prism_document_read(path, &error);
    PrismBinary *binary = contents ? prism_compiled_read(contents, 0, &error) : NULL;
    g_assert_no_error(error);
    return binary;
}

static bool does_nothing(const ZydisReading *read, PrismMode mode)
{
    const ZydisDecodedOperand *to = &read->operands[0], *from = &read->operands[1];
    if (read->instruction.mnemonic == ZYDIS_MNEMONIC_LEA && mode != PRISM_MODE_64)
        return to->reg.value == from->mem.base && !from->mem.index && from->mem.disp.value == 0;
    return read->instruction.mnemonic == ZYDIS_MNEMONIC_NOP;
}

static void add_fields(uint32_t *shares, const ZydisDecodedInstruction *read)
{
    unsigned done = read->raw.prefix_count, extension = 0;
    for (unsigned i = 0; i < read->raw.prefix_count; i++)
        shares[(read->raw.prefixes[i].value & 0xf0) == 0x40 ? PRISM_FIELD_REX : PRISM_FIELD_PREFIX]++;
    if (read->attributes & ZYDIS_ATTRIB_HAS_VEX)
        shares[PRISM_FIELD_VEX] += extension = read->raw.vex.size;
    if (read->attributes & ZYDIS_ATTRIB_HAS_XOP)
        shares[PRISM_FIELD_XOP] += extension = 3;
    if (read->attributes & ZYDIS_ATTRIB_HAS_EVEX)
        shares[PRISM_FIELD_EVEX] += extension = 4;
    unsigned modrm = (read->attributes & ZYDIS_ATTRIB_HAS_MODRM) != 0,
             sib = (read->attributes & ZYDIS_ATTRIB_HAS_SIB) != 0;
    shares[PRISM_FIELD_MODRM] += modrm;
    shares[PRISM_FIELD_SIB] += sib;
    shares[PRISM_FIELD_DISP] += read->raw.disp.size / 8;
    done += extension + modrm + sib + read->raw.disp.size / 8;
    for (unsigned i = 0; i < 2; i++) {
        shares[read->raw.imm[i].is_relative ? PRISM_FIELD_REL : PRISM_FIELD_IMM] += read->raw.imm[i].size / 8;
        done += read->raw.imm[i].size / 8;
    }
    shares[PRISM_FIELD_OPCODE] += read->length - done;
}

/* From the section's first byte to its last. Functions only tell it where zeros, int3 and jumps pad. */
static void sweep(PrismSizeTotals *totals, const PrismSection *section, const PrismBinary *binary)
{
    PrismMode mode = prism_binary_mode(binary);
    bool is_reached = true;
    totals->bytes += section->size;
    for (uint32_t at = 0; at < section->size;) {
        ZydisReading read;
        bool is_gap = !prism_binary_function_at(binary, section->address + at);
        if (is_gap && section->bytes[at] == 0) {
            totals->shares[PRISM_SHARE_PADDING]++;
            at++;
            continue;
        }
        if (!zydis_read(section->bytes + at, section->size - at, mode, &read)) {
            totals->shares[PRISM_SHARE_DATA]++;
            at++;
            continue;
        }
        ZydisMnemonic mnemonic = read.instruction.mnemonic;
        if (does_nothing(&read, mode) || (mnemonic == ZYDIS_MNEMONIC_INT3 && (is_gap || !is_reached)) ||
            (mnemonic == ZYDIS_MNEMONIC_JMP && is_gap)) {
            totals->shares[PRISM_SHARE_PADDING] += read.instruction.length;
        } else {
            add_fields(totals->shares, &read.instruction);
            is_reached =
                mnemonic != ZYDIS_MNEMONIC_RET && mnemonic != ZYDIS_MNEMONIC_JMP && mnemonic != ZYDIS_MNEMONIC_UD2;
        }
        totals->instructions++;
        at += read.instruction.length;
    }
}

bool agrees_with_zydis(const char *path)
{
    g_autoptr(PrismBinary) binary = read_binary(path);
    g_autoptr(PrismSizeReport) report = prism_size_of_binary(binary, NULL);
    const PrismObject *object = prism_binary_object(binary);
    PrismSizeTotals ours = report->totals, theirs = {0};
    for (unsigned i = 0; i < object->sections->len; i++) {
        if (prism_object_section(object, i)->executable && prism_object_section(object, i)->bytes)
            sweep(&theirs, prism_object_section(object, i), binary);
    }
    /* A large file is counted in slices, whose lists must add up as their totals do. */
    unsigned listed = 0, savings = 0, functions;
    for (unsigned i = 0; i < report->commonest->len; i++)
        listed += g_array_index(report->commonest, PrismSizeGroup, i).count;
    for (unsigned i = 0; i < report->shorter->len; i++)
        savings += g_array_index(report->shorter, PrismSizeGroup, i).bytes;
    prism_binary_functions(binary, &functions);
    g_assert_cmpuint(listed, ==, ours.instructions);
    g_assert_cmpuint(savings, ==, ours.savings);
    g_assert_cmpuint(functions, ==, report->functions->len);

    bool agrees = ours.bytes == theirs.bytes && ours.instructions == theirs.instructions;
    g_print("# %s: %u bytes (Zydis %u), %u instructions (%u)\n", path, ours.bytes, theirs.bytes, ours.instructions,
            theirs.instructions);
    for (unsigned share = 0; share < PRISM_SHARE_COUNT; share++) {
        if (ours.shares[share] != theirs.shares[share])
            g_print("#   %s %u (%u)\n", report->titles[share], ours.shares[share], theirs.shares[share]);
        agrees = agrees && ours.shares[share] == theirs.shares[share];
    }
    return agrees;
}

static char *make_object(const char *source, const char *name, const char *const *command)
{
    g_autofree char *input = support_write(name, source, -1);
    char *output = support_path("made.o");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)command);
    g_strv_builder_add_many(builder, "-o", output, input, NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(SupportOutput) made = support_spawn(NULL, (const char *const *)arguments);
    g_assert_cmpstr(made.err, ==, "");
    return output;
}

#define MAKE(source, name, ...) make_object(source, name, (const char *const[]){__VA_ARGS__, NULL})

static void test_compiled(void)
{
    static const char source[] =
        "extern int put(const char *); static long table[64];\n"
        "long sum(long *a, int n) { long s = 0; while (n--) s += *a++ * table[n & 63]; return s; }\n"
        "void scale(float *a, int n) { for (int i = 0; i < n; i++) a[i] *= 1.5f; }\n"
        "int greet(int n) { table[3] = n; return n > 9 ? put(\"many\") : put(\"few\") + 1; }\n";
    static const char *const options[] = {"-m64", "-m32", "-march=skylake-avx512", "-ffunction-sections", "-O0"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(options); i++) {
        g_autofree char *path = MAKE(source, "made.c", i % 2 ? "clang" : "gcc", "-c", "-O3", options[i / 2]);
        g_assert_true(agrees_with_zydis(path));
    }
    g_autofree char *path = MAKE("global f, g\nf: lock add [fs:rax+rcx*4+8], r9w\nvprotb xmm0, xmm1, 3\nenter 8, 0\n"
                                 "ret\nalign 16\ng: mov al, [qword 0x1122334455]\nloop g\nret\n",
                                 "made.asm", "nasm", "-f", "elf64");
    g_assert_true(agrees_with_zydis(path));
}

static void test_installed(void)
{
    g_assert_true(agrees_with_zydis(g_getenv("ASMPRISM_CLI")));
    g_autofree char *assembler = g_find_program_in_path("as");
    g_assert_true(agrees_with_zydis(assembler));
}

/* The same bytes as `mov eax, 0` and a short jump could have, but the linker has yet to fill them. */
static void test_relocated_fields(void)
{
    g_autofree char *path = MAKE(".intel_syntax noprefix\n.globl f, g\n"
                                 "f: mov rax, offset far_away\n add rbx, offset far_away\n mov eax, [rbx + far_away]\n"
                                 " .byte 0x66, 0x66, 0x48, 0xe8; .long 0\n jmp elsewhere\n"
                                 "g: mov rax, 0\n {disp32} jmp 1f\n1: {disp32} jmp h\n"
                                 ".type h, @function\nh: ret\n",
                                 "made.s", "as");
    g_autoptr(PrismBinary) binary = read_binary(path);
    g_autoptr(PrismSizeReport) report = prism_size_of_binary(binary, NULL);
    const PrismSizeFunction *functions = (const PrismSizeFunction *)report->functions->data;
    g_assert_cmpstr(functions[0].name, ==, "f");
    g_assert_cmpuint(functions[0].totals.savings, ==, 0);
    g_assert_cmpstr(functions[1].name, ==, "g");
    g_assert_cmpuint(functions[1].totals.savings, ==, 2 + 3);
    g_assert_cmpuint(report->excused, >=, 5);
}

/* The inspector searches far more widely, one instruction at a time. Both must find the same least length. */
static void test_agrees_with_inspector(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    unsigned shortened = 0;
    for (unsigned tried = 0; tried < 30000; tried++) {
        PrismMode mode = PRISM_MODE_16 << tried % 3;
        uint8_t bytes[PRISM_MAX_LENGTH] = {0};
        for (int i = g_rand_int_range(random, 1, 6); i-- > 0;)
            bytes[i] = g_rand_int(random);
        PrismInstruction instruction;
        PrismEncoding encoding;
        PrismShortening found;
        if (prism_decode(bytes, sizeof bytes, mode, 0x1000, &instruction, &encoding) != PRISM_OK ||
            instruction.operands[0].kind == PRISM_OPERAND_TARGET || encoding.prefix_count ||
            instruction.mnemonic == PRISM_NOP)
            continue;
        g_autoptr(PrismExplanation) explanation =
            prism_explain(bytes, sizeof bytes, &(PrismExplainOptions){mode, .address = 0x1000});
        g_autoptr(GPtrArray) alternatives = prism_alternatives(explanation);
        unsigned least = encoding.length;
        for (unsigned i = 0; i < alternatives->len; i++)
            least = MIN(least, ((PrismAlternative *)alternatives->pdata[i])->encoding.length);
        bool is_shorter = prism_shorten(&instruction, &encoding, 0x1000, &found);
        if (least != (is_shorter ? found.encoding.length : encoding.length))
            g_test_fail_printf("%s in %u-bit mode: the inspector finds %u bytes", explanation->text, mode, least);
        shortened += is_shorter;
    }
    g_assert_cmpuint(shortened, >, 500);
}

void add_binary_sizes(void)
{
    g_test_add_func("/size/zydis/compiled", test_compiled);
    g_test_add_func("/size/zydis/installed", test_installed);
    g_test_add_func("/size/relocated-fields", test_relocated_fields);
    g_test_add_func("/size/agrees-with-inspector", test_agrees_with_inspector);
}
