#include "suite.h"

#include "y86/run.h"

static PrismRunResult *run(const char *hex, PrismY86Dialect dialect, PrismRunOptions options)
{
    g_autoptr(PrismProgram) program = load_hex(hex, dialect);
    return prism_y86_run(program, &options, NULL);
}

/* The status, its line, and the registers that are not zero. */
static char *describe(const PrismRunResult *result)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s %u", result->stat, result->line);
    for (unsigned i = 0; i < prism_run_register_count(result); i++)
        if (result->cpu.general[i])
            g_string_append_printf(text, " %s=%" G_GINT64_MODIFIER "x", prism_run_register_name(result, i),
                                   result->cpu.general[i]);
    return g_string_free(text, FALSE);
}

static void test_programs(void)
{
    static const char *const cases[][3] = {
        /* 3 + 2 + 1 in a loop */
        {"ed2", "30f103000000 6010 c0f1ffffffff 7406000000 00", "HLT 5 eax=6"},
        {"ed1", "00 308007000000 10 308008000000", "HLT 3 eax=7"},
        /* call, a frame, leave, ret */
        {"ed2", "30f400010000 800c000000 00 a05f 2045 500504000000 d0 90", "HLT 3 eax=b esp=100"},
        /* push stores the old stack pointer, and pop gives it the word from memory */
        {"ed2", "30f400010000 a04f b00f 00", "HLT 4 eax=100 esp=100"},
        {"ed2", "30f400010000 30f009000000 a00f b04f 00", "HLT 5 eax=9 esp=9"},
        /* ZF at the start */
        {"ed2", "30f101000000 2310 00", "HLT 3 eax=1 ecx=1"},
        {"yess", "30f101000000 2310 00", "HLT 3 ecx=1"},
        /* a word at an odd address */
        {"ed2", "500f01000000 00", "HLT 2 eax=10f"},
        {"yess", "500f01000000 00", "ADR 1"},
        /* a push or pop that faults */
        {"ed2", "a00f", "ADR 1 esp=fffffffc"},
        {"yess", "a00f", "ADR 1"},
        {"ed2", "30f400002000 b00f", "ADR 2 esp=200004"},
        {"yess", "30f400100000 b00f", "ADR 2 esp=1000"},
        {"ed2", "10 7000001000", "ADR 2"},
        {"ed2", "10 e0", "INS 2"},
        {"ed2", "6410", "INS 1"},
        {"ed2", "2018", "INS 1"},
        {"ed1", "2110", "INS 1"},
        {"ed3", "d0", "INS 1"},
        /* a store changes the code that follows it */
        {"ed2", "400f06000000 e0", "HLT 2"},
        {"ed3", "30feffffffffffffffff c0fe0000000001000000 20e0 63e0 00", "HLT 5 r14=ffffffff"},
        {"ed3", "500ffcffffffffffffff", "ADR 1"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismRunResult) result = run(cases[i][1], prism_y86_dialect_find(cases[i][0]), (PrismRunOptions){0});
        g_autofree char *outcome = describe(result);
        g_test_message("%s", cases[i][1]);
        g_assert_cmpstr(outcome, ==, cases[i][2]);
        g_assert_cmpint(result->status, ==, cases[i][2][0] == 'H' ? PRISM_RUN_HALTED : PRISM_RUN_FAULT);
    }
}

/* After a subtraction or an addition, each condition must say how C compares the exact result with zero. */
static void test_conditions(void)
{
    static const int32_t values[] = {INT32_MIN, INT32_MIN + 1, -1, 0, 1, 77, INT32_MAX};
    for (unsigned i = 0; i < 2 * G_N_ELEMENTS(values) * G_N_ELEMENTS(values); i++) {
        int32_t a = values[i / 2 % G_N_ELEMENTS(values)], b = values[i / 2 / G_N_ELEMENTS(values)];
        int64_t exact = i % 2 ? (int64_t)b - a : (int64_t)b + a;
        g_autofree char *hex = g_strdup_printf("30f0%08x 30f1%08x 6%u01 30f001000000 2102 2203 2304 2405 2506 2607 00",
                                               GUINT32_SWAP_LE_BE(a), GUINT32_SWAP_LE_BE(b), i % 2);
        g_autoptr(PrismRunResult) result = run(hex, PRISM_Y86_ED2, (PrismRunOptions){0});
        bool is_zero = (uint32_t)exact == 0;
        const uint64_t expected[] = {1, (uint32_t)exact, exact <= 0, exact<0, is_zero, !is_zero, exact >= 0, exact> 0};
        g_assert_cmpmem(result->cpu.general, sizeof expected, expected, sizeof expected);
    }
}

static void test_trace(void)
{
    g_autoptr(PrismRunResult) result = run("30f400010000 800c000000 00 90", PRISM_Y86_ED2, (PrismRunOptions){0});
    static const uint64_t pcs[] = {0, 6, 12, 11, 11};
    g_assert_true(result->trace_is_whole);
    g_assert_cmpuint(prism_trace_length(result->trace), ==, 4);
    for (unsigned step = 0; step < G_N_ELEMENTS(pcs); step++) {
        uint8_t top;
        g_assert_cmpuint(prism_trace_next_address(result->trace, step), ==, pcs[step]);
        g_assert_cmpuint(prism_trace_read(result->trace, step, 0xfc, &top, 1), ==, 1);
        g_assert_cmpuint(top, ==, step < 2 ? 0 : 11);
    }
    g_assert_cmpuint(prism_trace_role(result->trace, 2, 0xfc), ==, PRISM_WRITE_RETURN_ADDRESS);
}

static void test_limits(void)
{
    g_autoptr(PrismRunResult) counted = run("30f1e8030000 6010 c0f1ffffffff 7406000000 00", PRISM_Y86_ED2,
                                            (PrismRunOptions){.record_limit = 10, .timeout = 60});
    g_assert_cmpint(counted->value, ==, 500500);
    g_assert_false(counted->trace_is_whole);
    g_assert_cmpuint(prism_trace_length(counted->trace), ==, 10);

    g_autoptr(PrismRunResult) endless = run("10 7001000000", PRISM_Y86_ED2, (PrismRunOptions){.timeout = 0.01});
    g_assert_cmpint(endless->status, ==, PRISM_RUN_TIMEOUT);
    g_assert_cmpuint(endless->line, ==, 2);

    g_autoptr(PrismRunResult) noisy = run("c007000000 7000000000", PRISM_Y86_YESS, (PrismRunOptions){.timeout = 60});
    g_assert_false(prism_run_ended_well(noisy));
    g_assert_cmpuint(noisy->output->len, ==, 1 << 20);

    g_autoptr(PrismProgram) program = load_hex("7000000000", PRISM_Y86_ED2);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_cancellable_cancel(cancellable);
    g_autoptr(PrismRunResult) stopped = prism_y86_run(program, &(PrismRunOptions){0}, cancellable);
    g_assert_cmpint(stopped->status, ==, PRISM_RUN_STOPPED);
}

static void test_dump(void)
{
    g_autoptr(PrismRunResult) result = run("30f72a000000 c005000000 00", PRISM_Y86_DETECT, (PrismRunOptions){0});
    g_assert_cmpstr(result->output->str, ==,
                    "%eax: 00000000 %ecx: 00000000 %edx: 00000000 %ebx: 00000000\n"
                    "%esp: 00000000 %ebp: 00000000 %esi: 00000000 %edi: 0000002a\n"
                    "000: 002af730 05c00000 00000000 00000000\n");
}

static void test_command_line(void)
{
    g_autofree char *path = support_write("a.yo", "0x0: 30f1f9ffffff |\n0x6: 2310 |\n0x8: 00 |\n", -1);
    g_auto(SupportOutput) detected = support_cli(NULL, "run", "--json", path);
    g_auto(SupportOutput) chosen = support_cli(NULL, "run", "--json", "--y86", "ed1", path);
    g_assert_cmpint(detected.status, ==, 0);
    g_assert_true(g_regex_match_simple("\"value\": ?-7\\b", detected.out, 0, 0));
    g_auto(SupportOutput) traced = support_cli(NULL, "run", "--trace", path);
    g_assert_nonnull(strstr(traced.out, "cmove %ecx, %eax"));
    g_assert_cmpint(chosen.status, ==, 1);
    g_assert_nonnull(strstr(chosen.out, "\"INS\""));
}

void add_running_tests(void)
{
    g_test_add_func("/running/programs", test_programs);
    g_test_add_func("/running/conditions", test_conditions);
    g_test_add_func("/running/trace", test_trace);
    g_test_add_func("/running/limits", test_limits);
    g_test_add_func("/running/dump", test_dump);
    g_test_add_func("/running/command-line", test_command_line);
}
