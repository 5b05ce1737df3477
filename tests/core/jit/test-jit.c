#include "asmprism.h"
#include "support/support.h"

#include <errno.h>
#include <seccomp.h>
#include <sys/mman.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PrismContext, prism_context_free)

#define R(name) prism_reg(PRISM_##name)

static int64_t run(PrismContext *context)
{
    PrismFunction function;
    g_assert_cmpint(prism_context_error(context), ==, PRISM_OK);
    g_assert_cmpint(prism_finalize(context, &function), ==, PRISM_OK);
    int64_t value = function();
    prism_function_free(function);
    return value;
}

static char *hex_of(const PrismContext *context)
{
    size_t size;
    const uint8_t *bytes = prism_context_bytes(context, &size);
    return support_hex(bytes, size);
}

static void assert_same_as_gnu_as(const PrismContext *context, int bits, const char *source)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    g_ptr_array_add(lines, (char *)source);
    g_autoptr(GPtrArray) expected = support_gnu_as(lines, bits, FALSE);
    g_autofree char *hex = hex_of(context);
    g_assert_cmpstr(hex, ==, expected->pdata[0]);
}

static void test_operands(void)
{
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    prism_emit(context, PRISM_ADD, prism_word_ptr(prism_mem_indexed(PRISM_RSP, PRISM_R9, 2, -16)), prism_imm(300));
    prism_emit(context, PRISM_MOV, R(RAX), prism_in_segment(PRISM_FS, prism_mem(PRISM_NO_REGISTER, 0x28)));
    prism_emit(context, PRISM_LEA, R(R13), prism_mem(PRISM_RIP, 64));
    prism_emit(context, PRISM_MOV, R(SIL), prism_mem(PRISM_R13, 0));
    prism_emit(context, PRISM_SHLD, R(EAX), R(EBX), R(CL));
    prism_emit(context, PRISM_VPBLENDD, R(YMM1), R(YMM9), R(YMM15), prism_imm(7));
    prism_emit(context, PRISM_VPERMIL2PS, R(XMM1), R(XMM2), R(XMM3), R(XMM4), prism_imm(2));
    prism_emit(context, PRISM_MOV, R(RCX), prism_imm64(1));
    prism_emit_instruction(
        context, &(PrismInstruction){PRISM_MOV, 2, .hints.flags = PRISM_HINT_LOAD, .operands = {R(RBP), R(RSP)}});
    assert_same_as_gnu_as(context, 64,
                          "add word ptr [rsp+r9*2-16], 300; mov rax, fs:[0x28]; lea r13, [rip+64]; mov sil, [r13];"
                          "shld eax, ebx, cl; vpblendd ymm1, ymm9, ymm15, 7; vpermil2ps xmm1, xmm2, xmm3, xmm4, 2;"
                          "movabs rcx, 1; {load} mov rbp, rsp");
}

/* The bytes are NASM's for "strict byte", "strict word" and "strict dword". */
static void test_sized_immediates_keep_their_width(void)
{
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    prism_emit(context, PRISM_ADD, R(RCX), prism_imm8(4));
    prism_emit(context, PRISM_ADD, R(CX), prism_imm16(4));
    prism_emit(context, PRISM_ADD, R(ECX), prism_imm32(4));
    prism_emit(context, PRISM_PUSH, prism_imm16(4));
    prism_emit(context, PRISM_SHL, R(EAX), prism_imm8(1));
    g_autofree char *hex = hex_of(context);
    g_assert_cmpstr(hex, ==, "48 83 c1 04 66 81 c1 04 00 81 c1 04 00 00 00 66 68 04 00 c1 e0 01");
}

static void test_labels(void)
{
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    PrismLabel again = prism_label_new(context), done = prism_label_new(context), count = prism_label_new(context);
    prism_emit(context, PRISM_MOV, R(EAX), prism_imm(1));
    prism_emit(context, PRISM_MOV, R(ECX), prism_mem_at(count, 4));
    prism_emit(context, PRISM_JRCXZ, prism_target(done));
    prism_emit(context, PRISM_CMP, prism_dword_ptr(prism_mem_at(count, 0)), prism_imm(7));
    prism_emit(context, PRISM_JNE, prism_target(done));
    prism_label_bind(context, again);
    prism_emit(context, PRISM_MUL, R(RCX));
    prism_emit(context, PRISM_LOOP, prism_target(again));
    prism_label_bind(context, done);
    prism_emit(context, PRISM_RET);
    prism_label_bind(context, count);
    prism_emit_data(context, (uint32_t[]){7, 10}, 8);
    assert_same_as_gnu_as(context, 64,
                          "mov eax, 1; mov ecx, [rip+3f+4]; jrcxz 2f; cmp dword ptr [rip+3f], 7; {disp32} jne 2f;"
                          "1: mul rcx; loop 1b; 2: ret; 3: .long 7, 10");
    g_assert_cmpint(run(context), ==, 3628800);
}

static void test_calls(void)
{
    const PrismFrame frame = {PRISM_CONVENTION_SYSV};
    int getpid_number;
    g_assert_cmpint(prism_syscall_number("getpid", PRISM_MODE_64, &getpid_number), ==, PRISM_OK);
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    prism_emit_prologue(context, &frame);
    prism_emit(context, PRISM_MOV, R(EAX), prism_imm(getpid_number));
    prism_emit(context, PRISM_SYSCALL);
    prism_emit(context, PRISM_IMUL, R(RDI), R(RAX), prism_imm(-1));
    prism_emit_call(context, "labs");
    prism_emit_epilogue(context, &frame);
    g_assert_cmpint(run(context), ==, getpid());
    g_assert_cmpint(prism_syscall_number("socketcall", PRISM_MODE_64, &getpid_number), ==, PRISM_ERROR_MISSING_SYMBOL);
}

static void test_calli_frame(void)
{
    const PrismFrame frame = {PRISM_CONVENTION_CALLI};
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_32);
    prism_emit_prologue(context, &frame);
    prism_emit_epilogue(context, &frame);
    assert_same_as_gnu_as(context, 32, "push ebp; mov ebp, esp; xor ecx, ecx; pop eax; leave; ret 0");
    PrismFunction function;
    g_assert_cmpint(prism_finalize(context, &function), ==, PRISM_ERROR_WRONG_MODE);
}

static void test_trace(void)
{
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    prism_emit_data(context, "\x0f", 1);
    prism_emit(context, PRISM_ADD, prism_word_ptr(prism_mem_indexed(PRISM_RSP, PRISM_R9, 2, -16)), prism_imm(300));
    g_autofree PrismTraceEntry *trace = NULL;
    size_t count;
    g_assert_cmpint(prism_context_trace(context, &trace, &count), ==, PRISM_OK);
    prism_context_reset(context);

    g_assert_cmpuint(count, ==, 1);
    g_assert_cmpuint(trace->offset, ==, 1);
    g_assert_cmpstr(prism_form_name(trace->encoding.form), ==, "ADD r/m16, imm16");
    g_assert_cmpint(trace->instruction.operands[0].index, ==, PRISM_R9);
    g_assert_cmpint(trace->instruction.operands[1].value, ==, 300);
    g_autoptr(GString) kinds = g_string_new(NULL);
    for (unsigned i = 0; i < trace->field_count; i++)
        g_string_append_printf(kinds, "%s:%d ", prism_field_kind_name(trace->fields[i].kind), trace->fields[i].size);
    g_assert_cmpstr(kinds->str, ==, "prefix:1 rex:1 opcode:1 modrm:1 sib:1 disp:1 imm:2 ");
}

static char *snapshot(const PrismContext *context)
{
    g_autofree PrismTraceEntry *trace = NULL;
    size_t count;
    g_assert_cmpint(prism_context_trace(context, &trace, &count), ==, PRISM_OK);
    g_autofree char *hex = hex_of(context);
    return g_strdup_printf("%zu: %s", count, hex);
}

#define assert_refused(call, error)                                                                                    \
    do {                                                                                                               \
        g_autofree char *before = snapshot(context);                                                                   \
        g_assert_cmpint(call, ==, PRISM_ERROR_##error);                                                                \
        g_autofree char *after = snapshot(context);                                                                    \
        g_assert_cmpstr(after, ==, before);                                                                            \
    } while (0)

static void test_refused_instructions(void)
{
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    prism_emit(context, PRISM_MOV, R(EAX), prism_imm(9));
    assert_refused(prism_emit(context, PRISM_MOV, prism_imm(1), R(RAX)), UNSUPPORTED_FORM);
    assert_refused(prism_emit(context, (PrismMnemonic)(0x10000 + PRISM_RET)), UNSUPPORTED_FORM);
    assert_refused(prism_emit(context, PRISM_MOV, R(RAX), R(EBX)), WIDTH_MISMATCH);
    assert_refused(prism_emit(context, PRISM_ADD, R(RAX), prism_imm16(1)), WIDTH_MISMATCH);
    assert_refused(prism_emit(context, PRISM_INC, prism_mem(PRISM_RAX, 0)), SIZE_UNKNOWN);
    assert_refused(prism_emit(context, PRISM_ADD, R(RAX), prism_imm(0x80000000)), IMMEDIATE_RANGE);
    assert_refused(prism_emit(context, PRISM_ADD, R(RAX), prism_imm8(128)), IMMEDIATE_RANGE);
    assert_refused(prism_emit(context, PRISM_MOV, R(AL), prism_imm8(256)), IMMEDIATE_RANGE);
    assert_refused(prism_emit(context, PRISM_MOV, R(RAX), prism_mem(PRISM_RBX, 1LL << 31)), DISPLACEMENT_RANGE);
    assert_refused(prism_emit(context, PRISM_LEA, R(RAX), prism_mem_indexed(PRISM_RAX, PRISM_RBX, 3, 0)), BAD_SCALE);
    assert_refused(prism_emit(context, PRISM_LEA, R(RAX), prism_mem_indexed(PRISM_RAX, PRISM_RBX, 258, 0)), BAD_SCALE);
    assert_refused(prism_emit(context, PRISM_LEA, R(RAX), prism_mem(PRISM_AL, 0)), BAD_BASE);
    assert_refused(prism_emit(context, PRISM_LEA, R(RAX), prism_mem_indexed(PRISM_RAX, PRISM_RSP, 1, 0)), BAD_INDEX);
    assert_refused(prism_emit(context, PRISM_MOV, R(AH), R(SIL)), HIGH_BYTE_WITH_REX);
    assert_refused(prism_emit_call(context, "no_such_function"), MISSING_SYMBOL);
    g_assert_cmpint(prism_context_error(context), ==, PRISM_ERROR_UNSUPPORTED_FORM);
}

static void test_refused_labels(void)
{
    static const uint8_t far[128] = {0};
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    g_autoptr(PrismContext) other = prism_context_new(PRISM_MODE_64);
    PrismLabel start = prism_label_new(context), end = prism_label_new(context);
    PrismFunction function;
    prism_label_bind(context, start);
    prism_emit(context, PRISM_JMP, prism_sized(1, prism_target(end)));
    prism_emit_data(context, far, sizeof far);
    assert_refused(prism_emit(context, PRISM_LOOP, prism_target(start)), BRANCH_RANGE);
    assert_refused(prism_label_bind(context, end), BRANCH_RANGE);
    assert_refused(prism_label_bind(context, start), BAD_LABEL);
    assert_refused(prism_emit(context, PRISM_JMP, prism_target(prism_label_new(other))), BAD_LABEL);
    assert_refused(prism_finalize(context, &function), UNBOUND_LABEL);
    prism_context_reset(context);
    prism_label_new(context);
    assert_refused(prism_label_bind(context, start), BAD_LABEL);
}

static void test_size_limit_and_finalizing(void)
{
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    PrismFunction function, second;
    prism_context_set_size_limit(context, 16);
    prism_emit(context, PRISM_LEA, R(RAX), prism_mem_indexed(PRISM_RDI, PRISM_RDI, 2, 0));
    assert_refused(prism_emit_call(context, "labs"), CODE_TOO_LARGE);
    prism_emit(context, PRISM_RET);
    g_assert_cmpint(prism_finalize(context, &function), ==, PRISM_OK);
    assert_refused(prism_emit(context, PRISM_RET), FINALIZED);
    assert_refused(prism_emit_data(context, "", 1), FINALIZED);
    assert_refused(prism_finalize(context, &second), FINALIZED);
    g_clear_pointer(&context, prism_context_free);
    g_assert_cmpint(PRISM_FUNCTION_AS(int64_t(*)(int64_t), function)(7), ==, 21);

    g_autofree char *maps = NULL;
    g_autofree char *start = g_strdup_printf("%lx-[0-9a-f]+ r-xp", (uintptr_t)function & -(uintptr_t)getpagesize());
    g_assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    g_assert_true(g_regex_match_simple(start, maps, 0, 0));
    prism_function_free(function);
    g_assert_cmpint(msync((void *)((uintptr_t)function & -(uintptr_t)getpagesize()), 1, MS_ASYNC), ==, -1);
}

static void deny(int call, int argument, int value)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    g_assert_no_errno(
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOMEM), call, 1, SCMP_CMP(argument, SCMP_CMP_EQ, value)));
    g_assert_no_errno(seccomp_load(filter));
    seccomp_release(filter);
}

static void test_system_refuses(void)
{
    if (!g_test_subprocess()) {
        g_test_trap_subprocess(NULL, 0, 0);
        g_test_trap_assert_passed();
        return;
    }
    static const uint8_t filler[37 * 4096 - 100] = {0};
    g_autoptr(PrismContext) context = prism_context_new(PRISM_MODE_64);
    PrismFunction function;
    prism_emit_data(context, filler, sizeof filler);
    deny(SCMP_SYS(mprotect), 2, PROT_READ | PROT_EXEC);
    assert_refused(prism_finalize(context, &function), PROTECTION);
    deny(SCMP_SYS(mmap), 1, 37 * 4096);
    assert_refused(prism_finalize(context, &function), NO_MEMORY);
    g_assert_cmpint(prism_emit(context, PRISM_RET), ==, PRISM_OK);
    g_assert_cmpint(prism_emit(NULL, PRISM_RET), ==, PRISM_ERROR_NO_MEMORY);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/jit/operands", test_operands);
    g_test_add_func("/jit/sized-immediates", test_sized_immediates_keep_their_width);
    g_test_add_func("/jit/labels", test_labels);
    g_test_add_func("/jit/calls", test_calls);
    g_test_add_func("/jit/calli-frame", test_calli_frame);
    g_test_add_func("/jit/trace", test_trace);
    g_test_add_func("/jit/refused-instructions", test_refused_instructions);
    g_test_add_func("/jit/refused-labels", test_refused_labels);
    g_test_add_func("/jit/size-limit-and-finalizing", test_size_limit_and_finalizing);
    g_test_add_func("/jit/system-refuses", test_system_refuses);
    return g_test_run();
}
