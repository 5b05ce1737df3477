/* Finds a program's labels, and what each variable was declared as. */
#pragma once

#include "state/history.h"

/* Fills the history's `code` and `data`. */
void labels_list(PrismHistory *history);
