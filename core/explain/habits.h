/* Private to this folder: which assembler chooses which bytes. */
#pragma once

#include "explain/specimen.h"

/* What that assembler makes of the instruction as it was written, less its hints. False if that is not known. */
bool habits_encode(const PrismExplanation *explanation, PrismAssembler assembler, PrismEncoding *encoding);

/* "NASM’s choice" and the like, or NULL if these bytes are nobody's choice or everybody's. */
char *habits_name_choosers(const PrismExplanation *explanation, const PrismEncoding *encoding);

/* Notes on what the text's own assembler chose, or NULL. */
const char *habits_note_encoding(const Specimen *specimen);
const char *habits_note_address(const Specimen *specimen);
