/* The special cases, each of which must say the right thing. Bytes are GNU as's, or built to be odd. */
#include "codec/encode.h"
#include "explain/alternatives.h"
#include "explain/explain.h"
#include "explain/reading.h"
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
    {64, "45 31 c9", 0, "REX.R carries the fourth. REX.B does the same for the r/m field, which names r9d too."},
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
    {64, "0f c6 c1 4e", 3, "elements 2 and 3 of xmm0, then 0 and 1 of xmm1"},
    {64, "f3 0f 70 c1 1b", 4, "elements 7, 6, 5 and 4"},
    {64, "c5 fd 70 c1 b1", 4, "1, 0, 3 and 2. The same is done in each 128-bit lane"},
    {64, "62 f3 75 48 43 c2 44", 6, "then 0 and 1 of zmm2. Each element is a whole 128-bit lane"},
    {64, "c5 f5 c6 c2 05", 4, "elements 1, 0, 3, 2. They come from ymm1 and ymm2"},
    {64, "66 0f 3a 0d c1 fe", 5, "bit of 10 picks one element: 0 from xmm0, 1 from xmm1. Taken from xmm1: 1."},
    {64, "c4 e3 75 46 c2 21", 5,
     "low half, by 1, is the high half of ymm1; the high half, by 2, is the low half of ymm2"},
    {64, "c4 e3 75 06 c2 08", 5, "The low half, by 8, is zero"},
    {64, "66 0f 3a 16 c8 05", 5, "4 parts of 32 bits, counted from the lowest as 0. This picks part 1."},
    {64, "0f c4 c8 03", 3, "mm1 has 4 parts of 16 bits"},
    {64, "62 f3 75 48 38 c2 03", 6, "zmm0 has 4 parts of 128 bits"},
    {64, "66 0f 3a 21 c1 9c", 5,
     "element 2 of xmm1, and bits 5 and 4 put it into element 1. The low four bits then clear elements: 2, 3"},
    {64, "66 0f 3a 0b c1 09", 5, "round down. Bit 3 is set"},
    {64, "62 f3 7d 48 08 c1 23", 6, "toward zero. The high four bits round to a multiple of 1/4"},
    {64, "62 f3 75 48 25 c2 96", 6, "001, 010, 100, 111. As a formula: (A xor B) xor C."},
    {64, "62 f3 75 48 25 c2 55", 6, "As a formula: not C."},
    {64, "66 0f 3a 63 c1 0c", 5, "in xmm1 where the string in xmm0 starts. Bit 6 is 0: ecx gets the first"},
    {64, "66 0f 3a 63 c1 3a", 5, "are equal. Bits 5 and 4, 11"},
    {64, "62 f3 f5 28 03 c2 05", 6, "here by 1"},
    {64, "64 48 8b 04 25 28 00 00 00", 4, "Address = fs base + 0x28"},
    {64, "64 48 8b 04 25 28 00 00 00", 5, "the offset from the base of segment fs"},
    {32, "65 a1 14 00 00 00", 2, "The offset in segment gs"},
    {64, "64 8d 04 08", 3, "Address = rax + rcx"},
    {64, "0f 1a 04 18", 3, "The index is not added"},
    {64, "66 48 e5 01", 0, "REX.W overrules 66"},
    {64, "66 48 d9 30", 0, "REX.W overrules 66"},
    {64, "66 0f ae f8", 3, "After these prefixes"},
    {64, "f3 41 90", 1, "Processors differ"},
    {64, "48 ff 28", 0, "Processors differ"},
    {64, "62 f2 7d c9 8b c8", 0, "after the packed elements"},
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

static void test_groups(void)
{
    static const Case cases[] = {
        {64, "62 f1 6c 08 58 cb", 27, "with registers it asks for rounding or sae"},
        {64, "62 f1 76 08 58 00", 27, "with memory it asks for a broadcast"},
        {64, "62 f1 7e 48 5b c1", 27, "b 0: floating-point exceptions follow"},
        {64, "48 01 c8", 0, "In 32-bit mode, 48 is the instruction dec eax"},
    };
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(PrismExplanation) explanation = explain_hex(c);
        const PrismBitGroup *group = explanation->groups;
        while (group->first_bit < c->at)
            group++;
        expect_saying(c, group->meaning);
    }
}

/* `at` is the syntax. */
static void test_notes(void)
{
    static const Case cases[] = {
        {16, "c5 e8 58 cb", PRISM_SYNTAX_NASM, "only in protected mode"},
        {64, "de e9", PRISM_SYNTAX_ATT, "The manual calls this fsubp"},
    };
    for (const Case *c = cases; c < cases + G_N_ELEMENTS(cases); c++) {
        g_autoptr(GByteArray) bytes = support_bytes(c->input);
        g_autoptr(PrismExplanation) explanation =
            prism_explain(bytes->data, bytes->len, &(PrismExplainOptions){c->mode, c->at});
        g_assert_cmpuint(explanation->note_count, >, 0);
        expect_saying(c, explanation->notes[explanation->note_count - 1]);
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

/* The addends are those that `readelf -r` shows for GNU as's objects. */
static void test_linker_formulas(void)
{
    static const struct {
        const char *hex;
        unsigned operand;
        const char *symbol, *formula, *addend;
    } cases[] = {
        {"e8 00 00 00 00", 0, "puts", "S + A − P here: the address S of puts ", "A is −4,"},
        {"e8 00 00 00 00", 0, "puts wrt ..plt", "L + A − P", "A is −4,"},
        {"c7 05 00 00 00 00 01 00 00 00", 0, "count+12", "S + A − P", "A is 12 − 8 = 4,"},
        {"48 8b 05 00 00 00 00", 1, "stdout@GOTPCREL", "G + GOT + A − P", "A is −4,"},
        {"bf 00 00 00 00", 1, "\"si\"-2", "S + A here: the address S of si ", "A is −2."},
        {"8b 83 00 00 00 00", 1, "count@GOTOFF", "S + A − GOT", "A is 0."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) bytes = support_bytes(cases[i].hex);
        PrismExplainOptions options = {PRISM_MODE_64};
        options.symbols[cases[i].operand] = cases[i].symbol;
        options.is_unknown[cases[i].operand] = true;
        g_autoptr(PrismExplanation) explanation = prism_explain(bytes->data, bytes->len, &options);
        const PrismExplainedField *field = explanation->fields;
        while (field->state != PRISM_FIELD_PLACEHOLDER)
            field++;
        g_assert_cmpstr(strstr(field->why, cases[i].formula) ? cases[i].formula : field->why, ==, cases[i].formula);
        g_assert_cmpstr(strstr(field->why, cases[i].addend) ? cases[i].addend : field->why, ==, cases[i].addend);
    }
}

/* `says` is all that is listed; ≈ marks another instruction. */
static void test_alternatives(void)
{
    static const Case cases[] = {
        {32, "01 c8", 0, "03 c1"},
        {32, "83 c0 04", 0, "05 04 00 00 00, 81 c0 04 00 00 00"},
        {32, "8b 03", 0, "8b 43 00, 8b 04 23, 8b 83 00 00 00 00"},
        {32, "eb 10", 0, "e9 0d 00 00 00"},
        {32, "eb 00", 0, ""}, /* the near form would jump into itself */
        {64, "41 54", 0, "41 ff f4, d5 01 54"},
        {64, "f3 c3", 0, "c3, 40 c3"},
        {64, "8b 0d 10 00 00 00", 0, "40 8b 0d 0f 00 00 00"},
        {64, "c5 e8 58 cb", 0, "c4 e1 68 58 cb, 62 f1 6c 08 58 cb"},
        {64, "48 c7 c0 12 00 00 00", 0, "d5 08 c7 c0 12 00 00 00, 48 b8 12 00 00 00 00 00 00 00, ≈b8 12 00 00 00"},
        {64, "48 c7 c0 ff ff ff ff", 0, "d5 08 c7 c0 ff ff ff ff, 48 b8 ff ff ff ff ff ff ff ff"},
        {64, "48 31 c0", 0, "48 33 c0, d5 08 31 c0, 62 f4 fc 08 31 c0, ≈31 c0"},
        {64, "48 31 c8", 0, "48 33 c1, d5 08 31 c8, 62 f4 fc 08 31 c8"},
        {64, "48 83 e1 0f", 0, "d5 08 83 e1 0f, 48 81 e1 0f 00 00 00, 62 f4 fc 08 83 e1 0f, ≈83 e1 0f"},
        {64, "48 83 e1 f0", 0, "d5 08 83 e1 f0, 48 81 e1 f0 ff ff ff, 62 f4 fc 08 83 e1 f0"},
        {32, "f7 c1 7f 00 00 00", 0, "≈f6 c1 7f"},
        {32, "f7 c1 80 00 00 00", 0, ""},
        {32, "b9 00 00 00 00", 0, "c7 c1 00 00 00 00"},
        {32, "8b 04 2d 00 00 00 00", 0, ""}, /* [ebp] would be in ss */
        {64, "48 63 c0", 0, "d5 08 63 c0, ≈48 98"},
        {64, "d5 58 01 c8", 0, "d5 58 03 c1, 62 ec fc 08 01 c8"},
        {64, "d5 80 af c3", 0, "0f af c3, 40 0f af c3, 62 f4 7c 08 af c3"},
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
        {32, "88 c8", 64, "The same instruction"},
        {64, "c3", 16, "Only the text is the same. The default operand size"},
        {32, "a4", 64, "Only the text is the same. The default address size"},
        {32, "e2 fe", 16, "Only the text is the same. The default address size"},
        {64, "74 00", 32, "The same instruction"},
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

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/explain/fields", test_fields);
    g_test_add_func("/explain/groups", test_groups);
    g_test_add_func("/explain/notes", test_notes);
    g_test_add_func("/explain/operand-bits", test_operand_bits);
    g_test_add_func("/explain/placeholder", test_placeholder);
    g_test_add_func("/explain/linker-formulas", test_linker_formulas);
    g_test_add_func("/explain/alternatives", test_alternatives);
    g_test_add_func("/explain/flips", test_flips);
    g_test_add_func("/explain/other-modes", test_other_modes);
    return g_test_run();
}
