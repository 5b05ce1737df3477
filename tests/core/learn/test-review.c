/* Practice comes back to the kinds of mistake that a user makes. */
#include "explain/explain.h"
#include "learn/practice/review.h"
#include "support/support.h"

static PrismExercise *exercise_for(const char *hex, PrismExerciseKind kind)
{
    g_autoptr(GByteArray) bytes = support_bytes(hex);
    g_autoptr(PrismExplanation) solution =
        prism_explain(bytes->data, bytes->len, &(PrismExplainOptions){PRISM_MODE_64});
    return prism_exercise_new_for(solution, &(PrismPracticeOptions){.kind = kind}, 0, -1);
}

static void answer(PrismReview *review, const PrismExercise *exercise, const char *text)
{
    g_autoptr(PrismMark) mark = prism_exercise_mark(exercise, text);
    prism_review_note(review, exercise, mark);
}

static void test_kinds(void)
{
    static const char *const cases[][3] = {
        {"b8 34 12 00 00", "b8 00 00 12 34", "byte-order=2"},
        {"83 c0 fb", "83 c0 05", "negative=2"},
        {"01 d1", "01 ca", "direction=2"},
        {"01 d1", "01 d3", "registers=2"},
        {"48 01 d1", "49 01 d1", "rex=2"},
        {"49 01 d1", "41 01 d1", "size=2"},
        {"8b 04 8b", "8b 04 99", "sib=2"},
        {"8b 43 08", "8b 41 08", "address=2"},
        {"eb 10", "eb 12", "distance=2"},
        {"01 d1", "what?", ""},
        {"01 d1", "03 ca", ""},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        PrismReview review = {0};
        g_autoptr(PrismExercise) exercise = exercise_for(cases[i][0], PRISM_EXERCISE_ENCODE);
        answer(&review, exercise, cases[i][1]);
        g_autofree char *stored = prism_review_to_string(&review);
        g_assert_cmpstr(stored, ==, cases[i][2]);
        PrismReview again = prism_review_from_string(stored);
        g_assert_cmpmem(&again, sizeof again, &review, sizeof review);
    }
    PrismReview odd = prism_review_from_string("later=3 sib=99999 =");
    g_autofree char *stored = prism_review_to_string(&odd);
    g_assert_cmpstr(stored, ==, "sib=6");
}

static void test_comes_back_until_learnt(void)
{
    for (PrismSkill skill = 1; skill < PRISM_SKILL_COUNT; skill++) {
        PrismPracticeOptions options = {5, PRISM_TOPIC_MIXED, 3};
        PrismReview review = {0};
        review.owed[skill] = 2;
        for (unsigned number = 0; number < 4; number++) {
            PrismSkill chosen;
            bool is_owed = review.owed[skill];
            g_autoptr(PrismExercise) exercise = prism_review_choose(&review, &options, number, &chosen);
            g_assert_cmpint(chosen, ==, number % 2 && is_owed ? skill : PRISM_SKILL_NONE);
            answer(&review, exercise, exercise->answer);
        }
        g_assert_cmpuint(review.owed[skill], ==, 0);
    }
}

static void test_keeps_to_the_topic(void)
{
    PrismReview review = prism_review_from_string("vex=6 negative=1");
    PrismPracticeOptions options = {5, PRISM_TOPIC_IMMEDIATES, 2, PRISM_EXERCISE_ENCODE};
    for (unsigned number = 1; number < 20; number += 2) {
        g_autoptr(PrismExercise) exercise = prism_review_choose(&review, &options, number, NULL);
        g_assert_true(g_regex_match_simple("^\\w+ e\\w\\w, -", exercise->question, 0, 0));
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/review/kinds", test_kinds);
    g_test_add_func("/review/comes-back-until-learnt", test_comes_back_until_learnt);
    g_test_add_func("/review/keeps-to-the-topic", test_keeps_to_the_topic);
    return g_test_run();
}
