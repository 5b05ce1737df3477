/* Each reason is worked out from the operands alone, and must lead to the flag that the processor set. */
#include "walking.h"

#include "state/flags.h"

#define ROUNDS 2500
#define PICK(random, all) (all)[g_rand_int_range(random, 0, G_N_ELEMENTS(all))]

static uint64_t pick_value(GRand *random, unsigned size)
{
    uint64_t top = UINT64_C(1) << (8 * size - 1);
    const uint64_t values[] = {0,
                               1,
                               15,
                               16,
                               top,
                               top - 1,
                               top + 1,
                               UINT64_MAX,
                               g_rand_int_range(random, 0, 70),
                               (uint64_t)g_rand_int(random) << 32 | g_rand_int(random)};
    return PICK(random, values);
}

static void append_round(GString *text, GRand *random)
{
    static const char *const names[][3] = {
        {"al", "cl", "byte"}, {"ax", "cx", "word"}, {"eax", "ecx", "dword"}, {"rax", "rcx", "qword"}};
    /* A is a register, B another, and M memory that holds B. Those after the blank have no byte form. */
    static const char *const kinds[] = {"add A, B",
                                        "adc A, B",
                                        "sub A, B",
                                        "sbb A, M",
                                        "cmp A, B",
                                        "cmp M, A",
                                        "cmp A, -3",
                                        "and A, B",
                                        "or M, A",
                                        "xor A, B",
                                        "test A, M",
                                        "inc A",
                                        "dec M",
                                        "neg A",
                                        "xadd A, B",
                                        "cmpxchg M, B",
                                        "mul B",
                                        "imul B",
                                        "shl A, cl",
                                        "shr A, cl",
                                        "sar A, cl",
                                        "rol A, cl",
                                        "ror A, cl",
                                        "rcl A, cl",
                                        "rcr A, cl",
                                        "shl A, 1",
                                        "shr M, 1",
                                        "sar A, 3",
                                        "rol A, 1",
                                        "rcr A, 1",
                                        " imul A, B",
                                        " imul A, M, -100",
                                        " bt A, B",
                                        " btc M, 5",
                                        "movq xmm0, rax\nucomisd xmm0, [rsp-8]",
                                        "movd xmm0, eax\nmovd xmm1, ecx\ncomiss xmm0, xmm1"};
    static const char *const conditions[] = {"o", "no", "b", "ae", "e", "ne", "be", "a",
                                             "s", "ns", "p", "np", "l", "ge", "le", "g"};
    const char *kind = PICK(random, kinds);
    int width = g_rand_int_range(random, *kind == ' ', 4);
    g_string_append_printf(text, "mov rax, 0x%llx\nmov rcx, 0x%llx\nmov [rsp-8], rcx\n%s\n",
                           (unsigned long long)pick_value(random, 1U << width),
                           (unsigned long long)pick_value(random, 1U << width), g_rand_boolean(random) ? "stc" : "clc");
    for (; *kind; kind++) {
        if (*kind == 'M')
            g_string_append_printf(text, "%s [rsp-8]", names[width][2]);
        else if (g_ascii_isupper(*kind))
            g_string_append(text, names[width][*kind - 'A']);
        else
            g_string_append_c(text, *kind);
    }
    g_string_append_printf(text, "\nset%s dl\n", PICK(random, conditions));
}

static void test_against_the_processor(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < ROUNDS; i++)
        append_round(text, random);
    g_autoptr(PrismHistory) history = record(text->str);
    unsigned reasons = 0;
    unsigned conditions = 0;
    for (unsigned step = 1; step <= history->last; step++) {
        if (prism_act_condition(history->steps[step].act) < 0)
            continue;
        bool holds = false;
        g_free(prism_flags_explain_condition(history, step, &holds));
        g_assert_cmpuint(holds, ==, prism_trace_word(history->trace, step, PRISM_CPU_DX) & 0xff);
        conditions++;
        g_autoptr(GArray) readings = prism_flags_at(history, step);
        for (unsigned i = 0; i < readings->len; i++) {
            const PrismFlagReading *reading = &g_array_index(readings, PrismFlagReading, i);
            g_assert_false(g_str_has_suffix(reading->reason, "left it"));
            if (reading->follows >= 0 && reading->follows != reading->is_set)
                g_error("step %u: %s is %d, yet “%s”", reading->setter, reading->name, reading->is_set,
                        reading->reason);
            reasons += reading->follows >= 0;
        }
    }
    g_test_message("%u reasons", reasons);
    g_assert_cmpuint(conditions, ==, ROUNDS);
    g_assert_cmpuint(reasons, >, UINT64_C(4) * ROUNDS);
}

static void test_words(void)
{
    static const char *const cases[][2] = {
        {"mov al, 127\nadd al, 1", "OF 1 by 2: signed, 127 + 1 does not fit 8 bits"},
        {"mov al, 200\nadd al, 100", "CF 1 by 2: unsigned, 200 + 100 does not fit 8 bits"},
        {"mov al, 128\nadd al, al", "ZF 1 by 2: 128 + 128 is zero in 8 bits"},
        {"mov eax, 1\ncmp eax, 3\ninc eax", "CF 1 by 2: unsigned, 1 − 3 needs a borrow"},
        {"stc\nxor ecx, ecx", "CF 0 by 2: xor always clears it"},
        {"xor ecx, ecx\nshl eax, cl", "ZF 1 by 1: 0 XOR 0 is zero"},
        {"xor ecx, ecx\nrepe cmpsb", "ZF 1 by 1: 0 XOR 0 is zero"},
        {"imul eax, eax", "by 1: imul leaves it undefined"},
        {"nop", "ZF 0 by 0: as at the start"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismHistory) history = record(cases[i][0]);
        g_autoptr(GArray) readings = prism_flags_at(history, history->last);
        g_autoptr(GString) text = g_string_new(NULL);
        for (unsigned k = 0; k < readings->len; k++) {
            const PrismFlagReading *it = &g_array_index(readings, PrismFlagReading, k);
            g_string_append_printf(text, "%s %d by %u: %s|", it->name, it->is_set, it->setter, it->reason);
        }
        assert_contains(text->str, cases[i][1]);
    }
}

static void test_setters_long_ago(void)
{
    g_autoptr(PrismHistory) history = record("cmp eax, 1\ntimes 126 nop\nstc\ntimes 100 nop");
    for (unsigned step = 1; step <= history->last; step++) {
        g_assert_cmpuint(prism_flag_setter(history, step, PRISM_FLAG_OF), ==, 1);
        g_assert_cmpuint(prism_flag_setter(history, step, PRISM_FLAG_CF), ==, step < 128 ? 1 : 128);
        g_assert_cmpuint(prism_flag_setter(history, step, PRISM_FLAG_DF), ==, 0);
    }
    g_assert_cmpuint(history->last, ==, 228);
}

void add_flag_tests(void)
{
    g_test_add_func("/state/flags/setters-long-ago", test_setters_long_ago);
    g_test_add_func("/state/flags/against-the-processor", test_against_the_processor);
    g_test_add_func("/state/flags/words", test_words);
}
