/* Random instructions in a NASM file get the bytes that NASM gives them. */
#include "effects/needs.h"
#include "program/program.h"
#include "sampler.h"
#include "support/support.h"
#include "text/printer.h"

/* For each of the three modes, of those that NASM takes. */
#define LEAST_COMPARED 33334
#define SAMPLE_COUNT 40000

/* Programs are mostly made of the oldest instructions, and so is half of the sample. */
static const PrismForm *random_form(GRand *random, PrismMode mode)
{
    bool wants_old = g_rand_boolean(random);
    for (;;) {
        const PrismForm *form = &prism_forms[g_rand_int_range(random, 0, PRISM_FORM_COUNT)];
        bool is_old = form->space == PRISM_SPACE_LEGACY && form->map == PRISM_MAP_ONE_BYTE;
        if (form->modes & mode && (is_old || !wants_old))
            return form;
    }
}

/* Other ways to write the address, some of which change NASM's mind about base and index. */
static void vary_address(GString *line, GRand *random)
{
    static const char *const changes[][2] = {
        {"nosplit ", ""}, {"nosplit ", ""}, {"]", "+3-1]"}, {"]", "+1-1]"},
        {"[r", "[1*r"},   {"[e", "[1*e"},   {"[", "[4+"},
    };
    unsigned pick = g_rand_int_range(random, 0, 2 * G_N_ELEMENTS(changes));
    if (pick < G_N_ELEMENTS(changes) && !strstr(line->str, "rel ") && !strchr(line->str, ':') &&
        (pick < 2 || !strstr(line->str, "nosplit")))
        g_string_replace(line, changes[pick][0], changes[pick][1], 1);
}

/* NASM 2.16 has wrong opcodes or prefixes for these. */
static bool is_wrong_in_nasm(const PrismForm *form)
{
    static const char *const wrong[] = {"vmovw",   "vmgexit",       "ptwrite",   "wrssd",  "enqcmd",
                                        "enqcmds", "vcvtneps2bf16", "incsspd",   "rdsspd", "wrussd",
                                        "monitor", "monitorx",      "movdir64b", NULL};
    const char *name = prism_mnemonics[form->mnemonic].name;
    bool is_half_precision = strstr(name, "ph") || strstr(name, "sh2") || g_str_has_suffix(name, "sh");
    return (form->space == PRISM_SPACE_EVEX && is_half_precision) || g_strv_contains(wrong, name);
}

static GPtrArray *random_lines(PrismMode mode)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : mode);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    while (lines->len < SAMPLE_COUNT) {
        const PrismForm *form = random_form(random, mode);
        if (is_wrong_in_nasm(form) || sampler_form_is_recent(form))
            continue;
        PrismInstruction instruction = sampler_instruction(random, form, mode);
        g_autoptr(GString) line = g_string_new(NULL);
        prism_print(line, &instruction, &(PrismPrintOptions){PRISM_SYNTAX_NASM, mode, SAMPLER_ADDRESS}, NULL);
        vary_address(line, random);
        if (!strstr(line->str, "eip")) /* NASM would take it for a label */
            g_ptr_array_add(lines, g_strdup(line->str));
    }
    return lines;
}

static void test_instructions(const void *data)
{
    PrismMode mode = GPOINTER_TO_UINT(data);
    g_autoptr(GPtrArray) lines = random_lines(mode);
    g_autoptr(GPtrArray) answers = support_nasm(lines, mode);
    g_autoptr(GString) source = g_string_new(NULL);
    g_string_printf(source, "section .text\nbits %d\n", mode);
    for (unsigned i = 0; i < lines->len; i++)
        g_string_append_printf(source, "%s\n", answers->pdata[i] ? (char *)lines->pdata[i] : "");
    g_autoptr(PrismProgram) program = prism_program_assemble(source->str, source->len, NULL);

    unsigned compared = 0;
    for (unsigned i = 0; i < lines->len; i++) {
        if (!answers->pdata[i])
            continue;
        compared++;
        g_autofree char *ours = support_hex(prism_program_line_bytes(program, i + 2), program->lines[i + 2].size);
        if (!g_str_equal(ours, answers->pdata[i])) {
            g_printerr("%d: %s: NASM gives %s, and we %s\n", mode, (char *)lines->pdata[i], (char *)answers->pdata[i],
                       ours);
            g_test_fail();
        }
    }
    g_test_message("%u compared", compared);
    g_assert_cmpuint(compared, >=, LEAST_COMPARED);
}

/* Jumps of every kind over stretches near the limit of a short one, among labels, padding and constants. */
static char *random_program(GRand *random)
{
    enum {
        LABELS = 12
    };
    static const char *const statements[] = {
        "jmp l%d",
        "jz l%d",
        "jnc l%d",
        "call l%d",
        "jmp l%d+1",
        "jmp near l%d",
        "jmp %d",
        "jz %d",
        "mov bx, l%d",
        "add ax, l%d-l0",
        "mov al, [l%d]",
        "cmp si, l%d-$",
        "align 8",
        "align 16",
        "jmp $+%d",
        "add cx, late*%d",
        "mov ax, [bx+late*%d]",
        "mov dx, [bx+l%d]",
    };
    GString *text = g_string_new(g_rand_boolean(random) ? "cpu 8086\n" : "");
    g_string_append(text, "bits 16\nsection .text\n");
    for (int label = 0; label < LABELS; label++) {
        g_string_append_printf(text, "l%d: times %d nop\n", label, g_rand_int_range(random, 0, 50));
        for (int i = 0; i < 3; i++) {
            g_autoptr(GString) line = g_string_new(statements[g_rand_int_range(random, 0, G_N_ELEMENTS(statements))]);
            g_autofree char *number = g_strdup_printf("%d", g_rand_int_range(random, 0, LABELS));
            g_string_replace(line, "%d", number, 1);
            if (!strstr(line->str, "near") || !g_str_has_prefix(text->str, "cpu"))
                g_string_append_printf(text, "%s\n", line->str);
        }
    }
    return g_string_free(g_string_append(text, "late equ 20\n"), FALSE);
}

static void test_programs(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : 1);
    for (int i = 0; i < (g_test_thorough() ? 1000 : 60); i++) {
        g_autofree char *text = random_program(random);
        g_autofree char *path = support_write("program.asm", text, -1);
        g_auto(SupportOutput) nasm =
            support_run(NULL, "sh", "-c", "nasm -f bin -o \"$0.bin\" \"$0\" && cat \"$0.bin\"", path);
        g_autoptr(PrismProgram) program = prism_program_assemble(text, -1, NULL);
        g_autoptr(GBytes) ours = prism_program_image(program);
        g_autoptr(GBytes) theirs = g_bytes_new_static(nasm.out, nasm.out_length);
        if (nasm.status != 0 || !g_bytes_equal(ours, theirs)) {
            g_printerr("%s\n%s", nasm.err, text);
            g_test_fail();
        }
    }
}

/* NASM lets o32 and ud2 pass on processors that lack them, and gives cmpxchg to the Pentium, though the 486 has it.
 * We do not look at which register a move to a segment or control register names. */
static bool is_judged_otherwise(const char *line)
{
    return g_regex_match_simple("o32|retfd|ud[012]|cmpxchg |cr8|mov .s, e", line, 0, 0);
}

static void test_processors(void)
{
    static const char *const names[] = {"8086", "186", "286", "386", "486", "586", "686"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t n = 0; n < G_N_ELEMENTS(names); n++) {
        g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(lines, g_strconcat("cpu ", names[n], NULL));
        for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
            if (!(form->modes & PRISM_MODE_16) || prism_form_needs(form, PRISM_MODE_16).level > PRISM_LEVEL_PENTIUM_2 ||
                form->slots[0].role == PRISM_ROLE_RELATIVE)
                continue;
            PrismInstruction instruction = sampler_instruction(random, form, PRISM_MODE_16);
            g_ptr_array_add(lines, prism_instruction_text(&instruction, PRISM_SYNTAX_NASM, PRISM_MODE_16));
        }
        g_autoptr(GPtrArray) limited = support_nasm(lines, PRISM_MODE_16);
        g_ptr_array_add(lines, NULL);
        g_autofree char *joined = g_strjoinv("\n", (char **)lines->pdata);
        g_autoptr(PrismProgram) program = prism_program_assemble(joined, -1, &(PrismProgramOptions){PRISM_MODE_16});
        g_ptr_array_remove_index(lines, lines->len - 1);
        *(char *)lines->pdata[0] = '\0';
        g_autoptr(GPtrArray) unlimited = support_nasm(lines, PRISM_MODE_16);
        for (unsigned i = 1; i < lines->len; i++) {
            bool is_refused = program->lines[i].flags & PRISM_LINE_HAS_ERROR;
            if (unlimited->pdata[i] && is_refused != !limited->pdata[i] && !is_judged_otherwise(lines->pdata[i])) {
                g_printerr("cpu %s: we %s %s\n", names[n], is_refused ? "refuse" : "take", (char *)lines->pdata[i]);
                g_test_fail();
            }
        }
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_set_nonfatal_assertions();
    for (unsigned mode = PRISM_MODE_16; mode <= PRISM_MODE_64; mode *= 2) {
        g_autofree char *path = g_strdup_printf("/habits/nasm/%u", mode);
        g_test_add_data_func(path, GUINT_TO_POINTER(mode), test_instructions);
    }
    g_test_add_func("/habits/nasm/programs", test_programs);
    g_test_add_func("/habits/nasm/processors", test_processors);
    return g_test_run();
}
