/* Private to this folder: assembling and running a text for a lesson, and comparing what comes of it. */
#pragma once

#include "learn/marking/mark.h"

/* With the lesson's includes and its machine. NULL if that is cancelled, or takes longer than a run may. */
PrismProgram *marker_assemble(const PrismLesson *lesson, const char *text, const PrismMarkOptions *options);

/* Whether the lesson's program could be meant for this mode. One that is still empty could be for any. */
bool marker_allows_mode(const PrismLesson *lesson, PrismMode mode);

/* Its first error, or NULL. */
const PrismDiagnostic *marker_first_error(const PrismProgram *program);

/* Without a `call`, the program's run comment says how. */
PrismRunResult *marker_run(const PrismProgram *program, const PrismCall *call, unsigned record_limit,
                           const PrismMarkOptions *options);

/* Whether `wanted` is what those `size` bytes hold, read with a sign or without. */
bool marker_same_number(uint64_t held, unsigned size, int64_t wanted);
bool marker_has_value(const PrismRunResult *result, int64_t wanted);

/* The bytes without any CR beside an LF, where a screen does not show it: DOS programs end a line with CR LF or LF CR,
 * and the echo of Enter is one more CR. */
GString *marker_plain_lines(const char *bytes, size_t length);

/* Up to `most` bytes from `start` on, as a test would write them: in double quotes, and with escapes. */
char *marker_quote(const GString *output, size_t start, size_t most);
