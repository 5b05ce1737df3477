/* What the makers of the tables share. */
#pragma once

#include "learn/tables/tables.h"

/* Adds a cell of one row and column, and takes over `text`. The pointer lasts until the next cell is added. */
PrismTableCell *prism_table_add(PrismTable *table, PrismCellRole role, unsigned row, unsigned column, char *text);

/* A heading that shows `value` in binary. */
PrismTableCell *prism_table_add_bits(PrismTable *table, unsigned row, unsigned column, unsigned value, unsigned width);

/* Makes the cell one that loads `example`, and describes it. */
void prism_table_set_example(PrismTableCell *cell, const PrismEncoding *example, PrismSyntax syntax);

PrismInstruction prism_table_instruction(const PrismEncoding *encoding);

void prism_table_fill_modrm(PrismTable *table, const PrismTableRequest *request);
void prism_table_fill_sib(PrismTable *table, const PrismTableRequest *request);
void prism_table_fill_registers(PrismTable *table, const PrismTableRequest *request);
void prism_table_fill_opcodes(PrismTable *table, const PrismTableRequest *request);
