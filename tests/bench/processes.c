/* The command line, timed as whole processes. */
#include "bench.h"
#include "mix.h"
#include "text/printer.h"

#include <stdio.h>

static void append_item(GString *text, MixItem item, PrismSyntax syntax)
{
    PrismInstruction instruction = {item.mnemonic, item.count,
                                    .operands = {item.operands[0], item.operands[1], item.operands[2]}};
    prism_print(text, &instruction, &(PrismPrintOptions){syntax, PRISM_MODE_64}, NULL);
}

/* Every tenth line has a label, and every tenth is a branch to one nearby. */
static const char *write_program(const char *name, const char *head, PrismSyntax syntax, int lines, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text = g_string_new(head);
    for (int line = 0; line < lines; line++) {
        int target = line / 10 + g_rand_int_range(random, -8, 9);
        if (line % 10 == 0)
            g_string_append_printf(text, "label%d:", line / 10);
        g_string_append(text, "    ");
        if (line % 10 == 9)
            g_string_append_printf(text, "%s label%d", line % 20 == 9 ? "jne" : "jmp",
                                   CLAMP(target, 0, (lines - 1) / 10));
        else
            append_item(text, mix_integer(random), syntax);
        g_string_append_c(text, '\n');
    }
    return bench_write(name, text->str);
}

/* Each jump just fails to reach once the one after it has grown. */
static const char *write_chain(const char *name, int jumps)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < jumps; i++)
        g_string_append_printf(text, "jmp after%d\ntimes 20 nop\nafter%d:\ntimes 84 nop\n", i + 1, i);
    g_string_append_printf(text, "times 200 nop\nafter%d:\n", jumps);
    return bench_write(name, text->str);
}

static const char *write_macro_calls(const char *name, int calls, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GString) text =
        g_string_new("bits 64\n%define SLOT(n) qword [rbp - 8 * n]\n%macro clamp 2-3 1\n    cmp %1, %2\n"
                     "    jle %%done\n    mov %1, SLOT(%3)\n%%done:\n%endmacro\n");
    for (int i = 0; i < calls; i++)
        g_string_append_printf(text, "    clamp r%d, %d%s\n", g_rand_int_range(random, 8, 16),
                               g_rand_int_range(random, 0, 5000), i % 2 ? ", 3" : "");
    return bench_write(name, text->str);
}

static void report_growth(const char *work, const char *small, const char *large)
{
    const char *out = bench_path("out");
    Contender runs[] = {BENCH_CLI("assemble", "--format", "bin", "-o", out, small),
                        BENCH_CLI("assemble", "--format", "bin", "-o", out, large)};
    double times[] = {bench_best_time(runs[0]), bench_best_time(runs[1])};
    printf("| %s, ten times the input | %.1f times the time, %.1f times the memory | | | at most 12 |\n", work,
           times[1] / times[0], bench_peak_mebibytes(runs[1].data) / bench_peak_mebibytes(runs[0].data));
}

/* Of the texts that fill the limit of 64 MiB, these kinds take the most memory. */
static void report_largest(const char *what, const char *head, const char *line, size_t count, const char *tail)
{
    g_autoptr(GString) text = g_string_new(head);
    for (size_t i = 0; i < count; i++)
        g_string_append(text, line);
    g_string_append(text, tail);
    Contender ours =
        BENCH_CLI("assemble", "--format", "bin", "-o", bench_path("out"), bench_write("most.asm", text->str));
    g_autoptr(GTimer) timer = g_timer_new();
    double mebibytes = bench_peak_mebibytes(ours.data);
    printf("| Assemble 64 MiB, %s | %.1f s, %.0f MiB | | | under 1 GB |\n", what, g_timer_elapsed(timer, NULL),
           mebibytes);
}

void bench_assemble(void)
{
    static const int sizes[] = {100, 200000};
    const char *out = bench_path("out");
    guint32 seed = g_random_int();
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *work = g_strdup_printf("Assemble %d lines with labels, whole process", sizes[i]);
        Contender ours = BENCH_CLI("assemble", "--format", "bin", "-o", out,
                                   write_program("ours.asm", "", PRISM_SYNTAX_NASM, sizes[i], seed));
        Contender fasm = BENCH_COMMAND("fasm", "fasm", "-m", "262144",
                                       write_program("fasm.asm", "use64\n", PRISM_SYNTAX_NASM, sizes[i], seed), out);
        Contender as =
            BENCH_COMMAND("GNU as", "as", "-o", out,
                          write_program("as.s", ".intel_syntax noprefix\n", PRISM_SYNTAX_MASM, sizes[i], seed));
        bench_compare(work, 1, ours, fasm, i ? 2 : 0);
        bench_compare(work, 1, ours, as, i ? 2 : 1);
        if (i)
            printf("| The same, most memory held | %.0f MiB | GNU as, %.0f MiB | | less |\n",
                   bench_peak_mebibytes(ours.data), bench_peak_mebibytes(as.data));
    }
    const char *calls = write_macro_calls("calls.asm", 40000, seed);
    bench_compare("Assemble 40000 macro calls, whole process", 1,
                  BENCH_CLI("assemble", "--format", "bin", "-o", out, calls),
                  BENCH_COMMAND("NASM", "nasm", "-f", "bin", "-o", out, calls), 5);
    report_growth("Assemble 200000 lines", bench_path("ours.asm"),
                  write_program("large.asm", "", PRISM_SYNTAX_NASM, 1999990, seed));
    report_growth("Assemble a chain of 20000 jumps that grow one another", write_chain("chain.asm", 20000),
                  write_chain("long-chain.asm", 200000));
    report_largest("a macro of 16 million lines", "%macro m 0\n", "nop\n", 16777200, "%endmacro\n");
    report_largest("1.8 million jumps", "a:\n", "jz a ; as many as the limit allows\n", 1800000, "");
}

void bench_disassemble(void)
{
    static const char *const libraries[] = {"libc.so.6", "libgtk-4.so.1"};
    for (size_t i = 0; i < G_N_ELEMENTS(libraries); i++) {
        g_autofree char *work = g_strdup_printf("Disassemble the text of %s, whole process", libraries[i]);
        const char *text = bench_text_section(libraries[i]);
        bench_compare(work, 1, BENCH_CLI("disassemble", text),
                      BENCH_COMMAND("objdump", "objdump", "-D", "-b", "binary", "-m", "i386:x86-64", text), 4);
        bench_compare(work, 1, BENCH_CLI("disassemble", text), BENCH_COMMAND("ZydisDisasm", "ZydisDisasm", "-64", text),
                      0);
        g_autofree char *named = g_strdup_printf("Disassemble %s with its names, whole process", libraries[i]);
        g_autofree char *path = g_build_filename("/usr/lib/x86_64-linux-gnu", libraries[i], NULL);
        bench_compare(named, 1, BENCH_CLI("disassemble", path), BENCH_COMMAND("objdump", "objdump", "-d", path), 4);
    }
}

void bench_figures(void)
{
    g_autoptr(GRand) random = g_rand_new();
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < 1000; i++) {
        g_string_append_printf(list, "-o %s/%d.svg '", bench_path("."), i);
        append_item(list, i % 2 ? mix_integer(random) : mix_vector(random), PRISM_SYNTAX_NASM);
        g_string_append(list, "'\n");
    }
    bench_report("Draw 1000 SVG figures in one call",
                 bench_best_time(BENCH_CLI("figure", "--batch", bench_write("figures.txt", list->str))), NULL, 0, 0);
    bench_report("Draw one SVG figure, whole process",
                 bench_best_time(BENCH_CLI("figure", "-o", bench_path("one.svg"), "push r12")), NULL, 0, 0);
    bench_report("Explain one instruction, whole process", bench_best_time(BENCH_CLI("explain", "--all", "push r12")),
                 NULL, 0, 0);
}
