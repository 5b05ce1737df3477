/* A line of any program, x86 or Y86, explained. */
#pragma once

#include "explain/explanation.h"
#include "program/program.h"

/* Of PrismExplanation: one for each of the line's instructions, up to `most`, with the line's symbols, written in
 * `syntax`. Empty if the line has no instruction, or an error. */
GPtrArray *prism_document_explain(const PrismProgram *program, unsigned line, PrismSyntax syntax, unsigned most);
