/* Private to this folder: the likely slip behind a wrong answer. */
#pragma once

#include "explain/explanation.h"

/* Both return a new string: a clause that starts a sentence, such as "reg and r/m are swapped". */
char *practice_diagnose_bytes(const PrismExplanation *right, const PrismExplanation *wrong);
char *practice_diagnose_text(const PrismExplanation *right, const PrismExplanation *wrong);
