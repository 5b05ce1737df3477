/* Every subject, from seeded inputs and at any width, keeps to what scenes.h demands, and stays legible on a phone. */
#include "codec/sample.h"
#include "explain/explain.h"
#include "scenes.h"
#include "support/support.h"

#define PHONE 360
#define LEAST_LEGIBLE 8.5
#define LEAST_IN_TABLES 7.4
#define PICK(random, all) (all)[g_rand_int_range(random, 0, G_N_ELEMENTS(all))]

static void check_legible(const PrismScene *page, double least)
{
    for (guint i = 0; i < page->items->len; i++) {
        if (item_at(page, i)->text && item_at(page, i)->size < least)
            g_error("%s: “%s” is only %g high", page->title->str, item_at(page, i)->text->string,
                    item_at(page, i)->size);
    }
}

/* Lanes have as many cells as they have, and their labels shrink. */
static void check_widths(const char *block, GRand *random)
{
    g_test_message("%s", block);
    g_autoptr(PrismFigureOrder) order = fulfilled(block);
    PrismFigure figure = order->figure;
    const int widths[] = {0, PHONE, g_rand_int_range(random, PRISM_LEAST_FIGURE_SIZE, PHONE),
                          g_rand_int_range(random, PHONE, 1200)};
    for (size_t i = 0; i < G_N_ELEMENTS(widths); i++) {
        figure.width = widths[i];
        figure.look.style = g_rand_int_range(random, PRISM_STYLE_LIGHT, PRISM_STYLE_PRINT + 1);
        g_autoptr(GPtrArray) pages = checked_pages(&figure, order->program);
        const PrismScene *first = pages->pdata[0];
        g_assert_cmpuint(first->title->len, >, 0);
        for (guint j = 0; j < pages->len; j++) {
            const PrismScene *page = pages->pdata[j];
            g_assert_cmpuint(page->description->len, >, 0);
            g_assert_true(page->width == first->width && page->height == first->height);
            if (figure.width == PHONE && figure.subject != PRISM_FIGURE_LANES)
                check_legible(page, figure.subject >= PRISM_FIGURE_MODRM ? LEAST_IN_TABLES : LEAST_LEGIBLE);
        }
    }
}

static void check_printed(GRand *random, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void check_printed(GRand *random, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *block = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    check_widths(block, random);
}

static const char *const details[] = {"bytes", "bits", "reasons"};
static const char *const captions[] = {"",
                                       ":caption: A caption that is long enough to wrap, with Größen and <angles>\n"};

/* Flipping bits reaches the upper registers, and so the arrows. */
static char *random_instruction(GRand *random)
{
    for (;;) {
        PrismInstruction instruction;
        PrismEncoding encoding;
        const PrismForm *form = &prism_forms[g_rand_int_range(random, 0, PRISM_FORM_COUNT)];
        if (!(form->modes & PRISM_MODE_64) ||
            !prism_sample_form(form, PRISM_MODE_64, g_rand_boolean(random), &instruction, &encoding))
            continue;
        if (encoding.extension_size > 1)
            encoding.bytes[encoding.prefix_count + 1] ^= g_rand_int(random) & 0xf0;
        g_autoptr(PrismExplanation) explanation =
            prism_explain(encoding.bytes, encoding.length, &(PrismExplainOptions){PRISM_MODE_64});
        if (!explanation->problem && explanation->is_spelled)
            return g_strdup(explanation->text);
    }
}

static void test_instructions(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned i = 0; i < (g_test_thorough() ? 3000 : 45); i++) {
        static const char *const subjects[] = {"instruction", "encodings", "format"};
        g_autofree char *text = random_instruction(random);
        check_printed(random, ":subject: %s\n:detail: %s\n%s:note: opcode=a note\n:note: 1=another\n%s",
                      subjects[i % 3], details[g_rand_int_range(random, i % 3 == 1, 3)], PICK(random, captions), text);
    }
    static const char *const branches[] = {
        "jmp $",
        "jmp $+1",
        "call $+5",
        "jz $-100",
        "mov r9, [rip-0x7fffffff]",
        "jmp a_label_that_is_longer_than_its_cell\na_label_that_is_longer_than_its_cell:"};
    for (size_t i = 0; i < G_N_ELEMENTS(branches); i++)
        check_printed(random, ":reveal:\n%s", branches[i]);
}

static void test_blanks(void)
{
    static const char *const names[] = {"general", "rex", "rex2", "vex", "evex", "modrm", "sib"};
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t i = 0; i < 3 * G_N_ELEMENTS(names); i++)
        check_printed(random, ":subject: format\n:bits: %d\n:detail: %s\n%s", 16 << i / G_N_ELEMENTS(names),
                      PICK(random, details), names[i % G_N_ELEMENTS(names)]);
}

static void test_functions(void)
{
    static const char *const statements[] = {"nop",
                                             "mov r9, 0x1122334455667788",
                                             "lock add qword [fs:r8d+r9d*8+0x12345678], 0x12345678",
                                             "vaddps zmm19{k1}, zmm2, [r9+r10*2+64]",
                                             "db 'a  long  text that takes several rows of bytes', 0",
                                             "times 3 inc r8",
                                             "align 16",
                                             "resb 100",
                                             ""};
    static const char *const comments[] = {
        "", "", "\t; why",
        " ; a comment that goes on and on, for longer than any line of a narrow figure could ever hold"};
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (unsigned i = 0; i < (g_test_thorough() ? 500 : 12); i++) {
        g_autoptr(GString) text = g_string_new("f: push r12\n");
        unsigned count = g_rand_int_range(random, 1, i % 3 ? 8 : 40);
        for (unsigned line = 0; line < count; line++) {
            g_string_append_printf(text, g_rand_boolean(random) ? ".l%u:\n" : ".l%u:", line);
            if (g_rand_boolean(random))
                g_string_append_printf(text, "\tjnz .l%u", g_rand_int_range(random, 0, (int)count));
            else
                g_string_append_printf(text, "\t%s", PICK(random, statements));
            g_string_append_printf(text, "%s\n", PICK(random, comments));
        }
        check_printed(random, ":subject: program\n:detail: %s\n%s:note: 1:rex=a note\n:highlight: 1:\n%s",
                      details[i % 3], PICK(random, captions), text->str);
    }
}

static void test_steps(void)
{
    static const char deep[] =
        "mov edi, 9\ncall a_function_with_a_rather_long_name\nret\na_function_with_a_rather_long_name: push rbp\nmov "
        "rbp, rsp\nsub rsp, 600\nmov rax, -0x1122334455667788\nmov [rbp-8], rax\nmov rsi, rsp\nmov rbx, rsp\ndec "
        "edi\njz .end\ncall a_function_with_a_rather_long_name\n.end: leave\nret";
    static const char printing[] =
        "section .data\ntext: db 'A text that is longer than a narrow box', 10, 0xff, 9, 10, 10, 'end'\nreals: dq "
        "1.5e300, -2.25\nsection .text\nmovupd xmm1, [rel reals]\nfld1\nmov eax, 1\nmov edi, 1\nlea rsi, [rel "
        "text]\nmov edx, 47\nsyscall\npush rax\nmov qword [rsp+8], 0\npop rax\nmov al, [0]";
    static const char real_mode[] =
        "bits 16\nmov ax, 0x1234\npush ax\ncall f\nhlt\nf: push bp\nmov bp, sp\nadd ax, [bp+4]\npop bp\nret 2";
    static const char y86[] =
        "irmovq stack, %rsp\nirmovq $3, %rdi\ncall f\nhalt\nf: pushq %rdi\naddq %rdi, %rdi\npopq %rax\nret\n.pos "
        "0x100\nstack:";
    static const char *const programs[] = {deep, printing, real_mode, y86};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(programs); i++)
        check_printed(random, ":subject: %s\n:step: %s\n%s%s", i % 2 ? "machine" : "stack", i < 2 ? "88-92" : "0-",
                      PICK(random, captions), programs[i / 2]);
    check_widths(":subject: lanes\n:step: 1-\nmov eax, 0x01020304\nmovd xmm0, eax\npunpcklbw xmm0, xmm0\nrol eax, 3",
                 random);
    check_widths(":subject: stack\n:step: 2\n:note: rsp=one\n:note: rsp=two\npush 1\npush 2", random);
    check_widths(":step: 2\n:note: rsp=one\n:note: pf=two\npush 1\nxor eax, eax", random);
}

static void test_sizes_and_readings(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (unsigned i = 0; i < (g_test_thorough() ? 500 : 10); i++) {
        g_autoptr(GString) text = g_string_new("mov rax, 0x1122334455667788\n");
        for (int count = g_rand_int_range(random, 0, 12); count > 0; count--) {
            g_autofree char *line = random_instruction(random);
            g_string_append_printf(text, "times %d %s\n", g_rand_int_range(random, 1, 30), line);
        }
        check_printed(random, ":subject: size\n:detail: %s\n%s", PICK(random, details), text->str);
        g_autofree char *next = random_instruction(random);
        check_printed(random, ":from: %d\nmov rax, 0x7f%08x%06x\n%s", g_rand_int_range(random, 1, 10),
                      g_rand_int(random), g_rand_int(random) >> 8, next);
    }
}

/* So that a new subject cannot be forgotten. */
static void test_every_subject(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (PrismFigureSubject subject = 0; subject < PRISM_FIGURE_SUBJECT_COUNT; subject++) {
        const char *text =
            prism_subject_has(subject, PRISM_NEEDS_PROGRAM) ? "jmp $+3\nmov eax, 0xc3c03190\nret" : "bswap r9";
        check_printed(random, ":subject: %s\n%s%s%s", prism_subjects[subject].name, captions[1],
                      prism_subject_has(subject, PRISM_NEEDS_STEPS) ? ":step: 1\n" : "", text);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/fit/instructions", test_instructions);
    g_test_add_func("/fit/blanks", test_blanks);
    g_test_add_func("/fit/functions", test_functions);
    g_test_add_func("/fit/steps", test_steps);
    g_test_add_func("/fit/sizes-and-readings", test_sizes_and_readings);
    g_test_add_func("/fit/every-subject", test_every_subject);
    return g_test_run();
}
