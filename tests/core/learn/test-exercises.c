#include "explain/alternatives.h"
#include "explain/explain.h"
#include "learn/practice/choices.h"
#include "support/support.h"

static void expect_verdict(const PrismExercise *exercise, const char *answer, PrismMarkKind verdict, const char *says)
{
    g_autoptr(PrismMark) mark = prism_exercise_mark(exercise, answer);
    if (mark->verdict != verdict || !strstr(mark->message, says)) {
        g_test_message("%s, answered %s: “%s” (verdict %d) should say “%s”", exercise->question, answer, mark->message,
                       mark->verdict, says);
        g_test_fail();
    }
}

static void check_exercise(const PrismExercise *exercise)
{
    const PrismExplanation *solution = exercise->solution;
    g_assert_true(*exercise->prompt && *exercise->question && *exercise->hint);
    g_assert_cmpint(exercise->kind == PRISM_EXERCISE_FILL, ==, strstr(exercise->question, "??") != NULL);
    expect_verdict(exercise, exercise->answer, PRISM_MARK_RIGHT, "Right.");
    expect_verdict(exercise, exercise->kind == PRISM_EXERCISE_DECODE ? (solution->is_x86 ? "hlt" : "halt") : "f4 f4 f4",
                   PRISM_MARK_WRONG, ".");
    if (exercise->kind != PRISM_EXERCISE_ENCODE || !solution->is_x86 || strstr(solution->text, "rip"))
        return;
    g_autoptr(GPtrArray) alternatives = prism_alternatives(solution);
    for (unsigned i = 0; i < alternatives->len; i++) {
        const PrismAlternative *other = alternatives->pdata[i];
        g_autofree char *hex = support_hex(other->encoding.bytes, other->encoding.length);
        expect_verdict(exercise, hex, other->is_other_instruction ? PRISM_MARK_WRONG : PRISM_MARK_RIGHT, ".");
    }
}

static void test_every_topic(void)
{
    for (PrismTopic topic = 0; topic < PRISM_TOPIC_COUNT; topic++) {
        for (unsigned level = 1; level <= PRISM_MAX_LEVEL; level++) {
            g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
            for (unsigned number = 0; number < 240; number++) {
                PrismPracticeOptions options = {7, topic, level, .syntax = number / 60};
                g_autoptr(PrismExercise) exercise = prism_exercise_new(&options, number);
                check_exercise(exercise);
                g_hash_table_add(seen, support_hex(exercise->solution->bytes, exercise->solution->length));
            }
            g_assert_cmpuint(g_hash_table_size(seen), >, 100);
        }
    }
}

static void test_lists_of_answers(void)
{
    for (unsigned number = 0; number < 9 * PRISM_TOPIC_COUNT * PRISM_MAX_LEVEL; number++) {
        PrismPracticeOptions options = {3, number / 9 % PRISM_TOPIC_COUNT, 1 + number / 9 / PRISM_TOPIC_COUNT};
        g_autoptr(PrismExercise) exercise = prism_exercise_new(&options, number);
        bool is_choice = exercise->kind == PRISM_EXERCISE_DECODE;
        g_auto(GStrv) list = is_choice ? prism_exercise_choices(exercise) : prism_exercise_right_answers(exercise);
        g_assert_cmpstr(list[0], ==, exercise->answer);
        if (is_choice)
            g_assert_cmpuint(g_strv_length(list), ==, 4);
        for (unsigned i = 1; list[i]; i++) {
            expect_verdict(exercise, list[i], is_choice ? PRISM_MARK_WRONG : PRISM_MARK_RIGHT, ".");
            g_assert_false(g_strv_contains((const char *const *)list + i, list[i - 1]));
        }
    }
}

static char *series(uint32_t seed)
{
    GString *all = g_string_new(NULL);
    for (unsigned number = 0; number < 4; number++) {
        g_autoptr(PrismExercise) exercise = prism_exercise_new(&(PrismPracticeOptions){seed, .level = 1}, number);
        g_string_append_printf(all, "%s; ", exercise->solution->text);
    }
    return g_string_free(all, FALSE);
}

/* A worksheet's key names its seed, so the series of a seed must never change. */
static void test_seed(void)
{
    g_autofree char *first = series(1), *second = series(2);
    g_assert_cmpstr(first, ==, "mov edx, eax; sub ebp, 68; mov esi, dword [rax+40]; mov dword [rdx+rdi*8], ecx; ");
    g_assert_cmpstr(first, !=, second);
}

static void test_marking(void)
{
    enum {
        ENCODE = PRISM_EXERCISE_ENCODE,
        DECODE,
        FILL
    };
    enum {
        RIGHT = PRISM_MARK_RIGHT,
        WRONG,
        UNREADABLE
    };
    static const struct {
        const char *bytes;
        int kind;
        const char *answer;
        int verdict;
        const char *says;
    } cases[] = {
        {"48 89 d1", ENCODE, "4889D1", RIGHT, "Right."},
        {"48 89 d1", ENCODE, "0x48, 0x8b, 0xca", RIGHT, "another is 48 89 D1"},
        {"48 89 d1", ENCODE, "48 89 ca", WRONG, "reg and r/m are swapped: your bytes mean mov rdx, rcx."},
        {"48 89 d1", ENCODE, "48 8b d1", WRONG, "reg and r/m are swapped"},
        {"48 89 d1", ENCODE, "48 8b cb", WRONG, "ModRM.r/m is wrong"},
        {"89 11", ENCODE, "8b 11", WRONG, "direction bit"},
        {"48 89 d1", ENCODE, "89 d1", WRONG, "The REX prefix is missing: your bytes mean mov ecx, edx."},
        {"48 89 d1", ENCODE, "48 89 11", WRONG, "ModRM.mod is wrong"},
        {"48 89 d1", ENCODE, "48 89 d1 00", WRONG, "1 more byte follows"},
        {"48 89 d1", ENCODE, "48 89", WRONG, "needs a ModRM byte"},
        {"48 89 d1", ENCODE, "48 89 d", UNREADABLE, "two hex digits"},
        {"48 89 d1", ENCODE, " ", UNREADABLE, "Type an answer"},
        {"66 41 89 d1", ENCODE, "41 66 89 d1", WRONG, "REX must come last"},
        {"66 89 d1", ENCODE, "89 d1", WRONG, "A prefix is missing"},
        {"b9 2c 01 00 00", ENCODE, "b9 00 00 01 2c", WRONG, "low byte must come first"},
        {"b1 19", ENCODE, "b1 25", WRONG, "copied in decimal"},
        {"8b 41 f8", ENCODE, "8b 41 08", WRONG, "two’s complement"},
        {"8b 04 99", ENCODE, "8b 04 8b", WRONG, "index and base are swapped"},
        {"8b 04 19", ENCODE, "8b 04 0b", RIGHT, "Right."},
        {"eb 08", ENCODE, "eb 0a", WRONG, "from the end of the instruction"},
        {"c5 e8 58 cb", ENCODE, "c5 90 58 cb", WRONG, "inverted"},
        {"89 d1", FILL, "d1", RIGHT, "Right."},
        {"89 d1", FILL, "11 010 001", RIGHT, "Right."},
        {"89 d1", FILL, "89 d1", RIGHT, "Right."},
        {"89 c2", FILL, "90", WRONG, "The ModRM field is wrong"},
        {"89 d1", FILL, "ca", WRONG, "swapped"},
        {"48 89 d1", DECODE, "MOV RCX,RDX", RIGHT, "Right."},
        {"48 89 d1", DECODE, "movq %rdx, %rcx", RIGHT, "Right."},
        {"48 89 d1", DECODE, "mov rdx, rcx", WRONG, "wrong way round"},
        {"48 89 d1", DECODE, "mov ecx, edx", WRONG, "The size is wrong"},
        {"49 89 d1", DECODE, "mov rcx, rdx", WRONG, "upper bits are in the prefix"},
        {"48 89 d1", DECODE, "mov rcx, edx, 1", WRONG, "no encoding"},
        {"48 89 d1", DECODE, "move rcx, rdx", UNREADABLE, "cannot be read"},
        {"8b 00", DECODE, "mov eax, [8]", WRONG, "A register is wrong"},
        {"8b 04 08", DECODE, "mov eax, [eax+ecx]", WRONG, "The address size is wrong"},
        {"c5 e8 58 cb", DECODE, "vaddps ymm1, ymm2, ymm3", WRONG, "the L bits"},
        {"b1 19", DECODE, "mov cl, bl", WRONG, "of the wrong kind. "},
        {"74 08", DECODE, "jz $+10", RIGHT, "Right."},
        {"83 c1 ff", DECODE, "add ecx, 0xffffffff", RIGHT, "Right."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) bytes = support_bytes(cases[i].bytes);
        g_autoptr(PrismExplanation) solution =
            prism_explain(bytes->data, bytes->len, &(PrismExplainOptions){PRISM_MODE_64});
        g_autoptr(PrismExercise) exercise =
            prism_exercise_new_for(solution, &(PrismPracticeOptions){.kind = cases[i].kind}, 0, -1);
        expect_verdict(exercise, cases[i].answer, cases[i].verdict, cases[i].says);
    }
}

/* Outside 64-bit mode, a base of ebp means the stack segment. */
static void test_swapped_sum(void)
{
    const PrismExplainOptions options = {PRISM_MODE_32};
    const PrismPracticeOptions encode = {.kind = PRISM_EXERCISE_ENCODE};
    g_autoptr(PrismExplanation) plain = prism_explain((const uint8_t[]){0x8b, 0x04, 0x19}, 3, &options);
    g_autoptr(PrismExercise) same = prism_exercise_new_for(plain, &encode, 0, -1);
    expect_verdict(same, "8b 04 0b", PRISM_MARK_RIGHT, "Right.");
    g_autoptr(PrismExplanation) framed = prism_explain((const uint8_t[]){0x8b, 0x44, 0x29, 0x08}, 4, &options);
    g_autoptr(PrismExercise) other = prism_exercise_new_for(framed, &encode, 0, -1);
    expect_verdict(other, "8b 44 0d 08", PRISM_MARK_WRONG, "swapped");
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/practice/every-topic", test_every_topic);
    g_test_add_func("/practice/lists-of-answers", test_lists_of_answers);
    g_test_add_func("/practice/seed", test_seed);
    g_test_add_func("/practice/marking", test_marking);
    g_test_add_func("/practice/swapped-sum", test_swapped_sum);
    return g_test_run();
}
