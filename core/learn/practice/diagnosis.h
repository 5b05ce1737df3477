/* Private to this folder: the likely slip behind a wrong answer. */
#pragma once

#include "learn/practice/skill.h"

typedef struct {
    PrismSkill skill;
    char *clause; /* a new string that starts a sentence, such as "reg and r/m are swapped" */
} PracticeSlip;

PracticeSlip practice_diagnose_bytes(const PrismExplanation *right, const PrismExplanation *wrong);
PracticeSlip practice_diagnose_text(const PrismExplanation *right, const PrismExplanation *wrong);
