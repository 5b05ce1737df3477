/* The special cases, each of which must say the right thing. Bytes are GNU as's, or built to be odd. */
#include "codec/encode.h"
#include "explain/alternatives.h"
#include "explain/opinion.h"
#include "explain/reading.h"
#include "explain/refusal.h"
#include "support/support.h"
#include "text/parser.h"

typedef struct {
    PrismMode mode;
    const char *input;
    unsigned at; /* a byte, a bit or a mode */
    const char *says;
} Case;

static PrismExplanation *explain_hex(const Case *c)
{
    g_autoptr(GByteArray) bytes = support_bytes(c->input);
    return prism_explain(bytes->data, bytes->len, &(PrismExplainOptions){c->mode});
}

static void expect_saying(const Case *c, const char *text)
{
    if (!text || !strstr(text, c->says)) {
        g_test_message("%s: “%s” should say “%s”", c->input, text, c->says);
        g_test_fail();
    }
}

static const PrismExplainedField *field_at(const PrismExplanation *explanation, unsigned offset)
{
    const PrismExplainedField *field = explanation->fields;
    while (offset >= field->offset + field->size)
        field++;
    return field;
}

/* What the field at byte `at` must say. */
static const Case field_cases[] = {
    {64, "66 42 81 44 4c f0 2c 01", 0, "16-bit operands need 66: the default size in 64-bit mode is 32 bits"},
    {64, "66 42 81 44 4c f0 2c 01", 1, "r9 is register 1001. The index field holds three bits, so REX.X"},
    {64, "66 42 81 44 4c f0 2c 01", 2, "300 does not fit a signed byte, so the shorter 83 /0 ib"},
    {64, "66 42 81 44 4c f0 2c 01", 4, "Address = rsp + r9 × 2 − 16"},
    {64, "66 42 81 44 4c f0 2c 01", 5, "−16 is F0 in two’s complement"},
    {64, "66 42 81 44 4c f0 2c 01", 6, "300 is 0x012C, stored low byte first"},
    {16, "66 01 c8", 0, "32-bit operands need 66: the default size in 16-bit mode is 16"},
    {64, "66 50", 0, "where its default in 64-bit mode is 64"},
    {64, "66 48 01 c8", 0, "REX.W wins"},
    {64, "66 00 c8", 0, "works on bytes"},
    {64, "66 e8 00 00 00 00", 0, "Processors differ"},
    {64, "66 ff e0", 0, "Processors differ"},
    {64, "66 0f ef c0", 0, "part of the opcode, and selects pxor"},
    {64, "66 f2 0f 38 f1 d6", 0, "16"},
    {64, "66 66 90", 0, "comes again later"},
    {64, "f2 f3 a4", 0, "only the last counts"},
    {64, "f3 67 a4", 0, "counting ecx down"},
    {64, "f3 a6", 0, "while the values are equal"},
    {64, "f3 01 c8", 0, "it is ignored"},
    {64, "f2 f0 01 08", 0, "xacquire"},
    {64, "f2 c3", 0, "bnd"},
    {64, "3e ff e0", 0, "notrack"},
    {64, "3e 74 00", 0, "usually taken"},
    {64, "26 8b 00", 0, "heeds only fs and gs"},
    {64, "64 26 8b 00", 0, "adds the base of segment fs"},
    {32, "26 8b 45 00", 0, "segment es. Without it, it would be in ss"},
    {32, "64 26 8b 00", 0, "the later prefix for es"},
    {32, "3e 8b 00", 0, "uses anyway"},
    {32, "64 aa", 0, "always uses es"},
    {32, "67 8b 00", 0, "16-bit table"},
    {64, "67 e2 00", 0, "it is ecx, not rcx"},
    {64, "67 01 c8", 0, "no memory operand"},
    {64, "67 0f 01 d0", 0, "it is ignored"},
    {64, "67 0f 01 c8", 0, "makes that address 32 bits wide"},
    {64, "40 b6 01", 0, "sil needs a REX prefix, even one with no bit set: without it, register 110 is dh"},
    {64, "88 dc", 1, "r/m 100 is ah; with a REX prefix it would be spl"},
    {64, "48 66 b9 34 12", 0, "66 follows this one, so it is ignored"},
    {64, "40 01 c8", 0, "changes nothing"},
    {64, "47 47 47 47 47 47 47 47 47 47 47 47 47 47 90", 12, "47 follows this one"},
    {64, "48 50", 0, "push uses 64 bits by default"},
    {64, "48 98", 0, "without it, this would be cwde"},
    {64, "41 54", 1, "54 is 50 for push, plus 4 for the low three bits of r12"},
    {64, "8b 04 24", 2, "rsp as base needs a SIB byte"},
    {64, "41 8b 04 24", 3, "r12 as base needs a SIB byte"},
    {64, "42 8b 04 20", 3, "r12 can be an index, though rsp cannot"},
    {64, "8b 04 20", 2, "not needed"},
    {64, "8b 45 00", 2, "rbp as base always needs a displacement, even 0: with mod 00, its bits 101 mean rip"},
    {64, "41 8b 44 05 00", 4, "r13 as base always needs a displacement, even 0: with mod 00, its bits 101 mean no"},
    {32, "8b 45 00", 2, "mean a plain address"},
    {16, "02 6e 00", 2, "[bp] is stored as [bp+0]"},
    {16, "03 0e 34 12", 1, "a plain 16-bit address, not [bp]"},
    {16, "8b 03", 1, "bp+di"},
    {64, "8b 05 10 00 00 00", 1, "rip plus a 32-bit displacement"},
    {64, "8b 04 25 10 00 00 00", 2, "a plain address needs a SIB byte"},
    {32, "8d 14 f5 0c 00 00 00", 3, "An index without a base"},
    {64, "8b 80 80 00 00 00", 2, "128 does not fit a signed byte"},
    {64, "8b 80 80 ff ff ff", 2, "though one byte would do"},
    {64, "48 83 c0 fe", 3, "extends it to 64 bits by copying its top bit, 1"},
    {64, "48 81 e2 10 00 00 80", 3, "and has no 64-bit immediate"},
    {64, "48 b8 00 00 00 80 00 00 00 00", 1, "does not fit 32 signed bits"},
    {64, "c1 e0 21", 2, "counts as 1"},
    {64, "90", 0, "would clear the upper half of rax"},
    {64, "7c 7f", 0, "less, signed (SF ≠ OF)"},
    {64, "7c 7f", 1, "0x81 − 0x2 = 127"},
    {64, "0f 8c 7c 00 00 00", 0, "too far for the short form"},
    {64, "0f 8c 7b 00 00 00", 0, "would also reach"},
    {32, "9a 40 30 20 01 08 90", 5, "written first but stored last"},
    {64, "c4 a1 78 10 2c da", 0, "The two-byte VEX has no X bit"},
    {64, "c4 e1 78 10 2c da", 0, "would do as well"},
    {64, "c5 ed fe cb", 0, "vvvv 1101 is ymm2 (0010), inverted"},
    {64, "62 f1 5d 48 fe 5e 7f", 6, "127 × 64"},
    {64, "62 f1 5d 58 fe 5e 08", 6, "8 × 4 = 32"},
    {64, "62 f1 5d 48 fe 9e 20 00 00 00", 6, "no multiple"},
    {64, "62 e3 5d 00 21 49 0c 20", 0, "xmm20 is register 10100. EVEX.V′ carries its fifth bit"},
    {64, "62 f1 f7 38 58 c2", 0, "01 is down"},
    {64, "c4 e3 75 4a c2 30", 5, "0011 is ymm3"},
    {64, "0f c2 c1 02", 3, "“le”"},
    {64, "0f 0f c1 9e", 3, "9E is pfadd"},
    {64, "8b", 0, "needs a ModRM byte"},
    {64, "b8 01", 1, "an immediate of 4 bytes"},
    {64, "06", 0, "64-bit mode dropped it"},
    {64, "0f 04", 1, "No instruction has opcode 0F 04"},
    {64, "8d c0", 1, "a register (mod 11)"},
    {64, "f0 01 c8", 0, "needs a destination in memory"},
    {64, "c5 f0 77", 1, "must be 1111"},
    {64, "66 66 66 66 66 66 66 66 66 66 66 66 66 66 66 90", 14, "longer than 15 bytes"},
};

static void test_fields(void)
{
    for (const Case *c = field_cases; c < field_cases + G_N_ELEMENTS(field_cases); c++) {
        g_autoptr(PrismExplanation) explanation = explain_hex(c);
        expect_saying(c, field_at(explanation, c->at)->why);
    }
}

static void test_operand_bits(void)
{
    g_autoptr(PrismExplanation) explanation = explain_hex(&(Case){64, "66 42 81 44 4c f0 2c 01"});
    g_autoptr(GString) lit = g_string_new(NULL);
    for (unsigned i = 0; i < explanation->group_count; i++) {
        if (prism_subject_covers((PrismSubject){PRISM_ASPECT_INDEX, 0}, explanation->groups[i].subject))
            g_string_append_printf(lit, "%s ", explanation->groups[i].name);
    }
    for (const PrismTextLink *link = explanation->links; link < explanation->links + explanation->link_count; link++)
        g_string_append_printf(lit, "%.*s:%s ", (int)link->length, explanation->text + link->start,
                               explanation->fields[link->field].name);
    g_assert_cmpstr(lit->str, ==, "X index add:Opcode word:Prefix rsp:SIB r9:SIB 2:SIB -16:Disp 300:Imm ");
}

static void test_placeholder(void)
{
    PrismExplainOptions options = {PRISM_MODE_64, .symbols = {"done"}, .is_unknown = {true}};
    g_autoptr(PrismExplanation) explanation = prism_explain((const uint8_t[]){0xe9, 0, 0, 0, 0}, 5, &options);
    g_assert_cmpstr(explanation->text, ==, "jmp done");
    g_assert_cmpint(explanation->fields[1].state, ==, PRISM_FIELD_PLACEHOLDER);
    g_assert_cmpstr(explanation->fields[1].label, ==, "done");
    g_autoptr(GPtrArray) alternatives = prism_alternatives(explanation);
    g_assert_cmpuint(alternatives->len, ==, 0);
}

/* `says` is all that is listed; ≈ marks another instruction. */
static void test_alternatives(void)
{
    static const Case cases[] = {
        {32, "01 c8", 0, "03 c1"},
        {32, "83 c0 04", 0, "05 04 00 00 00, 81 c0 04 00 00 00"},
        {32, "8b 03", 0, "8b 43 00, 8b 04 23, 8b 83 00 00 00 00"},
        {32, "eb 00", 0, "e9 fd ff ff ff"},
        {64, "41 54", 0, "41 ff f4"},
        {64, "f3 c3", 0, "c3, 40 c3"},
        {64, "8b 0d 10 00 00 00", 0, "40 8b 0d 0f 00 00 00"},
        {64, "c5 e8 58 cb", 0, "c4 e1 68 58 cb, 62 f1 6c 08 58 cb"},
        {64, "48 c7 c0 12 00 00 00", 0, "48 b8 12 00 00 00 00 00 00 00, ≈b8 12 00 00 00"},
        {64, "48 c7 c0 ff ff ff ff", 0, "48 b8 ff ff ff ff ff ff ff ff"},
        {64, "48 31 c0", 0, "48 33 c0, ≈31 c0"},
        {64, "48 31 c8", 0, "48 33 c1"},
        {64, "48 83 e1 0f", 0, "48 81 e1 0f 00 00 00, ≈83 e1 0f"},
        {64, "48 83 e1 f0", 0, "48 81 e1 f0 ff ff ff"},
        {32, "f7 c1 7f 00 00 00", 0, "≈f6 c1 7f"},
        {32, "f7 c1 80 00 00 00", 0, ""},
        {32, "b9 00 00 00 00", 0, "c7 c1 00 00 00 00"},
        {32, "8b 04 2d 00 00 00 00", 0, ""}, /* [ebp] would be in ss */
        {64, "48 63 c0", 0, "≈48 98"},
    };
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(PrismExplanation) explanation = explain_hex(c);
        g_autoptr(GPtrArray) alternatives = prism_alternatives(explanation);
        g_autoptr(GString) list = g_string_new(NULL);
        for (unsigned i = 0; i < alternatives->len; i++) {
            const PrismAlternative *other = alternatives->pdata[i];
            g_autofree char *hex = support_hex(other->encoding.bytes, other->encoding.length);
            g_string_append_printf(list, "%s%s%s", i ? ", " : "", other->is_other_instruction ? "≈" : "", hex);
        }
        g_assert_cmpstr(list->str, ==, c->says);
    }
}

static void test_refusals(void)
{
    static const struct {
        Case rule;
        const char *button;
    } cases[] = {
        {{64, "mov sil, ah", 0, "sil needs a REX prefix, and with one, the number of ah means spl"}, "Use mov sil, al"},
        {{64, "movzx rsi, bh", 0, "rsi needs a REX prefix"}, "Use movzx rsi, bl"},
        {{64, "mov eax, [rax+rsp*2]", 0, "rsp cannot be an index"}, "Use mov eax, [rax]"},
        {{64, "mov eax, [rax+ebx]", 0, "one address size"}, "Use mov eax, [rax+rbx]"},
        {{64, "mov dword [rax], dword [rbx]", 0, "Only one operand can be memory"}, "Use mov dword [rax], ecx"},
        {{64, "mov eax, bl", 0, "32 and 8 bits"}, "Use movzx eax, bl"},
        {{64, "movzx rax, ebx", 0, "clears the upper half"}, "Use mov eax, ebx"},
        {{64, "inc [rax]", 0, "size of the memory operand"}, "Use inc dword [rax]"},
        {{64, "mov al, 300", 0, "-128 to 255"}, "Use mov eax, 300"},
        {{64, "or r10, 0x100000000", 0, "sign-extends them to 64"}, "Use or r10, rcx"},
        {{64, "shl eax, bl", 0, "a number or cl"}, "Use shl eax, cl"},
        {{64, "push al", 0, "no form for a byte"}, "Use push rax"},
        {{64, "push eax", 0, "The nearest that works is push rax"}, "Switch to 32-bit Mode"},
        {{64, "mov ax, [bx+si]", 0, "no 16-bit addresses"}, "Switch to 16-bit Mode"},
        {{32, "mov r8d, 1", 0, "r8d exists only in 64-bit mode"}, "Switch to 64-bit Mode"},
        {{16, "mov ax, [sp+2]", 0, "bx or bp, si or di"}, "Use mov ax, [esp+2]"},
        {{64, "lock add eax, ebx", 0, "destination in memory"}, "Use add eax, ebx"},
        {{64, "prefetchit0 [rax]", 0, "only a rip-relative address"}, "Use prefetchit0 [rip]"},
        {{64, "jrcxz $+130", 0, "only a one-byte distance"}, NULL},
        {{64, "vpxord zmm7{k0}, zmm8, zmm9", 0, "means “no mask”"}, "Use vpxord zmm7{k1}, zmm8, zmm9"},
        {{64, "addps xmm16, xmm1", 0, "Only EVEX"}, "Use vaddps xmm16, xmm16, xmm1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Case *c = &cases[i].rule;
        PrismInstruction instruction;
        g_assert_true(prism_parse_text(c->input, PRISM_SYNTAX_NASM, c->mode, 0, &instruction, NULL, NULL));
        g_autoptr(PrismRefusal) refusal = prism_refusal_new(&instruction, &(PrismExplainOptions){c->mode});
        expect_saying(c, refusal->message);
        g_assert_cmpstr(refusal->fix_label, ==, cases[i].button);
    }
}

static void test_flips(void)
{
    static const Case cases[] = {
        {64, "48 01 c8", 4, "REX.W went from 1 to 0. The bytes now mean {rex} add eax, ecx."},
        {64, "48 01 c8", 6, "does the same as before"},
        {64, "8b 03", 9, "would swallow bytes of the next one"},
        {64, "8b 43 50", 9, "ends after 2 bytes. The rest is read as more code: push rax."},
        {64, "8d 80 00 00 00 00", 9, "This is no instruction"},
    };
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(PrismExplanation) explanation = explain_hex(c);
        g_autoptr(PrismReading) reading = prism_read_flipped(explanation, c->at);
        expect_saying(c, reading->sentence);
    }
}

static void test_other_modes(void)
{
    static const Case cases[] = {
        {64, "48 89 e5", 32, "dec eax; mov ebp, esp: Only 64-bit mode has REX"},
        {32, "89 c8", 16, "mov ax, cx: The default operand size"},
        {32, "8a 00", 16, "mov al, byte [bx+si]: 16-bit addresses have a ModRM table"},
        {32, "88 c8", 64, "reads the same instruction"},
        {32, "40", 64, "40 to 4F are REX prefixes"},
        {32, "8b 0d 10 00 00 00", 64, "rip-relative"},
    };
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(PrismExplanation) explanation = explain_hex(c);
        g_autoptr(PrismReading) reading = prism_read_in_mode(explanation, c->at);
        g_autofree char *all = g_strdup_printf("%s: %s", reading->text, reading->sentence);
        expect_saying(c, all);
    }
}

static void test_opinion(void)
{
    /* Capstone spells each of these otherwise than we do. */
    static const Case cases[] = {
        {64, "f3 a4"},
        {64, "d8 c2"},
        {64, "0f 2f 00"},
        {64, "d1 e0"},
        {64, "74 f0"},
        {64, "8c d8"},
        {64, "d7"},
        {32, "60"},
        {32, "df f1"},
        {64, "66 90"},
        {64, "f3 c3"},
        {16, "e8 00 90"},
        {64, "9c"},
        {64, "ff 18"},
        {64, "0f 04"},
        {64, "0f c2 c1 01"},
        {32, "ea 00 00 00 00 08 00"},
    };
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(PrismExplanation) explanation = explain_hex(c);
        g_autoptr(PrismOpinion) opinion = prism_opinion_new(explanation);
        if (opinion->agreement != PRISM_OPINION_AGREES)
            g_test_fail_printf("%s: %s", c->input, opinion->sentence);
    }

    g_autoptr(PrismExplanation) adc = explain_hex(&(Case){64, "48 13 03"});
    g_autoptr(PrismOpinion) effects = prism_opinion_new(adc);
    g_assert_cmpstr(effects->registers_written, ==, "rax");
    g_assert_nonnull(strstr(effects->registers_read, "rbx"));
    g_assert_cmpstr(effects->flags_written, ==, "CF, PF, AF, ZF, SF, OF");

    g_autoptr(PrismExplanation) tile = explain_hex(&(Case){64, "c4 e2 78 49 c0"});
    g_autoptr(PrismOpinion) unknown = prism_opinion_new(tile);
    g_assert_cmpint(unknown->agreement, ==, PRISM_OPINION_UNKNOWN);

    /* wbnoinvd: Capstone 4 reads past the F3, and finds wbinvd. */
    g_autoptr(PrismExplanation) newer = explain_hex(&(Case){64, "f3 0f 09"});
    g_autoptr(PrismOpinion) other = prism_opinion_new(newer);
    g_assert_cmpint(other->agreement == PRISM_OPINION_DIFFERS, ==, g_str_equal(other->text, "wbinvd"));
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/explain/fields", test_fields);
    g_test_add_func("/explain/operand-bits", test_operand_bits);
    g_test_add_func("/explain/placeholder", test_placeholder);
    g_test_add_func("/explain/alternatives", test_alternatives);
    g_test_add_func("/explain/refusals", test_refusals);
    g_test_add_func("/explain/flips", test_flips);
    g_test_add_func("/explain/other-modes", test_other_modes);
    g_test_add_func("/explain/opinion", test_opinion);
    return g_test_run();
}
