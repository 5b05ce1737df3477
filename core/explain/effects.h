/* Private to this folder: the registers and flags that an instruction reads and writes. */
#pragma once

#include "explain/opinion.h"

#include <capstone/capstone.h>

/* Fills the opinion's four lists. They are empty if `theirs` is NULL, or Capstone cannot be trusted on it. */
void list_effects(const PrismExplanation *explanation, csh handle, const cs_insn *theirs, PrismOpinion *opinion);
