#include "learn/practice/review.h"

/* A mistake takes two right answers to make good, so that one lucky guess is not enough. */
#define OWED_FOR_MISTAKE 2
#define MOST_OWED 6
#define MOST_DRAWS 48

static bool needs(const PrismExercise *exercise, PrismSkill skill)
{
    const PrismExplanation *solution = exercise->solution;
    for (unsigned i = 0; i < solution->field_count; i++) {
        bool is_asked = exercise->hidden_field < 0 || exercise->hidden_field == (int)i;
        if (is_asked && prism_skill_is_needed(skill, solution, &solution->fields[i]))
            return true;
    }
    return false;
}

void prism_review_note(PrismReview *review, const PrismExercise *exercise, const PrismMark *mark)
{
    if (mark->verdict == PRISM_MARK_WRONG && mark->skill)
        review->owed[mark->skill] = MIN(review->owed[mark->skill] + OWED_FOR_MISTAKE, MOST_OWED);
    for (PrismSkill skill = 1; mark->verdict == PRISM_MARK_RIGHT && skill < PRISM_SKILL_COUNT; skill++)
        review->owed[skill] -= review->owed[skill] && needs(exercise, skill);
}

static PrismSkill most_owed(const PrismReview *review, const PrismExercise *exercise)
{
    PrismSkill most = PRISM_SKILL_NONE;
    for (PrismSkill skill = 1; skill < PRISM_SKILL_COUNT; skill++) {
        if (review->owed[skill] > (most ? review->owed[most] : 0) && (!exercise || needs(exercise, skill)))
            most = skill;
    }
    return most;
}

PrismExercise *prism_review_choose(const PrismReview *review, const PrismPracticeOptions *options, unsigned number,
                                   PrismSkill *skill)
{
    PrismExercise *chosen = prism_exercise_new(options, number);
    PrismSkill wanted = number % 2 ? most_owed(review, NULL) : PRISM_SKILL_NONE;
    PrismSkill found = wanted ? most_owed(review, chosen) : PRISM_SKILL_NONE;
    PrismPracticeOptions other = *options;
    other.kind = chosen->kind;
    /* The candidates lie far along the series, where no user will meet them again. */
    for (unsigned i = 0; found != wanted && i < MOST_DRAWS; i++) {
        PrismExercise *candidate = prism_exercise_new(&other, (1U << 30) + number * MOST_DRAWS + i);
        PrismSkill needed = most_owed(review, candidate);
        bool is_better = needed && (!found || needed == wanted || review->owed[needed] > review->owed[found]);
        prism_exercise_free(is_better ? chosen : candidate);
        chosen = is_better ? candidate : chosen;
        found = is_better ? needed : found;
    }
    if (skill)
        *skill = found;
    return chosen;
}

char *prism_review_to_string(const PrismReview *review)
{
    GString *text = g_string_new(NULL);
    for (PrismSkill skill = 1; skill < PRISM_SKILL_COUNT; skill++) {
        if (review->owed[skill])
            g_string_append_printf(text, "%s%s=%u", text->len ? " " : "", prism_skill_id(skill), review->owed[skill]);
    }
    return g_string_free(text, FALSE);
}

PrismReview prism_review_from_string(const char *text)
{
    PrismReview review = {0};
    g_auto(GStrv) words = g_strsplit_set(text ? text : "", " =", -1);
    for (char **word = words; word[0] && word[1]; word++) {
        for (PrismSkill skill = 1; skill < PRISM_SKILL_COUNT; skill++) {
            if (g_str_equal(*word, prism_skill_id(skill)))
                review.owed[skill] = MIN(g_ascii_strtoull(word[1], NULL, 10), MOST_OWED);
        }
    }
    return review;
}
