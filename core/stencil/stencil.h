/* Formats with the values left open, as explanations that have `stand_ins` and open groups. A stand-in is one box,
 * however many bytes it stands for. Their `terms` say what each part means. */
#pragma once

#include "explain/explanation.h"

/* "general", "rex" and so on. NULL ends them. */
extern const char *const prism_stencil_names[];

/* Of PrismExplanation: for one of those names or a form such as "ADD r/m64, imm32", in any case and spacing.
 * Empty if there is none. VEX has two. */
GPtrArray *prism_stencils_named(const char *name, PrismMode mode);

/* The forms of the mnemonic that the text starts with, as a list for a message; or NULL. */
char *prism_stencil_suggest(const char *text, PrismMode mode);
