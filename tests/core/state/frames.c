/* The stack as frames, and the moves that go by them. */
#include "walking.h"

#include "state/frames.h"
#include "state/moves.h"

typedef struct {
    const char *name;
    const char *text;
    const char *statement; /* the step is its `count`th */
    unsigned count;
    const char *stack;
} Case;

/* clang-format off */
static const Case cases[] = {
    {"recursion", FACTORIAL, "jle", 2,
     "fact (frame 1, called with rdi = 3)\nrbp+8 = to the caller: return address\nrbp = 0: saved rbp\n"
     "rbp−8 = 3: rdi, from line 6\nrbp−16 = : never written\n"
     "fact (frame 2, called with rdi = 2)\nrbp+8 = to line 11: return address\nrbp = …fff0: saved rbp\n"
     "rbp−8 = 2: rdi, from line 6\nrbp−16 = : never written\n"},
    {"a-stored-zero-is-written", "sub rsp, 8\nmov dword [rsp], 0\nadd rsp, 8\nret", "mov", 1,
     "program (frame 1)\nrsp+8 = to the caller: return address\nrsp+4 = : never written\nrsp = 0*: from line 2\n"},
    {"leftovers-are-not-written", "call f\npush 1\npop rax\nsub rsp, 16\nadd rsp, 16\nret\nf: push 5\nadd rsp, 8\nret", "sub", 1,
     "program (frame 1)\nrsp+16 = to the caller: return address\nrsp+8 = : never written\nrsp = : never written\n"},
    {"red-zone", "; run: --arg 4\nf: mov [rsp-8], edi\nmov eax, [rsp-8]\nret", "mov", 2,
     "f (frame 1, called with edi = 4)\nrsp = to the caller: return address\nrsp−8 = 4: red zone: edi, from line 2\n"},
    {"win64", "; run: --convention win64 --arg 1 --arg 2 --arg 3 --arg 4 --arg 5\nf: push rsi\nsub rsp, 32\ncall g\n"
     "add rsp, 32\npop rsi\nret\ng: mov [rsp+8], rcx\nret", "mov", 1,
     "f (frame 1, called with rcx = 1)\nrsp+80 = 5: argument 5\nrsp+72 = : home space\nrsp+64 = : home space\n"
     "rsp+56 = : home space\nrsp+48 = : home space\nrsp+40 = to the caller: return address\nrsp+32 = 0: saved rsi\n"
     "g (frame 2, called with rcx = 1)\nrsp+32 = : home space\nrsp+24 = : home space\nrsp+16 = : home space\n"
     "rsp+8 = 1*: home space: rcx, from line 8\nrsp = to line 5: return address\n"},
    {"emulated/calli", "; run: --convention calli --header --arg 10 --arg 3\nmov eax, [ebp+12]\nsub eax, [ebp+8]\npush eax", "push eax", 1,
     "program (frame 1)\nebp+12 = 10: argument 1\nebp+8 = 3: argument 2\nebp+4 = to the caller: return address\n"
     "ebp = 0: saved ebp\nebp−4 = 7*: eax, from line 4\n"},
    {"emulated/cdecl", "bits 32\npush 9\npush 2\ncall f\nadd esp, 8\nret\nf: push ebx\nmov ebx, [esp+8]\nadd ebx, [esp+12]\npop ebx\nret", "mov", 1,
     "program (frame 1)\nesp+8 = to the caller: return address\n"
     "f (frame 2)\nesp+12 = 9: argument, from line 2\nesp+8 = 2: argument, from line 3\n"
     "esp+4 = to line 5: return address\nesp = 0: saved ebx\n"},
    {"emulated/far-call", "bits 16\norg 0x7c00\nmov sp, 0x7c00\npush 7\ncall 0:f\nhlt\nf: enter 2, 0\nleave\nretf 2", "enter", 1,
     "program (frame 1)\n"
     "f (frame 2)\nbp+6 = 7: argument, from line 4\nbp+4 = 0: return segment\nbp+2 = to line 6: return address\n"
     "bp = 0*: saved bp\nbp−2 = : never written\n"},
    {"y86", Y86_CALLS, "jle", 2,
     "program (frame 1)\n"
     "down (frame 2, called with rdi = 2)\nrsp+8 = to line 4: return address\nrsp = 0: saved rbx\n"
     "down (frame 3, called with rdi = 1)\nrsp+8 = to line 11: return address\nrsp = 1: saved rbx\n"},
    {"overwritten-return", "call f\nret\nf: mov qword [rsp], 65\nret", "ret", 1,
     "program (frame 1)\nrsp = to the caller: return address\n"
     "f (frame 2)\nrsp = 0x41: return address, overwritten by line 3\n"},
    {"tail-call", "global g\npush rbx\ncall f\npop rbx\nret\nf: mov edi, 2\njmp g\ng: lea eax, [rdi+1]\nret", "lea", 1,
     "program (frame 1)\nrsp+8 = to the caller: return address\nrsp = 0: saved rbx\n"
     "g (frame 2, called with rdi = 2)\nrsp = to line 4: return address\n"},
};
/* clang-format on */

static void test_case(const void *data)
{
    const Case *wanted = data;
    g_autoptr(PrismHistory) history = record(wanted->text);
    assert_groups(prism_stack_at, history, step_of(history, wanted->statement, wanted->count), wanted->stack);
}

static unsigned count_of(const char *text, const char *part)
{
    unsigned count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

/* The program counts its own depth, and passes on what its frames must say. */
static void test_compiled(const void *level)
{
    const char *source = "volatile long depth;\n"
                         "__attribute__((noipa)) long leaf(long n) { volatile long kept = n + 1000; return kept; }\n"
                         "__attribute__((noipa)) long down(long n)\n"
                         "{ depth++; long below = n ? down(n - 1) : leaf(n); depth--; return below ^ n; }\n"
                         "int main(void) { return down(3) != 1000; }\n";
    g_auto(SupportOutput) compiled = support_run(source, "gcc", level, "-fno-stack-protector", "-S", "-xc", "-o-", "-");
    g_assert_cmpint(compiled.status, ==, 0);
    g_autoptr(PrismHistory) history = record(compiled.out);
    g_assert_cmpint(history->result->value, ==, 0);
    g_autofree char *stack = spell_groups(prism_stack_at, history, step_of(history, "ret", 1) - 2);
    g_test_message("%s", stack);
    const char *at = stack;
    static const char *const titles[] = {"main (frame 1)",
                                         "down (frame 2, called with rdi = 3)",
                                         "down (frame 3, called with rdi = 2)",
                                         "down (frame 4, called with rdi = 1)",
                                         "down (frame 5, called with rdi = 0)",
                                         "leaf (frame 6, called with rdi = 0)",
                                         "= 1000"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        assert_contains(at, titles[i]);
        at = strstr(at, titles[i]);
    }
    assert_contains(at, "red zone");
    g_assert_cmpuint(count_of(stack, ": return address\n"), ==, 6);
    bool has_frame_pointer = g_str_equal(level, "-O0");
    g_assert_cmpuint(count_of(stack, has_frame_pointer ? "rbp+8 = to" : "= to"), ==, 6);
    g_assert_cmpuint(count_of(stack, has_frame_pointer ? "saved rbp" : "saved rbx"), ==, has_frame_pointer ? 6 : 4);
    g_assert_cmpuint(count_of(stack, has_frame_pointer ? "\nrsp" : "\nrbp"), ==, 0);

    const PrismLandmark *variable = &g_array_index(history->data, PrismLandmark, 0);
    g_assert_cmpstr(variable->name, ==, "depth");
    for (unsigned step = 1; step <= history->last; step++) {
        uint64_t depth = 0;
        prism_history_read(history, step, variable->address, 8, &depth);
        g_assert_cmpuint(history->steps[step].activation->depth - depth, <=, 2);
        g_assert_cmpuint(history->steps[step].activation->depth, >, depth);
    }
}

static void test_callback(void)
{
    g_autoptr(PrismHistory) history =
        record("extern qsort\nmain: push rbx\nmov edi, list\nmov esi, 3\nmov edx, 1\nmov ecx, order\ncall qsort\npop "
               "rbx\nret\n"
               "order: movzx eax, byte [rdi]\nsub al, [rsi]\nmovsx eax, al\nret\nsection .data\nlist: db 3, 1, 2");
    g_autofree char *stack = spell_groups(prism_stack_at, history, step_of(history, "movzx", 2));
    assert_contains(stack, "qsort (frame 2)\n");
    assert_contains(stack, "to line 8: return address\norder (frame 3, called with rdi");
    g_assert_cmpuint(history->steps[step_of(history, "pop", 1)].activation->depth, ==, 1);
}

static void test_deep_and_large(void)
{
    g_autoptr(PrismHistory) history =
        record("mov ecx, 5000\nf: dec ecx\njz done\ncall f\nret\ndone: sub rsp, 1000000\nadd rsp, 1000000\nret");
    g_autofree char *stack = spell_groups(prism_stack_at, history, step_of(history, "sub", 1));
    assert_contains(stack, "4987 more frames");
    assert_contains(stack, "999808 more bytes");
    g_assert_cmpuint(count_of(stack, "\n"), <, 70);
}

static void test_system_slots(void)
{
    g_autoptr(PrismHistory) history = record("global _start\n_start: push 7\nmov eax, 60\nsyscall");
    g_autoptr(GPtrArray) folded = prism_stack_at(history, 1, NULL);
    const GArray *rows = ((const PrismMemoryGroup *)folded->pdata[0])->rows;
    g_assert_cmpuint(rows->len, ==, 4);
    g_assert_cmpint(g_array_index(rows, PrismMemoryRow, 0).kind, ==, PRISM_ROW_FOLDED);

    g_autoptr(GArray) asked = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_array_append_val(asked, g_array_index(rows, PrismMemoryRow, 0).address);
    g_autoptr(GPtrArray) unfolded = prism_stack_at(history, 1, asked);
    g_assert_cmpuint(((const PrismMemoryGroup *)unfolded->pdata[0])->rows->len, >, 20);
}

static void assert_in_order(const PrismHistory *history, unsigned step)
{
    g_autoptr(GPtrArray) groups = prism_stack_at(history, step, NULL);
    uint64_t above = UINT64_MAX;
    for (unsigned i = 0; i < groups->len; i++) {
        const GArray *rows = ((const PrismMemoryGroup *)groups->pdata[i])->rows;
        g_assert_cmpuint(rows->len, <, 200);
        for (unsigned k = 0; k < rows->len; k++) {
            const PrismMemoryRow *row = &g_array_index(rows, PrismMemoryRow, k);
            g_assert_cmpuint(row->address + row->size, <=, above);
            above = row->size ? row->address : above;
        }
    }
}

/* However a program treats its stack, no byte is shown twice. */
static void test_wrecked_stacks(void)
{
    static const char *const pieces[] = {"push Rax",
                                         "pop Rcx",
                                         "push Rbp\nmov Rbp, Rsp",
                                         "leave",
                                         "call .next",
                                         "call .next",
                                         "call .next",
                                         "ret",
                                         "ret 6",
                                         "sub Rsp, 3",
                                         "sub Rsp, 700",
                                         "add Rsp, 20",
                                         "mov Rsp, 64",
                                         "mov Rsp, Rbp",
                                         "and Rsp, -32",
                                         "enter 12, 2",
                                         "mov byte [Rbp-3], 1",
                                         "mov [Rbp+6], Rax",
                                         "inc word [Rbp-40]",
                                         "pushf",
                                         "xchg Rsp, Rax",
                                         "push word 1"};
    static const char *const modes[][2] = {{"bits 64\n", "r"}, {"bits 32\n", "e"}, {"bits 16\n", ""}};
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    for (unsigned round = 0; round < 90; round++) {
        const char *const *mode = modes[PRISM_HAVE_UNICORN ? round % 3 : 0];
        g_autoptr(GString) text = g_string_new(mode[0]);
        g_string_append(text, "push Rbp\nmov Rbp, Rsp\n");
        for (unsigned i = 0; i < 14; i++)
            g_string_append_printf(text, "piece%u: %s\n.next: inc Rdx\ncmp dl, 40\njae done\n", i,
                                   pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_string_append(text, "done: ud2\n");
        /* A 16-bit return to nowhere would run on for good. */
        if (!*mode[1])
            g_string_replace(text, ": ret", ": nop ;", 0);
        g_string_replace(text, "R", mode[1], 0);
        g_test_message("%s", text->str);
        g_autoptr(PrismHistory) history = record(text->str);
        for (unsigned step = 0; step <= history->last; step++)
            assert_in_order(history, step);
    }
}

static bool is_marked(const PrismProgram *program, unsigned line, void *number)
{
    return line + 1 == GPOINTER_TO_UINT(number);
}

static void test_moves(void)
{
    g_autoptr(PrismHistory) history = record(FACTORIAL);
    PrismBreakpoints none = {is_marked};
    PrismBreakpoints at_compare = {is_marked, GUINT_TO_POINTER(7)};
    PrismBreakpoints at_start = {is_marked, GUINT_TO_POINTER(3)};
    unsigned call = step_of(history, "call", 1);
    g_assert_cmpuint(prism_move_over(history, call - 1, none), ==, call);
    g_assert_cmpuint(prism_move_over(history, call, none), ==, step_of(history, "imul", 2));
    g_assert_cmpuint(prism_move_over(history, call, at_compare), ==, step_of(history, "cmp", 2) - 1);
    g_assert_cmpuint(prism_move_over(history, step_of(history, "ret", 1), none), ==, step_of(history, "imul", 1));
    g_assert_cmpuint(prism_move_out(history, call + 2, none), ==, step_of(history, "ret", 2));
    g_assert_cmpuint(prism_move_out(history, 1, none), ==, history->last);
    g_assert_cmpuint(prism_move_to_breakpoint(history, PRISM_NEVER, 1, at_start), ==, 0);
    g_assert_cmpuint(prism_move_to_breakpoint(history, 0, 1, at_start), ==, call);
    g_assert_cmpuint(prism_move_to_breakpoint(history, history->last, -1, at_compare), ==,
                     step_of(history, "cmp", 3) - 1);
    g_assert_cmpuint(prism_move_to_breakpoint(history, 3, 1, none), ==, history->last);
}

void add_frame_tests(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/state/frames/", cases[i].name, NULL);
        if (PRISM_HAVE_UNICORN || !strstr(path, "emulated"))
            g_test_add_data_func(path, &cases[i], test_case);
    }
#ifdef __x86_64__
    g_test_add_data_func("/state/frames/gcc-O0", "-O0", test_compiled);
    g_test_add_data_func("/state/frames/gcc-O2", "-O2", test_compiled);
    g_test_add_func("/state/frames/callback", test_callback);
#endif
    g_test_add_func("/state/frames/deep-and-large", test_deep_and_large);
    g_test_add_func("/state/frames/system-slots", test_system_slots);
    g_test_add_func("/state/frames/wrecked-stacks", test_wrecked_stacks);
    g_test_add_func("/state/frames/moves", test_moves);
}
