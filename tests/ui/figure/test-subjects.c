/* What the subjects show, read back from their scenes. */
#include "scenes.h"
#include "support/support.h"

#include <math.h>

static double middle_x(PrismRect rect)
{
    return rect.x + rect.width / 2;
}

static double middle_y(PrismRect rect)
{
    return rect.y + rect.height / 2;
}

static unsigned count_arrows(const PrismScene *scene)
{
    unsigned count = 0;
    for (guint i = 0; i < scene->items->len; i++)
        count += item_at(scene, i)->is_arrow;
    return count;
}

/* Whether an arrow's tip is in line with the text: above it, or to its left. */
static bool is_pointed_at(const PrismScene *scene, PrismRect text)
{
    for (guint i = 0; i < scene->items->len; i++) {
        const PrismItem *arrow = item_at(scene, i);
        if (arrow->is_arrow && (arrow->is_level ? fabs(middle_y(arrow->rect) - middle_y(text)) < 6
                                                : fabs(middle_x(arrow->rect) - middle_x(text)) < 2))
            return true;
    }
    return false;
}

static void assert_says(const PrismScene *scene, const char *words)
{
    if (!strstr(scene->description->str, words))
        g_error("no “%s” in:\n%s", words, scene->description->str);
}

static void test_extension_arrows(void)
{
    static const char *const cases[][2] = {
        {"add r10, [rax+rcx]", "reg"},
        {"add rax, [rax+r9]", "index"},
        {"add rax, [r12+rcx]", "base"},
        {"add r9, rax", "r/m"},
        {"push r12", "reg"},
        {"vaddps zmm25, zmm2, zmm3", "reg"},
        {"vaddps zmm1, zmm18, zmm3", "vvvv"},
        {"vaddps zmm1, zmm2, zmm19", "r/m"},
        {"add eax, [rax+r17]", "index"},
        {"vgatherdps zmm1{k1}, [rax+zmm17*4]", "index"},
        {":highlight: rex.r\nadd rax, rcx", "reg"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismScene) scene = drawn(cases[i][0]);
        g_assert_cmpuint(count_arrows(scene), ==, 1);
        /* The label of mod 11 is "reg" too, and comes first. */
        g_assert_true(is_pointed_at(scene, text_rect(scene, cases[i][1], count_texts(scene, cases[i][1]) - 1)));
    }
    g_autoptr(PrismScene) low = drawn("vaddps zmm1, zmm2, zmm3");
    g_autoptr(PrismScene) plain = drawn(":no-arrows:\nadd r10, r9");
    g_assert_cmpuint(count_arrows(low) + count_arrows(plain), ==, 0);
}

static void test_inverted(void)
{
    static const struct {
        const char *name;
        bool is_inverted;
    } groups[] = {{"R", true}, {"X", true}, {"B", true}, {"R′", true}, {"vvvv", true}, {"V′", true},
                  {"W"},       {"B4"},      {"z"},       {"b"},        {"aaa"}};
    g_autoptr(PrismScene) scene = drawn("vaddps zmm1, zmm2, zmm3");
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++) {
        PrismRect name = text_rect(scene, groups[i].name, 0);
        bool has_bar = false;
        for (guint j = 0; j < scene->items->len; j++)
            has_bar |= holds((PrismRect){name.x, name.y - 4, name.width, 4}, item_at(scene, j)->rect);
        g_assert_cmpint(has_bar, ==, groups[i].is_inverted);
    }
    assert_says(scene, "vvvv = 1101 inverted");
}

static void test_distance(void)
{
    g_autoptr(PrismScene) back = drawn(":line: 3\norg 0x100\nagain: times 14 nop\njnz again");
    g_assert_cmpuint(count_texts(back, "−16"), ==, 2);
    g_assert_cmpfloat(text_rect(back, "again", 0).x, <, text_rect(back, "jne", 0).x);
    assert_says(back, "0x110\u00a0−\u00a016\u00a0=\u00a00x100");
    g_autoptr(PrismScene) unknown = drawn("call puts");
    g_assert_cmpuint(count_arrows(unknown), ==, 0);
}

static void test_encodings_line_up(void)
{
    static const char *const blocks[] = {":subject: encodings\n:detail: bits\nvaddps ymm9, ymm2, ymm3",
                                         ":subject: encodings\n:detail: bits\n:width: 360\nvaddps ymm9, ymm2, ymm3"};
    for (size_t i = 0; i < G_N_ELEMENTS(blocks); i++) {
        g_autoptr(PrismScene) scene = drawn(blocks[i]);
        for (unsigned nth = 1; nth < 3; nth++) {
            g_assert_cmpfloat(text_rect(scene, "58", nth).x, ==, text_rect(scene, "58", 0).x);
            g_assert_cmpfloat(text_rect(scene, "CB", nth).x, ==, text_rect(scene, "CB", 0).x);
        }
    }
}

static const char two_functions[] =
    "bits 64\nglobal f\nN equ 3\nf:\nmov ecx, N\n.again:\ndec ecx ; once more\njnz .again\ncall g\nret\nalign 16\n; "
    "the second\ng: xor eax, eax\nret\nsection .data\ndd 7\n";

static PrismScene *drawn_with(const char *options, const char *text)
{
    g_autofree char *block = g_strconcat(options, "\n", text, NULL);
    return drawn(block);
}

static void test_function(void)
{
    g_autoptr(PrismScene) f = drawn_with(":symbol: f", two_functions);
    g_assert_cmpstr(
        f->description->str, ==,
        "f:\nmov ecx, N · 00: Opcode B9, Imm 03 00 00 00\n.again:\ndec ecx ; once more · 05: Opcode FF, ModRM C9\njnz "
        ".again · 07: Opcode 75, Rel FC\ncall g · 09: Opcode E8, Rel 02 00 00 00\nret · 0E: Opcode C3\n");
    g_assert_cmpuint(count_arrows(f), ==, 1);
    g_assert_true(is_pointed_at(f, text_rect(f, ".again:", 0)));
    g_assert_cmpuint(count_texts(f, "Opcode"), ==, 1);

    g_autoptr(PrismScene) printed = drawn_with(":symbol: f\n:style: print", two_functions);
    g_assert_cmpuint(count_texts(printed, "Opcode"), ==, 5);
    g_autoptr(PrismScene) range = drawn_with(":lines: 1-5\n:directives:", two_functions);
    g_assert_cmpstr(range->description->str, ==,
                    "bits 64\nglobal f\nN equ 3\nf:\nmov ecx, N · 00: Opcode B9, Imm 03 00 00 00\n");
    g_autoptr(PrismScene) open = drawn(":lines: 1\ncall puts");
    assert_says(open, "Rel ?? ?? ?? ??");
    g_assert_cmpuint(count_arrows(open), ==, 0);
    g_autoptr(PrismScene) compiled =
        drawn(":symbol: f\n\t.text\n\t.globl f\nf:\n.LFB0:\n\t.cfi_startproc\n.L2:\n\tjmp .L2\n\t.cfi_endproc\n.LFE0:");
    g_assert_cmpstr(compiled->description->str, ==, "f:\n.L2:\njmp .L2 · 00: Opcode EB, Rel FE\n");
}

static void test_nothing_twice(void)
{
    g_autoptr(PrismScene) scene = drawn("bits 32\nstart: inc eax ; count\nret\ndb 'hi'");
    g_assert_cmpuint(count_texts(scene, "start:") + count_texts(scene, "inc eax") + count_texts(scene, "; count"), ==,
                     3);
    g_assert_true(g_str_has_prefix(scene->description->str, "start:\ninc eax\n"));
    g_assert_cmpuint(count_texts(scene, "68 69"), ==, 1);
    assert_says(scene, "This is 32-bit code.");
}

static void test_callouts(void)
{
    g_autoptr(PrismScene) scene = drawn(":note: modrm.reg=more opcode\n:note: imm=a=b\n:caption: Adding\nadd eax, 5");
    g_assert_true(
        g_str_has_suffix(scene->description->str, "Note 1, on modrm.reg: more opcode\nNote 2, on imm: a=b\nAdding\n"));
    g_assert_cmpfloat_with_epsilon(middle_y(text_rect(scene, "2", 0)), middle_y(text_rect(scene, "Imm", 0)), 1);
    g_assert_cmpfloat(text_rect(scene, "2", 0).x, >, text_rect(scene, "Imm", 0).x);

    g_autoptr(PrismScene) none = drawn("add eax, 5");
    g_autoptr(PrismScene) two = drawn(":highlight: opcode\n:highlight: imm\nadd eax, 5");
    unsigned outlines[2] = {0};
    for (unsigned i = 0; i < 2; i++) {
        const PrismScene *each = i ? two : none;
        for (guint j = 0; j < each->items->len; j++)
            outlines[i] += item_at(each, j)->stroke == each->palette->ink;
    }
    g_assert_cmpuint(outlines[1] - outlines[0], ==, 2);
}

static void test_stack(void)
{
    g_autoptr(PrismScene) scene =
        drawn(":subject: stack\n:step: 3\ncall f\nret\nf: push rbp\nmov rbp, rsp\npop rbp\nret");
    g_assert_cmpstr(scene->title->str, ==, "Step 3: mov rbp, rsp");
    PrismRect saved = text_rect(scene, "saved rbp", 0);
    g_assert_cmpfloat(text_rect(scene, "to line 2", 0).y, <, saved.y);
    g_assert_cmpuint(count_arrows(scene), ==, 1);
    g_assert_true(is_pointed_at(scene, saved));
}

/* Linux puts a few kilobytes on the stack before _start. */
static void test_idle_slots(void)
{
    g_autoptr(PrismScene) scene =
        drawn(":subject: stack\n:step: 1\nglobal _start\n_start: push 7\nmov eax, 60\nsyscall");
    g_assert_cmpuint(count_texts(scene, "from the system"), ==, 3);
    assert_says(scene, "rsp+8 = 1: from the system\nrsp = 7");
}

static void test_narrow_labels(void)
{
    g_autoptr(PrismScene) encodings = drawn(":subject: encodings\n:width: 240\nadd dword [rbx+8], 4");
    g_assert_cmpuint(count_texts(encodings, "ModRM"), ==, 5);

    /* Each source has 32 cells, and half of them reach the result. */
    g_autoptr(PrismScene) lanes = drawn(":subject: lanes\n:width: 360\nvpunpcklbw ymm0, ymm1, ymm2");
    g_assert_cmpuint(count_texts(lanes, "a"), ==, 48);
    g_assert_cmpuint(count_texts(lanes, "b"), ==, 48);
}

static void test_slides(void)
{
    g_autoptr(PrismFigureOrder) order = fulfilled(":step: 0-\nirmovq $5, %rax\naddq %rax, %rax\nhalt");
    g_autoptr(GPtrArray) pages = checked_pages(&order->figure, order->program);
    g_assert_cmpuint(pages->len, ==, 4);
    assert_says(pages->pdata[1], "rax = 0000 0000 0000 0005");
    assert_says(pages->pdata[1], "Line 2 runs next.");
    assert_says(pages->pdata[2], "rax = 0000 0000 0000 000a");
    for (guint i = 0; i < pages->len; i++) {
        const PrismScene *page = pages->pdata[i];
        g_assert_true(page->is_moment);
        g_assert_cmpfloat(text_rect(page, "Flags", 0).y, ==, text_rect(pages->pdata[0], "Flags", 0).y);
    }
}

static void test_run_options(void)
{
    static const char program[] =
        "; run: --arg 1\npush rdi\nmov eax, 1\nmov edi, 1\nmov rsi, rsp\nmov edx, 1\nsyscall\njmp $";
    g_autoptr(PrismScene) scene = drawn_with(":step: 6\n:arg: 0x41", program);
    assert_says(scene, "Output:\nA\n");
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {":subject: stack\nnop", "needs a step"},
        {":step: 9\nnop\nret", "ends with step 2"},
        {":step: 0-900\njmp $", "at most 200 steps"},
        {":step: 3-1\nnop", "--step takes"},
        {":step: 1\n:subject: program\nnop", "has no steps"},
        {":step: 1\n:subject: lanes\nnop", "no picture"},
        {":step: 1\n; run: --bogus\nnop", "Line 1: "},
        {":symbol: h\nf: ret\ng: ret", "The functions are: f, g."},
        {":lines: 2-3\nnop\nnop\n", "only 2 lines"},
        {":lines: 1\n; nothing\nnop", "no bytes"},
        {":lines: 1\n:subject: modrm", "not drawn from a function"},
        {":note: modrm\nnop", "A note is"},
        {":highlight: 2:sib\nnop\nnop", "no “2:sib”"},
        {":subject: format\nINC r/m7", "INC r/m8; "},
        {":subject: format\nADD eax, imm33", "ADD EAX, imm32"},
        {":subject: format\nrexx", "none of: general, rex"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(PrismFigureOrder) order = prism_figure_order_from_block(cases[i][0], &error);
        g_autoptr(GPtrArray) pages = order && prism_figure_order_run(order, NULL, &error)
                                         ? prism_figure_pages(&order->figure, order->program, &error)
                                         : NULL;
        if (pages || !strstr(error->message, cases[i][1]))
            g_error("%s: %s", cases[i][0], error ? error->message : "not refused");
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/subjects/extension-arrows", test_extension_arrows);
    g_test_add_func("/subjects/inverted", test_inverted);
    g_test_add_func("/subjects/distance", test_distance);
    g_test_add_func("/subjects/encodings-line-up", test_encodings_line_up);
    g_test_add_func("/subjects/function", test_function);
    g_test_add_func("/subjects/nothing-twice", test_nothing_twice);
    g_test_add_func("/subjects/callouts", test_callouts);
    g_test_add_func("/subjects/stack", test_stack);
    g_test_add_func("/subjects/idle-slots", test_idle_slots);
    g_test_add_func("/subjects/narrow-labels", test_narrow_labels);
    g_test_add_func("/subjects/slides", test_slides);
    g_test_add_func("/subjects/run-options", test_run_options);
    g_test_add_func("/subjects/refusals", test_refusals);
    return g_test_run();
}
