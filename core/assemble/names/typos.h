/* What an undefined name was probably meant to be. */
#pragma once

#include "assemble/names/symbols.h"
#include "isa/instruction.h"

/* The nearest symbol that the text defines or declares, or PRISM_NO_SYMBOL. It looks at every symbol. */
uint32_t typos_find_symbol(const SymbolTable *symbols, const Symbol *undefined);

/* The name of the nearest register of that mode, or NULL. */
const char *typos_find_register(const char *name, PrismMode mode);
