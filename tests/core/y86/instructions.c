#include "suite.h"

static void test_texts(void)
{
    static const char *const cases[][4] = {
        {"ed1", "00", "nop", "opcode"},
        {"ed1", "10", "halt", "opcode"},
        {"ed1", "308305000000", "irmovl $5, %ebx", "opcode modrm imm"},
        {"ed1", "501840000000", "mrmovl 0x40, %ecx", "opcode modrm disp"},
        {"ed2", "00", "halt", "opcode"},
        {"ed2", "2045", "rrmovl %esp, %ebp", "opcode modrm"},
        {"ed2", "2667", "cmovg %esi, %edi", "opcode modrm"},
        {"ed2", "4015fcffffff", "rmmovl %ecx, -4(%ebp)", "opcode modrm disp"},
        {"ed2", "502c08000000", ".byte 0x50, 0x2c, 0x08, 0x00, 0x00, 0x00", "opcode modrm modrm"},
        {"ed2", "7423010000", "jne 0x123", "opcode rel"},
        {"ed2", "c0f2ffffffff", "iaddl $-1, %edx", "opcode modrm imm"},
        {"ed2", "d0", "leave", "opcode"},
        {"yess", "c007000000", "dump 7", "opcode imm"},
        {"yess", "d0", ".byte 0xd0", "opcode"},
        {"ed3", "63ee", "xorq %r14, %r14", "opcode modrm"},
        {"ed3", "50071000000000000000", "mrmovq 16(%rdi), %rax", "opcode modrm disp"},
        {"ed3", "800002000000000000", "call 0x200", "opcode rel"},
        {"ed3", "b08f", "popq %r8", "opcode modrm"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PrismProgram) program = load_hex(cases[i][1], prism_y86_dialect_find(cases[i][0]));
        g_autoptr(PrismExplanation) explanation = prism_y86_explain_line(program, 0);
        g_autoptr(GString) kinds = g_string_new(NULL);
        for (unsigned field = 0; field < explanation->field_count; field++)
            g_string_append_printf(kinds, " %s", prism_field_kind_name(explanation->fields[field].kind));
        g_assert_cmpstr(explanation->text, ==, cases[i][2]);
        if (strchr("013458ABCD", g_ascii_toupper(cases[i][1][0])) && !explanation->problem)
            g_assert_true(g_str_has_prefix(cases[i][2], explanation->groups[0].label) && *explanation->groups[0].label);
        g_assert_cmpstr(kinds->str + 1, ==, cases[i][3]);
        g_assert_true((explanation->problem != NULL) == (cases[i][2][0] == '.'));
    }
}

static void test_comments_do_not_decide(void)
{
    const char *text = "0x0: 6110 | addl %ecx, %eax\n0x4: feffffff | total: .long -2\n0x8: 10 | .byte 16\n";
    g_autoptr(PrismProgram) program = prism_y86_load(text, strlen(text), PRISM_Y86_ED2);
    g_autoptr(PrismExplanation) instruction = prism_y86_explain_line(program, 0);
    g_autoptr(PrismExplanation) word = prism_y86_explain_line(program, 1);
    g_assert_cmpstr(instruction->text, ==, "subl %ecx, %eax");
    g_assert_cmpstr(instruction->groups[1].label, ==, "sub");
    g_assert_nonnull(strstr(instruction->notes[0], "says addl"));
    g_assert_cmpstr(word->text, ==, ".long 0xfffffffe");
    g_assert_cmpint(program->lines[2].kind, ==, PRISM_LINE_DATA);
}

static void assert_whole(const PrismExplanation *explanation)
{
    unsigned bits = 0, size = 0;
    for (unsigned i = 0; i < explanation->field_count; i++) {
        size += explanation->fields[i].size;
        g_assert_cmpstr(explanation->fields[i].why, !=, "");
    }
    for (unsigned i = 0; i < explanation->group_count; i++)
        bits += explanation->groups[i].width;
    g_assert_cmpuint(size, ==, explanation->length);
    g_assert_cmpuint(bits, ==, 8 * size);

    /* Each piece of the text has bits that encode it. */
    for (unsigned i = 0; i < explanation->link_count; i++) {
        const PrismTextLink *link = &explanation->links[i];
        const PrismExplainedField *field = &explanation->fields[link->field];
        gboolean is_encoded = FALSE;
        for (unsigned group = 0; group < field->group_count; group++)
            is_encoded |= prism_subject_covers(link->subject, field->groups[group].subject);
        g_assert_true(is_encoded);
    }
}

static void test_every_first_byte(void)
{
    /* 27 in the textbook's later editions, less six conditional moves in the first; then iadd, leave or dump. */
    static const unsigned expected[] = {[PRISM_Y86_ED1] = 23, [PRISM_Y86_ED2] = 29, [PRISM_Y86_YESS] = 28, 28};
    for (PrismY86Dialect dialect = PRISM_Y86_ED1; dialect <= PRISM_Y86_ED3; dialect++) {
        g_autoptr(GHashTable) forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (unsigned first = 0; first < 256; first++) {
            for (unsigned length = 1; length <= 10; length++) {
                const uint8_t bytes[10] = {first, length % 2 ? 0xf9 : 0x12, 0x80, 1, 2, 0xff};
                g_autoptr(PrismExplanation) explanation = prism_y86_explain(bytes, length, 0, dialect);
                assert_whole(explanation);
                if (!explanation->problem)
                    g_hash_table_add(forms, g_strdup(explanation->form));
            }
        }
        g_assert_cmpuint(g_hash_table_size(forms), ==, expected[dialect]);
    }
}

void add_instruction_tests(void)
{
    g_test_add_func("/instructions/texts", test_texts);
    g_test_add_func("/instructions/comments-do-not-decide", test_comments_do_not_decide);
    g_test_add_func("/instructions/every-first-byte", test_every_first_byte);
}
