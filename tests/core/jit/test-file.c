/* A context that is written to a file keeps its bytes and its names, for binutils and for AsmPrism. */
#include "asmprism.h"
#include "support/support.h"

#include <errno.h>

static PrismLabel named(PrismContext *context, const char *name)
{
    PrismLabel label = prism_label_new(context);
    prism_label_set_name(context, label, name);
    return label;
}

static void assert_has(const char *text, const char *pattern)
{
    if (!g_regex_match_simple(pattern, text, G_REGEX_MULTILINE, 0))
        g_test_fail_printf("/%s/ is not in:\n%s", pattern, text);
}

static void test_names(void)
{
    PrismContext *context = prism_context_new(PRISM_MODE_64);
    PrismLabel sum = named(context, "sum"), again = named(context, "again"), helper = named(context, "absolute value");
    PrismLabel number = named(context, "number");
    named(context, "never bound");
    prism_label_bind(context, sum);
    prism_emit(context, PRISM_MOV, prism_reg(PRISM_RDI), prism_mem_at(number, 0));
    prism_label_bind(context, again);
    prism_emit(context, PRISM_SAR, prism_reg(PRISM_RDI), prism_imm(1));
    prism_emit(context, PRISM_JNC, prism_target(again));
    prism_emit(context, PRISM_CALL, prism_target(helper));
    prism_emit(context, PRISM_RET);
    prism_label_bind(context, number);
    prism_emit_data(context, &(int64_t){-40}, 8);
    prism_label_bind(context, helper);
    prism_emit_call(context, "labs");
    prism_emit(context, PRISM_RET);
    g_autofree char *path = support_path("sum.o");
    g_assert_cmpint(prism_context_error(context), ==, PRISM_OK);
    g_assert_cmpint(prism_context_write(context, path), ==, PRISM_OK);
    prism_context_free(context);

    g_auto(SupportOutput) listed = support_run(NULL, "objdump", "-dr", path);
    g_assert_cmpstr(listed.err, ==, "");
    assert_has(
        listed.out,
        "^0+ <sum>:$[\\s\\S]*48 8b 3d 0b 00 00 00.*<number>$[\\s\\S]*jae +7 <again>$[\\s\\S]*R_X86_64_64\\s+labs$");
    g_auto(SupportOutput) ours = support_cli(NULL, "disassemble", "--symbol", "sum", path);
    assert_has(ours.out,
               "\\Asum:\n.*\\[rel number\\]\nagain:\n.*\n +jae +again\n +call +absolute_value  ; absolute value$");
    assert_has(ours.out, "^number:\n +db 0xd8, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff$");
    g_auto(SupportOutput) run = support_cli(ours.out, "run", "--json", "-");
    assert_has(run.out, "\"value\":3\\b");
}

static void test_modes_and_refusals(void)
{
    g_autofree char *path = support_path("small.o"), *nowhere = support_path("missing/small.o");
    PrismContext *context = prism_context_new(PRISM_MODE_32);
    PrismLabel old = named(context, "old");
    prism_context_reset(context);
    g_assert_cmpint(prism_label_set_name(context, old, "stale"), ==, PRISM_ERROR_BAD_LABEL);
    PrismLabel done = prism_label_new(context);
    prism_emit(context, PRISM_INC, prism_reg(PRISM_EAX));
    prism_emit(context, PRISM_JMP, prism_target(done));
    g_assert_cmpint(prism_context_write(context, path), ==, PRISM_ERROR_UNBOUND_LABEL);
    prism_label_bind(context, done);
    prism_emit(context, PRISM_RET);
    g_assert_cmpint(prism_context_write(context, nowhere), ==, PRISM_ERROR_FILE);
    g_assert_cmpint(errno, ==, ENOENT);
    g_assert_cmpint(prism_context_write(context, path), ==, PRISM_OK);
    prism_context_free(context);

    g_auto(SupportOutput) listed = support_run(NULL, "objdump", "-d", path);
    g_assert_cmpstr(listed.err, ==, "");
    assert_has(listed.out, "elf32-i386[\\s\\S]*<code_0>:\n.*40\\s+inc +%eax\n.*jmp +6 <code_0\\+0x6>\n.*ret");
    context = prism_context_new(PRISM_MODE_16);
    g_assert_cmpint(prism_context_write(context, path), ==, PRISM_ERROR_WRONG_MODE);
    prism_context_free(context);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/jit/file/names", test_names);
    g_test_add_func("/jit/file/modes-and-refusals", test_modes_and_refusals);
    return g_test_run();
}
