/* The registers and flags that we pass on from Capstone must be those that Zydis names. */
#include "codec/encode.h"
#include "explain/explain.h"
#include "explain/opinion.h"
#include "sampler.h"
#include "support/support.h"

#include <Zydis/Zydis.h>

/* A bit for each general, vector, MMX and mask register, whatever its width. */
static uint64_t register_bit(const char *name)
{
    unsigned reg = prism_register_find(name, strlen(name));
    unsigned number = prism_registers[reg].number - (prism_register_is_high_byte(reg) ? 4 : 0);
    switch (prism_registers[reg].group) {
    case PRISM_CLASS_GENERAL: return UINT64_C(1) << number;
    case PRISM_CLASS_VECTOR: return UINT64_C(1) << (16 + number);
    case PRISM_CLASS_MMX: return UINT64_C(1) << (48 + number);
    case PRISM_CLASS_MASK: return UINT64_C(1) << (56 + number);
    default: return 0;
    }
}

static uint64_t flag_bit(const char *name)
{
    static const char *const names[] = {"CF", "", "PF", "", "AF", "", "ZF", "SF", "", "IF", "DF", "OF"};
    for (unsigned bit = 0; bit < G_N_ELEMENTS(names); bit++) {
        if (g_str_equal(name, names[bit]))
            return UINT64_C(1) << bit;
    }
    return 0;
}

static uint64_t set_of(const char *list, uint64_t (*bit_of)(const char *))
{
    g_auto(GStrv) names = g_strsplit(list, ", ", -1);
    uint64_t set = 0;
    for (char **name = names; *name; name++)
        set |= bit_of(*name);
    return set;
}

typedef struct {
    uint64_t read, written, flags_read, flags_written;
} Effects;

static uint64_t zydis_bit(ZydisRegister reg)
{
    return register_bit(ZydisRegisterGetString(reg));
}

static Effects ask_zydis(const PrismEncoding *encoding)
{
    ZydisDecoder decoder;
    ZydisDecodedInstruction decoded;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_LONG_64, ZYDIS_STACK_WIDTH_64);
    g_assert_true(
        ZYAN_SUCCESS(ZydisDecoderDecodeFull(&decoder, encoding->bytes, encoding->length, &decoded, operands)));
    const ZydisAccessedFlags *flags = decoded.cpu_flags;
    Effects effects = {.flags_read = flags->tested & 0xed5,
                       .flags_written = (flags->modified | flags->set_0 | flags->set_1 | flags->undefined) & 0xed5};
    for (const ZydisDecodedOperand *operand = operands; operand < operands + decoded.operand_count; operand++) {
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
            effects.read |= zydis_bit(operand->mem.base) | zydis_bit(operand->mem.index);
        if (operand->type != ZYDIS_OPERAND_TYPE_REGISTER ||
            (operand->encoding == ZYDIS_OPERAND_ENCODING_MASK && operand->reg.value == ZYDIS_REGISTER_K0))
            continue;
        effects.read |= operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ ? zydis_bit(operand->reg.value) : 0;
        effects.written |= operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE ? zydis_bit(operand->reg.value) : 0;
    }
    /* Two faults of Zydis 4.0: the manual has these step their pointers, and those clear four more flags. */
    if (decoded.meta.category == ZYDIS_CATEGORY_STRINGOP && effects.flags_written)
        effects.written |= effects.read & (register_bit("rsi") | register_bit("rdi"));
    if (decoded.mnemonic == ZYDIS_MNEMONIC_VPTEST || decoded.mnemonic == ZYDIS_MNEMONIC_VTESTPS ||
        decoded.mnemonic == ZYDIS_MNEMONIC_VTESTPD)
        effects.flags_written = 0x8d5;
    return effects;
}

/* Returns whether there was anything to check. */
static bool check_effects(const PrismEncoding *encoding)
{
    PrismExplainOptions options = {PRISM_MODE_64, .address = SAMPLER_ADDRESS};
    g_autoptr(PrismExplanation) explanation = prism_explain(encoding->bytes, encoding->length, &options);
    g_autoptr(PrismOpinion) opinion = prism_opinion_new(explanation);
    Effects ours = {set_of(opinion->registers_read, register_bit), set_of(opinion->registers_written, register_bit),
                    set_of(opinion->flags_read, flag_bit), set_of(opinion->flags_written, flag_bit)};
    if (!(ours.read | ours.written | ours.flags_read | ours.flags_written))
        return false;
    Effects theirs = ask_zydis(encoding);
    /* Whether a register that is written only in part, or only sometimes, is also read is a matter of view. */
    if ((ours.read ^ theirs.read) & ~theirs.written || ours.written != theirs.written ||
        ours.flags_read != theirs.flags_read || ours.flags_written != theirs.flags_written) {
        g_test_message("%s: reads %s; %s; writes %s; %s", explanation->text, opinion->registers_read,
                       opinion->flags_read, opinion->registers_written, opinion->flags_written);
        g_test_fail();
    }
    return true;
}

static void test_every_form(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    unsigned checked = 0;
    for (const PrismForm *form = prism_forms; form < prism_forms + PRISM_FORM_COUNT; form++) {
        for (unsigned i = 0; i < 4 && form->modes & PRISM_MODE_64; i++) {
            PrismInstruction instruction = sampler_instruction(random, form, PRISM_MODE_64);
            PrismEncoding encoding;
            g_assert_cmpint(prism_encode_as(&instruction, form, PRISM_MODE_64, SAMPLER_ADDRESS, &encoding), ==,
                            PRISM_OK);
            checked += check_effects(&encoding);
        }
    }
    g_test_message("%u instructions had effects to check", checked);
    g_assert_cmpuint(checked, >, 3000);
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/explain/effects", test_every_form);
    return g_test_run();
}
