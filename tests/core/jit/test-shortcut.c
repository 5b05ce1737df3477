/* The emitter's shortcut gives the codec's bytes, or leaves the instruction to the codec. */
#include "asmprism.h"
#include "habits/habits.h"
#include "jit/shortcut.h"
#include "sampler.h"
#include "support/support.h"

/* Returns whether the shortcut took it. */
static bool compare(const PrismInstruction *sample)
{
    const PrismOperand *operands = sample->operands;
    PrismInstruction bare = {sample->mnemonic, sample->operand_count,
                             .operands = {operands[0], operands[1], operands[2]}};
    uint8_t bytes[SHORTCUT_ROOM];
    unsigned length =
        shortcut_encode(bare.mnemonic, bare.operand_count, &operands[0], &operands[1], &operands[2], bytes);
    PrismEncoding encoding;
    if (length && (prism_encode(&bare, PRISM_MODE_64, 0, &encoding) != PRISM_OK || encoding.length != length ||
                   memcmp(encoding.bytes, bytes, length) != 0)) {
        g_autofree char *hex = support_hex(bytes, length);
        g_error("the shortcut gave %s for %s", hex, prism_mnemonic_name(bare.mnemonic));
    }
    return length > 0;
}

/* A library's caller can put anything in an operand. */
static void spoil(GRand *random, PrismOperand *operand)
{
    switch (g_rand_int_range(random, 0, 5)) {
    case 0: operand->size = 0; break;
    case 1: operand->reg = g_rand_int_range(random, 0, PRISM_REGISTER_LIMIT); break;
    case 2: operand->index = g_rand_int_range(random, 0, PRISM_REGISTER_LIMIT); break;
    case 3: operand->value = g_rand_int_range(random, -300, 300); break;
    default: ((uint8_t *)operand)[g_rand_int_range(random, 0, sizeof *operand)] ^= 1 << g_rand_int_range(random, 0, 8);
    }
}

static void test_agrees_with_codec(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    unsigned taken = 0, taken_spoiled = 0;
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
        unsigned count = form->space == PRISM_SPACE_LEGACY ? 400 : 100;
        for (unsigned i = 0; i < count && form->modes & PRISM_MODE_64 && form->operand_count <= SHORTCUT_OPERANDS;
             i++) {
            PrismInstruction sample = sampler_instruction(random, form, PRISM_MODE_64);
            taken += compare(&sample);
            spoil(random, &sample.operands[g_rand_int_range(random, 0, MAX(form->operand_count, 1))]);
            taken_spoiled += compare(&sample);
        }
    }
    g_assert_cmpuint(taken, >, 200000);
    g_assert_cmpuint(taken_spoiled, >, 50000);
}

static void test_keeps_habits(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    unsigned taken = 0;
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
        for (unsigned i = 0; i < 60 && form->modes & PRISM_MODE_64; i++) {
            PrismAssembler assembler = PRISM_ASSEMBLER_GNU + i % 3;
            PrismInstruction sample = sampler_instruction(random, form, PRISM_MODE_64);
            uint8_t bytes[PRISM_QUICK_ROOM];
            unsigned length = prism_encode_quickly(assembler, &sample, PRISM_MODE_64, bytes);
            PrismEncoding encoding;
            if (!length)
                continue;
            g_assert_cmpint(prism_encode_like(assembler, &sample, PRISM_MODE_64, 0, &encoding), ==, PRISM_OK);
            g_assert_cmpmem(bytes, length, encoding.bytes, encoding.length);
            taken++;
        }
    }
    g_assert_cmpuint(taken, >, 30000);
}

static void test_takes_everyday_code(void)
{
    PrismOperand rax = prism_reg(PRISM_RAX), local = prism_mem(PRISM_RBP, -8), xmm = prism_reg(PRISM_XMM9);
    const PrismInstruction everyday[] = {
        {PRISM_MOV, 2, .operands = {rax, local}},
        {PRISM_ADD, 2, .operands = {prism_qword_ptr(local), prism_imm(200)}},
        {PRISM_LEA, 2, .operands = {rax, prism_mem_indexed(PRISM_R13, PRISM_R12, 8, 0)}},
        {PRISM_SHL, 2, .operands = {rax, prism_imm(1)}},
        {PRISM_PUSH, 1, .operands = {prism_reg(PRISM_R15)}},
        {PRISM_ADDSD, 2, .operands = {xmm, prism_mem(PRISM_RIP, 64)}},
        {PRISM_VMOVAPS, 2, .operands = {xmm, local}},
        {PRISM_VADDPS, 3, .operands = {prism_reg(PRISM_ZMM31), prism_reg(PRISM_ZMM17), prism_mem(PRISM_RSP, 128)}},
        {PRISM_CQO},
        {PRISM_RET},
        {PRISM_LEAVE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(everyday); i++)
        g_assert_true(compare(&everyday[i]));
}

static PrismStatus emit_by_operands(PrismContext *context, const PrismInstruction *instruction)
{
    const PrismOperand *operands = instruction->operands;
    switch (instruction->operand_count) {
    case 0: return prism_emit(context, instruction->mnemonic);
    case 1: return prism_emit(context, instruction->mnemonic, operands[0]);
    case 2: return prism_emit(context, instruction->mnemonic, operands[0], operands[1]);
    default: return prism_emit(context, instruction->mnemonic, operands[0], operands[1], operands[2]);
    }
}

static const PrismForm *pick_form(GRand *random, bool is_branch)
{
    for (;;) {
        const PrismForm *form = &prism_forms[g_rand_int_range(random, 0, PRISM_FORM_COUNT)];
        if (form->modes & PRISM_MODE_64 && form->operand_count <= SHORTCUT_OPERANDS &&
            (!is_branch || form->slots[0].role == PRISM_ROLE_RELATIVE))
            return form;
    }
}

static PrismInstruction with_label(const PrismInstruction *sample, PrismLabel label, int32_t offset)
{
    PrismInstruction bare = {sample->mnemonic, sample->operand_count};
    for (unsigned at = 0; at < bare.operand_count; at++) {
        PrismOperand operand = sample->operands[at];
        bare.operands[at] = operand.kind == PRISM_OPERAND_TARGET ? prism_sized(offset == 1, prism_target(label))
                            : operand.kind == PRISM_OPERAND_MEMORY && offset % 2 == 0
                                ? prism_sized(operand.size, prism_mem_at(label, offset))
                                : operand;
    }
    return bare;
}

/* prism_emit_instruction() never takes the shortcut. */
static void test_labels_agree_with_codec(void)
{
    static const int32_t offsets[] = {0, 0, 0, 1, 3, 8, -200, INT32_MIN, INT32_MAX - 1};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    size_t total = 0;
    for (int round = 0; round < 1500; round++) {
        PrismContext *quick = prism_context_new(PRISM_MODE_64), *plain = prism_context_new(PRISM_MODE_64);
        PrismLabel quick_labels[4], plain_labels[4];
        for (int i = 0; i < 4; i++) {
            quick_labels[i] = prism_label_new(quick);
            plain_labels[i] = prism_label_new(plain);
        }
        for (int step = 0; step < 100; step++) {
            int label = g_rand_int_range(random, 0, 4);
            int32_t offset = offsets[g_rand_int_range(random, 0, G_N_ELEMENTS(offsets) - round % 2 * 2)];
            PrismInstruction sample = sampler_instruction(random, pick_form(random, step % 3 == 0), PRISM_MODE_64);
            PrismInstruction ours = with_label(&sample, quick_labels[label], offset);
            PrismInstruction theirs = with_label(&sample, plain_labels[label], offset);
            g_assert_cmpint(emit_by_operands(quick, &ours), ==, prism_emit_instruction(plain, &theirs));
            if (g_rand_int_range(random, 0, 15) == 0)
                g_assert_cmpint(prism_label_bind(quick, quick_labels[label]), ==,
                                prism_label_bind(plain, plain_labels[label]));
        }
        size_t quick_size, plain_size;
        const uint8_t *quick_bytes = prism_context_bytes(quick, &quick_size);
        const uint8_t *plain_bytes = prism_context_bytes(plain, &plain_size);
        g_assert_cmpmem(quick_bytes, quick_size, plain_bytes, plain_size);
        total += quick_size;
        prism_context_free(quick);
        prism_context_free(plain);
    }
    g_assert_cmpuint(total, >, 400000);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/shortcut/agrees-with-codec", test_agrees_with_codec);
    g_test_add_func("/shortcut/labels-agree-with-codec", test_labels_agree_with_codec);
    g_test_add_func("/shortcut/keeps-habits", test_keeps_habits);
    g_test_add_func("/shortcut/takes-everyday-code", test_takes_everyday_code);
    return g_test_run();
}
