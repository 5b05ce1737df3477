/* Cards, tables, pages and worksheets: all that should be there is. */
#include "codec/sample.h"
#include "document/explain.h"
#include "explain/explain.h"
#include "figure/figure.h"
#include "figure/worksheet/worksheet.h"
#include "scenes.h"
#include "support/support.h"

static const char *const samples[] = {
    "ret",
    "push r12",
    "add word [rsp+r9*2-16], 300",
    "mov rax, 0x1122334455667788",
    "mov al, [qword 0x1122334455667788]",
    "lock add qword [fs:r8d+r9d*8+0x12345678], 0x12345678",
    "jne a_label_whose_name_is_far_longer_than_the_field_that_holds_it_could_ever_be",
    "rep movsb",
    "fadd st0, st3",
    "pfadd mm1, [rax+8]",
    "palignr xmm9, [rip+64], 3",
    "vaddps ymm1, ymm2, ymm3",
    "vblendvps ymm9, ymm10, [r11+r12], ymm13",
    "vpcmov xmm1, xmm2, xmm3, xmm4",
    "vaddpd zmm17{k3}{z}, zmm18, zmm29, {rz-sae}",
    "vpternlogd zmm31{k7}{z}, zmm30, [gs:r13d+r14d*8+0x12345678]{1to16}, 0xff",
    "bits 16\nmov [bp+si+0x1234], eax",
    "bits 32\njmp 0x10:0x12345678",
    "nop\ndb 0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x66,0x90",
    "nop\ndb 0x48, 0x06, 0x12",
    "0x000: 30f40002000000000000 | irmovq stack, %rsp",
};

/* The bits are read back from the picture: in each bit's region stands its digit. */
static void check_bits(const PrismScene *scene, const PrismExplanation *explanation)
{
    unsigned bit = 0;
    for (guint i = 0; i < scene->regions->len; i++) {
        const PrismRegion *region = &g_array_index(scene->regions, PrismRegion, i);
        if (region->kind != PRISM_REGION_BIT)
            continue;
        const char *digit = NULL;
        for (guint j = 0; j < scene->items->len; j++) {
            if (item_at(scene, j)->text && holds(region->rect, item_at(scene, j)->rect))
                digit = item_at(scene, j)->text->string;
        }
        g_assert_cmpuint(region->index, ==, bit);
        g_assert_cmpstr(digit, ==, explanation->bytes[bit / 8] & 0x80 >> bit % 8 ? "1" : "0");
        bit++;
    }
    const PrismExplainedField *last = &explanation->fields[explanation->field_count - 1];
    g_assert_cmpuint(bit, ==, 8 * (last->state == PRISM_FIELD_PLACEHOLDER ? last->offset : explanation->length));
}

static void test_samples(void)
{
    static const int widths[] = {0, 200, 263, 400, 555, 720, 1920};
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        g_autoptr(PrismProgram) program = assemble(samples[i]);
        PrismFigure figure = {.line = program->line_count - 1};
        g_autoptr(GPtrArray) found = prism_document_explain(program, figure.line, PRISM_SYNTAX_INTEL, 1);
        for (size_t j = 0; j < G_N_ELEMENTS(widths); j++) {
            figure.width = widths[j];
            for (figure.detail = PRISM_DETAIL_BYTES; figure.detail <= PRISM_DETAIL_REASONS; figure.detail++) {
                figure.subject = PRISM_FIGURE_INSTRUCTION;
                g_autoptr(GPtrArray) pages = checked_pages(&figure, program);
                if (figure.detail != PRISM_DETAIL_BYTES)
                    check_bits(pages->pdata[0], found->pdata[0]);
            }
            figure.detail = PRISM_DETAIL_BYTES;
            figure.subject = PRISM_FIGURE_PROGRAM;
            g_ptr_array_unref(checked_pages(&figure, program));
            figure.subject = PRISM_FIGURE_ENCODINGS;
            if (program->architecture == PRISM_ARCHITECTURE_X86)
                g_ptr_array_unref(checked_pages(&figure, program));
        }
    }
}

/* Wrapping, not shrinking, is what keeps a long instruction within a narrow width. */
static void test_forms_wrap(void)
{
    for (unsigned i = 0; i < PRISM_FORM_COUNT; i += 23) {
        PrismInstruction instruction;
        PrismEncoding encoding;
        PrismMode mode = prism_forms[i].modes & PRISM_MODE_64 ? PRISM_MODE_64 : PRISM_MODE_32;
        g_assert_true(prism_sample_form(&prism_forms[i], mode, i % 2, &instruction, &encoding));
        g_autoptr(PrismExplanation) explanation =
            prism_explain(encoding.bytes, encoding.length, &(PrismExplainOptions){mode});
        PrismCard card = {explanation, PRISM_DETAIL_REASONS, 340 + i % 600, .fills = i % 3 == 0};
        g_autoptr(PrismScene) scene = prism_card_layout(&card, &(PrismLook){0});
        g_assert_cmpfloat(scene->width, <, card.width + SLACK);
        check_scene(scene);
        check_bits(scene, explanation);
    }
}

static void test_endless_label(void)
{
    g_autofree char *label = g_strnfill(500000, 'x');
    g_autofree char *text = g_strconcat("jmp ", label, NULL);
    g_autoptr(PrismProgram) program = assemble(text);
    for (PrismFigureSubject subject = PRISM_FIGURE_INSTRUCTION; subject <= PRISM_FIGURE_PROGRAM; subject++) {
        if (subject == PRISM_FIGURE_LANES)
            continue;
        g_autoptr(GPtrArray) pages = checked_pages(&(PrismFigure){subject, .detail = PRISM_DETAIL_REASONS}, program);
        g_assert_cmpuint(pages->len, ==, 1);
        g_assert_cmpfloat(((PrismScene *)pages->pdata[0])->height, <, 4000);
    }
}

static void test_tables(void)
{
    static const char *const texts[] = {"", "bits 16", "mov eax, [rbx+rcx*4]", "vaddps ymm1, ymm2, ymm3"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(PrismProgram) program = assemble(texts[i]);
        for (PrismFigureSubject subject = PRISM_FIGURE_MODRM; subject <= PRISM_FIGURE_OPCODES; subject++) {
            g_autoptr(GPtrArray) pages = checked_pages(&(PrismFigure){subject, .width = i % 2 * 500}, program);
            for (unsigned byte = 0; subject <= PRISM_FIGURE_SIB && byte < 256; byte++) {
                g_autofree char *digits = g_strdup_printf("%02X", byte);
                g_assert_cmpuint(count_texts(pages->pdata[0], digits), >=, 1);
            }
        }
    }
}

static void test_lanes(void)
{
    static const char *const texts[] = {"punpcklwd xmm0, xmm1",
                                        "vpshufb zmm0{k1}, zmm1, [rax]",
                                        "rcl al, cl",
                                        "shld rax, rbx, 7",
                                        "vcmpps k1, ymm1, ymm2, 1",
                                        "fadd dword [rax]",
                                        "cvtsd2si eax, xmm0",
                                        "bswap eax"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(PrismProgram) program = assemble(texts[i]);
        for (int width = 0; width <= 900; width += 300)
            g_ptr_array_unref(checked_pages(&(PrismFigure){PRISM_FIGURE_LANES, .width = width}, program));
    }
    /* The immediate 1Bh reverses the lanes. */
    g_autoptr(PrismProgram) program = assemble("pshufd xmm0, xmm1, 0x1b");
    g_autoptr(GPtrArray) pages = checked_pages(&(PrismFigure){PRISM_FIGURE_LANES}, program);
    const PrismScene *page = pages->pdata[0];
    g_assert_nonnull(strstr(page->description->str, "xmm0[0] ← xmm1[3]\nxmm0[1] ← xmm1[2]\n"));
    unsigned leftwards = 0;
    for (guint i = 0; i < page->items->len; i++)
        leftwards += item_at(page, i)->is_arrow && item_at(page, i)->points_left;
    g_assert_cmpuint(leftwards, ==, 2);
}

static void test_reveal(void)
{
    static const char *const bytes[] = {"66", "42", "81", "44", "4C", "F0", "2C"};
    g_autoptr(PrismProgram) program = assemble("add word [rsp+r9*2-16], 300");
    g_autoptr(GPtrArray) pages = checked_pages(&(PrismFigure){.detail = PRISM_DETAIL_REASONS, .reveal = true}, program);
    g_assert_cmpuint(pages->len, ==, G_N_ELEMENTS(bytes));
    const PrismScene *first = pages->pdata[0];
    for (guint i = 0; i < pages->len; i++) {
        const PrismScene *page = pages->pdata[i];
        g_assert_true(page->width == first->width && page->height == first->height);
        for (guint j = 0; j < pages->len; j++)
            g_assert_cmpint(count_texts(page, bytes[j]) > 0, ==, j <= i);
    }
    g_assert_null(strstr(first->description->str, "4C"));
}

static void test_pages(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < 120; i++)
        g_string_append_printf(text, "\tpush r12 ; number %u\n", i);
    g_string_append(text, "table: times 100 dd 7\n");
    g_autoptr(PrismProgram) program = assemble(text->str);
    for (PrismDetail detail = PRISM_DETAIL_BYTES; detail <= PRISM_DETAIL_BITS; detail++) {
        PrismFigure figure = {PRISM_FIGURE_PROGRAM, .detail = detail, .file.format = PRISM_FORMAT_PDF};
        g_autoptr(GPtrArray) pages = checked_pages(&figure, program);
        g_assert_cmpuint(pages->len, >, 1);
        unsigned opcodes = 0, last_comments = 0;
        for (guint i = 0; i < pages->len; i++) {
            opcodes += count_texts(pages->pdata[i], "54");
            last_comments += count_texts(pages->pdata[i], "; number 119");
        }
        g_assert_cmpuint(opcodes, >=, 120);
        g_assert_cmpuint(last_comments, ==, 1);
    }
}

static void test_highlight(void)
{
    g_autoptr(PrismExplanation) explanation =
        prism_explain((const uint8_t[]){0x66, 0x42, 0x81, 0x44, 0x4c, 0xf0, 0x2c, 0x01}, 8, &(PrismExplainOptions){64});
    g_assert_cmphex(prism_lit_named(explanation, "ModRM").fields, ==, 1 << 3);
    g_assert_cmphex(prism_lit_named(explanation, "7").fields, ==, 1 << 6);
    g_assert_cmphex(prism_lit_named(explanation, "rex.w").groups, ==, 1 << prism_group_at(explanation, 12));
    g_assert_cmphex(prism_lit_named(explanation, "vex").fields, ==, 0);
    g_assert_cmphex(prism_lit_named(explanation, "").fields, ==, 0);

    int rex_x = prism_group_at(explanation, 14), sib_index = prism_group_at(explanation, 34);
    g_assert_cmphex(prism_lit_group(explanation, sib_index).groups, ==, 1 << rex_x | 1 << sib_index);
}

static void test_worksheets(void)
{
    for (PrismTopic topic = 0; topic < PRISM_TOPIC_COUNT; topic++) {
        PrismWorksheet sheet = {{7, topic, 1 + topic % PRISM_MAX_LEVEL}, 9, .paper = topic % 2};
        g_autoptr(GPtrArray) questions = prism_worksheet_pages(&sheet, NULL);
        sheet.answers = true;
        g_autoptr(GPtrArray) answers = prism_worksheet_pages(&sheet, NULL);
        g_assert_cmpuint(questions->len, ==, answers->len);
        for (guint i = 0; i < questions->len; i++) {
            check_scene(questions->pdata[i]);
            check_scene(answers->pdata[i]);
        }
    }
}

static void test_worksheet_keeps_answers(void)
{
    g_autoptr(PrismProgram) program = assemble("add rcx, rdx");
    for (int answers = 0; answers < 2; answers++) {
        PrismWorksheet sheet = {{.kind = PRISM_EXERCISE_ENCODE}, .program = program, .answers = answers};
        g_autoptr(GPtrArray) encode = prism_worksheet_pages(&sheet, NULL);
        g_assert_cmpuint(count_texts(encode->pdata[0], "add rcx, rdx"), ==, 1);
        g_assert_cmpuint(count_texts(encode->pdata[0], "D1"), ==, answers);
        sheet.practice.kind = PRISM_EXERCISE_DECODE;
        g_autoptr(GPtrArray) decode = prism_worksheet_pages(&sheet, NULL);
        g_assert_cmpuint(count_texts(decode->pdata[0], "add rcx, rdx"), ==, answers);
        g_assert_cmpint(count_texts(decode->pdata[0], "rdx") > 0, ==, answers);
        g_assert_cmpuint(count_texts(decode->pdata[0], "D1"), ==, 1);
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/layout/samples", test_samples);
    g_test_add_func("/layout/forms-wrap", test_forms_wrap);
    g_test_add_func("/layout/endless-label", test_endless_label);
    g_test_add_func("/layout/tables", test_tables);
    g_test_add_func("/layout/lanes", test_lanes);
    g_test_add_func("/layout/reveal", test_reveal);
    g_test_add_func("/layout/pages", test_pages);
    g_test_add_func("/layout/highlight", test_highlight);
    g_test_add_func("/layout/worksheets", test_worksheets);
    g_test_add_func("/layout/worksheet-keeps-answers", test_worksheet_keeps_answers);
    return g_test_run();
}
