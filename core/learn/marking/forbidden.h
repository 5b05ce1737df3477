/* Private to this folder: finds an instruction that a task forbids. It goes by the bytes, so that no other spelling,
 * no macro and no `db` gets past. Both return a new sentence, and set the answer's line from 1; or return NULL. */
#pragma once

#include "learn/lesson/task.h"

/* Among the instructions that are written, whether they run or not. */
char *marker_find_forbidden_line(const PrismTask *task, const PrismProgram *program, unsigned *line);

/* Among those that ran, which may lie in data or inside others, or be made on the way. */
char *marker_find_forbidden_step(const PrismTask *task, const PrismRunResult *result, unsigned *line);
